//! Many steps' worth of change to the stacks, made without the automaton.
//!
//! These copy cells that real steps made. They keep the tape's invariants only if real steps would have made the same
//! cells in the same places, and that is for the shortcut which calls them to prove.

use super::buffer::{Tape, overlapping};
use super::side::Side::{self, Left, Right};
use crate::engine::matcher::Cell;
use crate::engine::tuning::GLIDE_REACH;

/// What one round of some steps does to one stack.
#[derive(Clone, Copy)]
pub struct Shift {
    /// How many cells at the top it reads. It leaves the same cells on top.
    pub read: usize,
    /// The change in the stack's height.
    pub growth: isize,
}

/// The top `reach` cells of both stacks, in the text's order, and then default cells.
pub type Window<C> = [C; 2 * GLIDE_REACH];

impl<C: Cell> Tape<C> {
    /// Repeats a round that has just been taken, and that shrinks a stack, up to `most` times. Returns how many.
    ///
    /// It stops where the shrinking stack's cells stop repeating, or where the gap is full.
    pub fn repeat_round(&mut self, on_left: Shift, on_right: Shift, most: u64) -> usize {
        let mut count = most.min(self.cells.len() as u64) as usize;
        if let growth @ 1.. = on_left.growth + on_right.growth {
            count = count.min((self.right - self.left - 1) / growth as usize);
        }
        // A round eats cells from the deep end of those that it reads, and the rest stay on top.
        let (left_eaten, right_eaten) = (on_left.growth.min(0).unsigned_abs(), on_right.growth.min(0).unsigned_abs());
        let left_stay = self.left + 1 - (on_left.read - left_eaten);
        let right_stay = self.right + (on_right.read - right_eaten);
        if left_eaten > 0 {
            count = repeats(&self.cells[..left_stay], Right, left_eaten, count);
        }
        if right_eaten > 0 {
            count = repeats(&self.cells[right_stay..], Left, right_eaten, count);
        }

        self.effort.add(count * (on_left.growth.unsigned_abs() + on_right.growth.unsigned_abs()));
        // Shrinking comes first, because it makes the room for growing.
        if left_eaten > 0 {
            self.cells.copy_within(left_stay..=self.left, left_stay - count * left_eaten);
            self.left -= count * left_eaten;
        }
        if right_eaten > 0 {
            self.cells.copy_within(self.right..right_stay, self.right + count * right_eaten);
            self.right += count * right_eaten;
        }
        // A growing stack has, under the cells that are read, the unit that each round leaves behind.
        if let unit @ 1.. = on_left.growth.max(0) as usize {
            let added = count * unit;
            self.cells.copy_within(left_stay..=self.left, left_stay + added);
            repeat_start(&mut self.cells[left_stay - unit..left_stay + added], unit);
            self.left += added;
        }
        if let unit @ 1.. = on_right.growth.max(0) as usize {
            let added = count * unit;
            self.cells.copy_within(self.right..right_stay + unit, self.right - added);
            repeat_start(&mut self.cells[right_stay - added..right_stay + unit], unit);
            self.right -= added;
        }
        count
    }

    /// `None` unless both stacks go on under the window: a floor is never in a window, nor the cell that enters it.
    pub fn window(&self, reach: usize) -> Option<Window<C>> {
        (self.height(Left) > reach && self.height(Right) > reach).then(|| {
            let mut window = Window::default();
            window[..reach].copy_from_slice(&self.cells[self.left + 1 - reach..=self.left]);
            window[reach..2 * reach].copy_from_slice(&self.cells[self.right..self.right + reach]);
            window
        })
    }

    /// Moves the window up to `most` cells, for as long as `exchange` gives a cell that leaves it for the one that
    /// enters. Returns how far it went. The window's own cells are then wrong until [`Tape::set_window`].
    #[inline(always)]
    pub fn slide(
        &mut self,
        towards: Side,
        reach: usize,
        most: usize,
        mut exchange: impl FnMut(C) -> Option<C>,
    ) -> usize {
        let (first, last, end) = (self.left + 1 - reach, self.right + reach - 1, self.end());
        let cells = overlapping(&mut self.cells);
        let is_stuck = |(entering, leaving): (&std::cell::Cell<C>, &std::cell::Cell<C>)| {
            exchange(entering.get()).map(|cell| leaving.set(cell)).is_none()
        };
        if towards == Left {
            let most = most.min(first - 1);
            let pairs = cells[first - most..first].iter().zip(&cells[last + 1 - most..=last]);
            let moved = pairs.rev().position(is_stuck).unwrap_or(most);
            (self.left, self.right) = (self.left - moved, self.right - moved);
            moved
        } else {
            let most = most.min(end - 1 - last);
            let mut pairs = cells[last + 1..last + 1 + most].iter().zip(&cells[first..first + most]);
            let moved = pairs.position(is_stuck).unwrap_or(most);
            (self.left, self.right) = (self.left + moved, self.right + moved);
            moved
        }
    }

    pub fn set_window(&mut self, window: &Window<C>, reach: usize) {
        self.cells[self.left + 1 - reach..=self.left].copy_from_slice(&window[..reach]);
        self.cells[self.right..self.right + reach].copy_from_slice(&window[reach..2 * reach]);
    }
}

/// How many times, up to `most`, the `unit` cells at one `end` come in a row.
#[inline(always)]
fn repeats<C: Eq>(cells: &[C], end: Side, unit: usize, most: usize) -> usize {
    // It has no branch for each cell, so it is vectorised.
    let come_again = |depth: usize, count: usize| {
        let start = if end == Left { depth } else { cells.len() - unit - depth - count };
        cells[start..][..count].iter().zip(&cells[start + unit..][..count]).fold(true, |all, (a, b)| all & (a == b))
    };
    let (mut same, pairs) = (0, cells.len().saturating_sub(unit).min(most * unit));
    for count in [16, 1] {
        while same + count <= pairs && come_again(same, count) {
            same += count;
        }
    }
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
