//! A record and its cases in one pass over the text, which is most of what such a record costs.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::object::{Fields, Text};

/// An input and its expected output. They are borrowed from the record, unless they hold escapes.
pub(crate) struct Pair<'a>(pub Cow<'a, str>, pub Cow<'a, str>);

/// A record's fields apart from `cases`, and those.
///
/// It takes only a list of sound cases. Any fault is left for [`Object`](super::Object) to find again and to place.
#[derive(Default)]
pub(super) struct Split<'a> {
    pub fields: Fields<'a>,
    pub cases: Option<Vec<Pair<'a>>>,
}

impl<'de> Deserialize<'de> for Split<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Split<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Text(name)) = map.next_key()? {
            if name == "cases" {
                let cases = Some(map.next_value::<Vec<Pair<'de>>>()?).filter(|cases| !cases.is_empty());
                self.cases = Some(cases.ok_or_else(|| A::Error::custom("no cases"))?);
            } else {
                self.fields.push((name, map.next_value()?));
            }
        }
        Ok(self)
    }
}

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum CaseField {
    Input,
    Expected,
    Output,
    #[serde(other)]
    Other,
}

struct PairVisitor;

impl<'de> Deserialize<'de> for Pair<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(PairVisitor)
    }
}

impl<'de> Visitor<'de> for PairVisitor {
    type Value = Pair<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a case")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pair<'de>, A::Error> {
        let (mut input, mut expected, mut output) = (None, None, None);
        while let Some(field) = map.next_key()? {
            match field {
                CaseField::Input => input = Some(map.next_value::<Text<'de>>()?.0),
                CaseField::Expected => expected = Some(map.next_value::<Text<'de>>()?.0),
                CaseField::Output => output = Some(map.next_value::<Text<'de>>()?.0),
                CaseField::Other => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        let pair = input.zip(expected.or(output)).map(|(input, expected)| Pair(input, expected));
        pair.ok_or_else(|| A::Error::custom("a field is missing"))
    }
}

#[cfg(test)]
mod tests {
    use crate::json::Object;

    #[test]
    fn sound_cases_are_read_in_the_one_pass_and_as_the_general_reader_reads_them() {
        for (cases, is_quick) in [
            (r#"[{"input":"a","expected":"b"},{"output":"\u00e9\n","in\u0070ut":"","note":[1]}]"#, true),
            (r#"[{"input":"a","input":"b","output":"c","expected":"d"}],"cases":[{"input":"x","output":"y"}]"#, true),
            (r#"[{"input":"a","expected":null,"output":"c"}]"#, false),
            (r#"[["a","b"]]"#, false),
            ("[]", false),
            ("null", false),
        ] {
            let record = format!(r#"{{"id":1,"cases":{cases},"program":""}}"#);
            let (object, quick) = Object::parse_record(record.as_bytes()).unwrap();
            assert_eq!(
                (quick.is_some(), object.has("cases"), object.has("id")),
                (is_quick, !is_quick, true),
                "{cases}"
            );
            if let Some(quick) = quick {
                let general = Object::parse(record.as_bytes()).unwrap().pairs("cases").unwrap().unwrap();
                assert!(quick.iter().map(|it| (&it.0, &it.1)).eq(general.iter().map(|it| (&it.0, &it.1))));
            }
        }
    }
}
