//! Decoding and line ends, as a stream.

use std::io::{self, BufRead, Read};

use super::BOM;

const BLOCK: usize = 64 * 1024;
/// How much of the start of a stream is searched for signs of UTF-16.
const SAMPLE: usize = 4096;
/// Stands for broken UTF-16. It is never valid UTF-8, so callers treat both faults alike.
const BROKEN: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

/// Cleans a stream while it is read. It never waits for more input once it holds a whole line.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    encoding: Option<Encoding>,
    /// Read but not yet decoded.
    raw: Vec<u8>,
    cleaned: Vec<u8>,
    consumed: usize,
    /// CRs seen in a row. The first has already ended a line; what the others mean depends on what follows.
    returns: usize,
    /// Whether anything but byte order marks has come. A tool that adds a mark may not see that there is one.
    begun: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Wraps `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: None,
            raw: Vec::new(),
            cleaned: Vec::new(),
            consumed: 0,
            returns: 0,
            begun: false,
            ended: false,
        }
    }

    /// What can be had without waiting on the source.
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.cleaned[self.consumed..]
    }

    /// Reads once more, keeping what is buffered. Returns false if the source had already ended.
    #[cfg(feature = "batch")]
    pub(crate) fn read_ahead(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        self.refill().map(|()| true)
    }

    fn read_block(&mut self) -> io::Result<()> {
        let held = self.raw.len();
        // Most sources are small files, which should not pay for a large block.
        let block = if self.encoding.is_some() && self.cleaned.len() >= SAMPLE / 4 { BLOCK } else { SAMPLE };
        self.raw.resize(held + block, 0);
        let outcome = loop {
            match self.source.read(&mut self.raw[held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        self.raw.truncate(held + outcome.as_ref().map_or(0, |&count| count));
        self.ended = outcome? == 0;
        Ok(())
    }

    fn refill(&mut self) -> io::Result<()> {
        self.read_block()?;
        self.cleaned.drain(..std::mem::take(&mut self.consumed));
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None if self.raw.len() < 4 && !self.ended && !self.raw.ends_with(b"\n") => return Ok(()),
            None => {
                let (encoding, mark) = detect(&self.raw);
                self.raw.drain(..mark);
                *self.encoding.insert(encoding)
            }
        };
        let mut raw = std::mem::take(&mut self.raw);
        match encoding {
            // A mark may be split between two reads.
            Encoding::Utf8 if !self.begun && !self.ended && BOM.starts_with(without_marks(&raw)) => {
                raw.drain(..raw.len() - without_marks(&raw).len());
            }
            Encoding::Utf8 => {
                self.mend(&raw);
                raw.clear();
            }
            Encoding::Utf16 { big_endian } => self.mend(&decode_utf16(&mut raw, big_endian, self.ended)),
        }
        self.raw = raw;
        if self.ended {
            self.settle_returns();
        }
        Ok(())
    }

    /// Drops leading byte order marks, and makes every line end `\n`.
    fn mend(&mut self, mut text: &[u8]) {
        if !self.begun {
            text = without_marks(text);
            self.begun = !text.is_empty();
        }
        while let Some((&first, rest)) = text.split_first() {
            match (first, self.returns) {
                (b'\n', 1..) => self.returns = 0,
                (b'\r', 1) => self.returns = 2,
                (b'\r', _) => {
                    self.cleaned.push(b'\n');
                    self.returns = self.returns.max(1);
                }
                _ => {
                    self.settle_returns();
                    let (plain, rest) = text.split_at(memchr::memchr(b'\r', text).unwrap_or(text.len()));
                    self.cleaned.extend_from_slice(plain);
                    text = rest;
                    continue;
                }
            }
            text = rest;
        }
    }

    /// No LF followed the CRs, so a second one was a line end of its own.
    fn settle_returns(&mut self) {
        if std::mem::take(&mut self.returns) == 2 {
            self.cleaned.push(b'\n');
        }
    }
}

pub(crate) fn without_marks(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.strip_prefix(BOM) {
        text = rest;
    }
    text
}

/// The encoding of a stream that begins with `start`, and the length of its byte order mark.
fn detect(start: &[u8]) -> (Encoding, usize) {
    match start {
        [0xFF, 0xFE, ..] => return (Encoding::Utf16 { big_endian: false }, 2),
        [0xFE, 0xFF, ..] => return (Encoding::Utf16 { big_endian: true }, 2),
        _ if start.starts_with(BOM) => return (Encoding::Utf8, BOM.len()),
        _ => {}
    }
    let sample = &start[..start.len().min(SAMPLE)];
    let ascii_units = |zero_at: usize| {
        sample.chunks_exact(2).filter(|unit| unit[zero_at] == 0 && (1..0x80).contains(&unit[1 - zero_at])).count()
    };
    let (big, little) = (ascii_units(0), ascii_units(1));
    // A stray NUL in UTF-8 must not pass for UTF-16, while Chinese in UTF-16 has few NULs but is no UTF-8.
    let not_utf8 = std::str::from_utf8(sample).is_err_and(|error| error.error_len().is_some());
    let needed = if not_utf8 { sample.len() / 64 } else { sample.len() / 4 };
    if big.max(little) > needed { (Encoding::Utf16 { big_endian: big > little }, 0) } else { (Encoding::Utf8, 0) }
}

/// Decodes what it can of `raw`, and leaves a split character there for the next block.
fn decode_utf16(raw: &mut Vec<u8>, big_endian: bool, ended: bool) -> Vec<u8> {
    let from_bytes = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut units: Vec<u16> = raw.chunks_exact(2).map(|unit| from_bytes([unit[0], unit[1]])).collect();
    units.pop_if(|last| !ended && (0xD800..0xDC00).contains(last));
    raw.drain(..units.len() * 2);
    let mut decoded = Vec::with_capacity(units.len());
    for character in char::decode_utf16(units) {
        match character {
            Ok(character) => decoded.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(_) => decoded.push(BROKEN),
        }
    }
    if ended && raw.pop().is_some() {
        decoded.push(BROKEN);
    }
    decoded
}

impl<R: Read> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffered().is_empty() && !self.ended {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    fn consume(&mut self, count: usize) {
        self.consumed = self.cleaned.len().min(self.consumed + count);
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}
