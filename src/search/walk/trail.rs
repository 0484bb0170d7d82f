//! What the runs so far demand of the order of rules, in a form that can be taken back.
//!
//! A new rule must be below each rule that fired on a string where its left side matched. So the trail keeps which rules
//! fired past which left sides. Nearly all the steps of a walk are taken when only short sides can still be paid for, so
//! it keeps those apart, as one set for each rule.

use super::MOST_RULES;
use super::lefts::{Lefts, Shorts};
use super::terms::Terms;
use super::word::Word;
use crate::Anchor;
use crate::search::draft::members;

/// It stands for a rule that no new one can be below: the end of a run for want of a match.
pub(super) const HALTED: usize = 63;

/// A left side that the current string holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub left: usize,
    pub len: usize,
    pub anchor: Anchor,
    /// Where it matches.
    pub at: usize,
}

/// All the left sides that one string holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sites {
    /// Those that are short and have no anchor.
    pub shorts: Shorts,
    /// The others are in [`Trail::sites`], from here on.
    pub first: usize,
}

/// A state of the trail to go back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint(usize, usize);

/// Places in a list, with what they held before.
type Undo<T> = Vec<(usize, T)>;

#[derive(Debug)]
pub(super) struct Trail<const K: usize> {
    pub lefts: Lefts<K>,
    /// A stack, with the sites of each string whose step is still being decided.
    pub sites: Vec<Site>,
    /// Sets of rules. The first [`MOST_RULES`] are those that must be below each rule, closed under that relation. Then
    /// there are three for each left side, by anchor: the rules that fired past it.
    sets: Vec<u64>,
    /// For each rule, the short sides that it fired past.
    passed: [Shorts; HALTED + 1],
    /// For `sets` and for `passed`.
    undo: (Undo<u64>, Undo<Shorts>),
    has_anchors: bool,
    /// The sites of the string that is being read, each with the set of positions where it starts.
    reading: Vec<(usize, usize, u64)>,
}

impl<const K: usize> Trail<K> {
    pub fn new(terms: &Terms<'_>) -> Self {
        let has_anchors = terms.alphabet.kinds.iter().any(|kind| kind.anchor != Anchor::Anywhere);
        let (lefts, (sites, undo, reading)) = (Lefts::new(terms), Default::default());
        let sets = vec![0; MOST_RULES + 3 * lefts.all.len()];
        Self { lefts, sites, sets, passed: [0; HALTED + 1], undo, has_anchors, reading }
    }

    pub fn clear(&mut self) {
        self.rewind(Checkpoint(0, 0));
        self.sites.clear();
    }

    /// Those for a string on which no rule will be invented.
    #[inline]
    pub fn no_sites(&self) -> Sites {
        Sites { shorts: 0, first: self.sites.len() }
    }

    /// Finds each distinct substring of `text` with up to `longest` symbols.
    #[inline]
    pub fn push_sites(&mut self, terms: &Terms<'_>, text: &Word<K>, longest: usize) -> Sites {
        let sites = Sites { shorts: self.lefts.shorts_in(text, longest), first: self.sites.len() };
        if longest > Lefts::<K>::SHORT || self.has_anchors {
            self.push_other_sites(terms, text, longest);
        }
        sites
    }

    #[inline(never)]
    fn push_other_sites(&mut self, terms: &Terms<'_>, text: &Word<K>, longest: usize) {
        self.reading.clear();
        self.reading.push((0, 0, text.positions()));
        let mut next = 0;
        while let Some(&(left, len, starts)) = self.reading.get(next) {
            if len > Lefts::<K>::SHORT {
                self.sites.push(Site { left, len, anchor: Anchor::Anywhere, at: starts.trailing_zeros() as usize });
            }
            if self.has_anchors && len > 0 {
                let ends = [(Anchor::Start, 0), (Anchor::End, text.len - len)].into_iter();
                let ends = ends.filter(|(_, at)| starts >> at & 1 == 1);
                self.sites.extend(ends.map(|(anchor, at)| Site { left, len, anchor, at }));
            }
            if len < longest {
                for symbol in members(text.symbols_at(starts << len) & terms.alphabet.writable) {
                    let longer = self.lefts.longer(terms, left, symbol);
                    self.reading.push((longer, len + 1, starts & text.places(symbol) >> len));
                }
            }
            next += 1;
        }
        self.sets.resize(MOST_RULES + 3 * self.lefts.all.len(), 0);
    }

    /// The site of a short side that `text` holds.
    #[inline]
    pub fn short_site(&self, left: usize, text: &Word<K>) -> Site {
        let side = self.lefts.all[left].side.symbols();
        Site { left, len: side.len(), anchor: Anchor::Anywhere, at: text.starts(side).trailing_zeros() as usize }
    }

    #[inline]
    fn add(&mut self, place: usize, rules: u64) {
        let before = self.sets[place];
        if rules & !before != 0 {
            self.undo.0.push((place, before));
            self.sets[place] = before | rules;
        }
    }

    #[inline]
    fn pass(&mut self, rule: usize, shorts: Shorts) {
        let passed = &mut self.passed[rule & HALTED];
        self.undo.1.push((rule, *passed));
        *passed |= shorts;
    }

    /// Notes that `rule`, which may be [`HALTED`], was the step on a string with these sites.
    #[inline]
    pub fn mark(&mut self, sites: Sites, rule: usize) {
        self.pass(rule, sites.shorts);
        for at in sites.first..self.sites.len() {
            self.add(Self::place(self.sites[at]), 1 << rule);
        }
    }

    /// Notes that no new rule can have these sides.
    #[inline]
    pub fn rule_out(&mut self, shorts: Shorts) {
        self.pass(HALTED, shorts);
    }

    #[inline]
    fn place(site: Site) -> usize {
        MOST_RULES + 3 * site.left + site.anchor as usize
    }

    /// The short sides that no new rule above `lowers` can have.
    #[inline]
    pub fn barred_above(&self, lowers: u64) -> Shorts {
        members(lowers).fold(self.passed[HALTED], |barred, rule| barred | self.passed[rule & HALTED])
    }

    /// Those of the first `rules` rules that fired past a short side.
    #[inline]
    pub fn fired_past_short(&self, left: usize, rules: usize) -> u64 {
        self.passed[..rules].iter().rfold(0, |set, passed| set << 1 | u64::from(passed & 1 << left != 0))
    }

    /// The rules that fired past one of [`Trail::sites`], [`HALTED`] among them.
    #[inline]
    pub fn fired_past(&self, site: Site) -> u64 {
        self.sets[Self::place(site)]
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
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.undo.0.len(), self.undo.1.len())
    }

    #[inline]
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        for (place, before) in self.undo.0.drain(checkpoint.0..).rev() {
            self.sets[place] = before;
        }
        for (rule, before) in self.undo.1.drain(checkpoint.1..).rev() {
            self.passed[rule & HALTED] = before;
        }
    }
}
