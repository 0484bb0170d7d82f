//! Replays the fuzzers' seeds, which include each input that ever made one fail.

use std::path::Path;

use crate::properties;

fn replay(folder: &str, check: fn(&[u8])) {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(!files.is_empty(), "{folder} has no seeds");
    for file in files {
        eprintln!("{}", file.display());
        check(&std::fs::read(file).unwrap());
    }
}

#[test]
fn every_seed_passes_its_target() {
    replay("tests/data/seeds/engine", properties::engine);
    // Any bytes are choices, so these four targets share their seeds.
    replay("tests/data/seeds/engine", properties::lanes);
    replay("tests/data/seeds/engine", properties::planes);
    replay("tests/data/seeds/engine", properties::search);
    replay("tests/data/seeds/programs", properties::programs);
    replay("tests/data/seeds/text", properties::text);
    replay("tests/data/seeds/records", properties::records);
    replay("tests/data/seeds/manifest", properties::manifest);
}

#[test]
fn every_shipped_solution_prints_and_runs_right() {
    for pack in strew::pack::Catalog::built_in().packs() {
        replay(&format!("packs/{}/solutions", pack.folder), properties::programs);
    }
}
