//! One short string, with the rank of the first rule that matches at each of its bytes.

use std::ops::Range;

use super::grams::{Edit, Grams, LONGEST_RIGHT, NO_MATCH, POSITION_BITS, Rank, Ranker, WORD};
use crate::Effect;
use crate::engine::rules::{END, START};

/// The widest row: a position must fit under a rank.
pub(super) const WIDEST: usize = 1 << POSITION_BITS;
/// An edit moves a whole row's width of bytes, from anywhere in the row.
const CELLS: usize = 2 * WIDEST;
/// Ranks are worked out this many at a time, which covers most edits without a branch to guess.
const RANKS_AT_ONCE: usize = 3;

/// The methods take a `WIDTH` in which the string and its two marks fit, and the grams' `DEPTH`. A run keeps to one of
/// each.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Row {
    /// Apart from the stale ones, they are true up to the first [`END`]. Each later one is that one's rank or
    /// [`NO_MATCH`], so it is never picked.
    ranks: [Rank; CELLS],
    /// [`START`], the string, and then [`END`] up to twice the width.
    text: [u8; CELLS],
    /// The ranks that the last edit may have changed.
    stale: Range<usize>,
    length: usize,
    pub peak_length: usize,
    pub lane: usize,
    /// A bit for each of the searched rules that is not spent.
    live: u32,
    /// The rank of the next step's rule, with the position of its match.
    chosen: Rank,
}

impl Default for Row {
    fn default() -> Self {
        Self { ranks: [0; _], text: [0; _], stale: 0..0, length: 0, peak_length: 0, lane: 0, live: 0, chosen: 0 }
    }
}

/// What came of asking a row for a step.
pub(super) enum Stepped {
    Onward,
    /// No rule matched.
    Idle,
    /// A rule fired, and halted the run.
    Halted,
    /// The step would pass the longest length allowed.
    Overflowed,
}

impl Row {
    #[inline(always)]
    pub fn load<const WIDTH: usize>(&mut self, grams: &Grams, input: &[u8], lane: usize) {
        self.text[..2 * WIDTH].fill(END);
        self.ranks[..2 * WIDTH].fill(NO_MATCH);
        self.text[0] = START;
        self.text[1..=input.len()].copy_from_slice(input);
        (self.length, self.peak_length, self.live) = (input.len(), input.len(), (1 << grams.searched.len()) - 1);
        (self.lane, self.stale) = (lane, 0..input.len() + 2);
    }

    pub fn string(&self) -> &[u8] {
        &self.text[1..=self.length]
    }

    /// Works out the stale ranks, and perhaps a few after them.
    #[inline(always)]
    pub fn refresh<const DEPTH: usize>(&mut self, ranker: Ranker<'_, DEPTH>) {
        let Range { start: mut next, end } = self.stale;
        loop {
            // The remainder changes nothing, and spares the checks of bounds.
            let first = next % WIDEST;
            let ranks: [Rank; RANKS_AT_ONCE] = std::array::from_fn(|at| ranker.rank(&self.text[first + at..]));
            self.ranks[first..first + RANKS_AT_ONCE].copy_from_slice(&ranks);
            next += RANKS_AT_ONCE;
            if next >= end {
                break;
            }
        }
    }

    /// Finds the next step. No rank may be stale.
    #[inline(always)]
    pub fn choose<const WIDTH: usize>(&mut self, grams: &Grams) {
        self.chosen = self.least_rank::<WIDTH>();
        if self.live != 0 {
            self.chosen = self.search(grams, self.chosen);
        }
    }

    /// With its position under it, the least rank is the first rule's leftmost match.
    // Inlined in the loop over the rows, this is not compiled to vector instructions.
    #[inline(never)]
    fn least_rank<const WIDTH: usize>(&self) -> Rank {
        (0..WIDTH).map(|position| self.ranks[position] | position as Rank).fold(Rank::MAX, Rank::min)
    }

