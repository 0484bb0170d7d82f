//! A digest of everything that decides a batch's results. Saved digests are compared with it, so what goes into
//! each part must not change within a version of the journal.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use strew::Bound;
use strew::batch::{Format, Options};
use strew::judge::Coverage;
use strew::pack::Catalog;
use xxhash_rust::xxh3::Xxh3;

use super::sources::Source;
use crate::cli::error::{Error, Result};

/// From the name of a part, as a message would call it, to its digest or its value.
pub type Fingerprint = BTreeMap<String, String>;

/// The start of the names of parts that are packs.
const PACK: &str = "the pack ";

pub fn take(sources: &[Source], catalog: &Catalog, options: &Options) -> Result<Fingerprint> {
    let bound = |bound: Option<Bound>| match bound {
        Some(Bound::Of(number)) => number.to_string(),
        Some(Bound::None) => "none".to_owned(),
        None => String::new(),
    };
    let is_counted = options.draw == options.draw.with_count(options.draw.count());
    let parts = [
        ("the records", digest_sources(sources)?),
        ("--level-code", options.level.clone().unwrap_or_default()),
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
    for pack in catalog.packs() {
        let mut digest = Xxh3::new();
        let modules = pack.file_names().into_iter().filter(|name| name.ends_with(".lua"));
        for name in
            ["pack.json".to_owned()].into_iter().chain(pack.levels.iter().map(|it| it.file.clone())).chain(modules)
        {
            add(&mut digest, name.as_bytes());
            add(&mut digest, &pack.read(&name).unwrap_or_default());
        }
        fingerprint.insert(format!("{PACK}{} ({})", pack.folder, pack.id), format!("{:032x}", digest.digest128()));
    }
    Ok(fingerprint)
}

/// The names of the parts that are in only one of the two, or differ.
pub fn changes(saved: &Fingerprint, now: &Fingerprint) -> Vec<String> {
    let mut changed: Vec<String> =
        saved.keys().chain(now.keys()).filter(|&name| saved.get(name) != now.get(name)).cloned().collect();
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
