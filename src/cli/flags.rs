//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strew::pack::{Catalog, Draw, Level, LookupError, Pack};
use strew::{Bound, Dialect, Settings};

const MOST_CASES: i64 = 10_000_000;

#[derive(Args)]
pub struct RunFlags {
    /// The program's notation [default: the level's; with no level, by the file's extension]
    #[arg(long, ignore_case = true, display_order = 80, value_parser = dialect_parser())]
    dialect: Option<Dialect>,
    /// The most steps in one run [default: the level's, or 99999]
    #[arg(long, value_name = "N|none", display_order = 81)]
    max_steps: Option<Bound>,
    /// The most bytes that a step may leave; none means 2 GiB [default: the level's, or 1048576]
    #[arg(long, value_name = "N|none", display_order = 82)]
    max_length: Option<Bound>,
}

fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.name())).try_map(|name| name.parse::<Dialect>())
}

impl RunFlags {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.dialect, settings.max_steps, settings.max_length) = (self.dialect, self.max_steps, self.max_length);
        settings
    }
}

#[derive(Args)]
pub struct CaseFlags {
    /// The seed for a level's cases [default: 12345]
    #[arg(long, value_name = "N", allow_negative_numbers = true, display_order = 70)]
    seed: Option<i64>,
    /// The number of cases [default: 100, or all of a level's fixed cases]
    #[arg(long, value_name = "N", display_order = 71, value_parser = clap::value_parser!(u32).range(1..=MOST_CASES))]
    cases: Option<u32>,
}

impl CaseFlags {
    pub fn draw(&self) -> Draw {
        let draw = Draw::default().with_seed(self.seed.unwrap_or(Draw::SEED));
        self.cases.map_or(draw, |count| draw.with_count(count as usize))
    }
}

#[derive(Args)]
pub struct LevelFlags {
    /// A pack: its code, or its folder's name
    #[arg(short = 'p', long = "pack-code", value_name = "PACK", display_order = 1)]
    pub pack: Option<String>,
    /// A level: its code, or FOLDER/STEM
    #[arg(short = 'l', long = "level-code", value_name = "LEVEL", display_order = 0)]
    pub level: Option<String>,
    #[command(flatten)]
    pub cases: CaseFlags,
}

impl LevelFlags {
    /// The level named by `-l`, if one is.
    pub fn find<'a>(&self, catalog: &'a Catalog) -> Result<Option<(&'a Pack, &'a Level)>, LookupError> {
        let pack = self.pack.as_deref().map(|name| catalog.pack(name)).transpose()?;
        let find = |name: &str| match catalog.level(name, pack) {
            Err(LookupError::UnknownLevel(_)) => catalog.level_by_stem(name, pack),
            found => found,
        };
        self.level.as_deref().map(str::trim).map(find).transpose()
    }
}

/// For a game that was given no `--seed`. It is short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
