//! The teacher's page: one file, with no script and nothing to fetch.

mod attention;
mod levels;
mod students;

use std::fmt::{self, Display, Write};

use super::visible;
use crate::grade::Gradebook;
use crate::words::{counted, grouped};

const STYLE: &str = include_str!("style.css");
const MOST_BARS: usize = 20;

/// Text from a user, which prints as HTML that shows just that text.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        visible(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(c),
        })
    }
}

/// A message of the library's, with what it has in backquotes set as code.
struct Prose<'a>(&'a str);

impl Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.split('`').map(Escaped).enumerate().try_for_each(|(place, part)| match place % 2 {
            0 => part.fmt(f),
            _ => write!(f, "<code>{part}</code>"),
        })
    }
}

pub(super) fn html(book: &Gradebook) -> String {
    let mut page = String::new();
    // Writing to a string cannot fail.
    let _ = write_page(&mut page, book);
    page
}

fn write_page(page: &mut String, book: &Gradebook) -> fmt::Result {
    let title = Escaped(&book.title);
    let (students, levels) = (counted(book.students.len(), "student"), counted(book.levels.len(), "level"));
    let possible = book.points_possible();
    writeln!(
        page,
        r##"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}: grades</title>
<style>
{STYLE}</style>
<header>
<p class="kicker">Class report</p>
<h1>{title}</h1>
<p>{students} · {levels} · out of {possible}</p>
<nav><a href="#levels">Levels</a><a href="#attention">To look at</a><a href="#students">Students</a></nav>
</header>
<main>"##
    )?;
    write_overview(page, book)?;
    attention::write_notes(page, book)?;
    levels::write(page, book)?;
    attention::write(page, book)?;
    students::write(page, book)?;
    writeln!(
        page,
        "</main>\n<footer>Written by strew. This page names every student, so it is for staff only.</footer>"
    )
}

fn write_overview(page: &mut String, book: &Gradebook) -> fmt::Result {
    let mut totals: Vec<f64> = book.students.iter().filter(|it| it.has_handed_in()).map(|it| it.total).collect();
    totals.sort_by(f64::total_cmp);
    let possible = book.points_possible();
    let median = match totals.len() {
        0 => "–".to_owned(),
        count => (((totals[(count - 1) / 2] + totals[count / 2]) * 50.0).round() / 100.0).to_string(),
    };
    let full = totals.iter().filter(|&&total| total == possible).count();
    let figures = [
        ("Handed in", grouped(totals.len()), format!("of {}", grouped(book.students.len()))),
        ("Median total", median, format!("of {possible}")),
        ("Full marks", grouped(full), String::new()),
        ("To look at", grouped(book.things_to_look_at().len()), String::new()),
    ];
    writeln!(page, r#"<section class="overview"><dl class="figures">"#)?;
    for (label, figure, unit) in figures {
        writeln!(page, r#"<div class="card"><dt>{label}</dt><dd>{figure} <small>{unit}</small></dd></div>"#)?;
    }
    writeln!(page, "</dl>")?;
    write_histogram(page, &totals, possible)?;
    writeln!(page, "</section>")
}

fn write_histogram(page: &mut String, totals: &[f64], possible: f64) -> fmt::Result {
    let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| possible / step <= MOST_BARS as f64).unwrap_or(possible);
    let mut counts = vec![0_usize; (possible / step) as usize + 1];
    for total in totals {
        let last = counts.len() - 1;
        counts[((total / step) as usize).min(last)] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    writeln!(
        page,
        r#"<figure class="card"><figcaption>Totals of those who handed in</figcaption><ol class="histogram">"#
    )?;
    for (bar, &count) in counts.iter().enumerate() {
        let (from, height) = (bar as f64 * step, 5.5 * count as f64 / tallest as f64);
        let count = if count == 0 { String::new() } else { grouped(count) };
        writeln!(page, r#"<li><b>{count}</b><i style="height:{height:.2}rem"></i><span>{from}</span></li>"#)?;
    }
    writeln!(page, "</ol></figure>")
}
