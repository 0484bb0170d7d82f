//! The fewest moves for each row of a level, searched for while the player plays.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use strew::games::blocks::solver::{Verdict, solve};
use strew::games::blocks::{Level, Position};

/// Searches of this size end too soon to be noticed.
const INSTANT_BUDGET: usize = 50_000;

pub struct Par {
    /// `None` while the search goes on.
    rows: Vec<Option<Verdict>>,
    late: Receiver<(usize, Verdict)>,
}

impl Par {
    pub fn new(level: &Level, budget: usize) -> Self {
        let mut allowance = INSTANT_BUDGET;
        let mut rows = vec![None; level.rows.len()];
        for (row, known) in level.rows.iter().zip(&mut rows).rev() {
            let search = solve(&level.rules, &Position::start(row), allowance.min(budget));
            allowance = allowance.saturating_sub(search.positions);
            *known = Some(search.verdict).filter(|verdict| *verdict != Verdict::Unknown);
        }
        let (sender, late) = mpsc::channel();
        let open: Vec<usize> = (0..rows.len()).rev().filter(|&row| rows[row].is_none()).collect();
        if !open.is_empty() {
            let level = level.clone();
            let verdict = move |row: usize| solve(&level.rules, &Position::start(&level.rows[row]), budget).verdict;
            // Sending fails once the level is left, which ends the thread.
            thread::spawn(move || open.into_iter().try_for_each(|row| sender.send((row, verdict(row)))));
        }
        Self { rows, late }
    }

    /// Takes in the searches that have ended, and returns whether there were any.
    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        for (row, verdict) in self.late.try_iter() {
            (self.rows[row], changed) = (Some(verdict), true);
        }
        changed
    }

    pub fn row(&self, row: usize) -> Option<&Verdict> {
        self.rows[row].as_ref()
    }

    pub fn total(&self) -> Option<usize> {
        self.rows.iter().map(|verdict| verdict.as_ref()?.fewest()).sum()
    }
}
