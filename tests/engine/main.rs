//! The library: notations, the engine against the reference, and the text reader.

mod agreement;
mod conformance;
mod differential;
mod notations;
mod properties;
mod runaways;
mod seeds;
mod text;
