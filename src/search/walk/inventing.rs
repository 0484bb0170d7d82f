//! The branches in which a new rule fires.

use std::ops::ControlFlow::{self, Continue};

use super::lefts::{Lefts, Shorts, each_short};
use super::running::{Run, Walker};
use super::stock::{Known, Stock};
use super::tally::{EMPTY_LEFT, Tally};
use super::terms::Presence;
use super::trail::{HALTED, Site, Sites};
use super::word::Word;
use super::{Cut, Guide};
use crate::Effect;
use crate::search::draft::{Kind, members};

/// A new rule with all but its right side decided, and where it fires.
struct Opening<'a, const K: usize> {
    run: &'a Run<K>,
    stock: &'a Stock,
    site: Site,
    kind: Kind,
    presence: Presence,
    longest_right: usize,
    /// The output for its left side, if that is an input on which it is sure to be the first to fire.
    own_answer: Option<Word<K>>,
}

/// The symbols of a right side, which are chosen one at a time from the lowest. Their order comes afterwards, since
/// the counts that rule out most sides do not depend on it. The side of a rule that halts is whole from the start.
#[derive(Clone, Copy)]
struct Right<const K: usize> {
    word: Word<K>,
    /// That of the whole rule.
    change: Tally,
    unused_markers: u64,
    /// The set of the symbols that may be added.
    next: u64,
}

