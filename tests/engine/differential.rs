//! Builds a trial from a stream of choices, and holds the engine to the reference on it.
//!
//! The property tests feed this seeded choices, and the fuzzer feeds it its input.

use strew::judge::{Case, Cases, Coverage, judge_with_tuning};
use strew::{Dialect, Engine, Limits, Program, Scratch, Status, Tuning, reference};

#[derive(Debug)]
pub struct Trial {
    pub source: String,
    pub dialect: Dialect,
    pub inputs: Vec<String>,
    /// How many cases to judge.
    pub cases: usize,
    pub max_steps: u64,
    pub max_length: Option<usize>,
    pub tuning: Tuning,
}

/// Gives a number below its argument.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

fn pick<T: Copy>(choose: Choose<'_>, options: &[T]) -> T {
    options[choose(options.len())]
}

fn word(choose: Choose<'_>, letters: &[&str], lengths: &[usize]) -> String {
    (0..pick(choose, lengths)).map(|_| pick(choose, letters)).collect()
}

fn rule(choose: Choose<'_>, letters: &[&str], dialect: Dialect) -> String {
    let left = word(choose, letters, &[2, 2, 2, 2, 1, 1, 3, 3, 2, 1, 4, 7, 0]);
    // A long run on the left matches only after some growth, which a proof must foresee.
    let left = if choose(8) == 7 {
        word(choose, letters, &[1, 1, 2]).repeat(3 + choose(12)) + &word(choose, letters, &[0, 1])
    } else {
        left
    };
    let right = match choose(4) {
        // Rules that move a letter make the long runs, with sweeps in them.
        0 => left.chars().rev().collect(),
        _ => word(choose, letters, &[2, 2, 1, 1, 0, 3, 3, 2, 4, 9]),
    };
    match dialect {
        Dialect::Ab => {
            let before = pick(choose, &["", "", "", "", "", "(once)", "(start)", "(end)"]);
            let after = pick(choose, &["", "", "", "", "", "", "", "(start)", "(end)", "(start)", "(end)", "(return)"]);
            format!("{before}{left}={after}{right}\n")
        }
        Dialect::Markov => format!("{left} -> {}{right}\n", pick(choose, &["", "", "", "", "", "."])),
        Dialect::Mao => format!("{left}{}{right}\n", pick(choose, &[":", ":", ":", ":", ":", "::"])),
        _ => format!("{left}{}{right}\n", pick(choose, &["=", "=", "=", ":="])),
    }
}

/// Rules that sort the letters, so that each walks through a mixed stretch of the others.
fn swaps(letters: &[&str], dialect: Dialect, rightward: bool) -> String {
    let sign = match dialect {
        Dialect::Markov => " -> ",
        Dialect::Mao => ":",
        _ => "=",
    };
    let pairs =
        letters.iter().enumerate().flat_map(|(at, walker)| letters[at + 1..].iter().map(move |other| (walker, other)));
    pairs
        .map(|(walker, other)| if rightward { (walker, other) } else { (other, walker) })
        .map(|(a, b)| format!("{a}{b}{sign}{b}{a}\n"))
        .collect()
}

pub fn tuning(choose: Choose<'_>) -> Tuning {
    let usual = Tuning::default();
    let chunk_bytes = pick(choose, &[usual.chunk_bytes, 1, 2, 3, 5, 9]);
    Tuning {
        narrow_rules: pick(choose, &[usual.narrow_rules, 0]),
        word_rules: pick(choose, &[usual.word_rules, 1, 2, 3]),
        dense_entries: pick(choose, &[usual.dense_entries, usual.dense_entries, usual.dense_entries, 0]),
        chunk_bytes,
        window_cells: chunk_bytes * pick(choose, &[64, 16, 17, 24]),
        long_walk: pick(choose, &[usual.long_walk, 1, 2, 6]),
        first_probe: pick(choose, &[1, 2, 5, 17, usual.first_probe]),
        shallow_steps: pick(choose, &[2, 0, 6, usual.shallow_steps]),
        first_glide: pick(choose, &[1, 3, 20, usual.first_glide]),
        glide_reach: pick(choose, &[2, 3, usual.glide_reach]),
        first_lane_check: pick(choose, &[usual.first_lane_check, 10_000, 3, 0]),
    }
}

