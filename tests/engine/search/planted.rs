//! A search for a program that is known to exist. The tests and the fuzzer share it.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use strew::judge::Case;
use strew::search::{Measure, Options, Puzzle, Report, search};
use strew::{Anchor, Bound, Cancel, Dialect, Effect, Program, Rule, reference};

use crate::trials::Choose;

/// A rule with each mix of keywords that `dialect` can write. Its sides are yet to be put in.
pub fn kinds(dialect: Dialect) -> Vec<Rule<'static>> {
    use Effect::{MoveToEnd, MoveToStart, Replace, ReplaceAndHalt, Return};
    let mut kinds = Vec::new();
    for anchor in [Anchor::Anywhere, Anchor::Start, Anchor::End] {
        for effect in [Replace, ReplaceAndHalt, Return, MoveToStart, MoveToEnd] {
            let kind = Rule::new("a", "b").with_anchor(anchor).with_effect(effect);
            kinds.extend([kind, kind.with_once(true)]);
        }
    }
    kinds.retain(|&kind| Program::builder(dialect).push(kind).is_ok());
    kinds
}

pub fn with_sides<'a>(kind: Rule<'_>, left: &'a str, right: &'a str) -> Rule<'a> {
    Rule::new(left, right).with_anchor(kind.anchor).with_effect(kind.effect).with_once(kind.once)
}

pub fn options(dialect: Dialect, steps: u64, length: u64) -> Options {
    let mut options = Options::default();
    options.threads = NonZeroUsize::new(1);
    options.settings.dialect = Some(dialect);
    (options.settings.max_steps, options.settings.max_length) = (Some(Bound::Of(steps)), Some(Bound::Of(length)));
    options
}

/// Searches, and checks with the reference interpreter that what is found passes.
pub fn solve(cases: &[Case], options: &Options) -> Report {
    let report = search(Puzzle::Cases(cases), options, &Cancel::default(), |_| {}).unwrap();
    if let Some(program) = &report.program {
        for case in cases {
            let output = reference::run(program, &case.input, options.settings.limits()).output;
            assert_eq!(output.as_ref(), Some(&case.expected), "{:?} on {:?}", program.to_string(), case.input);
        }
    }
    report
}

#[derive(Debug)]
pub struct Planted {
    pub program: Program,
    /// What it makes of some inputs, within the limits of `options`.
    pub cases: Vec<Case>,
    pub options: Options,
}

impl Planted {
    /// `None` if the chosen program ends on none of the chosen inputs.
    pub fn choose(choose: Choose<'_>) -> Option<Self> {
        let dialect = Dialect::ALL[choose(Dialect::ALL.len())];
        let mut options = options(dialect, [12, 5, 30][choose(3)], [10, 6, 20][choose(3)]);
        let letters = &['a', 'b', 'c'][..[2, 1, 2, 3][choose(4)]];
        let symbols = [letters, &['x', 'y'][..[1, 0, 1, 2][choose(4)]]].concat();
        let word = |choose: Choose<'_>, from: &[char], longest: usize| -> String {
            (0..choose(longest + 1)).map(|_| from[choose(from.len())]).collect()
        };
        let inputs: BTreeSet<String> = (0..2 + choose(14)).map(|_| word(choose, letters, 5)).collect();
        let (kinds, mut builder) = (kinds(dialect), Program::builder(dialect));
        // More kinds of rule and more symbols make each symbol of size dearer.
        let mut unspent = if kinds.len() > 2 { 8 } else { 11 } - symbols.len().max(3);
        for _ in 0..1 + choose(4) {
            let left = word(choose, &symbols, unspent.min(3));
            let right = word(choose, &symbols, (unspent - left.len()).min(3));
            let kind = kinds[if choose(2) == 0 { 0 } else { choose(kinds.len()) }];
            unspent -= left.len() + right.len();
            builder.push(with_sides(kind, &left, &right)).ok()?;
        }
        let (program, limits) = (builder.build(), options.settings.limits());
        let case = |input: &String| Some(Case::new(input, reference::run(&program, input, limits).output?));
        let cases: Vec<Case> = inputs.iter().filter_map(case).collect();
        let is_marker =
            |&symbol: &char| !cases.iter().any(|it| it.input.contains(symbol) || it.expected.contains(symbol));
        let own = program.rules().flat_map(|rule| rule.left.chars().chain(rule.right.chars()));
        options.markers = Some(own.filter(is_marker).collect::<BTreeSet<_>>().len());
        options.by = [Measure::Size, Measure::Size, Measure::Rules][choose(3)];
        options.max_size = Some(Measure::Size.of(&program));
        options.max_rules = (options.by == Measure::Rules || choose(2) == 1).then_some(program.rules().len());
        options.max_side = program.rules().map(|rule| rule.left.len().max(rule.right.len())).max();
        (!cases.is_empty()).then_some(Self { program, cases, options })
    }

    /// The program is within the bounds, so a search must find one at least as short. Returns the size of that.
    pub fn check(&self) -> usize {
        let (report, by) = (solve(&self.cases, &self.options), self.options.by);
        let source = self.program.to_string();
        let found = report.program.unwrap_or_else(|| panic!("{source:?} was missed: {self:?}"));
        assert!(report.complete && by.of(&found) <= by.of(&self.program), "{source:?} was missed: {self:?}");
        Measure::Size.of(&found)
    }
}
