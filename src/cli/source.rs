//! Reading the files that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use strew::text;
use walkdir::WalkDir;

use super::error::{Error, Result};
use super::output;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call `path`.
pub fn name(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("<stdin>") } else { path }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(Error::at(path))?) })
}

/// Refuses to let a drawing replace a file of another kind, as when `--plot` is taken for a switch.
pub fn check_replaceable(path: &Path, extension: &str) -> Result<()> {
    if path.is_file() && !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        return Err(Error::hinted(
            Error::at(path)("the file exists, and is left as it is"),
            format!("name a .{extension} file"),
        ));
    }
    Ok(())
}

/// A file's cleaned text.
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads at most one byte more than `limit`.
    pub fn read_start(path: &Path, limit: usize) -> Result<Self> {
        let bytes = text::read(open(path)?, limit).map_err(Error::at(name(path)))?;
        Ok(Self { name: name(path).display().to_string(), bytes })
    }

    /// Refuses a file of more than `limit` bytes, which is a whole number of MiB.
    pub fn read(path: &Path, limit: usize) -> Result<Self> {
        let source = Self::read_start(path, limit)?;
        if source.bytes.len() > limit {
            return Err(Error::new(format!(
                "{}: the file is larger than the limit of {} MiB",
                source.name,
                limit >> 20
            )));
        }
        Ok(source)
    }

    pub fn lines(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        self.bytes
            .split_inclusive(|&byte| byte == b'\n')
            .map(|line| String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(line)))
    }
}

/// Notices saves by the file's text, which works however an editor writes it.
pub struct Watcher {
    path: PathBuf,
    limit: usize,
    seen: Vec<u8>,
    /// A change counts once it is seen twice, so that a file is not judged half written.
    unsettled: Option<Vec<u8>>,
    stamp: Option<SystemTime>,
}

impl Watcher {
    pub const INTERVAL: Duration = Duration::from_millis(100);

    pub fn new(path: &Path, limit: usize, source: &Source) -> Self {
        Self { path: path.to_owned(), limit, seen: source.bytes.clone(), unsettled: None, stamp: modified(path) }
    }

    /// The file, if it has been saved since this last returned it.
    pub fn poll(&mut self) -> Option<Source> {
        // Reading a pipe again would wait for ever.
        let stamp = modified(&self.path)?;
        let source = Source::read_start(&self.path, self.limit)
            .ok()
            .filter(|it| it.bytes != self.seen || Some(stamp) != self.stamp)?;
        if self.unsettled.replace(source.bytes.clone()).is_none_or(|before| before != source.bytes) {
            return None;
        }
        (self.seen, self.unsettled, self.stamp) = (source.bytes.clone(), None, Some(stamp));
        Some(source)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok().filter(|file| file.is_file())?.modified().ok()
}

/// The files under `folder`, sorted. Hidden ones, such as `.git` and `.DS_Store`, are passed over with a warning.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut hidden = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        hidden.extend(is_hidden.then(|| entry.path().to_owned()));
        !is_hidden
    });
    // What cannot be read is still listed, so that it is reported in its turn.
    let files = walk.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    let files = files.collect();
    if let Some(first) = hidden.first() {
        output::warn(format!("passed over {} hidden files or folders, such as {}", hidden.len(), first.display()));
    }
    files
}
