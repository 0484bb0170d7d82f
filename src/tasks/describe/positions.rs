//! Steps that go by where a letter is.

use super::stage::{Stage, Strings, changed, kept, outermost, turn_into, with_replaced};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::Word;

pub fn occurrence(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letter, from, skipped) = (random.letter(given.letters), End::draw(random), random.below(3));
    let word = random.word(given.writable(), 0..=3);
    let which = from.either(["first", "second", "third"], ["last", "second-to-last", "third-to-last"])[skipped];
    let change = turn_into(&format!("the {which} `{letter}`"), word);
    let words = format!("{change}. If there is no such `{letter}`, change nothing.");
    let oracle = move |text: &str| {
        let mut places = text.match_indices(letter).map(|(at, _)| at);
        let place = if from == End::Left { places.nth(skipped) } else { places.nth_back(skipped) };
        place.map_or_else(|| text.to_owned(), |at| [&text[..at], &word, &text[at + 1..]].concat())
    };
    let step = move |seen: usize, a| {
        (changed(a == letter && seen == skipped, a, word), seen + usize::from(a == letter && seen <= skipped))
    };
    Some(Stage::new(words, given.replacing(1, word, 1), oracle, move |solver| solver.rewrite((from, 0), step)))
}

pub fn slice(random: &mut Random, given: Strings) -> Option<Stage> {
    let (from, keeps) = (End::draw(random), random.one_in(2));
    let count = if keeps { random.within(2..=6) } else { random.within(1..=4) };
    let part = outermost(from, count, "character");
    let words = match keeps {
        true => format!("Keep only the {part}, or the whole string if it is shorter."),
        false if count == 1 => format!("Delete the {part}{}.", given.if_empty(", if there is one")),
        false => format!("Delete the {part}, or the whole string if it is shorter."),
    };
    let oracle = move |text: &str| {
        let (start, end) = text.split_at(from.either(count.min(text.len()), text.len().saturating_sub(count)));
        if keeps == (from == End::Left) { start } else { end }.to_owned()
    };
    let step = move |seen: usize, a| (kept((seen < count) == keeps, a), count.min(seen + 1));
    let gives = Strings { longest: if keeps { count } else { given.longest }, ..given };
    Some(Stage::new(words, gives, oracle, move |solver| solver.rewrite((from, 0), step)))
}

pub fn stride(random: &mut Random, given: Strings) -> Option<Stage> {
    let (from, period) = (End::draw(random), random.within(2..=4));
    let (first, word) = (random.within(1..=period), random.word(given.writable(), 0..=3));
    let only = random.one_in(2).then(|| random.letter(given.letters));
    let places = format!("positions {first}, {}, {} and so on", first + period, first + 2 * period);
    let subject = only.map_or("each character".to_owned(), |letter| format!("each `{letter}` that is"));
    let words = format!(
        "Number the characters from the {}, starting at 1. {}, going by those original numbers.",
        from.either("left", "right"),
        turn_into(&format!("{subject} at one of the {places}"), word)
    );
    let oracle = move |text: &str| {
        let is_at_stride = |at: usize| from.either(at + 1, text.len() - at) % period == first % period;
        with_replaced(text, word, |at, letter| is_at_stride(at) && only.is_none_or(|only| only == letter))
    };
    let step = move |passed: usize, a| {
        (changed(passed + 1 == first && only.unwrap_or(a) == a, a, word), (passed + 1) % period)
    };
    let gives = given.replacing(1, word, given.longest.div_ceil(period));
    Some(Stage::new(words, gives, oracle, move |solver| solver.rewrite((from, 0), step)))
}

