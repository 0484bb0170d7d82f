//! From one submission to its result.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use super::input::{Item, Work};
use super::result::{Field, JudgeFault, Report};
use super::summary::level_label;
use super::{Batch, fence};
use crate::json::{JsonFault, Object};
use crate::judge::{Cases, Judgement, Verdict, judge_source};
use crate::pack::Level;
use crate::{Program, Scratch, Settings, text};

pub(super) struct Judged {
    pub line: Vec<u8>,
    pub level: String,
    pub verdict: Verdict,
}

/// The name of a line's file, if it needs naming, and the line's number.
type Place<'a> = (Option<&'a str>, usize);

pub(super) fn judge_item(batch: &Batch<'_>, work: &Work, item: &Item, scratch: &mut Scratch) -> Judged {
    let source = work.source.as_deref();
    match item {
        Item::Record(number, range) => judge_line(batch, &work.bytes[range.clone()], (source, *number), scratch),
        Item::TooLong(number) => {
            let message = "the line is longer than the limit of 64 MiB";
            conclude(batch, &[], Cow::Borrowed(""), Err(fault_at((source, *number), None, message)))
        }
        Item::Program(program) => judge_file(batch, &program.0, &program.1, scratch),
    }
}

fn fault_at((source, line): Place<'_>, column: Option<usize>, message: &str) -> JudgeFault {
    let message = source.map_or_else(|| message.to_owned(), |source| format!("{source}: {message}"));
    JudgeFault { message, line: Some(line), column }
}

fn conclude(
    batch: &Batch<'_>,
    fields: &[Field<'_>],
    level: Cow<'_, str>,
    outcome: Result<Judgement, JudgeFault>,
) -> Judged {
    let (judgement, fault) = match outcome {
        Ok(judgement) => (judgement, None),
        Err(fault) => (Judgement::blank(Verdict::JudgeError, 0), Some(fault)),
    };
    let line = Report { fields, level: &level, judgement: &judgement, fault }.line(batch.options.format);
    Judged { line, level: level.into_owned(), verdict: judgement.verdict }
}

pub(super) fn judge_line(batch: &Batch<'_>, line: &[u8], place: Place<'_>, scratch: &mut Scratch) -> Judged {
    let locate = |fault: JsonFault| fault_at(place, Some(fault.line_and_column(line).1), &fault.message);
    let record = match Object::parse(line) {
        Ok(record) => record,
        Err(fault) => return conclude(batch, &[], Cow::Borrowed(""), Err(locate(fault))),
    };
    let program_field = if record.get("program").is_some() { "program" } else { "completion" };
    let carried = record.fields.iter().filter(|(name, _)| name != program_field && name != "cases");
    let mut fields: Vec<Field<'_>> = carried.map(|(name, value)| (&**name, Cow::Borrowed(value.get()))).collect();
    let mut label = level_label(&record);
    if let (Some(level), None, None) = (batch.level, &label, record.get("cases")) {
        fields.retain(|field| field.0 != "level");
        fields.push(text_field("level", &level.path));
        label = Some(Cow::Borrowed(&level.path));
    }
    let outcome = judge_record(batch, &record, label.as_deref(), scratch).map_err(locate);
    conclude(batch, &fields, label.unwrap_or_default(), outcome)
}

fn judge_record(
    batch: &Batch<'_>,
    record: &Object<'_>,
    level: Option<&str>,
    scratch: &mut Scratch,
) -> Result<Judgement, JsonFault> {
    let program = record.required_bytes(&["program", "completion"])?;
    let mut bad_setting = None;
    let settings = record.settings(["max_steps", "max_length"], |fault| bad_setting = Some(fault));
    bad_setting.map_or(Ok(()), Err)?;
    let level = level.map(|name| batch.catalog.level(name, batch.pack).map(|found| found.1));
    if let Some(cases) = record.objects("cases")? {
        let cases: Vec<_> = cases.into_iter().map(|case| case?.case()).collect::<Result<_, _>>()?;
        if cases.is_empty() {
            return Err(record.fault("cases", "`cases` is empty, so there is nothing to judge".to_owned()));
        }
        // Beside cases of its own, a record's level may be only a label.
        return Ok(judge_program(batch, &program, settings, level.and_then(Result::ok), &Cases::new(cases), scratch));
    }
    let at_level = |message| record.fault(if record.get("level").is_some() { "level" } else { "task_id" }, message);
    let level = level.ok_or_else(|| at_level("the record has no `level`, `task_id` or `cases`".to_owned()))?;
    let level = level.map_err(|error| at_level(error.to_string()))?;
    let cases = batch.cases(level).map_err(|error| at_level(format!("the pack is at fault: {error}")))?;
    Ok(judge_program(batch, &program, settings, Some(level), cases, scratch))
}

fn judge_program(
    Batch { options, .. }: &Batch<'_>,
    source: &[u8],
    settings: Settings,
    level: Option<&Level>,
    cases: &Cases,
    scratch: &mut Scratch,
) -> Judgement {
    let settings = settings.or(options.settings).or(level.map(|level| level.settings).unwrap_or_default());
    let block = options.extract_code.then(|| fence::last_block(&text::clean(source))).flatten();
    let (source, dialect) = (block.as_deref().unwrap_or(source), settings.dialect.unwrap_or_default());
    judge_source(source, dialect, cases, settings.limits(), options.coverage, scratch)
}

fn judge_file(batch: &Batch<'_>, id: &str, path: &Path, scratch: &mut Scratch) -> Judged {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // An editor may have added a second extension, and a file may be named by its level's code.
    let first_part = stem.split('.').next().unwrap_or_default();
    let fallback =
        || batch.catalog.level_by_stem(first_part, batch.pack).or_else(|_| batch.catalog.level(&stem, batch.pack));
    let by_name = || batch.catalog.level_by_stem(&stem, batch.pack).or_else(|error| fallback().or(Err(error)));
    let level = batch.level.map_or_else(|| by_name().map(|found| found.1), Ok);
    let mut fields = vec![text_field("id", id), text_field("file", &path.to_string_lossy())];
    fields.extend(level.iter().map(|level| text_field("level", &level.path)));
    let label = level.as_ref().map_or("", |level| &level.path);
    let mut judge = || {
        let level =
            level.as_ref().map_err(|error| format!("{error}; the file's stem must name a level, or use -l or -p"))?;
        let cases = batch.cases(level).map_err(|error| format!("the pack is at fault: {error}"))?;
        let limit = if batch.options.extract_code { Program::MAX_BYTES } else { Program::MAX_SUBMISSION_BYTES };
        let source = read_program(path, limit).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(judge_program(batch, &source, Settings::default(), Some(level), cases, scratch))
    };
    let outcome = judge().map_err(|message| JudgeFault { message, line: None, column: None });
    conclude(batch, &fields, Cow::Borrowed(label), outcome)
}

fn read_program(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    text::read(File::open(path)?, limit)
}

fn text_field<'a>(name: &'a str, text: &str) -> Field<'a> {
    (name, Cow::Owned(serde_json::Value::from(text).to_string()))
}
