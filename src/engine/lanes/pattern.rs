//! What rules look for, and which of them can ever find it.

use crate::engine::rules::pattern_marks;
use crate::{Program, Rule};

/// The bytes that a rule looks for in a text between its two marks. There is at least one.
#[inline]
pub(super) fn pattern(rule: Rule<'_>) -> impl DoubleEndedIterator<Item = u8> {
    let (before, after) = pattern_marks(rule);
    before.into_iter().chain(rule.left.bytes()).chain(after)
}

/// How many bytes of the pattern come before the left side, and how many it has in all.
#[inline]
pub(super) fn lead_and_length(rule: Rule<'_>) -> (usize, usize) {
    let (before, after) = pattern_marks(rule);
    let lead = usize::from(before.is_some());
    (lead, lead + rule.left.len() + usize::from(after.is_some()))
}

#[derive(Clone, Debug)]
pub(super) struct ByteSet([bool; 256]);

impl Default for ByteSet {
    fn default() -> Self {
        Self([false; _])
    }
}

impl ByteSet {
    #[inline]
    pub fn add(&mut self, byte: u8) {
        self.0[usize::from(byte)] = true;
    }

    /// Given the bytes of the inputs, adds those that `program` writes.
    pub fn with_written(&self, program: &Program) -> Self {
        let mut possible = self.clone();
        program.rules().for_each(|rule| rule.right.bytes().for_each(|byte| possible.add(byte)));
        possible
    }

    /// A rule that looks for a byte which no text can have would only cost time.
    #[inline]
    pub fn may_match(&self, rule: &Rule<'_>) -> bool {
        rule.left.bytes().all(|byte| self.0[usize::from(byte)])
    }
}
