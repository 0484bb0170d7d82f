//! Short strings as bit sets, on which a match or a rewrite is a few shifts.

use std::hash::{Hash, Hasher};

use crate::Effect;

/// The most symbols in a [`Word`]. One bit is spare, so that the end is a position too.
pub(in crate::search) const LONGEST_WORD: usize = 63;

/// A string over `K` symbols. Bit `i` of plane `s` is set if symbol `s` is at position `i`, so no bit is set from `len`
/// on.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Word<const K: usize> {
    planes: [u64; K],
    pub len: usize,
}

impl<const K: usize> Word<K> {
    pub const EMPTY: Self = Self { planes: [0; K], len: 0 };

    /// `symbols` must be at most [`LONGEST_WORD`], each below `K`.
    pub fn new(symbols: &[u8]) -> Self {
        symbols.iter().fold(Self::EMPTY, |word, &symbol| word.pushed(symbol.into()))
    }

    #[inline]
    pub fn pushed(&self, symbol: usize) -> Self {
        let planes = std::array::from_fn(|plane| self.planes[plane] | u64::from(plane == symbol) << self.len);
        Self { planes, len: self.len + 1 }
    }

    pub fn symbols(&self) -> impl Iterator<Item = u8> {
        (0..self.len).filter_map(|at| self.planes.iter().position(|plane| plane >> at & 1 == 1)).map(|it| it as u8)
    }

    /// The set of positions that hold `symbol`.
    #[inline]
    pub fn places(&self, symbol: usize) -> u64 {
        self.planes[symbol % K]
    }

    /// The set of the symbols at a set of positions.
    #[inline]
    pub fn symbols_at(&self, positions: u64) -> u64 {
        (0..K).fold(0, |set, symbol| set | u64::from(self.planes[symbol] & positions != 0) << symbol)
    }

    /// The set of all positions, the end among them.
    #[inline]
    pub fn positions(&self) -> u64 {
        u64::MAX >> (LONGEST_WORD - self.len)
    }

    /// The set of positions at which `side` starts.
    pub fn starts(&self, side: &[u8]) -> u64 {
        (0..).zip(side).fold(self.positions(), |starts, (at, &symbol)| starts & self.places(symbol.into()) >> at)
    }

    /// A word that has every position in the planes of `symbols`, for [`Word::meets`].
    pub fn sieve(symbols: u64) -> Self {
        Self { planes: std::array::from_fn(|plane| 0u64.wrapping_sub(symbols >> plane & 1)), len: 0 }
    }

    #[inline]
    pub fn meets(&self, sieve: &Self) -> bool {
        (0..K).fold(0, |met, plane| met | self.planes[plane] & sieve.planes[plane]) != 0
    }

    /// After `right` has taken the place of `removed` symbols at `at`. The result must fit.
    #[inline]
    pub fn rewritten(&self, at: usize, removed: usize, right: &Self, effect: Effect) -> Self {
        let kept = self.len - removed;
        let (before_to, right_to, after_to) = match effect {
            Effect::MoveToStart => (right.len, 0, at + right.len),
            Effect::MoveToEnd => (0, kept, at),
            Effect::Return => return *right,
            Effect::Replace | Effect::ReplaceAndHalt => (0, at, at + right.len),
        };
        let before = !(u64::MAX << at);
        let planes = std::array::from_fn(|plane| {
            let old = self.planes[plane];
            (old & before) << before_to | right.planes[plane] << right_to | old >> (at + removed) << after_to
        });
        Self { planes, len: kept + right.len }
    }

    /// The `len` symbols from `at` on.
    pub fn part(&self, at: usize, len: usize) -> Self {
        Self { planes: self.planes.map(|plane| plane >> at & !(u64::MAX << len)), len }
    }

    /// The least size of a rule that turns it into `other`.
    #[inline]
    pub fn distance(&self, other: &Self) -> usize {
        let (start, end) = self.common_ends(other);
        self.len + other.len - 2 * (start + end).min(self.len).min(other.len)
    }

    /// How many symbols the two have in common at their starts, and at their ends.
    #[inline]
    pub fn common_ends(&self, other: &Self) -> (usize, usize) {
        let to_top = |word: &Self, plane: usize| word.planes[plane] << (LONGEST_WORD - word.len) << 1;
        let (starts, ends) = (0..K).fold((0, 0), |(starts, ends): (u64, u64), plane| {
            (starts | self.planes[plane] ^ other.planes[plane], ends | to_top(self, plane) ^ to_top(other, plane))
        });
        let most = self.len.min(other.len);
        (most.min(starts.trailing_zeros() as usize), most.min(ends.leading_zeros() as usize))
    }
}

impl<const K: usize> PartialEq for Word<K> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (0..K).fold(0, |difference, plane| difference | self.planes[plane] ^ other.planes[plane]) == 0
    }
}

impl<const K: usize> Hash for Word<K> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.planes.iter().fold(0, |mixed: u64, plane| mixed.rotate_left(17) ^ plane));
    }
}
