//! What is wrong, or odd, about a level that is well formed.

use std::collections::BTreeSet;

use super::solver::{Verdict, solve};
use super::{Block, Colour, Level, Position};

/// Rows count from 1, in the file's order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Finding {
    #[error("row {0} is empty")]
    EmptyRow(usize),
    #[error("row {number}, {row:?}, has no solution")]
    Unsolvable { number: usize, row: String },
    #[error("it is unknown whether row {number}, {row:?}, has a solution")]
    Unknown { number: usize, row: String },
    #[error("`num_moves` gives {stated} for row {number}, {row:?}, but the fewest possible is {fewest}")]
    RowMisstated { number: usize, row: String, stated: usize, fewest: usize },
    #[error("`num_moves` is {stated}, but the fewest possible for all rows together is {fewest}")]
    TotalMisstated { stated: usize, fewest: usize },
    #[error("{choice} never applies: it is wider than `max_cols`")]
    TooWide { choice: String },
    #[error("pattern {pattern:?} never matches: no block ever shows {colour:?}")]
    AbsentColour { pattern: String, colour: char },
}

impl Finding {
    /// Whether the level is certainly bad.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::EmptyRow(_) | Self::Unsolvable { .. })
    }
}

/// A level that is marked `no_verify` gets only the checks that need no search.
pub fn check(level: &Level, budget: usize) -> Vec<Finding> {
    let rules = &level.rules;
    let empty = level.rows.iter().zip(1..).filter(|(row, _)| row.is_empty());
    let empty = empty.map(|(_, number)| Finding::EmptyRow(number));
    let searched = if level.no_verify { Vec::new() } else { search_rows(level, budget) };
    let too_wide =
        rules.choices().filter(|&it| rules.pattern(it).len().max(rules.replacement(it).len()) > rules.max_cols);
    let too_wide = too_wide.map(|choice| Finding::TooWide { choice: rules.choice_text(choice) });
    let present = colours_present(level);
    let absent = rules.list.iter().enumerate().filter_map(|(index, rule)| {
        let colour = rule.pattern.iter().flatten().find(|colour| !present.contains(colour))?;
        Some(Finding::AbsentColour { pattern: rules.pattern_text(index), colour: colour.letter() })
    });
    empty.chain(searched).chain(too_wide).chain(absent).collect()
}

fn search_rows(level: &Level, budget: usize) -> Vec<Finding> {
    let verdict = |row: &Vec<Block>| solve(&level.rules, &Position::start(row), budget).verdict;
    let verdicts: Vec<Verdict> = level.rows.iter().map(verdict).collect();
    let rows = verdicts.iter().enumerate().filter_map(|(index, verdict)| {
        let (number, row) = (index + 1, level.rules.row_text(&level.rows[index]));
        match verdict {
            Verdict::Solved(moves) => {
                let stated = level.stated_for_row(index).filter(|&stated| stated != moves.len())?;
                Some(Finding::RowMisstated { number, row, stated, fewest: moves.len() })
            }
            Verdict::Unsolvable => Some(Finding::Unsolvable { number, row }),
            Verdict::Unknown => Some(Finding::Unknown { number, row }),
        }
    });
    let mut findings: Vec<Finding> = rows.collect();
    if findings.is_empty()
        && let (Some(stated), Some(fewest)) = (level.stated_total(), verdicts.iter().map(Verdict::fewest).sum())
        && stated != fewest
    {
        findings.push(Finding::TotalMisstated { stated, fewest });
    }
    findings
}

fn colours_present(level: &Level) -> BTreeSet<Colour> {
    let mut colours = BTreeSet::new();
    for block in level.rows.iter().flatten().copied().chain(level.rules.new_blocks()) {
        match block {
            Block::Plain(colour) => colours.extend([colour]),
            Block::Rotating(rotor) => colours.extend(&level.rules.rotors[usize::from(rotor)].cycle),
        }
    }
    colours
}
