//! Whether what is left of the budget can pay for the rules that the program still needs.

use super::cover::{Errand, TinyLefts};
use super::lefts::Lefts;
use super::running::{Run, Walker};
use super::stock::Stock;
use super::tally::{HALTING_RULE, Tally, Wants};
use super::word::Word;
use super::{Budget, Cut};
use crate::Effect;

impl<const K: usize> Walker<'_, K> {
    /// The least size of the exit that the program still needs, or 0.
    #[inline]
    pub fn exit_size(&self, stock: &Stock) -> usize {
        if stock.trapping == 0 {
            return usize::from(self.terms.has_exits && stock.incurred & !stock.met & HALTING_RULE != 0);
        }
        let lowers = stock.trapping | self.trail.below(stock.trapping);
        if stock.exits.0 & !lowers != 0 { 0 } else { self.exits.cheapest(self.trail.barred_above(lowers)) }
    }

    #[inline]
    pub fn can_pay_for(&mut self, run: &mut Run<K>, stock: &Stock) -> bool {
        run.exit = self.exit_size(stock);
        self.can_pay(run.course, (run.gap, run.exit), run.used_up, stock)
    }

    /// Whether the budget allows an exit of this size, and the rules that it takes to close `gap` in this run and every
    /// other case's gap in its own.
    #[inline]
    pub fn can_pay(&mut self, course: usize, (gap, exit): (Tally, usize), used_up: u64, stock: &Stock) -> bool {
        let Budget { size, rules, .. } = stock.unspent;
        if self.cut(Cut::Exit, exit > size) {
            return false;
        }
        let credit = if used_up == 0 { stock.credit } else { self.credit_without(used_up) };
        let Ok(reach) = i8::try_from(size) else { return true };
        let may_return = self.can_return && self.may_return(&self.courses[course].expected, stock.unspent);
        let counted = if may_return { self.terms.scales.rising } else { Wants::MAX };
        let (own, owed) = (gap.minus(credit), self.terms.owed.minus(stock.credit));
        let (taken, is_above) =
            ((self.trail.barred_above(0) & Lefts::<K>::up_to(1)) as TinyLefts, exit > 0 && stock.trapping != 0);
        let mut is_possible = |reach, exit: usize, is_above| {
            let wants = (own.wants(reach) & counted | owed.wants(reach) | stock.incurred) & !stock.met;
            let wants = wants | if exit > 0 { HALTING_RULE } else { 0 };
            let errand = Errand { wants, taken, size: size as u8, rules: rules as u8, exit: exit as u8, is_above };
            self.cover.is_possible(&self.terms.classes, errand)
        };
        // A run has only one exit. Either that changes a count by at most 1, or it is larger than the least.
        let can_pay = match self.terms.has_exits && exit < 2 && size >= 2 {
            true => is_possible(1, exit, is_above) || is_possible(reach, 2, false),
            false => is_possible(reach, exit, is_above),
        };
        !self.cut(Cut::Counts, !can_pay)
    }

    fn credit_without(&self, used_up: u64) -> Tally {
        let live = (0..).zip(&self.rules).filter(|(at, rule)| !rule.kind.repeats() && used_up >> at & 1 == 0);
        live.fold(Tally::default(), |credit, (_, rule)| credit.plus(rule.change.gains()))
    }

    fn may_return(&self, expected: &Word<K>, mut unspent: Budget) -> bool {
        unspent.spend(0, expected.len)
            || self.rules.iter().any(|rule| rule.kind.effect == Effect::Return && rule.right == *expected)
    }
}
