//! The level file that a command works on.

use std::path::Path;

use strew::games::blocks::file::{self, Entry, Fault};
use strew::games::blocks::{Level, SHIPPED};

use crate::cli::error::{Error, Result};
use crate::cli::report::counted;
use crate::cli::source::Source;

const MOST_BYTES: usize = 16 << 20;
const NAMES_LISTED: usize = 40;

/// The file at `path`, or else the levels that come with the game.
pub fn source(path: Option<&Path>) -> Result<Source> {
    let shipped = || Ok(Source { name: "<built-in>".to_owned(), bytes: SHIPPED.into() });
    path.map_or_else(shipped, |path| Source::read(path, MOST_BYTES))
}

pub struct LevelFile {
    pub name: String,
    pub entries: Vec<Entry>,
}

impl LevelFile {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Self::parse(source(path)?, file::read)
    }

    pub fn open_for_rules(path: &Path) -> Result<Self> {
        Self::parse(source(Some(path))?, file::read_rules)
    }

    fn parse(
        Source { name, bytes }: Source,
        read: fn(&[u8]) -> std::result::Result<Vec<Entry>, Fault>,
    ) -> Result<Self> {
        let entries = read(&bytes).map_err(|fault| Error::new(format!("{name}:{fault}")))?;
        Ok(Self { name, entries })
    }

    /// The index of the level with this name, in any letter case, or else with this number.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let names = || self.entries.iter().map(|entry| entry.name.as_str());
        let loosely = |name: &str| name.trim().to_lowercase();
        let found = names()
            .position(|name| name == wanted)
            .or_else(|| names().position(|name| loosely(name) == loosely(wanted)))
            .or_else(|| wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < self.entries.len()));
        found.ok_or_else(|| {
            let listed: Vec<&str> =
                names().take(NAMES_LISTED).chain(names().nth(NAMES_LISTED).map(|_| "...")).collect();
            let hint = format!("it has {}: {}", counted(self.entries.len(), "level"), listed.join(", "));
            Error::hinted(format!("{} has no level {wanted:?}", self.name), hint)
        })
    }

    /// The one level that is asked for, or else all.
    pub fn select(&self, wanted: Option<&str>) -> Result<&[Entry]> {
        let index = wanted.map(|wanted| self.find(wanted)).transpose()?;
        Ok(index.map_or(&self.entries[..], |index| &self.entries[index..=index]))
    }

    /// The level, or its first fault.
    pub fn level<'a>(&self, entry: &'a Entry) -> Result<&'a Level> {
        entry.level.as_ref().map_err(|faults| {
            let message = faults.first().map(|fault| describe(&self.name, entry, fault)).unwrap_or_default();
            match faults.len() {
                1 => Error::new(message),
                count => Error::hinted(message, format!("`strew blocks check` lists all {count} faults of this level")),
            }
        })
    }
}

pub fn describe(file: &str, entry: &Entry, fault: &Fault) -> String {
    format!("{file}:{}", fault.in_level(&entry.name))
}
