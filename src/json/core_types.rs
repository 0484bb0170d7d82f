//! How the engine's types are written as JSON. They are defined without serde, which the engine alone does not need.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::judge::Verdict;
use crate::{Diagnostic, Dialect, Outcome, Status, Step};

macro_rules! as_name {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    )*};
}

macro_rules! as_fields {
    ($type:ident: $($field:ident),*) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut fields = serializer.serialize_struct(stringify!($type), [$(stringify!($field)),*].len())?;
                $(fields.serialize_field(stringify!($field), &self.$field)?;)*
                fields.end()
            }
        }
    };
}

as_name!(Dialect, Status, Verdict);
as_fields!(Diagnostic: line, column, message, hint, suggested_dialect);
as_fields!(Outcome: status, output, steps, peak_length);
as_fields!(Step: rule, position);
