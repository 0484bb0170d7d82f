//! Noticing programs that a teacher may want to look at.

mod hard_coded;
mod shape;
mod similar;

pub(super) use hard_coded::PublicCases;
pub(super) use shape::Shape;
pub(super) use similar::similar_groups;
