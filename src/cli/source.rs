//! Reading the files that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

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

/// `limit` is a whole number of MiB.
pub fn check_size(name: &str, bytes: &[u8], limit: usize) -> Result<()> {
    if bytes.len() > limit {
        return Err(Error::new(format!("{name}: the file is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// The cleaned text of a file that is not a program.
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// Refuses a file of more than `limit` bytes.
    pub fn read(path: &Path, limit: usize) -> Result<Self> {
        let bytes = text::read(open(path)?, limit).map_err(Error::at(name(path)))?;
        let name = name(path).display().to_string();
        check_size(&name, &bytes, limit).map(|()| Self { name, bytes })
    }
}

/// `path` as it is typed to a shell.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    if path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        return path;
    }
    format!("'{}'", path.replace('\'', r"'\''"))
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
