//! Which rules match somewhere in a stretch of text, in one machine word.
//!
//! Rules are grouped into words of up to 40. A summary names the first word that has a matching rule, and holds
//! a bit for each matching rule of that word. Later words need no mention: an earlier rule always wins.

pub(super) const WORD_RULES: usize = 40;

const WORD_BITS: u32 = 24;
/// Holds the word's number counted down from the top, so that an earlier word is a greater number and 0 is none.
const WORD: u64 = (1 << WORD_BITS) - 1;
pub(super) const RULE_BITS: u64 = !WORD;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary(pub u64);

impl Summary {
    pub const NONE: Self = Self(0);

    pub fn of_rule(rule: usize, word_rules: usize) -> Self {
        Self(Self::bit(rule % word_rules) | (WORD - (rule / word_rules) as u64))
    }

    pub fn bit(place: usize) -> u64 {
        1 << (WORD_BITS as usize + place)
    }

    /// The place within its word of the first rule among `bits`.
    #[inline(always)]
    pub fn first_place(bits: u64) -> usize {
        (bits.trailing_zeros() - WORD_BITS) as usize
    }

    /// For [`Summary::NONE`], a number past every real word.
    #[inline(always)]
    pub fn word(self) -> usize {
        (WORD - (self.0 & WORD)) as usize
    }

    /// The same word, with only these rule bits.
    #[inline(always)]
    pub fn with_bits(self, bits: u64) -> Self {
        Self(self.0 & WORD | bits)
    }

    #[inline(always)]
    pub fn merge(self, other: Self) -> Self {
        let (mine, theirs) = (self.0 & WORD, other.0 & WORD);
        Self(if mine >= theirs { self.0 } else { 0 } | if theirs >= mine { other.0 } else { 0 })
    }

    /// Whether any rule of `wanted` is in here.
    #[inline(always)]
    pub fn holds(self, wanted: Self) -> bool {
        ((self.0 ^ wanted.0) & WORD == 0) & (self.0 & wanted.0 & RULE_BITS != 0)
    }
}
