//! The rules that match in a chunk, for many words at once.
//!
//! Thousands of once rules can leave the same chunk stale in one word after another. With an outlook, it is read
//! again once in 32 words and not once in each.

use super::automaton::{NO_PATTERN, Pattern};
use super::summary::{RULE_BITS, Summary};
use super::wide::WideTable;

const WORDS: usize = 32;

type Masks = [u64; WORDS];

#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    /// Which run of [`WORDS`] words it covers, if it is known.
    block: Option<usize>,
    masks: Masks,
}

impl Outlook {
    pub fn forget(&mut self) {
        self.block = None;
    }
}

/// The outlook of each pattern that has been asked about, for one block.
#[derive(Debug, Default)]
pub(super) struct PatternOutlooks {
    block: Option<usize>,
    /// For each pattern, its place in `masks`, or 0.
    places: Vec<u32>,
    /// The first is that of no pattern.
    masks: Vec<(Pattern, Masks)>,
    chain: Vec<Pattern>,
}

impl PatternOutlooks {
    pub fn forget(&mut self) {
        self.block = None;
    }

    /// The first word after `word` in which a live rule matches at one of `patterns`, if it is in the next one's block.
    pub fn summarise(
        &mut self,
        (table, live): (&WideTable, &[u64]),
        word: usize,
        outlook: &mut Outlook,
        patterns: impl Iterator<Item = Pattern>,
    ) -> Option<Summary> {
        let block = (word + 1) / WORDS;
        if outlook.block != Some(block) {
            self.turn_to(block, table);
            *outlook = Outlook { block: Some(block), masks: Masks::default() };
            for pattern in patterns.filter(|&pattern| pattern != NO_PATTERN) {
                let place = self.place(pattern, block, table);
                outlook.masks.iter_mut().zip(&self.masks[place].1).for_each(|(mask, more)| *mask |= more);
            }
        }
        let mut later = (word + 1..live.len().min((block + 1) * WORDS))
            .map(|word| (word, outlook.masks[word % WORDS] & live[word]));
        later.find(|&(_, bits)| bits != 0).map(|(word, bits)| Summary::of_rule(word, 1).with_bits(bits))
    }

    fn turn_to(&mut self, block: usize, table: &WideTable) {
        if self.block.replace(block) != Some(block) {
            self.masks.drain(..).for_each(|(pattern, _)| self.places[pattern as usize] = 0);
            self.masks.push((NO_PATTERN, Masks::default()));
            self.places.resize(table.automaton.shorter.len(), 0);
        }
    }

    fn place(&mut self, longest: Pattern, block: usize, table: &WideTable) -> usize {
        let mut pattern = longest;
        while pattern != NO_PATTERN && self.places[pattern as usize] == 0 {
            self.chain.push(pattern);
            pattern = table.automaton.shorter[pattern as usize];
        }
        let mut place = self.places[pattern as usize] as usize;
        while let Some(pattern) = self.chain.pop() {
            let mut masks = self.masks[place].1;
            for rule in table.rules_from(pattern, block * WORDS).take_while(|rule| rule.word() / WORDS == block) {
                masks[rule.word() % WORDS] |= rule.0 & RULE_BITS;
            }
            place = self.masks.len();
            self.masks.push((pattern, masks));
            self.places[pattern as usize] = place as u32;
        }
        place
    }
}
