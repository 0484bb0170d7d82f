//! Programs: one rule model, read from and printed to five notations.

mod ab;
mod builder;
mod dialect;
mod error;
mod mao;
mod markov;
mod stringer;
pub(crate) mod textbook;

use std::fmt;

pub use builder::{BuildError, ProgramBuilder};
pub use dialect::{Dialect, UnknownDialect};
pub use error::{Diagnostic, ParseError};
pub(crate) use error::{Fault, THUE};

use crate::text::Source;

/// Where a rule's left side may match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// Anywhere; the leftmost match is taken.
    Anywhere,
    /// Only at the start of the string.
    Start,
    /// Only at the end of the string.
    End,
}

/// What a rule does with its right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// It replaces the match.
    Replace,
    /// It replaces the match, and the run halts.
    ReplaceAndHalt,
    /// The match is removed, and it goes to the start of the string.
    MoveToStart,
    /// The match is removed, and it goes to the end of the string.
    MoveToEnd,
    /// It becomes the whole string, and the run halts.
    Return,
}

impl Effect {
    /// Whether the run ends after a rule with this effect fires.
    pub fn halts(self) -> bool {
        matches!(self, Self::ReplaceAndHalt | Self::Return)
    }
}

/// One rule of a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule<'a> {
    /// The text to find.
    pub left: &'a str,
    /// The text to write.
    pub right: &'a str,
    /// Where `left` may match.
    pub anchor: Anchor,
    /// Where `right` goes, and whether the run halts.
    pub effect: Effect,
    /// Whether the rule fires at most one time in a run.
    pub once: bool,
    /// Its line in the source, from 1.
    pub line: usize,
}

impl<'a> Rule<'a> {
    fn plain(left: &'a str, right: &'a str) -> Self {
        Self { left, right, anchor: Anchor::Anywhere, effect: Effect::Replace, once: false, line: 0 }
    }
}

/// A rule whose sides lie in [`Program::sides`], so that parsing allocates twice and not twice a rule.
#[derive(Clone, Copy, Debug)]
struct StoredRule {
    start: u32,
    middle: u32,
    end: u32,
    line: u32,
    anchor: Anchor,
    effect: Effect,
    once: bool,
}

/// An ordered list of rules. It prints as source in its own dialect.
///
/// ```
/// use strew::{Dialect, Program};
///
/// let program = Program::parse("(once) a = (end) b  # a remark", Dialect::Ab)?;
/// assert_eq!(program.to_string(), "(once)a=(end)b\n");
/// # Ok::<(), strew::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    dialect: Dialect,
    sides: String,
    rules: Vec<StoredRule>,
}

impl Program {
    /// The most bytes that [`Program::parse`] takes.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most bytes that [`Program::parse_submission`] takes.
    pub const MAX_SUBMISSION_BYTES: usize = 256 << 10;
    /// The most bytes on one side of a rule that [`Program::parse_submission`] takes.
    pub const MAX_SUBMISSION_SIDE_BYTES: usize = 1024;

    /// Parses source as an editor saved it (see [`text`](crate::text)), and reports all its faults at once.
    pub fn parse(source: impl AsRef<[u8]>, dialect: Dialect) -> Result<Self, ParseError> {
        Self::from_source(&Source::new(&source), dialect)
    }

    /// Like [`Program::parse`], under the tighter size limits for a program that is to be judged.
    pub fn parse_submission(source: impl AsRef<[u8]>, dialect: Dialect) -> Result<Self, ParseError> {
        Self::from_submitted_source(&Source::new(&source), dialect)
    }

    /// [`Program::parse`] for text that is already cleaned.
    pub fn from_source(source: &Source<'_>, dialect: Dialect) -> Result<Self, ParseError> {
        Self::parse_within(source, dialect, Self::MAX_BYTES, usize::MAX)
    }

