//! Measuring one solution.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use strew::judge::{Cases, Coverage, Judgement, Verdict, judge_source};
use strew::{Engine, Program, Scratch, Settings, Status};

use crate::cli::report::plot::Curve;
use crate::cli::source::Source;

/// The cases are run again and again for this long, and the quickest pass counts.
const TIMING: Duration = Duration::from_millis(15);

pub struct Bench {
    pub cases: Cases,
    /// Other cases of the same level, if it has any.
    pub fresh: Option<Cases>,
    pub settings: Settings,
    pub profile: bool,
}

pub struct Entry {
    pub source: Source,
    pub judgement: Judgement,
    /// On the fresh cases, if it passed the others.
    pub fresh: Option<Judgement>,
    /// The time that the engine takes on a case, if it passed.
    pub nanoseconds: Option<u64>,
    /// For each rule, its line and how often it fired in the runs that halted.
    pub firings: Option<Vec<(usize, u64)>>,
    /// For each input length, the runs that gave the right answer and their steps.
    steps_by_length: BTreeMap<usize, (u64, u64)>,
    pub rank: Option<usize>,
    pub unbeaten: bool,
}

impl Entry {
    pub fn fails_fresh_cases(&self) -> bool {
        self.fresh.as_ref().is_some_and(|fresh| fresh.verdict != Verdict::Accepted)
    }

    pub fn is_correct(&self) -> bool {
        self.judgement.verdict == Verdict::Accepted && !self.fails_fresh_cases()
    }

    pub fn curve(&self) -> Option<Curve> {
        let points = self.steps_by_length.iter().map(|(&length, &(runs, steps))| (length, steps as f64 / runs as f64));
        (!self.steps_by_length.is_empty()).then(|| Curve { name: self.source.name.clone(), points: points.collect() })
    }
}

impl Bench {
    pub fn measure(&self, source: Source) -> Entry {
        let (dialect, limits, mut scratch) =
            (self.settings.dialect.unwrap_or_default(), self.settings.limits(), Scratch::new());
        let mut judge = |cases, coverage| judge_source(&source.bytes, dialect, cases, limits, coverage, &mut scratch);
        let judgement = judge(&self.cases, Coverage::All);
        let accepted = judgement.verdict == Verdict::Accepted;
        let fresh = self.fresh.as_ref().filter(|_| accepted).map(|fresh| judge(fresh, Coverage::FirstFailure));
        let program = Program::parse_submission(&source.bytes, dialect);
        let steps_by_length = BTreeMap::new();
        let mut entry = Entry {
            source,
            judgement,
            fresh,
            nanoseconds: None,
            firings: None,
            steps_by_length,
            rank: None,
            unbeaten: false,
        };
        let Ok(program) = program else { return entry };
        let engine = Engine::new(&program);
        entry.firings = self.profile.then(|| self.count_firings(&program, &engine, &mut scratch));
        if accepted {
            entry.nanoseconds = Some(self.time(&engine, &mut scratch));
            let more = self.fresh.iter().filter(|_| entry.is_correct()).flat_map(|fresh| fresh.iter());
            for case in self.cases.iter().chain(more.collect::<Vec<_>>()) {
                let (runs, steps) = entry.steps_by_length.entry(case.input.len()).or_default();
                *runs += 1;
                *steps += engine.run(&case.input, limits, &mut scratch).steps.unwrap_or(0);
            }
        }
        entry
    }

    fn time(&self, engine: &Engine, scratch: &mut Scratch) -> u64 {
        let (started, limits) = (Instant::now(), self.settings.limits());
        let mut quickest = Duration::MAX;
        while quickest == Duration::MAX || started.elapsed() < TIMING {
            let pass = Instant::now();
            self.cases.iter().for_each(|case| drop(black_box(engine.run(&case.input, limits, scratch))));
            quickest = quickest.min(pass.elapsed());
        }
        (quickest.as_nanos() / self.cases.len() as u128) as u64
    }

    fn count_firings(&self, program: &Program, engine: &Engine, scratch: &mut Scratch) -> Vec<(usize, u64)> {
        let limits = self.settings.limits();
        let mut firings: Vec<_> = program.rules().map(|rule| (rule.line, 0)).collect();
        for case in self.cases.iter() {
            if engine.run(&case.input, limits, scratch).status == Status::Halted {
                engine.stepper(&case.input, limits, scratch).for_each(|step| firings[step.rule].1 += 1);
            }
        }
        firings
    }
}
