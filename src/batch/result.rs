//! Writing one result, as JSON or as a row of CSV.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use crate::judge::{Judgement, Verdict};
use crate::text;

const MOST_OUTPUT_BYTES: usize = 4096;

/// A record's field with one of these names is carried over as `record_NAME`.
const RESULT_FIELDS: &[&str] =
    &["verdict", "passed", "cases_passed", "cases_total", "rules", "steps", "peak_length", "failure", "error"];

const CSV_HEADER: &str = "id,level,verdict,passed,cases_passed,cases_total,rules,steps,peak_length,\
    failure_case,failure_input,failure_expected,failure_output,error,error_line,other_fields\n";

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
    /// What comes before the first result.
    pub fn header(self) -> &'static str {
        match self {
            Self::Json => "",
            Self::Csv => CSV_HEADER,
        }
    }
}

/// A name, and a value as JSON.
pub(super) type Field<'a> = (&'a str, Cow<'a, str>);

#[derive(Clone, Serialize)]
pub(super) struct JudgeFault {
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

#[derive(Serialize)]
struct ShownFailure<'a> {
    case: usize,
    input: &'a str,
    expected: &'a str,
    output: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    truncated: bool,
}

/// The line of JSON for `judgement`, with `fields` first.
pub fn result_json(fields: &[(&str, Value)], judgement: &Judgement) -> String {
    let fields: Vec<Field<'_>> = fields.iter().map(|(name, value)| (*name, value.to_string().into())).collect();
    String::from_utf8_lossy(&Report { fields: &fields, level: "", judgement, fault: None }.json()).into_owned()
}

pub(super) struct Report<'a> {
    pub fields: &'a [Field<'a>],
    pub level: &'a str,
    pub judgement: &'a Judgement,
    pub fault: Option<JudgeFault>,
}

impl Report<'_> {
    pub fn line(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Json => self.json(),
            Format::Csv => self.csv(),
        }
    }

    fn error(&self) -> Option<JudgeFault> {
        let parse_error = self.judgement.parse_error.as_ref().and_then(|error| error.diagnostics().first());
        let placed = parse_error.map(|it| JudgeFault {
            message: it.message.clone(),
            line: Some(it.line),
            column: Some(it.column),
        });
        placed.or_else(|| self.fault.clone())
    }

    fn failure(&self) -> Option<ShownFailure<'_>> {
        let failure = self.judgement.failure.as_ref()?;
        let whole = failure.output.as_deref();
        let output =
            whole.and_then(|whole| (0..=MOST_OUTPUT_BYTES.min(whole.len())).rev().find_map(|end| whole.get(..end)));
        let (input, expected) = (&failure.case.input, &failure.case.expected);
        Some(ShownFailure {
            case: failure.number,
            input,
            expected,
            output,
            truncated: output.map(str::len) != whole.map(str::len),
        })
    }

    fn json(&self) -> Vec<u8> {
        let judgement = self.judgement;
        let mut out = Vec::with_capacity(if judgement.verdict == Verdict::Accepted { 208 } else { 320 });
        out.push(b'{');
        for (name, value) in self.fields {
            let mut name = Cow::Borrowed(*name);
            while RESULT_FIELDS.contains(&&*name)
                || matches!(name, Cow::Owned(_)) && self.fields.iter().any(|it| it.0 == name)
            {
                name = format!("record_{name}").into();
            }
            put_field(&mut out, &name, value);
            out.push(b',');
        }
        put(&mut out, "\"verdict\":", judgement.verdict.name());
        put(&mut out, ",\"passed\":", judgement.verdict == Verdict::Accepted);
        put(&mut out, ",\"cases_passed\":", judgement.cases_passed);
        put(&mut out, ",\"cases_total\":", judgement.cases_total);
        put(&mut out, ",\"rules\":", judgement.rules);
        put(&mut out, ",\"steps\":", judgement.steps);
        put(&mut out, ",\"peak_length\":", judgement.peak_length);
        put(&mut out, ",\"failure\":", self.failure());
        put(&mut out, ",\"error\":", self.error());
        out.extend_from_slice(b"}\n");
        out
    }

    fn csv(&self) -> Vec<u8> {
        let (judgement, failure, error) = (self.judgement, self.failure(), self.error());
        let id = self.fields.iter().rev().find(|field| field.0 == "id").map_or("", |field| &field.1);
        let mut others = Vec::new();
        for (name, value) in self.fields.iter().filter(|field| !["id", "level"].contains(&field.0)) {
            others.push(if others.is_empty() { b'{' } else { b',' });
            put_field(&mut others, name, value);
        }
        if !others.is_empty() {
            others.push(b'}');
        }
        let number = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
        let cells: [&str; _] = [
            &serde_json::from_str::<String>(id).unwrap_or_else(|_| id.to_owned()),
            self.level,
            judgement.verdict.name(),
            if judgement.verdict == Verdict::Accepted { "true" } else { "false" },
            &judgement.cases_passed.to_string(),
            &judgement.cases_total.to_string(),
            &judgement.rules.to_string(),
            &judgement.steps.to_string(),
            &judgement.peak_length.to_string(),
            &number(failure.as_ref().map(|it| it.case)),
            failure.as_ref().map_or("", |it| it.input),
            failure.as_ref().map_or("", |it| it.expected),
            failure.as_ref().and_then(|it| it.output).unwrap_or(""),
            error.as_ref().map_or("", |it| &it.message),
            &number(error.as_ref().and_then(|it| it.line)),
            &String::from_utf8_lossy(&others),
        ];
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        // Writing to memory cannot fail.
        let _ = row.write_record(cells.map(inert_cell));
        row.into_inner().unwrap_or_default()
    }
}

/// Escapes line breaks and the like, and puts `'` before what a spreadsheet would evaluate.
fn inert_cell(cell: &str) -> String {
    let cell = text::escape(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell.into_owned() }
}

fn put(out: &mut Vec<u8>, before: &str, value: impl Serialize) {
    out.extend_from_slice(before.as_bytes());
    // Writing plain values to memory cannot fail.
    let _ = serde_json::to_writer(out, &value);
}

fn put_field(out: &mut Vec<u8>, name: &str, json: &str) {
    put(out, "", name);
    out.push(b':');
    out.extend_from_slice(json.as_bytes());
}
