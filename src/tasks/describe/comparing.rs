//! Steps that answer a question with `yes` or `no`.

use super::counting::Relation;
use super::stage::{Stage, Strings, verdict};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::Word;

pub fn find(random: &mut Random, given: Strings) -> Option<Stage> {
    let word = random.word(given.letters, 2..=4);
    let end = random.pick(&[None, None, Some(End::Left), Some(End::Right)]);
    let condition = match end {
        Some(end) => format!("the string {} with `{word}`", end.either("starts", "ends")),
        None => format!("the string contains `{word}` as consecutive characters"),
    };
    let holds = move |text: &str| match end {
        Some(End::Left) => text.starts_with(&*word),
        Some(End::Right) => text.ends_with(&*word),
        None => text.contains(&*word),
    };
    let solve = move |solver: &mut Solver| {
        let [head, found, lost] = solver.markers();
        solver.launch(head);
        solver.rules(format!("{head}{word}={found}{}", if end == Some(End::Right) { &word[1..] } else { "" }));
        match end {
            Some(End::Left) => {
                solver.rules(format!("{head}={lost}"));
                solver.for_each_letter(|a| format!("{found}{a}={found} {lost}{a}={lost}"));
                solver.rules(format!("{found}=yes {lost}=no"));
            }
            Some(End::Right) => {
                let rest = &word[1..];
                solver.for_each_letter(|a| format!("{head}{a}={head} {found}{rest}{a}={head}{rest}{a}"));
                solver.rules(format!("{found}{rest}=yes {head}=no"));
            }
            None => {
                solver.for_each_letter(|a| format!("{head}{a}={head} {found}{a}={found}"));
                solver.rules(format!("{found}=yes {head}=no"));
            }
        }
    };
    Some(Stage::question(condition, holds, solve).telling(word))
}

pub fn subsequence(random: &mut Random, given: Strings) -> Option<Stage> {
    let word = random.word(given.letters, 2..=5);
    let condition =
        format!("the characters of `{word}` occur in the string in that order, not necessarily side by side");
    let holds = move |text: &str| {
        let mut rest = text.chars();
        word.chars().all(|wanted| rest.any(|letter| letter == wanted))
    };
    let step = move |found: usize, a| found + usize::from(word[found..].starts_with(a));
    let solve = move |solver: &mut Solver| solver.fold((End::Left, 0), step, |found| verdict(found == word.len()));
    Some(Stage::question(condition, holds, solve).telling(word))
}

pub fn same_ends(_: &mut Random, given: Strings) -> Option<Stage> {
    let condition =
        format!("the string {}starts and ends with the same character", given.if_empty("is not empty and "));
    let holds = |text: &str| !text.is_empty() && text.chars().next() == text.chars().next_back();
    let step = |seen: Option<(char, bool)>, a| Some(seen.map_or((a, true), |(first, _)| (first, first == a)));
    let finish = |seen: Option<(char, bool)>| verdict(seen.is_some_and(|(_, is_same)| is_same));
    Some(Stage::question(condition, holds, move |solver| solver.fold((End::Left, None), step, finish)))
}

/// Starts a pass that erases the string, but for one marker for each `first` and `weight` others for each `second`.
/// Returns those two markers, and a third that then stands at the end.
pub fn tally(solver: &mut Solver, (first, second): (char, char), weight: usize) -> [char; 3] {
    let [head, plus, minus, end] = solver.markers();
    solver.launch(head);
    solver.for_each_letter(|a| match a {
        _ if a == first => format!("{head}{a}={plus}{head}"),
        _ if a == second => format!("{head}{a}={}{head}", minus.to_string().repeat(weight)),
        _ => format!("{head}{a}={head}"),
    });
    solver.rules(format!("{head}={end}"));
    [plus, minus, end]
}

pub fn counts(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letters @ (first, second), relation) = (random.two_letters(given.letters), Relation::draw(random));
    let weight = random.pick(&[1, 1, 2, 3]);
    let times = ["", "twice ", "three times "][weight - 1];
    let condition = format!("the number of `{first}`s is {} {times}the number of `{second}`s", relation.words());
    let holds = move |text: &str| relation.holds(text.matches(first).count(), weight * text.matches(second).count());
    let solve = move |solver: &mut Solver| {
        let [plus, minus, end] = tally(solver, letters, weight);
        let [less, equal, greater] = relation.outcomes().map(verdict);
        solver.rules(format!("{plus}{minus}= {minus}{plus}= {plus}{plus}={plus} {minus}{minus}={minus}"));
        solver.rules(format!("{plus}{end}={greater} {minus}{end}={less} {end}={equal}"));
    };
    Some(Stage::question(condition, holds, solve))
}

pub fn palindrome(_: &mut Random, given: Strings) -> Option<Stage> {
    let condition = format!("the string reads the same backwards{}", given.if_empty(", as the empty string does"));
    // The first letter is carried to the end, and is compared with what it finds there.
    let solve = |solver: &mut Solver| {
        let [start, carrier, failed] = solver.markers();
        solver.launch(start);
        solver.for_each_pair(|a, b| format!("{carrier}{a}{b}={b}{carrier}{a}"));
        solver.for_each_letter(|a| format!("{start}{carrier}{a}=yes {a}{carrier}{a}= {carrier}{a}={failed}"));
        solver.for_each_letter(|a| format!("{a}{failed}={failed}"));
        solver.rules(format!("{start}{failed}=no"));
        solver.for_each_letter(|a| format!("{start}{a}={start}{carrier}{a}"));
        solver.rules(format!("{start}=yes"));
    };
    Some(Stage::question(condition, |text| text.chars().eq(text.chars().rev()), solve))
}

pub fn brackets(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letters @ (open, close), may_stay_open) = (random.two_letters(given.letters), random.one_in(2));
    let at_end = if may_stay_open { String::new() } else { " and the whole string has equally many".to_owned() };
    let condition = format!("no prefix of the string (itself included) has more `{close}`s than `{open}`s{at_end}");
    let holds = move |text: &str| {
        let deeper = |depth: usize, letter| (depth + usize::from(letter == open)).checked_sub((letter == close).into());
        text.chars().try_fold(0, deeper).is_some_and(|depth| may_stay_open || depth == 0)
    };
    let solve = move |solver: &mut Solver| {
        let ([opened, closed, end], failed) = (tally(solver, letters, 1), solver.marker());
        solver.rules(format!("{opened}{closed}= {opened}{end}={}", if may_stay_open { end } else { failed }));
        solver.rules(format!("{closed}{end}={failed} {opened}{failed}={failed} {closed}{failed}={failed}"));
        solver.rules(format!("{failed}=no {end}=yes"));
    };
    Some(Stage::question(condition, holds, solve).telling(Word::from_iter([open, close])))
}
