//! Numbers and lists as reports write them.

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

/// The first so many characters of `text`, [escaped](crate::text::escape).
pub fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", crate::text::escape(&text[..end])),
        None => crate::text::escape(text).into_owned(),
    }
}

/// A string in quotes for a message of one line, cut if it is long.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(12) {
        Some((end, _)) => format!("\"{}…\" ({} bytes)", &text[..end], text.len()),
        None => format!("\"{text}\""),
    }
}
