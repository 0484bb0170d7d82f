//! Tasks in plain English: one to three steps, each from a family with parameters.

mod automata;
mod binary;
mod comparing;
mod counting;
mod families;
mod filters;
mod maps;
mod positions;
mod reversal;
mod runs;
mod sorting;
mod stage;
mod unary;

use std::ops::RangeInclusive;

use super::inputs::Inputs;
use super::random::Random;
use super::solver::Solver;
use super::word::Word;
use super::{Difficulty, Split};
use crate::Dialect;
use crate::judge::Case;
use families::{FAMILIES, Family};
use stage::{Form, Stage, Strings};

const MOST_STEPS: usize = 3;
/// For each difficulty, what the efforts of a task's steps add up to.
const EFFORTS: [RangeInclusive<usize>; 5] = [1..=1, 2..=2, 3..=3, 4..=5, 6..=7];
/// The longest string that a step may give, and the longest text that one may take, which may cost its square in steps.
const LONGEST_RESULT: usize = 120;
const LONGEST_TEXT: usize = 36;
/// Of the hundred standard cases, how many each step of several must make a difference to.
const FEWEST_CASES_A_STEP: usize = 10;

pub(super) struct Recipe {
    pub inputs: Inputs,
    steps: Vec<(&'static str, Stage)>,
}

impl Recipe {
    /// `None` if the draw came to a dead end.
    pub fn draw(random: &mut Random, split: Split, difficulty: Difficulty) -> Option<Self> {
        let mut effort = random.within(EFFORTS[usize::from(difficulty.get() - 1)].clone());
        let mut family = choose(random, split, |family| family.effort <= effort && family.takes != Form::Unary)?;
        let (form, inputs) = match family.takes {
            Form::Pair => (Form::Pair, Inputs::Pairs),
            Form::Tallies => (Form::Tallies, Inputs::Tallies),
            Form::Binary => (Form::Text, Inputs::Words(Word::new("01"))),
            _ => {
                (Form::Text, Inputs::Words(Word::new(random.pick(&["01", "ab", "abc", "abc", "abc", "abcd", "abcd"]))))
            }
        };
        let mut given = Strings { form, letters: inputs.letters(), longest: inputs.longest(), are_inputs: true };
        let mut steps = Vec::new();
        loop {
            let stage = (family.make)(random, given).filter(|stage| stage.gives.longest <= LONGEST_RESULT)?;
            (given, effort) = (stage.gives, effort - family.effort);
            steps.push((family.name, stage));
            if effort == 0 {
                return Some(Self { inputs, steps });
            }
            let least = if steps.len() + 1 == MOST_STEPS { effort } else { 1 };
            family = choose(random, split, |next| {
                (least..=effort).contains(&next.effort) && can_take(next, given) && next.name != family.name
            })?;
        }
    }

    pub fn telling(&self) -> Vec<Word> {
        let words = self.steps.iter().filter_map(|(_, stage)| stage.telling);
        words.filter(|word| matches!(self.inputs, Inputs::Words(_)) && self.inputs.contains(word)).collect()
    }

    pub fn answer(&self, input: &str) -> String {
        self.answer_without(None, input)
    }

    fn answer_without(&self, skipped: Option<usize>, input: &str) -> String {
        let mut oracles = self.steps.iter().enumerate().filter(|it| Some(it.0) != skipped).map(|(_, it)| &it.1.oracle);
        let first = oracles.next().map_or_else(|| input.to_owned(), |oracle| oracle(input));
        oracles.fold(first, |text, oracle| oracle(&text))
    }

    /// Sorting and then counting is only counting, and would be easier than its difficulty says.
    pub fn needs_every_step(&self, cases: &[Case]) -> bool {
        (0..self.steps.len()).all(|step| {
            let differs = |case: &&Case| self.answer_without(Some(step), &case.input) != case.expected;
            cases.iter().rev().filter(differs).nth(FEWEST_CASES_A_STEP - 1).is_some()
        })
    }

    pub fn family(&self) -> String {
        self.steps.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("+")
    }

    pub fn statement(&self) -> String {
        if let [(_, only)] = &self.steps[..] {
            return format!("Do this to the input string, and output the result.\n{}", only.words);
        }
        let opening = "Do these things in order: the first to the input string, and each later one to the result of \
            the one before. Output the last result.";
        let numbered = (1..).zip(&self.steps).map(|(n, (_, it))| format!("\n{n}. {}", it.words.replace('\n', "\n   ")));
        format!("{opening}{}", numbered.collect::<String>())
    }

    pub fn solution(&self, dialect: Dialect) -> Option<String> {
        let (mut solver, mut letters) = (Solver::new(dialect), self.inputs.letters());
        for (number, (_, stage)) in (1..).zip(&self.steps) {
            (solver.letters, solver.is_last_step) = (letters, number == self.steps.len());
            (stage.solve)(&mut solver);
            letters = stage.gives.letters;
        }
        solver.finish()
    }
}

fn can_take(family: &Family, given: Strings) -> bool {
    let is_workable = given.form == Form::Text && given.letters.len() >= 2 && given.longest <= LONGEST_TEXT;
    match family.takes {
        Form::Text => is_workable,
        Form::Binary => is_workable && given.is_binary(),
        form => form == given.form,
    }
}

fn choose(random: &mut Random, split: Split, fits: impl Fn(&Family) -> bool) -> Option<&'static Family> {
    let open = || FAMILIES.iter().filter(|family| (split == Split::Test || !family.is_held_out) && fits(family));
    let ticket = random.below(open().map(|family| family.share).sum());
    open().flat_map(|family| std::iter::repeat_n(family, family.share)).nth(ticket)
}
