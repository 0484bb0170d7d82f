//! What a player has solved: `progress.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strew::pack::{Level, Pack};

use super::store::Stored;

#[derive(Clone, Serialize, Deserialize)]
pub struct Pass {
    pub rules: usize,
    pub steps: u64,
    pub solution: String,
}

#[derive(Serialize, Deserialize)]
pub struct Bests {
    pub fewest_rules: Pass,
    pub fewest_steps: Pass,
}

#[derive(Default, Serialize, Deserialize)]
pub struct LevelProgress {
    bests: Option<Bests>,
    pub hints_shown: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// By a pack's id and a level's file, which outlast a new version's codes and order.
    packs: BTreeMap<String, BTreeMap<String, LevelProgress>>,
}

impl Stored for Progress {
    const FILE: &str = "progress.json";
    const VERSION: u32 = 1;
}

/// Levels that share a file are told apart by their order among themselves.
fn key(pack: &Pack, level: &Level) -> String {
    match pack.levels[..level.index].iter().filter(|earlier| earlier.file == level.file).count() {
        0 => level.file.clone(),
        earlier => format!("{}#{}", level.file, earlier + 1),
    }
}

impl Progress {
    pub fn bests(&self, pack: &Pack, level: &Level) -> Option<&Bests> {
        self.packs.get(&pack.id)?.get(&key(pack, level))?.bests.as_ref()
    }

    /// Whether the player has been given the level's code.
    pub fn is_earned(&self, pack: &Pack, level: &Level) -> bool {
        level.index == 0
            || pack.levels[level.index - 1..=level.index].iter().any(|level| self.bests(pack, level).is_some())
    }

    pub fn level(&mut self, pack: &Pack, level: &Level) -> &mut LevelProgress {
        self.packs.entry(pack.id.clone()).or_default().entry(key(pack, level)).or_default()
    }

    /// Returns what the pass has fewer of than any before it.
    pub fn record(&mut self, pack: &Pack, level: &Level, pass: Pass) -> Vec<&'static str> {
        let first = || Bests { fewest_rules: pass.clone(), fewest_steps: pass.clone() };
        let Bests { fewest_rules, fewest_steps } = self.level(pack, level).bests.get_or_insert_with(first);
        let improved = [(pass.rules < fewest_rules.rules, "rules"), (pass.steps < fewest_steps.steps, "steps")];
        if (pass.rules, pass.steps) < (fewest_rules.rules, fewest_rules.steps) {
            *fewest_rules = pass.clone();
        }
        if (pass.steps, pass.rules) < (fewest_steps.steps, fewest_steps.rules) {
            *fewest_steps = pass;
        }
        improved.into_iter().filter_map(|(is_better, what)| is_better.then_some(what)).collect()
    }
}
