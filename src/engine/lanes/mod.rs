//! Many short cases at once, one in each byte lane of a vector.
//!
//! A step of the automaton is a chain of dependent loads, so one case leaves most of a core idle. For strings of a
//! few dozen bytes it is cheaper to test eight rules against 32 cases with each instruction. The lanes only ever
//! vouch for a pass: a case that fails, grows long or runs long is left to the engine.

#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_variables))]

mod dispatch;
#[cfg(target_arch = "x86_64")]
mod kernel;
mod tables;

use super::rules::{END, START};
use crate::{Limits, Program};
use tables::{ByteSet, Group};

const LANES: usize = 32;
/// The longest string that a lane holds.
const LONGEST: usize = 62;
/// With fewer cases than this, the engine is as quick.
const FEWEST_CASES: usize = 6;

/// One byte of each lane.
type Column = [u8; LANES];

/// The steps and the peak length of a case that passed.
pub(crate) type Pass = (u64, usize);

/// Up to 32 cases, transposed.
#[derive(Clone, Debug)]
struct Block {
    /// The index of each lane's case.
    cases: Vec<usize>,
    /// Column 0 is [`START`]; after a lane's string comes [`END`].
    inputs: Vec<Column>,
    input_lengths: Column,
    expected: Vec<Column>,
    expected_lengths: Column,
}

fn transpose<'a>(strings: impl Iterator<Item = &'a str>) -> (Vec<Column>, Column) {
    let (mut columns, mut lengths) = (vec![[START; LANES]], [0; LANES]);
    for (lane, string) in strings.enumerate() {
        lengths[lane] = string.len() as u8;
        columns.resize(columns.len().max(string.len() + 1), [END; LANES]);
        columns[1..].iter_mut().zip(string.bytes()).for_each(|(column, byte)| column[lane] = byte);
    }
    (columns, lengths)
}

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
            let (inputs, input_lengths) = transpose(members.iter().map(|&at| cases[at].0));
            let (expected, expected_lengths) = transpose(members.iter().map(|&at| cases[at].1));
            lanes.blocks.push(Block { cases: members.to_vec(), inputs, input_lengths, expected, expected_lengths });
        }
        lanes
    }
}

/// A program and its limits, in the form that lanes run.
struct Plan {
    groups: Vec<Group>,
    limits: Limits,
    /// The round at which a block is first checked for being worth its cost.
    first_check: u64,
}

/// One program on [`LaneCases`]. A block is run when one of its cases is first asked about.
pub(crate) struct Lanes<'a> {
    cases: &'a LaneCases,
    plan: Plan,
    tried: Vec<bool>,
}

impl<'a> Lanes<'a> {
    /// `None` if the cases or the program do not suit lanes.
    pub fn new(program: &Program, cases: &'a LaneCases, limits: Limits, first_check: u64) -> Option<Self> {
        let groups =
            (first_check > 0 && !cases.blocks.is_empty()).then(|| tables::groups(program, cases.input_bytes))??;
        Some(Self { cases, plan: Plan { groups, limits, first_check }, tried: vec![false; cases.blocks.len()] })
    }

    /// Runs the block of `case`, unless it has been run, and fills in `passes` for its cases that pass.
    /// When the block runs long, `halts` is asked about one of them, so that an endless loop is not run in lanes.
    #[inline]
    pub fn try_case(&mut self, case: usize, passes: &mut [Option<Pass>], halts: &mut dyn FnMut(usize) -> bool) {
        if let Some(block) = self.cases.block_of_case[case]
            && !std::mem::replace(&mut self.tried[block as usize], true)
        {
            dispatch::run(&self.plan, &self.cases.blocks[block as usize], passes, halts);
        }
    }
}
