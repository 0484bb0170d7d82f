//! What a player has solved. [`Progress`] serialises as the body of `progress.json`; storing it is up to the caller.
//!
//! ```
//! use strew::judge::{Coverage, judge_source};
//! use strew::pack::progress::{Pass, Progress};
//! use strew::pack::{Catalog, Draw, Generator};
//!
//! let (catalog, mut progress) = (Catalog::built_in(), Progress::default());
//! let at = catalog.resolve("replace", None)?;
//! let cases = at.level.cases(&Generator::in_process(), Draw::default())?;
//! let limits = at.level.settings.limits();
//! let judgement = judge_source("a=b", at.level.dialect(), &cases, limits, Coverage::All, &mut strew::Scratch::new());
//! progress.record(at, Pass::of("a=b", &judgement).unwrap());
//! assert_eq!(progress.tally(at.pack).solved, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CaseSource, Draw, Level, Pack, PackLevel};
use crate::judge::{Cases, Coverage, Judgement, Verdict, judge_source};
use crate::{Limits, Scratch, Settings};

/// A solution that was accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pass {
    /// How many rules it has.
    pub rules: usize,
    /// Its steps, over all the standard cases.
    pub steps: u64,
    /// Its source.
    pub solution: String,
}

impl Pass {
    /// `None` unless `solution` was accepted.
    pub fn of(solution: impl Into<String>, judgement: &Judgement) -> Option<Self> {
        let Judgement { verdict, rules, steps, .. } = *judgement;
        (verdict == Verdict::Accepted).then(|| Self { rules, steps, solution: solution.into() })
    }

    /// Whether a pass under these settings and this draw counts: it must have had the level's own dialect, limits and
    /// standard cases, however they were asked for.
    pub fn counts(level: &Level, source: &dyn CaseSource, settings: Settings, draw: Draw) -> bool {
        let settings = settings.or(level.settings);
        // A limit of 1 MiB that is spelt out differs from the default only in being stricter with longer inputs.
        let bounds = |limits: Limits| (limits.max_steps(), limits.max_length(0));
        let all_fixed =
            || level.fixed_cases && level.draw_quietly(source, draw) == level.draw_quietly(source, Draw::default());
        settings.dialect.unwrap_or_default() == level.dialect()
            && bounds(settings.limits()) == bounds(level.settings.limits())
            && (level.is_standard(draw) || all_fixed())
    }
}

/// A player's best solutions to one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bests {
    /// Of those with the fewest rules, the one with the fewest steps.
    pub fewest_rules: Pass,
    /// Of those with the fewest steps, the one with the fewest rules.
    pub fewest_steps: Pass,
    /// Whether the level has changed so that neither passes, as [`Progress::judge_again`] last found.
    #[serde(skip)]
    pub is_outdated: bool,
}

impl Bests {
    /// Of equal passes, the first wins.
    fn among(passes: &[Pass]) -> Option<Self> {
        let fewest_rules = passes.iter().min_by_key(|pass| (pass.rules, pass.steps))?.clone();
        let fewest_steps = passes.iter().min_by_key(|pass| (pass.steps, pass.rules))?.clone();
        Some(Self { fewest_rules, fewest_steps, is_outdated: false })
    }

    fn holds(&self, pass: &Pass) -> bool {
        *pass == self.fewest_rules || *pass == self.fewest_steps
    }
}

/// What a pass has fewer of than any before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Improvement {
    /// Fewer rules.
    pub rules: bool,
    /// Fewer steps.
    pub steps: bool,
}

/// How far a player is through one pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The levels that are solved.
    pub solved: usize,
    /// Those of them that are solved at or under par.
    pub at_par: usize,
    /// The index of the first level that is not solved.
    pub next: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct LevelProgress {
    bests: Option<Bests>,
    hints_shown: usize,
    /// Former bests that lost their place through a change to the level, or in a merge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    retired: Vec<Pass>,
    /// Unfinished programs: the one being edited, and then those that it took the place of in a merge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drafts: Vec<String>,
}

impl LevelProgress {
    fn merge(&mut self, other: Self) {
        self.hints_shown = self.hints_shown.max(other.hints_shown);
        add_new(&mut self.drafts, other.drafts);
        let is_outdated = [&self.bests, &other.bests].into_iter().flatten().all(|bests| bests.is_outdated);
        let bests = self.bests.take().into_iter().chain(other.bests);
        let passes: Vec<Pass> = bests.flat_map(|bests| [bests.fewest_rules, bests.fewest_steps]).collect();
        self.bests = Bests::among(&passes).map(|bests| Bests { is_outdated, ..bests });
        // The winners may be for an older form of the level, so judging again needs the losers too.
        let is_best = |pass: &Pass| self.bests.as_ref().is_some_and(|bests| bests.holds(pass));
        let losers: Vec<Pass> = passes.into_iter().filter(|pass| !is_best(pass)).collect();
        add_new(&mut self.retired, other.retired.into_iter().chain(losers));
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

/// A player's bests, hints and drafts, over all packs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// By a pack's id and a level's file, which outlast a new version's codes and order.
    packs: BTreeMap<String, BTreeMap<String, LevelProgress>>,
}

/// Levels that share a file are told apart by their order among themselves.
fn key(PackLevel { pack, level }: PackLevel<'_>) -> String {
    match pack.levels.iter().take(level.index).filter(|earlier| earlier.file == level.file).count() {
        0 => level.file.clone(),
        earlier => format!("{}#{}", level.file, earlier + 1),
    }
}

impl Progress {
    /// The format version that `progress.json` gives beside these fields.
    pub const VERSION: u32 = 1;

