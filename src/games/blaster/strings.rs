//! Random strings of an exact length. They are ASCII, and never start or end with a space.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

const WORDS: &str = "\
    ant bat cat cod dog eel elk fig fox hen jam key map oak owl pea ram sun web yak \
    bell boat cake crab deer door fern frog gull kite lamp mint moon moss pear reed seal toad wasp wolf \
    acorn apple bread chalk cliff eagle goose grape horse lemon llama maple otter pearl quill river sheep storm \
    badger banana beetle candle cherry copper ferret garden hammer kettle meadow parrot pepper rabbit tunnel walnut \
    balloon blossom cabbage compass dolphin feather giraffe lantern lobster mammoth penguin pumpkin sparrow volcano \
    aardvark antelope broccoli cinnamon dinosaur elephant flamingo hedgehog kangaroo mushroom squirrel umbrella";
const SHORTEST_WORD: usize = 3;
const LONGEST_WORD: usize = 8;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
const DIGITS: &[u8] = b"0123456789";
/// Most of these must be escaped in a regex.
const SIGNS: &[u8] = b".*+?-/";
const SEPARATORS: &[u8] = b" -.:/";

/// Every character that a string may hold, once.
pub(super) fn alphabet() -> BTreeSet<char> {
    [LETTERS, DIGITS, SIGNS, SEPARATORS].concat().into_iter().map(char::from).collect()
}

/// The shape of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Words,
    Runs,
    Repeats,
}

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::Words, Self::Runs, Self::Repeats];

    pub(super) fn draw(self, length: usize, random: &mut Pcg64) -> String {
        match self {
            Self::Words => words(length, random),
            Self::Runs => runs(length, random),
            Self::Repeats => repeats(length, random),
        }
    }
}

/// Drawn as 32 bits, so that a seed gives the same game on every machine.
pub(super) fn between(least: usize, most: usize, random: &mut Pcg64) -> usize {
    random.gen_range(least as u32..=most as u32) as usize
}

fn one_of(characters: &[u8], random: &mut Pcg64) -> char {
    char::from(characters[between(0, characters.len() - 1, random)])
}

/// Letters at random where no word is short enough.
fn word(length: usize, random: &mut Pcg64) -> String {
    let fitting: Vec<&str> = WORDS.split(' ').filter(|word| word.len() == length).collect();
    fitting.choose(random).map_or_else(|| (0..length).map(|_| one_of(LETTERS, random)).collect(), |&it| it.to_owned())
}

fn words(length: usize, random: &mut Pcg64) -> String {
    if length <= LONGEST_WORD {
        return word(length, random);
    }
    let first = between(SHORTEST_WORD, LONGEST_WORD.min(length - SHORTEST_WORD - 1), random);
    format!("{} {}", word(first, random), words(length - first - 1, random))
}

fn runs(length: usize, random: &mut Pcg64) -> String {
    let mut text = String::new();
    while text.len() < length {
        let class = [LETTERS, LETTERS, LETTERS, DIGITS, DIGITS, SIGNS][between(0, 5, random)];
        let character = one_of(class, random);
        text.extend(std::iter::repeat_n(character, between(2, 4, random)));
    }
    text.truncate(length);
    text
}

/// Copies of a word with a separator between them, and digits to make up the length.
fn repeats(length: usize, random: &mut Pcg64) -> String {
    let longest = LONGEST_WORD.min((length - 1) / 2);
    if longest == 0 {
        return word(1, random).repeat(length);
    }
    let unit = word(between(SHORTEST_WORD.min(longest), longest, random), random);
    let copies = vec![unit.as_str(); (length + 1) / (unit.len() + 1)];
    let mut text = copies.join(&one_of(SEPARATORS, random).to_string());
    text.extend((text.len()..length).map(|_| one_of(DIGITS, random)));
    text
}

/// `text` after one small slip, which may happen to change nothing.
pub(super) fn near_miss(text: &str, random: &mut Pcg64) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let at = between(0, characters.len() - 1, random);
    let beside = if at == 0 { 1 % characters.len() } else { at - 1 };
    match between(0, 3, random) {
        0 => characters.swap(at, beside),
        1 => characters[at] = characters[beside],
        _ if characters[at].is_ascii_lowercase() => characters[at] = one_of(LETTERS, random),
        _ if characters[at].is_ascii_digit() => characters[at] = one_of(DIGITS, random),
        _ => characters[at] = one_of(SIGNS, random),
    }
    let slipped = String::from_iter(characters);
    if slipped.trim() == slipped { slipped } else { text.to_owned() }
}

/// `text` with each character in turn dropped, doubled, swapped with the next or copied over it, or changed for a like
/// or an unlike one.
pub(super) fn slips(text: &str) -> Vec<String> {
    let slips_at = |(at, character): (usize, char)| {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let class = [LETTERS, DIGITS].into_iter().find(|class| class.contains(&(character as u8))).unwrap_or(SIGNS);
        let next_in_class = class.iter().position(|&it| it == character as u8).map_or(0, |index| index + 1);
        let like = char::from(class[next_in_class % class.len()]);
        let unlike = if class == LETTERS { '0' } else { 'a' };
        let (next, rest) = after.split_at(after.chars().next().map_or(0, char::len_utf8));
        [
            format!("{before}{after}"),
            format!("{before}{character}{character}{after}"),
            format!("{before}{next}{character}{rest}"),
            format!("{before}{character}{character}{rest}"),
            format!("{before}{like}{after}"),
            format!("{before}{unlike}{after}"),
        ]
    };
    text.char_indices().flat_map(slips_at).collect()
}

/// `text` with each piece in turn dropped or doubled: those as long as a word with its separator, and the whole.
pub(super) fn stutters(text: &str) -> Vec<String> {
    let pieces = (2..=LONGEST_WORD + 1)
        .chain([text.len()])
        .flat_map(|length| (length..=text.len()).map(move |end| (end - length, end)));
    let stutter = |(start, end)| [[&text[..start], &text[end..]].concat(), [&text[..end], &text[start..]].concat()];
    pieces.flat_map(stutter).filter(|text| !text.is_empty()).collect()
}

/// Something other than `attack` that its two halves make. The cut is at a seam, if it has one.
pub(super) fn target(attack: &str, random: &mut Pcg64) -> String {
    let bytes = attack.as_bytes();
    let is_seam = |&at: &usize| {
        let ends_run = at > 1 && bytes[at - 2] == bytes[at - 1] && bytes[at - 1] != bytes[at];
        bytes[at - 1].is_ascii_alphanumeric() && !bytes[at].is_ascii_alphanumeric()
            || ends_run && !attack.contains(' ') && bytes.get(at + 1) == Some(&bytes[at])
    };
    let seams: Vec<usize> = (1..bytes.len()).filter(is_seam).collect();
    let (head, tail) = attack.split_at(seams.choose(random).copied().unwrap_or(bytes.len() / 2));
    let tail = tail.trim_start();
    match between(0, 3, random) {
        0 => format!("{tail},{head}"),
        1 => format!("<{head}>"),
        2 => format!("{head}={tail}"),
        _ => format!("{tail}!"),
    }
}
