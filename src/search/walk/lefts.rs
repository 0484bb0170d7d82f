//! The strings that a rule might have for its left side, each with a number.

use super::LONGEST_SIDE;
use super::tally::Tally;
use super::terms::{Presence, Terms};
use super::word::Word;
use crate::Anchor;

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

/// A set of short left sides, by their numbers.
pub(super) type Shorts = u128;

#[derive(Debug)]
pub(super) struct Left<const K: usize> {
    pub side: Side,
    pub weight: Tally,
    /// By anchor.
    pub presence: [Presence; 3],
    /// See [`super::exits::size_from_below`].
    pub exits_below: usize,
    /// The short sides that hold this one.
    pub holders: Shorts,
    /// By symbol; 0 until it is first seen.
    longer: [u32; K],
}

/// A tree, in which each side extends its parent by a symbol. The short sides are all there from the start, numbered so
/// that side `n` and symbol `s` make side `K * n + 1 + s`. A longer one is added when it is first seen.
#[derive(Debug)]
pub(super) struct Lefts<const K: usize> {
    pub all: Vec<Left<K>>,
    /// The short sides that a rule can have.
    pub writable: Shorts,
}

impl<const K: usize> Lefts<K> {
    /// The longest side that is short. There must be few enough for [`Shorts`].
    pub const SHORT: usize = match K {
        ..=4 => 3,
        5..=10 => 2,
        _ => 1,
    };

    pub fn new(terms: &Terms<'_>) -> Self {
        let mut lefts = Self { all: Vec::new(), writable: 1 };
        lefts.add(terms, &[], true);
        let mut parent = 0;
        while lefts.all[parent].side.symbols().len() < Self::SHORT {
            for symbol in 0..K {
                let is_writable = lefts.writable >> parent & 1 == 1 && terms.alphabet.writable >> symbol & 1 == 1;
                lefts.writable |= Shorts::from(is_writable) << lefts.longer(terms, parent, symbol);
            }
            parent += 1;
        }
        for holder in 0..lefts.all.len() {
            let held = lefts.shorts_in(&Word::new(lefts.all[holder].side.symbols()), Self::SHORT);
            each_short(held).for_each(|left| lefts.all[left].holders |= 1 << holder);
        }
        lefts
    }

    /// No output holds a string unless one holds its start.
    fn add(&mut self, terms: &Terms<'_>, symbols: &[u8], may_be_present: bool) {
        let presence = |anchor| if may_be_present { terms.outputs.presence(symbols, anchor) } else { Presence::Absent };
        let real = symbols.iter().copied().filter(|&symbol| usize::from(symbol) < terms.alphabet.len());
        self.all.push(Left {
            side: Side::new(symbols),
            weight: terms.scales.weigh(real),
            presence: [Anchor::Anywhere, Anchor::Start, Anchor::End].map(presence),
            exits_below: if may_be_present { terms.exits_below(symbols) } else { 0 },
            holders: 0,
            longer: [0; K],
        });
    }

    /// The side that is `left` and then `symbol`.
    #[inline]
    pub fn longer(&mut self, terms: &Terms<'_>, left: usize, symbol: usize) -> usize {
        match self.all[left].longer[symbol % K] {
            0 => self.extend(terms, left, symbol),
            longer => longer as usize,
        }
    }

    #[cold]
    fn extend(&mut self, terms: &Terms<'_>, left: usize, symbol: usize) -> usize {
        let (Left { side, presence, .. }, longer) = (&self.all[left], self.all.len());
        let may_be_present = presence[0] != Presence::Absent && symbol < terms.alphabet.letters();
        self.add(terms, &[side.symbols(), &[symbol as u8]].concat(), may_be_present);
        self.all[left].longer[symbol] = longer as u32;
        longer
    }

    /// The short sides of up to `longest` symbols.
    #[inline]
    pub fn up_to(longest: usize) -> Shorts {
        let count = [1, 1 + K, 1 + K + K * K, usize::MAX][longest.min(3)];
        if count < Shorts::BITS as usize { (1 << count) - 1 } else { Shorts::MAX }
    }

    /// The short sides of up to `longest` symbols that `text` holds.
    #[inline]
    pub fn shorts_in(&self, text: &Word<K>, longest: usize) -> Shorts {
        let followers = |starts: u64, len: usize| Shorts::from(text.symbols_at(starts << len));
        let (mut shorts, longest) = (1, longest.min(Self::SHORT));
        if longest > 0 {
            shorts |= followers(u64::MAX, 0) << 1;
        }
        if longest > 1 {
            shorts = (0..K).fold(shorts, |shorts, one| shorts | followers(text.places(one), 1) << (K * (1 + one) + 1));
        }
        if longest > 2 {
            for two in each_short(shorts >> (K + 1)) {
                let starts = text.places(two / K) & text.places(two % K) >> 1;
                shorts |= followers(starts, 2) << (K * (K + 1 + two) + 1);
            }
        }
        shorts & self.writable
    }
}

/// The numbers in a set, from the lowest, and so from the shortest side.
#[inline]
pub(super) fn each_short(mut set: Shorts) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}
