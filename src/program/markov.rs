//! `left -> right` and `left -> .right`.

use std::fmt;

use super::{Effect, Fault, Rule, THUE, textbook};

pub(super) fn parse(code: &str) -> Result<Option<Rule<'_>>, Fault> {
    if code.trim().is_empty() {
        return Ok(None);
    }
    let spaced =
        code.match_indices("->").map(|(at, arrow)| (&code[..at], &code[at + arrow.len()..])).find(|(left, right)| {
            left.ends_with(char::is_whitespace) && right.chars().next().is_none_or(char::is_whitespace)
        });
    let first =
        || ["->", "→"].into_iter().filter_map(|arrow| code.split_once(arrow)).min_by_key(|(left, _)| left.len());
    let (left, right) = spaced.or_else(first).ok_or_else(|| no_arrow(code))?;
    // In `->. text` the dot belongs to the arrow, and so does the space after it. In `-> . text` that space is text.
    let halting = right.strip_prefix('.').map(str::trim_start).or_else(|| right.trim_start().strip_prefix('.'));
    let effect = if halting.is_some() { Effect::ReplaceAndHalt } else { Effect::Replace };
    Ok(Some(Rule { effect, ..Rule::plain(left.trim_end(), halting.unwrap_or(right.trim_start())) }))
}

fn no_arrow(code: &str) -> Fault {
    if let Some(at) = code.find("::=") {
        return Fault::new(at, THUE.0, THUE.1);
    }
    match textbook::first_arrow(code) {
        Some((arrow, _)) => {
            let hint = "write `left -> .right` to halt; the `textbook` dialect reads this arrow as it is";
            Fault::new(arrow.start, format!("`{}` is not an arrow in `markov`", &code[arrow]), hint)
        }
        None => Fault::new(0, "the line has no `->`", "write `left -> right`, or put `#` first on a remark's line"),
    }
}

pub(super) fn print(rule: Rule<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "{} -> {}{}", rule.left, if rule.effect.halts() { "." } else { "" }, rule.right)
}
