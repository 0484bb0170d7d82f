//! From instructions to a program and its input, and from the program's output to a screen.

use std::collections::HashSet;

use super::token::{Expansion, Pixel, ROW_END, SCREEN_END};
use super::{Screen, Script};
use crate::{Dialect, Engine, Limits, ParseError, Program, Scratch, Status};

/// A program that turns a dark screen into the one that a [`Script`] draws.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The rules, in the default dialect.
    pub program: String,
    /// The dark screen.
    pub input: String,
    /// Exactly how many steps the run takes.
    pub steps: u64,
}

/// Why a compiled program gave no screen.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RunError {
    /// The engine does not accept the program, which is too large.
    #[error("the expanded program cannot be run: {0}")]
    Refused(#[from] ParseError),
    /// The run did not end in the steps that were counted for it.
    #[error("the expanded program stopped with {}", .0.name())]
    Stopped(Status),
}

/// Writes the rules of every token that the instructions can lead to, and then a once rule an instruction.
pub fn compile(script: &Script) -> Compiled {
    let Script { size, tokens, steps } = script;
    let mut lines = vec![
        format!("A screen of {size} pixels. # is lit, . is dark, {ROW_END} ends a row and {SCREEN_END} the screen."),
        String::new(),
        "Tokens, in brackets, do the work.".to_owned(),
    ];
    let mut seen = HashSet::new();
    let mut pending: Vec<_> = tokens.iter().rev().copied().collect();
    while let Some(token) = pending.pop() {
        if seen.insert(token) {
            let Expansion { rules, needs } = token.expand(*size);
            lines.extend(rules);
            pending.extend(needs);
        }
    }
    lines.push("\nWhen no token is left, the next instruction puts one at the start.".to_owned());
    lines.extend(tokens.iter().map(|token| format!(":={token}")));
    lines.push(format!("\nAfter the last, only the rows remain.\n{ROW_END}{SCREEN_END}=\n"));

    let row = format!("{}{ROW_END}", Pixel::Off.to_string().repeat(size.width));
    Compiled { program: lines.join("\n"), input: format!("{}{SCREEN_END}", row.repeat(size.height)), steps: *steps }
}

impl Compiled {
    /// Has the engine run the program.
    pub fn run(&self) -> Result<Screen, RunError> {
        let engine = Engine::new(&Program::parse(&self.program, Dialect::Stringer)?);
        let outcome = engine.run(&self.input, Limits::default().with_max_steps(Some(self.steps)), &mut Scratch::new());
        let output = outcome.output.ok_or(RunError::Stopped(outcome.status))?;
        Ok(Screen { rows: output.split(ROW_END).map(str::to_owned).collect() })
    }
}
