//! The part of a long string that matters, on one line.

use std::ops::Range;

use anstyle::Style;
use strew::text::escape;

use super::grouped;
use super::table::width;
use crate::cli::output::{FAINT, paint};

/// Characters kept on each side of the marked part, and at each end of it.
const CONTEXT: usize = 24;
/// Characters kept at the far ends of the string.
const TIP: usize = 8;

/// `text` escaped, with all but its first `head` and last `tail` characters left out if that shortens it.
fn elide(text: &str, head: usize, tail: usize) -> String {
    let start = text.char_indices().nth(head).map_or(text.len(), |(at, _)| at);
    let end = text.char_indices().rev().take(tail).last().map_or(text.len(), |(at, _)| at);
    if end < start + 16 {
        return escape(text).into_owned();
    }
    format!(
        "{}{}{}",
        escape(&text[..start]),
        paint(FAINT, format!("…{} bytes…", grouped(end - start))),
        escape(&text[end..])
    )
}

/// `text` escaped, with the middle of a long one left out.
pub fn shortened(text: &str) -> String {
    elide(text, 2 * CONTEXT, CONTEXT)
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// A string cut into what comes before a marked part, that part, and the rest. Each is escaped and kept short.
pub struct Excerpt {
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Excerpt {
    pub fn new(text: &str, marked: Range<usize>) -> Self {
        Self {
            before: elide(&text[..marked.start], TIP, CONTEXT),
            after: elide(&text[marked.end..], CONTEXT, TIP),
            marked: elide(&text[marked], CONTEXT, TIP),
        }
    }

    pub fn painted(&self, style: Style) -> String {
        format!("{}{}{}", self.before, paint(style, &self.marked), self.after)
    }

    /// A line that points at the marked part when it is written under [`Excerpt::painted`].
    pub fn underline(&self, style: Style) -> String {
        format!("{}{}", " ".repeat(width(&self.before)), paint(style, "^".repeat(width(&self.marked).max(1))))
    }
}

/// Two strings, each with the part marked that lies between their common start and their common end.
pub fn differences(one: &str, other: &str) -> [Excerpt; 2] {
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start: usize = common(&mut one.chars().zip(other.chars()));
    let end: usize = common(&mut one[start..].chars().rev().zip(other[start..].chars().rev()));
    [one, other].map(|text| Excerpt::new(text, start..text.len() - end))
}

/// The first so many characters of `text`, escaped.
pub fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", escape(&text[..end])),
        None => escape(text).into_owned(),
    }
}
