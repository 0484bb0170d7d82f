//! Steps that reverse or copy.

use super::stage::{Stage, Strings};
use crate::tasks::random::Random;
use crate::tasks::solver::Solver;
use crate::tasks::word::Word;

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// A head hands each letter to a carrier, which takes it back to the start of the string, or to the latest `wall`.
fn solve_reversal(solver: &mut Solver, wall: Option<char>) {
    let [start, head, carrier] = solver.markers();
    solver.letters = solver.letters.without(wall.into_iter().collect());
    solver.launch(format!("{start}{head}"));
    solver.for_each_pair(|a, b| format!("{b}{carrier}{a}={carrier}{a}{b}"));
    solver.rules(format!("{start}{carrier}={start}"));
    solver.for_each_letter(|a| format!("{head}{a}={carrier}{a}{head}"));
    if let Some(wall) = wall {
        solver.rules(format!("{head}{wall}={wall}{start}{head}"));
    }
    solver.rules(format!("{head}= {start}="));
}

pub fn reverse(_: &mut Random, given: Strings) -> Option<Stage> {
    Some(Stage::new("Reverse the string.".to_owned(), given, reversed, |solver| solve_reversal(solver, None)))
}

pub fn pieces(random: &mut Random, given: Strings) -> Option<Stage> {
    let wall = random.letter(given.letters);
    let words =
        format!("The `{wall}`s divide the string into pieces, and stay where they are. Reverse each piece by itself.");
    let oracle = move |text: &str| text.split(wall).map(reversed).collect::<Vec<_>>().join(&Word::from(wall));
    (given.letters.len() >= 3).then(|| Stage::new(words, given, oracle, move |it| solve_reversal(it, Some(wall))))
}

pub fn copy(random: &mut Random, given: Strings) -> Option<Stage> {
    let (is_mirrored, between) = (random.one_in(2), random.word(given.writable(), 0..=3));
    let words = format!(
        "The result is the string, followed by {}{}.",
        if between.is_empty() { String::new() } else { format!("`{between}` and then by ") },
        if is_mirrored { "the string in reverse" } else { "the string again" }
    );
    let oracle = move |text: &str| {
        let second = if is_mirrored { reversed(text) } else { text.to_owned() };
        [text, &between, &second].concat()
    };
    // A copy of each letter is carried just past a marker at the end, or on to the very end.
    let solve = move |solver: &mut Solver| {
        let [head, walker, carrier, end] = solver.markers();
        solver.launch(format!("{head}{walker}"));
        solver.for_each_letter(|a| format!("{walker}{a}={a}{walker}"));
        solver.rules(format!("{walker}={end}"));
        solver.for_each_pair(|a, b| format!("{carrier}{a}{b}={b}{carrier}{a}"));
        let onward = if is_mirrored { String::new() } else { carrier.to_string() };
        solver.for_each_letter(|a| format!("{carrier}{a}{end}={end}{onward}{a}"));
        if !is_mirrored {
            solver.rules(format!("{carrier}="));
        }
        solver.for_each_letter(|a| format!("{head}{a}={a}{head}{carrier}{a}"));
        solver.rules(format!("{head}{end}={between}"));
    };
    let gives = Strings { longest: 2 * given.longest, ..given }.gaining(between, 1);
    Some(Stage::new(words, gives, oracle, solve))
}
