//! Steps that put letters in order.

use super::stage::{Stage, Strings, every};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::Word;

fn in_words(order: Word) -> String {
    order.chars().map(|letter| format!("all the `{letter}`s")).collect::<Vec<_>>().join(", then ")
}

fn sorted(text: &str, order: Word) -> String {
    order.chars().flat_map(|letter| std::iter::repeat_n(letter, text.matches(letter).count())).collect()
}

fn solve_by_swaps(solver: &mut Solver, order: Word) {
    let later = |(at, a): (usize, char)| order[at + 1..].chars().map(move |b| format!("{b}{a}={a}{b}"));
    solver.exhaust(order.char_indices().flat_map(later).collect());
}

pub fn sort(random: &mut Random, given: Strings) -> Option<Stage> {
    let order = random.shuffled(given.letters);
    let words = format!("Sort the characters: first {}.", in_words(order));
    Some(Stage::new(words, given, move |text| sorted(text, order), move |solver| solve_by_swaps(solver, order)))
}

pub fn partition(random: &mut Random, given: Strings) -> Option<Stage> {
    let (moved, to) = (random.some_of(given.letters), End::draw(random));
    let words = format!(
        "Move {} to the {} of the string. The moved characters keep their order, and so do the others.",
        every(moved),
        to.either("start", "end")
    );
    let oracle = move |text: &str| {
        let (chosen, others): (String, String) = text.chars().partition(|&letter| moved.has(letter));
        to.either([chosen.as_str(), &others], [others.as_str(), &chosen]).concat()
    };
    let others = given.letters.without(moved);
    let (early, late) = to.either((moved, others), (others, moved));
    let solve = move |solver: &mut Solver| {
        solver.exhaust(early.chars().flat_map(|a| late.chars().map(move |b| format!("{b}{a}={a}{b}"))).collect());
    };
    (given.letters.len() >= 3).then(|| Stage::new(words, given, oracle, solve))
}

pub fn pieces(random: &mut Random, given: Strings) -> Option<Stage> {
    let wall = random.letter(given.letters);
    let order = random.shuffled(given.letters.without(wall.into()));
    let words = format!(
        "The `{wall}`s divide the string into pieces, and stay where they are. Sort each piece by itself: first {}.",
        in_words(order)
    );
    let oracle = move |text: &str| {
        text.split(wall).map(|piece| sorted(piece, order)).collect::<Vec<_>>().join(&Word::from(wall))
    };
    (order.len() >= 2).then(|| Stage::new(words, given, oracle, move |solver| solve_by_swaps(solver, order)))
}
