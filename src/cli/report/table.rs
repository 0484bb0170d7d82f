//! Columns of text.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::cli::output::{STRONG, paint};

/// The columns that `text` takes on a screen, its colours apart.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(str::width).sum()
}

#[derive(Default)]
pub struct Table {
    right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` is that of a right-aligned column. If all are blank, there is no heading row.
    pub fn new<S: AsRef<str>>(headings: &[S]) -> Self {
        let titles = headings.iter().map(|heading| heading.as_ref().trim_start_matches('>'));
        let mut table =
            Self { right_aligned: headings.iter().map(|it| it.as_ref().starts_with('>')).collect(), rows: Vec::new() };
        if titles.clone().any(|title| !title.is_empty()) {
            table.row(
                titles.map(|title| if title.is_empty() { String::new() } else { paint(STRONG, title).to_string() }),
            );
        }
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub fn write(&self, out: &mut dyn Write, indent: &str) -> io::Result<()> {
        let widest = |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max();
        let widths: Vec<usize> = (0..self.right_aligned.len()).map(|column| widest(column).unwrap_or(0)).collect();
        for row in &self.rows {
            let mut line = indent.to_owned();
            for ((cell, &column_width), &right) in row.iter().zip(&widths).zip(&self.right_aligned) {
                let padding = " ".repeat(column_width - width(cell));
                line.extend(if right { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
