//! Errors and warnings that point into a program.

use std::io::{self, Write};
use std::ops::Range;

use strew::text::escape;
use strew::{Diagnostic, Dialect, Engine, ParseError};

use super::counted;
use super::excerpt::Excerpt;
use crate::cli::output::{self, ERROR, FAINT, STRONG, Severity, WARNING, paint};
use crate::cli::source::Source;

const MOST_WARNINGS: usize = 10;

/// Part of a line of a file.
pub struct Place<'a> {
    pub file: &'a str,
    pub number: usize,
    pub line: &'a str,
    pub marked: Range<usize>,
}

pub fn write_at(
    out: &mut dyn Write,
    severity: Severity,
    place: Place<'_>,
    message: &str,
    hint: &str,
) -> io::Result<()> {
    let Place { file, number, line, marked } = place;
    let column = line[..marked.start].chars().count() + 1;
    writeln!(out, "{severity} {}:{number}:{column}: {}", escape(file), escape(message))?;
    if !line.is_empty() {
        let excerpt = Excerpt::new(line, marked);
        writeln!(out, "{} {}", paint(FAINT, format!("{number:>5} |")), excerpt.painted(severity.0))?;
        writeln!(out, "{} {}", paint(FAINT, "      |"), excerpt.underline(severity.0))?;
    }
    writeln!(out, "  {} {hint}", paint(STRONG, "hint:"))
}

pub fn write_omitted(out: &mut dyn Write, lines: usize) -> io::Result<()> {
    if lines == 0 { Ok(()) } else { writeln!(out, "and {} with errors", counted(lines, "more line")) }
}

/// `diagnostics` are in the order of their lines.
fn write(out: &mut dyn Write, source: &Source, severity: Severity, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut lines = (1..).zip(source.lines()).peekable();
    diagnostics.iter().try_for_each(|Diagnostic { line: number, column, message, hint, .. }| {
        while lines.next_if(|(at, _)| at < number).is_some() {}
        let line = lines.peek().map_or("", |(_, line)| line);
        let marked =
            line.char_indices().nth(column - 1).map_or(line.len()..line.len(), |(at, c)| at..at + c.len_utf8());
        write_at(out, severity, Place { file: &source.name, number: *number, line, marked }, message, hint)
    })
}

pub fn tell_errors(source: &Source, error: &ParseError) {
    output::tell(|out| {
        write(out, source, ERROR, error.diagnostics())?;
        write_omitted(out, error.omitted())
    });
}

/// `engine` is `source` compiled, if it parses.
pub fn tell_warnings(source: &Source, dialect: Dialect, engine: Option<&Engine>) {
    let mut warnings = strew::warnings(&source.bytes, dialect);
    warnings.extend(engine.into_iter().flat_map(Engine::warnings));
    warnings.sort_by_key(|warning| warning.line);
    let (shown, rest) = warnings.split_at(warnings.len().min(MOST_WARNINGS));
    output::tell(|out| {
        write(out, source, WARNING, shown)?;
        if rest.is_empty() { Ok(()) } else { writeln!(out, "and {}", counted(rest.len(), "more warning")) }
    });
}
