//! The walker: a machine with two stacks and a window between them, whose moves are learned once for all the cases.
//!
//! A move is one look-up in a table, however many steps it takes and whatever the length of the text.

mod budget;
mod doubles;
mod moves;
mod onward;
mod patterns;
mod table;
mod walk;

use super::Pairs;
use super::paths::{LaneCounts, LanePath};
use super::tuning::LaneTuning;
use crate::outcome::Pass;
use crate::{Limits, Program};
use budget::Budget;
use doubles::Doubles;
use moves::Then;
use onward::go_onward;
use table::Table;
use walk::{LONGEST_WALKED, Refusal, Stacks, WALKS, Walk};

/// The most cases that are walked before the judge looks at their results.
pub(super) const MOST_IN_BATCH: usize = 128;
/// A batch starts no more cases after this many moves, so that judging can be cancelled.
const BATCH_MOVES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub program: &'a Program,
    pub pair: Pairs<'a>,
    pub limits: Limits,
    pub tuning: LaneTuning,
}

#[derive(Debug, Default)]
pub(super) struct Walker {
    table: Table,
    doubles: Doubles,
    is_compiled: bool,
    /// Empty until it is first needed, and then as long as [`Stacks`].
    stacks: Vec<u8>,
    budget: Budget,
    /// The first case of the last batch, and a result for it and for each later one that the batch reached.
    first_case: usize,
    results: Vec<Option<Pass>>,
}

impl Walker {
    /// Forgets the last program.
    pub fn reset(&mut self) {
        (self.is_compiled, self.budget) = (false, Budget::default());
        self.results.clear();
        self.doubles.clear();
    }

    /// Notes a case that passed in the engine.
    pub fn earn(&mut self, pass: Pass) {
        self.budget.earn(pass);
    }

    /// The counts of `case`, if it passes in the walker. `waiting` gives it, and then later cases to walk with it.
    pub fn check(
        &mut self,
        case: usize,
        waiting: impl Iterator<Item = usize>,
        job: Job<'_>,
        counts: &mut LaneCounts,
    ) -> Option<Pass> {
        if let Some(&result) = self.results.get(case.wrapping_sub(self.first_case)) {
            return result;
        }
        if !self.budget.is_open(&job.tuning) {
            return None;
        }
        if !self.is_compiled && !self.table.compile(job.program, job.tuning.walker_states) {
            counts.add(LanePath::PatternsOverflow, 1);
            self.budget.close();
            return None;
        }
        (self.is_compiled, self.first_case) = (true, case);
        self.results.clear();
        let (known_before, doubles_before) = (self.table.moves_known(), self.doubles.made);
        self.walk_batch(waiting, job, counts);
        counts.add(LanePath::MoveLearned, (self.table.moves_known() - known_before) as u64);
        counts.add(LanePath::DoubleMade, self.doubles.made - doubles_before);
        *self.results.first()?
    }

    /// Keeps several walks going. After a refusal it starts no more, since the judge may stop at that case.
    fn walk_batch(&mut self, mut waiting: impl Iterator<Item = usize>, job: Job<'_>, counts: &mut LaneCounts) {
        let Self { table, doubles, stacks, budget, first_case, results, .. } = self;
        stacks.resize(size_of::<Stacks>(), 0);
        doubles.prepare();
        let Some(stacks): Option<&mut Stacks> = stacks.first_chunk_mut() else { return };
        let mut walks: [Walk; WALKS] = std::array::from_fn(Walk::idle);
        let (mut running, mut moves_left) = (0, BATCH_MOVES);
        loop {
            while running < WALKS && moves_left > 0 {
                let Some(case) = waiting.next() else { break };
                let (input, expected) = (job.pair)(case);
                let length = input.len().max(expected.len());
                results.resize(case - *first_case + 1, None);
                if length <= LONGEST_WALKED {
                    walks[running].start(case, input, budget.allowance(length, job.limits, &job.tuning), stacks);
                    running += 1;
                }
            }
            let stopped = match running {
                0 => return,
                1 => go_onward::<1>(&mut walks, table, doubles, stacks, &job.tuning),
                2 => go_onward::<2>(&mut walks, table, doubles, stacks, &job.tuning),
                _ => go_onward::<WALKS>(&mut walks, table, doubles, stacks, &job.tuning),
            };
            let walk = &mut walks[stopped];
            let mut then = walk.make_move(job.program, table, stacks);
            if then == Ok(Then::Onward) {
                // It may be the second move of a double that stopped the walks.
                then = walk.make_move(job.program, table, stacks);
            }
            let result = match then {
                Ok(end @ (Then::Halt | Then::Return)) => {
                    walk.verdict(end, (job.pair)(walk.case), job.limits, table, stacks)
                }
                Ok(_) => continue,
                Err(refusal) => Err(refusal),
            };
            results[walk.case - *first_case] = result.ok();
            budget.record(result);
            counts.add(path_of(result), 1);
            moves_left = if result.is_ok() { moves_left.saturating_sub(walk.moves_made) } else { 0 };
            running -= 1;
            walks.swap(stopped, running);
        }
    }
}

fn path_of(result: Result<Pass, Refusal>) -> LanePath {
    match result {
        Ok(_) => LanePath::WalkedPass,
        Err(Refusal::Failed) => LanePath::WalkFailed,
        Err(Refusal::Stuck) => LanePath::WalkStuck,
        Err(Refusal::Lengthy) => LanePath::WalkLengthy,
        Err(Refusal::Wandering) => LanePath::WalkWandering,
        Err(Refusal::Unlearned) => LanePath::WalkUnlearned,
        Err(Refusal::Full) => LanePath::WalkerFull,
    }
}
