//! How one block looks. It always carries its letter, so colour is never the only sign.

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use strew::games::blocks::{Block, Colour, Rules};

/// Light shades of the 256-colour table, on which black can be read. The first few are the furthest apart.
const SHADES: [u8; Colour::COUNT] = [210, 117, 221, 114, 183, 215, 86, 218, 149, 111, 180, 207, 73, 230, 141];
const WILDCARD_SHADE: u8 = 250;
const BLACK: u8 = 16;

#[derive(Clone, Copy)]
pub struct Tiles {
    /// Three columns a block, or else one.
    pub is_roomy: bool,
    pub is_dim: bool,
}

impl Tiles {
    pub fn dimmed(self, is_dim: bool) -> Self {
        Self { is_dim, ..self }
    }

    /// A tile that is not a block.
    pub fn blank(self, sign: char) -> Span<'static> {
        Span::from(if self.is_roomy { format!(" {sign} ") } else { sign.to_string() })
    }

    /// A tile's width of `sign`.
    pub fn filled(self, sign: char) -> Span<'static> {
        Span::from(sign.to_string().repeat(if self.is_roomy { 3 } else { 1 }))
    }

    pub fn colour(self, colour: Colour) -> Span<'static> {
        self.blank(colour.letter()).style(self.style(SHADES[colour.index()]))
    }

    /// A `.` of a pattern, or a digit of a replacement.
    pub fn wildcard(self, sign: char) -> Span<'static> {
        self.blank(sign).style(self.style(WILDCARD_SHADE))
    }

    /// A block as it shows after so many moves. A rotating one is in brackets, or a capital if there is no room.
    pub fn block(self, rules: &Rules, block: Block, moves: usize) -> Span<'static> {
        let colour = rules.colour(block, moves);
        match block {
            Block::Plain(_) => self.colour(colour),
            Block::Rotating(_) if self.is_roomy => self.colour(colour).content(format!("({})", colour.letter())),
            Block::Rotating(_) => self.colour(colour).content(colour.letter().to_ascii_uppercase().to_string()),
        }
    }

    fn style(self, shade: u8) -> Style {
        match self.is_dim {
            true => Style::new().fg(Color::Indexed(shade)).dim(),
            false => Style::new().fg(Color::Indexed(BLACK)).bg(Color::Indexed(shade)).bold(),
        }
    }
}
