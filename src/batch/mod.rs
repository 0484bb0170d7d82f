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

mod answer;
pub(crate) mod cell;
mod input;
mod many;
mod outbox;
mod pipeline;
mod record;
mod records;
mod result;
mod stored;
mod summarizer;
mod summary;
mod task;

use std::io::{self, Write};
use std::marker::PhantomData;
use std::num::NonZeroUsize;

pub use answer::chat_answer;
pub use input::Input;
pub use records::holds_records;
pub use result::{Format, report_json, result_json};
pub use stored::ResultError;
pub use summarizer::{Summarizer, SummaryError, Totals};
pub use summary::{Counts, Summary};

use crate::Settings;
use crate::judge::Coverage;
use crate::pack::{Catalog, Draw, Generator, LookupError};
use crate::submission::{Judge, Policy};
use record::Origin;
use records::Start;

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
    /// Whether the text given is a model's answer, in which the program has to be found.
    pub extract_code: bool,
    /// How results are written.
    pub format: Format,
    /// How many submissions to pass over, because their results are already written.
    pub skip: u64,
    /// Whether a record may only lower a limit, and never lift one.
    pub hard_limits: bool,
    /// Whether results have the field `feedback`.
    pub feedback: bool,
    /// On how many inputs to [verify](crate::verify) a program that passes the standard cases, if not the usual number.
    /// With 0, the standard cases alone decide.
    pub verify: Option<u64>,
    /// Whether results have the field `score`. Every case is then run.
    pub partial_credit: bool,
    /// Whether CSV starts with a byte order mark, without which Excel misreads text outside ASCII.
    pub bom: bool,
    /// Whether a fault of the machine, such as a lack of memory, ends the batch and is not written as a `judge_error`.
    /// Set it for results that are stored and carried on from.
    pub stops_at_faults: bool,
}

impl Options {
    /// What comes before the first result.
    pub fn header(&self) -> String {
        let Some(usual) = self.format.header().strip_suffix('\n') else { return String::new() };
        let columns: Vec<&str> = [usual].into_iter().chain(result::asked_columns(&self.policy())).collect();
        format!("{}{}\n", if self.bom { "\u{feff}" } else { "" }, columns.join(","))
    }

    fn policy(&self) -> Policy {
        let Self {
            draw, settings, hard_limits, coverage, extract_code, feedback, verify, partial_credit, jobs, ..
        } = *self;
        let (level, pack) = (self.level.clone(), self.pack.clone());
        Policy {
            level,
            pack,
            draw,
            settings,
            hard_limits,
            coverage,
            extract_code,
            feedback,
            verify,
            partial_credit,
            threads: jobs,
        }
    }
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
    /// The machine failed, and the options say to [stop at that](Options::stops_at_faults). The results before it are
    /// written.
    #[error("submission {number} could not be judged: {cause}")]
    #[non_exhaustive]
    Machine {
        /// Its place in the batch, from 1.
        number: u64,
        /// What went wrong.
        cause: String,
    },
    /// The threads could not be started.
    #[error("cannot start a thread: {0}")]
    Thread(#[source] io::Error),
}

/// A judge for submissions. It generates each level's cases once, when they are first needed.
#[derive(Debug)]
pub struct Batch<'a> {
    judge: Judge,
    options: Options,
    /// Nothing is borrowed, but callers name this lifetime.
    made_from: PhantomData<&'a Catalog>,
}

impl<'a> Batch<'a> {
    /// Fails if the options name a pack or a level that cannot be found.
    pub fn new(catalog: &'a Catalog, generator: &'a Generator, options: Options) -> Result<Self, LookupError> {
        let judge = Judge::new(catalog.clone(), generator.clone(), options.policy())?;
        Ok(Self { judge, options, made_from: PhantomData })
    }

    /// The judge that it gives each submission to.
    pub fn judge(&self) -> &Judge {
        &self.judge
    }

    /// The same batch, with this as its [`skip`](Options::skip).
    #[must_use]
    pub fn skipping(mut self, results: u64) -> Self {
        self.options.skip = results;
        self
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
        let origin = Origin { file: None, start: Start { line: 1, column: 1 } };
        String::from_utf8_lossy(&self.judge_text(record, origin, scratch).line).into_owned()
    }
}
