//! What each key does on the board.

use ratatui::crossterm::event::KeyCode;
use strew::games::blocks::attempt::Attempt;
use strew::games::blocks::hint::advise;

pub fn press(attempt: &mut Attempt, key: KeyCode, budget: usize) {
    match key {
        KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => attempt.move_cursor(false),
        KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => attempt.move_cursor(true),
        KeyCode::Left => attempt.move_place(false),
        KeyCode::Right => attempt.move_place(true),
        KeyCode::Enter | KeyCode::Char(' ') => attempt.confirm(),
        KeyCode::Char(digit @ '1'..='9') => attempt.pick_nth(digit as usize - '1' as usize),
        KeyCode::Esc => attempt.unselect(),
        KeyCode::Char('u') | KeyCode::Backspace => attempt.undo(),
        KeyCode::Char('r') => attempt.restart_row(),
        KeyCode::Char('h') => give_hint(attempt, budget),
        _ => {}
    }
}

fn give_hint(attempt: &mut Attempt, budget: usize) {
    if !attempt.continue_hint()
        && let Some(advice) = advise(&attempt.game, budget)
    {
        attempt.take_advice(advice);
    }
}
