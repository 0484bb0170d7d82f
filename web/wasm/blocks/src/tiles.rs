//! Blocks as the page draws them, each with a name that it keeps through moves, so that it can be seen to move.

use serde::Serialize;
use strew::games::blocks::game::Game;
use strew::games::blocks::{Block, Move, Piece, Position, Rules};

/// How many of the colours to come are shown under a rotating block.
pub const TURNS_SHOWN: usize = 2;

#[derive(Serialize)]
pub struct Face {
    /// A colour's letter, a pattern's `.` or a replacement's digit.
    sign: char,
    /// The next colours of a rotating block.
    #[serde(skip_serializing_if = "Option::is_none")]
    coming: Option<Vec<char>>,
}

impl Face {
    pub fn sign(sign: char) -> Self {
        Self { sign, coming: None }
    }

    /// A block as it shows after so many moves on its row.
    pub fn of(rules: &Rules, block: Block, moves: usize) -> Self {
        let letter = |turn| rules.colour(block, moves + turn).letter();
        let coming = match block {
            Block::Plain(_) => None,
            Block::Rotating(rotor) => {
                Some((1..rules.rotors[usize::from(rotor)].cycle.len()).take(TURNS_SHOWN).map(letter).collect())
            }
        };
        Self { sign: letter(0), coming }
    }

    pub fn row(rules: &Rules, position: &Position) -> Vec<Self> {
        position.blocks.iter().map(|&block| Self::of(rules, block, position.moves)).collect()
    }
}

#[derive(Serialize)]
pub struct Tile {
    id: String,
    #[serde(flatten)]
    face: Face,
}

/// Names a block by where it first stood: its row, the moves made on that row by then, and its column.
fn id(row: usize, moves: usize, column: usize) -> String {
    format!("{row}.{moves}.{column}")
}

fn named(ids: impl IntoIterator<Item = String>, faces: Vec<Face>) -> Vec<Tile> {
    ids.into_iter().zip(faces).map(|(id, face)| Tile { id, face }).collect()
}

pub fn waiting(rules: &Rules, row: usize, blocks: &[Block]) -> Vec<Tile> {
    named((0..).map(|column| id(row, 0, column)), Face::row(rules, &Position::start(blocks)))
}

pub fn active(game: &Game) -> Vec<Tile> {
    let Some(row) = game.active_row() else { return Vec::new() };
    let rules = &game.level().rules;
    let mut ids: Vec<String> = (0..game.level().rows[row].len()).map(|column| id(row, 0, column)).collect();
    for (position, &step) in game.history().iter().zip(game.steps_on_row()) {
        let name = |(origin, column): (Option<usize>, usize)| {
            origin.map_or_else(|| id(row, position.moves + 1, column), |origin| ids[origin].clone())
        };
        let made: Vec<String> = origins(rules, position, step).into_iter().zip(step.place..).map(name).collect();
        ids.splice(rules.matched(step), made);
    }
    named(ids, Face::row(rules, game.position()))
}

/// For each block that a move writes, the column of a matched block that it can be taken for. None is taken twice.
fn origins(rules: &Rules, position: &Position, step: Move) -> Vec<Option<usize>> {
    let pieces = rules.replacement(step.choice);
    let mut free: Vec<usize> = rules.matched(step).collect();
    let mut take = |fits: &dyn Fn(usize) -> bool| free.iter().position(|&it| fits(it)).map(|at| free.remove(at));
    let mut origins = vec![None; pieces.len()];
    // Copies choose first, since they have only one block to be.
    for (origin, piece) in origins.iter_mut().zip(pieces) {
        if let Piece::Repeat(offset) = *piece {
            *origin = take(&|column| column == step.place + offset);
        }
    }
    for (origin, piece) in origins.iter_mut().zip(pieces) {
        if let Piece::New(block) = *piece {
            *origin = take(&|column| position.blocks[column] == block);
        }
    }
    origins
}
