//! The files that a batch writes, which it must never also read.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use same_file::Handle;
use strew::batch::{MAX_LINE_BYTES, holds_records};
use strew::pack::{Catalog, Pack};

use super::sources::Source;
use super::{Args, journal};
use crate::cli::error::{Error, Result};

/// They are known by what they are and not by name, so a link or a redirection hides none.
pub struct OwnFiles(Vec<Handle>);

/// Opening a named pipe would wait for ever, and a terminal is rightly both read and written.
fn of_path(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

impl OwnFiles {
    pub fn new(results: Option<&Path>) -> Self {
        let named = results.into_iter().flat_map(|path| [of_path(path), of_path(&journal::path_for(path))]);
        // The shell may have sent either stream to a file inside one of the folders.
        let streams = [Handle::stdout().ok(), Handle::stderr().ok()];
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        Self(named.chain(streams).flatten().filter(is_file).collect())
    }

    pub fn contains(&self, path: &Path) -> bool {
        !self.0.is_empty() && of_path(path).is_some_and(|handle| self.0.contains(&handle))
    }

    pub fn contains_stdin(&self) -> bool {
        Handle::stdin().is_ok_and(|handle| self.0.contains(&handle))
    }
}

/// Refuses to let `--force` empty a file that is no earlier batch's results, where this batch may be reading it.
pub fn check_expendable(path: &Path, args: &Args, sources: &[Source], catalog: &Catalog) -> Result<()> {
    let Some(real) = path.canonicalize().ok().filter(|_| !holds_results(path)) else { return Ok(()) };
    let level_file = args.which.level.as_deref().map(Path::new).filter(|file| file.is_file());
    let packs = catalog.packs().iter().filter_map(Pack::location);
    let mut read = args.paths.iter().map(Path::new).chain(packs).chain(level_file);
    // A pipe hides where its records come from.
    let may_be_piped = sources.iter().any(|it| matches!(it, Source::Stream(_))) && holds_records(path).unwrap_or(false);
    if may_be_piped || read.any(|place| place.canonicalize().is_ok_and(|place| real.starts_with(place))) {
        let cause = "the file holds no results, and may be among the records, programs or levels that this batch reads";
        return Err(Error::hinted(Error::at(path)(cause), "choose another --output, or delete the file first"));
    }
    Ok(())
}

fn holds_results(path: &Path) -> bool {
    let mut first = Vec::new();
    let read = File::open(path)
        .and_then(|file| BufReader::new(file).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut first));
    // Results that were cut off in their first line have a journal beside them.
    journal::path_for(path).exists()
        || (read.is_ok() && (first.is_empty() || String::from_utf8_lossy(&first).contains("cases_passed")))
}
