//! Judging many submissions: in parallel, in order, and in flat memory.
//!
//! ```
//! use strew::batch::{Batch, Input, Options};
//! use strew::judge::Verdict;
//! use strew::pack::{Catalog, Generator};
//!
//! let records = r#"{"id":"s1","program":"a=b","cases":[{"input":"aa","expected":"bb"}]}"#;
//! let (catalog, generator) = (Catalog::built_in(), Generator::in_process());
//! let mut results = Vec::new();
//! let batch = Batch::new(&catalog, &generator, Options::default())?;
//! let summary = batch.run(vec![Input::stream("records", records.as_bytes())], &mut results, |_| ())?;
//! assert_eq!(summary.total().count(Verdict::Accepted), 1);
//! assert!(results.starts_with(br#"{"id":"s1","verdict":"accepted","#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fence;
mod input;
mod pipeline;
mod record;
mod result;
mod summary;

use std::collections::HashMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::OnceLock;

pub use input::Input;
pub use result::{Format, result_json};
pub use summary::{Counts, ResultError, Summary};

use crate::Settings;
use crate::judge::{Cases, Coverage};
use crate::pack::{Catalog, Draw, Generator, Level, LookupError, Pack, PackError};

/// The most bytes in a line of records or of results.
pub const MAX_LINE_BYTES: usize = 64 << 20;

/// How a batch is judged.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The number of threads that judge; by default, one a core. It never changes the output.
    pub jobs: Option<NonZeroUsize>,
    /// The level for files, and for records with neither a level nor cases.
    pub level: Option<String>,
    /// The only pack in which levels are looked for.
    pub pack: Option<String>,
    /// Which cases the levels give.
    pub draw: Draw,
    /// These override a level's, and a record's override these.
    pub settings: Settings,
    /// Whether a submission goes on after its first failing case.
    pub coverage: Coverage,
    /// Whether the program is the last fenced block of the text given, where there is one.
    pub extract_code: bool,
    /// How results are written.
    pub format: Format,
    /// How many submissions to pass over, because their results are already written.
    pub skip: u64,
}

/// Why a batch stopped early. A bad record never stops it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// An input could not be read. The results before that point are written.
    #[error("{name}: {source}")]
    #[non_exhaustive]
    Input {
        /// The input's name.
        name: String,
        /// The cause.
        source: io::Error,
    },
    /// The results could not be written.
    #[error("cannot write the results: {0}")]
    Output(#[source] io::Error),
    /// The threads could not be started.
    #[error("cannot start a thread: {0}")]
    Thread(#[source] io::Error),
}

/// A judge for submissions. It generates each level's cases once, when they are first needed.
#[derive(Debug)]
pub struct Batch<'a> {
    catalog: &'a Catalog,
    generator: &'a Generator,
    options: Options,
    pack: Option<&'a Pack>,
    level: Option<&'a Level>,
    /// By the address of the level, which the borrowed catalog holds still.
    cases: HashMap<usize, OnceLock<Result<Cases, PackError>>>,
}

impl<'a> Batch<'a> {
    /// Fails if the options name a pack or a level that cannot be found.
    pub fn new(catalog: &'a Catalog, generator: &'a Generator, options: Options) -> Result<Self, LookupError> {
        let pack = options.pack.as_deref().map(|name| catalog.pack(name)).transpose()?;
        let level = options.level.as_deref().map(|name| catalog.level(name, pack)).transpose()?.map(|found| found.1);
        let levels = catalog.packs().iter().flat_map(|pack| &pack.levels);
        let cases = levels.map(|level| (std::ptr::from_ref(level).addr(), OnceLock::new())).collect();
        Ok(Self { catalog, generator, options, pack, level, cases })
    }

    /// Writes one result for each submission in `inputs`, in their order, and flushes whenever it has to wait.
    /// `on_progress` is told now and then how many more have been written.
    ///
    /// After an error, the thread that reads `inputs` may outlive the call, until its read returns.
    pub fn run(
        &self,
        inputs: Vec<Input>,
        output: &mut impl Write,
        on_progress: impl FnMut(u64),
    ) -> Result<Summary, BatchError> {
        pipeline::run(self, inputs, output, on_progress)
    }

    /// Judges one line of JSON on this thread, and returns its result's line.
    pub fn judge_record(&self, record: &[u8], scratch: &mut crate::Scratch) -> String {
        String::from_utf8_lossy(&record::judge_line(self, record, (None, 1), scratch).line).into_owned()
    }

    fn cases(&self, level: &Level) -> Result<&Cases, &PackError> {
        let slot = &self.cases[&std::ptr::from_ref(level).addr()];
        slot.get_or_init(|| self.generator.cases(level, self.options.draw)).as_ref()
    }
}
