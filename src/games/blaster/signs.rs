//! Splits a regex into the signs that score.
//!
//! fancy-regex's tree cannot give the points, because it drops `(?:` and holds `?` and `{0,1}`, or `\d` and `[\d]`,
//! as one kind of node. So this follows the same grammar, and leaves finding faults to fancy-regex.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    /// A character, an escape or a closing bracket.
    Plain,
    Dot,
    Bar,
    Anchor,
    Optional,
    Set,
    Group,
    /// `*` or `+`.
    Loop,
    BackReference,
    Count,
    LookAround,
    /// Flags, or the `?` or `+` that makes a repeat lazy or possessive.
    Modifier,
    /// `(?#` or the flag `x`, after which signs may be mere remarks.
    Remark,
}

impl Sign {
    pub(super) fn points(self) -> u32 {
        match self {
            Self::Plain | Self::Modifier | Self::Remark => 0,
            Self::Dot | Self::Bar | Self::Anchor | Self::Optional => 1,
            Self::Set | Self::Group | Self::Loop => 2,
            Self::BackReference | Self::Count => 5,
            Self::LookAround => 10,
        }
    }

    pub(super) fn is_repeat(self) -> bool {
        matches!(self, Self::Optional | Self::Loop | Self::Count)
    }

    fn can_be_repeated(self) -> bool {
        matches!(self, Self::Plain | Self::Dot | Self::Anchor | Self::Set | Self::BackReference)
    }
}

/// Each sign with its text. Together the texts are the whole regex, valid or not.
pub(super) fn split(regex: &str) -> Vec<(Sign, &str)> {
    let mut signs: Vec<(Sign, &str)> = Vec::new();
    let mut rest = regex;
    while let Some(first) = rest.chars().next() {
        let (previous, previous_text) = signs.last().copied().unwrap_or((Sign::Bar, ""));
        let (sign, length) = match first {
            '?' if previous.is_repeat() => (Sign::Modifier, 1),
            '+' if previous.is_repeat() || previous_text == "?" => (Sign::Modifier, 1),
            '.' => (Sign::Dot, 1),
            '|' => (Sign::Bar, 1),
            '^' | '$' => (Sign::Anchor, 1),
            '?' => (Sign::Optional, 1),
            '*' | '+' => (Sign::Loop, 1),
            '[' => (Sign::Set, set_length(rest)),
            '(' => opening(rest),
            '\\' => escape(rest),
            '{' if previous.can_be_repeated() => count_length(rest).map_or((Sign::Plain, 1), |it| (Sign::Count, it)),
            _ => (Sign::Plain, first.len_utf8()),
        };
        let (text, after) = rest.split_at(length);
        signs.push((sign, text));
        rest = after;
    }
    signs
}

/// The length of `text` up to the end of the first `close` at or after `from`, or else all of it.
fn through(text: &str, from: usize, close: char) -> usize {
    text[from..].find(close).map_or(text.len(), |at| from + at + 1)
}

fn escape(text: &str) -> (Sign, usize) {
    let plain = |characters| (Sign::Plain, text.chars().take(characters).map(char::len_utf8).sum());
    match text.as_bytes()[1..] {
        [b'0'..=b'9', ..] => (Sign::BackReference, 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count()),
        [b'k', b'<', ..] => (Sign::BackReference, through(text, 3, '>')),
        [b'k', b'\'', ..] => (Sign::BackReference, through(text, 3, '\'')),
        [b'p' | b'P' | b'x' | b'u' | b'U', b'{', ..] => (Sign::Plain, through(text, 3, '}')),
        [b'p' | b'P', ..] => plain(3),
        [b'x', ..] => plain(4),
        [b'u', ..] => plain(6),
        [b'U', ..] => plain(10),
        _ => plain(2),
    }
}

fn opening(text: &str) -> (Sign, usize) {
    match text.as_bytes()[1..] {
        [b'?', b'=' | b'!', ..] => (Sign::LookAround, 3),
        [b'?', b'<', b'=' | b'!', ..] => (Sign::LookAround, 4),
        [b'?', b'P', b'=', ..] => (Sign::BackReference, through(text, 4, ')')),
        [b'?', b'<', ..] | [b'?', b'P', b'<', ..] => (Sign::Group, through(text, 3, '>')),
        [b'?', b'\'', ..] => (Sign::Group, through(text, 3, '\'')),
        [b'?', b'>', ..] => (Sign::Group, 3),
        [b'?', b'#', ..] => (Sign::Remark, 3),
        [b'?', ..] => {
            let end = 2 + text[2..].bytes().take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'-').count();
            match text.as_bytes().get(end) {
                _ if text[..end].contains('x') => (Sign::Remark, end),
                Some(b')') => (Sign::Modifier, end + 1),
                Some(b':') => (Sign::Group, end + 1),
                _ => (Sign::Group, end),
            }
        }
        _ => (Sign::Group, 1),
    }
}

/// Sets nest, and a `]` that comes first in one is a member.
fn set_length(text: &str) -> usize {
    let mut depth = 0;
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'[' => {
                depth += 1;
                bytes.next_if(|&(_, next)| next == b'^');
                bytes.next_if(|&(_, next)| next == b']');
            }
            b']' if depth == 1 => return at + 1,
            b']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// Braces that hold anything but a count are plain characters.
fn count_length(text: &str) -> Option<usize> {
    let inside = &text[1..text.find('}')?];
    let is_number = |part: &str| !part.contains('+') && part.trim_matches(' ').parse::<usize>().is_ok();
    let is_count = match inside.split_once(',') {
        Some((least, most)) => [least, most].iter().all(|part| is_number(part) || part.trim_matches(' ').is_empty()),
        None => is_number(inside),
    };
    is_count.then_some(inside.len() + 2)
}
