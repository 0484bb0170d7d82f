//! Steps on runs of one letter.

use super::stage::{Stage, Strings, UNARY, changed, runs_of, turn_into};
use super::unary;
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::{Word, spelt_out};

const RUN: &str = "(A run is a maximal stretch of one repeated character, and may have length 1.)";

fn every_run(letters: Word, given: Strings) -> String {
    if letters == given.letters { "every run".to_owned() } else { format!("every run of {}", spelt_out(letters, "or")) }
}

pub fn squeeze(random: &mut Random, given: Strings) -> Option<Stage> {
    let letters = if random.one_in(3) { given.letters } else { random.some_of(given.letters) };
    let most = random.pick(&[1, 1, 2, 3]);
    let words = format!("Shorten {} that is longer than {most} to length {most}. {RUN}", every_run(letters, given));
    let oracle = move |text: &str| {
        let shortened = |(letter, length): (char, usize)| {
            std::iter::repeat_n(letter, if letters.has(letter) { length.min(most) } else { length })
        };
        runs_of(text).flat_map(shortened).collect()
    };
    let rule = move |a: char| format!("{a}{run}={run}", run = a.to_string().repeat(most));
    Some(Stage::new(words, given, oracle, move |solver| solver.exhaust(letters.chars().map(rule).collect())))
}

pub fn by_length(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letter, length, or_more) = (random.letter(given.letters), random.within(1..=3), random.one_in(2));
    let word = random.word(given.writable(), 0..=3);
    let bound = if or_more { "at least" } else { "exactly" };
    let change = turn_into(&format!("every whole run of `{letter}` whose length is {bound} {length}"), word);
    let words = format!("{change}. Choose them all before changing any. {RUN}");
    let oracle = move |text: &str| {
        runs_of(text).fold(String::new(), |mut result, (own, size)| {
            match own == letter && (size == length || (or_more && size > length)) {
                true => result.push_str(&word),
                false => result.extend(std::iter::repeat_n(own, size)),
            }
            result
        })
    };
    // The state is how many letters are held back, or one more than `length` in a run that has proved too long.
    let release = move |held: usize| match held {
        _ if held == length => word.to_string(),
        _ => letter.to_string().repeat(held % (length + 1)),
    };
    let step = move |held: usize, a: char| match held {
        _ if a != letter => (format!("{}{a}", release(held)), 0),
        _ if held < length || or_more => (String::new(), length.min(held + 1)),
        _ => (a.to_string().repeat(if held == length { length + 1 } else { 1 }), length + 1),
    };
    let gives = given.replacing(length, word, given.longest.div_ceil(2));
    let stage = Stage::new(words, gives, oracle, move |solver| solver.sweep((End::Left, 0), step, release));
    Some(stage.telling(std::iter::repeat_n(letter, length).collect()))
}

pub fn ends(random: &mut Random, given: Strings) -> Option<Stage> {
    let letters = if random.one_in(3) { given.letters } else { random.some_of(given.letters) };
    let (from, word) = (End::draw(random), random.word(given.writable(), 0..=3));
    let subject = format!("the {} character of {}", from.either("first", "last"), every_run(letters, given));
    let words = format!("{}. Choose them all before changing any. {RUN}", turn_into(&subject, word));
    let oracle = move |text: &str| {
        let altered = |(letter, length): (char, usize)| {
            let rest = letter.to_string().repeat(length - usize::from(letters.has(letter)));
            let word = if letters.has(letter) { &word } else { "" };
            from.either([word, &rest], [&rest, word]).concat()
        };
        runs_of(text).map(altered).collect()
    };
    let step =
        move |run: Option<char>, a| (changed(letters.has(a) && run != Some(a), a, word), letters.has(a).then_some(a));
    Some(Stage::new(words, given.replacing(1, word, given.longest), oracle, move |it| it.rewrite((from, None), step)))
}

pub fn longest(random: &mut Random, given: Strings) -> Option<Stage> {
    let letter = random.letter(given.letters);
    let words = format!(
        "The result is the length of the longest unbroken stretch of `{letter}`s, or 0 if there is no `{letter}`, \
         {UNARY}."
    );
    let oracle =
        move |text: &str| "1".repeat(runs_of(text).filter(|run| run.0 == letter).map(|run| run.1).max().unwrap_or(0));
    let solve = move |solver: &mut Solver| unary::solve_extreme(solver, letter, true);
    Some(Stage::new(words, Strings::unary(given.longest), oracle, solve))
}
