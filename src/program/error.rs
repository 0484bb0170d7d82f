//! What is wrong with a program, and where.

use std::borrow::Cow;
use std::fmt;

use super::Rule;
use crate::text;

/// A file that is no program at all has a fault on every line; the first hundred say enough.
const MOST_DIAGNOSTICS: usize = 100;

/// An error or a warning about one place in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Why source is not a program. It holds at least one [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    diagnostics: Vec<Diagnostic>,
    omitted: usize,
}

impl ParseError {
    pub(super) fn empty() -> Self {
        Self { diagnostics: Vec::new(), omitted: 0 }
    }

    /// `allowed` is the part of the source that fits in the limit.
    pub(super) fn too_large(allowed: &[u8]) -> Self {
        let (line, column) = text::place_after(allowed);
        let limit = match allowed.len() >> 10 {
            kib @ ..1024 => format!("{kib} KiB for a judged program"),
            kib => format!("{} MiB", kib >> 10),
        };
        let message = format!("the program is larger than the limit of {limit}");
        let hint = "no flag raises this limit".to_owned();
        Self { diagnostics: vec![Diagnostic { line, column, message, hint }], omitted: 0 }
    }

    #[cold]
    pub(super) fn add(&mut self, number: usize, line: &str, fault: Fault) {
        if self.diagnostics.len() < MOST_DIAGNOSTICS {
            self.diagnostics.push(fault.locate(number, line));
        } else {
            self.omitted += 1;
        }
    }

    /// The faults in the order of their lines, one a line, up to a hundred.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many more faulty lines there are.
    pub fn omitted(&self) -> usize {
        self.omitted
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().take(1).try_for_each(|first| first.fmt(f))?;
        match self.diagnostics.len() + self.omitted {
            0 | 1 => Ok(()),
            all => write!(f, " (and {} more)", all - 1),
        }
    }
}

impl std::error::Error for ParseError {}

/// A [`Diagnostic`] as a line's parser sees it: at a byte offset, in a line whose number it does not know.
pub(crate) struct Fault {
    offset: usize,
    message: Cow<'static, str>,
    hint: &'static str,
}

impl Fault {
    pub(crate) fn new(offset: usize, message: impl Into<Cow<'static, str>>, hint: &'static str) -> Self {
        Self { offset, message: message.into(), hint }
    }

    pub(super) fn long_side(rule: Rule<'_>, limit: usize) -> Self {
        let (side, length) =
            if rule.left.len() > limit { ("left", rule.left.len()) } else { ("right", rule.right.len()) };
        let message = format!("the {side} side is {length} bytes, over the limit of {limit} for a judged program");
        Self::new(0, message, "no flag raises this limit; split the rule")
    }

    /// Bytes that are not UTF-8 matter only in the first `code_length` of a line; the rest is a remark.
    pub(super) fn check_encoding(line: &[u8], code_length: usize) -> Result<(), Self> {
        let good = line.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
        match text::utf8(line) {
            Err(error) if good < code_length => Err(Self::new(good, error.to_string(), "save the file as UTF-8")),
            _ => Ok(()),
        }
    }

    pub(crate) fn locate(self, number: usize, line: &str) -> Diagnostic {
        let (_, column) = text::place_after(&line.as_bytes()[..self.offset.min(line.len())]);
        Diagnostic { line: number, column, message: self.message.into_owned(), hint: self.hint.to_owned() }
    }
}
