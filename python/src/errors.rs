//! The library's errors as exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use strew::Status;
use strew::pack::{Catalog, LookupError};
use strew::submission::JudgeError;

pyo3::create_exception!(strew, PackError, PyRuntimeError, "A pack is at fault: its level gives no cases or answers.");

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn bad_type(name: &str, wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(kind) => PyTypeError::new_err(format!("{name} must be {wanted}, not {kind}")),
        Err(error) => error,
    }
}

pub fn of_pack(error: strew::pack::PackError) -> PyErr {
    PackError::new_err(error.to_string())
}

pub fn of_lookup(catalog: &Catalog, error: &LookupError) -> PyErr {
    bad_value(catalog.describe_error(error, None))
}

pub fn of_judging(catalog: &Catalog, error: JudgeError) -> PyErr {
    match error {
        JudgeError::Lookup(error) => of_lookup(catalog, &error),
        JudgeError::Pack(_) if error.is_of_machine() => PyOSError::new_err(error.to_string()),
        JudgeError::Pack(error) => of_pack(error),
        JudgeError::Interrupted(Status::OutOfMemory) => PyMemoryError::new_err(error.to_string()),
        JudgeError::NoTask | JudgeError::NoCases => bad_value(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
