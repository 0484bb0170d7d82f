//! Running a program on one input.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use serde_json::json;
use strew::submission::{Cause, JudgeError};
use strew::{Engine, Program, Status};

use crate::arguments::{self, RunSettings, Value};
use crate::errors::bad_type;
use crate::{from_json, interrupt, replies};

#[pyfunction]
pub fn run<'py>(
    outcome_type: &Bound<'py, PyType>,
    program: &Value<'py>,
    input: &Value<'py>,
    settings: RunSettings<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let source = replies::bytes_of(program).map_err(|_| bad_type("program", "a string", program))?;
    let (input, settings) = (arguments::text("input", input)?, settings.read()?);
    let ran = interrupt::here(outcome_type.py(), |scratch| {
        let program = Program::parse(&source, settings.dialect.unwrap_or_default());
        program.map(|program| Engine::new(&program).run(input, settings.limits(), scratch))
    })?;
    match ran {
        Ok(outcome) if outcome.status == Status::OutOfMemory => {
            Err(PyMemoryError::new_err(JudgeError::Interrupted(outcome.status).to_string()))
        }
        Ok(outcome) => from_json::with_fields(from_json::empty(outcome_type)?, &outcome),
        Err(error) => {
            let error = Cause::from(&error);
            let fields =
                json!({ "status": "parse_error", "output": (), "steps": (), "peak_length": (), "error": error });
            from_json::with_fields(from_json::empty(outcome_type)?, &fields)
        }
    }
}
