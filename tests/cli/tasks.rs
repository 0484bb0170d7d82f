//! Tests of `tasks`.
