//! The interpreters under test, behind one signature.

use rsaeb::input::{RunSeed, RuntimeInput, RuntimeInputSource};
use rsaeb::limits::{self, ExecutionLimits, RuntimeInputLimits, StepLimit};
use rsaeb::program::RunOutcome;
use rsaeb::source::ProgramSource;
use strew::{Dialect, Engine, Limits, Program, Scratch};

use crate::in_place::InPlace;
use crate::workloads::Workload;

type Outputs = Vec<Option<String>>;
type Rival = fn(&Workload, &mut Scratch) -> Outputs;

pub const ALL: [(&str, Rival); 4] =
    [("engine", engine), ("reference", reference), ("memmem", in_place), ("rsaeb", rsaeb)];

fn parse(workload: &Workload) -> (Program, Limits) {
    (Program::parse(&workload.source, Dialect::Ab).unwrap(), Limits::default().with_max_steps(Some(workload.max_steps)))
}

fn engine(workload: &Workload, scratch: &mut Scratch) -> Outputs {
    let (program, limits) = parse(workload);
    let engine = Engine::new(&program);
    workload.runs.iter().map(|(input, _)| engine.run(input, limits, scratch).output).collect()
}

fn reference(workload: &Workload, _: &mut Scratch) -> Outputs {
    let (program, limits) = parse(workload);
    workload.runs.iter().map(|(input, _)| strew::reference::run(&program, input, limits).output).collect()
}

fn in_place(workload: &Workload, _: &mut Scratch) -> Outputs {
    let (program, limits) = parse(workload);
    let interpreter = InPlace::new(&program);
    workload.runs.iter().map(|(input, _)| interpreter.run(input, limits).0).collect()
}

fn rsaeb(workload: &Workload, _: &mut Scratch) -> Outputs {
    let program =
        rsaeb::program::Program::parse(ProgramSource::from_text(&workload.source), limits::DEFAULT_PARSE_LIMITS)
            .unwrap();
    let steps = StepLimit::new(workload.max_steps as usize);
    let run = |input: &str| {
        let input_limits = RuntimeInputLimits::new(limits::DEFAULT_MAX_INPUT_LEN);
        let input = RuntimeInput::validate(RuntimeInputSource::from_bytes(input.as_bytes()), input_limits).unwrap();
        let run_limits = ExecutionLimits::new(steps, limits::DEFAULT_MAX_STATE_LEN, limits::DEFAULT_MAX_RETURN_LEN);
        let result = program.run(RunSeed::admit(input, run_limits).unwrap()).ok()?;
        let bytes = match result.outcome() {
            RunOutcome::Stable(output) => output.as_slice(),
            RunOutcome::Return(output) => output.as_slice(),
        };
        String::from_utf8(bytes.to_vec()).ok()
    };
    workload.runs.iter().map(|(input, _)| run(input)).collect()
}
