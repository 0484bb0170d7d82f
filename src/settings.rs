//! A dialect and limits that may each be left open, so that one source of them can override another.

use std::str::FromStr;

use crate::{Dialect, Limits};

/// A limit as flags, records and packs write it: a number, or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// This many.
    Of(u64),
    /// As many as can be.
    None,
}

impl Bound {
    fn number(self) -> Option<u64> {
        match self {
            Self::Of(number) => Some(number),
            Self::None => None,
        }
    }
}

/// Text that is not a [`Bound`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a whole number or `none`")]
#[non_exhaustive]
pub struct InvalidBound;

impl FromStr for Bound {
    type Err = InvalidBound;

    fn from_str(text: &str) -> Result<Self, InvalidBound> {
        if text.eq_ignore_ascii_case("none") {
            Ok(Self::None)
        } else {
            text.parse().map(Self::Of).or(Err(InvalidBound))
        }
    }
}

/// What a flag, a record, a level or a pack says about how to run a program.
///
/// ```
/// use strew::{Bound, Settings};
///
/// let (mut flags, mut level) = (Settings::default(), Settings::default());
/// flags.max_steps = Some(Bound::Of(10));
/// level.max_steps = Some(Bound::None);
/// assert_eq!(flags.or(level).limits().max_steps(), Some(10));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The notation.
    pub dialect: Option<Dialect>,
    /// The limit on steps.
    pub max_steps: Option<Bound>,
    /// The limit on length.
    pub max_length: Option<Bound>,
    /// The limit on work.
    pub max_work: Option<Bound>,
}

impl Settings {
    /// These settings, with what they leave open taken from `weaker`.
    #[must_use]
    pub fn or(self, weaker: Self) -> Self {
        Self {
            dialect: self.dialect.or(weaker.dialect),
            max_steps: self.max_steps.or(weaker.max_steps),
            max_length: self.max_length.or(weaker.max_length),
            max_work: self.max_work.or(weaker.max_work),
        }
    }

    /// Like [`Settings::or`], but a limit here counts only if it is lower than `ceiling`'s, or than the default where
    /// that has none.
    #[must_use]
    pub fn no_looser_than(self, ceiling: Self) -> Self {
        let (own, most) = (self.limits(), ceiling.limits());
        let steps = |limits: Limits| limits.max_steps().unwrap_or(u64::MAX);
        let work = |limits: Limits| limits.max_work().unwrap_or(u64::MAX);
        let lower = Self {
            max_steps: self.max_steps.filter(|_| steps(own) < steps(most)),
            max_length: self.max_length.filter(|_| own.max_length(0) < most.max_length(0)),
            max_work: self.max_work.filter(|_| work(own) < work(most)),
            ..self
        };
        lower.or(ceiling)
    }

    /// The limits, with the defaults for what is open.
    pub fn limits(self) -> Limits {
        let limits = self.max_steps.map_or_else(Limits::default, |it| Limits::default().with_max_steps(it.number()));
        let limits = self.max_work.map_or(limits, |it| limits.with_max_work(it.number()));
        self.max_length.map_or(limits, |it| limits.with_max_length(it.number().and_then(|it| it.try_into().ok())))
    }
}
