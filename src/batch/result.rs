//! Writing one result, as JSON or as a row of CSV.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use super::cell;
use crate::judge::Judgement;
use crate::submission::{Policy, Report};

/// A record's field with one of these names is carried over as `record_NAME`.
const RESULT_FIELDS: &[&str] = &[
    "verdict",
    "passed",
    "cases_passed",
    "cases_total",
    "rules",
    "steps",
    "peak_length",
    "failure",
    "error",
    "verified",
];

const CSV_HEADER: &str = "id,level,verdict,passed,cases_passed,cases_total,rules,steps,peak_length,\
    failure_case,failure_input,failure_expected,failure_output,error,error_line,other_fields,\
    verified_inputs,verified_complete\n";

/// How results are written. Either way, a result is one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// JSON Lines.
    #[default]
    Json,
    /// CSV with a header, in which no cell can be taken for a formula.
    Csv,
}

impl Format {
    /// What comes before the first result, unless the [options](super::Options::header) add to it.
    pub fn header(self) -> &'static str {
        match self {
            Self::Json => "",
            Self::Csv => CSV_HEADER,
        }
    }
}

/// The columns that follow the usual ones, in the order in which [`Line::csv`] writes them.
pub(super) fn asked_columns(policy: &Policy) -> impl Iterator<Item = &'static str> {
    [(policy.partial_credit, "score"), (policy.feedback, "feedback")]
        .into_iter()
        .filter_map(|(is_asked, name)| is_asked.then_some(name))
}

/// A name, and a value as JSON.
pub(super) type Field<'a> = (&'a str, Cow<'a, str>);

/// The line of JSON for `judgement`, with `fields` first.
pub fn result_json(fields: &[(&str, Value)], judgement: &Judgement) -> String {
    report_json(fields, &Report::of(judgement))
}

/// The line of JSON for `report`, with `fields` first.
pub fn report_json(fields: &[(&str, Value)], report: &Report) -> String {
    let fields: Vec<Field<'_>> = fields.iter().map(|(name, value)| (*name, value.to_string().into())).collect();
    String::from_utf8_lossy(&Line { fields: &fields, label: "", report }.json()).into_owned()
}

pub(super) struct Line<'a> {
    pub fields: &'a [Field<'a>],
    /// What the record calls its level.
    pub label: &'a str,
    pub report: &'a Report,
}

impl Line<'_> {
    pub fn write(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Json => self.json(),
            Format::Csv => self.csv(),
        }
    }

    fn is_result_field(&self, name: &str) -> bool {
        match name {
            "score" => self.report.score.is_some(),
            "feedback" => self.report.feedback.is_some(),
            _ => RESULT_FIELDS.contains(&name),
        }
    }

    fn json(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(if self.report.passed { 256 } else { 320 });
        out.push(b'{');
        for (name, value) in self.fields {
            let mut name = Cow::Borrowed(*name);
            while self.is_result_field(&name)
                || matches!(name, Cow::Owned(_)) && self.fields.iter().any(|it| it.0 == name)
            {
                name = format!("record_{name}").into();
            }
            put_field(&mut out, &name, value);
            out.push(b',');
        }
        // The report's own opening brace takes the place of the last byte, which is then put back.
        let (joint, last) = (out.len() - 1, out.pop().unwrap_or_default());
        put(&mut out, self.report);
        out[joint] = last;
        out.push(b'\n');
        out
    }

    /// The fields that have no column, as JSON. A level is among them too if its cell would read as another.
    fn other_fields(&self) -> String {
        let has_column =
            |name: &str| name == "id" || (name == "level" && cell::decode(&cell::encode(self.label)) == self.label);
        let mut others = Vec::new();
        for (name, value) in self.fields.iter().filter(|field| !has_column(field.0)) {
            others.push(if others.is_empty() { b'{' } else { b',' });
            put_field(&mut others, name, value);
        }
        others.extend((!others.is_empty()).then_some(b'}'));
        cell::visible_json(&String::from_utf8_lossy(&others)).into_owned()
    }

    fn csv(&self) -> Vec<u8> {
        let (report, failure, error) = (self.report, self.report.failure.as_ref(), self.report.error.as_ref());
        let id = self.fields.iter().rev().find(|field| field.0 == "id").map_or("", |field| &field.1);
        let number = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
        let cells: [&str; _] = [
            &serde_json::from_str::<String>(id).unwrap_or_else(|_| id.to_owned()),
            self.label,
            report.verdict.name(),
            if report.passed { "true" } else { "false" },
            &report.cases_passed.to_string(),
            &report.cases_total.to_string(),
            &report.rules.to_string(),
            &report.steps.to_string(),
            &report.peak_length.to_string(),
            &number(failure.map(|it| it.case)),
            failure.map_or("", |it| &it.input),
            failure.map_or("", |it| &it.expected),
            failure.and_then(|it| it.output.as_deref()).unwrap_or(""),
            error.map_or("", |it| &it.message),
            &number(error.and_then(|it| it.line)),
            &self.other_fields(),
            &report.verified.map(|it| it.inputs.to_string()).unwrap_or_default(),
            &report.verified.map(|it| it.complete.to_string()).unwrap_or_default(),
        ];
        let asked = [report.score.map(|it| it.map(|it| it.to_string())), report.feedback.clone()];
        let mut out = Vec::new();
        cell::write_row(
            &mut out,
            cells.into_iter().chain(asked.iter().flatten().map(|it| it.as_deref().unwrap_or_default())),
        );
        out
    }
}

fn put(out: &mut Vec<u8>, value: impl Serialize) {
    // Writing plain values to memory cannot fail.
    let _ = serde_json::to_writer(out, &value);
}

fn put_field(out: &mut Vec<u8>, name: &str, json: &str) {
    put(out, name);
    out.push(b':');
    out.extend_from_slice(json.as_bytes());
}
