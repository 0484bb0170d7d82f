//! What the walker does with one look-up.

use std::ops::AddAssign;

/// The most cells that a move pushes.
pub(super) const MOST_PUSHED: usize = 16;

/// It stands for a byte of a stack, together with the summary of all that lies under it.
pub(super) type Cell = u8;

/// What comes after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Then {
    /// The move has not been worked out.
    #[default]
    Unknown,
    /// The next cell comes from the same stack.
    Onward,
    /// So it does, but the text was longer during the move than at either end of it.
    Swell,
    /// The next cell comes from the other stack.
    Turn,
    /// The run has halted.
    Halt,
    /// The run has halted, and the window alone is its output, without marks.
    Return,
    /// The run needs more than a move can do.
    Stuck,
}

/// All that happens between popping one cell and needing the next.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Move {
    /// For the stack that is not popped next, the deepest cell first. After the last come zeros.
    pub cells: [Cell; MOST_PUSHED],
    pub tally: Tally,
    /// Where the next state's row starts.
    pub next: u32,
    /// The most by which a step left the text longer than it was before the move. A return does not count.
    pub rise: u8,
    pub then: Then,
}

/// Three counts of a run, or what a move adds to them, so that one addition updates them all.
///
/// ```text
/// | steps: 32 bits | the text's length: 16 bits | where the next cell is pushed: 16 bits |
/// ```
///
/// A move's length may be negative, and then borrows from its steps. In a run, no count leaves its bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally(u64);

impl Tally {
    pub fn of_run(length: usize, top: usize) -> Self {
        Self((length << 16 | top) as u64)
    }

    pub fn of_step(growth: isize) -> Self {
        Self((1u64 << 32).wrapping_add_signed((growth as i64) << 16))
    }

    pub fn of_push(cells: usize) -> Self {
        Self(cells as u64)
    }

    pub fn steps(self) -> u64 {
        self.0.wrapping_add_signed(-(self.growth() as i64) << 16) >> 32
    }

    /// Of a move.
    pub fn growth(self) -> isize {
        ((self.0 >> 16) as i16).into()
    }

    /// Of a run, whose text is shorter than 32 KiB.
    pub fn length(self) -> usize {
        self.growth().unsigned_abs()
    }

    #[inline(always)]
    pub fn top(self) -> usize {
        usize::from(self.0 as u16)
    }

    pub fn with_top(self, top: usize) -> Self {
        Self(self.0 >> 16 << 16 | top as u64)
    }

    /// A number that is greater for a longer text. [`Self::length_of`] reads the length back.
    #[inline(always)]
    pub fn height(self) -> u32 {
        self.0 as u32
    }

    pub fn length_of(height: u32) -> usize {
        (height >> 16) as usize
    }
}

impl AddAssign for Tally {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}
