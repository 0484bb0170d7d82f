//! Whether the rules that a program may still gain could meet its wants, going by counts of symbols alone.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::Budget;
use super::tally::{BY_ANY_RULE, HALTING_RULE, Scales, Tally, Wants};
use crate::Effect;
use crate::search::draft::{Alphabet, members};

/// Rules are sorted into classes up to the size at which there would be more than this many.
const MOST_CLASSES: usize = 20_000;
const MOST_REMEMBERED: usize = 1 << 18;

/// All the rules of one size that meet the same wants.
#[derive(Clone, Copy, Debug)]
struct Class {
    meets: Wants,
    size: usize,
}

/// Every rule within a budget meets no more than some class of its size or less.
#[derive(Debug)]
pub(super) struct Classes(Vec<Class>);

impl Classes {
    /// `may_repeat` says whether a left side made of these symbols, in some order, can be a repeating rule's.
    pub fn new(alphabet: &Alphabet, scales: &Scales, budget: Budget, may_repeat: impl Fn(&[u8]) -> bool) -> Self {
        let (bags, listed) = bags(alphabet.writable, scales, budget);
        let has = |effect| alphabet.kinds.iter().any(|kind| kind.effect == effect);
        let (has_once, has_halt) = (alphabet.kinds.iter().any(|kind| kind.once), has(Effect::ReplaceAndHalt));
        let mut sizes = HashMap::<Wants, usize, FixedState>::default();
        let mut add = |meets, size: usize| {
            sizes.entry(meets).and_modify(|least| *least = size.min(*least)).or_insert(size);
        };
        for (left, left_weight) in &bags {
            let repeats = may_repeat(left);
            for (right, right_weight) in bags.iter().take_while(|(right, _)| left.len() + right.len() <= listed) {
                let (raised, size) = (right_weight.minus(*left_weight).raised(), left.len() + right.len());
                let single = if has_halt { HALTING_RULE } else { 0 } | raised & BY_ANY_RULE;
                let meets = [repeats.then_some(raised), (has_once || has_halt).then_some(single)];
                meets.into_iter().flatten().for_each(|meets| add(meets, size));
            }
            if has(Effect::Return) {
                add(HALTING_RULE | left_weight.raised() & scales.rising & BY_ANY_RULE, left.len());
            }
        }
        if listed < budget.size.min(2 * budget.side) {
            add(Wants::MAX, listed + 1);
        }
        let mut classes: Vec<_> = sizes.into_iter().map(|(meets, size)| Class { meets, size }).collect();
        classes.sort_by_key(|class| (class.size, class.meets.count_zeros(), class.meets));
        let mut kept: Vec<Class> = Vec::new();
        for class in classes {
            if kept.iter().all(|better| class.meets & !better.meets != 0) {
                kept.push(class);
            }
        }
        Self(kept)
    }
}

/// The sorted sides, shortest first and with their weights, and the size up to which their pairs are all the rules.
fn bags(symbols: u64, scales: &Scales, budget: Budget) -> (Vec<(Vec<u8>, Tally)>, usize) {
    let (mut bags, mut counts, mut rules) = (vec![(Vec::new(), Tally::default())], vec![1], 1);
    let largest = budget.size.min(2 * budget.side);
    for size in 1..=largest {
        let shorter = bags.iter().filter(|(bag, _)| bag.len() + 1 == size && size <= budget.side);
        let longer: Vec<_> = shorter
            .flat_map(|(bag, weight)| {
                let later = members(symbols & u64::MAX << bag.last().unwrap_or(&0));
                later.map(move |symbol| ([bag, &[symbol as u8][..]].concat(), weight.plus(scales.weights[symbol])))
            })
            .collect();
        counts.push(longer.len());
        rules += (0..=size).map(|left| counts[left] * counts[size - left]).sum::<usize>();
        if rules > MOST_CLASSES {
            return (bags, size - 1);
        }
        bags.extend(longer);
    }
    (bags, largest)
}

/// Remembers its answers, which must all be about the same classes.
#[derive(Debug, Default)]
pub(super) struct Cover(HashMap<u128, bool, FixedState>);

impl Cover {
    /// Whether at most `rules` rules of `size` symbols in all could meet `wants`.
    #[inline]
    pub fn is_possible(&mut self, classes: &Classes, wants: Wants, size: usize, rules: usize) -> bool {
        if wants == 0 || rules == 0 {
            return wants == 0;
        }
        // Only one rule of a program can be empty.
        let rules = rules.min(size + 1);
        let key = u128::from(wants) << 64 | (size << 16 | rules) as u128;
        self.0.get(&key).copied().unwrap_or_else(|| self.work_out(classes, key, (wants, size, rules)))
    }

    #[cold]
    fn work_out(&mut self, classes: &Classes, key: u128, (wants, size, rules): (Wants, usize, usize)) -> bool {
        // Some rule meets any one want, and fewer rules repeat.
        let first =
            [wants & !BY_ANY_RULE, wants].into_iter().find(|&it| it != 0).map_or(0, |it| it & it.wrapping_neg());
        let mut fitting = classes.0.iter().filter(|class| class.size <= size && class.meets & first != 0);
        let is_possible =
            fitting.any(|class| self.is_possible(classes, wants & !class.meets, size - class.size, rules - 1));
        if self.0.len() >= MOST_REMEMBERED {
            self.0.clear();
        }
        self.0.insert(key, is_possible);
        is_possible
    }
}
