//! `left -> right` and `left -> .right`.

use std::fmt;

use super::{Effect, Fault, Rule};

pub(super) fn parse(code: &str) -> Result<Option<Rule<'_>>, Fault> {
    if code.trim().is_empty() {
        return Ok(None);
    }
    let (left, right) = code
        .match_indices("->")
        .map(|(at, arrow)| (&code[..at], &code[at + arrow.len()..]))
        .find(|(left, right)| {
            left.ends_with(char::is_whitespace) && right.chars().next().is_none_or(char::is_whitespace)
        })
        .ok_or_else(|| {
            let hint = "write `left -> right` with spaces round the arrow, or put `#` first on a remark's line";
            Fault::new(code.find("->").unwrap_or(0), "the line has no ` -> `", hint)
        })?;
    let right = right.trim_start();
    let (right, effect) = right.strip_prefix('.').map_or((right, Effect::Replace), |it| (it, Effect::ReplaceAndHalt));
    Ok(Some(Rule { effect, ..Rule::plain(left.trim_end(), right) }))
}

pub(super) fn print(rule: Rule<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "{} -> {}{}", rule.left, if rule.effect.halts() { "." } else { "" }, rule.right)
}
