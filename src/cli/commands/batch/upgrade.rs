//! Carrying on a batch that an earlier release began, with the packs that were built into it.

use strew::batch::{Counts, Format, Summary};
use strew::judge::Verdict;
use strew::pack::{Catalog, Draw};
use strew::submission::Judge;

use super::fingerprint::{self, Fingerprint};
use super::sources::Source;

/// Each digest that a built-in pack has had in an earlier release, with its levels whose cases have changed since.
const EARLIER_PACKS: [(&str, &str, &[&str]); 9] = [
    ("basics", "55aafb7d76172726182010e2b0b3ec48", &[]),
    ("advanced", "c5aac2d96226e54f8581252e7fbdaba4", &["advanced/brackets"]),
    ("keywords", "22f2a5e75778b2479405d325bb1084f7", &["keywords/twins"]),
    ("basics", "e2a7509fa04a22b6c86b25b41fa3effc", &[]),
    ("keywords", "13b194509ddffa011217d7749c4be14e", &[]),
    ("basics", "fa5c0eeb3f97b6a2beb18f400cd5bc85", &[]),
    ("advanced", "1c9577de6183ee2f1bcac2f572fefc23", &[]),
    ("keywords", "ab9ed08ddd66ed510b8ddc038af3d984", &[]),
    ("expert", "73d1b4e6f46dbaaee8bdd41d60a84377", &[]),
];

/// The built-in packs that some earlier release did not have.
const LATER_PACKS: [&str; 1] = ["expert"];

/// What an earlier release's results mean now.
pub struct Upgrade<'a> {
    judge: &'a Judge,
    changed_levels: Vec<&'static str>,
    /// Whether some submissions are files of programs.
    has_files: bool,
}

impl<'a> Upgrade<'a> {
    /// If `saved` names earlier built-in packs where `now` has the present ones, or lacks a pack that was built in
    /// since, this brings it up to date.
    pub fn of(saved: &mut Fingerprint, now: &Fingerprint, (judge, sources): (&'a Judge, &[Source])) -> Option<Self> {
        let (mut upgrade, has_files) = (None, sources.iter().any(|source| matches!(source, Source::Program { .. })));
        for pack in Catalog::built_in().packs() {
            let (name, present) = fingerprint::of_pack(pack);
            let is_saved = |(folder, digest, _): &&(&str, &str, _)| {
                *folder == pack.folder && saved.get(&name).is_some_and(|it| it == digest)
            };
            let changed = match EARLIER_PACKS.iter().find(is_saved) {
                Some(&(.., changed)) => Some(changed),
                // Records for a later pack's levels were refused, and so they are judged again.
                None => (LATER_PACKS.contains(&&*pack.folder) && !saved.contains_key(&name)).then_some(&[][..]),
            };
            if let Some(changed) = changed.filter(|_| now.get(&name) == Some(&present)) {
                upgrade
                    .get_or_insert(Self { judge, changed_levels: Vec::new(), has_files })
                    .changed_levels
                    .extend(changed);
                saved.insert(name, present);
            }
        }
        upgrade
    }

    /// Whether `result` may not be what this release gives.
    pub fn is_outdated(&self, result: &[u8], format: Format) -> bool {
        // Earlier releases misread some models' answers and some files, and refused some records and programs.
        if self.judge.policy().extract_code || self.has_files {
            return true;
        }
        let (mut counted, draw) = (Summary::default(), self.judge.policy().draw);
        // Earlier releases let a level's examples be among the cases of other draws.
        let had_examples = draw.seed() != Draw::SEED || draw.count() > Draw::COUNT;
        let has_changed = |name| {
            let found = self.judge.catalog().resolve(name, self.judge.pack());
            found.is_ok_and(|at| {
                (had_examples && !at.level.fixed_cases) || self.changed_levels.contains(&&*at.level.path)
            })
        };
        let was_refused = |counts: &Counts| counts.count(Verdict::ParseError) + counts.count(Verdict::JudgeError) > 0;
        counted.add_line(result, format).is_ok()
            && counted.levels().any(|(name, counts)| was_refused(counts) || has_changed(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users' journals hold these digests once they are released.
    #[test]
    fn a_change_to_a_built_in_pack_adds_its_last_digest_to_the_earlier_ones() {
        let present: Vec<_> = Catalog::built_in().packs().iter().map(|pack| fingerprint::of_pack(pack).1).collect();
        assert_eq!(
            present,
            [
                "a421189b9b78def0959f4dc9a31f3375",
                "b637dd5014455a8fbf25ab39430e3b76",
                "63ac8cb3edb1ff465a5f18fc172ee5b3",
                "c680b4b4c897306cef4b55c534673e4d"
            ]
        );
    }
}
