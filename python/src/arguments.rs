//! Reading arguments, with errors that name them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use strew::Settings;
use strew::verify::MOST_INPUTS;

use crate::errors::{bad_type, bad_value};

pub type Value<'py> = Bound<'py, PyAny>;

pub fn optional<'a, 'py, T>(
    value: &'a Value<'py>,
    read: impl FnOnce(&'a Value<'py>) -> PyResult<T>,
) -> PyResult<Option<T>> {
    (!value.is_none()).then(|| read(value)).transpose()
}

pub fn text<'a>(name: &str, value: &'a Value<'_>) -> PyResult<&'a str> {
    let string = value.cast::<PyString>().map_err(|_| bad_type(name, "a string", value))?;
    string.to_str().map_err(|_| bad_value(format!("{name} holds half of a surrogate pair, which is not text")))
}

pub fn choice<T: FromStr<Err: Display>>(name: &str, value: &Value<'_>) -> PyResult<T> {
    text(name, value)?.parse().map_err(|error| bad_value(format!("{name}: {error}")))
}

pub fn flag(name: &str, value: &Value<'_>) -> PyResult<bool> {
    value.extract().map_err(|_| bad_type(name, "True or False", value))
}

pub fn number<T>(name: &str, value: &Value<'_>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr> + PartialOrd + Display,
{
    let outside = || bad_value(format!("{name} must be from {} to {}, not {value}", range.start(), range.end()));
    match value.extract::<T>() {
        _ if value.is_instance_of::<PyBool>() => Err(bad_type(name, "a whole number", value)),
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(_) => Err(outside()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Err(outside()),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Err(bad_type(name, "a whole number", value)),
        Err(error) => Err(error),
    }
}

pub fn seed(name: &str, value: &Value<'_>) -> PyResult<i64> {
    number(name, value, i64::MIN..=i64::MAX)
}

/// `True` and `None` stand for the usual number of inputs, and `False` for 0.
pub fn inputs_to_verify(value: &Value<'_>) -> PyResult<Option<u64>> {
    match value.cast::<PyBool>() {
        Ok(is_wanted) => Ok((!is_wanted.is_true()).then_some(0)),
        Err(_) => optional(value, |it| number("verify", it, 0..=MOST_INPUTS)),
    }
}

pub fn limit(name: &str, value: &Value<'_>) -> PyResult<strew::Bound> {
    if value.is_instance_of::<PyString>() {
        choice(name, value)
    } else {
        number(name, value, 0..=u64::MAX).map(strew::Bound::Of)
    }
}

/// A dialect, a limit on steps and a limit on length, each of which may be `None`.
#[derive(FromPyObject)]
pub struct RunSettings<'py>(pub Value<'py>, pub Value<'py>, pub Value<'py>);

impl RunSettings<'_> {
    pub fn read(&self) -> PyResult<Settings> {
        let mut settings = Settings::default();
        settings.dialect = optional(&self.0, |it| choice("dialect", it))?;
        settings.max_steps = optional(&self.1, |it| limit("max_steps", it))?;
        settings.max_length = optional(&self.2, |it| limit("max_length", it))?;
        Ok(settings)
    }
}
