//! Drawing reports for people. Text that came from a user goes through `escape`, here, in the caller or in the library.

pub mod excerpt;
pub mod plot;
pub mod summary;
pub mod table;

use std::io::{self, Write};

use anstyle::Style;
use strew::Scratch;
pub use strew::explain::words::{counted, grouped, listed};
use strew::explain::{Remarks, Remedy, Run, Span, Text, Tone, TraceLayout};
use strew::text::escape;

use super::output::{self, BAD, FAINT, GOOD, NOTICE, STRONG, paint};

/// What is said of a pass under `--verify=0`.
pub const SAMPLE: &str = "These cases are only a sample: --verify=0 leaves out the level's other inputs.";

/// The library's words in the terminal's colours, with a flag for each remedy.
pub fn painted(text: &Text) -> String {
    let draw = |span: &Span| match span {
        Span::Words(tone, words) => paint(style(*tone), words).to_string(),
        Span::Remedy(Remedy::MoreSteps) => " (--max-steps raises it)".to_owned(),
        Span::Remedy(Remedy::MoreLength) => " (--max-length raises it)".to_owned(),
        Span::Remedy(Remedy::MoreWork) => " (--max-work raises it)".to_owned(),
        Span::Remedy(Remedy::WholeTrace) => paint(FAINT, "; --trace shows them").to_string(),
        Span::Remedy(Remedy::Dialect(dialect)) => format!(" with --dialect {dialect}"),
    };
    text.spans().iter().map(draw).collect()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Strong => STRONG,
        Tone::Faint => FAINT,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Notice => NOTICE,
        _ => Style::new(),
    }
}

pub fn write(out: &mut dyn Write, text: &Text) -> io::Result<()> {
    out.write_all(painted(text).as_bytes())
}

pub fn tell_remarks(file: &str, remarks: &Remarks) {
    output::tell(|out| write(out, &remarks.text(Some(file))));
}

pub fn write_whole_trace(out: &mut dyn Write, run: Run<'_>, scratch: &mut Scratch) -> io::Result<()> {
    let layout = TraceLayout::new(run.program);
    write(out, &layout.heading())?;
    run.whole_trace(scratch, |line| write(out, &layout.text(&line)))
}

/// A pack's own words, in which a line break is meant as one.
pub fn prose(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}
