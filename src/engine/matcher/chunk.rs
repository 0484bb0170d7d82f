//! Text that is kept as plain bytes, with what a matcher needs to read it again.

use super::automaton::State;
use super::summary::Summary;

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    /// The automaton's state before the first byte.
    pub state: State,
    /// The rules whose matches end in these bytes.
    pub summary: Summary,
    pub bytes: &'a [u8],
}

pub(super) const BAND_TIERS: usize = 32;

/// The rule bits of each tier of a band.
pub(super) type BandBits = [u64; BAND_TIERS];

/// The rules that match in one chunk, spent or not, for a *band* of 32 tiers.
///
/// Thousands of once rules can leave the same chunk stale in one tier after another. With this cache, the chunk is
/// read again once in 32 tiers and not once in each. It holds until the chunk's bytes change.
#[derive(Clone, Debug, Default)]
pub struct Band {
    /// Which band `bits` are for, if any.
    pub(super) number: Option<usize>,
    pub(super) bits: BandBits,
}

impl Band {
    pub fn forget(&mut self) {
        self.number = None;
    }
}
