//! Values that belong to the process that made them.

use std::ops::Deref;
use std::process;

/// A fork's copy is never dropped. That would end the parent's Lua workers, and free what one of the parent's threads
/// may have been changing. It must not be used either, since its locks may be held; `_cache.py` sees to that.
pub struct OfProcess<T> {
    /// `None` only while it is being dropped.
    value: Option<T>,
    owner: u32,
}

impl<T> OfProcess<T> {
    pub fn new(value: T) -> Self {
        Self { value: Some(value), owner: process::id() }
    }
}

impl<T> Deref for OfProcess<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("only `drop` takes the value")
    }
}

impl<T> Drop for OfProcess<T> {
    fn drop(&mut self) {
        if self.owner != process::id() {
            std::mem::forget(self.value.take());
        }
    }
}
