//! The one reader: turns text as editors save it into UTF-8 with `\n` line ends.
//!
//! Byte order marks, UTF-16 with or without one, CRLF, CR CR LF and lone CRs all read as the clean file would.
//! Bytes that are not UTF-8 pass through, because only the caller knows whether they matter.

mod foreign;
mod lines;
mod reader;
pub(crate) mod scan;
mod source;

use std::borrow::Cow;
use std::io::{self, Read};

#[cfg(feature = "batch")]
pub(crate) use foreign::Foreign;
pub use lines::{Line, Lines};
pub use reader::Reader;
#[cfg(feature = "batch")]
pub(crate) use reader::without_marks;
pub use source::Source;

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Cleans text that is already in memory, copying only if it must.
///
/// ```
/// assert_eq!(&*strew::text::clean(b"\xef\xbb\xbfa=b\r\n"), b"a=b\n");
/// ```
pub fn clean(saved: &[u8]) -> Cow<'_, [u8]> {
    let marked = matches!(saved.first(), Some(0xEF | 0xFE | 0xFF));
    if !marked && memchr::memchr2(b'\r', 0, saved).is_none() {
        return Cow::Borrowed(saved);
    }
    let mut cleaned = Vec::with_capacity(saved.len());
    // Reading from a slice cannot fail.
    let _ = Reader::new(saved).read_to_end(&mut cleaned);
    Cow::Owned(cleaned)
}

/// Reads and cleans all of `source`, but stops one byte past `limit`: a longer result means that it was too long.
/// To read a program, use [`Source::read`], which remembers that.
pub fn read(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut cleaned = Vec::new();
    Reader::new(source).take((limit as u64).saturating_add(1)).read_to_end(&mut cleaned)?;
    Ok(cleaned)
}

/// Where text stops being UTF-8, and what it probably is instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text is not UTF-8 (it looks like {likely_encoding})")]
#[non_exhaustive]
pub struct NotUtf8 {
    /// The line of the first bad byte, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// A guess for the reader of the message.
    pub likely_encoding: &'static str,
}

/// Views cleaned bytes as a string.
pub fn utf8(bytes: &[u8]) -> Result<&str, NotUtf8> {
    std::str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        let (line, column) = place_after(good);
        let is_latin = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
        // Western code pages put a lone high byte among Latin letters. Cyrillic ones spend a byte from 0xC0 up on
        // every letter, and East Asian ones spend two high bytes.
        let likely_encoding = match bad {
            [0xC0..=0xFF, 0xC0..=0xFF, ..] => "Windows-1251, GBK or another legacy code page",
            [_, 0x80..=0xFF, ..] => "GBK, Shift JIS, Windows-1251 or another legacy code page",
            _ if is_latin(good.last()) || is_latin(bad.get(1)) => "Windows-1252 or Latin-1",
            _ => "Windows-1251, Windows-1252 or Latin-1",
        };
        NotUtf8 { line, column, likely_encoding }
    })
}

/// The line and column, from 1, of whatever follows `before`.
pub(crate) fn place_after(before: &[u8]) -> (usize, usize) {
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
    let characters = before[line_start..].iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
    (memchr::memchr_iter(b'\n', before).count() + 1, characters + 1)
}

/// Whether `c` takes no room on a screen, or changes how its neighbours are shown.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Spells out control and invisible characters, so that text from a stranger stays text in a terminal.
///
/// ```
/// assert_eq!(strew::text::escape("a\x1b[2J\n"), r"a\u{1b}[2J\n");
/// ```
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_invisible(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    Cow::Owned(escaped)
}
