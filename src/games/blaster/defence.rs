//! What a regex and a replacement would do in a round.

use std::collections::HashSet;
use std::ops::Range;

use super::{Pattern, RegexError, ReplacementError, Round, idle, replacement};

/// Why the attack gets through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    /// The regex cannot be used.
    #[error("invalid regex: {0}")]
    Invalid(#[from] RegexError),
    /// It was played before in this game.
    #[error("this regex has been used already")]
    Used,
    /// It does not match the whole attack.
    #[error("the regex does not match the whole attack")]
    Miss,
    /// The replacement cannot be used.
    #[error("invalid replacement: {0}")]
    InvalidReplacement(#[from] ReplacementError),
    /// The replacement gives something else than the target.
    #[error("the result is not the target")]
    WrongResult,
}

/// What a regex matches in one string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marks {
    /// All of it.
    Whole,
    /// These bytes, if any.
    Parts(Vec<Range<usize>>),
}

/// A defence, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// The valid regex, spelled as it is remembered.
    pub regex: Option<String>,
    /// The points at stake: those of every sign that is not idle.
    pub points: u32,
    /// If the defence holds, each spelling of a sign in it that changes no match.
    pub idle: Vec<String>,
    /// What is matched in the attack.
    pub attack: Marks,
    /// What is matched in each bystander.
    pub bystanders: Vec<Marks>,
    /// What the replacement makes of the attack.
    pub result: Option<String>,
    /// Why the attack gets through, if it does.
    pub breach: Option<Breach>,
    /// The bystanders that are hit.
    pub hit: Vec<String>,
}

impl Assessment {
    pub(super) fn new(round: &Round, regex: &str, template: &str, is_used: impl Fn(&str) -> bool) -> Self {
        let nothing = Marks::Parts(Vec::new());
        let mut assessment = Self {
            regex: None,
            points: 0,
            idle: Vec::new(),
            bystanders: vec![nothing.clone(); round.bystanders.len()],
            attack: nothing,
            result: None,
            breach: None,
            hit: Vec::new(),
        };
        assessment.breach = assessment.fire(round, regex, template, is_used).err();
        assessment
    }

    fn fire(
        &mut self,
        round: &Round,
        regex: &str,
        template: &str,
        is_used: impl Fn(&str) -> bool,
    ) -> Result<(), Breach> {
        let pattern = Pattern::new(regex)?;
        (self.regex, self.points) = (Some(pattern.as_str().to_owned()), pattern.points());
        if is_used(pattern.as_str()) {
            return Err(Breach::Used);
        }
        let marks = |text: &str| -> Result<Marks, RegexError> {
            Ok(if pattern.matches_whole(text)? { Marks::Whole } else { Marks::Parts(pattern.parts(text)) })
        };
        self.attack = marks(&round.attack)?;
        self.bystanders = round.bystanders.iter().map(|text| marks(text)).collect::<Result<_, _>>()?;
        let hit = round.bystanders.iter().zip(&self.bystanders).filter(|(_, marks)| **marks == Marks::Whole);
        self.hit = hit.map(|(text, _)| text.clone()).collect();

        let groups = pattern.captures(&round.attack)?.ok_or(Breach::Miss)?;
        if round.target.is_some() {
            self.result = Some(replacement::expand(template, &pattern.whole, &groups)?);
        }
        if self.result != round.target {
            return Err(Breach::WrongResult);
        }
        if self.hit.is_empty() {
            let idle = idle::signs(pattern.as_str(), round, template);
            self.points -= idle.iter().map(|(sign, _)| sign.points()).sum::<u32>();
            let mut seen = HashSet::new();
            self.idle = idle.into_iter().filter(|it| seen.insert(it.1)).map(|(_, text)| text.to_owned()).collect();
        }
        Ok(())
    }

    /// Whether the attack is stopped and no bystander is hit.
    pub fn holds(&self) -> bool {
        self.breach.is_none() && self.hit.is_empty()
    }

    /// What playing the defence adds to the score: its points, or as many taken away.
    pub fn gain(&self) -> i64 {
        if self.holds() { i64::from(self.points) } else { -i64::from(self.points) }
    }
}
