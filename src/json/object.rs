//! The objects of packs, records and results.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Pairs, explain, offset_in};
use crate::judge::Case;
use crate::{Bound, Dialect, Settings, text};

/// Deeper values are refused: most JSON readers could not take them back.
const MOST_DEPTH: usize = 128;

/// A fault at a byte offset of a JSON text.
#[derive(Debug)]
pub(crate) struct JsonFault {
    pub offset: usize,
    pub message: String,
}

#[cfg(feature = "batch")]
impl JsonFault {
    pub fn line_and_column(&self, document: &[u8]) -> (usize, usize) {
        text::place_after(&document[..self.offset.min(document.len())])
    }
}

#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[cfg(feature = "batch")]
#[derive(serde::Deserialize)]
struct Bytes<'a>(#[serde(borrow)] Cow<'a, [u8]>);

type Fields<'a> = Vec<(Cow<'a, str>, &'a RawValue)>;

fn fields(text: &str) -> serde_json::Result<Fields<'_>> {
    let Pairs(pairs) = serde_json::from_str(text)?;
    Ok(pairs.into_iter().map(|(Text(name), value)| (name, value)).collect())
}

/// An object somewhere in `document`.
pub(crate) struct Object<'a> {
    document: &'a str,
    text: &'a str,
    pub fields: Fields<'a>,
}

impl<'a> Object<'a> {
    /// Reads cleaned bytes that should be one object.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, JsonFault> {
        let document = text::utf8(bytes).map_err(|error| JsonFault {
            offset: bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len()),
            message: error.to_string(),
        })?;
        if let Some(offset) = too_deep_at(bytes) {
            return Err(JsonFault {
                offset,
                message: format!("the JSON is nested past the limit of {MOST_DEPTH} levels"),
            });
        }
        if !document.trim_start().starts_with('{') {
            return Err(JsonFault { offset: 0, message: "not a JSON object: it does not start with `{`".to_owned() });
        }
        let fields = fields(document).map_err(|error| {
            let (offset, cause) = explain(document, &error);
            JsonFault { offset, message: format!("not valid JSON: {cause}") }
        })?;
        Ok(Self { document, text: document, fields })
    }

    /// A field's value. `null` counts as absent, and of two fields with one name the last counts.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.fields
            .iter()
            .rev()
            .find(|field| field.0 == name)
            .map(|field| field.1)
            .filter(|value| value.get() != "null")
    }

    /// A fault at the field `name`, or at the object if it has none.
    pub fn fault(&self, name: &str, message: String) -> JsonFault {
        let part = self.fields.iter().rev().find(|field| field.0 == name).map_or(self.text, |field| field.1.get());
        JsonFault { offset: offset_in(self.document, part), message }
    }

    /// A field of any type; `shape` describes the type to someone who got it wrong.
    pub fn value<T: Deserialize<'a>>(&self, name: &str, shape: &str) -> Result<Option<T>, JsonFault> {
        let read = |value: &'a RawValue| {
            serde_json::from_str(value.get()).map_err(|error| match error.is_data() {
                true => self.fault(name, format!("`{name}` must be {shape}")),
                false => self.fault(name, format!("`{name}` cannot be read: {}", explain(value.get(), &error).1)),
            })
        };
        self.get(name).map(read).transpose()
    }

    pub fn string(&self, name: &str) -> Result<Option<Cow<'a, str>>, JsonFault> {
        Ok(self.value(name, "a string")?.map(|Text(text)| text))
    }

    /// The first of `names` that is there, as a string.
    pub fn required(&self, names: &[&str]) -> Result<Cow<'a, str>, JsonFault> {
        self.first_of(names).map(|Text(text)| text)
    }

    /// Like [`Object::required`], but half of a surrogate pair comes through as bytes that are not UTF-8.
    #[cfg(feature = "batch")]
    pub fn required_bytes(&self, names: &[&str]) -> Result<Cow<'a, [u8]>, JsonFault> {
        self.first_of(names).map(|Bytes(bytes)| bytes)
    }

    fn first_of<T: Deserialize<'a>>(&self, names: &[&str]) -> Result<T, JsonFault> {
        let found = names.iter().find_map(|name| self.value(name, "a string").transpose());
        found.unwrap_or_else(|| Err(self.fault("", format!("the field `{}` is missing", names.join("` or `")))))
    }

    /// A list of objects, each of which may be at fault by itself.
    pub fn objects(&self, name: &str) -> Result<Option<Vec<Result<Self, JsonFault>>>, JsonFault> {
        let object = |value: &'a RawValue| {
            let mut object = Self { document: self.document, text: value.get(), fields: Vec::new() };
            let Ok(fields) = fields(value.get()) else {
                return Err(object.fault("", format!("each of `{name}` must be an object")));
            };
            object.fields = fields;
            Ok(object)
        };
        Ok(self.value::<Vec<&RawValue>>(name, "a list")?.map(|values| values.into_iter().map(object).collect()))
    }

    pub fn case(&self) -> Result<Case, JsonFault> {
        Ok(Case::new(self.required(&["input"])?, self.required(&["expected", "output"])?))
    }

    /// Reads `dialect` and the two limits, which packs and records spell differently.
    pub fn settings(&self, [max_steps, max_length]: [&str; 2], mut report: impl FnMut(JsonFault)) -> Settings {
        let mut bound = |name: &str| {
            // A data frame writes a column of whole numbers with gaps as floats.
            let written = self.get(name)?.get().trim_matches('"');
            let parsed = written.strip_suffix(".0").unwrap_or(written).parse::<Bound>();
            parsed.map_err(|_| report(self.fault(name, format!("`{name}` must be a whole number or \"none\"")))).ok()
        };
        let (max_steps, max_length) = (bound(max_steps), bound(max_length));
        let named =
            |name: Cow<'_, str>| name.parse::<Dialect>().map_err(|error| self.fault("dialect", error.to_string()));
        let dialect =
            self.string("dialect").and_then(|name| name.map(named).transpose()).map_err(report).ok().flatten();
        Settings { dialect, max_steps, max_length }
    }
}

fn too_deep_at(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'[', b'{', bytes).nth(MOST_DEPTH)?;
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    bytes.iter().position(|byte| {
        match (byte, in_string) {
            _ if escaped => escaped = false,
            (b'\\', true) => escaped = true,
            (b'"', _) => in_string = !in_string,
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MOST_DEPTH
    })
}
