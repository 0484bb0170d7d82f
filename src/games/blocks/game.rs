//! A level being played.

use std::mem;

use super::{Block, Level, Move, Position};

#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    /// The rows not yet cleared are the first so many, and the last of them is active.
    rows_left: usize,
    position: Position,
    /// The active row's earlier positions, oldest first.
    history: Vec<Position>,
    moves_on_cleared_rows: usize,
    /// Neither undoing nor restarting a row makes the player forget a hint.
    pub(super) is_hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Played {
    Moved,
    /// The row at this index was cleared in so many moves.
    Cleared {
        row: usize,
        moves: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that move cannot be made here")]
pub struct IllegalMove;

impl Game {
    pub fn new(level: Level) -> Self {
        let (rows_left, position) = (level.rows.len(), Position::start(&[]));
        let mut game =
            Self { level, rows_left, position, history: Vec::new(), moves_on_cleared_rows: 0, is_hinted: false };
        game.start_row();
        game
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn history(&self) -> &[Position] {
        &self.history
    }

    /// The index of the active row, until the level is cleared.
    pub fn active_row(&self) -> Option<usize> {
        self.rows_left.checked_sub(1)
    }

    /// The rows above the active one.
    pub fn waiting_rows(&self) -> &[Vec<Block>] {
        &self.level.rows[..self.active_row().unwrap_or(0)]
    }

    pub fn is_cleared(&self) -> bool {
        self.rows_left == 0
    }

    /// Whether a hint has given anything away.
    pub fn is_hinted(&self) -> bool {
        self.is_hinted
    }

    /// The moves on all rows. Those that were undone do not count.
    pub fn moves(&self) -> usize {
        self.moves_on_cleared_rows + self.position.moves
    }

    pub fn play(&mut self, step: Move) -> Result<Played, IllegalMove> {
        let rules = &self.level.rules;
        if !rules.moves(&self.position).any(|legal| legal == step) {
            return Err(IllegalMove);
        }
        let next = rules.apply(&self.position, step);
        if !next.blocks.is_empty() {
            self.history.push(mem::replace(&mut self.position, next));
            return Ok(Played::Moved);
        }
        self.moves_on_cleared_rows += next.moves;
        self.rows_left -= 1;
        let cleared = Played::Cleared { row: self.rows_left, moves: next.moves };
        self.start_row();
        Ok(cleared)
    }

    /// Returns whether there was a move on this row to take back.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|earlier| self.position = earlier).is_some()
    }

    /// Puts the active row back as it was at first.
    pub fn start_row(&mut self) {
        let rows = &self.level.rows[..self.rows_left];
        self.rows_left = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        self.position = Position::start(self.active_row().map_or(&[], |row| &rows[row]));
        self.history.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::blocks::{Choice, example};

    const REMOVE_FIRST: Move = Move { choice: Choice { rule: 0, replacement: 0 }, place: 0 };

    #[test]
    fn rows_are_played_from_the_bottom_and_undo_stops_at_a_rows_start() {
        let mut game = Game::new(example(r#"["aa","","a"]"#, r#"{"a":[""]}"#));
        assert_eq!(game.play(Move { place: 1, ..REMOVE_FIRST }), Err(IllegalMove));
        assert_eq!(game.play(REMOVE_FIRST), Ok(Played::Cleared { row: 2, moves: 1 }));
        assert_eq!((game.active_row(), game.undo()), (Some(0), false));
        assert_eq!(game.play(REMOVE_FIRST), Ok(Played::Moved));
        assert_eq!((game.moves(), game.undo(), game.moves()), (2, true, 1));
        game.play(REMOVE_FIRST).unwrap();
        game.play(REMOVE_FIRST).unwrap();
        assert_eq!((game.is_cleared(), game.moves()), (true, 3));
        assert_eq!(game.play(REMOVE_FIRST), Err(IllegalMove));
    }
}
