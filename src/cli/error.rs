//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use strew::pack::{Catalog, LookupError, PackError};
use strew::search::SearchError;
use strew::submission::JudgeError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Done, or accepted.
    Done = 0,
    /// The program is at fault, or a check found faults.
    Fault = 1,
    /// The job could not be done.
    Failed = 2,
}

impl Exit {
    pub fn fault_if(at_fault: bool) -> Self {
        if at_fault { Self::Fault } else { Self::Done }
    }
}

/// Why the job could not be done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{message}")]
    Failed { message: String, hint: Option<String> },
    /// The reader of standard output has gone, which is no fault.
    #[error("the output was closed")]
    OutputClosed,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self::Failed { message: message.to_string(), hint: None }
    }

    pub fn hinted(message: impl Display, hint: impl Display) -> Self {
        Self::Failed { message: message.to_string(), hint: Some(hint.to_string()) }
    }

    /// A fault with a file, for `map_err`.
    pub fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::new(format!("{}: {cause}", path.display()))
    }
}

/// A bare `?` on an I/O error is for writing output. Files go through [`Error::at`].
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        Self::new(error)
    }
}

impl From<JudgeError> for Error {
    fn from(error: JudgeError) -> Self {
        match error {
            JudgeError::Pack(error) => error.into(),
            JudgeError::Lookup(error) => error.into(),
            _ => Self::new(error),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Pack(error) => error.into(),
            _ => Self::new(error),
        }
    }
}

impl From<LookupError> for Error {
    fn from(error: LookupError) -> Self {
        Self::hinted(&error, lookup_hint(&error))
    }
}

impl Error {
    /// With the names in `catalog` that may have been meant.
    pub fn of_lookup(catalog: &Catalog, pack: Option<&str>, error: &LookupError) -> Self {
        Self::hinted(catalog.describe_error(error, pack.and_then(|name| catalog.pack(name).ok())), lookup_hint(error))
    }
}

fn lookup_hint(error: &LookupError) -> &'static str {
    match error {
        LookupError::Ambiguous { .. } => "choose the pack with -p and its folder's name or its code",
        LookupError::UnknownPack(_) => "`strew` lists the packs; --packs DIR loads more",
        LookupError::BadTaskId { .. } => "copy the whole task_id from `strew tasks`",
        _ => {
            "a level is named by its code, stem or title; `strew -p PACK` lists them, and --packs DIR loads more packs"
        }
    }
}

/// A verdict keeps its exit status even if nobody reads the report to its end.
pub fn even_if_unread(written: Result<()>, exit: Exit) -> Result<Exit> {
    match written {
        Ok(()) | Err(Error::OutputClosed) => Ok(exit),
        Err(error) => Err(error),
    }
}
