//! Thousands of cases in one allocation, for verifying.

use std::sync::LazyLock;

use super::{Case, Failure, Verdict};
use crate::engine::Meter;
use crate::engine::lanes::{Checker, LaneCases, LaneTuning, Task};
use crate::{Engine, Limits, Program, Scratch, Status};

/// Inputs and their answers, end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed {
    text: String,
    /// Where each input and each answer ends, in turn.
    ends: Vec<usize>,
}

impl Packed {
    pub fn push(&mut self, input: &str, expected: &str) {
        for string in [input, expected] {
            self.text.push_str(string);
            self.ends.push(self.text.len());
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len() / 2
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    fn pair(&self, index: usize) -> (&str, &str) {
        let start = if index == 0 { 0 } else { self.ends[2 * index - 1] };
        let (middle, end) = (self.ends[2 * index], self.ends[2 * index + 1]);
        (&self.text[start..middle], &self.text[middle..end])
    }

    /// Each string, followed by a byte that UTF-8 never uses.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.text.len() + self.ends.len());
        for string in (0..self.len()).flat_map(|index| <[&str; 2]>::from(self.pair(index))) {
            bytes.extend_from_slice(string.as_bytes());
            bytes.push(0xFF);
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let ends = memchr::memchr_iter(0xFF, bytes).enumerate().map(|(earlier, at)| at - earlier).collect();
        Some(Self { text: String::from_utf8(bytes.iter().copied().filter(|&byte| byte != 0xFF).collect()).ok()?, ends })
    }
}

/// [`Packed`] cases, also laid out for the lanes.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    cases: Packed,
    lanes: Box<LaneCases>,
}

impl Sheet {
    pub fn new(mut cases: Packed) -> Self {
        cases.text.shrink_to_fit();
        cases.ends.shrink_to_fit();
        let mut lanes = Box::<LaneCases>::default();
        lanes.lay_out(cases.len(), |index| cases.pair(index));
        lanes.shrink_to_fit();
        Self { cases, lanes }
    }

    /// About how much memory the sheet of `cases` takes: their text twice, and the offsets into both copies.
    pub fn bytes_for(cases: &Packed) -> usize {
        2 * cases.text_bytes() + 48 * cases.len()
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// The first case that the program fails, numbered from 1. The error is the status that interrupted the search.
    pub fn first_failure(
        &self,
        program: &Program,
        engine: &LazyLock<Engine, impl FnOnce() -> Engine>,
        limits: Limits,
        scratch: &mut Scratch,
    ) -> Result<Option<(Verdict, Failure)>, Status> {
        let (pair, tuning) = (&|index| self.cases.pair(index), LaneTuning::default());
        let task = Task { program, engine: &|| engine, cases: &self.lanes, pair, limits, tuning };
        Checker::with(task, scratch, |checker, scratch| {
            for index in 0..self.len() {
                if checker
                    .check(index, &mut Meter::new(program, 1, limits.with_max_work(None)), scratch)
                    .is_some_and(|it| it.is_ok())
                {
                    continue;
                }
                let (input, expected) = self.cases.pair(index);
                let outcome = engine.run(input, limits, scratch);
                let failure = Failure { number: index + 1, case: Case::new(input, expected), output: outcome.output };
                match Verdict::of_failure(outcome.status) {
                    Verdict::JudgeError => return Err(outcome.status),
                    // The check ran out of memory, and this run did not.
                    _ if failure.output.as_deref() == Some(expected) => {}
                    verdict => return Ok(Some((verdict, failure))),
                }
            }
            Ok(None)
        })
    }
}
