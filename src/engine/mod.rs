//! The compiled engine. `docs/engine.md` teaches how it works.

mod automaton;
mod buffer;
mod lanes;
mod loops;
mod machine;
mod matcher;
mod narrow;
mod outlook;
mod rope;
mod rules;
mod runaway;
mod shadow;
mod stepper;
mod summary;
mod tuning;
mod wide;

pub(crate) use lanes::{LaneCases, Lanes, Pass};
pub use runaway::Runaway;
pub use stepper::Stepper;
pub use tuning::Tuning;

use crate::{Diagnostic, Limits, Outcome, Program, Status};
use automaton::Automaton;
use buffer::Buffer;
use machine::Machine;
use narrow::{NarrowCell, NarrowTable};
use rules::Rules;
use stepper::AnyMachine;
use wide::{Liveness, WideCell, WideTable};

#[derive(Clone, Debug)]
enum Table {
    Narrow(NarrowTable),
    Wide(WideTable),
}

/// A compiled program. It never changes, so threads can share one; each brings its own [`Scratch`].
#[derive(Clone, Debug)]
pub struct Engine {
    rules: Rules,
    table: Table,
    tuning: Tuning,
}

/// The memory that runs work in. It serves any [`Engine`], and once it has grown to fit, no step allocates.
#[derive(Debug, Default)]
pub struct Scratch {
    narrow: (Buffer<NarrowCell>, loops::Notes<NarrowCell>),
    wide: (Buffer<WideCell>, loops::Notes<WideCell>),
    liveness: Liveness,
}

impl Scratch {
    /// An empty scratch.
    pub fn new() -> Self {
        Self::default()
    }
}

/// Runs to the end with whichever matcher the program has, then evaluates `$body`.
macro_rules! after_run {
    ($engine:expr, $input:expr, $limits:expr, $scratch:expr, |$machine:ident, $proof:pat_param| $body:expr) => {{
        let (compiled, input) = ((&$engine.rules, &$engine.tuning), $input);
        match &$engine.table {
            Table::Narrow(table) => {
                let (buffer, notes) = &mut $scratch.narrow;
                let mut $machine = Machine::new(table.matcher(), buffer, compiled, input, $limits);
                let $proof = $machine.finish(notes);
                $body
            }
            Table::Wide(table) => {
                let (buffer, notes) = &mut $scratch.wide;
                let mut $machine =
                    Machine::new(table.matcher(&mut $scratch.liveness), buffer, compiled, input, $limits);
                let $proof = $machine.finish(notes);
                $body
            }
        }
    }};
}

impl Engine {
    /// Compiles a program, in time and memory linear in its size.
    pub fn new(program: &Program) -> Self {
        Self::with_tuning(program, Tuning::default())
    }

    #[doc(hidden)]
    pub fn with_tuning(program: &Program, tuning: Tuning) -> Self {
        let rules = Rules::new(program);
        let automaton = Automaton::new(&rules, tuning.dense_entries);
        let narrow =
            if rules.actions.len() <= tuning.narrow_rules { NarrowTable::new(automaton) } else { Err(automaton) };
        let table = narrow
            .map_or_else(|automaton| Table::Wide(WideTable::new(automaton, &rules, tuning.word_rules)), Table::Narrow);
        Self { rules, table, tuning }
    }

    /// A warning for each rule that can never fire, because an earlier one matches wherever it does.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        match &self.table {
            Table::Narrow(_) => shadow::warnings(&self.rules, &Automaton::new(&self.rules, self.tuning.dense_entries)),
            Table::Wide(table) => shadow::warnings(&self.rules, &table.automaton),
        }
    }

    /// Runs on `input`. Proven loops are counted and not run, with just the result that stepping would give.
    /// An input given by value is freed as soon as it is loaded.
    pub fn run(&self, input: impl AsRef<str>, limits: Limits, scratch: &mut Scratch) -> Outcome {
        after_run!(self, input, limits, scratch, |machine, _| match machine.status {
            Some(Status::StepLimit) => Outcome::stopped(Status::StepLimit, limits.max_steps()),
            Some(Status::LengthLimit) => Outcome::stopped(Status::LengthLimit, Some(machine.steps)),
            _ => Outcome::halted(machine.text(), machine.steps, machine.peak_length),
        })
    }

    /// The steps and peak length of a run that gives `expected`. Otherwise, how it ended.
    #[inline]
    pub(crate) fn check(
        &self,
        (input, expected): (&str, &str),
        limits: Limits,
        scratch: &mut Scratch,
    ) -> Result<Pass, Status> {
        after_run!(self, input, limits, scratch, |machine, _| match machine.status.unwrap_or(Status::Halted) {
            Status::Halted if machine.length == expected.len() && machine.buffer.equals(expected.as_bytes()) => {
                Ok((machine.steps, machine.peak_length))
            }
            status => Err(status),
        })
    }

    /// Starts a run that the caller takes a step at a time.
    ///
    /// ```
    /// use strew::{Dialect, Engine, Limits, Program, Scratch};
    ///
    /// let engine = Engine::new(&Program::parse("ba=ab", Dialect::Stringer)?);
    /// let mut scratch = Scratch::new();
    /// let positions: Vec<_> = engine.stepper("bba", Limits::default(), &mut scratch).map(|it| it.position).collect();
    /// assert_eq!(positions, [1, 0]);
    /// # Ok::<(), strew::ParseError>(())
    /// ```
    pub fn stepper<'a>(&'a self, input: &str, limits: Limits, scratch: &'a mut Scratch) -> Stepper<'a> {
        let compiled = (&self.rules, &self.tuning);
        Stepper(match &self.table {
            Table::Narrow(table) => {
                AnyMachine::Narrow(Machine::new(table.matcher(), &mut scratch.narrow.0, compiled, input, limits))
            }
            Table::Wide(table) => {
                let matcher = table.matcher(&mut scratch.liveness);
                AnyMachine::Wide(Machine::new(matcher, &mut scratch.wide.0, compiled, input, limits))
            }
        })
    }

    /// The loop that a run on `input` never leaves, if one is proven within `limits`.
    ///
    /// ```
    /// use strew::{Dialect, Engine, Limits, Program, Scratch};
    ///
    /// let engine = Engine::new(&Program::parse("x=\nab=ba\nba=ab", Dialect::Stringer)?);
    /// let runaway = engine.runaway("xxab", Limits::default(), &mut Scratch::new()).unwrap();
    /// assert_eq!((runaway.first_step, runaway.period, runaway.rules), (3, 2, vec![1, 2]));
    /// # Ok::<(), strew::ParseError>(())
    /// ```
    pub fn runaway(&self, input: &str, limits: Limits, scratch: &mut Scratch) -> Option<Runaway> {
        let proof = after_run!(self, input, limits, scratch, |machine, proof| proof)?;
        Some(runaway::retrace(self, input, scratch, proof))
    }
}
