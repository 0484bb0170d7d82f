//! The string being rewritten: a gap buffer of cells around the last edit, and a rope for the rest.
//!
//! The gap buffer is two stacks in one array. The left one grows up from index 0 and the right one grows down from
//! the last index. Under each lies a floor: a cell with no byte that sums up the rope on that side. So the two tops
//! together always know every rule that matches.

mod exchange;

use super::matcher::{Cell, Matcher};
use super::rope::{AFTER, BEFORE, Chunk, Rope, Side, Target};
use super::rules::{END, START};
use super::summary::Summary;
use super::tuning::Tuning;

#[derive(Debug, Default)]
pub(super) struct Buffer<C> {
    pub cells: Vec<C>,
    /// The index of the left stack's top.
    pub left: usize,
    /// The index of the right stack's top.
    pub right: usize,
    /// Counts exchanges with the rope, so that a watcher can tell that the stacks were disturbed.
    pub exchanges: u64,
    rope: Rope,
    staging: Vec<u8>,
    most_chunk_bytes: usize,
}

/// Lets a walk zip two ranges that overlap, which spares it a bounds check a cell.
fn overlapping<C>(cells: &mut [C]) -> &[std::cell::Cell<C>] {
    std::cell::Cell::from_mut(cells).as_slice_of_cells()
}

impl<C: Cell> Buffer<C> {
    pub fn configure(&mut self, tuning: &Tuning) {
        if self.cells.len() != tuning.window_cells {
            self.cells = vec![C::default(); tuning.window_cells];
        }
        self.most_chunk_bytes = tuning.chunk_bytes;
    }

    /// A jump rescans a chunk, so chunks are short until the text is long enough for their memory to matter.
    fn chunk_bytes(&self, text_length: usize) -> usize {
        let is_short = text_length < self.most_chunk_bytes.pow(2) * 32;
        self.most_chunk_bytes.div_ceil(if is_short { 2 } else { 1 })
    }

    fn length(&self) -> usize {
        self.rope.length(BEFORE) + self.open_cells() + self.rope.length(AFTER)
    }

