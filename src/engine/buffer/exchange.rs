//! Moving text between the gap buffer and the rope.

use std::ops::Range;

use super::Buffer;
use crate::engine::automaton::State;
use crate::engine::matcher::{Cell, Matcher};
use crate::engine::rope::{AFTER, BEFORE, CHUNK_BYTES, Chunk, Side, Target};
use crate::engine::summary::Summary;

impl<C: Cell> Buffer<C> {
    /// Opens the target chunk in the gap buffer, which must be empty.
    #[inline(never)]
    pub(super) fn open(&mut self, matcher: &impl Matcher<Cell = C>, target: Target) {
        self.rope.move_gap(target);
        self.lay_right_floor(matcher);
        self.refill_left(matcher, 1);
    }

    /// Empties the gap buffer into the rope.
    #[inline(never)]
    pub(super) fn close(&mut self, matcher: &impl Matcher<Cell = C>) {
        // Summaries are redone a chunk at a time, so the cells can be joined as they are.
        let (right, end) = (self.right, self.end());
        self.cells.copy_within(right..end, self.left + 1);
        let last = self.open_cells();
        // Moves go back to the ends of the text again and again, and a short chunk is quick to open.
        let tip = self.most_chunk_bytes.div_ceil(16);
        if last > 2 * tip && self.rope.is_empty(AFTER) {
            let start_tip = if self.rope.is_empty(BEFORE) { tip } else { 0 };
            self.store_pieces(matcher, BEFORE, 1..start_tip + 1);
            self.store_pieces(matcher, BEFORE, start_tip + 1..last + 1 - tip);
            self.store(matcher, BEFORE, last + 1 - tip..last + 1, 0);
        } else if last > 2 * tip && self.rope.is_empty(BEFORE) {
            self.store_pieces(matcher, AFTER, tip + 1..last + 1);
            self.store(matcher, BEFORE, 1..tip + 1, 0);
        } else if last > 0 && (self.rope.is_empty(BEFORE) || self.rope.is_empty(AFTER)) && last <= self.most_chunk_bytes
        {
            self.store(matcher, BEFORE, 1..last + 1, 0);
        } else {
            self.store_pieces(matcher, BEFORE, 1..last + 1);
        }
        (self.left, self.right) = (0, end);
    }

    /// Moves one whole stack of `count` cells to the rope.
    #[inline(never)]
    pub(super) fn spill(&mut self, matcher: &impl Matcher<Cell = C>, side: Side, count: usize) {
        self.exchanges += 1;
        if side == BEFORE {
            self.store_pieces(matcher, BEFORE, 1..count + 1);
            self.cells[0] = C::floor(self.cells[count].state(), self.rope.summary(BEFORE));
            self.left = 0;
        } else {
            // A chunk takes its first state from the cell before it.
            self.cells[self.right - 1] = self.cells[self.left];
            self.store_pieces(matcher, AFTER, self.right..self.right + count);
            self.right = self.end();
            self.lay_right_floor(matcher);
        }
    }

    /// Stores cells as chunks of about equal size.
    fn store_pieces(&mut self, matcher: &impl Matcher<Cell = C>, side: Side, mut cells: Range<usize>) {
        let chunk_bytes = self.chunk_bytes(self.length());
        // Topping up the neighbour keeps a pass that lengthens the text from leaving every chunk half empty.
        if side == BEFORE
            && cells.len() > chunk_bytes
            && let Some(room @ 1..) =
                self.rope.nearest_length(BEFORE).and_then(|length| chunk_bytes.checked_sub(length))
        {
            self.store(matcher, BEFORE, cells.start..cells.start + room, chunk_bytes);
            cells.start += room;
        }
        let join_within = if cells.len() <= chunk_bytes / 2 { chunk_bytes } else { 0 };
        for pieces in (1..=cells.len().div_ceil(chunk_bytes)).rev() {
            let length = cells.len().div_ceil(pieces);
            let (cut, piece) = match side {
                BEFORE => (cells.start + length..cells.end, cells.start..cells.start + length),
                _ => (cells.start..cells.end - length, cells.end - length..cells.end),
            };
            cells = cut;
            self.store(matcher, side, piece, join_within);
        }
    }

