//! A run as a probe sees it, whether its text is on the tape or flat.

use crate::Step;
use crate::engine::flat::Flat;
use crate::engine::machine::Machine;
use crate::engine::matcher::Matcher;
use crate::engine::memory::OutOfMemory;

pub(super) trait Watched<'a, M: Matcher> {
    fn machine(&mut self) -> &mut Machine<'a, M>;
    /// The next step, which is not taken.
    fn next_step(&mut self) -> Option<Step>;
    /// Takes the step that [`Watched::next_step`] has just given.
    fn take_step(&mut self, step: Step) -> Option<Step>;
    fn copy_text(&mut self, out: &mut Vec<u8>) -> Result<(), OutOfMemory>;
}

impl<'a, M: Matcher> Watched<'a, M> for Machine<'a, M> {
    fn machine(&mut self) -> &mut Self {
        self
    }

    fn next_step(&mut self) -> Option<Step> {
        self.locate()
    }

    fn take_step(&mut self, _: Step) -> Option<Step> {
        self.step().map(|rewrite| rewrite.step)
    }

    fn copy_text(&mut self, out: &mut Vec<u8>) -> Result<(), OutOfMemory> {
        self.tape.copy_to(out)
    }
}

impl<'a, M: Matcher> Watched<'a, M> for Flat<'_, 'a, M> {
    fn machine(&mut self) -> &mut Machine<'a, M> {
        self.machine
    }

    fn next_step(&mut self) -> Option<Step> {
        self.locate().filter(|_| self.machine.status.is_none() && self.ledger.is_solvent())
    }

    fn take_step(&mut self, step: Step) -> Option<Step> {
        self.take(step)
    }

    fn copy_text(&mut self, out: &mut Vec<u8>) -> Result<(), OutOfMemory> {
        out.clear();
        out.try_reserve(self.text.len())?;
        self.machine.tape.effort.add(self.text.len() / 16);
        out.extend_from_slice(self.text.as_bytes());
        Ok(())
    }
}
