//! The part of a long string that matters, on one line.

use std::ops::Range;

use serde::Serialize;

use super::styled::{Text, Tone, plain};
use super::words::grouped;
use crate::text::escape;

/// Characters kept on each side of the marked part, and at each end of it.
const CONTEXT: usize = 24;
/// Characters kept at the far ends of the string.
const TIP: usize = 8;

/// `text` escaped, with all but its first `head` and last `tail` characters left out if that shortens it.
fn elide(text: &str, head: usize, tail: usize) -> Text {
    let start = text.char_indices().nth(head).map_or(text.len(), |(at, _)| at);
    let end = text.char_indices().rev().take(tail).last().map_or(text.len(), |(at, _)| at);
    if end < start + 16 {
        return plain(escape(text));
    }
    let left_out = format!("…{} bytes…", grouped(end - start));
    plain(escape(&text[..start])).toned(Tone::Faint, left_out).plain(escape(&text[end..]))
}

impl Text {
    /// A user's string, escaped, with the middle of a long one left out.
    pub fn shortened(string: &str) -> Self {
        elide(string, 2 * CONTEXT, CONTEXT)
    }

    /// Like [`Text::shortened`], in double quotes.
    pub fn quoted(string: &str) -> Self {
        plain("\"").then(&Self::shortened(string)).plain("\"")
    }
}

/// A string cut round a marked part. Each piece is escaped and kept short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// What comes before the marked part.
    pub before: Text,
    /// The marked part, which may be empty.
    pub marked: Text,
    /// The rest.
    pub after: Text,
}

impl Excerpt {
    pub(super) fn new(text: &str, marked: Range<usize>) -> Self {
        let start = (0..=marked.start.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let end = (marked.end.max(start)..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        Self {
            before: elide(&text[..start], TIP, CONTEXT),
            marked: elide(&text[start..end], CONTEXT, TIP),
            after: elide(&text[end..], CONTEXT, TIP),
        }
    }

    /// Two strings, each with the part marked that lies between their common start and their common end.
    pub(super) fn differences(one: &str, other: &str) -> [Self; 2] {
        let common = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let start: usize = common(&mut one.chars().zip(other.chars()));
        let end: usize = common(&mut one[start..].chars().rev().zip(other[start..].chars().rev()));
        [one, other].map(|text| Self::new(text, start..text.len() - end))
    }

    pub(super) fn text(&self, tone: Tone) -> Text {
        self.before.clone().then_in(tone, &self.marked).then(&self.after)
    }

    /// A line that points at the marked part when it is written under [`Excerpt::text`].
    pub(super) fn underline(&self, tone: Tone) -> Text {
        plain(" ".repeat(self.before.width())).toned(tone, "^".repeat(self.marked.width().max(1)))
    }
}
