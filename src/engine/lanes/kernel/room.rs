//! The kernel's memory. It is kept between runs, since clearing it would cost more than a short run does.

use super::tables::{LONGEST_PATTERN, MOST_GROUPS, MOST_PAGES};
use super::vector::Vector;
use crate::engine::lanes::block::{Column, LONGEST};

/// A string and the mark after it, rounded up to an even number.
pub(super) const COLUMNS: usize = (LONGEST + 1).next_multiple_of(2);

/// A place for one vector of any width.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Slot(pub Column);

impl Slot {
    pub const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub fn get<V: Vector>(&self) -> V {
        V::load(&self.0)
    }

    #[inline(always)]
    pub fn set<V: Vector>(&mut self, vector: V) {
        vector.store(&mut self.0);
    }
}

/// A run writes each slot before it reads it. In this order, no loop works on two slots that lie 4 KiB apart, which
/// some processors take for one.
#[derive(Debug)]
#[repr(C)]
pub(in crate::engine::lanes) struct Room {
    pub(super) columns: [Slot; COLUMNS + LONGEST_PATTERN],
    pub(super) live: [Slot; MOST_GROUPS],
    pub(super) places: [Slot; MOST_PAGES],
    pub(super) seen: [Slot; COLUMNS / 2],
    pub(super) snapshot: [Slot; COLUMNS],
}

impl Default for Room {
    fn default() -> Self {
        const EMPTY: Slot = Slot::EMPTY;
        Self { columns: [EMPTY; _], live: [EMPTY; _], places: [EMPTY; _], seen: [EMPTY; _], snapshot: [EMPTY; _] }
    }
}
