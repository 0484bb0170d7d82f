//! Reading instructions, and checking them against the screen's size.

use std::ops::Range;

use super::Size;
use super::token::Token;

/// The most steps that one file may expand to.
pub const MOST_STEPS: u64 = 1_000_000_000;

/// Instructions that fit a screen.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) size: Size,
    /// A token for each instruction that has an effect.
    pub(super) tokens: Vec<Token>,
    pub(super) steps: u64,
}

/// A fault in one instruction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    /// The line, from 1.
    pub line: usize,
    /// The bytes of the line that are at fault.
    pub span: Range<usize>,
    /// What is wrong with them.
    pub cause: Cause,
}

/// What is wrong with an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// Something else should be here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A rectangle is too wide or too tall.
    #[error("the rectangle does not fit on the {0} screen")]
    RectTooLarge(Size),
    /// There is no such row.
    #[error("this row is off the {0} screen, whose rows are 0 to {last}", last = .0.height - 1)]
    NoSuchRow(Size),
    /// There is no such column.
    #[error("this column is off the {0} screen, whose columns are 0 to {last}", last = .0.width - 1)]
    NoSuchColumn(Size),
    /// With this instruction, the run would pass [`MOST_STEPS`].
    #[error("by this line, the run would pass the limit of {} million steps", MOST_STEPS / 1_000_000)]
    TooManySteps,
}

impl Script {
    /// Reads an instruction a line, or lists every faulty line. `#` starts a remark.
    pub fn parse(source: &str, size: Size) -> Result<Self, Vec<LineError>> {
        // The last step takes the end mark away.
        let mut script = Self { size, tokens: Vec::new(), steps: 1 };
        let mut errors = Vec::new();
        for (line, text) in (1..).zip(source.lines()) {
            let text = text.split('#').next().unwrap_or_default().trim_end();
            let mut cursor = Cursor { line, text, at: 0 };
            match cursor.instruction(size) {
                Ok(None) => {}
                Ok(Some(token)) => {
                    let before = script.steps;
                    script.steps += 1 + token.steps(size);
                    script.tokens.push(token);
                    if before <= MOST_STEPS && script.steps > MOST_STEPS {
                        errors.push(cursor.error(0, Cause::TooManySteps));
                    }
                }
                Err(error) => errors.push(error),
            }
        }
        if errors.is_empty() { Ok(script) } else { Err(errors) }
    }
}

struct Cursor<'a> {
    line: usize,
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// `None` for a blank line, and for an instruction that changes nothing.
    fn instruction(&mut self, size: Size) -> Result<Option<Token>, LineError> {
        let token = if self.rest().is_empty() {
            None
        } else if self.accept("rect") {
            self.rect(size)?
        } else if !self.accept("rotate") {
            return Err(self.expected("`rect` or `rotate`"));
        } else if self.accept("row") {
            let (y, by) = self.rotation(("y", "`y=`"), size.height, size.width, Cause::NoSuchRow(size))?;
            (by > 0).then_some(Token::Row { y, by })
        } else if self.accept("column") {
            let (x, by) = self.rotation(("x", "`x=`"), size.width, size.height, Cause::NoSuchColumn(size))?;
            (by > 0).then_some(Token::Column { x, by })
        } else {
            return Err(self.expected("`row` or `column`"));
        };
        if self.rest().is_empty() { Ok(token) } else { Err(self.expected("the end of the line")) }
    }

    fn rect(&mut self, size: Size) -> Result<Option<Token>, LineError> {
        let width = self.number_below(size.width + 1, Cause::RectTooLarge(size))?;
        if !self.accept("x") && !self.accept("×") {
            return Err(self.expected("`x` between the width and the height"));
        }
        let height = self.number_below(size.height + 1, Cause::RectTooLarge(size))?;
        Ok((width > 0 && height > 0).then_some(Token::Rect { width, height }))
    }

    /// Which of `count` rows or columns to turn, and a shift that is less than their `length`.
    fn rotation(
        &mut self,
        (axis, label): (&str, &'static str),
        count: usize,
        length: usize,
        off_screen: Cause,
    ) -> Result<(usize, usize), LineError> {
        if !(self.accept(axis) && self.accept("=")) {
            return Err(self.expected(label));
        }
        let index = self.number_below(count, off_screen)?;
        if !self.accept("by") {
            return Err(self.expected("`by`"));
        }
        // Wrapping digit by digit lets a shift be of any size.
        let shift = self.digits()?.bytes().fold(0, |shift, digit| (shift * 10 + usize::from(digit - b'0')) % length);
        Ok((index, shift))
    }

    fn number_below(&mut self, bound: usize, otherwise: Cause) -> Result<usize, LineError> {
        let digits = self.digits()?;
        digits.parse().ok().filter(|&number| number < bound).ok_or(self.error(self.at - digits.len(), otherwise))
    }

    fn digits(&mut self) -> Result<&'a str, LineError> {
        let rest = self.rest();
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        self.at += length;
        if length > 0 { Ok(&rest[..length]) } else { Err(self.expected("a whole number, 0 or more")) }
    }

    fn accept(&mut self, word: &str) -> bool {
        let found = self.rest().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        self.at += if found { word.len() } else { 0 };
        found
    }

    /// Moves past white space, and gives what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Marks the next word.
    fn expected(&mut self, what: &'static str) -> LineError {
        let word = self.rest().split_whitespace().next().unwrap_or_default();
        LineError { line: self.line, span: self.at..self.at + word.len(), cause: Cause::Expected(what) }
    }

    /// Marks what has been read since `start`.
    fn error(&self, start: usize, cause: Cause) -> LineError {
        LineError { line: self.line, span: start..self.at, cause }
    }
}
