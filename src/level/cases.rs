//! Where a level's cases come from.

use std::collections::{HashMap, HashSet};

use super::{Level, PackError};
use crate::json::Object;
use crate::judge::{Case, Cases};

/// Which cases to generate. The default gives a level's standard ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// Makes the cases of levels that have a generator. Running their Lua is one way, and [`ExportedCases`] is another.
pub trait CaseSource: Send + Sync {
    /// The cases of `draw`. The same level and draw must always give the same ones.
    fn draw(&self, level: &Level, draw: Draw) -> Result<Vec<Case>, PackError>;

    /// The same, for cases that nobody asked to see. A source that reports on its work stays silent.
    fn draw_quietly(&self, level: &Level, draw: Draw) -> Result<Vec<Case>, PackError> {
        self.draw(level, draw)
    }
}

/// Cases that were generated elsewhere, for a place where Lua cannot run. The default holds none, and so serves
/// only levels with fixed cases.
#[derive(Clone, Debug, Default)]
pub struct ExportedCases {
    /// By a level's code.
    levels: HashMap<String, Exported>,
}

#[derive(Clone, Debug)]
struct Exported {
    standard: Vec<Case>,
    further: Vec<Case>,
}

impl ExportedCases {
    /// Keeps a level's `standard` cases. The `further` ones stand for those of every other seed.
    pub fn insert(&mut self, level: &Level, standard: Vec<Case>, further: Vec<Case>) {
        self.levels.insert(level.code.clone(), Exported { standard, further });
    }
}

impl CaseSource for ExportedCases {
    fn draw(&self, level: &Level, draw: Draw) -> Result<Vec<Case>, PackError> {
        let exported = self.levels.get(&level.code);
        let cases = exported.map(|it| if draw.seed() == Draw::SEED { &it.standard } else { &it.further });
        match cases.filter(|cases| !cases.is_empty()) {
            Some(cases) => Ok(cases.iter().take(draw.count()).cloned().collect()),
            None => Err(level.error(None, format!("no cases were exported for the seed {}", draw.seed()))),
        }
    }
}

impl Level {
    /// The cases of `draw`, from the level's own file if they are fixed, and otherwise from `source`.
    pub fn cases(&self, source: &dyn CaseSource, draw: Draw) -> Result<Cases, PackError> {
        if self.fixed_cases { self.read_fixed(draw) } else { source.draw(self, draw) }.map(Cases::new)
    }

    pub(crate) fn draw_quietly(&self, source: &dyn CaseSource, draw: Draw) -> Result<Vec<Case>, PackError> {
        if self.fixed_cases { self.read_fixed(draw) } else { source.draw_quietly(self, draw) }
    }

    /// Up to `count` cases to show a player. They are not among the judged ones, unless the level has too few others.
    pub fn examples(&self, source: &dyn CaseSource, judged: Draw, count: usize) -> Result<Vec<Case>, PackError> {
        if !self.own_examples.is_empty() {
            return Ok(self.own_examples.iter().take(count).cloned().collect());
        }
        let mut drawn = self.cases(source, judged.fresh(0).with_count(Draw::COUNT))?.to_vec();
        let judged = self.draw_quietly(source, judged)?;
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

    fn read_fixed(&self, draw: Draw) -> Result<Vec<Case>, PackError> {
        let most = draw.count.unwrap_or(usize::MAX);
        if let Some(cases) = &self.own_cases {
            return Ok(cases.iter().take(most).cloned().collect());
        }
        let bytes = self.files.read(&self.file)?;
        let lines = (1..).zip(bytes.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.trim_ascii().is_empty());
        let read = |(number, line)| {
            let case = Object::parse(line).and_then(|object| object.case());
            case.map_err(|fault| self.error(Some(number), fault.message))
        };
        let cases: Vec<Case> = lines.take(most).map(read).collect::<Result<_, _>>()?;
        if cases.is_empty() { Err(self.error(None, "the file holds no cases")) } else { Ok(cases) }
    }
}
