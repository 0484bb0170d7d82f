//! What the lanes keep between judgements.

use super::block::Passes;
use super::deck::Deck;
use super::kernel::Room;
use super::kernel::tables::Tables;
use super::paths::{LaneCounts, LanePath};
use super::rows::Rows;
use super::walker::Walker;
use crate::Scratch;
use crate::outcome::Pass;

/// A judgement takes out the parts that it needs and puts them back, since the engine borrows the whole scratch.
#[derive(Debug, Default)]
pub(crate) struct LaneScratch {
    pub(super) counts: LaneCounts,
    pub(super) workshop: Option<Box<Workshop>>,
    /// For cases that are judged only once.
    pub deck: Option<Box<Deck>>,
    /// For the counts of each case that has been run, if it passed.
    pub passes: Vec<Option<Pass>>,
}

/// The memory for one program on one list of cases.
#[derive(Debug, Default)]
pub(super) struct Workshop {
    /// For each block.
    pub passes: Vec<Passes>,
    pub tables: Tables,
    pub room: Room,
    pub rows: Rows,
    pub walker: Walker,
}

impl Scratch {
    /// How often judging with this scratch has taken `path`.
    #[doc(hidden)]
    pub fn times_in_lanes(&self, path: LanePath) -> u64 {
        self.lanes.counts.get(path)
    }
}
