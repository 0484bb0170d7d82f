//! Python's values as the JSON that the library reads. No value is refused, since any may be a model's reply.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use strew::batch::MAX_LINE_BYTES;

use crate::arguments::Value;

const MOST_DEPTH: usize = 32;
/// Stands for what JSON cannot hold. No field of a record may be this, so it is never taken for a default.
const UNWRITABLE: &[u8] = b"false";
/// The methods by which NumPy's values and pydantic's models become plain ones.
const CONVERSIONS: [&str; 2] = ["tolist", "model_dump"];

enum Stop {
    /// The value holds itself, or is as good as endless.
    TooLarge,
    Raised(PyErr),
}

impl From<PyErr> for Stop {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

/// `fields` must be a copy that nothing else holds, since a value's conversion could change it.
pub fn write_record(out: &mut Vec<u8>, fields: &Bound<'_, PyDict>) -> PyResult<()> {
    write_fields(out, fields, write_value)
}

/// `None` if `value` is no mapping.
pub fn copy_of_mapping<'py>(value: &Value<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
    match value.cast::<PyDict>() {
        Ok(fields) => fields.copy().map(Some),
        Err(_) if value.hasattr("keys")? => Ok(Some(value.py().get_type::<PyDict>().call1((value,))?.cast_into()?)),
        Err(_) => Ok(None),
    }
}

pub fn has_conversion(value: &Value<'_>) -> bool {
    conversion_of(value).is_some()
}

fn conversion_of<'py>(value: &Value<'py>) -> Option<Value<'py>> {
    CONVERSIONS.into_iter().find_map(|name| value.getattr(name).ok())
}

/// Fails only for an exception that is no error, such as `KeyboardInterrupt`.
pub fn write_value(out: &mut Vec<u8>, value: &Value<'_>) -> PyResult<()> {
    let start = out.len();
    match write(out, value, 0, start + MAX_LINE_BYTES) {
        Ok(()) => {}
        Err(Stop::Raised(error)) if !error.is_instance_of::<PyException>(value.py()) => return Err(error),
        Err(_) => {
            out.truncate(start);
            out.extend_from_slice(UNWRITABLE);
        }
    }
    Ok(())
}

fn write(out: &mut Vec<u8>, value: &Value<'_>, depth: usize, most_bytes: usize) -> Result<(), Stop> {
    if depth > MOST_DEPTH || out.len() > most_bytes {
        return Err(Stop::TooLarge);
    }
    let within = |out: &mut Vec<u8>, part: &Value<'_>| write(out, part, depth + 1, most_bytes);
    if let Ok(string) = value.cast::<PyString>() {
        write_string(out, string)?;
    } else if value.is_none() {
        out.extend_from_slice(b"null");
    } else if let Ok(flag) = value.cast::<PyBool>() {
        put(out, flag.is_true());
    } else if value.is_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(number) => put(out, number),
            Err(_) => out.extend_from_slice(value.py().get_type::<PyInt>().call1((value,))?.to_string().as_bytes()),
        }
    } else if let Ok(fields) = value.cast::<PyDict>() {
        // A conversion may change the dict.
        write_fields(out, &fields.copy()?, within)?;
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        out.push(b'[');
        for (index, item) in value.try_iter()?.enumerate() {
            out.extend((index > 0).then_some(b','));
            within(out, &item?)?;
        }
        out.push(b']');
    } else if let Ok(number) = value.cast::<PyFloat>() {
        put(out, number.value());
    } else if value.is_instance_of::<PyBytes>() {
        within(out, &value.call_method1("decode", ("utf-8", "surrogateescape"))?)?;
    } else if let Some(conversion) = conversion_of(value) {
        within(out, &conversion.call0()?)?;
    } else if let Some(fields) = copy_of_mapping(value)? {
        within(out, &fields)?;
    } else {
        out.extend_from_slice(UNWRITABLE);
    }
    Ok(())
}

fn write_fields<E: From<PyErr>>(
    out: &mut Vec<u8>,
    fields: &Bound<'_, PyDict>,
    write_field: impl Fn(&mut Vec<u8>, &Value<'_>) -> Result<(), E>,
) -> Result<(), E> {
    out.push(b'{');
    for (index, (name, value)) in fields.iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        match name.cast::<PyString>() {
            Ok(name) => put(out, name.to_string_lossy()),
            Err(_) => put(out, name.to_string()),
        }
        out.push(b':');
        write_field(out, &value)?;
    }
    out.push(b'}');
    Ok(())
}

fn write_string(out: &mut Vec<u8>, string: &Bound<'_, PyString>) -> PyResult<()> {
    match string.to_str() {
        Ok(text) => put(out, text),
        // Half of a surrogate pair can only be written as an escape.
        Err(_) => {
            let escaped = string.py().import("json")?.call_method1("dumps", (string,))?;
            out.extend_from_slice(escaped.extract::<&str>()?.as_bytes());
        }
    }
    Ok(())
}

pub fn put(out: &mut Vec<u8>, value: impl serde::Serialize) {
    // Writing plain values to memory cannot fail.
    let _ = serde_json::to_writer(out, &value);
}
