//! Errors and warnings that point into a program.

use std::io::{self, Write};

use anstyle::Style;
use strew::text::escape;
use strew::{Diagnostic, Dialect, Engine, ParseError};

use super::counted;
use super::excerpt::Excerpt;
use crate::cli::output::{self, BAD, FAINT, NOTICE, STRONG, paint};
use crate::cli::source::Source;

const MOST_WARNINGS: usize = 10;

/// `diagnostics` are in the order of their lines.
fn write(
    out: &mut dyn Write,
    source: &Source,
    (style, label): (Style, &str),
    diagnostics: &[Diagnostic],
) -> io::Result<()> {
    let mut lines = (1..).zip(source.lines()).peekable();
    for Diagnostic { line: number, column, message, hint, .. } in diagnostics {
        writeln!(out, "{} {}:{number}:{column}: {}", paint(style, label), escape(&source.name), escape(message))?;
        while lines.next_if(|(at, _)| at < number).is_some() {}
        if let Some((_, line)) = lines.peek().filter(|(_, line)| !line.is_empty()) {
            let marked =
                line.char_indices().nth(column - 1).map_or(line.len()..line.len(), |(at, c)| at..at + c.len_utf8());
            let excerpt = Excerpt::new(line, marked);
            writeln!(out, "{} {}", paint(FAINT, format!("{number:>5} |")), excerpt.painted(style))?;
            writeln!(out, "{} {}", paint(FAINT, "      |"), excerpt.underline(style))?;
        }
        writeln!(out, "  {} {hint}", paint(STRONG, "hint:"))?;
    }
    Ok(())
}

pub fn tell_errors(source: &Source, error: &ParseError) {
    output::tell(|out| {
        write(out, source, (BAD, "error:"), error.diagnostics())?;
        match error.omitted() {
            0 => Ok(()),
            more => writeln!(out, "and {} with errors", counted(more, "more line")),
        }
    });
}

/// `engine` is `source` compiled, if it parses.
pub fn tell_warnings(source: &Source, dialect: Dialect, engine: Option<&Engine>) {
    let mut warnings = strew::warnings(&source.bytes, dialect);
    warnings.extend(engine.into_iter().flat_map(Engine::warnings));
    warnings.sort_by_key(|warning| warning.line);
    let (shown, rest) = warnings.split_at(warnings.len().min(MOST_WARNINGS));
    output::tell(|out| {
        write(out, source, (NOTICE, "warning:"), shown)?;
        if rest.is_empty() { Ok(()) } else { writeln!(out, "and {}", counted(rest.len(), "more warning")) }
    });
}
