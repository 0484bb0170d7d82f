//! The rules of `strew screen`: instructions for a screen of pixels, compiled to a rewrite program.

mod compile;
mod font;
mod parse;
mod size;
mod token;

pub use compile::{Compiled, RunError, compile};
pub use parse::{Cause, LineError, MOST_STEPS, Script};
pub use size::{InvalidSize, Size};

/// What the instructions leave on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    rows: Vec<String>,
}

impl Screen {
    /// The rows from the top, with `#` for a lit pixel and `.` for a dark one.
    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// The column and row of each lit pixel.
    pub fn lit(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)))
    }

    /// The letters that the screen spells, a line for every six rows. An unknown shape is `?`, a dark cell a space.
    pub fn text(&self) -> String {
        font::read(&self.rows)
    }
}
