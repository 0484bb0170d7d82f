//! A search misses nothing within its bounds, and prints nothing that is wrong.

mod listed;
mod pars;
pub mod planted;

use std::num::NonZeroUsize;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use strew::judge::Case;
use strew::search::{Event, Measure, Options, Puzzle, SearchError, search};
use strew::{Cancel, Dialect, Program};

use planted::{Planted, solve};

fn cases(pairs: &[(&str, &str)]) -> Vec<Case> {
    pairs.iter().map(|&(input, expected)| Case::new(input, expected)).collect()
}

/// Every word of one to six of `a` and `b`, with what `answer` makes of it.
fn task(answer: impl Fn(&str) -> String) -> Vec<Case> {
    let spell = |length, bits: u32| (0..length).map(|at| if bits >> at & 1 == 0 { 'a' } else { 'b' }).collect();
    let words = (1..=6).flat_map(|length| (0..1 << length).map(move |bits| spell(length, bits)));
    words.map(|word: String| Case::new(&word, answer(&word))).collect()
}

#[test]
fn a_planted_program_is_never_missed() {
    let mut large = 0;
    for seed in 0..4_000 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let planted = Planted::choose(&mut |options| rng.gen_range(0..options));
        large += usize::from(planted.is_some_and(|planted| planted.check() >= 5));
    }
    assert!(large >= 50, "only {large} tasks needed a size of 5 or more");
}

#[test]
fn a_counterexample_beyond_the_first_cases_is_learnt() {
    let mut cases = task(|word| word.replace('a', ""));
    cases.push(Case::new("bbbbbbbc", "bbbbbbb"));
    let program = solve(&cases, &Options::default()).program.unwrap();
    assert_eq!(program.to_string(), "a=\nc=\n");
}

#[test]
fn a_case_too_long_for_the_walk_still_decides_the_answer() {
    let long = "b".repeat(100);
    let cases = cases(&[("a", ""), ("ab", "b"), ("ba", "b"), ("bab", "bb"), (&format!("{long}c"), &long)]);
    let report = solve(&cases, &Options::default());
    assert_eq!((report.program.map(|it| Measure::Size.of(&it)), report.complete), (Some(2), true));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let cases = task(|word| word[1..].to_owned());
    let found = [1, 2, 5].map(|threads| {
        let mut options = Options::default();
        options.threads = NonZeroUsize::new(threads);
        serde_json::to_string(&solve(&cases, &options)).unwrap()
    });
    assert!(found[0].contains(r#""complete":true"#) && found.iter().all(|it| *it == found[0]), "{found:?}");
}

#[test]
fn shrinking_tells_of_each_gain_and_is_the_same_on_any_threads() {
    let cases = task(|word| "a".repeat(word.matches('a').count()) + &"b".repeat(word.matches('b').count()));
    let start = Program::parse("bba=abb\nbaa=aab\nba=X\nX=Y\nY=ab\n", Dialect::Stringer).unwrap();
    let gains = [1, 3].map(|threads| {
        let (mut options, mut gains) = (Options::default(), Vec::new());
        (options.from, options.threads) = (Some(start.clone()), NonZeroUsize::new(threads));
        let note = |event: Event<'_>| {
            if let Event::Better(program) = event {
                gains.push(program.to_string());
            }
        };
        assert!(search(Puzzle::Cases(&cases), &options, &Cancel::default(), note).unwrap().complete);
        gains
    });
    assert_eq!((gains[0].last().unwrap().as_str(), &gains[0]), ("ba=ab\n", &gains[1]));
}

#[test]
fn a_cancelled_search_claims_only_what_it_finished() {
    let (cases, cancel) = (task(|word| word.chars().rev().collect()), Cancel::default());
    let report = search(Puzzle::Cases(&cases), &Options::default(), &cancel, |_| cancel.cancel()).unwrap();
    assert!(report.program.is_none() && !report.complete && report.ruled_out < report.bounds.max_size);
    assert!(report.conclusion().starts_with("The search "), "{}", report.conclusion());
}

#[test]
fn a_task_that_cannot_be_searched_says_why() {
    let error = |cases: &[Case], options: &Options| {
        search(Puzzle::Cases(cases), options, &Cancel::default(), |_| {}).unwrap_err()
    };
    let mut options = Options::default();
    assert!(matches!(error(&[], &options), SearchError::NoCases));
    assert!(matches!(error(&cases(&[("a", "b"), ("a", "c")]), &options), SearchError::Contradiction(..)));
    options.from = Program::parse("a=c", Dialect::Stringer).ok();
    assert!(matches!(error(&cases(&[("a", "b")]), &options), SearchError::NotASolution(_)));
    options.markers = Some(usize::MAX);
    assert!(matches!(error(&cases(&[("a", "b")]), &options), SearchError::TooManySymbols { .. }));
}
