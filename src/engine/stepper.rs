//! A run that is taken one step at a time.

use super::machine::Machine;
use super::narrow::Narrow;
use super::wide::Wide;
use crate::{Status, Step};

#[derive(Debug)]
pub(super) enum AnyMachine<'a> {
    Narrow(Machine<'a, Narrow<'a>>),
    Wide(Machine<'a, Wide<'a>>),
}

/// An iterator over the rewrites of a run, from [`Engine::stepper`](super::Engine::stepper). It skips none.
#[derive(Debug)]
pub struct Stepper<'a>(pub(super) AnyMachine<'a>);

macro_rules! with_machine {
    ($any:expr, $machine:ident => $body:expr) => {
        match $any {
            AnyMachine::Narrow($machine) => $body,
            AnyMachine::Wide($machine) => $body,
        }
    };
}

impl Stepper<'_> {
    /// The rewrite that comes next, without making it.
    pub fn peek(&mut self) -> Option<Step> {
        with_machine!(&mut self.0, machine => machine.locate())
    }

    /// Why the run stopped, or `None` while another step follows.
    pub fn status(&mut self) -> Option<Status> {
        with_machine!(&mut self.0, machine => machine.choose().map_or(machine.status, |_| None))
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        with_machine!(&self.0, machine => machine.steps)
    }

    /// A copy of the string as it is now.
    pub fn text(&mut self) -> String {
        with_machine!(&mut self.0, machine => machine.text())
    }
}

impl Iterator for Stepper<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        with_machine!(&mut self.0, machine => machine.step().map(|rewrite| rewrite.step))
    }
}
