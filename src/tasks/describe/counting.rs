//! Steps that count.

use super::stage::{Stage, Strings, UNARY, verdict};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::{Word, spelt_out};

/// How a number must stand to another.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Relation {
    pub fn draw(random: &mut Random) -> Self {
        random.pick(&[Self::Less, Self::AtMost, Self::Equal, Self::AtLeast, Self::Greater])
    }

    pub fn words(self) -> &'static str {
        ["less than", "at most", "equal to", "at least", "greater than"][self as usize]
    }

    /// For oracles.
    pub fn holds<T: Ord>(self, first: T, second: T) -> bool {
        match self {
            Self::Less => first < second,
            Self::AtMost => first <= second,
            Self::Equal => first == second,
            Self::AtLeast => first >= second,
            Self::Greater => first > second,
        }
    }

    /// For solutions: whether it holds if the first number is the less, if they are equal, and if it is the greater.
    pub fn outcomes(self) -> [bool; 3] {
        let table = [[true, false, false], [true, true, false], [false, true, false], [false, true, true]];
        table.get(self as usize).copied().unwrap_or([false, false, true])
    }
}

fn number_of(letters: Word) -> String {
    match letters.len() {
        1 => format!("the number of `{letters}`s"),
        _ => format!("the number of characters that are {}", spelt_out(letters, "or")),
    }
}

pub fn count(random: &mut Random, given: Strings) -> Option<Stage> {
    let gives = Strings::unary(given.longest);
    if random.one_in(3) {
        let letters = random.some_of(given.letters);
        let oracle = move |text: &str| "1".repeat(text.matches(|letter| letters.has(letter)).count());
        let step = move |(), a| (if letters.has(a) { "1" } else { "" }.to_owned(), ());
        let words = format!("The result is {}, {UNARY}.", number_of(letters));
        return Some(Stage::new(words, gives, oracle, move |solver| solver.rewrite((End::Left, ()), step)));
    }
    let word = random.word(given.letters, 2..=3);
    let words = format!("The result is the number of occurrences of `{word}`, counting any that overlap, {UNARY}.");
    let oracle =
        move |text: &str| "1".repeat(text.as_bytes().windows(word.len()).filter(|it| *it == word.as_bytes()).count());
    let solve = move |solver: &mut Solver| {
        let head = solver.marker();
        solver.launch(head);
        solver.rules(format!("{head}{word}=1{head}{}", &word[1..]));
        solver.for_each_letter(|a| format!("{head}{a}={head}"));
        solver.rules(format!("{head}="));
    };
    Some(Stage::new(words, gives, oracle, solve).telling(word))
}

pub fn remainder(random: &mut Random, given: Strings) -> Option<Stage> {
    let divisor = random.within(2..=5);
    let values: Vec<(char, usize)> = given.letters.chars().map(|letter| (letter, random.below(divisor))).collect();
    let listed: Vec<String> = values.iter().map(|(letter, value)| format!("{value} for each `{letter}`")).collect();
    let words = format!(
        "Add up {}. The result is the remainder of that total on division by {divisor}, as one decimal digit.",
        crate::words::listed(&listed)
    );
    let table = values.clone();
    let oracle = move |text: &str| {
        (table.iter().map(|&(letter, value)| value * text.matches(letter).count()).sum::<usize>() % divisor).to_string()
    };
    let solve = move |solver: &mut Solver| {
        let value = |a| values.iter().find(|entry| entry.0 == a).map_or(0, |entry| entry.1);
        solver.fold((End::Left, 0), |total, a| (total + value(a)) % divisor, |total| total.to_string());
    };
    Some(Stage::new(words, Strings::answers(), oracle, solve))
}

pub fn threshold(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letters, relation, bound) = (random.some_of(given.letters), Relation::draw(random), random.within(1..=5));
    let condition = format!("{} is {} {bound}", number_of(letters), relation.words());
    let holds = move |text: &str| relation.holds(text.matches(|letter| letters.has(letter)).count(), bound);
    let step = move |seen: usize, a| (seen + usize::from(letters.has(a))).min(bound + 1);
    let finish = move |seen: usize| verdict(relation.outcomes()[(seen + 1).saturating_sub(bound)]);
    Some(Stage::question(condition, holds, move |solver| solver.fold((End::Left, 0), step, finish)))
}
