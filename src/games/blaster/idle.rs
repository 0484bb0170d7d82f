//! The signs of a defence that change no match, and so win nothing.

use super::pattern::whole_builder;
use super::probes::Probes;
use super::pruning::Pruned;
use super::signs::{self, Sign};
use super::{Round, strings};

/// The scoring signs that a winning defence could do without, from the left: all, if it is too large to try.
pub(super) fn signs<'a>(regex: &'a str, round: &Round, template: &str) -> Vec<(Sign, &'a str)> {
    let signs = signs::split(regex);
    let scoring = (0..signs.len()).filter(|&at| signs[at].0.points() > 0);
    let mut pruned = Pruned::whole(&signs);
    let Some(probes) = Probes::new(&pruned.regex(), round, template) else {
        return scoring.map(|at| signs[at]).collect();
    };
    // A sign that goes stays out, so one of several that do the same work is kept. Its going may free another.
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        // From the right, so that a repeat or a back-reference goes before the group that it needs.
        for at in scoring.clone().rev() {
            if pruned.keeps(at)
                && let Some(less) = pruned.options_without(at).into_iter().find(|it| probes.agree_with(&it.regex()))
            {
                (pruned, has_shrunk) = (less, true);
            }
        }
    }
    scoring.filter(|&at| !pruned.keeps(at) || is_set_of_one(signs[at])).map(|at| signs[at]).collect()
}

/// Such a set cannot be dropped, but a plain character would do as well.
fn is_set_of_one((sign, text): (Sign, &str)) -> bool {
    // Whether the flag `i` is on at the set is not known here.
    let sets = [text.to_owned(), format!("(?i){text}")].into_iter().flat_map(|it| whole_builder(&it).build());
    let members = |set: fancy_regex::Regex| {
        strings::alphabet().iter().filter(|it| set.is_match(it.to_string().as_str()).unwrap_or(false)).count()
    };
    sign == Sign::Set && sets.map(members).all(|members| members <= 1)
}
