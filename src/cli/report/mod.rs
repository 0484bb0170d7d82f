//! Reports for people. Text that came from a user goes through `escape`, here or in the caller.

pub mod diagnostics;
pub mod excerpt;
pub mod limits;
pub mod plot;
pub mod summary;
pub mod table;
pub mod trace;
pub mod verdict;

use strew::text::escape;

/// `12345` as `12,345`.
pub fn grouped(number: impl TryInto<u64>) -> String {
    let mut digits = number.try_into().unwrap_or(u64::MAX).to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `1 rule`, `2 rules`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `1`, `1 and 2`, `1, 2 and 3`.
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A pack's own words, in which a line break is meant as one.
pub fn prose(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}
