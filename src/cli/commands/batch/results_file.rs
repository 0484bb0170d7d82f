//! Opening `--output`: new, overwritten on request, or carried on.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use strew::batch::{Options, Summary};

use super::Args;
use super::fingerprint::Fingerprint;
use super::journal::{Journal, START_AGAIN};
use crate::cli::error::{Error, Result};
use crate::cli::output;

pub struct ResultsFile {
    /// Locked, and positioned at its end.
    pub file: File,
    pub journal: Journal,
    /// The results that it already holds.
    pub earlier: Summary,
}

impl ResultsFile {
    pub fn open(path: &Path, args: &Args, fingerprint: &Fingerprint, options: &Options) -> Result<Self> {
        if path.exists() && !args.resume && !args.force {
            return Err(Error::hinted(
                Error::at(path)("the file exists"),
                "--resume carries on from it, and --force overwrites it",
            ));
        }
        // Not for appending: Windows will not shorten a file that is opened so.
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(Error::at(path))?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::at(path)("another batch is writing this file"));
        }
        if args.force || file.metadata().map_err(Error::at(path))?.len() == 0 {
            file.set_len(0).map_err(Error::at(path))?;
            return Ok(Self { journal: Journal::create(path, fingerprint)?, file, earlier: Summary::bounded() });
        }
        let (journal, is_of_this_release) = Journal::reopen(path, fingerprint)?;
        if !is_of_this_release {
            output::warn("another release of strew began this batch, so it is judged again from its start");
            // Whether a stream is the same shows only as it is read.
            if journal.has_pieces() {
                let copy = copy_aside(path, &mut file).map_err(Error::at(path))?;
                output::warn(format!("its results are kept in {}", copy.display()));
            }
            // In this order, no kill can leave old results under a new journal.
            file.set_len(0).and_then(|()| file.rewind()).map_err(Error::at(path))?;
            return Ok(Self { journal: journal.rewrite(path, fingerprint)?, file, earlier: Summary::bounded() });
        }
        let (earlier, length) = read_whole_lines(path, &file, options)?;
        file.set_len(length).and_then(|()| file.seek(SeekFrom::Start(length))).map_err(Error::at(path))?;
        Ok(Self { file, journal, earlier })
    }
}

fn copy_aside(path: &Path, file: &mut File) -> io::Result<PathBuf> {
    let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(Path::new("")));
    let mut copy = tempfile::Builder::new().prefix(name).suffix(".old").tempfile_in(folder)?;
    io::copy(file, &mut copy)?;
    Ok(copy.keep()?.1)
}

/// Counts the results, and finds where the last whole one ends.
fn read_whole_lines(path: &Path, file: &File, options: &Options) -> Result<(Summary, u64)> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let (mut summary, mut read, mut kept) = (Summary::bounded(), 0, 0);
    for number in 1.. {
        line.clear();
        read += reader.read_until(b'\n', &mut line).map_err(Error::at(path))? as u64;
        if !line.ends_with(b"\n") {
            break;
        }
        // A header with no result after it is written again.
        if number > 1 || line != options.header().as_bytes() {
            let refuse =
                |error| Error::hinted(format!("cannot resume {}:{number}: {error}", path.display()), START_AGAIN);
            summary.add_line(&line, options.format).map_err(refuse)?;
            kept = read;
        }
    }
    Ok((summary, kept))
}