    /// Joins the chunk to its neighbour if the two fit in `join_within` bytes.
    fn store(&mut self, matcher: &impl Matcher<Cell = C>, side: Side, piece: Range<usize>, join_within: usize) {
        let mut bytes = [0; CHUNK_BYTES];
        let mut summary = Summary::NONE;
        for (byte, cell) in bytes.iter_mut().zip(&self.cells[piece.clone()]) {
            *byte = cell.byte();
            summary = matcher.gather(summary, *cell);
        }
        let chunk = Chunk { state: self.cells[piece.start - 1].state(), summary, bytes: &bytes[..piece.len()] };
        if join_within > 0 { self.rope.push_joined(side, chunk, join_within) } else { self.rope.push(side, chunk) }
    }

    fn lay_right_floor(&mut self, matcher: &impl Matcher<Cell = C>) {
        let end = self.end();
        self.cells[end] = C::floor(matcher.root(), self.rope.summary(AFTER));
    }

    /// How many bytes to take from the rope. The longer a sweep has been, the more of the text ahead it is shown.
    pub(super) fn readahead(&self) -> usize {
        (self.open_cells() / 2).clamp(1, self.cells.len() / 8)
    }

    /// Stages whole chunks until there are `wanted` bytes. Returns the state before them, and where they are.
    fn stage(&mut self, matcher: &impl Matcher<Cell = C>, side: Side, wanted: usize) -> (State, Range<usize>) {
        self.exchanges += 1;
        let room = wanted + CHUNK_BYTES;
        self.staging.resize(self.staging.len().max(room), 0);
        let mut state = matcher.root();
        // Chunks come nearest first, which before the gap is against the order of the text.
        let mut staged = if side == BEFORE { room..room } else { 0..0 };
        while staged.len() < wanted
            && let Some(chunk) = self.rope.pop(side)
        {
            if side == BEFORE || staged.is_empty() {
                state = chunk.state;
            }
            let at = if side == BEFORE { staged.start - chunk.bytes.len() } else { staged.end };
            self.staging[at..at + chunk.bytes.len()].copy_from_slice(chunk.bytes);
            staged = staged.start.min(at)..staged.end.max(at + chunk.bytes.len());
        }
        (state, staged)
    }

    /// Fills the empty left stack from the rope.
    #[inline(never)]
    pub(super) fn refill_left(&mut self, matcher: &impl Matcher<Cell = C>, wanted: usize) {
        let (state, staged) = self.stage(matcher, BEFORE, wanted);
        let mut top = C::floor(state, self.rope.summary(BEFORE));
        self.cells[0] = top;
        self.left = staged.len();
        debug_assert!(0 < self.left && self.left < self.right);
        for (cell, &byte) in self.cells[1..].iter_mut().zip(&self.staging[staged]) {
            top = matcher.advance(top, byte);
            *cell = top;
        }
    }

    /// Fills the empty right stack from the rope, unless the text ends here.
    #[inline(always)]
    pub(super) fn refill_right(&mut self, matcher: &impl Matcher<Cell = C>) -> bool {
        let more = !self.rope.is_empty(AFTER);
        if more {
            self.refill_right_from_rope(matcher);
        }
        more
    }

    #[inline(never)]
    fn refill_right_from_rope(&mut self, matcher: &impl Matcher<Cell = C>) {
        let wanted = self.readahead();
        if self.left > self.cells.len() / 4 * 3 {
            self.spill(matcher, BEFORE, self.left);
        }
        let (state, staged) = self.stage(matcher, AFTER, wanted);
        let mut scanned = C::floor(state, Summary::NONE);
        self.lay_right_floor(matcher);
        let end = self.end();
        self.right = end - staged.len();
        debug_assert!(self.left < self.right);
        for (cell, &byte) in self.cells[self.right..].iter_mut().zip(&self.staging[staged]) {
            scanned = matcher.advance(scanned, byte);
            *cell = scanned;
        }
        let mut top = self.cells[end];
        for cell in self.cells[self.right..end].iter_mut().rev() {
            top = matcher.restack(*cell, top);
            *cell = top;
        }
    }
}
