//! What rules look for.

use crate::Rule;
use crate::engine::rules::pattern_marks;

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
