//! What a player has cleared: `blocks.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strew::games::blocks::{Choice, Level};
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::store::Stored;

#[derive(Clone, Serialize, Deserialize)]
pub struct Best {
    name: String,
    pub moves: usize,
    /// The fewest possible, if the search had found it.
    pub fewest: Option<usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    levels: BTreeMap<String, Best>,
    /// The number of the furthest endless level that was cleared.
    pub endless_cleared: u32,
}

impl Stored for Progress {
    const FILE: &str = "blocks.json";
    const VERSION: u32 = 1;
}

/// A hash of the puzzle alone, so that a record follows a level that is moved or renamed, but not one that is changed.
fn key(Level { rows, rules, .. }: &Level) -> String {
    let rule = |choice: Choice| format!("{}={}", rules.pattern_text(choice.rule), rules.replacement_text(choice));
    let mut parts: Vec<String> = rules.choices().map(rule).collect();
    for rotor in &rules.rotors {
        parts.push([rotor.letter, ':'].into_iter().chain(rotor.cycle.iter().map(|it| it.letter())).collect());
    }
    parts.sort();
    parts.push(rules.max_cols.to_string());
    parts.extend(rows.iter().map(|row| rules.row_text(row)));
    format!("{:016x}", xxh3_64(parts.join(" ").as_bytes()))
}

impl Progress {
    pub fn best(&self, level: &Level) -> Option<&Best> {
        self.levels.get(&key(level))
    }

    pub fn record(&mut self, level: &Level, moves: usize, fewest: Option<usize>) {
        let best = self.levels.entry(key(level)).or_insert_with(|| Best { name: level.name.clone(), moves, fewest });
        (best.moves, best.fewest) = (best.moves.min(moves), fewest.or(best.fewest));
    }
}
