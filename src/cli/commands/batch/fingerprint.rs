//! A digest of everything that decides a batch's results. Saved digests are compared with it, so what goes into
//! each part must not change within a version of the journal.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io;
use std::path::Path;

use strew::Bound;
use strew::batch::{Format, Options};
use strew::judge::Coverage;
use strew::pack::Pack;
use strew::submission::Judge;
use xxhash_rust::xxh3::Xxh3;

use super::own_files::OwnFiles;
use super::sources::Source;
use crate::cli::error::{Error, Result};

/// From the name of a part, as a message would call it, to its digest or its value.
pub type Fingerprint = BTreeMap<String, String>;

/// The start of the names of parts that are a pack's manifest, its levels' files and its `.lua` files.
const PACK: &str = "the pack ";
/// The same for all the rest of a pack on disk, since Lua can load a file of any name.
const OTHER_FILES: &str = "other files of the pack ";

pub fn take(sources: &[Source], judge: &Judge, options: &Options, own: &OwnFiles) -> Result<Fingerprint> {
    let bound = |bound: Option<Bound>| match bound {
        Some(Bound::Of(number)) => number.to_string(),
        Some(Bound::None) => "none".to_owned(),
        None => String::new(),
    };
    let is_counted = options.draw == options.draw.with_count(options.draw.count());
    let parts = [
        ("the records", digest_sources(sources)?),
        ("--level-code", level_name(judge).unwrap_or_default()),
        ("--pack-code", options.pack.clone().unwrap_or_default()),
        ("--seed", options.draw.seed().to_string()),
        ("--cases", if is_counted { options.draw.count().to_string() } else { String::new() }),
        ("--dialect", options.settings.dialect.map(|it| it.to_string()).unwrap_or_default()),
        ("--max-steps", bound(options.settings.max_steps)),
        ("--max-length", bound(options.settings.max_length)),
        ("--all-cases", (options.coverage == Coverage::All).to_string()),
        ("--extract-code", options.extract_code.to_string()),
        ("--format", if options.format == Format::Csv { "csv" } else { "json" }.to_owned()),
    ];
    let mut fingerprint: Fingerprint = parts.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    // A flag that is not given has no part, so journals from before it was added still agree.
    let switches = [
        ("--hard-limits", options.hard_limits),
        ("--feedback", options.feedback),
        ("--bom", options.bom),
        ("--partial-credit", options.partial_credit),
    ];
    fingerprint.extend(options.verify.map(|inputs| ("--verify".to_owned(), inputs.to_string())));
    fingerprint.extend(switches.into_iter().filter(|it| it.1).map(|(name, _)| (name.to_owned(), "true".to_owned())));
    for pack in judge.catalog().packs() {
        fingerprint.extend([of_pack(pack)]);
        if let Some(folder) = pack.location() {
            let (main, names): (HashSet<_>, _) = (main_files(pack).into_iter().collect(), pack.all_file_names());
            let others = names.iter().filter(|name| !main.contains(*name) && !own.contains(&folder.join(name)));
            fingerprint.insert(format!("{OTHER_FILES}{} ({})", pack.folder, pack.id), digest_files(pack, others));
        }
    }
    Ok(fingerprint)
}

fn main_files(pack: &Pack) -> Vec<String> {
    let modules = pack.file_names().into_iter().filter(|name| name.ends_with(".lua"));
    ["pack.json".to_owned()].into_iter().chain(pack.levels.iter().map(|it| it.file.clone())).chain(modules).collect()
}

/// The name and the digest of a pack's main part.
pub fn of_pack(pack: &Pack) -> (String, String) {
    (format!("{PACK}{} ({})", pack.folder, pack.id), digest_files(pack, main_files(pack).iter()))
}

/// The same for every name of the level.
fn level_name(judge: &Judge) -> Option<String> {
    let level = judge.level()?.level;
    let is_unique = |name: &&String| judge.catalog().level(name, None).is_ok();
    Some([&level.path, &level.code].into_iter().find(is_unique).unwrap_or(&level.path).clone())
}

fn digest_files<'a>(pack: &Pack, names: impl Iterator<Item = &'a String>) -> String {
    let mut digest = Xxh3::new();
    for name in names {
        add(&mut digest, name.as_bytes());
        add(&mut digest, &pack.read(name).unwrap_or_default());
    }
    format!("{:032x}", digest.digest128())
}

/// The names of the parts that are in only one of the two, or differ.
pub fn changes(saved: &Fingerprint, now: &Fingerprint) -> Vec<String> {
    // Journals did not always have the other files, and a pack that is new or gone is named once.
    let is_comparable =
        |name: &String| !name.starts_with(OTHER_FILES) || (saved.contains_key(name) && now.contains_key(name));
    let names = saved.keys().chain(now.keys()).filter(|name| is_comparable(name));
    let mut changed: Vec<String> = names.filter(|&name| saved.get(name) != now.get(name)).cloned().collect();
    changed.sort();
    changed.dedup();
    changed
}

fn add(digest: &mut Xxh3, bytes: &[u8]) {
    digest.update(&(bytes.len() as u64).to_le_bytes());
    digest.update(bytes);
}

fn add_file(digest: &mut Xxh3, path: &Path) -> io::Result<()> {
    let length = io::copy(&mut io::BufReader::with_capacity(1 << 16, File::open(path)?), digest)?;
    digest.update(&length.to_le_bytes());
    Ok(())
}

fn digest_sources(sources: &[Source]) -> Result<String> {
    let mut digest = Xxh3::new();
    for source in sources {
        match source {
            // The journal checks a stream as it is read.
            Source::Stream(_) => add(&mut digest, b"stream"),
            Source::Records(path) => {
                // Results name their file only when there are several.
                add(&mut digest, if sources.len() > 1 { path.as_os_str().as_encoded_bytes() } else { b"" });
                add_file(&mut digest, path).map_err(Error::at(path))?;
            }
            Source::Program { path, .. } => {
                add(&mut digest, path.as_os_str().as_encoded_bytes());
                if !path.is_file() || add_file(&mut digest, path).is_err() {
                    add(&mut digest, b"unreadable");
                }
            }
        }
    }
    Ok(format!("{:032x}", digest.digest128()))
}
