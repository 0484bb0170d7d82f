//! The search against a plain list of every program.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use strew::judge::Case;
use strew::search::{Measure, Options};
use strew::{Dialect, Program, Rule, reference};

use super::planted::{kinds, options, solve, with_sides};

const MARKER: char = 'x';
const TASKS_OF_EACH_SIZE: usize = 60;

fn words(symbols: &[char], longest: usize) -> Vec<String> {
    let longer =
        |words: &Vec<String>| words.iter().flat_map(|it| symbols.iter().map(move |c| format!("{it}{c}"))).collect();
    std::iter::successors(Some(vec![String::new()]), |words| Some(longer(words))).take(longest + 1).flatten().collect()
}

/// The least size and the fewest rules that give each list of outputs.
type Least = BTreeMap<Vec<String>, (usize, usize)>;

struct Listing<'a> {
    dialect: Dialect,
    options: &'a Options,
    inputs: &'a [String],
    /// From the smallest.
    rules: &'a [Rule<'a>],
    least: Least,
}

impl<'a> Listing<'a> {
    /// Notes `program`, and each that starts with it.
    fn list(&mut self, program: &mut Vec<Rule<'a>>, size: usize) {
        let mut builder = Program::builder(self.dialect);
        if !program.iter().all(|&rule| builder.push(rule).is_ok()) {
            return;
        }
        let (built, limits) = (builder.build(), self.options.settings.limits());
        let outputs: Option<Vec<_>> = self.inputs.iter().map(|it| reference::run(&built, it, limits).output).collect();
        if let Some(outputs) = outputs {
            let least = self.least.entry(outputs).or_insert((size, program.len()));
            *least = (least.0.min(size), least.1.min(program.len()));
        }
        for &rule in self.rules {
            let size = size + rule.left.len() + rule.right.len();
            if Some(size) > self.options.max_size || Some(program.len()) == self.options.max_rules {
                return;
            }
            program.push(rule);
            self.list(program, size);
            program.pop();
        }
    }
}

/// Each task is what some program makes of the inputs, so every size up to the bound is the answer to many.
fn agrees(dialect: Dialect, letters: &[char], (max_size, max_rules): (usize, usize)) {
    let mut options = options(dialect, 14, 9);
    (options.max_size, options.max_rules) = (Some(max_size), Some(max_rules));
    let (sides, kinds) = (words(&[letters, &[MARKER]].concat(), max_size), kinds(dialect));
    let pairs = sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right)));
    let fitting = pairs.filter(|(left, right)| left.len() + right.len() <= max_size);
    let mut rules: Vec<_> = fitting.flat_map(|(l, r)| kinds.iter().map(move |&kind| with_sides(kind, l, r))).collect();
    rules.sort_by_key(|rule| rule.left.len() + rule.right.len());
    let inputs = &words(letters, if letters.len() == 1 { 6 } else { 3 })[1..];
    let mut listing = Listing { dialect, options: &options, inputs, rules: &rules, least: Least::new() };
    listing.list(&mut Vec::new(), 0);
    let mut tasks = Vec::from_iter(listing.least);
    tasks.shuffle(&mut Pcg64::seed_from_u64(1));
    // Those that can do with no marker in their outputs come first, since real tasks are like them.
    tasks.sort_by_key(|(outputs, _)| outputs.concat().contains(MARKER));
    for size in 0..=max_size {
        let of_size: Vec<_> = tasks.iter().filter(|(_, least)| least.0 == size).take(TASKS_OF_EACH_SIZE).collect();
        assert!(!of_size.is_empty(), "no task has size {size}");
        for (outputs, (_, fewest_rules)) in of_size {
            let cases: Vec<_> = inputs.iter().zip(outputs).map(|(input, output)| Case::new(input, output)).collect();
            options.markers = Some(usize::from(!outputs.concat().contains(MARKER)));
            for (by, least) in [(Measure::Size, size), (Measure::Rules, *fewest_rules)] {
                (options.by, options.max_side) = (by, Some(max_size));
                let report = solve(&cases, &options);
                assert_eq!(report.program.map(|program| by.of(&program)), Some(least), "{by:?} of {cases:?}");
                assert_eq!((report.complete, report.ruled_out), (true, least.checked_sub(1)));
            }
        }
    }
}

#[test]
fn in_stringer() {
    agrees(Dialect::Stringer, &['a', 'b'], (4, 3));
    agrees(Dialect::Stringer, &['a'], (6, 3));
}

#[test]
fn in_ab() {
    agrees(Dialect::Ab, &['a', 'b'], (3, 2));
    agrees(Dialect::Ab, &['a'], (2, 3));
    agrees(Dialect::Ab, &['a'], (4, 2));
}

#[test]
fn in_markov() {
    agrees(Dialect::Markov, &['a', 'b'], (4, 3));
    agrees(Dialect::Markov, &['a'], (6, 3));
}

#[test]
fn in_mao() {
    agrees(Dialect::Mao, &['a', 'b'], (5, 2));
    agrees(Dialect::Mao, &['a'], (5, 4));
}
