//! Following a run's rewrites on a plain string, which is cheaper than asking the engine for its text each step.

use std::ops::Range;

use crate::{Effect, Rule};

/// The bytes of `text` that `rule` matches at `position`.
pub(super) fn matched(rule: Rule<'_>, position: usize) -> Range<usize> {
    position..position + rule.left.len()
}

/// The bytes that `rule` wrote, if it matched at `position` and left a string of this `length`.
pub(super) fn written(rule: Rule<'_>, position: usize, length: usize) -> Range<usize> {
    let start = match rule.effect {
        Effect::MoveToStart | Effect::Return => 0,
        Effect::MoveToEnd => length.saturating_sub(rule.right.len()),
        Effect::Replace | Effect::ReplaceAndHalt => position,
    };
    start..start + rule.right.len()
}

/// `None`, with `text` as it was, if the rule does not match there.
pub(super) fn apply(text: &mut String, rule: Rule<'_>, position: usize) -> Option<()> {
    text.get(matched(rule, position)).filter(|found| *found == rule.left)?;
    let is_move = matches!(rule.effect, Effect::MoveToStart | Effect::MoveToEnd);
    let replaced = if rule.effect == Effect::Return { 0..text.len() } else { matched(rule, position) };
    text.replace_range(replaced, if is_move { "" } else { rule.right });
    match rule.effect {
        Effect::MoveToStart => text.insert_str(0, rule.right),
        Effect::MoveToEnd => text.push_str(rule.right),
        _ => {}
    }
    Some(())
}
