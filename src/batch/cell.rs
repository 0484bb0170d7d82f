//! Text in a cell of CSV, where a spreadsheet must never take it for a formula.

use std::borrow::Cow;

use crate::text;

/// A spreadsheet may be set to split at any of these.
pub(super) const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Escapes line breaks and the like, and puts `'` before what a spreadsheet would evaluate.
pub(super) fn encode(text: &str) -> Cow<'_, str> {
    defused(text::escape(text))
}

/// Puts `'` before what a spreadsheet would evaluate.
pub(crate) fn defused(text: Cow<'_, str>) -> Cow<'_, str> {
    if is_formula(&text) { format!("'{text}").into() } else { text }
}

/// Undoes [`encode`], except for text that looked encoded already.
pub(super) fn decode(cell: &str) -> Cow<'_, str> {
    let cell = cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell);
    let Some((before, mut rest)) = cell.split_once('\\') else { return cell.into() };
    let mut text = before.to_owned();
    loop {
        let (c, after) = escaped_character(rest).unwrap_or(('\\', rest));
        let (plain, more) = after.split_once('\\').map_or((after, None), |(plain, more)| (plain, Some(more)));
        text.push(c);
        text.push_str(plain);
        let Some(more) = more else { return text.into() };
        rest = more;
    }
}

/// The character that `text` spells after a backslash, and the rest.
fn escaped_character(text: &str) -> Option<(char, &str)> {
    let named = [('n', '\n'), ('r', '\r'), ('t', '\t')].into_iter();
    named.filter_map(|(name, c)| Some((c, text.strip_prefix(name)?))).next().or_else(|| {
        let (digits, rest) = text.strip_prefix("u{")?.split_once('}')?;
        Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?).filter(|&c| text::is_invisible(c))?, rest))
    })
}

/// Adds a row.
pub(super) fn write_row<'a>(out: &mut Vec<u8>, cells: impl Iterator<Item = &'a str>) {
    write_encoded_row(out, cells.map(encode));
}

/// Adds a row of cells that are safe already. The `csv` crate cannot quote a cell for a separator other than its own.
pub(crate) fn write_encoded_row<'a>(out: &mut Vec<u8>, cells: impl Iterator<Item = Cow<'a, str>>) {
    for (column, cell) in cells.enumerate() {
        out.extend((column > 0).then_some(b','));
        if cell.bytes().any(|byte| byte == b'"' || SEPARATORS.contains(&byte)) {
            out.extend_from_slice(format!("\"{}\"", cell.replace('"', "\"\"")).as_bytes());
        } else {
            out.extend_from_slice(cell.as_bytes());
        }
    }
    out.push(b'\n');
}

/// The same JSON, with nothing in it that [`encode`] would change.
pub(super) fn visible_json(json: &str) -> Cow<'_, str> {
    if !json.contains(text::is_invisible) {
        return json.into();
    }
    let spell = |c: char| match c {
        // These can only be white space between values.
        '\t' | '\n' | '\r' => " ".to_owned(),
        _ if text::is_invisible(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    json.chars().map(spell).collect()
}
