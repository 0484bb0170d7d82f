//! The cases that one submission is judged on, whoever owns them.

use std::sync::{Arc, OnceLock};

use crate::judge::{Case, Cases, Coverage, Judgement, judge, judge_pairs};
use crate::{Limits, Program, Scratch};

#[derive(Clone, Debug)]
pub(super) enum HeldCases<'a> {
    Lent(&'a Cases),
    Shared(Arc<Cases>),
    /// They are copied only if a report needs more than the verdict.
    Pairs(&'a [(&'a str, &'a str)], OnceLock<Box<Cases>>),
}

impl HeldCases<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Pairs(pairs, _) => pairs.len(),
            _ => self.get().len(),
        }
    }

    pub fn get(&self) -> &Cases {
        match self {
            Self::Lent(cases) => cases,
            Self::Shared(cases) => cases,
            Self::Pairs(pairs, copied) => copied.get_or_init(|| {
                Box::new(Cases::new(pairs.iter().map(|&(input, expected)| Case::new(input, expected)).collect()))
            }),
        }
    }

    pub fn judge(&self, program: &Program, limits: Limits, coverage: Coverage, scratch: &mut Scratch) -> Judgement {
        match self {
            Self::Pairs(pairs, _) => judge_pairs(program, pairs, limits, coverage, scratch),
            _ => judge(program, self.get(), limits, coverage, scratch),
        }
    }
}
