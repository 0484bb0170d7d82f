//! Words with their emphasis, for any front end to draw.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::Dialect;

/// What a stretch of a report is, so that it can be given a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// Ordinary words.
    Plain,
    /// A heading.
    Strong,
    /// A note on the report itself, such as what it leaves out.
    Faint,
    /// What is right.
    Good,
    /// What is wrong.
    Bad,
    /// What to look at: a match, or a warning.
    Notice,
}

/// Something that the reader could ask for. Only the front end knows how, so it supplies the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Remedy {
    /// A higher limit on steps.
    MoreSteps,
    /// A higher limit on length.
    MoreLength,
    /// A higher limit on work.
    MoreWork,
    /// The steps that a trace leaves out.
    WholeTrace,
    /// Reading the program in this dialect.
    Dialect(Dialect),
}

/// One piece of a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Span {
    /// Words in one tone.
    Words(Tone, String),
    /// A place where a remedy can be offered. The text is whole without it.
    Remedy(Remedy),
}

/// Words for a fixed-width display. It prints as its words alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Text(Vec<Span>);

impl Text {
    /// Its pieces, in order.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// The columns that a text of one line takes.
    pub fn width(&self) -> usize {
        self.words().map(str::width).sum()
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| match span {
            Span::Words(_, words) => Some(words.as_str()),
            Span::Remedy(_) => None,
        })
    }

    pub(super) fn toned(mut self, tone: Tone, words: impl Into<String>) -> Self {
        match (self.0.last_mut(), words.into()) {
            (_, words) if words.is_empty() => {}
            (Some(Span::Words(last, before)), words) if *last == tone => before.push_str(&words),
            (_, words) => self.0.push(Span::Words(tone, words)),
        }
        self
    }

    pub(super) fn plain(self, words: impl Into<String>) -> Self {
        self.toned(Tone::Plain, words)
    }

    pub(super) fn remedy(mut self, remedy: Option<Remedy>) -> Self {
        self.0.extend(remedy.map(Span::Remedy));
        self
    }

    pub(super) fn then(self, more: &Self) -> Self {
        self.then_in(Tone::Plain, more)
    }

    /// Adds `more`, with its plain words in `tone`.
    pub(super) fn then_in(self, tone: Tone, more: &Self) -> Self {
        more.0.iter().fold(self, |text, span| match span {
            Span::Words(Tone::Plain, words) => text.toned(tone, words),
            Span::Words(own, words) => text.toned(*own, words),
            Span::Remedy(remedy) => text.remedy(Some(*remedy)),
        })
    }
}

pub(super) fn plain(words: impl Into<String>) -> Text {
    Text::default().plain(words)
}

pub(super) fn toned(tone: Tone, words: impl Into<String>) -> Text {
    Text::default().toned(tone, words)
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().try_for_each(|words| f.write_str(words))
    }
}
