//! How each level went.

use std::fmt::{self, Write};

use super::Escaped;
use crate::grade::{Gradebook, GradedLevel};
use crate::judge::Verdict;
use crate::words::{clipped, counted, grouped};

const SHOWN_CHARACTERS: usize = 40;

/// What became of one student's work on a level, as the page colours it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Accepted,
    Wrong,
    Limit,
    Unparsed,
    Missing,
}

impl Outcome {
    const ALL: [Self; 5] = [Self::Accepted, Self::Wrong, Self::Limit, Self::Unparsed, Self::Missing];

    pub fn of(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Accepted) => Self::Accepted,
            Some(Verdict::WrongAnswer) => Self::Wrong,
            Some(Verdict::StepLimit | Verdict::LengthLimit) => Self::Limit,
            Some(Verdict::ParseError) => Self::Unparsed,
            Some(Verdict::JudgeError) | None => Self::Missing,
        }
    }

    /// Its class in the style sheet, and its name.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("accepted", "accepted"),
            Self::Wrong => ("wrong", "wrong answer"),
            Self::Limit => ("limit", "met a limit"),
            Self::Unparsed => ("unparsed", "parse error"),
            Self::Missing => ("missing", "no answer"),
        }
    }
}

pub(super) fn write(page: &mut String, book: &Gradebook) -> fmt::Result {
    writeln!(page, r#"<section id="levels"><h2>How each level went</h2><div class="levels">"#)?;
    for (index, level) in book.levels.iter().enumerate() {
        let share = 100 * level.accepted / book.students.len().max(1);
        let (title, points) = (Escaped(&level.title), level.points);
        let unit = if points == 1.0 { "point" } else { "points" };
        write!(page, r#"<article class="card"><h3>{title} <small>{points} {unit}</small>"#)?;
        writeln!(page, "<b>{share}%</b> <small>solved</small></h3>")?;
        write_bar(page, book, index)?;
        write_failures(page, level)?;
        write_facts(page, book, index)?;
        writeln!(page, "</article>")?;
    }
    writeln!(page, "</div></section>")
}

fn write_bar(page: &mut String, book: &Gradebook, level: usize) -> fmt::Result {
    let outcomes = book.students.iter().map(|student| Outcome::of(student.work_on(level).map(|work| work.verdict)));
    let (mut bar, mut legend) = (String::new(), String::new());
    for outcome in Outcome::ALL {
        let ((class, name), count) = (outcome.names(), outcomes.clone().filter(|&it| it == outcome).count());
        if count > 0 {
            write!(bar, r#"<i class="{class}" style="flex:{count}"></i>"#)?;
            write!(legend, r#"<li class="{class}"><b>{}</b> {name}</li>"#, grouped(count))?;
        }
    }
    writeln!(page, r#"<div class="bar">{bar}</div><ul class="legend">{legend}</ul>"#)
}

fn write_failures(page: &mut String, level: &GradedLevel) -> fmt::Result {
    if level.common_failures.is_empty() {
        return Ok(());
    }
    writeln!(page, r#"<table><tr><th>Commonest failing inputs<th>Expected<th class="number">Students"#)?;
    for (case, count) in &level.common_failures {
        let [input, expected] = [&case.input, &case.expected].map(|text| match text.as_str() {
            "" => "<small>empty</small>".to_owned(),
            text => format!("<code>{}</code>", Escaped(&clipped(text, SHOWN_CHARACTERS))),
        });
        writeln!(page, r#"<tr><td>{input}<td>{expected}<td class="number">{}"#, grouped(*count))?;
    }
    writeln!(page, "</table>")
}

fn write_facts(page: &mut String, book: &Gradebook, index: usize) -> fmt::Result {
    let level = &book.levels[index];
    let accepted = book.work_on(index).filter(|work| work.verdict == Verdict::Accepted);
    let Some(fewest) = accepted.clone().map(|work| work.rules).min() else { return Ok(()) };
    let par = level.par.map(|par| format!(" (par {par})")).unwrap_or_default();
    let is_complete = accepted.filter_map(|work| work.verified).all(|verified| verified.complete);
    let verified = match level.verified_inputs {
        0 => "Only the standard cases were tried".to_owned(),
        inputs => format!("{} {}", if is_complete { "Verified on all" } else { "Tried on" }, counted(inputs, "input")),
    };
    writeln!(page, r#"<p class="facts">The shortest solution has {}{par}. {verified}.</p>"#, counted(fewest, "rule"))
}
