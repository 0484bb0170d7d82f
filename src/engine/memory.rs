//! Allocations that grow with the text. They may fail, which ends the run and not the process.

use std::collections::TryReserveError;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// Makes room for `more` items. If the list cannot double, it grows by an eighth, which may be all that a run needs.
#[inline]
pub(super) fn try_grow<T>(list: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    Ok(list.try_reserve(more).or_else(|_| list.try_reserve_exact(more + list.capacity() / 8))?)
}

pub(crate) fn try_copy(text: &str) -> Result<String, OutOfMemory> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len())?;
    copy.push_str(text);
    Ok(copy)
}
