//! The branches in which a new rule fires.

use std::ops::ControlFlow::{self, Continue};

use super::running::{Known, Run, Stock, Walker};
use super::tally::Tally;
use super::terms::Presence;
use super::trail::{HALTED, Site};
use super::word::Word;
use super::{Cut, Guide};
use crate::search::draft::{Kind, members};
use crate::{Anchor, Effect};

/// A new rule with all but its right side decided, and where it fires.
struct Opening<'a, const K: usize> {
    run: &'a Run<K>,
    stock: &'a Stock,
    site: Site,
    at: usize,
    kind: Kind,
    presence: Presence,
    longest_right: usize,
    /// The output for its left side, if that is an input on which it is sure to be the first to fire.
    own_answer: Option<Word<K>>,
}

/// A right side, which is built a symbol at a time.
#[derive(Clone, Copy)]
struct Right<const K: usize> {
    word: Word<K>,
    /// That of the whole rule.
    change: Tally,
    unused_markers: u64,
}

impl<const K: usize> Walker<'_, K> {
    /// Walks each rule that could first fire on this string, whose sites start at `sites`. It must go above `lowers`.
    #[inline]
    pub(super) fn invent(
        &mut self,
        run: &Run<K>,
        stock: &Stock,
        (sites, lowers): (usize, u64),
        guide: &mut dyn Guide,
    ) -> ControlFlow<()> {
        let (terms, new, checkpoint) = (self.terms, self.rules.len(), self.trail.checkpoint());
        let mut is_marked = false;
        for at in sites..self.trail.sites.len() {
            let site = self.trail.sites[at];
            for kinds in terms.alphabet.kinds.chunk_by(|one, other| one.anchor == other.anchor) {
                let anchor = kinds[0].anchor;
                let Some(at) = site.position(anchor, run.text.len) else { continue };
                let uppers = self.trail.fired_past(site.left, anchor) & !(1 << new);
                if self.cut(Cut::Order, uppers & (lowers | HALTED) != 0) {
                    continue;
                }
                if !std::mem::replace(&mut is_marked, true) {
                    self.trail.mark(sites, run.text.len, 1 << new);
                    self.trail.put_above(1 << new, lowers, new + 1);
                }
                let unplaced = self.trail.checkpoint();
                self.trail.put_above(uppers, 1 << new | lowers, new);
                for &kind in kinds {
                    self.open(run, stock, (site, at), kind, guide)?;
                }
                self.trail.rewind(unplaced);
            }
        }
        self.trail.rewind(checkpoint);
        Continue(())
    }

    #[inline]
    fn open(
        &mut self,
        run: &Run<K>,
        stock: &Stock,
        (site, at): (Site, usize),
        kind: Kind,
        guide: &mut dyn Guide,
    ) -> ControlFlow<()> {
        let left = &self.trail.lefts[site.left];
        let (presence, weight) = (left.presence[kind.anchor as usize], left.weight);
        if self.cut(Cut::BarredLeft, kind.repeats() && presence == Presence::Barred)
            || self.cut(Cut::RedundantKind, kind.is_redundant(site.len == 0, false))
        {
            return Continue(());
        }
        let course = &self.courses[run.course];
        let (length, kept) = (course.trial.length, run.text.len - site.len);
        let mut longest_right = stock.unspent.side.min(stock.unspent.size - site.len);
        if length.is_binding && !kind.effect.halts() {
            let Some(room) = length.most.checked_sub(kept) else { return Continue(()) };
            longest_right = longest_right.min(room);
        }
        let word = match kind.effect {
            Effect::Return => course.expected,
            Effect::ReplaceAndHalt => {
                let len = course.expected.len.wrapping_sub(kept);
                let (start, end) = if len <= longest_right { run.text.common_ends(&course.expected) } else { (0, 0) };
                if len > longest_right || at > start || kept - at > end {
                    return Continue(());
                }
                course.expected.part(at, len)
            }
            _ => Word::EMPTY,
        };
        if word.len > longest_right {
            return Continue(());
        }
        let removed = if kind.effect == Effect::Return { Tally::default() } else { weight };
        let change = self.terms.scales.weigh(word.symbols()).minus(removed);
        let own_answer = self.own_answer(&run.text.part(at, site.len));
        let longest_right = if kind.effect.halts() { 0 } else { longest_right };
        let opening = Opening { run, stock, site, at, kind, presence, longest_right, own_answer };
        self.extend(&opening, &Right { word, change, unused_markers: stock.unused_markers }, guide)
    }

    /// Without once rules and anchors, a rule above this one that matched its left side would never let it fire.
    #[inline]
    fn own_answer(&self, left: &Word<K>) -> Option<Word<K>> {
        let is_plain = |kind: &Kind| kind.anchor == Anchor::Anywhere && !kind.once;
        self.terms.alphabet.kinds.iter().all(is_plain).then(|| self.answers.get(left).copied()).flatten()
    }

    /// Walks the rule with this right side, and with each that starts with it.
    fn extend(&mut self, opening: &Opening<'_, K>, right: &Right<K>, guide: &mut dyn Guide) -> ControlFlow<()> {
        if opening.stock.spent + opening.site.len + right.word.len >= self.piece_size {
            return self.walk_piece(opening, right, guide);
        }
        self.check_in(guide)?;
        self.try_rule(opening, right, guide)?;
        if right.word.len < opening.longest_right {
            // Unused markers are all alike, so only the first of them is tried.
            let later_markers = right.unused_markers & right.unused_markers.wrapping_sub(1);
            for symbol in members(self.terms.alphabet.writable & !later_markers) {
                let longer = Right {
                    word: right.word.pushed(symbol),
                    change: right.change.plus(self.terms.scales.weights[symbol]),
                    unused_markers: right.unused_markers & !(1 << symbol),
                };
                self.extend(opening, &longer, guide)?;
            }
        }
        Continue(())
    }

    /// A piece leaves no trials behind, so that what the next one finds does not depend on who walked this one.
    #[cold]
    fn walk_piece(&mut self, opening: &Opening<'_, K>, right: &Right<K>, guide: &mut dyn Guide) -> ControlFlow<()> {
        if guide.claims_piece()? {
            let (piece_size, trials) = (std::mem::replace(&mut self.piece_size, usize::MAX), self.courses.len());
            self.extend(opening, right, guide)?;
            self.piece_size = piece_size;
            self.courses.truncate(trials);
        }
        Continue(())
    }

    #[inline]
    fn try_rule(&mut self, opening: &Opening<'_, K>, right: &Right<K>, guide: &mut dyn Guide) -> ControlFlow<()> {
        let &Opening { run, site, at, kind, presence, .. } = opening;
        let mut stock = *opening.stock;
        stock.unspent.spend(site.len, right.word.len);
        (stock.spent, stock.unused_markers) = (stock.spent + site.len + right.word.len, right.unused_markers);
        stock.add(kind, right.change, presence);
        let used_up = run.used_up | u64::from(kind.once) << self.rules.len();
        if !kind.effect.halts() && !self.can_pay(run.course, run.gap.minus(right.change), used_up, &stock) {
            return Continue(());
        }
        let is_idle = match kind.effect {
            Effect::Replace => kind.once && right.word == run.text.part(at, site.len),
            Effect::ReplaceAndHalt => site.len + right.word.len == 0,
            _ => false,
        };
        let fails_own_input = opening.own_answer.is_some_and(|answer| match kind.effect.halts() {
            true => right.word != answer,
            false => self.answers.get(&right.word).is_some_and(|other| *other != answer),
        });
        if self.cut(Cut::Idle, is_idle)
            || self.cut(Cut::RedundantKind, kind.is_redundant(site.len == 0, right.word.len == 0))
            || self.cut(Cut::OwnInput, fails_own_input)
        {
            return Continue(());
        }
        let (mut run, checkpoint) = (*run, self.trail.checkpoint());
        self.rules.push(Known {
            left: self.trail.lefts[site.left].side,
            right: right.word,
            kind,
            change: right.change,
        });
        let stepped = self.step(&mut run, self.rules.len() - 1, at);
        self.follow(stepped, run, &stock, guide)?;
        self.trail.rewind(checkpoint);
        self.rules.pop();
        Continue(())
    }
}
