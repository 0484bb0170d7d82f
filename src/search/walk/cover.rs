//! Whether the rules that a program may still gain could meet its wants, going by counts of symbols alone.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::Budget;
use super::tally::{BY_ANY_RULE, EMPTY_LEFT, HALTING_RULE, Scales, Tally, Wants};
use crate::Effect;
use crate::search::draft::{Alphabet, members};

/// Rules are sorted into classes up to the size at which there would be more than this many.
const MOST_CLASSES: usize = 20_000;
const REMEMBERED: usize = 1 << 16;
/// Up to this size there are so few classes that trying them beats a look at the answers, which are seldom in a cache.
const QUICKER_TO_WORK_OUT: u8 = 1;

/// A set of left sides of up to one symbol: bit 0 for the empty one, and then a bit for each of the first symbols.
pub(super) type TinyLefts = u32;

/// All the rules of one size that meet the same wants, and have the same left side if that is tiny.
#[derive(Clone, Copy, Debug)]
struct Class {
    meets: Wants,
    size: usize,
    /// It is empty unless the dialect is plain. Only there can no two rules have the same left side.
    left: TinyLefts,
}

/// Every rule within a budget meets no more than some class of its size or less, which has its left side or none.
#[derive(Debug)]
pub(super) struct Classes(Vec<Class>);

impl Classes {
    /// `may_repeat` says whether a left side made of these symbols, in some order, can be a repeating rule's, and
    /// `may_halt` says the same of both sides of a rule that halts.
    pub fn new(
        (alphabet, scales, budget): (&Alphabet, &Scales, Budget),
        may_repeat: impl Fn(&[u8]) -> bool,
        may_halt: impl Fn(&[u8], &[u8]) -> bool,
    ) -> Self {
        let (bags, listed) = bags(alphabet.writable, scales, budget);
        let has = |effect| alphabet.kinds.iter().any(|kind| kind.effect == effect);
        let (has_once, has_halt) = (alphabet.kinds.iter().any(|kind| kind.once), has(Effect::ReplaceAndHalt));
        let mut sizes = HashMap::<(Wants, TinyLefts), usize, FixedState>::default();
        let mut add = |meets, left, size: usize| {
            sizes.entry((meets, left)).and_modify(|least| *least = size.min(*least)).or_insert(size);
        };
        for (left, left_weight) in &bags {
            let tiny = match left[..] {
                _ if !alphabet.is_plain() => 0,
                [] => 1,
                [symbol] => TinyLefts::checked_shl(1, 1 + u32::from(symbol)).unwrap_or(0),
                _ => 0,
            };
            let repeats = may_repeat(left);
            for (right, right_weight) in bags.iter().take_while(|(right, _)| left.len() + right.len() <= listed) {
                let (raised, size) = (right_weight.minus(*left_weight).raised(), left.len() + right.len());
                let raised = raised | if left.is_empty() && size > 0 { EMPTY_LEFT } else { 0 };
                // An empty rule that halts does only what the lack of a match would.
                let halts = has_halt && size > 0 && may_halt(left, right);
                let single = raised & BY_ANY_RULE;
                let meets = [(repeats, raised), (has_once, single), (halts, single | HALTING_RULE)];
                meets.into_iter().filter(|kind| kind.0).for_each(|(_, meets)| add(meets, tiny, size));
            }
            if has(Effect::Return) {
                add(HALTING_RULE | EMPTY_LEFT | left_weight.raised() & scales.rising & BY_ANY_RULE, 0, left.len());
            }
        }
        if listed < budget.size.min(2 * budget.side) {
            add(Wants::MAX, 0, listed + 1);
        }
        let mut classes: Vec<_> = sizes.into_iter().map(|((meets, left), size)| Class { meets, size, left }).collect();
        classes.sort_by_key(|class| (class.size, class.meets.count_zeros(), class.meets, class.left));
        let mut kept: Vec<Class> = Vec::new();
        for class in classes {
            if kept.iter().all(|better| class.meets & !better.meets != 0 || better.left & !class.left != 0) {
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

/// Wants, and what there is to meet them with.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Errand {
    pub wants: Wants,
    /// The left sides that no new rule can have.
    pub taken: TinyLefts,
    pub size: u8,
    pub rules: u8,
    /// The least size of the rule that meets [`HALTING_RULE`], or 0 if that is not wanted.
    pub exit: u8,
    /// Whether that rule must be above another, so that its left side cannot be empty.
    pub is_above: bool,
}

impl Errand {
    /// It is even, and it is not 0 if there are wants.
    #[inline]
    fn key(self) -> u128 {
        let small = u32::from_le_bytes([u8::from(self.is_above) << 1, self.size, self.rules, self.exit]);
        u128::from(self.wants) << 64 | u128::from(self.taken) << 32 | u128::from(small)
    }
}

/// Remembers its latest answers, which must all be about the same classes.
#[derive(Debug)]
pub(super) struct Cover {
    /// An errand's key, plus 1 if it is possible, at the place that its hash gives.
    answers: Vec<u128>,
}

impl Cover {
    pub fn new() -> Self {
        Self { answers: vec![0; REMEMBERED] }
    }

    /// Whether new rules could meet the errand's wants.
    #[inline]
    pub fn is_possible(&mut self, classes: &Classes, errand: Errand) -> bool {
        if errand.wants == 0 || errand.rules == 0 {
            return errand.wants == 0;
        }
        if errand.size <= QUICKER_TO_WORK_OUT {
            return self.work_out(classes, errand);
        }
        // Only one rule of a program can be empty.
        let errand = Errand { rules: errand.rules.min(errand.size.saturating_add(1)), ..errand };
        let place = FixedState::default().hash_one(errand.key()) as usize % REMEMBERED;
        if self.answers[place] & !1 != errand.key() {
            self.answers[place] = errand.key() | u128::from(self.work_out(classes, errand));
        }
        self.answers[place] & 1 == 1
    }

    fn work_out(&mut self, classes: &Classes, errand: Errand) -> bool {
        let Errand { wants, taken, size, rules, exit, is_above } = errand;
        // Some rule meets any one want, and fewer rules halt or repeat.
        let first = [wants & HALTING_RULE, wants & !BY_ANY_RULE, wants].into_iter().find(|&it| it != 0);
        let first = first.map_or(0, |it| it & it.wrapping_neg());
        let mut fitting = classes.0.iter().take_while(|class| class.size <= size.into());
        fitting.any(|class| {
            if class.meets & first == 0 || class.left & (taken | TinyLefts::from(is_above)) != 0 {
                return false;
            }
            // A class that is too small for the exit stands for larger rules.
            let (wants, taken, cost) = (wants & !class.meets, taken | class.left, exit.max(class.size as u8));
            let rest = |size| Errand { wants, taken, size, rules: rules - 1, ..Errand::default() };
            size.checked_sub(cost).is_some_and(|size| self.is_possible(classes, rest(size)))
        })
    }
}
