//! The strings that records usually have. A program has an escape every few bytes, and serde is slow to take each.
//!
//! Whatever is declined here is left to serde, which also finds the faults.

use crate::text::scan::length_before;

/// How many bytes come before the first quote, backslash or control character.
#[inline(always)]
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    length_before(bytes, |word| word.equal_to(b'"') | word.equal_to(b'\\') | word.below(b' '))
}

/// What a backslash and `letter` stand for, unless they start a longer escape or are none.
#[inline(always)]
fn short_escape(letter: u8) -> Option<u8> {
    if letter == b'n' {
        return Some(b'\n');
    }
    b"\"\\/bfrt".iter().position(|&known| known == letter).map(|at| b"\"\\/\x08\x0C\r\t"[at])
}

/// The length, with its quotes, of the sound string that `json` starts with.
#[inline]
pub(super) fn quoted_length(json: &[u8]) -> Option<usize> {
    let mut rest = json.strip_prefix(b"\"")?;
    loop {
        rest = match &rest[plain_length(rest)..] {
            [b'"', after @ ..] => return Some(json.len() - after.len()),
            [b'\\', b'u', after @ ..] if after.get(..4)?.iter().all(u8::is_ascii_hexdigit) => &after[4..],
            [b'\\', letter, after @ ..] if short_escape(*letter).is_some() => after,
            _ => return None,
        };
    }
}

/// The bytes that the inside of a sound string stands for, if it has only short escapes.
pub(super) fn unescaped(mut inside: &[u8]) -> Option<Vec<u8>> {
    const WORD: usize = 8;
    let (mut text, mut length) = (vec![0; inside.len()], 0);
    loop {
        let plain = length_before(inside, |word| word.equal_to(b'\\'));
        match inside.first_chunk::<WORD>() {
            // A copy of a fixed size needs no call. It fits, since the text is never longer than its escapes.
            Some(word) if plain <= WORD => text[length..length + WORD].copy_from_slice(word),
            _ => text[length..length + plain].copy_from_slice(&inside[..plain]),
        }
        length += plain;
        let [_, letter, rest @ ..] = &inside[plain..] else { break };
        text[length] = short_escape(*letter)?;
        (length, inside) = (length + 1, rest);
    }
    text.truncate(length);
    Some(text)
}

#[cfg(test)]
mod tests {
    use serde_json::value::RawValue;

    use super::*;

    #[test]
    fn every_short_string_is_read_as_serde_reads_it() {
        let parts = ["", "a=b", "é", "longer than a word", "\\n", "\\\\", "\\\"", "\\/\\b\\f\\r\\t", "\\u00e9"];
        let parts = [&parts[..], &["\\ud800", "\\u00g", "\\u", "\\x", "\\", "\"", "\t"]].concat();
        let mut taken = 0;
        for number in 0..parts.len().pow(4) {
            let inside: String = (0..4).map(|place| parts[number / parts.len().pow(place) % parts.len()]).collect();
            let json = format!("\"{inside}\"");
            let skipped = serde_json::Deserializer::from_str(&json).into_iter::<&RawValue>().next().unwrap();
            assert_eq!(quoted_length(json.as_bytes()), skipped.ok().map(|raw| raw.get().len()), "{json}");
            if quoted_length(json.as_bytes()) == Some(json.len())
                && let Some(text) = unescaped(inside.as_bytes())
            {
                assert_eq!(text, serde_json::from_str::<String>(&json).unwrap().as_bytes());
                taken += 1;
            }
        }
        assert!(taken >= 8usize.pow(4));
    }
}
