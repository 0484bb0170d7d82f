//! A pattern's strings, against trying every string.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use strew::verify::{Domain, PatternError};

const LETTERS: [&str; 3] = ["a", "b", "é"];
const LONGEST: usize = 6;

/// A pattern whose matches have at most `room` letters, and the strings that it matches.
fn pattern(rng: &mut Pcg64, room: usize, depth: usize) -> (String, HashSet<String>) {
    let joined = |a: &HashSet<String>, b: &HashSet<String>| {
        a.iter().flat_map(|a| b.iter().map(move |b| format!("{a}{b}"))).collect()
    };
    match if depth == 0 || room < 2 { 0 } else { rng.gen_range(0..5) } {
        0 => {
            let count = rng.gen_range(1..=LETTERS.len());
            let letters: Vec<&str> = LETTERS.choose_multiple(rng, count).copied().collect();
            (format!("[{}]", letters.concat()), letters.into_iter().map(String::from).collect())
        }
        1 => {
            let ((a, of_a), (b, of_b)) = (pattern(rng, room, depth - 1), pattern(rng, room, depth - 1));
            (format!("(?:{a}|{b})"), &of_a | &of_b)
        }
        2 => {
            let first = rng.gen_range(1..room);
            let ((a, of_a), (b, of_b)) = (pattern(rng, first, depth - 1), pattern(rng, room - first, depth - 1));
            (a + &b, joined(&of_a, &of_b))
        }
        _ => {
            let most = rng.gen_range(1..=room.min(3));
            let (least, (a, of_a)) = (rng.gen_range(0..=most), pattern(rng, room / most, depth - 1));
            let powers =
                std::iter::successors(Some(HashSet::from([String::new()])), |power| Some(joined(power, &of_a)));
            let lazy = if rng.gen_bool(0.3) { "?" } else { "" };
            (format!("({a}){{{least},{most}}}{lazy}"), powers.take(most + 1).skip(least).flatten().collect())
        }
    }
}

#[test]
fn listing_counting_and_drawing_agree_with_brute_force() {
    let mut every = vec![String::new()];
    for at in 0..(LETTERS.len().pow(LONGEST as u32) - 1) / (LETTERS.len() - 1) {
        every.extend(LETTERS.map(|letter| format!("{}{letter}", every[at])));
    }
    every.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        let (source, matched) = pattern(&mut rng, LONGEST, 4);
        let (domain, expected) = (Domain::new(&source).unwrap(), every.iter().filter(|it| matched.contains(*it)));
        assert!(domain.strings().eq(expected.clone().cloned()), "{source}");
        assert_eq!(domain.count(), Some(matched.len() as u64), "{source}");
        assert!(every.iter().all(|text| domain.contains(text) == matched.contains(text)), "{source}");
        let (length, skip) = (rng.gen_range(0..=domain.longest()), rng.gen_range(0..3));
        let mut drawn: Vec<_> = domain.draws(length, skip).collect();
        drawn.sort();
        assert!(drawn.iter().eq(expected.filter(|it| it.len() == length).skip(skip as usize)), "{source}");
    }
}

#[test]
fn draws_are_fair_even_from_more_strings_than_have_ranks() {
    let domain = Domain::new("x[ab]{1,200}").unwrap();
    assert_eq!(domain.count(), None);
    for length in [21, 64, 65, 66, 201] {
        let drawn: HashSet<String> = domain.draws(length, 0).take(2000).collect();
        assert!(drawn.len() == 2000 && drawn.iter().all(|it| it.len() == length && domain.contains(it)));
        for at in 1..length {
            let letters_a = drawn.iter().filter(|it| it.as_bytes()[at] == b'a').count();
            assert!((880..1120).contains(&letters_a), "{letters_a} at {at} of {length}");
        }
    }
}

#[test]
fn classes_are_ascii_and_anchors_change_nothing() {
    let count = |pattern| Domain::new(pattern).map(|domain| domain.count());
    assert_eq!(
        [count(r"^\d[\dx]\\d$"), count(r"a|a*b^"), count(r"\w+")],
        [Ok(Some(110)), Ok(Some(1)), Err(PatternError::Endless)]
    );
}
