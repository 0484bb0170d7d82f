//! One go at a level: the game, and what the player has picked or been told.

use ratatui::crossterm::event::KeyCode;
use strew::games::blocks::game::{Game, Played};
use strew::games::blocks::hint::{Advice, Hint, Stage, advise};
use strew::games::blocks::solver::Verdict;
use strew::games::blocks::{Choice, Level, Move, Rules};

use super::par::Par;
use crate::cli::commands::blocks::Budget;
use crate::cli::report::counted;

pub struct Attempt {
    pub game: Game,
    pub par: Par,
    pub cursor: Choice,
    /// The move that is being previewed. Its replacement is the one under the cursor.
    pub picked: Option<Move>,
    pub hint: Option<Hint>,
    pub message: String,
    budget: Budget,
}

impl Attempt {
    pub fn new(level: Level, budget: Budget) -> Self {
        let (par, cursor) = (Par::new(&level, budget.positions), Choice { rule: 0, replacement: 0 });
        let mut attempt =
            Self { game: Game::new(level), par, cursor, picked: None, hint: None, message: String::new(), budget };
        attempt.settle(String::new());
        attempt
    }

    pub fn rules(&self) -> &Rules {
        &self.game.level().rules
    }

    pub fn can_apply(&self, choice: Choice) -> bool {
        self.rules().can_apply(self.game.position(), choice)
    }

    /// The moves with the replacement under the cursor.
    pub fn moves(&self) -> Vec<Move> {
        self.rules().moves_with(self.game.position(), self.cursor).collect()
    }

