//! `left -> right` as courses and encyclopedias print it: numbered, quoted, and with any of their arrows.

use std::fmt;
use std::ops::Range;

use super::{Effect, Fault, Rule};

/// Each arrow, and whether it halts.
const ARROWS: [(&str, bool); 6] = [("|->", true), ("->", false), ("→", false), ("=>", true), ("⇒", true), ("↦", true)];
pub(crate) const HALTING_DOTS: [char; 4] = ['.', '·', '⋅', '•'];
pub(crate) const EMPTY_WORDS: [&str; 3] = ["ε", "λ", "Λ"];
/// Word processors mix these up, so any of them closes any other.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The length of the arrow that `text` starts with, and whether it halts.
fn arrow_at(text: &str) -> Option<(usize, bool)> {
    ARROWS.iter().find(|(arrow, _)| text.starts_with(arrow)).map(|&(arrow, halts)| (arrow.len(), halts))
}

pub(crate) fn first_arrow(text: &str) -> Option<(Range<usize>, bool)> {
    text.char_indices().find_map(|(at, c)| {
        // `|` is a common symbol, so `a|->b` rewrites `a|`.
        let is_symbol = c == '|' && at > 0 && !text[..at].ends_with(char::is_whitespace);
        arrow_at(&text[at..]).filter(|_| !is_symbol).map(|(length, halts)| (at..at + length, halts))
    })
}

pub(super) fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with("//") || first_arrow(line).is_none()
}

/// What follows `1.` or `1)` and white space, if `text` starts so.
pub(crate) fn after_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = rest.strip_prefix(['.', ')']).filter(|_| rest.len() < text.len())?;
    rest.starts_with(char::is_whitespace).then(|| rest.trim_start())
}

/// A quoted side at the start of `text`, and what follows it. The closing quote is the first that is followed by an
/// arrow or by nothing, so a quote can itself be quoted.
pub(crate) fn quoted(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(QUOTES)?;
    inside.match_indices(QUOTES).find_map(|(at, quote)| {
        let rest = inside[at + quote.len()..].trim_start();
        (rest.is_empty() || arrow_at(rest).is_some()).then_some((&inside[..at], rest))
    })
}

fn bare(side: &str) -> &str {
    if EMPTY_WORDS.contains(&side) { "" } else { side }
}

pub(super) fn parse(line: &str) -> Result<Option<Rule<'_>>, Fault> {
    if line.trim_start().starts_with("//") {
        return Ok(None);
    }
    // Every piece below is an end of `line`, so its length tells where it starts.
    let line = line.trim_end();
    let text = after_number(line.trim_start()).unwrap_or(line.trim_start());
    let (quoted_left, text) = match quoted(text) {
        Some((left, rest)) if !rest.is_empty() => (Some(left), rest),
        _ => (None, text),
    };
    let Some((arrow, halting_arrow)) = first_arrow(text) else { return Ok(None) };
    let left = quoted_left.unwrap_or_else(|| bare(text[..arrow.start].trim_end()));
    let text = text[arrow.end..].trim_start();
    let dotted = text.strip_prefix(HALTING_DOTS).map(str::trim_start);
    let text = dotted.unwrap_or(text);
    let (right, unquoted) = quoted(text).unwrap_or((bare(text), text));
    if let Some((second, _)) = first_arrow(unquoted) {
        let hint = "put each rule on its own line, and double quotes round a side that holds an arrow";
        return Err(Fault::new(line.len() - unquoted.len() + second.start, "a rule has only one arrow", hint));
    }
    let effect = if halting_arrow || dotted.is_some() { Effect::ReplaceAndHalt } else { Effect::Replace };
    Ok(Some(Rule { effect, ..Rule::plain(left, right) }))
}

pub(super) fn print(rule: Rule<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let spell = |side: &str| {
        let is_plain = !side.contains(|c: char| c.is_whitespace() || QUOTES.contains(&c))
            && !side.starts_with(HALTING_DOTS)
            && !is_special(side);
        match side {
            "" => "ε".to_owned(),
            _ if is_plain => side.to_owned(),
            _ => format!("\"{side}\""),
        }
    };
    writeln!(f, "{} -> {}{}", spell(rule.left), if rule.effect.halts() { "." } else { "" }, spell(rule.right))
}

/// Whether a bare `side` would be read as a remark, a number, an arrow or the empty word.
fn is_special(side: &str) -> bool {
    side.starts_with("//")
        || after_number(&format!("{side} ")).is_some()
        || first_arrow(side).is_some()
        || EMPTY_WORDS.contains(&side)
}
