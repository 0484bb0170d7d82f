//! The library: notations, the engine against the reference, and the text reader.

mod agreement;
mod conformance;
mod differential;
