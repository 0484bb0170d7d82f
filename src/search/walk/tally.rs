//! Weighted counts of a string's symbols, many at once.
//!
//! A *scale* gives each symbol a weight of -1, 0 or 1. A run must take a string's weight on every scale to that of the
//! expected output, and a rule changes it by the same amount wherever it fires.

use wide::i8x32;

use crate::search::draft::{Alphabet, Pair};

const LANES: usize = 32;
/// The last two lanes are no scale's. Their bits in [`Wants`] are [`EMPTY_LEFT`] and [`HALTING_RULE`].
const SCALES: usize = LANES - 2;

/// Two bits for each scale: in the low half, that some rule must raise it, and in the high half, that a rule which
/// repeats must.
pub(super) type Wants = u64;

pub(super) const BY_ANY_RULE: Wants = HALTING_RULE - 1;
/// A rule that writes something into the empty string.
pub(super) const EMPTY_LEFT: Wants = 1 << SCALES;
pub(super) const HALTING_RULE: Wants = EMPTY_LEFT << 1;

/// A weight on each scale. Sums stop at the ends of the range, which a word's own weight never reaches.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally(i8x32);

impl Tally {
    fn from_fn(weight: impl FnMut(usize) -> i8) -> Self {
        Self(i8x32::from_array(std::array::from_fn(weight)))
    }

    fn on(&self, lane: usize) -> i8 {
        self.0.as_array()[lane]
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// With 0 for each weight below it.
    #[inline]
    pub fn gains(self) -> Self {
        Self(self.0.max(i8x32::ZERO))
    }

    /// What it takes to gain this much, if rules that do not repeat can add `reach` to a scale.
    #[inline]
    pub fn wants(self, reach: i8) -> Wants {
        let above = |floor| Wants::from(self.0.simd_gt(i8x32::splat(floor)).to_bitmask());
        above(0) | above(reach) << LANES
    }

    /// The wants that a repeating rule with this change meets.
    #[inline]
    pub fn raised(self) -> Wants {
        self.wants(0)
    }
}

/// The scales of one search.
#[derive(Debug)]
pub(super) struct Scales {
    /// By symbol.
    pub weights: Vec<Tally>,
    /// The wants of the scales with no negative weight. A rule that returns its right side can meet these only by
    /// holding their symbols, and it can meet any other by throwing the string away.
    pub rising: Wants,
}

impl Scales {
    /// Any scales would be sound. These are the simplest, and first those on which `pairs` have to gain.
    pub fn choose(alphabet: &Alphabet, pairs: &[Pair]) -> Self {
        let (symbols, letters) = (alphabet.len(), alphabet.letters());
        let scale = |weight: &dyn Fn(usize) -> i8, markers: i8| -> Vec<i8> {
            (0..symbols).map(|symbol| if symbol < letters { weight(symbol) } else { markers }).collect()
        };
        let mut scales = vec![scale(&|_| 0, -1), scale(&|_| -1, -1), scale(&|_| 1, 1), scale(&|_| 0, 1)];
        let without = |marker| (0..symbols).map(|symbol| -i8::from(symbol == marker)).collect();
        scales.extend((letters..symbols).take(4).map(without));
        let first = scales.len();
        for markers in [0, 1, -1] {
            for sign in [1, -1] {
                scales.extend((0..letters).map(|letter| scale(&|it| sign * i8::from(it == letter), markers)));
                scales.push(scale(&|_| sign, markers));
            }
            let two = (0..letters.min(8)).flat_map(|up| (0..letters.min(8)).map(move |down| (up, down)));
            scales.extend(two.map(|(up, down)| scale(&|it| i8::from(it == up) - i8::from(it == down), markers)));
        }
        let sample = pairs.iter().step_by(pairs.len().div_ceil(64).max(1));
        scales[first..].sort_by_cached_key(|scale| sample.clone().all(|pair| gain(pair, |it| scale[it]) <= 0));
        let mut chosen: Vec<Vec<i8>> = Vec::new();
        for scale in scales {
            if chosen.len() < SCALES && scale.iter().any(|&weight| weight != 0) && !chosen.contains(&scale) {
                chosen.push(scale);
            }
        }
        let tally = |of: &dyn Fn(&[i8]) -> i8| Tally::from_fn(|at| chosen.get(at).map_or(0, |it| of(it)));
        Self {
            weights: (0..symbols).map(|symbol| tally(&|scale| scale[symbol])).collect(),
            rising: tally(&|scale| scale.iter().all(|&weight| weight >= 0).into()).raised(),
        }
    }

    pub fn weigh(&self, symbols: impl IntoIterator<Item = u8>) -> Tally {
        symbols.into_iter().fold(Tally::default(), |sum, symbol| sum.plus(self.weights[usize::from(symbol)]))
    }

    /// On each scale, the most that one of `pairs` must gain. The pairs whose outputs `can_return` takes, one after
    /// another, are let off, except on a rising scale.
    pub fn greatest_gains<F: FnMut(&Pair) -> bool>(&self, pairs: &[Pair], can_return: impl Fn() -> F) -> Tally {
        Tally::from_fn(|lane| {
            let mut gains: Vec<_> = pairs.iter().map(|it| (gain(it, |at| self.weights[at].on(lane)), it)).collect();
            gains.sort_by_key(|&(gain, _)| -gain);
            let (is_rising, mut can_return) = (self.weights.iter().all(|weight| weight.on(lane) >= 0), can_return());
            let owed = gains.into_iter().find(|(_, pair)| is_rising || !can_return(pair));
            owed.map_or(0, |(gain, _)| gain.clamp(0, i8::MAX.into()) as i8)
        })
    }
}

fn gain(pair: &Pair, weight: impl Fn(usize) -> i8) -> i64 {
    let weigh = |side: &[u8]| side.iter().map(|&symbol| i64::from(weight(symbol.into()))).sum::<i64>();
    weigh(&pair.expected) - weigh(&pair.input)
}
