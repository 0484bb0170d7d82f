//! Positions that do not fit in a machine word, searched with the game's own moves.

use std::hash::RandomState;
use std::rc::Rc;

use super::{Clock, Space};
use crate::games::blocks::{Position, Rules};

pub struct Wide<'a> {
    rules: &'a Rules,
    clock: Clock,
}

impl<'a> Wide<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, clock: Clock::new(rules) }
    }

    fn reduced(&self, position: Position) -> Rc<Position> {
        Rc::new(Position { moves: self.clock.phase(&position), ..position })
    }
}

impl Space for Wide<'_> {
    type State = Rc<Position>;
    type Hasher = RandomState;

    fn state(&self, position: &Position) -> Self::State {
        self.reduced(position.clone())
    }

    fn is_clear(state: &Self::State) -> bool {
        state.blocks.is_empty()
    }

    fn successors(&self, state: &Self::State, into: &mut Vec<Self::State>) {
        into.extend(self.rules.moves(state).map(|step| self.reduced(self.rules.apply(state, step))));
    }
}