    /// [`Program::parse_submission`] for text that is already cleaned.
    pub fn from_submitted_source(source: &Source<'_>, dialect: Dialect) -> Result<Self, ParseError> {
        Self::parse_within(source, dialect, Self::MAX_SUBMISSION_BYTES, Self::MAX_SUBMISSION_SIDE_BYTES)
    }

    /// Refuses a source that is not plain text, or that is not all there.
    pub(crate) fn check_whole(source: &Source<'_>, max_bytes: usize) -> Result<(), ParseError> {
        match (source.foreign(), source.passed_limit(max_bytes)) {
            (Some(foreign), _) => Err(ParseError::whole(foreign.message(), foreign.hint())),
            (_, Some(limit)) => Err(ParseError::too_large(&source.bytes()[..limit])),
            _ => Ok(()),
        }
    }

    fn parse_within(
        source: &Source<'_>,
        dialect: Dialect,
        max_bytes: usize,
        max_side: usize,
    ) -> Result<Self, ParseError> {
        Self::check_whole(source, max_bytes)?;
        let source = source.bytes();
        let rules = Vec::with_capacity((source.len() / 4).min(1024));
        let mut program = Self { dialect, sides: String::with_capacity(source.len()), rules };
        let mut errors = ParseError::empty();
        let mut kept = String::new();
        let mut parse_line = |number: usize, line: &str| match dialect.parse_line(line, &mut kept) {
            Ok(None) => Ok(()),
            Ok(Some(rule)) if rule.left.len().max(rule.right.len()) > max_side => Err(Fault::long_side(rule, max_side)),
            Ok(Some(rule)) => {
                program.push(Rule { line: number, ..rule });
                Ok(())
            }
            Err(fault) => Err(fault),
        };
        if let Ok(source) = std::str::from_utf8(source) {
            for (number, line) in (1..).zip(lines(source)) {
                parse_line(number, line).unwrap_or_else(|fault| errors.add(number, line, fault));
            }
        } else {
            for (number, bytes) in (1..).zip(source.split(|&byte| byte == b'\n')) {
                let line = String::from_utf8_lossy(bytes);
                Fault::check_encoding(bytes, dialect.code(&line).len())
                    .and_then(|()| parse_line(number, &line))
                    .unwrap_or_else(|fault| errors.add(number, &line, fault));
            }
        }
        if errors.diagnostics().is_empty() { Ok(program) } else { Err(errors) }
    }

    fn push(&mut self, Rule { left, right, anchor, effect, once, line }: Rule<'_>) {
        // The size limit keeps all of these far below `u32::MAX`.
        let start = self.sides.len() as u32;
        self.sides.push_str(left);
        self.sides.push_str(right);
        let (middle, end) = (start + left.len() as u32, self.sides.len() as u32);
        self.rules.push(StoredRule { start, middle, end, line: line as u32, anchor, effect, once });
    }

    fn view(&self, &StoredRule { start, middle, end, line, anchor, effect, once }: &StoredRule) -> Rule<'_> {
        let left = &self.sides[start as usize..middle as usize];
        let right = &self.sides[middle as usize..end as usize];
        Rule { left, right, anchor, effect, once, line: line as usize }
    }

    /// The notation that the program was written in.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The rules, from the top.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Rule<'_>> + Clone {
        self.rules.iter().map(|stored| self.view(stored))
    }

    /// The rule with this index, from 0.
    pub fn rule(&self, index: usize) -> Option<Rule<'_>> {
        self.rules.get(index).map(|stored| self.view(stored))
    }
}

/// Like `str::split('\n')`, which is slow to start on lines as short as rules are.
fn lines(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(source);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == b'\n');
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // On the first line, some text would be read as a byte order mark or as the signature of a kind of file.
        if self.rule(0).is_some_and(|rule| !Source::can_start_with(rule.left)) {
            writeln!(f)?;
        }
        self.rules().try_for_each(|rule| self.dialect.print_line(rule, f))
    }
}
