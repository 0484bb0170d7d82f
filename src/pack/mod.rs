//! Puzzle packs: finding them, their level codes, and their cases.
//!
//! ```
//! use strew::judge::{Coverage, Verdict, judge_source};
//! use strew::pack::{Catalog, Draw, Generator};
//!
//! let catalog = Catalog::built_in();
//! let (_, level) = catalog.level("basics/replace", None)?;
//! let cases = Generator::in_process().cases(level, Draw::default())?;
//! let (dialect, limits) = (level.dialect(), level.settings.limits());
//! let judgement = judge_source("a=b", dialect, &cases, limits, Coverage::All, &mut strew::Scratch::new());
//! assert_eq!(judgement.verdict, Verdict::Accepted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
mod check;
mod codes;
mod error;
mod files;
mod generator;
mod lua;
mod manifest;
mod worker;

use std::path::Path;

pub use catalog::{Catalog, LookupError};
pub use check::Findings;
pub use error::PackError;
pub use generator::{Draw, Generator};
pub use worker::serve_generator;

use crate::{Dialect, Settings};
use files::Files;

/// A folder with a `pack.json`, or the like built into the crate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// What tells it from other packs.
    pub id: String,
    /// With the id, it fixes the level codes.
    pub version: String,
    /// Its title.
    pub name: String,
    /// What it is about.
    pub description: String,
    /// Shown when the last level is passed.
    pub win_message: Option<String>,
    /// A short name for it, made from the id.
    pub code: String,
    /// The name of its folder.
    pub folder: String,
    /// At least one level, in the order of play.
    pub levels: Vec<Level>,
    files: Files,
}

impl Pack {
    /// Reads the pack in `folder`. No Lua runs until cases are asked for.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, PackError> {
        manifest::load(Files::on_disk(folder.as_ref())?)
    }

    /// Its folder, unless it is built in.
    pub fn location(&self) -> Option<&Path> {
        self.files.location()
    }

    /// One of its files, [cleaned](crate::text). `name` is relative to the pack's folder and cannot leave it.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, PackError> {
        self.files.read(name)
    }

    /// The names of all its files, sorted, with `/` between folders. Hidden ones are left out.
    pub fn file_names(&self) -> Vec<String> {
        self.files.names()
    }
}

/// One puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its title.
    pub name: String,
    /// The task.
    pub description: String,
    /// The six characters that open it.
    pub code: String,
    /// `FOLDER/STEM`, which opens it too.
    pub path: String,
    /// Its place in the pack, from 0.
    pub index: usize,
    /// The Lua file or the cases file, relative to the pack's folder.
    pub file: String,
    /// Whether `file` holds fixed cases, and not Lua.
    pub fixed_cases: bool,
    /// The number of rules in the best known solution.
    pub par: Option<usize>,
    /// Nudges, gentlest first.
    pub hints: Vec<String>,
    /// Its own settings, and its pack's where it has none.
    pub settings: Settings,
    files: Files,
}

impl Level {
    /// The name of its file, without folders or extension.
    pub fn stem(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }

    /// Whether `draw` gives the level's standard cases.
    pub fn is_standard(&self, draw: Draw) -> bool {
        draw == Draw::default() || (!self.fixed_cases && draw == Draw::default().with_count(Draw::COUNT))
    }

    /// The notation that its solutions are written in.
    pub fn dialect(&self) -> Dialect {
        self.settings.dialect.unwrap_or_default()
    }
}

/// Reads a manifest from memory, for the fuzzer.
#[doc(hidden)]
pub fn parse_manifest(bytes: &[u8]) -> Result<Pack, PackError> {
    manifest::parse(&crate::text::clean(bytes), Files::BuiltIn("basics")).into_result()
}
