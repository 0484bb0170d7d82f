//! A string as the page draws it: a row of tiles, of which some may be marked.

use std::ops::Range;

use serde::Serialize;
use strew::explain::{Excerpt, Moment, Span, Text, Tone};
use strew::text::escape;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Plain,
    /// What the last step wrote.
    Written,
    /// Words that stand for what is left out.
    Gap,
}

#[derive(Default, Serialize)]
pub struct Strip {
    before: Vec<(Kind, String)>,
    /// A mark may be empty, and so stand between two symbols.
    marked: Option<Vec<(Kind, String)>>,
    after: Vec<(Kind, String)>,
}

fn pieces(text: &Text) -> Vec<(Kind, String)> {
    let piece = |span: &Span| match span {
        Span::Words(Tone::Faint, words) => Some((Kind::Gap, words.clone())),
        Span::Words(_, words) => Some((Kind::Plain, words.clone())),
        _ => None,
    };
    text.spans().iter().filter_map(piece).collect()
}

impl Strip {
    pub fn shortened(string: &str) -> Self {
        Self { before: pieces(&Text::shortened(string)), ..Self::default() }
    }

    pub fn of_excerpt(excerpt: &Excerpt) -> Self {
        Self { before: pieces(&excerpt.before), marked: Some(pieces(&excerpt.marked)), after: pieces(&excerpt.after) }
    }

    /// The `columns` of a moment's string, counted in characters, with its match marked.
    pub fn of_moment(Moment { text, matched, written, .. }: &Moment, columns: Range<usize>) -> Self {
        let [start, end] =
            [columns.start, columns.end].map(|it| text.char_indices().nth(it).map_or(text.len(), |it| it.0));
        let written = written.clone().unwrap_or_default();
        let pieces = |from: usize, to: usize| {
            let (first, last) = (written.start.clamp(from, to), written.end.clamp(from, to));
            let parts = [(Kind::Plain, from..first), (Kind::Written, first..last), (Kind::Plain, last..to)];
            let parts = parts.into_iter().filter(|(_, bytes)| !bytes.is_empty());
            parts.map(|(kind, bytes)| (kind, escape(&text[bytes]).into_owned())).collect::<Vec<_>>()
        };
        let matched = matched.as_ref().filter(|it| it.end >= start && it.start <= end);
        let (first, last) = matched.map_or((end, end), |it| (it.start.max(start), it.end.min(end)));
        let mut strip = Self {
            before: pieces(start, first),
            marked: matched.map(|_| pieces(first, last)),
            after: pieces(last, end),
        };
        strip.after.extend((end < text.len()).then(|| (Kind::Gap, "…".to_owned())));
        strip
    }
}