pub fn rotate(random: &mut Random, given: Strings) -> Option<Stage> {
    let (from, times) = (End::draw(random), random.within(1..=3));
    let words = format!(
        "Move the {} to the {} of the string{}.{}",
        outermost(from, 1, "character"),
        from.either("end", "start"),
        ["", ", and do that twice in all", ", and do that three times in all"][times - 1],
        given.if_empty(" An empty string stays empty.")
    );
    let oracle = move |text: &str| {
        let moved = times.checked_rem(text.len()).unwrap_or(0);
        let (start, end) = text.split_at(from.either(moved, text.len() - moved));
        [end, start].concat()
    };
    let solve = move |solver: &mut Solver| {
        for _ in 0..times {
            let carrier = solver.marker();
            if from == End::Left {
                solver.launch(carrier);
                solver.for_each_pair(|a, b| format!("{carrier}{a}{b}={b}{carrier}{a}"));
            } else {
                solver.launch_at_end(carrier);
                solver.for_each_pair(|a, b| format!("{b}{a}{carrier}={a}{carrier}{b}"));
            }
            solver.rules(format!("{carrier}="));
        }
    };
    Some(Stage::new(words, given, oracle, solve))
}

pub fn swap_ends(_: &mut Random, given: Strings) -> Option<Stage> {
    let words = "Swap the first character with the last. A string of fewer than two characters stays as it is.";
    let oracle = |text: &str| match text.len() {
        0 | 1 => text.to_owned(),
        length => [&text[length - 1..], &text[1..length - 1], &text[..1]].concat(),
    };
    let solve = |solver: &mut Solver| {
        let [out, back] = solver.markers();
        solver.launch(out);
        solver.for_each_pair(|a, b| format!("{out}{a}{b}={b}{out}{a}"));
        solver.for_each_letter(|a| format!("{a}{out}={back}{a}"));
        solver.for_each_pair(|a, b| format!("{b}{back}{a}={back}{a}{b}"));
        solver.rules(format!("{out}= {back}="));
    };
    Some(Stage::new(words.to_owned(), given, oracle, solve))
}

#[derive(Clone, Copy)]
enum AtMiddle {
    KeepBefore,
    KeepAfter,
    Insert(Word),
}

pub fn halve(random: &mut Random, given: Strings) -> Option<Stage> {
    let (word, rounds_up) = (random.word(given.writable(), 1..=2), random.one_in(2));
    let action = random.pick(&[AtMiddle::KeepBefore, AtMiddle::KeepAfter, AtMiddle::Insert(word)]);
    let (deed, gives) = match action {
        AtMiddle::KeepBefore => ("Keep only the first n characters".to_owned(), given),
        AtMiddle::KeepAfter => ("Delete the first n characters".to_owned(), given),
        AtMiddle::Insert(word) => (format!("Insert `{word}` after the first n characters"), given.gaining(word, 1)),
    };
    let words =
        format!("{deed}, where n is half the string's length, rounded {}.", if rounds_up { "up" } else { "down" });
    let oracle = move |text: &str| {
        let (before, after) = text.split_at((text.len() + usize::from(rounds_up)) / 2);
        match action {
            AtMiddle::KeepBefore => before.to_owned(),
            AtMiddle::KeepAfter => after.to_owned(),
            AtMiddle::Insert(word) => [before, &word, after].concat(),
        }
    };
    // A fast head sends a token back for every second letter, and each token moves a slow head on by one.
    let solve = move |solver: &mut Solver| {
        let [slow, token, quiet, sending] = solver.markers();
        solver.launch(format!("{slow}{}", if rounds_up { sending } else { quiet }));
        solver.for_each_letter(|a| format!("{a}{token}={token}{a} {slow}{token}{a}={a}{slow}"));
        solver.for_each_letter(|a| format!("{quiet}{a}={a}{sending} {sending}{a}={token}{a}{quiet}"));
        solver.rules(format!("{quiet}= {sending}="));
        match action {
            AtMiddle::KeepBefore => solver.for_each_letter(|a| format!("{slow}{a}={slow}")),
            AtMiddle::KeepAfter => solver.for_each_letter(|a| format!("{a}{slow}={slow}")),
            AtMiddle::Insert(word) => return solver.rules(format!("{slow}={word}")),
        }
        solver.rules(format!("{slow}="));
    };
    Some(Stage::new(words, gives, oracle, solve))
}
