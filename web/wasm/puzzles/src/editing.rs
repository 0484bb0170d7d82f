//! Places in source as JavaScript counts them, in units of UTF-16.

use serde::Serialize;
use strew::Dialect;
use strew::explain::words::counted;
use strew::explain::{Remarks, Severity, Token, TokenKind};
use strew::text::escape;

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn tokens(lines: &[String], dialect: Dialect) -> Vec<Vec<(TokenKind, usize, usize)>> {
    let of_line = |line: &String| {
        let (mut byte, mut unit) = (0, 0);
        let mut advance = |to: usize| {
            (byte, unit) = (to, unit + units(&line[byte..to]));
            unit
        };
        let tokens = Token::of_line(line, dialect).into_iter();
        tokens.map(|token| (token.kind, advance(token.bytes.start), advance(token.bytes.end))).collect()
    };
    lines.iter().map(of_line).collect()
}

#[derive(Serialize)]
struct RemarkView {
    severity: Severity,
    line: usize,
    from: usize,
    to: usize,
    message: String,
    hint: String,
    dialect: Option<Dialect>,
}

#[derive(Serialize)]
pub struct RemarksView {
    shown: Vec<RemarkView>,
    /// How many are not shown, in words.
    more: Option<String>,
}

pub fn remarks(remarks: &Remarks, source: &str) -> RemarksView {
    let lines: Vec<&str> = source.split('\n').collect();
    let shown = remarks.errors.iter().chain(&remarks.warnings).map(|remark| {
        let diagnostic = &remark.diagnostic;
        let line = lines.get(diagnostic.line - 1).unwrap_or(&"");
        let after = |characters| line.chars().take(characters).map(char::len_utf16).sum();
        RemarkView {
            severity: remark.severity,
            line: diagnostic.line,
            from: after(diagnostic.column - 1),
            to: after(diagnostic.column),
            message: escape(&diagnostic.message).into_owned(),
            hint: diagnostic.hint.clone(),
            dialect: diagnostic.suggested_dialect,
        }
    });
    let more = remarks.more_errors + remarks.more_warnings;
    RemarksView { shown: shown.collect(), more: (more > 0).then(|| counted(more, "more problem")) }
}
