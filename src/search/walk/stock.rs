//! The program so far.

use super::Budget;
use super::lefts::{Shorts, Side};
use super::tally::{EMPTY_LEFT, HALTING_RULE, Tally, Wants};
use super::terms::Presence;
use super::word::Word;
use crate::Anchor;
use crate::search::draft::Kind;

/// A rule of the program so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known<const K: usize> {
    pub left: Side,
    pub right: Word<K>,
    pub kind: Kind,
    /// What it adds to the string's weights. For a rule that returns, the most that it can add to a rising scale.
    pub change: Tally,
    /// The least size of exits below it that would do.
    pub exits_below: usize,
    /// The short sides with which no rule below it could ever fire.
    pub hides: Shorts,
}

impl<const K: usize> Known<K> {
    /// The set of positions where it matches.
    #[inline]
    pub fn starts(&self, text: &Word<K>) -> u64 {
        let (left, starts) = (self.left.symbols(), text.starts(self.left.symbols()));
        match self.kind.anchor {
            Anchor::Anywhere => starts,
            Anchor::Start => starts & 1,
            Anchor::End => starts & 1 << text.len.saturating_sub(left.len()),
        }
    }
}

/// What the program so far has, and what it may still spend.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stock {
    pub unspent: Budget,
    /// The size of the invented rules.
    pub spent: usize,
    /// The set of markers that no rule has yet.
    pub unused_markers: u64,
    /// The wants that its rules meet, however great.
    pub met: Wants,
    /// [`HALTING_RULE`] and [`EMPTY_LEFT`], if it needs them.
    pub incurred: Wants,
    /// The most that its other rules can add to each scale in a run.
    pub credit: Tally,
    /// The set of its rules that halt, and their size.
    pub exits: (u64, usize),
    /// The set of the rules that need an exit above them.
    pub trapping: u64,
}

impl Stock {
    pub fn new(unspent: Budget, unused_markers: u64) -> Self {
        let (spent, met, incurred, credit, exits, trapping) = Default::default();
        Self { unspent, spent, unused_markers, met, incurred, credit, exits, trapping }
    }

    /// With the last of `rules`, which is paid for already.
    #[inline]
    pub fn add<const K: usize>(&mut self, rules: &[Known<K>], presence: Presence) {
        let Some(&Known { kind, change, ref left, ref right, .. }) = rules.last() else { return };
        if kind.effect.halts() {
            self.exits = (self.exits.0 | 1 << (rules.len() - 1), self.exits.1 + left.symbols().len() + right.len);
        }
        let trapping = rules.iter().map(|rule| rule.exits_below > self.exits.1 + self.unspent.size);
        self.trapping = trapping.rfold(0, |set, traps| set << 1 | u64::from(traps));
        self.met |= if left.symbols().is_empty() && right.len > 0 { EMPTY_LEFT } else { 0 };
        if kind.repeats() {
            self.met |= change.raised();
            self.incurred |= if presence == Presence::Absent { 0 } else { HALTING_RULE };
        } else {
            self.met |= if kind.effect.halts() { HALTING_RULE } else { 0 };
            self.credit = self.credit.plus(change.gains());
        }
    }
}
