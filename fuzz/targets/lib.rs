//! The fuzz targets' checks, which are shared with the tests.

#[path = "../../tests/engine/differential.rs"]
mod differential;
#[path = "../../tests/engine/properties.rs"]
pub mod properties;
