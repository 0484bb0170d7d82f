//! Getting a level's cases.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::process::Command;

use super::files::Files;
use super::worker::Workers;
use super::{Level, PackError, lua};
use crate::json::Object;
use crate::judge::{Case, Cases};

/// Which cases to generate. The default gives a level's standard ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draw {
    seed: Option<i64>,
    count: Option<usize>,
}

impl Draw {
    /// The standard seed.
    pub const SEED: i64 = 12345;
    /// The standard number of cases from a Lua level.
    pub const COUNT: usize = 100;

    /// Seeds `math.random` with this.
    #[must_use]
    pub fn with_seed(self, seed: i64) -> Self {
        Self { seed: (seed != Self::SEED).then_some(seed), ..self }
    }

    /// Asks for this many cases, but at least one. Of fixed cases, it takes the first so many.
    #[must_use]
    pub fn with_count(self, count: usize) -> Self {
        Self { count: Some(count.max(1)), ..self }
    }

    /// The seed.
    pub fn seed(self) -> i64 {
        self.seed.unwrap_or(Self::SEED)
    }

    /// The number of cases from a Lua level.
    pub fn count(self) -> usize {
        self.count.unwrap_or(Self::COUNT)
    }

    /// The `n`th of a series of draws that are unrelated to this one, and the same each time.
    #[must_use]
    pub fn fresh(self, n: u32) -> Self {
        self.with_seed(self.seed().wrapping_add((i64::from(n) + 1) * 1_000_003))
    }
}

type Printer = Box<dyn Fn(&str) + Send + Sync>;

/// Runs levels' Lua in a sandbox. `docs/safety.md` says what each kind guarantees.
pub struct Generator {
    workers: Option<Workers>,
    printer: Option<Printer>,
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("isolated", &self.workers.is_some()).finish_non_exhaustive()
    }
}

impl Generator {
    /// Runs Lua in this process. A level that is stuck inside one of Lua's own functions cannot be stopped.
    pub fn in_process() -> Self {
        Self { workers: None, printer: None }
    }

    /// Runs the Lua of packs on disk in other processes, which end within five seconds of getting stuck.
    /// `command` must start a program that calls [`serve_generator`](super::serve_generator), as `strew lua-worker` does.
    pub fn isolated(command: impl Fn() -> Command + Send + Sync + 'static) -> Self {
        Self { workers: Some(Workers::new(Box::new(command))), printer: None }
    }

    /// Hands what a level prints to `printer`, where otherwise it is dropped.
    #[must_use]
    pub fn on_print(self, printer: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { printer: Some(Box::new(printer)), ..self }
    }

    /// The level's cases. The same level and draw always give the same ones.
    pub fn cases(&self, level: &Level, draw: Draw) -> Result<Cases, PackError> {
        self.generate(level, draw, self.printer.as_ref()).map(Cases::new)
    }

    /// Up to `count` cases to show a player. They are not among the judged ones, unless the level has too few others.
    pub fn examples(&self, level: &Level, judged: Draw, count: usize) -> Result<Vec<Case>, PackError> {
        let mut drawn = self.generate(level, judged.fresh(0).with_count(Draw::COUNT), self.printer.as_ref())?;
        let judged = self.generate(level, judged, None)?;
        let judged: HashSet<&str> = judged.iter().map(|case| case.input.as_str()).collect();
        let mut seen = HashSet::new();
        drawn.retain(|case| seen.insert(case.input.clone()));
        // Examples show most if their answers differ, from each other and from their inputs.
        let mut answers = HashMap::new();
        drawn.sort_by_cached_key(|case| {
            let is_judged = judged.contains(case.input.as_str());
            let answer = (case.input != case.expected).then(|| case.expected.clone());
            let earlier = answers.entry((answer, is_judged)).and_modify(|count| *count += 1).or_insert(0);
            (is_judged, *earlier, case.input == case.expected)
        });
        drawn.truncate(count);
        drawn.sort_by_key(|case| case.input.len());
        Ok(drawn)
    }

    pub(super) fn retire_workers(&self) {
        self.workers.iter().for_each(Workers::retire);
    }

    pub(super) fn generate(
        &self,
        level: &Level,
        draw: Draw,
        printer: Option<&Printer>,
    ) -> Result<Vec<Case>, PackError> {
        if level.fixed_cases {
            return read_fixed(level, draw.count.unwrap_or(usize::MAX));
        }
        let generated = match (&self.workers, &level.files) {
            (Some(workers), Files::Disk { .. }) => workers.generate(level, draw),
            _ => lua::generate(&level.files, &level.file, draw, &|| ()),
        };
        if let Some(printer) = printer.filter(|_| !generated.printed.is_empty()) {
            printer(&generated.printed);
        }
        Ok(generated.cases?.into_iter().map(|(input, expected)| Case::new(input, expected)).collect())
    }
}

fn read_fixed(level: &Level, most: usize) -> Result<Vec<Case>, PackError> {
    let bytes = level.files.read(&level.file)?;
    let lines = (1..).zip(bytes.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.trim_ascii().is_empty());
    let read = |(number, line)| {
        let case = Object::parse(line).and_then(|object| object.case());
        case.map_err(|fault| level.files.error(&level.file, Some(number), fault.message))
    };
    let cases: Vec<Case> = lines.take(most).map(read).collect::<Result<_, _>>()?;
    if cases.is_empty() { Err(level.files.error(&level.file, None, "the file holds no cases")) } else { Ok(cases) }
}
