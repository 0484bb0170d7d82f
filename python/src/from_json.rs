//! The library's JSON as Python's values, so that results have one shape everywhere.

use std::fmt;
use std::sync::OnceLock;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyType};
use serde::Serialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::arguments::Value;
use crate::to_json;

/// Strings that most results have. Sharing them saves making and hashing each anew.
const COMMON: [&str; 22] = [
    "verdict",
    "passed",
    "cases_passed",
    "cases_total",
    "rules",
    "steps",
    "peak_length",
    "failure",
    "error",
    "accepted",
    "wrong_answer",
    "parse_error",
    "case",
    "input",
    "expected",
    "output",
    "id",
    "level",
    "task_id",
    "message",
    "line",
    "column",
];

static SHARED: OnceLock<[Py<PyString>; COMMON.len()]> = OnceLock::new();

pub fn prepare(py: Python<'_>) {
    let _ = SHARED.set(COMMON.map(|text| PyString::intern(py, text).unbind()));
}

pub fn string<'py>(py: Python<'py>, text: &str) -> Value<'py> {
    let shared = COMMON.iter().position(|&it| it == text).zip(SHARED.get());
    shared.map_or_else(|| PyString::new(py, text), |(index, shared)| shared[index].bind(py).clone()).into_any()
}

/// `class` is `dict` or a subclass.
pub fn empty<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyDict>> {
    Ok(class.call0()?.cast_into()?)
}

/// Adds the fields of `value` to a dict.
pub fn with_fields<'py>(into: Bound<'py, PyDict>, value: &impl Serialize) -> PyResult<Bound<'py, PyDict>> {
    let mut json = Vec::with_capacity(512);
    to_json::put(&mut json, value);
    with_line(into, &String::from_utf8_lossy(&json), None)
}

/// Like [`with_fields`], for a line of JSON. What it carries over from `record` is that record's own objects, since
/// JSON cannot hold them all.
pub fn with_line<'py>(
    into: Bound<'py, PyDict>,
    json: &str,
    record: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let read = serde_json::Deserializer::from_str(json).deserialize_map(Fields { into, record });
    read.map_err(|error| PyRuntimeError::new_err(format!("cannot read a result: {error}")))
}

struct Fields<'a, 'py> {
    into: Bound<'py, PyDict>,
    record: Option<&'a Bound<'py, PyDict>>,
}

/// The record's own value for a field that its result carries over, unless the judge may have written that field.
fn original<'py>(record: &Bound<'py, PyDict>, name: &Value<'py>) -> PyResult<Option<Value<'py>>> {
    let text = name.extract::<&str>()?;
    let found = match record.get_item(name)? {
        None => record.get_item(text.trim_start_matches("record_"))?,
        found => found,
    };
    Ok(found.filter(|value| text != "cases" && (text != "level" || value.is_instance_of::<PyString>())))
}

impl<'de, 'py> Visitor<'de> for Fields<'_, 'py> {
    type Value = Bound<'py, PyDict>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let py = self.into.py();
        while let Some(name) = map.next_key_seed(Any(py))? {
            // The result's own fields start here.
            self.record = self.record.filter(|_| !name.is(string(py, "verdict")));
            let value = match self.record.map_or(Ok(None), |it| original(it, &name)).map_err(de::Error::custom)? {
                Some(value) => map.next_value().map(|IgnoredAny| value)?,
                None => map.next_value_seed(Any(py))?,
            };
            self.into.set_item(name, value).map_err(de::Error::custom)?;
        }
        Ok(self.into)
    }
}

#[derive(Clone, Copy)]
struct Any<'py>(Python<'py>);

impl<'de, 'py> DeserializeSeed<'de> for Any<'py> {
    type Value = Value<'py>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, 'py> Visitor<'de> for Any<'py> {
    type Value = Value<'py>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(self.0.None().into_bound(self.0))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(PyBool::new(self.0, flag).to_owned().into_any())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(PyInt::new(self.0, number).into_any())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(PyInt::new(self.0, number).into_any())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(PyFloat::new(self.0, number).into_any())
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(string(self.0, text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let list = PyList::empty(self.0);
        while let Some(item) = items.next_element_seed(self)? {
            list.append(item).map_err(de::Error::custom)?;
        }
        Ok(list.into_any())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Fields { into: PyDict::new(self.0), record: None }.visit_map(map).map(Bound::into_any)
    }
}
