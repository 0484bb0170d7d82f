//! What a player is shown of packs and levels.

use std::io::{self, Write};

use strew::judge::Case;
use strew::pack::{Catalog, Level, Pack};
use strew::text::escape;
use strew::{Dialect, Limits};

use crate::cli::output::{CODE, FAINT, STRONG, paint};
use crate::cli::report::excerpt::quoted;
use crate::cli::report::table::Table;
use crate::cli::report::{counted, prose};

pub fn write_packs(out: &mut dyn Write, catalog: &Catalog, show_codes: bool) -> io::Result<()> {
    if show_codes {
        return catalog.packs().iter().try_for_each(|pack| write_pack(out, pack, true).and_then(|()| writeln!(out)));
    }
    let mut table = Table::new(&["code", "pack", "folder", ">levels", "first level"]);
    for pack in catalog.packs() {
        let first = pack.levels.first().map_or("", |level| &level.code);
        let (name, folder) = (escape(&pack.name).into(), escape(&pack.folder).into());
        table.row([pack.code.clone(), name, folder, pack.levels.len().to_string(), paint(CODE, first).to_string()]);
    }
    table.write(out, "")?;
    writeln!(out, "\n`strew -l CODE` opens a level, and `strew -p PACK` shows a pack.")
}

pub fn write_pack(out: &mut dyn Write, pack: &Pack, show_codes: bool) -> io::Result<()> {
    let facts =
        format!("pack {}, version {}, {}", pack.code, escape(&pack.version), counted(pack.levels.len(), "level"));
    writeln!(out, "{} ({facts})\n{}\n", paint(STRONG, escape(&pack.name)), prose(&pack.description))?;
    let mut table = Table::new(&[">", "level", "code"]);
    for level in &pack.levels {
        let code =
            if show_codes || level.index == 0 { paint(CODE, level.code.as_str()) } else { paint(FAINT, "------") };
        table.row([(level.index + 1).to_string(), escape(&level.name).into(), code.to_string()]);
    }
    table.write(out, "")
}

pub fn write_level(out: &mut dyn Write, pack: &Pack, level: &Level, examples: &[Case]) -> io::Result<()> {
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
    writeln!(out, "Write your rules in a file, one a line, and judge it with: strew -l {} FILE", level.code)
}
