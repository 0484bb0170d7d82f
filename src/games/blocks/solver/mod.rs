//! Shortest solutions, by breadth-first search.
//!
//! Rows have a greatest width and rotating blocks a period, so there are only so many positions. The search meets
//! them in order of distance: the first empty row ends a shortest solution, and running out of positions proves that
//! there is none.

mod packed;
mod wide;

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use serde::{Deserialize, Serialize};

use super::{Block, Move, Position, Rules};
use packed::Packed;
use wide::Wide;

/// The positions that a search may hold, unless it is told otherwise.
pub const DEFAULT_BUDGET: usize = 2_000_000;
/// A greater budget counts as this one.
pub const MOST_BUDGET: usize = 100_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// No solution has fewer moves.
    Solved(Vec<Move>),
    /// There is no solution.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

impl Verdict {
    pub fn fewest(&self) -> Option<usize> {
        match self {
            Self::Solved(moves) => Some(moves.len()),
            Self::Unsolvable | Self::Unknown => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub verdict: Verdict,
    /// The distinct positions that were met, the empty row apart.
    pub positions: usize,
}

/// Searches from `start`, which must be no wider than the rules allow, and meets at most `budget` positions.
pub fn solve(rules: &Rules, start: &Position, budget: usize) -> Search {
    if start.blocks.is_empty() {
        return Search { verdict: Verdict::Solved(Vec::new()), positions: 0 };
    }
    // Only an empty replacement can leave an empty row.
    if rules.choices().all(|choice| !rules.replacement(choice).is_empty()) {
        return Search { verdict: Verdict::Unsolvable, positions: 1 };
    }
    match Packed::new(rules) {
        Some(space) => search(&space, rules, start, budget),
        None => search(&Wide::new(rules), rules, start, budget),
    }
}

/// Positions in a form that is equal whenever their futures are.
trait Space {
    type State: Clone + Eq + Hash;
    type Hasher: BuildHasher + Default;

    fn state(&self, position: &Position) -> Self::State;
    fn is_clear(state: &Self::State) -> bool;
    /// Adds the state after each move, in the order of [`Rules::moves`].
    fn successors(&self, state: &Self::State, into: &mut Vec<Self::State>);
}

/// Reduces a count of moves to what rotating blocks can tell of it.
struct Clock {
    period: usize,
    rules_add_rotors: bool,
}

impl Clock {
    fn new(rules: &Rules) -> Self {
        // A period that saturates is longer than any search, so it never wraps.
        let period = rules.rotors.iter().fold(1_usize, |period, rotor| {
            let length = rotor.cycle.len();
            (1..=length).map(|times| period.saturating_mul(times)).find(|it| it % length == 0).unwrap_or(usize::MAX)
        });
        Self { period, rules_add_rotors: rules.new_blocks().any(is_rotating) }
    }

    fn phase(&self, position: &Position) -> usize {
        let matters = self.rules_add_rotors || position.blocks.iter().copied().any(is_rotating);
        if matters { position.moves % self.period } else { 0 }
    }
}

fn is_rotating(block: Block) -> bool {
    matches!(block, Block::Rotating(_))
}

fn search<S: Space>(space: &S, rules: &Rules, start: &Position, budget: usize) -> Search {
    let budget = budget.min(MOST_BUDGET);
    let mut queue = vec![space.state(start)];
    let mut parents = vec![0_u32];
    let mut seen: HashSet<S::State, S::Hasher> = queue.iter().cloned().collect();
    let mut successors = Vec::new();
    let mut current = 0;
    while let Some(state) = queue.get(current) {
        space.successors(state, &mut successors);
        if let Some(clear) = successors.iter().find(|next| S::is_clear(next)) {
            let mut trail = vec![clear];
            while current > 0 {
                trail.push(&queue[current]);
                current = parents[current] as usize;
            }
            let moves = moves_along(space, rules, start, trail.into_iter().rev());
            return Search { verdict: Verdict::Solved(moves), positions: queue.len() };
        }
        for next in successors.drain(..).filter(|next| seen.insert(next.clone())) {
            if queue.len() >= budget {
                return Search { verdict: Verdict::Unknown, positions: queue.len() };
            }
            queue.push(next);
            parents.push(current as u32);
        }
        current += 1;
    }
    Search { verdict: Verdict::Unsolvable, positions: queue.len() }
}

/// Finds the moves again, which saves storing one with every position.
fn moves_along<'a, S: Space<State: 'a>>(
    space: &S,
    rules: &Rules,
    start: &Position,
    trail: impl Iterator<Item = &'a S::State>,
) -> Vec<Move> {
    let mut position = start.clone();
    let advance = |target: &S::State| {
        let step = rules.moves(&position).find(|&step| space.state(&rules.apply(&position, step)) == *target);
        let step = step.expect("each state on the trail is a successor of the one before");
        position = rules.apply(&position, step);
        step
    };
    trail.map(advance).collect()
}
