//! One line of text being typed.

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use strew::text::escape;
use unicode_width::UnicodeWidthStr;

#[derive(Default)]
pub struct LineEdit {
    text: String,
    /// A byte offset.
    cursor: usize,
}

impl LineEdit {
    /// With the cursor at the end.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), cursor: text.len() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Characters, arrows, Home, End, Backspace, Delete, and Ctrl with A, E, K, U or W.
    pub fn on_key(&mut self, key: KeyEvent) {
        let (before, after) = self.text.split_at(self.cursor);
        let previous = self.cursor - before.chars().next_back().map_or(0, char::len_utf8);
        let next = self.cursor + after.chars().next().map_or(0, char::len_utf8);
        let word_start = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        let (cursor, end) = (self.cursor, self.text.len());
        // Ctrl with Alt is how some keyboards type a plain character.
        let (removed, typed) = match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Left, _) => (previous..previous, None),
            (KeyCode::Right, _) => (next..next, None),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => (0..0, None),
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => (end..end, None),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => (previous..cursor, None),
            (KeyCode::Delete, _) => (cursor..next, None),
            (KeyCode::Char('u'), true) => (0..cursor, None),
            (KeyCode::Char('k'), true) => (cursor..end, None),
            (KeyCode::Char('w'), true) => (word_start..cursor, None),
            (KeyCode::Char(typed), false) => (cursor..cursor, Some(typed)),
            _ => return,
        };
        let typed = typed.map(String::from).unwrap_or_default();
        self.cursor = removed.start + typed.len();
        self.text.replace_range(removed, &typed);
    }

    /// Draws the prompt and the text, scrolled to keep the cursor in view, and puts the cursor there.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, prompt: &str) {
        let room = usize::from(area.width).saturating_sub(prompt.width() + 1);
        let (before, after) = self.text.split_at(self.cursor);
        let fitting =
            before.char_indices().rev().take(room).take_while(|&(at, _)| escape(&before[at..]).width() <= room);
        let before = escape(&before[fitting.last().map_or(before.len(), |(at, _)| at)..]);
        frame.set_cursor_position((area.x + (prompt.width() + before.width()) as u16, area.y));
        frame.render_widget(Line::from(vec![prompt.bold(), before.into(), escape(after).into()]), area);
    }
}
