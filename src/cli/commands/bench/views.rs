//! What `strew bench` prints.

use std::io::{self, Write};

use serde_json::json;
use strew::batch::result_json;
use strew::judge::{Failure, Verdict};
use strew::pack::Level;
use strew::text::escape;

use super::entry::{Bench, Entry};
use crate::cli::output::{BAD, FAINT, GOOD, NOTICE, STRONG, paint};
use crate::cli::report::excerpt::{quoted, shortened};
use crate::cli::report::plot::{self, Curve};
use crate::cli::report::table::Table;
use crate::cli::report::{counted, grouped};

const BAR_WIDTH: f64 = 10.0;

pub fn write_json(out: &mut dyn Write, level: &Level, entry: &Entry) -> io::Result<()> {
    let mut fields = vec![
        ("file", json!(entry.source.name)),
        ("rank", json!(entry.rank)),
        ("level", json!(level.path)),
        ("par", json!(level.par)),
        ("bytes", json!(entry.source.bytes.len())),
        ("worst_steps", json!(entry.judgement.worst_steps)),
        ("nanoseconds_per_case", json!(entry.nanoseconds)),
        ("unbeaten", json!(entry.unbeaten)),
        ("fresh_passed", json!(entry.fresh.as_ref().map(|_| !entry.fails_fresh_cases()))),
    ];
    if let Some(firings) = &entry.firings {
        fields.push((
            "profile",
            firings.iter().map(|(line, firings)| json!({ "line": line, "firings": firings })).collect(),
        ));
    }
    out.write_all(result_json(&fields, &entry.judgement).as_bytes())
}

pub fn write_report(
    out: &mut dyn Write,
    level: &Level,
    bench: &Bench,
    entries: &[Entry],
    curves: &[Curve],
) -> io::Result<()> {
    let fresh = bench.fresh.as_ref().map_or("no fresh ones".to_owned(), |fresh| counted(fresh.len(), "fresh one"));
    writeln!(out, "{}: {}, and {fresh}\n", paint(STRONG, escape(&level.name)), counted(bench.cases.len(), "case"))?;
    let rules = level.par.map_or(">rules".to_owned(), |par| format!(">rules (par {par})"));
    let mut table =
        Table::new(&[">rank", "", "file", "verdict", &rules, ">bytes", ">steps", ">worst", ">peak", ">time a case"]);
    entries.iter().for_each(|entry| table.row(row(entry)));
    table.write(out, "")?;
    if entries.iter().any(|entry| entry.unbeaten) {
        writeln!(out, "\n* no other solution beats it on rules or steps without losing on the other")?;
    }
    entries.iter().try_for_each(|entry| write_fault(out, entry))?;
    entries.iter().try_for_each(|entry| write_profile(out, entry))?;
    if curves.is_empty() { Ok(()) } else { writeln!(out).and_then(|()| plot::write(out, curves)) }
}

fn row(entry: &Entry) -> Vec<String> {
    let judgement = &entry.judgement;
    let verdict = match judgement.verdict {
        Verdict::Accepted if entry.fails_fresh_cases() => paint(NOTICE, "fails fresh cases"),
        Verdict::Accepted => paint(GOOD, "accepted"),
        verdict => paint(BAD, verdict.name()),
    };
    let mut row = vec![
        entry.rank.map_or("-".to_owned(), grouped),
        if entry.unbeaten { "*" } else { "" }.to_owned(),
        escape(&entry.source.name).into(),
        verdict.to_string(),
        if judgement.parse_error.is_some() { "-".to_owned() } else { grouped(judgement.rules) },
        grouped(entry.source.bytes.len()),
    ];
    if let Some(nanoseconds) = entry.nanoseconds {
        let time = match nanoseconds as f64 {
            time @ ..1e3 => format!("{time} ns"),
            time @ ..1e6 => format!("{:.1} µs", time / 1e3),
            time => format!("{:.1} ms", time / 1e6),
        };
        row.extend([grouped(judgement.steps), grouped(judgement.worst_steps), grouped(judgement.peak_length), time]);
    }
    row
}

fn write_fault(out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let name = escape(&entry.source.name);
    let describe = |Failure { case, output, .. }: &Failure| {
        let output = output.as_deref().map_or("meets a limit".to_owned(), |output| format!("gives {}", quoted(output)));
        format!("{} {output}, not {}", quoted(&case.input), quoted(&case.expected))
    };
    if let Some(error) = &entry.judgement.parse_error {
        writeln!(out, "{name}: {}", escape(&error.to_string()))
    } else if let Some(failure) = &entry.judgement.failure {
        writeln!(out, "{name}: {}", describe(failure))
    } else if let Some(failure) = entry.fresh.as_ref().and_then(|fresh| fresh.failure.as_ref()) {
        writeln!(out, "{name} passes the standard cases but not fresh ones: {}", describe(failure))
    } else {
        Ok(())
    }
}

fn write_profile(out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let Some(firings) = &entry.firings else { return Ok(()) };
    let total: u64 = firings.iter().map(|rule| rule.1).sum();
    writeln!(
        out,
        "\n{}: {} in the cases that halt",
        paint(STRONG, escape(&entry.source.name)),
        counted(total, "step")
    )?;
    let mut table = Table::new(&[">firings", ">share", "", ">line", "source"]);
    let mut rules = firings.iter().peekable();
    for (number, line) in (1..).zip(entry.source.lines()) {
        let [firings, share, bar] = match rules.next_if(|rule| rule.0 == number) {
            None => Default::default(),
            Some((_, 0)) => ["0".to_owned(), String::new(), paint(NOTICE, "never fired").to_string()],
            Some(&(_, count)) => {
                let share = count as f64 / total as f64;
                [grouped(count), format!("{:.1}%", share * 100.0), "█".repeat((share * BAR_WIDTH).round() as usize)]
            }
        };
        table.row([firings, share, bar, paint(FAINT, number).to_string(), shortened(&line)]);
    }
    table.write(out, "")
}
