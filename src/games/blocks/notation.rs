//! Rows, patterns and replacements as text.

use super::{Block, Choice, Colour, Piece, Rules};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("{0:?} is not a colour; the colours are a to o")]
    NotColour(char),
    #[error("{0:?} is not a block; a block is a colour from a to o, or a letter in `type_overrides`")]
    NotBlock(char),
    #[error("a pattern cannot be empty")]
    EmptyPattern,
    #[error("{0:?} is a rotating block, and a pattern names colours; such a block matches the colour that it shows")]
    RotorInPattern(char),
    #[error("`.` belongs in a pattern; a replacement repeats what it matched with 1 to 9")]
    WildcardInReplacement,
    #[error("`{number}` repeats wildcard {number}, but the pattern has {wildcards}")]
    NoSuchWildcard { number: usize, wildcards: usize },
}

pub(super) fn parse_colours(text: &str) -> Result<Vec<Colour>, NotationError> {
    text.chars().map(|letter| Colour::from_letter(letter).ok_or(NotationError::NotColour(letter))).collect()
}

fn wildcard_offsets(pattern: &[Option<Colour>]) -> impl Iterator<Item = usize> {
    (0..pattern.len()).filter(|&offset| pattern[offset].is_none())
}

impl Rules {
    fn rotor(&self, letter: char) -> Option<Block> {
        self.rotors.iter().zip(0..).find(|(rotor, _)| rotor.letter == letter).map(|(_, index)| Block::Rotating(index))
    }

    fn parse_block(&self, letter: char) -> Result<Block, NotationError> {
        self.rotor(letter).or(Colour::from_letter(letter).map(Block::Plain)).ok_or(NotationError::NotBlock(letter))
    }

    pub fn parse_row(&self, text: &str) -> Result<Vec<Block>, NotationError> {
        text.chars().map(|letter| self.parse_block(letter)).collect()
    }

    pub(super) fn parse_pattern(&self, text: &str) -> Result<Vec<Option<Colour>>, NotationError> {
        let slot = |letter| match Colour::from_letter(letter) {
            None if self.rotor(letter).is_some() => Err(NotationError::RotorInPattern(letter)),
            None if letter != '.' => Err(NotationError::NotColour(letter)),
            slot => Ok(slot),
        };
        if text.is_empty() { Err(NotationError::EmptyPattern) } else { text.chars().map(slot).collect() }
    }

    pub(super) fn parse_replacement(
        &self,
        text: &str,
        pattern: &[Option<Colour>],
    ) -> Result<Vec<Piece>, NotationError> {
        let wildcards: Vec<usize> = wildcard_offsets(pattern).take(9).collect();
        let piece = |letter| match letter {
            '.' => Err(NotationError::WildcardInReplacement),
            '1'..='9' => {
                let number = letter as usize - '0' as usize;
                let missing = NotationError::NoSuchWildcard { number, wildcards: wildcards.len() };
                wildcards.get(number - 1).map(|&offset| Piece::Repeat(offset)).ok_or(missing)
            }
            _ => self.parse_block(letter).map(Piece::New),
        };
        text.chars().map(piece).collect()
    }

    fn letter(&self, block: Block) -> char {
        match block {
            Block::Plain(colour) => colour.letter(),
            Block::Rotating(rotor) => self.rotors[usize::from(rotor)].letter,
        }
    }

    /// A row as a level file has it: a rotating block is its own letter, not the colour that it shows.
    pub fn row_text(&self, row: &[Block]) -> String {
        row.iter().map(|&block| self.letter(block)).collect()
    }

    pub fn pattern_text(&self, rule: usize) -> String {
        self.list[rule].pattern.iter().map(|slot| slot.map_or('.', Colour::letter)).collect()
    }

    pub fn replacement_text(&self, choice: Choice) -> String {
        let letter = |piece: &Piece| match *piece {
            Piece::New(block) => self.letter(block),
            Piece::Repeat(offset) => {
                let earlier = wildcard_offsets(&self.pattern(choice)[..offset]).count();
                char::from(b'1' + earlier as u8)
            }
        };
        self.replacement(choice).iter().map(letter).collect()
    }

    /// Such as `"dc" -> ""`.
    pub fn choice_text(&self, choice: Choice) -> String {
        format!("{:?} -> {:?}", self.pattern_text(choice.rule), self.replacement_text(choice))
    }
}
