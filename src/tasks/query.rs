//! Choosing generated tasks.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::random::Random;
use super::{Task, TaskId};
use crate::Dialect;

/// Unless a kind is asked for, one task in this many is of the kind `infer`.
const INFER_PERIOD: u64 = 4;

/// Which generated tasks to list. The same query always gives the same tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// How many; 100 by default.
    pub count: u64,
    /// Chooses them.
    pub seed: i64,
    /// The side that they are drawn from.
    pub split: Split,
    /// By default, the five take turns.
    pub difficulty: Option<Difficulty>,
    /// By default, every fourth task is of the kind [`Kind::Infer`].
    pub kind: Option<Kind>,
    /// The notation that answers are written in. It changes the ids, but not what is to be computed.
    pub dialect: Dialect,
    /// Whether each has its [`solution`](Task::solution).
    pub solutions: bool,
}

impl Default for Query {
    fn default() -> Self {
        let (split, dialect) = (Split::default(), Dialect::default());
        Self { count: 100, seed: 0, split, difficulty: None, kind: None, dialect, solutions: false }
    }
}

impl Query {
    /// The first `count` tasks, each made when it is reached.
    pub fn tasks(&self) -> impl Iterator<Item = Task> + use<> {
        let query = *self;
        (0..query.count).map(move |index| query.task(index))
    }

    /// The task at this place, from 0, whatever the count.
    pub fn task(&self, index: u64) -> Task {
        Task::generated(self.id(index), self.solutions)
    }

    pub(super) fn id(&self, index: u64) -> TaskId {
        let in_turn = Difficulty(1 + (index % u64::from(Difficulty::HARDEST)) as u8);
        let is_infers_turn = index % INFER_PERIOD == INFER_PERIOD - 1;
        TaskId {
            split: self.split,
            kind: self.kind.unwrap_or(if is_infers_turn { Kind::Infer } else { Kind::Describe }),
            difficulty: self.difficulty.unwrap_or(in_turn),
            dialect: self.dialect,
            number: Random::new(&[self.seed.cast_unsigned(), index]).bits() >> (64 - TaskId::NUMBER_BITS),
        }
    }
}

/// A value that is no [`Split`], [`Kind`] or [`Difficulty`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{expected}, not {given:?}")]
pub struct InvalidChoice {
    expected: &'static str,
    given: String,
}

/// The two sides of the generated tasks. No task of one is a task of the other with its letters renamed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// For training.
    #[default]
    Train,
    /// For evaluating. It also has families of its own.
    Test,
}

impl Split {
    /// The name used in flags and ids.
    pub fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Test => "test",
        }
    }
}

impl FromStr for Split {
    type Err = InvalidChoice;

    fn from_str(name: &str) -> Result<Self, InvalidChoice> {
        let known = [Self::Train, Self::Test].into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| InvalidChoice { expected: "a split is `train` or `test`", given: name.to_owned() })
    }
}

/// How a generated task is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// In plain English.
    Describe,
    /// By examples of what a hidden program does.
    Infer,
}

impl Kind {
    /// The name used in flags, ids and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Describe => "describe",
            Self::Infer => "infer",
        }
    }
}

impl FromStr for Kind {
    type Err = InvalidChoice;

    fn from_str(name: &str) -> Result<Self, InvalidChoice> {
        let known = [Self::Describe, Self::Infer].into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| InvalidChoice { expected: "a kind is `describe` or `infer`", given: name.to_owned() })
    }
}

/// From 1, the easiest, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Difficulty(u8);

impl Difficulty {
    const HARDEST: u8 = 5;

    /// Its number.
    pub fn get(self) -> u8 {
        self.0
    }

    fn refuse(given: impl ToString) -> InvalidChoice {
        InvalidChoice { expected: "a difficulty is a whole number from 1 to 5", given: given.to_string() }
    }
}

impl TryFrom<i64> for Difficulty {
    type Error = InvalidChoice;

    fn try_from(number: i64) -> Result<Self, InvalidChoice> {
        let within = u8::try_from(number).ok().filter(|number| (1..=Self::HARDEST).contains(number));
        within.map(Self).ok_or_else(|| Self::refuse(number))
    }
}

impl FromStr for Difficulty {
    type Err = InvalidChoice;

    fn from_str(text: &str) -> Result<Self, InvalidChoice> {
        text.parse::<i64>().map_err(|_| Self::refuse(text))?.try_into()
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
