//! Many short cases at once, one in each byte lane of a vector.
//!
//! A step of the automaton is a chain of dependent loads, so one case leaves most of a core idle. For strings of a
//! few dozen bytes it is cheaper to test eight rules against 32 cases with each instruction. The lanes only ever
//! vouch for a pass: a case that fails, grows long or runs long is left to the engine.

#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_variables))]

mod block;
mod dispatch;
#[cfg(target_arch = "x86_64")]
mod kernel;
mod paths;
mod scratch;
mod tables;
mod tuning;

pub use paths::LanePath;
pub(crate) use scratch::LaneScratch;
pub use tuning::LaneTuning;

use super::scratch::Scratch;
use crate::outcome::Pass;
use crate::{Limits, Program};
use block::{Block, LANES, LONGEST};
use tables::{ByteSet, Plan};

impl Scratch {
    /// How often the lanes have taken `path` with this scratch.
    #[doc(hidden)]
    pub fn times_in_lanes(&self, path: LanePath) -> u64 {
        self.lanes.times_taken(path)
    }
}

/// With fewer cases than this, the engine is as quick.
const FEWEST_CASES: usize = 6;

/// The cases that fit in lanes, laid out for them.
#[derive(Clone, Debug, Default)]
pub(crate) struct LaneCases {
    blocks: Vec<Block>,
    block_of_case: Vec<Option<u32>>,
    input_bytes: ByteSet,
}

impl LaneCases {
    /// `cases` are inputs with their expected outputs.
    pub fn new(cases: &[(&str, &str)]) -> Self {
        let mut fitting: Vec<usize> =
            (0..cases.len()).filter(|&at| cases[at].0.len().max(cases[at].1.len()) <= LONGEST).collect();
        if fitting.len() < FEWEST_CASES || !dispatch::is_supported() {
            return Self::default();
        }
        // A block takes as long as its longest run, so runs that are likely to be long go together.
        fitting.sort_by_key(|&at| std::cmp::Reverse(cases[at].0.len()));
        let mut lanes = Self { block_of_case: vec![None; cases.len()], ..Self::default() };
        for members in fitting.chunks(LANES) {
            for &at in members {
                lanes.block_of_case[at] = Some(lanes.blocks.len() as u32);
                lanes.input_bytes.add(cases[at].0);
            }
            lanes.blocks.push(Block::new(members, cases));
        }
        lanes
    }
}

/// One program on [`LaneCases`]. A block is run when one of its cases is first asked about.
pub(crate) struct Lanes<'a> {
    cases: &'a LaneCases,
    plan: Plan,
    tried: Vec<bool>,
}

impl<'a> Lanes<'a> {
    /// `None` if the cases or the program do not suit lanes.
    pub fn new(
        program: &Program,
        cases: &'a LaneCases,
        limits: Limits,
        LaneTuning { first_check }: LaneTuning,
        scratch: &mut Scratch,
    ) -> Option<Self> {
        if first_check == 0 || cases.blocks.is_empty() {
            return None;
        }
        let Some(groups) = tables::groups(program, cases.input_bytes) else {
            scratch.lanes.count(LanePath::RulesOverflow, 1);
            return None;
        };
        Some(Self { cases, plan: Plan { groups, limits, first_check }, tried: vec![false; cases.blocks.len()] })
    }

    /// Runs the block of `case`, unless it has been run, and fills in `passes` for its cases that pass.
    /// When the block runs long, `halts` is asked about one of them, so that an endless loop is not run in lanes.
    #[inline]
    pub fn try_case(
        &mut self,
        case: usize,
        passes: &mut [Option<Pass>],
        scratch: &mut Scratch,
        halts: impl Fn(usize, &mut Scratch) -> bool,
    ) {
        if let Some(block) = self.cases.block_of_case[case]
            && !std::mem::replace(&mut self.tried[block as usize], true)
        {
            let passed = dispatch::run(&self.plan, &self.cases.blocks[block as usize], passes, &mut |case| {
                scratch.lanes.count(LanePath::Check, 1);
                halts(case, scratch)
            });
            scratch.lanes.count(LanePath::Pass, passed.into());
        }
    }
}
