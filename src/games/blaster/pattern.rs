//! A player's regex: checked, scored, and compiled under limits that keep the game responsive.

use std::ops::Range;

use fancy_regex::{Captures, CompileError, Error, Expr, ParseError, Regex, RegexBuilder};

use super::signs::{self, Sign};

const MOST_CHARACTERS: usize = 200;
pub(super) const MOST_BACKTRACKS: usize = 50_000;
/// A counted repeat of nothing spins without backtracking, so it needs a limit of its own.
const MOST_EMPTY_REPEATS: usize = 64;

/// Why a regex cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegexError {
    /// The syntax is wrong at one place.
    #[error("column {column}: {cause}")]
    Syntax {
        /// In characters, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// It parses, but means nothing.
    #[error("{0}")]
    Meaningless(String),
    /// It uses a feature that has no score.
    #[error("{0} are not part of the game")]
    Unsupported(&'static str),
    /// It is too long.
    #[error("it is longer than the limit of {MOST_CHARACTERS} characters")]
    TooLong,
    /// Its counts make it too large to compile.
    #[error("it is too large to compile; lower its counts")]
    TooLarge,
    /// It repeats nothing too often.
    #[error("it repeats a part that can be empty more than {MOST_EMPTY_REPEATS} times")]
    EmptyRepeats,
    /// Matching was given up.
    #[error("it backtracks more than {MOST_BACKTRACKS} times on one string")]
    Backtracks,
}

/// A valid regex.
#[derive(Clone, Debug)]
pub struct Pattern {
    points: u32,
    anywhere: Regex,
    pub(super) whole: Regex,
}

impl Pattern {
    /// Checks and compiles `typed`.
    pub fn new(typed: &str) -> Result<Self, RegexError> {
        if typed.chars().count() > MOST_CHARACTERS {
            return Err(RegexError::TooLong);
        }
        let signs = signs::split(typed);
        if signs.iter().any(|&(sign, _)| sign == Sign::Remark) {
            return Err(RegexError::Unsupported("remarks and the flag x"));
        }
        // fancy-regex would take `{2, 5}` as plain text. Each character that is kept remembers its column.
        let characters = signs.iter().flat_map(|&(sign, text)| text.chars().map(move |c| (sign, c)));
        let (columns, regex): (Vec<usize>, String) =
            (1..).zip(characters).filter(|&(_, it)| it != (Sign::Count, ' ')).map(|(at, (_, c))| (at, c)).unzip();
        let explain = |error| explain(error, &regex, &columns);

        let tree = Expr::parse_tree(&regex).map_err(explain)?.expr;
        if tree.has_descendant_or_self(is_control_flow) {
            return Err(RegexError::Unsupported("subroutines, conditions, verbs and absent groups"));
        }
        if tree.has_descendant_or_self(|part| matches!(part, Expr::Repeat { lo, hi, .. } if lo > hi)) {
            return Err(RegexError::Meaningless("a counted repeat has its greater number first".to_owned()));
        }
        if empty_repeats(&tree) > MOST_EMPTY_REPEATS {
            return Err(RegexError::EmptyRepeats);
        }
        Ok(Self {
            points: signs.iter().map(|(sign, _)| sign.points()).sum(),
            anywhere: RegexBuilder::new(&regex).backtrack_limit(MOST_BACKTRACKS).build().map_err(explain)?,
            whole: whole_builder(&regex).backtrack_limit(MOST_BACKTRACKS).build().map_err(explain)?,
        })
    }

    /// The points of all its signs.
    pub fn points(&self) -> u32 {
        self.points
    }

    /// The regex without spaces in its counts.
    pub fn as_str(&self) -> &str {
        self.anywhere.as_str()
    }

    /// Whether the regex can match all of `text`.
    pub fn matches_whole(&self, text: &str) -> Result<bool, RegexError> {
        Ok(self.captures(text)?.is_some())
    }

    /// The groups of a match of all of `text`.
    pub(super) fn captures<'t>(&self, text: &'t str) -> Result<Option<Captures<'t, str>>, RegexError> {
        self.whole.captures(text).map_err(|_| RegexError::Backtracks)
    }

    /// The parts of `text` that match. They are only shown, so a search that is given up just ends.
    pub(super) fn parts(&self, text: &str) -> Vec<Range<usize>> {
        self.anywhere.find_iter(text).take(text.len() + 1).map_while(Result::ok).map(|part| part.range()).collect()
    }
}

/// Builds `regex` so that it matches only whole strings.
pub(super) fn whole_builder(regex: &str) -> RegexBuilder {
    RegexBuilder::new(&format!(r"\A(?:{regex})\z"))
}

/// These could recurse, or end a match before the end of the string.
fn is_control_flow(part: &Expr) -> bool {
    matches!(
        part,
        Expr::SubroutineCall(_)
            | Expr::Conditional { .. }
            | Expr::BackrefExistsCondition { .. }
            | Expr::BackrefWithRelativeRecursionLevel { .. }
            | Expr::BacktrackingControlVerb(_)
            | Expr::Absent(_)
            | Expr::DefineGroup { .. }
    )
}

/// The most times that nested counts can run one part without moving along the string.
fn empty_repeats(part: &Expr) -> usize {
    let inner = part.children_iter().map(empty_repeats).max().unwrap_or(1);
    match part {
        Expr::Repeat { child, lo, hi, .. } if can_be_empty(child) => {
            inner.saturating_mul(if *hi == usize::MAX { *lo } else { *hi }.max(1))
        }
        _ => inner,
    }
}

fn can_be_empty(part: &Expr) -> bool {
    match part {
        Expr::Any { .. } | Expr::Literal { .. } | Expr::LiteralBytes { .. } | Expr::Delegate { .. } => false,
        Expr::LookAround(..) | Expr::Repeat { lo: 0, .. } => true,
        Expr::Alt(choices) => choices.iter().any(can_be_empty),
        _ => part.children_iter().all(can_be_empty),
    }
}

/// Puts fancy-regex's errors in a player's words. `columns` has the typed column of each character of `regex`.
fn explain(error: Error, regex: &str, columns: &[usize]) -> RegexError {
    match error {
        Error::ParseError(offset, cause) => {
            let index = regex.char_indices().take_while(|&(at, _)| at < offset).count();
            let column = columns.get(index).copied().unwrap_or(columns.last().map_or(1, |last| last + 1));
            let cause = match cause {
                ParseError::UnclosedOpenParen => "a `(` is not closed".to_owned(),
                ParseError::InvalidClass => "a `[` is not closed".to_owned(),
                ParseError::TargetNotRepeatable => "there is nothing here to repeat".to_owned(),
                ParseError::GeneralParseError(_) if regex.chars().nth(index) == Some(')') => {
                    "this `)` closes nothing".to_owned()
                }
                _ => cause.to_string(),
            };
            RegexError::Syntax { column, cause }
        }
        Error::CompileError(cause) => match *cause {
            CompileError::InvalidBackref(group) => RegexError::Meaningless(format!("there is no group {group}")),
            CompileError::InnerError(inner) if inner.size_limit().is_some() => RegexError::TooLarge,
            CompileError::InnerError(inner) => {
                // A syntax error draws the regex as fancy-regex rewrote it, and ends with a line that gives the cause.
                let drawn = inner.syntax_error().map_or_else(|| inner.to_string(), ToString::to_string);
                RegexError::Meaningless(drawn.lines().last().unwrap_or_default().replacen("error: ", "", 1))
            }
            cause => RegexError::Meaningless(cause.to_string()),
        },
        error => RegexError::Meaningless(error.to_string()),
    }
}
