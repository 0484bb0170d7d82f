//! What the paths on the command line stand for.

use std::path::PathBuf;

use strew::batch::{Input, holds_records};

use super::journal::Journal;
use super::own_files::OwnFiles;
use crate::cli::error::{Error, Result};
use crate::cli::{output, source};

pub enum Source {
    /// Records that can be read only once: standard input, or a pipe.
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

/// With `has_level`, a file that holds no records is one program.
pub fn list(paths: &[PathBuf], own: &OwnFiles, has_level: bool) -> Result<Vec<Source>> {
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
                sources.extend(files.into_iter().filter(|file| !own.contains(file)).map(|file| {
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
            _ if kind.as_ref().map_or_else(|| own.contains_stdin(), |_| own.contains(path)) => {
                return Err(Error::at(source::name(path))(
                    "the results cannot go to a file of records or to a program that the batch reads",
                ));
            }
            Some(kind) if kind.is_file() && has_level && !holds_records(path).map_err(Error::at(path))? => {
                sources.push(Source::Program { id: path.to_string_lossy().into_owned(), path: path.clone() });
            }
            Some(kind) if kind.is_file() => sources.push(Source::Records(path.clone())),
            _ => sources.push(Source::Stream(path.clone())),
        }
    }
    Ok(sources)
}
