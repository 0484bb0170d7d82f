//! Following a run's rewrites on a plain string, which is cheaper than asking the engine for its text each step.

use std::ops::Range;

use crate::{Effect, Rule};

/// The bytes of `text` that `rule` matches at `position`.
pub(super) fn matched(rule: Rule<'_>, position: usize) -> Range<usize> {
    position..position + rule.left.len()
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
