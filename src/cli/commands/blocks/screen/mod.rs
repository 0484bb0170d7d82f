//! The full-screen game: which level is up, and what keys and clicks mean.

mod attempt;
mod board;
mod course;
mod panel;
mod par;
#[cfg(test)]
mod tests;
mod tiles;
mod view;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use strew::games::blocks::generate::GenerateError;

use super::Budget;
use super::progress::Progress;
use crate::cli::terminal::{App, Flow};
use attempt::Attempt;
pub use course::Course;
use course::endless_number;
use panel::{Target, Targets};

const PAGE: isize = 10;

/// Applies a change to the stored progress.
pub type Save = fn(&dyn Fn(&mut Progress)) -> Result<(), String>;

pub struct Screen {
    course: Course,
    index: usize,
    attempt: Attempt,
    /// The level under the cursor, while the list of levels is up.
    menu: Option<usize>,
    progress: Progress,
    save: Save,
    pub save_failure: Option<String>,
    budget: Budget,
    /// What the mouse can reach in the picture last drawn.
    targets: Targets,
}

impl Screen {
    pub fn new(
        mut course: Course,
        index: usize,
        progress: Progress,
        save: Save,
        budget: Budget,
    ) -> Result<Self, GenerateError> {
        let (attempt, targets) = (Attempt::new(course.level(index)?, budget), Targets::default());
        Ok(Self { course, index, attempt, menu: None, progress, save, save_failure: None, budget, targets })
    }

    fn open(&mut self, index: usize) {
        // A click may come before the next drawing, and must not reach the old level's rules.
        self.targets = Targets::default();
        match self.course.level(index) {
            Ok(level) => (self.attempt, self.index, self.menu) = (Attempt::new(level, self.budget), index, None),
            // Asking again tries the level after.
            Err(error) => (self.attempt.message, self.index) = (format!("No level was made: {error}."), index),
        }
    }

    fn is_last_level(&self) -> bool {
        self.index + 1 == self.course.listed().len()
    }

    fn menu_key(&mut self, cursor: usize, key: KeyCode) {
        let last = self.course.listed().len() - 1;
        let moved = |by| Some(cursor.saturating_add_signed(by).min(last));
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.menu = moved(-1),
            KeyCode::Down | KeyCode::Char('j') => self.menu = moved(1),
            KeyCode::PageUp => self.menu = moved(-PAGE),
            KeyCode::PageDown => self.menu = moved(PAGE),
            KeyCode::Home => self.menu = Some(0),
            KeyCode::End => self.menu = Some(last),
            KeyCode::Enter | KeyCode::Char(' ') => self.open(cursor),
            KeyCode::Esc | KeyCode::Char('l') => self.menu = None,
            _ => {}
        }
    }

    fn cleared_key(&mut self, key: KeyCode) {
        match key {
            KeyCode::Enter | KeyCode::Char(' ') if self.is_last_level() => self.menu = Some(self.index),
            KeyCode::Enter | KeyCode::Char(' ') => self.open(self.index + 1),
            KeyCode::Char('r') => self.open(self.index),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyCode) {
        match (self.menu, key) {
            (Some(cursor), _) => self.menu_key(cursor, key),
            (None, KeyCode::Char('l')) if !self.course.listed().is_empty() => self.menu = Some(self.index),
            _ if self.attempt.game.is_cleared() => self.cleared_key(key),
            _ => self.play(|attempt| attempt.press(key)),
        }
    }

    /// Does something on the board, and records the level if that clears it.
    fn play(&mut self, action: impl FnOnce(&mut Attempt)) {
        let was_cleared = self.attempt.game.is_cleared();
        action(&mut self.attempt);
        let Attempt { game, par, .. } = &self.attempt;
        if was_cleared || !game.is_cleared() {
            return;
        }
        let record = |progress: &mut Progress| match self.course {
            Course::Levels(_) => progress.record(game, par.total()),
            Course::Endless { .. } => {
                progress.endless_cleared = progress.endless_cleared.max(endless_number(self.index))
            }
        };
        record(&mut self.progress);
        self.save_failure = (self.save)(&record).err();
    }
}

impl App for Screen {
    const USES_MOUSE: bool = true;

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.attempt.par.poll();
        self.targets = view::draw(self, frame);
    }

    fn on_key(&mut self, key: KeyEvent) -> Flow {
        match key.code {
            _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => {}
            KeyCode::Char('q' | 'Q') => return Flow::Quit,
            KeyCode::Char(letter) => self.press(KeyCode::Char(letter.to_ascii_lowercase())),
            code => self.press(code),
        }
        Flow::Continue
    }

    fn on_mouse(&mut self, mouse: MouseEvent) {
        use MouseEventKind::{Down, Drag, Moved, ScrollDown, ScrollUp};
        match (mouse.kind, self.targets.at(mouse.column, mouse.row)) {
            (Down(MouseButton::Right), _) => self.press(KeyCode::Esc),
            (ScrollUp, _) => self.press(KeyCode::Up),
            (ScrollDown, _) => self.press(KeyCode::Down),
            (Moved | Drag(_), Some(Target::Block(column))) => self.attempt.point_at(column),
            (Down(MouseButton::Left), Some(target)) => match target {
                Target::Key(key) => self.press(key),
                Target::Level(index) => self.open(index),
                Target::Choice(choice) => self.attempt.pick(choice),
                Target::Block(column) => self.play(|attempt| attempt.click_block(column)),
            },
            _ => {}
        }
    }

    fn on_idle(&mut self) -> bool {
        self.attempt.par.poll()
    }
}
