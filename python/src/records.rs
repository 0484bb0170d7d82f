//! Passing many records to a batch, a lot at a time.
//!
//! While other threads judge one lot, this thread reads the last one's results and writes the next. So Python's share
//! of the work is hidden, and a generator of records is never held whole.

use std::mem;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PyString, PyType};
use strew::Scratch;
use strew::batch::Batch;

use crate::arguments::Value;
use crate::errors::bad_type;
use crate::{from_json, interrupt, to_json};

/// A lot starts small, so that judging starts soon, and doubles up to these sizes.
const FIRST_LOT: usize = 256;
const LOT_RECORDS: usize = 8192;
const LOT_BYTES: usize = 16 << 20;

#[derive(Default)]
struct Lot<'py> {
    /// Copies, since a generator may use one dict over and over.
    records: Vec<Bound<'py, PyDict>>,
    json: Vec<Vec<u8>>,
    /// Empty until it has been judged.
    results: Vec<String>,
}

pub fn judge_all<'py>(
    batch: &Batch<'_>,
    records: &Value<'py>,
    result_type: &Bound<'py, PyType>,
    explain: Option<Value<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let py = records.py();
    let mut records = records.try_iter().map_err(|_| bad_type("records", "a list of dicts", records))?;
    let results = Results { list: PyList::empty(py), result_type, explain };
    let (mut last, mut next, mut taken) = (Lot::default(), Lot::take(&mut records, 0)?, 0);
    while !next.records.is_empty() {
        let (mut lot, first_line) = (mem::take(&mut next), taken + 1);
        taken += lot.records.len();
        let judge = |scratch: &mut Scratch| batch.judge_records(&lot.json, first_line, scratch);
        let lines = interrupt::aside_during(py, judge, || {
            results.add(mem::take(&mut last))?;
            next = Lot::take(&mut records, taken)?;
            Ok(())
        })?;
        lot.results = lines.expect("work is cancelled only when the wait for it has raised");
        last = lot;
    }
    results.add(last)?;
    Ok(results.list)
}

impl<'py> Lot<'py> {
    /// `taken` records came before.
    fn take(records: &mut Bound<'py, PyIterator>, taken: usize) -> PyResult<Self> {
        let (mut lot, mut bytes) = (Self::default(), 0);
        while lot.records.len() < taken.clamp(FIRST_LOT, LOT_RECORDS)
            && bytes < LOT_BYTES
            && let Some(record) = records.next().transpose()?
        {
            let misfit = || bad_type(&format!("records[{}]", taken + lot.records.len()), "a dict", &record);
            let copy = to_json::copy_of_mapping(&record)?.ok_or_else(misfit)?;
            let mut json = Vec::with_capacity(128);
            to_json::write_record(&mut json, &copy)?;
            bytes += json.len();
            lot.records.push(copy);
            lot.json.push(json);
        }
        Ok(lot)
    }
}

struct Results<'a, 'py> {
    list: Bound<'py, PyList>,
    result_type: &'a Bound<'py, PyType>,
    explain: Option<Value<'py>>,
}

impl<'py> Results<'_, 'py> {
    fn add(&self, lot: Lot<'py>) -> PyResult<()> {
        let py = self.list.py();
        let [passed, slot] = ["passed", "_explain"].map(|name| PyString::intern(py, name));
        for ((record, json), line) in lot.records.iter().zip(&lot.json).zip(&lot.results) {
            let result = from_json::with_line(from_json::empty(self.result_type)?, line, Some(record))?;
            if let Some(explain) = &self.explain
                && !result.as_any().get_item(&passed)?.is_truthy()?
            {
                result.setattr(&slot, (explain, PyBytes::new(py, json)))?;
            }
            self.list.append(result)?;
        }
        Ok(())
    }
}
