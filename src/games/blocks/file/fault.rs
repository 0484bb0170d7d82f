//! What can be wrong with a level file, and where.

use crate::games::blocks::NotationError;
use crate::text::{self, NotUtf8};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub cause: Cause,
}

impl Fault {
    /// Such as `3:14: level "swap": a pattern cannot be empty`.
    pub fn in_level(&self, name: &str) -> String {
        format!("{}:{}: level {name:?}: {}", self.line, self.column, self.cause)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    NotUtf8(NotUtf8),
    #[error("the file is empty")]
    EmptyFile,
    #[error("not valid JSON: {0}")]
    NotJson(String),
    #[error("{what} must be {shape}")]
    Shape { what: &'static str, shape: &'static str },
    #[error("the field `{0}` is missing")]
    Missing(&'static str),
    #[error("{0} is empty")]
    Empty(&'static str),
    #[error("{0:?} is given twice")]
    Repeated(String),
    #[error("`{field}` must be a whole number from 1 to {most}")]
    OutOfRange { field: &'static str, most: usize },
    #[error("{what} {text:?}: {cause}")]
    Notation { what: &'static str, text: String, cause: NotationError },
    #[error("row {row:?} is {} blocks wide, and `max_cols` is {max_cols}", row.len())]
    TooWide { row: String, max_cols: usize },
    #[error("there are {rows} rows, and `max_rows` is {max_rows}")]
    TooManyRows { rows: usize, max_rows: usize },
    #[error("{0:?} cannot name a rotating block; use one letter")]
    NotLetter(String),
    #[error("the block type {0:?} is unknown; the only one is \"RotatingColors\"")]
    UnknownType(String),
}

/// A fault at a byte offset of the file.
pub(super) struct Unplaced {
    pub offset: usize,
    pub cause: Cause,
}

/// Turns offsets into lines and columns, in one pass if they come in order.
pub(super) struct Places<'a> {
    document: &'a [u8],
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Places<'a> {
    pub fn new(document: &'a [u8]) -> Self {
        Self { document, offset: 0, line: 1, column: 1 }
    }

    pub fn place(&mut self, Unplaced { offset, cause }: Unplaced) -> Fault {
        let offset = offset.min(self.document.len());
        if offset < self.offset {
            *self = Self::new(self.document);
        }
        let (lines, column) = text::place_after(&self.document[self.offset..offset]);
        self.column = if lines == 1 { self.column + column - 1 } else { column };
        (self.offset, self.line) = (offset, self.line + lines - 1);
        Fault { line: self.line, column: self.column, cause }
    }
}
