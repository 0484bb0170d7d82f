//! Taking rules out of a program, and solving exactly for one or two that take their place.

use std::ops::ControlFlow::{self, Continue};

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::judge::Case;
use crate::search::Measure;
use crate::search::draft::{Draft, Pair};
use crate::search::walk::{
    self, Budget, Cap, Guide, LONGEST_SIDE, LONGEST_WORD, MOST_RULES, Plan, Ruling, Sketch, Terms, Trial, Walk,
};
use crate::search::work::Work;
use crate::{Engine, Scratch};

const USUAL_SIDE: usize = 5;
/// The most checks of a walk, which come about every thousand steps.
const ALLOWANCE: usize = 200;
const EFFORT_OF_A_CHECK: usize = 16;
const MOST_FINDS: usize = 16;

pub(super) fn longest_side(work: &Work<'_>) -> usize {
    work.options.max_side.unwrap_or(USUAL_SIDE).min(LONGEST_SIDE)
}

pub(super) struct Repairer<'a> {
    work: &'a Work<'a>,
    walker: Box<dyn Walk + Send + 'a>,
    scratch: Scratch,
}

impl<'a> Repairer<'a> {
    pub fn new(work: &'a Work<'a>, terms: &'a Terms<'a>) -> Self {
        Self { work, walker: walk::walker(terms), scratch: work.scratch() }
    }

    /// Programs that pass those of `cases` that a walk can hold, shortest first, and the effort that they took. They
    /// are `rules` less a few at random, with new ones. `model` is the working program that `rules` came from.
    pub fn repair(
        &mut self,
        mut rules: Vec<Draft>,
        model: &[Draft],
        cases: &[Case],
        random: &mut Pcg64,
    ) -> (Vec<Vec<Draft>>, usize) {
        let new_rules: usize = if random.gen_ratio(1, 3) { 2 } else { 1 };
        let mut at = random.gen_range(0..=rules.len());
        for _ in 0..(new_rules + random.gen_range(0..3)).saturating_sub(1).min(rules.len()) {
            // Rules that stand together often work together.
            at = if random.r#gen() { at.min(rules.len() - 1) } else { random.gen_range(0..rules.len()) };
            rules.remove(at);
        }
        let size = |rules: &[Draft]| rules.iter().map(Draft::size).sum::<usize>();
        let mut most = random.gen_range(2..=7);
        if self.work.options.by == Measure::Size {
            most = most.min((size(model) + 1).saturating_sub(size(&rules)));
        }
        let fits = |rule: &Draft| rule.left.len().max(rule.right.len()) <= LONGEST_SIDE;
        if rules.len() + new_rules > MOST_RULES || !rules.iter().all(fits) {
            return (Vec::new(), 0);
        }
        let trials = self.trials(&rules, model, cases);
        let budget = Budget { size: most, rules: new_rules, side: longest_side(self.work) };
        let mut collector = Collector { model, finds: Vec::new(), checks: 0 };
        if !trials.is_empty() {
            let plan = Plan { given: &rules, budget, trials: &trials, piece_size: usize::MAX };
            let _ = self.walker.walk(plan, &mut collector);
        }
        collector.finds.shuffle(random);
        collector.finds.sort_by_key(|rules| super::rank(self.work.options.by, rules).0);
        (collector.finds, cases.len() + EFFORT_OF_A_CHECK * collector.checks)
    }

    /// A run may go a little further than the model's. The cases that `rules` fail come first, since a new rule has to
    /// fire in each of them.
    fn trials(&mut self, rules: &[Draft], model: &[Draft], cases: &[Case]) -> Vec<Trial> {
        let (alphabet, limits) = (&self.work.alphabet, self.work.referee.limits);
        let Some((broken, model)) = alphabet.program(rules).zip(alphabet.program(model)) else { return Vec::new() };
        let (broken, model) = (Engine::new(&broken), Engine::new(&model));
        let trial = |case: &Case| {
            let run = model.run(&case.input, limits, &mut self.scratch);
            let (pair, peak) = (alphabet.pair(case)?, run.peak_length?);
            let (steps, length) = (2 * run.steps? + 24, (peak + 8).min(LONGEST_WORD));
            let limits = limits.with_max_steps(Some(steps)).with_max_length(Some(length));
            let passes = broken.run(&case.input, limits, &mut self.scratch).output.as_ref() == Some(&case.expected);
            let [steps, length] = [steps.try_into().ok()?, length].map(|most| Cap { most, is_binding: true });
            (peak <= LONGEST_WORD).then_some((passes, Trial { pair, steps, length }))
        };
        let mut trials: Vec<_> = cases.iter().filter_map(trial).collect();
        trials.sort_by_key(|(passes, trial)| (*passes, trial.pair.extent()));
        trials.into_iter().map(|(_, trial)| trial).collect()
    }
}

struct Collector<'a> {
    model: &'a [Draft],
    finds: Vec<Vec<Draft>>,
    checks: usize,
}

impl Guide for Collector<'_> {
    fn claims_piece(&mut self) -> ControlFlow<(), bool> {
        Continue(true)
    }

    fn goes_on(&mut self) -> bool {
        self.checks += 1;
        self.checks < ALLOWANCE
    }

    fn rule_on(&mut self, sketch: &Sketch, _: &dyn Fn(&Pair) -> bool) -> Ruling {
        let rules = sketch.ordered();
        if rules != self.model {
            self.finds.push(rules);
        }
        if self.finds.len() < MOST_FINDS { Ruling::Leave } else { Ruling::Stop }
    }
}
