//! `left:right` and `left::right`.

use std::fmt;

use super::{Effect, Fault, Rule};

pub(super) fn parse(line: &str) -> Result<Option<Rule<'_>>, Fault> {
    let Some((left, right)) = line.split_once(':') else {
        return Ok(None);
    };
    let (right, effect) = right.strip_prefix(':').map_or((right, Effect::Replace), |it| (it, Effect::ReplaceAndHalt));
    if let Some(at) = right.find(':') {
        let hint = "write `left:right`, or `left::right` to halt; `:` cannot be part of the text";
        return Err(Fault::new(line.len() - right.len() + at, "a rule has only one `:` or `::`", hint));
    }
    Ok(Some(Rule { effect, ..Rule::plain(left.trim(), right.trim()) }))
}

pub(super) fn print(rule: Rule<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "{}{}{}", rule.left, if rule.effect.halts() { "::" } else { ":" }, rule.right)
}