    /// `None` until the level is solved.
    pub fn bests(&self, at: PackLevel<'_>) -> Option<&Bests> {
        self.known(at)?.bests.as_ref()
    }

    /// Whether the player has been given the level's code.
    pub fn is_earned(&self, at: PackLevel<'_>) -> bool {
        let Some(previous) = at.level.index.checked_sub(1) else { return true };
        at.pack.each_level().skip(previous).take(2).any(|at| self.bests(at).is_some())
    }

    /// How the fewest rules compare with par, if the level has one and is solved as it is now.
    pub fn against_par(&self, at: PackLevel<'_>) -> Option<Ordering> {
        Some(self.bests(at).filter(|bests| !bests.is_outdated)?.fewest_rules.rules.cmp(&at.level.par?))
    }

    /// Counts a pack's solved levels.
    pub fn tally(&self, pack: &Pack) -> Tally {
        Tally {
            solved: pack.each_level().filter(|&at| self.bests(at).is_some()).count(),
            at_par: pack.each_level().filter(|&at| self.against_par(at).is_some_and(Ordering::is_le)).count(),
            next: pack.each_level().position(|at| self.bests(at).is_none()),
        }
    }

    /// How many of the level's hints have been shown.
    pub fn hints_shown(&self, at: PackLevel<'_>) -> usize {
        self.known(at).map_or(0, |level| level.hints_shown).min(at.level.hints.len())
    }

    /// The player's unfinished programs for the level. The first is the one being edited.
    pub fn drafts(&self, at: PackLevel<'_>) -> &[String] {
        self.known(at).map_or(&[], |level| &level.drafts)
    }

    /// Replaces the level's [drafts](Progress::drafts).
    pub fn set_drafts(&mut self, at: PackLevel<'_>, drafts: Vec<String>) {
        self.level(at).drafts = drafts;
    }

    /// Takes in all of `other`, for every pack. Each level gets the better bests and the more hints, and no solution or
    /// draft of either is dropped. Merging the same progress again changes nothing.
    pub fn merge(&mut self, other: Self) {
        for (id, levels) in other.packs {
            let pack = self.packs.entry(id).or_default();
            levels.into_iter().for_each(|(key, level)| pack.entry(key).or_default().merge(level));
        }
    }

    /// Counts one more hint as shown, if there is one, and returns how many have been.
    pub fn reveal_hint(&mut self, at: PackLevel<'_>) -> usize {
        let shown = &mut self.level(at).hints_shown;
        *shown = shown.saturating_add(1).min(at.level.hints.len());
        *shown
    }

    /// Judges the level's bests again from their source, since the level may have changed. Their counts are brought up
    /// to date, and no solution is ever dropped. The level stays solved even if none passes now.
    pub fn judge_again(&mut self, at: PackLevel<'_>, source: &dyn CaseSource) {
        let Some(Bests { fewest_rules, fewest_steps, .. }) = self.bests(at).cloned() else { return };
        // A level that is broken says nothing about its solutions.
        let Ok(cases) = at.level.draw_quietly(source, Draw::default()).map(Cases::new) else { return };
        let (dialect, limits, scratch) = (at.level.dialect(), at.level.settings.limits(), &mut Scratch::new());
        let level = self.level(at);
        let mut known = [&[fewest_rules, fewest_steps][..], &level.retired].concat();
        known.dedup();
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        for old in known {
            // Nobody asked for this run, so it must end even on a level that has no limit on steps.
            let most_steps = limits.max_steps().unwrap_or(old.steps.saturating_mul(100).max(Limits::DEFAULT_STEPS));
            let limits = limits.with_max_steps(Some(most_steps));
            let judgement = judge_source(&old.solution, dialect, &cases, limits, Coverage::FirstFailure, scratch);
            if judgement.interruption.is_some() {
                return;
            }
            match Pass::of(&old.solution, &judgement) {
                Some(pass) => right.push(pass),
                None => wrong.push(old),
            }
        }
        match Bests::among(&right) {
            Some(bests) => {
                wrong.extend(right.into_iter().filter(|pass| !bests.holds(pass)));
                (level.bests, level.retired) = (Some(bests), wrong);
            }
            None => level.bests.iter_mut().for_each(|bests| bests.is_outdated = true),
        }
    }

    /// Remembers a pass that [counts](Pass::counts). A first pass improves on nothing, and nor does one that takes
    /// the place of [outdated](Bests::is_outdated) bests.
    pub fn record(&mut self, at: PackLevel<'_>, pass: Pass) -> Improvement {
        let LevelProgress { bests, retired, .. } = self.level(at);
        if let Some(Bests { fewest_rules, fewest_steps, .. }) = bests.take_if(|bests| bests.is_outdated) {
            retired.extend([fewest_rules, fewest_steps]);
            retired.dedup();
        }
        let first = || Bests { fewest_rules: pass.clone(), fewest_steps: pass.clone(), is_outdated: false };
        let Bests { fewest_rules, fewest_steps, .. } = bests.get_or_insert_with(first);
        let improvement =
            Improvement { rules: pass.rules < fewest_rules.rules, steps: pass.steps < fewest_steps.steps };
        if (pass.rules, pass.steps) < (fewest_rules.rules, fewest_rules.steps) {
            *fewest_rules = pass.clone();
        }
        if (pass.steps, pass.rules) < (fewest_steps.steps, fewest_steps.rules) {
            *fewest_steps = pass;
        }
        improvement
    }

    fn known(&self, at: PackLevel<'_>) -> Option<&LevelProgress> {
        self.packs.get(&at.pack.id)?.get(&key(at))
    }

    fn level(&mut self, at: PackLevel<'_>) -> &mut LevelProgress {
        self.packs.entry(at.pack.id.clone()).or_default().entry(key(at)).or_default()
    }
}
