//! Steps that drop some of the string.

use super::stage::{Stage, Strings, changed, every, kept, turn_into, with_replaced};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::spelt_out;

pub fn erase(random: &mut Random, given: Strings) -> Option<Stage> {
    let doomed = random.some_of(given.letters);
    let solve = move |solver: &mut Solver| match solver.can_do_without_markers() {
        true => solver.exhaust(doomed.chars().map(|a| format!("{a}=")).collect()),
        false => solver.rewrite((End::Left, ()), |(), a| (kept(!doomed.has(a), a), ())),
    };
    let gives = Strings { letters: given.letters.without(doomed), ..given };
    let oracle = move |text: &str| text.chars().filter(|&letter| !doomed.has(letter)).collect();
    Some(Stage::new(format!("Delete {}.", every(doomed)), gives, oracle, solve))
}

pub fn reduce(random: &mut Random, given: Strings) -> Option<Stage> {
    let old = random.word(given.letters, 2..=4);
    let new = random.word(given.letters, 0..=old.len() - 1);
    let words = format!(
        "{}, and repeat that until the string has no `{old}` left, counting any that are made along the way.",
        turn_into(&format!("the leftmost occurrence of `{old}`"), new)
    );
    let oracle = move |text: &str| {
        let (mut read, mut unread) = (Vec::with_capacity(text.len()), Vec::from_iter(text.bytes().rev()));
        while let Some(letter) = unread.pop() {
            read.push(letter);
            if read.ends_with(old.as_bytes()) {
                read.truncate(read.len() - old.len());
                unread.extend(new.bytes().rev());
            }
        }
        String::from_utf8(read).unwrap_or_default()
    };
    Some(Stage::new(words, given, oracle, move |solver| solver.exhaust(vec![format!("{old}={new}")])).telling(old))
}

pub fn trim(random: &mut Random, given: Strings) -> Option<Stage> {
    let doomed = random.some_of(given.letters);
    let (ends, verb): (&[End], _) =
        random.pick(&[(&[End::Left][..], "start"), (&[End::Right], "end"), (&[End::Left, End::Right], "start or end")]);
    let (place, letters) = (if ends.len() == 2 { "both ends".to_owned() } else { format!("the {verb}") }, doomed);
    let words = format!(
        "Strip {} from {place} of the string, until it does not {verb} with {}.",
        spelt_out(letters, "and"),
        spelt_out(letters, "or")
    );
    let oracle = move |text: &str| {
        let is_doomed = |letter| doomed.has(letter);
        let text = if ends.contains(&End::Left) { text.trim_start_matches(is_doomed) } else { text };
        if ends.contains(&End::Right) { text.trim_end_matches(is_doomed) } else { text }.to_owned()
    };
    let solve = move |solver: &mut Solver| {
        for &end in ends {
            solver.rewrite((end, false), |is_past, a| (kept(is_past || !doomed.has(a), a), is_past || !doomed.has(a)));
        }
    };
    Some(Stage::new(words, given, oracle, solve))
}

pub fn cut(random: &mut Random, given: Strings) -> Option<Stage> {
    let (mark, from, keeps_near_part) = (random.letter(given.letters), End::draw(random), random.one_in(2));
    let side = if keeps_near_part { from.either("before", "after") } else { from.either("after", "before") };
    let otherwise = if keeps_near_part { "keep the whole string" } else { "the result is the empty string" };
    let words = format!(
        "Keep only what comes {side} the {} `{mark}`, without that `{mark}`. If there is no `{mark}`, {otherwise}.",
        from.either("first", "last")
    );
    let oracle = move |text: &str| {
        let (near, far) = match from {
            End::Left => text.split_once(mark).unwrap_or((text, "")),
            End::Right => text.rsplit_once(mark).map_or((text, ""), |(before, after)| (after, before)),
        };
        if keeps_near_part { near } else { far }.to_owned()
    };
    let step = move |is_past: bool, a| match is_past {
        true => (kept(!keeps_near_part, a), true),
        false => (kept(keeps_near_part && a != mark, a), a == mark),
    };
    let letters = if keeps_near_part { given.letters.without(mark.into()) } else { given.letters };
    Some(Stage::new(words, Strings { letters, ..given }, oracle, move |solver| solver.rewrite((from, false), step)))
}

pub fn limit(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letter, from, count) = (random.letter(given.letters), End::draw(random), random.within(1..=3));
    let word = random.word(given.writable(), 0..=3);
    let spared = format!("{} {}", from.either("leftmost", "rightmost"), ["one", "two", "three"][count - 1]);
    let words = format!("{}, except for the {spared} of them.", turn_into(&format!("every `{letter}`"), word));
    let oracle = move |text: &str| {
        let passed = |at: usize| from.either(&text[..at], &text[at + 1..]).matches(letter).count();
        with_replaced(text, word, |at, own| own == letter && passed(at) >= count)
    };
    let step = move |seen: usize, a| {
        (changed(a == letter && seen == count, a, word), count.min(seen + usize::from(a == letter)))
    };
    Some(Stage::new(words, given.replacing(1, word, given.longest), oracle, move |it| it.rewrite((from, 0), step)))
}

pub fn distinct(random: &mut Random, given: Strings) -> Option<Stage> {
    let from = End::draw(random);
    let words = format!(
        "Keep only the {} occurrence of each different character, and delete its other occurrences.",
        from.either("first", "last")
    );
    let oracle = move |text: &str| {
        let is_kept = |&(at, letter): &(usize, char)| from.either(text.find(letter), text.rfind(letter)) == Some(at);
        text.char_indices().filter(is_kept).map(|(_, letter)| letter).collect()
    };
    let solve = move |solver: &mut Solver| {
        for letter in given.letters.chars() {
            solver.rewrite((from, false), |is_seen, a| (kept(a != letter || !is_seen, a), is_seen || a == letter));
        }
    };
    let gives = Strings { longest: given.letters.len(), ..given };
    (given.letters.len() >= 3).then(|| Stage::new(words, gives, oracle, solve))
}
