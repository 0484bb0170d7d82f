//! Loops that show in the tops of the two stacks.
//!
//! A cell sums up everything under it, so steps depend only on the cells that they read. If some steps leave on
//! top of each stack the very cells that they read, the same steps come next. When neither stack has shrunk, that
//! goes on for ever. When one has, it is a sweep: it goes on while that stack's cells repeat, and can be applied
//! all at once.

use super::Period;
use crate::Effect;
use crate::engine::machine::Machine;
use crate::engine::matcher::Matcher;

#[derive(Debug, Default)]
pub(super) struct Notes<C> {
    left: Vec<C>,
    right: Vec<C>,
}

pub(super) enum Found {
    Endless(Period),
    /// This many steps were applied at once.
    Swept(u64),
}

/// What a period does to one stack.
#[derive(Clone, Copy)]
struct Shift {
    /// How many cells at the top it reads.
    read: usize,
    growth: isize,
}

/// Takes up to `steps` steps, watching for the stacks to come back to how they began.
pub(super) fn probe<M: Matcher>(
    machine: &mut Machine<'_, M>,
    notes: &mut Notes<M::Cell>,
    steps: u64,
    sweeps: bool,
) -> Option<Found> {
    // The stacks are compared as steps leave them, so they are first noted that way too.
    machine.step()?;
    let buffer = &*machine.buffer;
    let (left, right, exchanges) = (buffer.left, buffer.right, buffer.exchanges);
    let (spent, length) = (machine.spent, machine.length);
    let depth = (steps as usize).min(buffer.cells.len()) * 2 + machine.rules.longest_pattern;
    notes.left.clear();
    notes.left.extend_from_slice(&buffer.cells[left.saturating_sub(depth)..=left]);
    notes.right.clear();
    notes.right.extend_from_slice(&buffer.cells[right..=buffer.end().min(right + depth)]);

    let (mut lowest, mut highest, mut peak_length) = (left, right, 0);
    for taken in 1..=steps {
        let rewrite = machine.step()?;
        let (action, buffer) = (&machine.rules.actions[rewrite.step.rule], &*machine.buffer);
        let in_place = action.effect == Effect::Replace;
        if !in_place || machine.status.is_some() || machine.spent != spent || buffer.exchanges != exchanges {
            return None;
        }
        // An empty left side is found by looking one cell further down, and an anchored end one further on.
        lowest = lowest.min(rewrite.base.saturating_sub(usize::from(action.left_length == 0)));
        highest = highest.max(buffer.end().min(buffer.right + usize::from(action.at_end)));
        peak_length = peak_length.max(machine.length);
        let on_left = Shift { read: left - lowest + 1, growth: buffer.left as isize - left as isize };
        let on_right = Shift { read: highest - right + 1, growth: right as isize - buffer.right as isize };
        let left_read = notes.left.get(notes.left.len().checked_sub(on_left.read)?..)?;
        let right_read = notes.right.get(..on_right.read)?;
        let endless = on_left.growth >= 0 && on_right.growth >= 0;
        let (left_now, right_now) = (&buffer.cells[..=buffer.left], &buffer.cells[buffer.right..]);
        if (endless || sweeps)
            && left_now.last() == left_read.last()
            && right_now.first() == right_read.first()
            && left_now.ends_with(left_read)
            && right_now.starts_with(right_read)
        {
            let period = Period { steps: taken, growth: machine.length as isize - length as isize, peak_length };
            return Some(if endless {
                Found::Endless(period)
            } else {
                Found::Swept(sweep(machine, period, on_left, on_right))
            });
        }
    }
    None
}

fn sweep<M: Matcher>(machine: &mut Machine<'_, M>, period: Period, on_left: Shift, on_right: Shift) -> u64 {
    let mut count = machine.periods_allowed(period).min(machine.buffer.cells.len() as u64) as usize;
    let buffer = &mut *machine.buffer;
    if period.growth > 0 {
        count = count.min((buffer.right - buffer.left - 1) / period.growth as usize);
    }
    // A period eats `eaten` cells from the deep end of those that it reads, and the rest stay on top.
    let (left_eaten, right_eaten) = (on_left.growth.min(0).unsigned_abs(), on_right.growth.min(0).unsigned_abs());
    let left_stay = buffer.left + 1 - (on_left.read - left_eaten);
    let right_stay = buffer.right + (on_right.read - right_eaten);
    if left_eaten > 0 {
        let under = &buffer.cells[..left_stay];
        count = repeats(under.iter().rev(), left_eaten, count);
    }
    if right_eaten > 0 {
        count = repeats(buffer.cells[right_stay..].iter(), right_eaten, count);
    }

    // Shrinking comes first, because it makes the room for growing.
    if left_eaten > 0 {
        buffer.cells.copy_within(left_stay..=buffer.left, left_stay - count * left_eaten);
        buffer.left -= count * left_eaten;
    }
    if right_eaten > 0 {
        buffer.cells.copy_within(buffer.right..right_stay, buffer.right + count * right_eaten);
        buffer.right += count * right_eaten;
    }
    // A growing stack has, under the cells that are read, the unit that each period leaves behind.
    if let unit @ 1.. = on_left.growth.max(0) as usize {
        let added = count * unit;
        buffer.cells.copy_within(left_stay..=buffer.left, left_stay + added);
        repeat_start(&mut buffer.cells[left_stay - unit..left_stay + added], unit);
        buffer.left += added;
    }
    if let unit @ 1.. = on_right.growth.max(0) as usize {
        let added = count * unit;
        buffer.cells.copy_within(buffer.right..right_stay + unit, buffer.right - added);
        repeat_start(&mut buffer.cells[right_stay - added..right_stay + unit], unit);
        buffer.right -= added;
    }
    debug_assert!(machine.buffer.is_in_step(&machine.matcher));
    machine.count_periods(period, count as u64);
    count as u64 * period.steps
}

/// How many times, up to `most`, the first `unit` cells come in a row.
fn repeats<'a, C: Eq + 'a>(cells: impl Iterator<Item = &'a C> + Clone, unit: usize, most: usize) -> usize {
    let same = cells.clone().zip(cells.skip(unit)).take(most * unit).take_while(|(near, far)| near == far).count();
    (same / unit + 1).min(most)
}

/// Fills `cells` with copies of its first `unit`.
fn repeat_start<C: Copy>(cells: &mut [C], unit: usize) {
    let mut filled = unit;
    while filled < cells.len() {
        let more = filled.min(cells.len() - filled);
        cells.copy_within(..more, filled);
        filled += more;
    }
}
