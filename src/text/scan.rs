//! Finding a byte that is only a few places away. A call to `memchr` would cost more than the search.

const ONES: u64 = u64::MAX / 255;

/// Eight bytes, the first one lowest. Its tests give **stops**: the top bit is set in the first byte that meets the
/// test, and in none before it. Stops can be joined with `|`.
#[derive(Clone, Copy)]
pub(crate) struct Word(u64);

impl Word {
    /// `bound` is at most 128.
    #[inline(always)]
    pub fn below(self, bound: u8) -> u64 {
        self.0.wrapping_sub(ONES * u64::from(bound)) & !self.0 & (ONES << 7)
    }

    #[inline(always)]
    pub fn equal_to(self, byte: u8) -> u64 {
        Self(self.0 ^ (ONES * u64::from(byte))).below(1)
    }
}

/// How many bytes come before the first stop, or else how many there are.
#[inline(always)]
pub(crate) fn length_before(bytes: &[u8], stops: impl Fn(Word) -> u64) -> usize {
    let (words, tail) = bytes.as_chunks::<8>();
    for (number, &word) in words.iter().enumerate() {
        if let found @ 1.. = stops(Word(u64::from_le_bytes(word))) {
            return 8 * number + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|&&byte| stops(Word(byte.into())) & 0x80 == 0).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_stop_is_found_among_any_bytes() {
        for (filler, stop) in (0..=u8::MAX).flat_map(|filler| [0, 31, b'='].map(|stop| (filler, stop))) {
            for at in 0..20 {
                let mut bytes = [filler; 19];
                bytes.get_mut(at).into_iter().for_each(|byte| *byte = stop);
                let expected = bytes.iter().take_while(|&&byte| byte >= 32 && byte != b'=').count();
                assert_eq!(length_before(&bytes, |word| word.below(32) | word.equal_to(b'=')), expected);
            }
        }
    }
}
