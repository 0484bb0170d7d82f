//! What the paths on the command line stand for.

use std::path::{Path, PathBuf};

use strew::batch::Input;

use super::journal::{self, Journal};
use crate::cli::error::{Error, Result};
use crate::cli::{output, source};

pub enum Source {
    /// JSON Lines that can be read only once: standard input, or a pipe.
    Stream(PathBuf),
    Records(PathBuf),
    Program {
        id: String,
        path: PathBuf,
    },
}

impl Source {
    pub fn into_input(self, journal: Option<&Journal>) -> Result<Input> {
        Ok(match self {
            Self::Records(path) => Input::records(path),
            Self::Program { id, path } => Input::program(id, path),
            Self::Stream(path) => {
                let (name, stream) = (source::name(&path).display().to_string(), source::open(&path)?);
                match journal {
                    Some(journal) => Input::stream(name, journal.watch(stream)),
                    None => Input::stream(name, stream),
                }
            }
        })
    }
}

/// `results` is the file that the batch writes, which is never one of its own inputs.
pub fn list(paths: &[PathBuf], results: Option<&Path>) -> Result<Vec<Source>> {
    // The shell may have sent standard output to a file inside one of the folders.
    let written = results.map_or(vec!["/dev/stdout".into()], |path| vec![path.to_owned(), journal::path_for(path)]);
    let own_files: Vec<PathBuf> =
        written.iter().filter_map(|path| path.canonicalize().ok()).filter(|path| path.is_file()).collect();
    let is_own = |path: &Path| !own_files.is_empty() && path.canonicalize().is_ok_and(|real| own_files.contains(&real));
    let mut sources = Vec::new();
    let stdin = [PathBuf::from("-")];
    for path in if paths.is_empty() { &stdin } else { paths } {
        let kind = (!source::is_stdin(path)).then(|| path.metadata().map_err(Error::at(path))).transpose()?;
        match kind {
            Some(kind) if kind.is_dir() => {
                let files = source::files_under(path);
                if files.is_empty() {
                    output::warn(format!("{}: the folder holds no files", path.display()));
                }
                sources.extend(files.into_iter().filter(|file| !is_own(file)).map(|file| {
                    let id = file
                        .strip_prefix(path)
                        .ok()
                        .filter(|_| paths.len() == 1)
                        .unwrap_or(&file)
                        .to_string_lossy()
                        .into_owned();
                    Source::Program { id, path: file }
                }));
            }
            Some(_) if is_own(path) => return Err(Error::at(path)("the results cannot go to a file of records")),
            Some(kind) if kind.is_file() => sources.push(Source::Records(path.clone())),
            _ => sources.push(Source::Stream(path.clone())),
        }
    }
    Ok(sources)
}
