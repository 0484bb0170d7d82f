//! Loops that show in the whole text, however far apart their edits are.
//!
//! A text that comes back is a cycle. So is, in effect, a text that comes back with one more unit in a stretch that
//! repeats that unit, if the steps kept clear of a zone within that stretch. The zone is a pattern and a unit long,
//! so more units in it make no match that it does not already hold, and change no step.

use super::Period;
use crate::engine::machine::Machine;
use crate::engine::matcher::Matcher;
use crate::{Effect, Step};

/// Growth is only proven for periods this short, since their steps must be kept.
const MOST_KEPT_STEPS: usize = 1 << 14;
/// The bytes that may be compared for each step of a probe.
const BYTES_PER_STEP: u64 = 128;

#[derive(Debug, Default)]
pub(super) struct Notes {
    before: Vec<u8>,
    after: Vec<u8>,
    steps: Vec<Step>,
}

/// Takes up to `steps` steps, watching for the text to come back to how it began.
pub(super) fn probe<M: Matcher>(machine: &mut Machine<'_, M>, notes: &mut Notes, steps: u64) -> Option<Period> {
    let length = machine.length;
    let mut bytes_allowed = steps.saturating_mul(BYTES_PER_STEP).checked_sub(length as u64)?;
    let first = machine.locate()?;
    notes.before.clear();
    notes.steps.clear();
    machine.buffer.copy_to(&mut notes.before);
    let (spent, mut peak_length) = (machine.spent, 0);
    for taken in 1..=steps {
        let step = machine.step()?.step;
        if notes.steps.len() < MOST_KEPT_STEPS {
            notes.steps.push(step);
        }
        peak_length = peak_length.max(machine.length);
        let next = machine.locate().filter(|_| machine.spent == spent)?;
        let Some(growth) = machine.length.checked_sub(length) else { continue };
        let plausible = next.rule == first.rule && [first.position, first.position + growth].contains(&next.position);
        if !plausible || (growth > 0 && taken > MOST_KEPT_STEPS as u64) {
            continue;
        }
        bytes_allowed = bytes_allowed.checked_sub(machine.length as u64)?;
        notes.after.clear();
        machine.buffer.copy_to(&mut notes.after);
        if if growth == 0 { notes.before == notes.after } else { pumps(machine, notes, growth) } {
            return Some(Period { steps: taken, growth: growth as isize, peak_length });
        }
    }
    None
}

fn pumps<M: Matcher>(machine: &Machine<'_, M>, Notes { before, after, steps }: &Notes, growth: usize) -> bool {
    // Adding the unit anywhere from `first` to `last` gives the new text, so that stretch repeats the unit.
    let last = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let first = before.len() - before.iter().rev().zip(after.iter().rev()).take_while(|(old, new)| old == new).count();
    let zone_length = machine.rules.longest_pattern + growth;
    if last < first + zone_length {
        return false;
    }
    let mut zone = (first + last - zone_length) / 2;
    for step in steps {
        let action = &machine.rules.actions[step.rule];
        let (removed, inserted) = (action.left_length as usize, action.right_length as usize);
        let is_before = step.position + removed <= zone;
        if !is_before && step.position < zone + zone_length {
            return false;
        }
        if is_before {
            zone -= removed;
        }
        if action.effect == Effect::MoveToStart || (action.effect == Effect::Replace && is_before) {
            zone += inserted;
        }
    }
    first <= zone && zone + zone_length <= last + growth
}
