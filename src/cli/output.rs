//! Standard output and standard error, with colour where it is wanted.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use strew::text::escape;

use super::error::{Error, Result};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
pub const CODE: Style = AnsiColor::Cyan.on_default().bold();

pub const ERROR: Severity = Severity(BAD, "error:");
pub const WARNING: Severity = Severity(NOTICE, "warning:");

#[derive(Clone, Copy)]
pub struct Severity(pub Style, &'static str);

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        paint(self.0, self.1).fmt(f)
    }
}

pub struct Painted<T>(Style, T);

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(style, text) = self;
        write!(f, "{style}{text}{style:#}")
    }
}

pub fn paint<T: Display>(style: Style, text: T) -> Painted<T> {
    Painted(style, text)
}

/// Like [`print`] for a report, and like [`print_data`] for JSON, of which nothing may be stripped.
pub fn print_either(json: bool, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if json { print_data(write) } else { print(write) }
}

/// Writes a report to standard output. Colours are stripped unless it is a terminal that wants them.
pub fn print(report: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    Ok(write_through(anstream::stdout().lock(), report)?)
}

/// Writes to standard output byte for byte.
pub fn print_data(data: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    Ok(write_through(io::stdout().lock(), data)?)
}

fn write_through(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(stream);
    write(&mut out).and_then(|()| out.flush())
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn tell(report: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    let _ = write_through(anstream::stderr().lock(), report);
}

pub fn warn(message: impl Display) {
    tell(|out| writeln!(out, "{WARNING} {}", escape(&message.to_string())));
}

pub fn error(error: &Error) {
    tell(|out| {
        writeln!(out, "{ERROR} {}", escape(&error.to_string()))?;
        match error {
            Error::Failed { hint: Some(hint), .. } => writeln!(out, "  {} {}", paint(STRONG, "hint:"), escape(hint)),
            _ => Ok(()),
        }
    });
}

pub fn write_json(out: &mut (impl Write + ?Sized), value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
