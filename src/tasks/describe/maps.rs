//! Steps that replace letters or words, or add some.

use super::stage::{Stage, Strings, changed, turn_into, with_replaced};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::{Word, spelt_out};

pub fn replace(random: &mut Random, given: Strings) -> Option<Stage> {
    let (old, new) = (random.word(given.letters, 2..=3), random.word(given.writable(), 1..=4));
    let words = format!(
        "Going once from left to right, replace each occurrence of `{old}` with `{new}`. After a replacement, go on \
         from just after it, so that occurrences do not overlap and new text is never replaced."
    );
    let solve = move |solver: &mut Solver| {
        if solver.can_do_without_markers() && !new.chars().any(|a| old.has(a)) {
            return solver.exhaust(vec![format!("{old}={new}")]);
        }
        let head = solver.marker();
        solver.launch(head);
        solver.rules(format!("{head}{old}={new}{head}"));
        solver.for_each_letter(|a| format!("{head}{a}={a}{head}"));
        solver.rules(format!("{head}="));
    };
    let gives = given.replacing(old.len(), new, given.longest / old.len());
    Some(Stage::new(words, gives, move |text| text.replace(&*old, &new), solve).telling(old))
}

pub fn substitute(random: &mut Random, given: Strings) -> Option<Stage> {
    let image = |letter: char| {
        let length = random.pick(&[1, 1, 2, 2, 3]);
        (letter, if random.one_in(4) { letter.into() } else { random.word(given.writable(), length..=length) })
    };
    let images: Vec<(char, Word)> = given.letters.chars().map(image).collect();
    let changes = images.iter().filter(|(letter, image)| *image != Word::from(*letter));
    let changes: Vec<String> = changes.map(|(letter, image)| format!("every `{letter}` with `{image}`")).collect();
    let words = format!("Replace {}, all at once, so that new text is never replaced.", crate::words::listed(&changes));
    let letters = images.iter().fold(Word::default(), |letters, (_, image)| letters.union(image));
    let longest = given.longest * images.iter().map(|(_, image)| image.len()).max()?;
    let table = images.clone();
    let oracle = move |text: &str| {
        let image = |letter| table.iter().find(|entry| entry.0 == letter).map_or(Word::from(letter), |entry| entry.1);
        text.chars().map(image).fold(String::new(), |result, image| result + &image)
    };
    let solve = move |solver: &mut Solver| {
        let changes = || images.iter().filter(|(a, image)| *image != Word::from(*a));
        if solver.can_do_without_markers() && changes().all(|(a, _)| !letters.has(*a)) {
            return solver.exhaust(changes().map(|(a, image)| format!("{a}={image}")).collect());
        }
        let head = solver.marker();
        solver.launch(head);
        images.iter().for_each(|(a, image)| solver.rules(format!("{head}{a}={image}{head}")));
        solver.rules(format!("{head}="));
    };
    Some(Stage::new(words, Strings { letters, longest, ..given }, oracle, solve))
}

pub fn wrap(random: &mut Random, given: Strings) -> Option<Stage> {
    let (before, after) = (random.word(given.writable(), 0..=3), random.word(given.writable(), 0..=3));
    let words = match (before.is_empty(), after.is_empty()) {
        (true, true) => return None,
        (false, true) => format!("Put `{before}` at the start of the string."),
        (true, false) => format!("Put `{after}` at the end of the string."),
        (false, false) => format!("Put `{before}` at the start of the string, and `{after}` at its end."),
    };
    let solve = move |solver: &mut Solver| {
        if !after.is_empty() {
            solver.launch_at_end(after);
        }
        if !before.is_empty() {
            solver.launch(before);
        }
    };
    let gives = given.gaining(before, 1).gaining(after, 1);
    Some(Stage::new(words, gives, move |text| [&before, text, &after].concat(), solve))
}

pub fn neighbour(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letter, beside, from) = (random.letter(given.letters), random.some_of(given.letters), End::draw(random));
    let word = random.word(given.writable(), 0..=3);
    let subject =
        format!("every `{letter}` that comes directly {} {}", from.either("after", "before"), spelt_out(beside, "or"));
    let words = format!("{}. Choose them all before changing any.", turn_into(&subject, word));
    let oracle = move |text: &str| {
        let neighbour = |at: usize| from.either(text[..at].chars().next_back(), text[at + 1..].chars().next());
        with_replaced(text, word, |at, own| own == letter && neighbour(at).is_some_and(|other| beside.has(other)))
    };
    let step = move |is_beside: bool, a| (changed(is_beside && a == letter, a, word), beside.has(a));
    Some(Stage::new(words, given.replacing(1, word, given.longest), oracle, move |it| it.rewrite((from, false), step)))
}

pub fn separate(random: &mut Random, given: Strings) -> Option<Stage> {
    let (word, wants_equal) = (random.word(given.writable(), 1..=3), random.one_in(2));
    let words = format!(
        "Insert `{word}` between every two neighbouring characters that are {}. Choose all the places before \
         inserting anything.",
        if wants_equal { "equal" } else { "different" }
    );
    let oracle = move |text: &str| {
        let pieces = text.as_bytes().chunk_by(|first, second| (first == second) != wants_equal);
        String::from_utf8(pieces.collect::<Vec<_>>().join(word.as_bytes())).unwrap_or_default()
    };
    let step = move |last: Option<char>, a: char| match last {
        Some(last) if (last == a) == wants_equal => (format!("{word}{a}"), Some(a)),
        _ => (a.to_string(), Some(a)),
    };
    Some(Stage::new(words, given.gaining(word, given.longest), oracle, move |it| it.rewrite((End::Left, None), step)))
}

pub fn blocks(random: &mut Random, given: Strings) -> Option<Stage> {
    let (from, between) = (End::draw(random), random.word(given.writable(), 0..=1));
    let inserting = if between.is_empty() { String::new() } else { format!(" and put `{between}` between them") };
    let words = format!(
        "Split the string into pairs of characters, starting from the {}. Swap the two characters of each \
         pair{inserting}. A character that is left over at the {} stays as it is.",
        from.either("left", "right"),
        from.either("end", "start")
    );
    let oracle = move |text: &str| {
        let odd = text.len() % 2;
        let (start, end) = from.either((0, text.len() - odd), (odd, text.len()));
        let swapped = (start..end).step_by(2).flat_map(|at| [&text[at + 1..at + 2], &between, &text[at..at + 1]]);
        [&text[..start]].into_iter().chain(swapped).chain([&text[end..]]).collect()
    };
    let step = move |held: Option<char>, a| match held {
        Some(b) => (from.either(format!("{a}{between}{b}"), format!("{b}{between}{a}")), None),
        None => (String::new(), Some(a)),
    };
    let solve = move |solver: &mut Solver| solver.sweep((from, None), step, |held| held.into_iter().collect());
    Some(Stage::new(words, given.gaining(between, given.longest / 2), oracle, solve))
}
