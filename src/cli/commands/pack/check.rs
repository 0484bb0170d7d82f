//! `strew pack check`.

use std::collections::HashSet;
use std::path::PathBuf;

use strew::pack::{Catalog, Findings, Pack};
use strew::text::escape;

use crate::cli::error::{Error, Exit, Result, even_if_unread};
use crate::cli::output::{self, ERROR, GOOD, WARNING, paint};
use crate::cli::report::counted;
use crate::cli::workspace;

pub fn run(given: &[PathBuf], packs: &[PathBuf]) -> Result<Exit> {
    let generator = workspace::quiet_generator();
    let mut checked: Vec<(String, Findings)> = Vec::new();
    let roots = if given.is_empty() { workspace::pack_roots(packs)? } else { given.to_vec() };
    if given.is_empty() {
        let catalog = Catalog::load(&roots);
        let built_in = catalog.packs().iter().filter(|pack| pack.location().is_none());
        checked.extend(built_in.map(|pack| (format!("{} (built in)", pack.folder), pack.check(&generator))));
    }
    let mut seen = HashSet::new();
    for root in roots {
        let mut folders = Catalog::pack_folders(&root)?;
        if folders.is_empty() && !given.is_empty() {
            folders.push(root);
        }
        for folder in folders {
            if seen.insert(folder.canonicalize().map_err(Error::at(&folder))?) {
                checked.push((folder.display().to_string(), Pack::check_folder(&folder, &generator)));
            }
        }
    }
    let written = output::print(|out| {
        for (name, Findings { errors, warnings, .. }) in &checked {
            for (label, findings) in [(ERROR, errors), (WARNING, warnings)] {
                findings.iter().try_for_each(|finding| writeln!(out, "{label} {}", escape(&finding.to_string())))?;
            }
            match (errors.len(), warnings.len()) {
                (0, 0) => writeln!(out, "{}: {}", escape(name), paint(GOOD, "ok"))?,
                (errors, warnings) => {
                    writeln!(out, "{}: {}, {}", escape(name), counted(errors, "error"), counted(warnings, "warning"))?
                }
            }
        }
        Ok(())
    });
    even_if_unread(written, Exit::fault_if(checked.iter().any(|(_, findings)| !findings.errors.is_empty())))
}
