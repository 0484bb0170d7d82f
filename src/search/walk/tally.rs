//! Weighted counts of a string's symbols, many at once.
//!
//! A *scale* gives each symbol a weight of -1, 0 or 1. A run must take a string's weight on every scale to that of the
//! expected output, and a rule changes it by the same amount wherever it fires.

use crate::search::draft::{Alphabet, Pair};

const LANES: usize = 32;
/// The last lane is no scale's. Its bit in [`Wants`] is [`HALTING_RULE`].
const SCALES: usize = LANES - 1;

/// Two bits for each scale: that some rule must raise it, and that a rule which repeats must.
pub(super) type Wants = u64;

/// The first bit of each scale.
pub(super) const BY_ANY_RULE: Wants = 0x0F0F_0F0F_0F0F_0F0F & !HALTING_RULE;
pub(super) const HALTING_RULE: Wants = 8 << 56;

/// A weight on each scale. Sums stop at the ends of the range, which a word's own weight never reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Tally([i8; LANES]);

const fn bits(shift: usize) -> Tally {
    let (mut bits, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        bits[lane] = (1u8 << (lane / 8 + shift)) as i8;
        lane += 1;
    }
    Tally(bits)
}
const BITS: Tally = bits(0);
const BITS_4: Tally = bits(4);

impl Tally {
    #[inline]
    fn zip(self, other: Self, combine: impl Fn(i8, i8) -> i8) -> Self {
        Self(std::array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, i8::saturating_add)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        self.zip(other, i8::saturating_sub)
    }

    /// With 0 for each weight below it.
    #[inline]
    pub fn gains(self) -> Self {
        self.zip(Self::default(), i8::max)
    }

    /// What it takes to gain this much, if rules that do not repeat can add `reach` to a scale.
    #[inline]
    pub fn wants(self, reach: i8) -> Wants {
        // In this form, the compiler compares all the lanes at once.
        let above = |floor: i8| self.zip(Self([floor; LANES]), |weight, floor| -i8::from(weight > floor));
        let bits = above(0)
            .zip(BITS, |mask, bit| mask & bit)
            .zip(above(reach).zip(BITS_4, |mask, bit| mask & bit), |a, b| a | b);
        let [a, b, c, d] = bytemuck::cast::<_, [u64; 4]>(bits.0);
        u64::from_le(a | b | c | d)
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
        let tally = |of: &dyn Fn(&[i8]) -> i8| Tally(std::array::from_fn(|at| chosen.get(at).map_or(0, |it| of(it))));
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
        Tally(std::array::from_fn(|lane| {
            let mut gains: Vec<_> = pairs.iter().map(|it| (gain(it, |at| self.weights[at].0[lane]), it)).collect();
            gains.sort_by_key(|&(gain, _)| -gain);
            let (is_rising, mut can_return) = (self.weights.iter().all(|weight| weight.0[lane] >= 0), can_return());
            let owed = gains.into_iter().find(|(_, pair)| is_rising || !can_return(pair));
            owed.map_or(0, |(gain, _)| gain.clamp(0, i8::MAX.into()) as i8)
        }))
    }
}

fn gain(pair: &Pair, weight: impl Fn(usize) -> i8) -> i64 {
    let weigh = |side: &[u8]| side.iter().map(|&symbol| i64::from(weight(symbol.into()))).sum::<i64>();
    weigh(&pair.expected) - weigh(&pair.input)
}