    pub fn press(&mut self, key: KeyCode) {
        match (key, self.picked) {
            (KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k'), _) => self.move_cursor(false),
            (KeyCode::Down | KeyCode::Tab | KeyCode::Char('j'), _) => self.move_cursor(true),
            (KeyCode::Left | KeyCode::Right | KeyCode::Enter | KeyCode::Char(' '), None) => self.pick(self.cursor),
            (KeyCode::Left, Some(step)) => self.picked = neighbour(&self.moves(), step, false),
            (KeyCode::Right, Some(step)) => self.picked = neighbour(&self.moves(), step, true),
            (KeyCode::Enter | KeyCode::Char(' '), Some(step)) => self.apply(step),
            (KeyCode::Char(digit @ '1'..='9'), _) => {
                let choice = self.rules().choices().nth(digit as usize - '1' as usize);
                choice.into_iter().for_each(|choice| self.pick(choice));
            }
            (KeyCode::Esc, _) => self.settle(String::new()),
            (KeyCode::Char('u') | KeyCode::Backspace, _) => {
                let undone = self.game.undo();
                self.settle(if undone { "" } else { "This is the start of the row." }.to_owned());
            }
            (KeyCode::Char('r'), _) => {
                self.game.start_row();
                self.settle(String::new());
            }
            (KeyCode::Char('h'), _) => self.give_hint(),
            _ => {}
        }
    }

    fn move_cursor(&mut self, forward: bool) {
        let usable: Vec<Choice> = self.rules().choices().filter(|&choice| self.can_apply(choice)).collect();
        match (neighbour(&usable, self.cursor, forward), self.picked) {
            (Some(choice), Some(_)) => self.pick(choice),
            (Some(choice), None) => self.cursor = choice,
            (None, _) => {}
        }
    }

    pub fn pick(&mut self, choice: Choice) {
        let (rules, position) = (self.rules(), self.game.position());
        let first = rules.moves_with(position, choice).next();
        self.message = match first {
            Some(_) if self.hint.is_some() => self.message.clone(),
            Some(_) => String::new(),
            None if self.is_stuck() => return,
            None if rules.matches(position, choice).next().is_none() => "That rule matches nowhere.".to_owned(),
            None => format!("That would make the row wider than {}.", counted(rules.max_cols, "block")),
        };
        self.picked = first;
        self.cursor = first.map_or(self.cursor, |step| step.choice);
    }

    /// The match that starts at `column`, or else the nearest that covers it.
    fn move_at(&self, column: usize) -> Option<Move> {
        self.picked?;
        self.moves().into_iter().rfind(|&step| self.rules().matched(step).contains(&column))
    }

    pub fn point_at(&mut self, column: usize) {
        self.picked = self.move_at(column).or(self.picked);
    }

    pub fn click_block(&mut self, column: usize) {
        match self.move_at(column) {
            Some(step) => self.apply(step),
            None if self.picked.is_some() => self.message = "The rule does not match there.".to_owned(),
            None if self.is_stuck() => {}
            None => self.message = "Pick a replacement first.".to_owned(),
        }
    }

    fn apply(&mut self, step: Move) {
        let message = match self.game.play(step) {
            Ok(Played::Cleared { row, moves }) if !self.game.is_cleared() => {
                format!("Row cleared in {}.", against(moves, self.par.row(row).and_then(Verdict::fewest)))
            }
            Ok(_) => String::new(),
            Err(error) => error.to_string(),
        };
        self.settle(message);
    }

    fn is_stuck(&self) -> bool {
        self.rules().moves(self.game.position()).next().is_none()
    }

    /// Starts afresh on a position.
    fn settle(&mut self, message: String) {
        (self.picked, self.hint, self.message) = (None, None, message);
        if !self.can_apply(self.cursor) {
            self.move_cursor(true);
        }
        if self.is_stuck() && !self.game.is_cleared() {
            self.message = "No rule applies. u undoes a move, and r restarts the row.".to_owned();
        }
    }

    fn give_hint(&mut self) {
        let advice = match self.hint.take() {
            Some(mut hint) => {
                hint.advance();
                Some(Advice::Move(hint))
            }
            None => advise(&mut self.game, self.budget.positions),
        };
        self.message = match advice {
            Some(Advice::Move(hint)) => return self.reveal(hint),
            Some(Advice::Undo(moves)) => format!("A dead end. Undo {}.", counted(moves, "move")),
            Some(Advice::DeadEnd) => "A dead end. Undo, and ask again.".to_owned(),
            Some(Advice::Hopeless) => "This row has no solution, even from its start.".to_owned(),
            Some(Advice::Unknown) => format!("No hint: {}.", self.budget.ran_out()),
            None => return,
        };
    }

    fn reveal(&mut self, hint: Hint) {
        let Hint { step, stage, moves_left, .. } = hint;
        let (cursor, picked, words) = match stage {
            Stage::Rule => {
                let usable = |choice: &Choice| choice.rule == step.choice.rule && self.can_apply(*choice);
                (self.rules().choices().find(usable).unwrap_or(step.choice), None, "use the marked rule")
            }
            Stage::Replacement => (step.choice, None, "use the marked replacement"),
            Stage::Place => (step.choice, Some(step), "apply it here"),
            Stage::Play => {
                self.cursor = step.choice;
                self.apply(step);
                if moves_left > 1 {
                    self.message = format!("Hint: played. {} to go.", counted(moves_left - 1, "move"));
                }
                return;
            }
        };
        self.message = format!("Hint: {words}. {} to go.", counted(moves_left, "move"));
        (self.cursor, self.picked, self.hint) = (cursor, picked, Some(hint));
    }
}

/// The item after or before `current` in a sorted list, round the ends.
fn neighbour<T: Copy + Ord>(items: &[T], current: T, forward: bool) -> Option<T> {
    match forward {
        true => items.iter().find(|&&item| item > current).or(items.first()).copied(),
        false => items.iter().rfind(|&&item| item < current).or(items.last()).copied(),
    }
}

/// Such as `5 moves; the fewest possible is 4`.
pub fn against(moves: usize, fewest: Option<usize>) -> String {
    let made = counted(moves, "move");
    match fewest {
        Some(fewest) if fewest == moves => format!("{made}, the fewest possible"),
        Some(fewest) => format!("{made}; the fewest possible is {fewest}"),
        None => made,
    }
}
