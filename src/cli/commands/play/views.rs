//! What a player is shown of packs and levels.

use std::cmp::Ordering;
use std::io::{self, Write};

use strew::judge::Case;
use strew::pack::{Catalog, Level, Pack};
use strew::text::escape;
use strew::{Dialect, Limits};

use crate::cli::output::{CODE, FAINT, GOOD, STRONG, paint};
use crate::cli::progress::{Bests, Progress};
use crate::cli::report::excerpt::quoted;
use crate::cli::report::table::Table;
use crate::cli::report::{counted, grouped, prose};

pub fn write_packs(out: &mut dyn Write, catalog: &Catalog, progress: &Progress, show_codes: bool) -> io::Result<()> {
    if show_codes {
        return catalog
            .packs()
            .iter()
            .try_for_each(|pack| write_pack(out, pack, progress, true).and_then(|()| writeln!(out)));
    }
    let mut table = Table::new(&["code", "pack", "folder", "first level", ">solved", ">at par", "go on at"]);
    for pack in catalog.packs() {
        let bests: Vec<_> =
            pack.levels.iter().filter_map(|level| Some((level, progress.bests(pack, level)?))).collect();
        let at_par =
            bests.iter().filter(|(level, bests)| level.par.is_some_and(|par| bests.fewest_rules.rules <= par)).count();
        let is_next = |level: &&Level| progress.is_earned(pack, level) && progress.bests(pack, level).is_none();
        let code = |level: Option<&Level>| level.map(|level| paint(CODE, &level.code).to_string()).unwrap_or_default();
        table.row([
            pack.code.clone(),
            escape(&pack.name).into(),
            escape(&pack.folder).into(),
            code(pack.levels.first()),
            format!("{}/{}", bests.len(), pack.levels.len()),
            if bests.is_empty() { String::new() } else { at_par.to_string() },
            code(pack.levels.iter().find(is_next).filter(|_| !bests.is_empty())),
        ]);
    }
    table.write(out, "")?;
    writeln!(out, "\nOpen a level with `strew -l CODE`, or see a pack with `strew -p FOLDER`.")
}

pub fn write_pack(out: &mut dyn Write, pack: &Pack, progress: &Progress, show_codes: bool) -> io::Result<()> {
    let facts =
        format!("pack {}, version {}, {}", pack.code, escape(&pack.version), counted(pack.levels.len(), "level"));
    writeln!(out, "{} ({facts})\n{}\n", paint(STRONG, escape(&pack.name)), prose(&pack.description))?;
    let mut table = Table::new(&[">", "level", "code", ">par", ">rules", ">steps", ""]);
    for level in &pack.levels {
        let code = if show_codes || progress.is_earned(pack, level) {
            paint(CODE, level.code.as_str())
        } else {
            paint(FAINT, "------")
        };
        let par = level.par.map(grouped).unwrap_or_default();
        let mut row = vec![(level.index + 1).to_string(), escape(&level.name).into(), code.to_string(), par];
        if let Some(Bests { fewest_rules, fewest_steps }) = progress.bests(pack, level) {
            let standing = match level.par.map(|par| fewest_rules.rules.cmp(&par)) {
                Some(Ordering::Less) => "solved under par",
                Some(Ordering::Equal) => "solved at par",
                _ => "solved",
            };
            row.extend([grouped(fewest_rules.rules), grouped(fewest_steps.steps), paint(GOOD, standing).to_string()]);
        }
        table.row(row);
    }
    table.write(out, "")
}

pub fn write_level(
    out: &mut dyn Write,
    pack: &Pack,
    level: &Level,
    progress: &Progress,
    examples: &[Case],
) -> io::Result<()> {
    let place = format!("{}, level {} of {}", escape(&pack.name), level.index + 1, pack.levels.len());
    writeln!(out, "{} ({place})\n\n{}\n", paint(STRONG, escape(&level.name)), prose(&level.description))?;
    let mut table = Table::new(&["input", "output"]);
    examples.iter().for_each(|case| table.row([quoted(&case.input), quoted(&case.expected)]));
    table.write(out, "  ")?;
    writeln!(out)?;
    if level.dialect() != Dialect::default() {
        writeln!(out, "Dialect: {}.", level.dialect())?;
    }
    let limits = level.settings.limits();
    if limits != Limits::default() {
        let steps = limits.max_steps().map_or("any number of steps".to_owned(), |steps| counted(steps, "step"));
        writeln!(out, "Limits: {steps}, {}.", counted(limits.max_length(0), "byte"))?;
    }
    if let Some(par) = level.par {
        writeln!(out, "Par: {}.", counted(par, "rule"))?;
    }
    if let Some(Bests { fewest_rules, fewest_steps }) = progress.bests(pack, level) {
        let (rules, steps) = (counted(fewest_rules.rules, "rule"), counted(fewest_steps.steps, "step"));
        writeln!(out, "Your bests: {rules}, {steps}; --solution prints the shortest.")?;
    } else if !level.hints.is_empty() {
        writeln!(out, "For a hint: strew -l {} --hint", level.code)?;
    }
    writeln!(out, "Put your rules in a file, one a line, then: strew -l {} FILE", level.code)
}
