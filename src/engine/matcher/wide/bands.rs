//! Filling in a chunk's [`Band`], from the bands of the patterns that end in it.

use super::PATTERN_EFFORT;
use super::table::WideTable;
use crate::engine::effort::SharedEffort;
use crate::engine::matcher::automaton::Pattern;
use crate::engine::matcher::chunk::{BAND_TIERS, Band, BandBits};
use crate::engine::matcher::summary::{RULE_BITS, Summary};

/// For each pattern that has been asked about, the rules of one band that match where it ends.
#[derive(Debug, Default)]
pub(super) struct PatternBands {
    number: Option<usize>,
    /// For each pattern, its place in `known`, or 0.
    places: Vec<u32>,
    /// The first is that of no pattern.
    known: Vec<(Pattern, BandBits)>,
    chain: Vec<Pattern>,
}

impl PatternBands {
    pub fn forget(&mut self) {
        self.number = None;
    }

    /// The first tier after `tier` in which a live rule matches at one of `patterns`, if it is in the next one's band.
    pub fn summarise(
        &mut self,
        (table, live, effort): (&WideTable, &[u64], &SharedEffort),
        tier: usize,
        band: &mut Band,
        patterns: impl Iterator<Item = Pattern>,
    ) -> Option<Summary> {
        let number = (tier + 1) / BAND_TIERS;
        if band.number != Some(number) {
            self.turn_to(number, table);
            let known_before = self.known.len();
            *band = Band { number: Some(number), bits: BandBits::default() };
            for pattern in patterns.filter(|&pattern| pattern != Pattern::NONE) {
                let place = self.place(pattern, number, table);
                band.bits.iter_mut().zip(&self.known[place].1).for_each(|(bits, more)| *bits |= more);
            }
            effort.add(2 * PATTERN_EFFORT * (self.known.len() - known_before));
        }
        let mut later = (tier + 1..live.len().min((number + 1) * BAND_TIERS))
            .map(|tier| (tier, band.bits[tier % BAND_TIERS] & live[tier]));
        later.find(|&(_, bits)| bits != 0).map(|(tier, bits)| Summary::of_tier(tier, bits))
    }

    fn turn_to(&mut self, number: usize, table: &WideTable) {
        if self.number.replace(number) != Some(number) {
            self.known.drain(..).for_each(|(pattern, _)| self.places[pattern.index()] = 0);
            self.known.push((Pattern::NONE, BandBits::default()));
            self.places.resize(table.automaton.patterns.slots(), 0);
        }
    }

    /// Works out the bands of `longest` and of the patterns that it ends with, shortest first, unless they are known.
    fn place(&mut self, longest: Pattern, number: usize, table: &WideTable) -> usize {
        let mut pattern = longest;
        while pattern != Pattern::NONE && self.places[pattern.index()] == 0 {
            self.chain.push(pattern);
            pattern = table.automaton.patterns.shorter(pattern);
        }
        let mut place = self.places[pattern.index()] as usize;
        while let Some(pattern) = self.chain.pop() {
            let mut bits = self.known[place].1;
            let rules = table.rules_from(pattern, number * BAND_TIERS);
            for rule in rules.take_while(|rule| rule.tier() / BAND_TIERS == number) {
                bits[rule.tier() % BAND_TIERS] |= rule.0 & RULE_BITS;
            }
            place = self.known.len();
            self.known.push((pattern, bits));
            self.places[pattern.index()] = place as u32;
        }
        place
    }
}