    /// Takes the step that was chosen. `longest` leaves room for the marks in `WIDTH`.
    #[inline(always)]
    pub fn rewrite<const WIDTH: usize, const DEPTH: usize>(&mut self, grams: &Grams, longest: usize) -> Stepped {
        let Some(edit) = grams.edit(self.chosen) else { return Stepped::Idle };
        let start = self.chosen as usize % WIDEST + usize::from(edit.lead);
        let (remove, insert) = (usize::from(edit.remove), usize::from(edit.insert));
        if edit.kept != 0 && self.length <= longest {
            self.overwrite(start, edit);
            self.stale = start.saturating_sub(DEPTH - 1)..start + insert;
            return Stepped::Onward;
        }
        let length = if edit.effect == Effect::Return { insert } else { self.length - remove + insert };
        if length > longest {
            return Stepped::Overflowed;
        }
        self.peak_length = self.peak_length.max(length);
        if edit.effect != Effect::Replace {
            return self.rewrite_with_effect::<WIDTH, DEPTH>(grams, edit, start);
        }
        self.splice::<WIDTH, DEPTH>(start, remove, edit, insert);
        Stepped::Onward
    }

    #[inline(never)]
    fn rewrite_with_effect<const WIDTH: usize, const DEPTH: usize>(
        &mut self,
        grams: &Grams,
        edit: &Edit,
        start: usize,
    ) -> Stepped {
        let (remove, insert) = (usize::from(edit.remove), usize::from(edit.insert));
        match edit.effect {
            Effect::Replace | Effect::ReplaceAndHalt => self.splice::<WIDTH, DEPTH>(start, remove, edit, insert),
            Effect::Return => self.splice::<WIDTH, DEPTH>(1, self.length, edit, insert),
            Effect::MoveToStart | Effect::MoveToEnd => {
                self.splice::<WIDTH, DEPTH>(start, remove, edit, 0);
                let Some(ranker) = grams.ranker::<DEPTH>() else { return Stepped::Overflowed };
                self.refresh(ranker);
                let edge = if edit.effect == Effect::MoveToStart { 1 } else { self.length + 1 };
                self.splice::<WIDTH, DEPTH>(edge, 0, edit, insert);
            }
        }
        if edit.effect.halts() { Stepped::Halted } else { Stepped::Onward }
    }

    /// The first match of a searched rule that comes before `best`, or else `best`. A once rule is spent by this.
    #[inline(never)]
    fn search(&mut self, grams: &Grams, best: Rank) -> Rank {
        let text = &self.text[..self.length + 2];
        for (bit, rule) in grams.searched.iter().enumerate().take_while(|(_, rule)| rule.rank < best) {
            let is_match = |bytes: &[u8]| bytes[0] == rule.pattern[0] && bytes == rule.pattern;
            if self.live >> bit & 1 == 1
                && let Some(position) = text.windows(rule.pattern.len()).position(is_match)
            {
                self.live &= !(u32::from(rule.once) << bit);
                return rule.rank | position as Rank;
            }
        }
        best
    }

    /// Takes a step that moves no other byte.
    #[inline(always)]
    fn overwrite(&mut self, start: usize, edit: &Edit) {
        let word = |bytes: &[u8]| u64::from_le_bytes(bytemuck::pod_read_unaligned(&bytes[..WORD]));
        let written = word(&self.text[start..]) & edit.kept | word(&edit.right);
        self.text[start..start + WORD].copy_from_slice(&written.to_le_bytes());
    }

    /// Replaces `remove` bytes at `start` with `insert` bytes of the right side. Copies of a fixed size need no branch.
    #[inline(always)]
    fn splice<const WIDTH: usize, const DEPTH: usize>(
        &mut self,
        start: usize,
        remove: usize,
        edit: &Edit,
        insert: usize,
    ) {
        // The remainders change nothing, and spare the checks of bounds.
        let (start, from, to) = (start % WIDEST, (start + remove) % WIDEST, (start + insert) % WIDEST);
        let mut tail = [0; WIDTH];
        tail.copy_from_slice(&self.text[from..from + WIDTH]);
        self.text[start..start + LONGEST_RIGHT].copy_from_slice(&edit.right);
        self.text[to..to + WIDTH].copy_from_slice(&tail);
        self.ranks.copy_within(from..from + WIDTH, to);
        self.length = self.length - remove + insert;
        self.stale = start.saturating_sub(DEPTH - 1)..to;
    }
}