    /// The index of the right stack's floor.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.cells.len() - 1
    }

    #[inline(always)]
    pub fn open_cells(&self) -> usize {
        self.left + self.end() - self.right
    }

    /// The offset of the gap in the text.
    #[inline]
    pub fn position(&self) -> usize {
        self.rope.length(BEFORE) + self.left - 1
    }

    #[inline(always)]
    pub fn load(&mut self, matcher: &impl Matcher<Cell = C>, text: &[u8]) {
        self.rope.clear();
        let end = self.end();
        (self.left, self.right) = (0, end);
        if text.len() > 4 * self.most_chunk_bytes {
            return self.load_long(matcher, text);
        }
        let floor = C::floor(matcher.root(), Summary::NONE);
        let mut top = matcher.advance(floor, START);
        (self.cells[0], self.cells[1], self.cells[end]) = (floor, top, floor);
        for (cell, &byte) in self.cells[2..].iter_mut().zip(text) {
            top = matcher.advance(top, byte);
            *cell = top;
        }
        (self.left, self.right) = (text.len() + 1, end - 1);
        self.cells[end - 1] = matcher.restack(matcher.advance(top, END), floor);
    }

    #[inline(never)]
    fn load_long(&mut self, matcher: &impl Matcher<Cell = C>, text: &[u8]) {
        // Some room in each chunk lets a rewrite grow it without a split.
        let filled = self.chunk_bytes(text.len()) - self.chunk_bytes(text.len()) / 8;
        self.rope.reserve(text.len() / filled + 3);
        let mut state = matcher.root();
        for bytes in [&[START][..]].into_iter().chain(text.chunks(filled)).chain([&[END][..]]) {
            let mut chunk = Chunk { state, summary: Summary::NONE, bytes };
            for &byte in bytes {
                state = matcher.next(state, byte);
                chunk.summary = chunk.summary.merge(matcher.matches(state));
            }
            self.rope.push(BEFORE, chunk);
        }
        self.open(matcher, Target::Edge(AFTER));
    }

    /// Whether each open cell has the state that a fresh scan would give it. Shortcuts are held to this in debug
    /// builds, for gap buffers as small as tests make them.
    pub fn is_in_step(&self, matcher: &impl Matcher<Cell = C>) -> bool {
        let cells = self.cells[..=self.left].iter().chain(&self.cells[self.right..self.end()]);
        let follows = |(before, cell): (&C, &C)| matcher.next(before.state(), cell.byte()) == cell.state();
        self.cells.len() > 1 << 13 || cells.clone().zip(cells.skip(1)).all(follows)
    }

    /// Appends the text, without [`START`] and [`END`].
    pub fn copy_to(&mut self, out: &mut Vec<u8>) {
        let first = out.len();
        out.reserve(self.length());
        self.rope.copy_to(BEFORE, out);
        out.extend(self.cells[1..=self.left].iter().map(|cell| cell.byte()));
        out.extend(self.cells[self.right..self.end()].iter().map(|cell| cell.byte()));
        self.rope.copy_to(AFTER, out);
        out.pop();
        out.remove(first);
    }

    /// Whether the text is `expected`, which must have its length.
    #[inline(always)]
    pub fn equals(&mut self, expected: &[u8]) -> bool {
        let end = self.end();
        if self.rope.is_empty(BEFORE) && self.rope.is_empty(AFTER) && self.left > 0 && self.right < end {
            let (before, after) = expected.split_at(self.left - 1);
            let same = |cells: &[C], bytes: &[u8]| cells.iter().zip(bytes).all(|(cell, &byte)| cell.byte() == byte);
            return same(&self.cells[2..], before) && same(&self.cells[self.right..], after);
        }
        let mut text = std::mem::take(&mut self.staging);
        text.clear();
        self.copy_to(&mut text);
        self.staging = text;
        self.staging == expected
    }

    /// Moves the gap left over `count` cells.
    #[inline(always)]
    pub fn walk_left(&mut self, matcher: &impl Matcher<Cell = C>, count: usize) {
        let (left, right, cells) = (self.left, self.right, overlapping(&mut self.cells));
        let mut top = cells[right].get();
        for (from, to) in cells[left + 1 - count..=left].iter().zip(&cells[right - count..right]).rev() {
            top = matcher.restack(from.get(), top);
            to.set(top);
        }
        (self.left, self.right) = (left - count, right - count);
    }

    /// Moves the gap right over `most` cells, or until the cell before it is `enough`.
    #[inline(always)]
    fn walk_right(&mut self, matcher: &impl Matcher<Cell = C>, most: usize, enough: impl Fn(C) -> bool) {
        let (left, right, cells) = (self.left, self.right, overlapping(&mut self.cells));
        let (mut top, mut walked) = (cells[left].get(), 0);
        for (from, to) in cells[right..right + most].iter().zip(&cells[left + 1..]) {
            if enough(top) {
                break;
            }
            top = matcher.restack(from.get(), top);
            to.set(top);
            walked += 1;
        }
        (self.left, self.right) = (left + walked, right + walked);
    }

    /// Moves the gap to just after the leftmost match of `rule`, and returns how many cells it walked.
    /// With `jump`, it goes by way of the rope even if the match is in the gap buffer.
    #[inline(always)]
    pub fn seek(&mut self, matcher: &mut impl Matcher<Cell = C>, rule: Summary, jump: bool) -> usize {
        let (from, end) = (self.left, self.end());
        if !jump && !self.cells[0].holds(rule) {
            self.walk_right(matcher, end - self.right, |top| top.holds(rule));
            if self.cells[self.left].holds(rule) {
                self.walk_back(matcher, rule);
                return from.abs_diff(self.left);
            }
        }
        self.close(matcher);
        self.open(matcher, Target::Holding(rule));
        // A chunk's summary can be fresher than its patterns' own.
        if !self.cells[self.left].holds(rule) {
            self.refresh_open_cells(matcher);
        }
        self.walk_back(matcher, rule);
        0
    }

    #[inline(always)]
    fn walk_back(&mut self, matcher: &impl Matcher<Cell = C>, rule: Summary) {
        let count = self.cells[..self.left].iter().rev().take_while(|cell| cell.holds(rule)).count();
        self.walk_left(matcher, count);
    }

    /// Moves the gap to the start or the end of the text, by way of the rope if the gap buffer is `long`.
    pub fn seek_edge(&mut self, matcher: &impl Matcher<Cell = C>, side: Side, long: usize) {
        if !self.rope.is_empty(side) || self.open_cells() > long {
            self.close(matcher);
            self.open(matcher, Target::Edge(side));
        }
        let wanted_left = if side == BEFORE { 1 } else { self.open_cells() - 1 };
        self.walk_left(matcher, self.left.saturating_sub(wanted_left));
        self.walk_right(matcher, wanted_left - self.left, |_| false);
    }

    /// Replaces the `remove` bytes before the gap, and rescans until the automaton is back in step.
    #[inline(always)]
    pub fn replace(&mut self, matcher: &impl Matcher<Cell = C>, mut remove: usize, insert: &[u8]) {
        // Mid-edit the right stack is out of step and cannot go to the rope, so room is made first.
        if self.end() - self.right > self.cells.len() / 4 * 3 {
            self.spill(matcher, AFTER, self.end() - self.right);
        }
        while remove > self.left {
            remove -= std::mem::take(&mut self.left);
            self.refill_left(matcher, self.readahead());
        }
        self.left -= remove;
        for &byte in insert {
            if self.left + 1 == self.right {
                self.spill(matcher, BEFORE, self.left);
            }
            self.cells[self.left + 1] = matcher.advance(self.cells[self.left], byte);
            self.left += 1;
        }
        self.rescan(matcher);
    }

    /// Carries bytes over from the right until one's stored state is still true; then all after it are too.
    #[inline(always)]
    pub fn rescan(&mut self, matcher: &impl Matcher<Cell = C>) {
        while self.right < self.end() || self.refill_right(matcher) {
            let old = self.cells[self.right];
            let new = matcher.advance(self.cells[self.left], old.byte());
            if new.state() == old.state() {
                break;
            }
            self.cells[self.left + 1] = new;
            (self.left, self.right) = (self.left + 1, self.right + 1);
        }
    }

    /// Works out again every summary that holds `stale`.
    #[cold]
    pub fn refresh(&mut self, matcher: &mut impl Matcher<Cell = C>, stale: Summary) {
        self.refresh_open_cells(matcher);
        // A long gap buffer is closed, so that the next refresh does not pay for it again.
        let is_short = self.open_cells() <= self.most_chunk_bytes;
        if is_short && !self.rope.summary(BEFORE).holds(stale) && !self.rope.summary(AFTER).holds(stale) {
            return;
        }
        self.close(matcher);
        self.rope.revise(stale, |chunk, outlook| {
            outlook.and_then(|outlook| matcher.look_ahead(chunk, outlook)).unwrap_or_else(|| {
                let mut state = chunk.state;
                chunk.bytes.iter().fold(Summary::NONE, |summary, &byte| {
                    state = matcher.next(state, byte);
                    summary.merge(matcher.fresh_matches(state))
                })
            })
        });
        self.open(matcher, Target::Edge(BEFORE));
        self.refresh_open_cells(matcher);
    }

    #[cold]
    fn refresh_open_cells(&mut self, matcher: &mut impl Matcher<Cell = C>) {
        self.exchanges += 1;
        let lefts = (1..=self.left).map(|at| (at, at - 1));
        for (at, below) in lefts.chain((self.right..self.end()).rev().map(|at| (at, at + 1))) {
            matcher.fresh_matches(self.cells[at].state());
            self.cells[at] = matcher.restack(self.cells[at], self.cells[below]);
        }
    }
}