impl Trial {
    pub fn choose(choose: Choose<'_>) -> Self {
        let tuning = tuning(choose);
        let dialect = pick(
            choose,
            &[Dialect::Stringer, Dialect::Ab, Dialect::Stringer, Dialect::Ab, Dialect::Markov, Dialect::Mao],
        );
        let alphabet = if dialect == Dialect::Ab { ["a", "b", "c", "d", "e"] } else { ["a", "b", "c", "é", "è"] };
        let letters = &alphabet[..pick(choose, &[2, 3, 3, 2, 4, 5, 1])];
        let max_steps = pick(choose, &[100, 40, 0, 100, 250, 40, 600, 250, 100, 2000]) + choose(23) as u64;
        let max_length = pick(choose, &[None, None, Some(200), Some(30), Some(0)]).map(|base| base + choose(23));
        let count = pick(choose, &[1, 2, 2, 3, 3, 4, 4, 5, 6, 9, 14, 45]);
        let mut rules: Vec<String> = (0..count).map(|_| rule(choose, letters, dialect)).collect();
        if choose(3) == 2 {
            rules.insert(choose(count + 1), swaps(letters, dialect, choose(2) == 1));
        }
        let source = rules.concat();
        let mut input = || {
            let runs = 0..choose(5);
            runs.map(|_| word(choose, letters, &[1, 2, 3, 6, 20]).repeat(pick(choose, &[1, 1, 2, 3, 8, 20]))).collect()
        };
        let inputs = vec![input(), input()];
        Self {
            source,
            dialect,
            inputs,
            cases: pick(choose, &[9, 0, 7, 2, 14, 0, 9, 40]),
            max_steps,
            max_length,
            tuning,
        }
    }

    /// Panics, with a command that repeats the run, where the engine and the reference differ.
    pub fn check(&self, scratch: &mut Scratch) {
        let Ok(program) = Program::parse(&self.source, self.dialect) else { panic!("no program: {self:?}") };
        let engine = Engine::with_tuning(&program, self.tuning);
        let limits = Limits::default().with_max_steps(Some(self.max_steps));
        let limits = self.max_length.map_or(limits, |length| limits.with_max_length(Some(length)));
        for input in &self.inputs {
            let _printed_on_panic = Repeat(self, input);
            let mut rewrites = Vec::new();
            let expected = reference::run_observed(&program, input, limits, |step| rewrites.push(step));
            assert_eq!(engine.run(input, limits, scratch), expected);

            let mut stepper = engine.stepper(input, limits, scratch);
            for (index, &rewrite) in rewrites.iter().enumerate() {
                if index % 3 == 1 {
                    assert_eq!(stepper.peek(), Some(rewrite));
                }
                assert_eq!(stepper.next(), Some(rewrite), "at step {}", index + 1);
            }
            assert_eq!((stepper.next(), stepper.status()), (None, Some(expected.status)));
            assert!(expected.output.as_ref().is_none_or(|output| *output == stepper.text()));

            if let Some(runaway) = engine.runaway(input, limits, scratch) {
                assert_ne!(expected.status, Status::Halted);
                let looping = &rewrites[runaway.first_step as usize - 1..];
                assert!(
                    looping.iter().zip(&looping[runaway.period as usize..]).all(|(one, next)| one.rule == next.rule)
                );
            }
        }
        self.check_judging(&program, limits.with_max_steps(Some(self.max_steps.min(700))), scratch);
    }

    /// Judges on pieces of the inputs, expecting mostly the reference's outputs. Short cases go through the lanes.
    fn check_judging(&self, program: &Program, limits: Limits, scratch: &mut Scratch) {
        let letters: Vec<char> = self.inputs.concat().chars().collect();
        let (mut cases, mut passes) = (Vec::new(), Vec::new());
        for index in 0..self.cases {
            let input: String =
                letters.iter().cycle().skip(index * 7 % 31).take(index * index % 67 % (9 + index * 2)).collect();
            let outcome = reference::run(program, &input, limits);
            let output = outcome.output.clone().unwrap_or_default();
            let expected = match index % 7 {
                3 => output.replacen('a', "b", 1),
                6 => output.chars().rev().skip(index % 2).collect(),
                _ => output,
            };
            passes.push(outcome.steps.zip(outcome.peak_length).filter(|_| outcome.output.as_ref() == Some(&expected)));
            cases.push(Case::new(&input, expected));
        }
        let inputs: Vec<&str> = cases.iter().map(|case| case.input.as_str()).collect();
        let inputs = inputs.join("' '");
        let (_printed_on_panic, cases) = (Repeat(self, &inputs), Cases::new(cases));
        let first_failure = passes.iter().position(Option::is_none);
        for (coverage, reached) in
            [(Coverage::All, passes.len()), (Coverage::FirstFailure, first_failure.unwrap_or(passes.len()))]
        {
            let judged = judge_with_tuning(program, self.tuning, &cases, limits, coverage, scratch);
            let (steps, peaks): (Vec<u64>, Vec<usize>) = passes[..reached].iter().flatten().copied().unzip();
            let expected = (steps.len(), steps.iter().sum(), peaks.into_iter().max().unwrap_or(0), first_failure);
            assert_eq!(
                (judged.cases_passed, judged.steps, judged.peak_length, judged.failure.map(|it| it.number - 1)),
                expected
            );
        }
    }
}

struct Repeat<'a>(&'a Trial, &'a str);

impl Drop for Repeat<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Self(Trial { source, dialect, max_steps, max_length, tuning, .. }, input) = self;
            let max_length = max_length.map_or(String::new(), |length| format!(" --max-length {length}"));
            eprintln!("\nThe engine failed with {tuning:?} on:\n");
            eprintln!(
                "strew run - '{input}' --json --dialect {dialect} --max-steps {max_steps}{max_length} <<'END'\n{source}END\n"
            );
        }
    }
}
