//! Puzzle packs: finding them, their levels and codes, their cases, and a player's progress through them.
//!
//! A pack's files come from anything that is [`PackFiles`], and a level's cases from a [`CaseSource`]. So with the
//! feature `levels` alone, a pack needs neither a disk nor Lua:
//!
//! ```
//! use std::collections::BTreeMap;
//! use strew::pack::{Catalog, Draw, ExportedCases, Pack};
//!
//! let manifest = r#"{"id": "demo", "name": "Demo", "description": "", "levels": [
//!     {"name": "Louder", "description": "Turn a into A.", "casesFile": "upper.jsonl"}]}"#;
//! let files = [("pack.json", manifest), ("upper.jsonl", r#"{"input": "a", "expected": "A"}"#)];
//! let files: BTreeMap<String, Vec<u8>> = files.map(|(name, text)| (name.into(), text.into())).into();
//! let catalog = Catalog::from_packs([Pack::from_files("demo", files)?]);
//! let level = catalog.resolve("louder", None)?.level;
//! assert_eq!(level.cases(&ExportedCases::default(), Draw::default())?[0].expected, "A");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `packs` adds the built-in packs, and `Generator`, the source of cases that runs Lua.

#[cfg(feature = "packs")]
mod check;

#[cfg(feature = "packs")]
pub use check::Findings;

#[doc(hidden)]
pub use crate::level::parse_manifest;
pub use crate::level::{
    CaseSource, Catalog, Draw, ExportedCases, Level, LookupError, Pack, PackError, PackFiles, PackLevel, ParProof,
    parse_cases, progress,
};
#[cfg(feature = "packs")]
pub use crate::lua::{Generator, serve_generator};
