//! Random changes to a program, of the kinds that golfers make.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_pcg::Pcg64;

use crate::search::draft::{Alphabet, Draft, Kind, Pair, members, symbols_in};

/// No edit makes a side longer than this.
const LONGEST_SIDE: usize = 200;

pub(super) struct Editor<'a> {
    pub alphabet: &'a Alphabet,
    /// The known cases, shortest first.
    pub cases: &'a [Pair],
    pub random: &'a mut Pcg64,
}

impl Editor<'_> {
    /// Makes one change, or none if the one that it picks does not apply.
    pub fn edit(&mut self, rules: &mut Vec<Draft>) {
        if rules.is_empty() {
            return;
        }
        let (one, other) = (self.random.gen_range(0..rules.len()), self.random.gen_range(0..rules.len()));
        let before = rules.clone();
        match self.random.gen_range(0..20) {
            0..=2 => drop(rules.remove(one)),
            3..=5 => {
                let rule = rules.remove(one);
                rules.insert(other, rule);
            }
            6 => self.merge(rules, one, other),
            7..=8 => _ = self.share_marker(rules),
            9 => _ = self.rewrite_everywhere(rules, one),
            10 => _ = self.stretch(rules, one),
            11 => {
                let mut copy = rules[one].clone();
                self.alter(std::slice::from_mut(&mut copy), 0, false);
                rules.insert(other, copy);
            }
            12 => {
                let kind = *self.alphabet.kinds.choose(self.random).unwrap_or(&Kind::PLAIN);
                rules.insert(other, Draft { left: self.word(rules, 2), right: self.word(rules, 2), kind });
            }
            13..=16 => self.alter(rules, one, false),
            _ => self.alter(rules, one, true),
        }
        let longest = |rules: &[Draft]| rules.iter().map(|rule| rule.left.len().max(rule.right.len())).max();
        if longest(rules) > longest(&before).max(Some(LONGEST_SIDE)) {
            *rules = before;
        }
    }

    /// Mostly a symbol that the program has.
    fn symbol(&mut self, rules: &[Draft]) -> Option<u8> {
        let own = symbols_in(rules);
        let symbols = if own == 0 || self.random.gen_ratio(1, 4) { self.alphabet.writable } else { own };
        members(symbols).choose(self.random).map(|symbol| symbol as u8)
    }

    fn word(&mut self, rules: &[Draft], longest: usize) -> Vec<u8> {
        (0..self.random.gen_range(0..=longest)).filter_map(|_| self.symbol(rules)).collect()
    }

    /// Does the work of rule `other` inside rule `one`: after it, or before it.
    fn merge(&mut self, rules: &mut Vec<Draft>, one: usize, other: usize) {
        let Draft { left, right, .. } = rules[other].clone();
        match self.random.r#gen() {
            true => rules[one].right = replaced(&rules[one].right, &left, &right),
            false => rules[one].left = replaced(&rules[one].left, &right, &left),
        }
        if self.random.r#gen() {
            rules.remove(other);
        }
    }

    /// Spells a marker with other symbols, so that the rules for those may serve for it too.
    fn share_marker(&mut self, rules: &mut Vec<Draft>) -> Option<()> {
        let marker = members(symbols_in(rules) & self.alphabet.markers()).choose(self.random)? as u8;
        let spelling = match self.random.r#gen() {
            true => vec![self.symbol(rules)?; self.random.gen_range(1..=3)],
            false => self.word(rules, 3),
        };
        for rule in rules.iter_mut() {
            (rule.left, rule.right) =
                (replaced(&rule.left, &[marker], &spelling), replaced(&rule.right, &[marker], &spelling));
        }
        // It may have left rules that do nothing, or that repeat an earlier one.
        let mut kept: Vec<Draft> = Vec::new();
        for rule in rules.drain(..) {
            let is_idle = rule.kind == Kind::PLAIN && rule.left == rule.right;
            let is_hidden = kept.iter().any(|it| !it.kind.once && it.kind == rule.kind && it.left == rule.left);
            kept.extend((!is_idle && !is_hidden).then_some(rule));
        }
        *rules = kept;
        Some(())
    }

    /// Changes a short piece of one rule in every left side, every right side, or both.
    fn rewrite_everywhere(&mut self, rules: &mut [Draft], one: usize) -> Option<()> {
        let side = if self.random.r#gen() { &rules[one].left } else { &rules[one].right };
        let old = side.windows(self.random.gen_range(1..=2)).choose(self.random)?.to_vec();
        let (new, sides) = (self.word(rules, 3), self.random.gen_range(1..=3));
        for rule in rules {
            for (bit, side) in [(1, &mut rule.left), (2, &mut rule.right)] {
                if sides & bit != 0 {
                    *side = replaced(side, &old, &new);
                }
            }
        }
        Some(())
    }

    /// Makes a rule write a marker many times, as if for each symbol of the longest input, in place of a rule that
    /// writes one whenever it is needed.
    fn stretch(&mut self, rules: &mut [Draft], one: usize) -> Option<()> {
        let right = &mut rules[one].right;
        let at = (0..right.len()).filter(|&at| self.alphabet.markers() >> right[at] & 1 == 1).choose(self.random)?;
        let longest = self.cases.last()?.input.len().min(LONGEST_SIDE);
        let more = (longest * self.random.gen_range(1..=2)).saturating_sub(self.random.gen_range(0..3));
        right.splice(at..at, vec![right[at]; more]);
        Some(())
    }

    /// Makes a small change to one rule. With `in_step`, it is also made to each rule that differs from that one only
    /// in its letters, as the rules of a walking marker do.
    fn alter(&mut self, rules: &mut [Draft], one: usize, in_step: bool) {
        let letters = self.alphabet.letters() as u8;
        let shape = |rule: &Draft| {
            (rule.kind, rule.left.len(), Vec::from_iter(rule.symbols().map(|it| it.checked_sub(letters))))
        };
        let (model, symbol) = (shape(&rules[one]), self.symbol(rules));
        let kind = *self.alphabet.kinds.choose(self.random).unwrap_or(&Kind::PLAIN);
        let (change, on_left, at_end) =
            (self.random.gen_range(0..10), self.random.r#gen(), self.random.r#gen::<bool>());
        let len = if on_left { rules[one].left.len() } else { rules[one].right.len() };
        let (gap, at) = (self.random.gen_range(0..=len), self.random.gen_range(0..len.max(1)));
        for (_, rule) in rules.iter_mut().enumerate().filter(|(at, rule)| *at == one || in_step && shape(rule) == model)
        {
            let side = if on_left { &mut rule.left } else { &mut rule.right };
            match (change, symbol) {
                (0..=1, _) if len > 0 => drop(side.remove(at)),
                (2..=3, Some(symbol)) => side.insert(gap, symbol),
                (4, Some(symbol)) if len > 0 => side[at] = symbol,
                (5, _) if len > 1 => side.swap(at, (at + 1) % len),
                (6, _) => rule.kind = kind,
                // The context on both sides grows or shrinks.
                (7, Some(symbol)) => {
                    for side in [&mut rule.left, &mut rule.right] {
                        side.insert(if at_end { side.len() } else { 0 }, symbol);
                    }
                }
                _ => {
                    for side in [&mut rule.left, &mut rule.right].into_iter().filter(|side| !side.is_empty()) {
                        side.remove(if at_end { side.len() - 1 } else { 0 });
                    }
                }
            }
        }
    }
}

/// With `new` for each `old`, from the left. An empty `old` changes nothing.
fn replaced(mut side: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut result = Vec::new();
    while let Some(at) = memchr::memmem::find(side, old).filter(|_| !old.is_empty()) {
        result.extend([&side[..at], new].concat());
        side = &side[at + old.len()..];
    }
    [&result, side].concat()
}
