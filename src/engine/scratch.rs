//! The memory that runs work in.

use super::cancel::Cancel;
use super::lanes::LaneScratch;
use super::matcher::{Liveness, NarrowCell, WideCell};
use super::paths::Path;
use super::shortcuts::Notes;
use super::tape::Tape;

/// The memory that runs work in. It serves any [`Engine`](crate::Engine), and once it has grown to fit, no step
/// allocates.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(super) narrow: Workspace<NarrowCell>,
    pub(super) wide: Workspace<WideCell>,
    /// An engine with guards has two tables, which must not take turns in one.
    pub(super) liveness: [Liveness; 2],
    pub(crate) lanes: LaneScratch,
    pub(super) cancel: Option<Cancel>,
}

/// The memory for one kind of cell.
#[derive(Debug, Default)]
pub(super) struct Workspace<C> {
    pub tape: Tape<C>,
    pub notes: Notes<C>,
}

impl Scratch {
    /// An empty scratch.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty scratch, whose runs and judgements end when `cancel` says so. [`Cancel`] has an example.
    pub fn with_cancel(cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..Self::default() }
    }

    /// An empty scratch for another thread, which is cancelled when this one is.
    #[cfg(feature = "levels")]
    pub(crate) fn sibling(&self) -> Self {
        Self { cancel: self.cancel.clone(), ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// How often the runs in this scratch have taken `path`.
    #[doc(hidden)]
    pub fn times_taken(&self, path: Path) -> u64 {
        self.narrow.tape.times_taken(path).wrapping_add(self.wide.tape.times_taken(path))
    }
}
