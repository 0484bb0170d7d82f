//! Where inputs and their answers are kept: in memory up to a limit, and after that in a temporary file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::judge::{Packed, Sheet};

/// Enough for two or three levels of a million inputs.
const MOST_RESIDENT_BYTES: usize = 160 << 20;

#[derive(Debug)]
pub(crate) struct Store {
    /// The bytes of memory that are left.
    room: AtomicUsize,
    /// It has no name, so it goes when the process does.
    overflow: Mutex<Option<File>>,
}

#[derive(Debug)]
pub(super) enum Kept {
    Resident(Sheet),
    /// Its place in the temporary file, and its size.
    Spilled {
        offset: u64,
        bytes: usize,
        cases: usize,
    },
}

impl Kept {
    pub fn len(&self) -> usize {
        match self {
            Self::Resident(sheet) => sheet.len(),
            Self::Spilled { cases, .. } => *cases,
        }
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::with_room(MOST_RESIDENT_BYTES)
    }
}

impl Store {
    pub fn with_room(bytes: usize) -> Self {
        Self { room: AtomicUsize::new(bytes), overflow: Mutex::default() }
    }

    pub(super) fn keep(&self, cases: Packed) -> io::Result<Kept> {
        let size = Sheet::bytes_for(&cases);
        if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(size)).is_ok() {
            return Ok(Kept::Resident(Sheet::new(cases)));
        }
        let bytes = cases.to_bytes();
        let write =
            |file: &mut File| file.seek(SeekFrom::End(0)).and_then(|offset| file.write_all(&bytes).map(|()| offset));
        Ok(Kept::Spilled { offset: self.with_file(write)?, bytes: bytes.len(), cases: cases.len() })
    }

    pub(super) fn fetch<'a>(&self, kept: &'a Kept) -> io::Result<Cow<'a, Sheet>> {
        let (offset, mut bytes) = match kept {
            Kept::Resident(sheet) => return Ok(Cow::Borrowed(sheet)),
            Kept::Spilled { offset, bytes, .. } => (*offset, vec![0; *bytes]),
        };
        self.with_file(|file| file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)))?;
        Ok(Cow::Owned(Sheet::new(Packed::from_bytes(&bytes).ok_or(io::ErrorKind::InvalidData)?)))
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let mut overflow = self.overflow.lock().unwrap_or_else(PoisonError::into_inner);
        let file = overflow.take().map_or_else(tempfile::tempfile, Ok)?;
        work(overflow.insert(file))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::{Dialect, Engine, Limits, Program, Scratch};

    #[test]
    fn sheets_past_the_limit_go_to_the_file_and_come_back_whole() {
        let sheet = |wrong_at: usize| {
            let mut cases = Packed::default();
            (0..50).for_each(|n| cases.push(&"é".repeat(n), &"b".repeat(n + usize::from(n == wrong_at))));
            cases
        };
        let store = Store::with_room(Sheet::bytes_for(&sheet(0)));
        let kept = [3, 0, 49, 50].map(|wrong_at| store.keep(sheet(wrong_at)).unwrap());
        assert!(matches!(kept, [Kept::Resident(_), Kept::Spilled { .. }, Kept::Spilled { .. }, Kept::Spilled { .. }]));
        let program = Program::parse("é=b", Dialect::Stringer).unwrap();
        let engine = LazyLock::new(|| Engine::new(&program));
        let failures = kept.each_ref().map(|kept| {
            let found =
                store.fetch(kept).unwrap().first_failure(&program, &engine, Limits::default(), &mut Scratch::new());
            found.unwrap().map(|(_, failure)| failure.number)
        });
        assert_eq!(failures, [Some(4), Some(1), Some(50), None]);
    }
}
