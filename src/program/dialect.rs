//! The notations, and the way to each one's parser and printer.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{Fault, Rule, ab, mao, markov, stringer, textbook};

/// A notation for programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `left=right` and `left:=right`, as in Stringer Puzzles.
    #[default]
    Stringer,
    /// `(once)left=(end)right`, as in the game A=B.
    Ab,
    /// `left -> right` and `left -> .right`, as on Rosetta Code.
    Markov,
    /// `left:right` and `left::right`, as in Markov Algorithm Online.
    Mao,
    /// `1. left → ·right` and the like, as courses and encyclopedias print Markov algorithms.
    Textbook,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Stringer, Self::Ab, Self::Markov, Self::Mao, Self::Textbook];

    /// The name used in flags, records and packs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stringer => "stringer",
            Self::Ab => "ab",
            Self::Markov => "markov",
            Self::Mao => "mao",
            Self::Textbook => "textbook",
        }
    }

    /// The dialect that a file's extension stands for, which is `stringer` for all but a few.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        Self::from_extension(path).unwrap_or_default()
    }

    /// The dialect that a file's extension names, if it is one of those few.
    pub fn from_extension(path: impl AsRef<Path>) -> Option<Self> {
        match &path.as_ref().extension()?.as_encoded_bytes().to_ascii_lowercase()[..] {
            b"ab" | b"a2b" => Some(Self::Ab),
            b"markov" => Some(Self::Markov),
            b"mao" => Some(Self::Mao),
            b"nam" => Some(Self::Textbook),
            _ => None,
        }
    }

    /// The start of `line` that is not a remark.
    pub(crate) fn code(self, line: &str) -> &str {
        match self {
            Self::Ab => line.split('#').next().unwrap_or(line),
            Self::Stringer if line.contains('=') => line,
            Self::Markov if !line.starts_with('#') => line,
            Self::Mao if line.contains(':') => line,
            Self::Textbook if !textbook::is_remark(line) => line,
            _ => "",
        }
    }

    /// The rule on `line`, if it holds one. `kept` is room for a dialect that drops characters.
    #[inline]
    pub(crate) fn parse_line<'a>(self, line: &'a str, kept: &'a mut String) -> Result<Option<Rule<'a>>, Fault> {
        match self {
            Self::Stringer => stringer::parse(line),
            Self::Ab => ab::parse(self.code(line), kept),
            Self::Markov => markov::parse(self.code(line)),
            Self::Mao => mao::parse(line),
            Self::Textbook => textbook::parse(line),
        }
    }

    pub(super) fn print_line(self, rule: Rule<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stringer => stringer::print(rule, f),
            Self::Ab => ab::print(rule, f),
            Self::Markov => markov::print(rule, f),
            Self::Mao => mao::print(rule, f),
            Self::Textbook => textbook::print(rule, f),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a [`Dialect`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown dialect {0:?}: the dialects are stringer, ab, markov, mao and textbook")]
pub struct UnknownDialect(String);

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        let known = Self::ALL.iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownDialect(name.to_owned()))
    }
}
