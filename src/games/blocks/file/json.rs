//! The values of a level file, each with its place.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::fault::{Cause, Unplaced};
use crate::json::{Pairs, explain, offset_in};

pub type Result<T> = std::result::Result<T, Unplaced>;

/// A value somewhere in `document`.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a str,
    text: &'a str,
}

pub struct Field<'a> {
    pub name: String,
    pub key: Node<'a>,
    pub value: Node<'a>,
}

pub struct Object<'a> {
    node: Node<'a>,
    pub fields: Vec<Field<'a>>,
}

impl<'a> Node<'a> {
    pub fn root(document: &'a str) -> Result<Self> {
        if document.trim().is_empty() {
            return Err(Unplaced { offset: 0, cause: Cause::EmptyFile });
        }
        serde_json::from_str(document).map(|raw: &RawValue| Self { document, text: raw.get() }).map_err(|error| {
            let (offset, words) = explain(document, &error);
            Unplaced { offset, cause: Cause::NotJson(words) }
        })
    }

    pub fn fault(self, cause: Cause) -> Unplaced {
        Unplaced { offset: offset_in(self.document, self.text), cause }
    }

    fn child(self, raw: &'a RawValue) -> Self {
        Self { text: raw.get(), ..self }
    }

    fn parse<T: Deserialize<'a>>(self, what: &'static str, shape: &'static str) -> Result<T> {
        serde_json::from_str(self.text).map_err(|_| self.fault(Cause::Shape { what, shape }))
    }

    pub fn string(self, what: &'static str) -> Result<String> {
        self.parse(what, "a string")
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// Some writers of JSON have only numbers for true and false.
    pub fn is_true(self) -> bool {
        self.text == "true" || self.text.parse() == Ok(1.0)
    }

    /// A number from 1 to `most`. Some writers of JSON spell 9 as `9.0`.
    pub fn count(self, field: &'static str, most: usize) -> Result<usize> {
        let number = self.text.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && (1.0..=most as f64).contains(it));
        number.map(|it| it as usize).ok_or_else(|| self.fault(Cause::OutOfRange { field, most }))
    }

    /// A list of one value or more.
    pub fn list(self, what: &'static str, shape: &'static str) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse(what, shape)?;
        if items.is_empty() {
            return Err(self.fault(Cause::Empty(what)));
        }
        Ok(items.into_iter().map(|raw| self.child(raw)).collect())
    }

    pub fn object(self, what: &'static str, shape: &'static str) -> Result<Object<'a>> {
        let Pairs(pairs) = self.parse(what, shape)?;
        let field = |(key, value)| {
            let key = self.child(key);
            Ok(Field { name: key.string("a field's name")?, key, value: self.child(value) })
        };
        Ok(Object { node: self, fields: pairs.into_iter().map(field).collect::<Result<_>>()? })
    }
}

impl<'a> Object<'a> {
    /// `null` counts as absent.
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.fields.iter().find(|field| field.name == name).map(|field| field.value).filter(|it| !it.is_null())
    }

    pub fn required(&self, name: &'static str) -> Result<Node<'a>> {
        self.get(name).ok_or_else(|| self.node.fault(Cause::Missing(name)))
    }

    /// Fails if a name is given twice, because readers of JSON disagree on which counts.
    pub fn distinct(&self) -> Result<&Self> {
        let mut seen = HashSet::new();
        match self.fields.iter().find(|field| !seen.insert(&field.name)) {
            Some(field) => Err(field.key.fault(Cause::Repeated(field.name.clone()))),
            None => Ok(self),
        }
    }
}
