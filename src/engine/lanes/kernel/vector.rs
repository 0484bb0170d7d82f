//! What the kernel needs of an instruction set.

/// Sixteen bytes, of which each lane may look up its own.
pub(in crate::engine) type Table = [u8; 16];

/// Work that is written once, and compiled for each instruction set.
pub(in crate::engine) trait Kernel {
    type Output;

    /// `IN_PLANE` vectors make 1,024 bits.
    fn run<V: Vector, const IN_PLANE: usize>(self) -> Self::Output;
}

/// A byte for each lane. In a **mask**, each lane is all ones or all zeros.
///
/// Code that is generic over this must be `#[inline(always)]`, and must keep vectors out of closures. Otherwise it is
/// compiled without the instruction set, and each operation becomes a call.
pub(in crate::engine) trait Vector: bytemuck::Pod {
    const LANES: usize;

    /// The first [`Self::LANES`] bytes.
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn splat(byte: u8) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits that `other` does not have.
    fn without(self, other: Self) -> Self;
    /// It wraps round.
    fn plus(self, other: Self) -> Self;
    /// It wraps round.
    fn minus(self, other: Self) -> Self;
    /// Of unsigned bytes.
    fn max(self, other: Self) -> Self;
    /// A mask.
    fn equals(self, other: Self) -> Self;
    /// A mask, from comparing signed bytes.
    fn exceeds(self, other: Self) -> Self;
    /// `self` is a mask. This has `chosen` in its lanes, and `other` in the rest.
    fn select(self, chosen: Self, other: Self) -> Self;
    fn high_nibbles(self) -> Self;
    /// The form in which [`Self::look_up`] takes a table.
    fn table(table: &Table) -> Self;
    /// Each lane's entry of `table`, or 0 for a lane of 128 or more. Instruction sets differ on those from 16 to 127.
    fn look_up(self, table: Self) -> Self;
    /// `self` is a mask. This has a bit for each of its lanes, the first lane lowest.
    fn bits(self) -> u64;

    #[inline(always)]
    fn low_nibbles(self) -> Self {
        self.and(Self::splat(15))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// As [`Self::select`], and quicker on AVX-512 for a mask that was not made just now.
    #[inline(always)]
    fn mix(self, chosen: Self, other: Self) -> Self {
        chosen.and(self).or(other.without(self))
    }

    #[inline(always)]
    fn is_positive(self) -> Self {
        self.exceeds(Self::splat(0))
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self.and(Self::splat(0).minus(self))
    }

    /// A mask of the lanes that have one of `flags`, which are below 128.
    #[inline(always)]
    fn has(self, flags: u8) -> Self {
        self.and(Self::splat(flags)).is_positive()
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn nonzero_bits(self) -> u64 {
        self.is_zero().bits() ^ (u64::MAX >> (64 - Self::LANES))
    }
}
