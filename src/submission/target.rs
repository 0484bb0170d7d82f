//! What a level's name may stand for: a level of the catalog, or a generated task.

use std::borrow::Cow;
use std::sync::Arc;

use super::cache::{Prepared, Recent, bytes_of};
use crate::judge::Cases;
use crate::level::{Catalog, Draw, ExportedCases, LookupError, Pack, PackError, PackLevel, Place};
use crate::tasks::TaskId;
use crate::verify::Store;

/// About how much memory the recent generated tasks may take, and how much one takes beside its judged cases.
const MOST_TASK_BYTES: usize = 8 << 20;
const TASK_OVERHEAD: usize = 20 << 10;
/// The same for what is made only to verify and score the few that have a likely answer. The inputs of each that do not
/// fit in its room go to a temporary file.
const MOST_TRIAL_BYTES: usize = 20 << 20;
const TRIAL_ROOM: usize = 5 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Listed(Place),
    Generated(TaskId),
}

impl Target {
    /// An id means its task whatever packs are loaded or chosen.
    pub fn find(catalog: &Catalog, name: &str, within: Option<&Pack>) -> Result<Self, LookupError> {
        Self::id_or(name, || catalog.place(name, within))
    }

    /// For a name that may be only a label.
    pub fn find_exact(catalog: &Catalog, name: &str, within: Option<&Pack>) -> Result<Self, LookupError> {
        Self::id_or(name, || catalog.exact_place(name, within))
    }

    /// For a solution's file.
    #[cfg(feature = "batch")]
    pub fn find_file(catalog: &Catalog, path: &std::path::Path, within: Option<&Pack>) -> Result<Self, LookupError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let first_part = name.split('.').next().unwrap_or_default();
        let id = TaskId::parse(crate::level::without_copy_mark(first_part)).map(Self::Generated);
        id.map_or_else(|| Self::id_or(first_part, || catalog.place_of_file(path, within)), Ok)
    }

    fn id_or(name: &str, place: impl FnOnce() -> Result<Place, LookupError>) -> Result<Self, LookupError> {
        match TaskId::parse(name) {
            Some(id) => Ok(Self::Generated(id)),
            None => place().map(Self::Listed).map_err(TaskId::explain),
        }
    }

    /// The one name that all of its names come to.
    #[cfg_attr(not(feature = "batch"), expect(dead_code))]
    pub fn path(self, catalog: &Catalog) -> Cow<'_, str> {
        match self {
            Self::Listed(place) => Cow::Borrowed(&catalog.at(place).level.path),
            Self::Generated(id) => Cow::Owned(id.to_string()),
        }
    }
}

/// A generated task, and its cases for the policy's draw.
#[derive(Debug)]
pub(super) struct Generated {
    pack: Pack,
    pub cases: Result<Arc<Cases>, PackError>,
}

impl Generated {
    pub fn new(id: TaskId, draw: Draw) -> Self {
        let pack = id.pack();
        Self { cases: pack.levels[0].cases(&ExportedCases::default(), draw).map(Arc::new), pack }
    }

    pub fn level(&self) -> PackLevel<'_> {
        PackLevel { pack: &self.pack, level: &self.pack.levels[0] }
    }
}

/// Where one generated task's inputs for verifying are kept. Its store goes when it does.
#[derive(Debug)]
pub(super) struct Trial {
    pub prepared: Prepared,
    pub store: Store,
}

/// The generated tasks that were met lately.
#[derive(Debug)]
pub(super) struct RecentTasks {
    tasks: Recent<TaskId, Arc<Generated>>,
    trials: Recent<TaskId, Arc<Trial>>,
}

impl RecentTasks {
    pub fn new() -> Self {
        Self { tasks: Recent::new(MOST_TASK_BYTES), trials: Recent::new(MOST_TRIAL_BYTES) }
    }

    /// `draw` must be the same at every call.
    pub fn task(&self, id: TaskId, draw: Draw) -> Arc<Generated> {
        self.tasks.get(id, || {
            let task = Generated::new(id, draw);
            let size = TASK_OVERHEAD + task.cases.as_ref().map_or(0, |cases| bytes_of(cases));
            (Arc::new(task), size)
        })
    }

    pub fn trial(&self, id: TaskId) -> Arc<Trial> {
        let trial = || Trial { prepared: Prepared::default(), store: Store::with_room(TRIAL_ROOM) };
        self.trials.get(id, || (Arc::new(trial()), TRIAL_ROOM))
    }
}