impl<const K: usize> Walker<'_, K> {
    /// Walks each rule that could first fire on this string. It must go above `lowers`.
    #[inline]
    pub(super) fn invent(
        &mut self,
        run: &Run<K>,
        stock: &Stock,
        (sites, lowers): (Sites, u64),
        guide: &mut dyn Guide,
    ) -> ControlFlow<()> {
        let shorts = sites.shorts & !self.trail.barred_above(lowers);
        self.cut(Cut::Order, shorts != sites.shorts);
        // A rule that does not halt must leave enough for an exit, and one that halts must make the output.
        let (size, expected) = (stock.unspent.size, &self.courses[run.course].expected);
        let may_halt = self.can_return || run.text.distance(expected) <= size;
        let shorts = if may_halt { shorts } else { shorts & Lefts::<K>::up_to(size - run.exit) };
        if shorts == 0 && sites.first == self.trail.sites.len() {
            return Continue(());
        }
        let (new, checkpoint) = (self.rules.len(), self.trail.checkpoint());
        self.trail.mark(sites, new);
        self.trail.put_above(1 << new, lowers, new + 1);
        for left in each_short(shorts) {
            let (site, uppers) = (self.trail.short_site(left, &run.text), self.trail.fired_past_short(left, new));
            self.place((run, stock), (site, sites.shorts), (uppers, lowers), guide)?;
        }
        for at in sites.first..self.trail.sites.len() {
            let site = self.trail.sites[at];
            let uppers = self.trail.fired_past(site) & !(1 << new);
            if (may_halt || site.len + run.exit <= size) && !self.cut(Cut::Order, uppers & (lowers | 1 << HALTED) != 0)
            {
                self.place((run, stock), (site, sites.shorts), (uppers, lowers), guide)?;
            }
        }
        self.trail.rewind(checkpoint);
        Continue(())
    }

    /// Walks each kind of rule with this left side, between `uppers` and `lowers`. The string holds `shorts`.
    fn place(
        &mut self,
        (run, stock): (&Run<K>, &Stock),
        (site, shorts): (Site, Shorts),
        (uppers, lowers): (u64, u64),
        guide: &mut dyn Guide,
    ) -> ControlFlow<()> {
        let (new, checkpoint) = (self.rules.len(), self.trail.checkpoint());
        self.trail.put_above(uppers, 1 << new | lowers, new);
        self.trail.rule_out(shorts & self.hides(site));
        for &kind in self.terms.alphabet.kinds.iter().filter(|kind| kind.anchor == site.anchor) {
            self.open(run, stock, site, kind, guide)?;
        }
        self.trail.rewind(checkpoint);
        Continue(())
    }

    /// See [`Known::hides`].
    #[inline]
    fn hides(&self, site: Site) -> Shorts {
        if self.terms.is_plain { self.trail.lefts.all[site.left].holders } else { 0 }
    }

    #[inline]
    fn open(&mut self, run: &Run<K>, stock: &Stock, site: Site, kind: Kind, guide: &mut dyn Guide) -> ControlFlow<()> {
        let (presence, at) = (self.trail.lefts.all[site.left].presence[kind.anchor as usize], site.at);
        if self.cut(Cut::BarredLeft, kind.repeats() && presence == Presence::Barred)
            || self.cut(Cut::RedundantKind, kind.is_redundant(site.len == 0, false))
        {
            return Continue(());
        }
        let course = &self.courses[run.course];
        let Some(spare) = stock.unspent.size.checked_sub(site.len + if kind.effect.halts() { 0 } else { run.exit })
        else {
            return Continue(());
        };
        let (length, kept) = (course.trial.length, run.text.len - site.len);
        let mut longest_right = stock.unspent.side.min(spare);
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
        let left = &self.trail.lefts.all[site.left];
        let removed = if kind.effect == Effect::Return { Tally::default() } else { left.weight };
        let change = self.terms.scales.weigh(word.symbols()).minus(removed);
        let own_answer = self.terms.is_plain.then(|| self.answers.get(&run.text.part(at, site.len)).copied()).flatten();
        let exits_below = if kind.repeats() { left.exits_below } else { 0 };
        self.rules.push(Known { left: left.side, right: word, kind, change, exits_below, hides: self.hides(site) });
        let opening = Opening { run, stock, site, kind, presence, longest_right, own_answer };
        let right = Right { word, change, unused_markers: stock.unused_markers, next: self.terms.alphabet.writable };
        self.extend(&opening, &right, guide)?;
        self.rules.pop();
        Continue(())
    }

    /// Walks the rules whose right side has these symbols, and those with later symbols too.
    fn extend(&mut self, opening: &Opening<'_, K>, right: &Right<K>, guide: &mut dyn Guide) -> ControlFlow<()> {
        if opening.stock.spent + opening.site.len + right.word.len >= self.piece_size {
            return self.walk_piece(opening, right, guide);
        }
        self.check_in(guide)?;
        let (mut stock, new) = (*opening.stock, self.rules.len() - 1);
        let Opening { run, site, kind, presence, .. } = *opening;
        stock.unspent.spend(site.len, right.word.len);
        (stock.spent, stock.unused_markers) = (stock.spent + site.len + right.word.len, right.unused_markers);
        (self.rules[new].right, self.rules[new].change) = (right.word, right.change);
        stock.add(&self.rules, presence);
        if right.word.len == 0 && opening.own_answer.is_some_and(|answer| answer.len > 0) {
            stock.incurred |= EMPTY_LEFT;
        }
        if kind.effect.halts() {
            return self.try_rule(opening, (&stock, 0), &right.word, guide);
        }
        let (used_up, exit) = (run.used_up | u64::from(kind.once) << new, self.exit_size(&stock));
        if self.can_pay(run.course, (run.gap.minus(right.change), exit), used_up, &stock) {
            let unplaced = (right.word.positions() >> 1, opening.stock.unused_markers);
            self.arrange((opening, (&stock, exit), &right.word), &Word::EMPTY, unplaced, guide)?;
        }
        if right.word.len < opening.longest_right && site.len + right.word.len + exit < opening.stock.unspent.size {
            for symbol in members(right.next & !later_markers(right.unused_markers)) {
                let longer = Right {
                    word: right.word.pushed(symbol),
                    change: right.change.plus(self.terms.scales.weights[symbol]),
                    unused_markers: right.unused_markers & !(1 << symbol),
                    next: right.next & u64::MAX << symbol,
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

    /// Walks each right side that is `start` and then, in some order, the symbols of `bag` at the `unplaced` positions.
    fn arrange(
        &mut self,
        rule @ (opening, stock, bag): (&Opening<'_, K>, (&Stock, usize), &Word<K>),
        start: &Word<K>,
        (unplaced, unused_markers): (u64, u64),
        guide: &mut dyn Guide,
    ) -> ControlFlow<()> {
        if unplaced == 0 {
            return self.try_rule(opening, stock, start, guide);
        }
        for symbol in members(bag.symbols_at(unplaced) & !later_markers(unused_markers)) {
            let place = (bag.places(symbol) & unplaced).trailing_zeros();
            let rest = (unplaced & !(1 << place), unused_markers & !(1 << symbol));
            self.arrange(rule, &start.pushed(symbol), rest, guide)?;
        }
        Continue(())
    }

    #[inline]
    fn try_rule(
        &mut self,
        opening: &Opening<'_, K>,
        (stock, exit): (&Stock, usize),
        right: &Word<K>,
        guide: &mut dyn Guide,
    ) -> ControlFlow<()> {
        let &Opening { run, site: site @ Site { at, .. }, kind, .. } = opening;
        self.check_in(guide)?;
        let is_idle = match kind.effect {
            Effect::Replace => kind.once && *right == run.text.part(at, site.len),
            Effect::ReplaceAndHalt => site.len + right.len == 0,
            _ => false,
        };
        let fails_own_input = opening.own_answer.is_some_and(|answer| match kind.effect.halts() {
            true => *right != answer,
            false => {
                // What is left must become the same output, whether it is an input or another input becomes it.
                let older = self.rules.iter().rev().skip(1).filter(|rule| rule.right == *right && rule.kind.repeats());
                let mut inputs = older.map(|rule| Word::new(rule.left.symbols())).chain([*right]);
                inputs.any(|input| self.answers.get(&input).is_some_and(|other| *other != answer))
            }
        });
        if self.cut(Cut::Idle, is_idle)
            || self.cut(Cut::RedundantKind, kind.is_redundant(site.len == 0, right.len == 0))
            || self.cut(Cut::OwnInput, fails_own_input)
        {
            return Continue(());
        }
        let (mut run, checkpoint, new) = (Run { exit, ..*run }, self.trail.checkpoint(), self.rules.len() - 1);
        self.rules[new].right = *right;
        let stepped = self.step(&mut run, new, at);
        self.follow(stepped, run, stock, guide)?;
        self.trail.rewind(checkpoint);
        Continue(())
    }
}

/// Unused markers are all alike, so only the first of them is tried. These are the others.
#[inline]
fn later_markers(unused: u64) -> u64 {
    unused & unused.wrapping_sub(1)
}
