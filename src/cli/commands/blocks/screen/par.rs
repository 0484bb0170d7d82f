//! The longer searches for a level's par, which go on while the player plays.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use strew::games::blocks::Position;
use strew::games::blocks::attempt::Attempt;
use strew::games::blocks::par::Par;
use strew::games::blocks::solver::{Verdict, solve};

pub struct LateSearches(Receiver<(usize, Verdict)>);

impl LateSearches {
    pub fn start(attempt: &Attempt, budget: usize) -> Self {
        let (sender, late) = mpsc::channel();
        let open = attempt.par.open_rows();
        if !open.is_empty() {
            let level = attempt.game.level().clone();
            let verdict = move |row: usize| solve(&level.rules, &Position::start(&level.rows[row]), budget).verdict;
            // Sending fails once the level is left, which ends the thread.
            thread::spawn(move || open.into_iter().try_for_each(|row| sender.send((row, verdict(row)))));
        }
        Self(late)
    }

    /// Passes on the searches that have ended, and returns whether there were any.
    pub fn poll(&self, par: &mut Par) -> bool {
        let mut changed = false;
        for (row, verdict) in self.0.try_iter() {
            par.learn(row, verdict);
            changed = true;
        }
        changed
    }
}
