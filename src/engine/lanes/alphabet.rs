//! Small numbers for the bytes that a text can hold. With few enough of them, one look-up tests a byte.

use crate::engine::rules::START;
use crate::{Program, Rule};

/// A byte's number in an [`Alphabet`].
pub(super) type Symbol = u8;

/// The symbol of the mark after a text. A byte that the alphabet lacks has it too.
pub(super) const END_SYMBOL: Symbol = 0;
pub(super) const START_SYMBOL: Symbol = 1;

#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    symbols: [Symbol; 256],
    /// UTF-8 leaves more than two bytes unused, so with the marks there are fewer than 256 symbols.
    len: u8,
}

impl Default for Alphabet {
    fn default() -> Self {
        let mut symbols = [END_SYMBOL; _];
        symbols[usize::from(START)] = START_SYMBOL;
        Self { symbols, len: 2 }
    }
}

impl Alphabet {
    /// The symbol of a byte of UTF-8, which is new if need be.
    #[inline]
    pub fn add(&mut self, byte: u8) -> Symbol {
        let symbol = &mut self.symbols[usize::from(byte)];
        if *symbol == END_SYMBOL {
            (*symbol, self.len) = (self.len, self.len + 1);
        }
        *symbol
    }

    #[inline]
    pub fn symbol(&self, byte: u8) -> Symbol {
        self.symbols[usize::from(byte)]
    }

    /// Every symbol is below this.
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Given the bytes of the cases, adds those that `program` writes.
    #[inline]
    pub fn add_written(&mut self, program: &Program) {
        for byte in program.rules().flat_map(|rule| rule.right.bytes()) {
            self.add(byte);
        }
    }

    /// A rule that looks for a byte which no text can have would only cost time.
    #[inline]
    pub fn may_match(&self, rule: &Rule<'_>) -> bool {
        rule.left.bytes().all(|byte| self.symbol(byte) != END_SYMBOL)
    }
}
