//! What the runs so far demand of the order of rules, in a form that can be taken back.

use super::tally::Tally;
use super::terms::{Presence, Terms};
use super::word::Word;
use super::{LONGEST_SIDE, MOST_RULES};
use crate::Anchor;
use crate::search::draft::members;

/// In a set of rules: a run halted because no rule matched.
pub(super) const HALTED: u64 = 1 << 63;

const ANCHORS: [Anchor; 3] = [Anchor::Anywhere, Anchor::Start, Anchor::End];

/// The symbols of a left side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Side {
    symbols: [u8; LONGEST_SIDE],
    len: u8,
}

impl Side {
    /// `symbols` must be at most [`LONGEST_SIDE`].
    pub fn new(symbols: &[u8]) -> Self {
        let mut side = Self { len: symbols.len() as u8, ..Self::default() };
        side.symbols[..symbols.len()].copy_from_slice(symbols);
        side
    }

    #[inline]
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[..self.len.into()]
    }
}

/// A string that a rule might have for its left side. They form a tree, in which each extends its parent by a symbol.
#[derive(Debug)]
pub(super) struct Left<const K: usize> {
    pub side: Side,
    pub weight: Tally,
    /// By anchor.
    pub presence: [Presence; 3],
    /// By symbol; 0 until it is first seen.
    longer: [u32; K],
}

/// A left side that the current string holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub left: usize,
    pub len: usize,
    /// The set of positions where it starts, which is not empty.
    pub starts: u64,
}

impl Site {
    /// Where it matches in a string of `text_len` symbols.
    #[inline]
    pub fn position(&self, anchor: Anchor, text_len: usize) -> Option<usize> {
        let at = match anchor {
            Anchor::Anywhere => self.starts.trailing_zeros() as usize,
            Anchor::Start => 0,
            Anchor::End => text_len - self.len,
        };
        (self.starts >> at & 1 == 1).then_some(at)
    }
}

#[derive(Debug)]
pub(super) struct Trail<const K: usize> {
    pub lefts: Vec<Left<K>>,
    /// A stack, with the sites of each string whose step is still being decided.
    pub sites: Vec<Site>,
    /// Sets of rules. The first [`MOST_RULES`] are those that must be below each rule, closed under that relation. Then
    /// there are three for each left side, by anchor: the rules that fired on a string where it matched.
    sets: Vec<u64>,
    /// Places in `sets`, with what they held before.
    undo: Vec<(usize, u64)>,
    has_anchors: bool,
}

impl<const K: usize> Trail<K> {
    pub fn new(terms: &Terms<'_>) -> Self {
        let has_anchors = terms.alphabet.kinds.iter().any(|kind| kind.anchor != Anchor::Anywhere);
        let mut trail =
            Self { lefts: Vec::new(), sites: Vec::new(), sets: vec![0; MOST_RULES], undo: Vec::new(), has_anchors };
        trail.add_left(terms, &[], true);
        trail
    }

    /// No output holds a string unless one holds its start.
    #[cold]
    fn add_left(&mut self, terms: &Terms<'_>, symbols: &[u8], may_be_present: bool) -> u32 {
        let presence = |anchor| if may_be_present { terms.outputs.presence(symbols, anchor) } else { Presence::Absent };
        self.lefts.push(Left {
            side: Side::new(symbols),
            weight: terms.scales.weigh(symbols.iter().copied()),
            presence: ANCHORS.map(presence),
            longer: [0; K],
        });
        self.sets.extend([0; 3]);
        (self.lefts.len() - 1) as u32
    }

    #[cold]
    fn extend_left(&mut self, terms: &Terms<'_>, left: usize, symbol: usize) -> u32 {
        let Left { side, presence, .. } = self.lefts[left];
        let may_be_present = presence[0] != Presence::Absent && symbol < terms.alphabet.letters();
        let longer = self.add_left(terms, &[side.symbols(), &[symbol as u8]].concat(), may_be_present);
        self.lefts[left].longer[symbol] = longer;
        longer
    }

    /// Pushes each distinct substring of `text` with up to `longest` symbols, shortest first.
    #[inline]
    pub fn push_sites(&mut self, terms: &Terms<'_>, text: &Word<K>, longest: usize) {
        let mut next = self.sites.len();
        self.sites.push(Site { left: 0, len: 0, starts: text.positions() });
        while let Some(&Site { left, len, starts }) = self.sites.get(next).filter(|site| site.len < longest) {
            for symbol in members(terms.alphabet.writable) {
                let starts = starts & text.places(symbol) >> len;
                if starts != 0 {
                    let longer = match self.lefts[left].longer[symbol % K] {
                        0 => self.extend_left(terms, left, symbol),
                        longer => longer,
                    };
                    self.sites.push(Site { left: longer as usize, len: len + 1, starts });
                }
            }
            next += 1;
        }
    }

    #[inline]
    fn add(&mut self, place: usize, rules: u64) {
        let before = self.sets[place];
        if rules & !before != 0 {
            self.undo.push((place, before));
            self.sets[place] = before | rules;
        }
    }

    /// Notes that `fired`, a rule's bit or [`HALTED`], was the step on a string with the sites from `first` on.
    #[inline]
    pub fn mark(&mut self, first: usize, text_len: usize, fired: u64) {
        for at in first..self.sites.len() {
            let site = self.sites[at];
            self.add(MOST_RULES + 3 * site.left, fired);
            if self.has_anchors {
                for anchor in [Anchor::Start, Anchor::End] {
                    if site.position(anchor, text_len).is_some() {
                        self.add(MOST_RULES + 3 * site.left + anchor as usize, fired);
                    }
                }
            }
        }
    }

    /// The rules that fired on strings where this left side matched. A new rule with it must be below them all.
    #[inline]
    pub fn fired_past(&self, left: usize, anchor: Anchor) -> u64 {
        self.sets[MOST_RULES + 3 * left + anchor as usize]
    }

    /// The rules that must be below one of `rules`.
    #[inline]
    pub fn below(&self, rules: u64) -> u64 {
        members(rules).fold(0, |below, rule| below | self.sets[rule])
    }

    /// Puts `uppers` above `lowers`, which must hold all that is below them, and none of `uppers`.
    #[inline]
    pub fn put_above(&mut self, uppers: u64, lowers: u64, rules: usize) {
        if uppers != 0 && lowers != 0 {
            for rule in 0..rules {
                if (1 << rule | self.sets[rule]) & uppers != 0 {
                    self.add(rule, lowers);
                }
            }
        }
    }

    #[inline]
    pub fn checkpoint(&self) -> usize {
        self.undo.len()
    }

    #[inline]
    pub fn rewind(&mut self, checkpoint: usize) {
        for (place, before) in self.undo.drain(checkpoint..).rev() {
            self.sets[place] = before;
        }
    }
}
