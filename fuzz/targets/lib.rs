//! The fuzz targets' checks, which are shared with the tests.

#[path = "../../tests/engine/differential.rs"]
mod differential;
#[path = "../../tests/cli/grade/properties.rs"]
pub mod grading;
#[path = "../../tests/engine/lanes"]
mod lanes {
    pub mod differential;
    pub mod planes;
    pub mod trials;
}
#[path = "../../tests/engine/properties.rs"]
pub mod properties;
#[path = "../../tests/engine/search"]
mod search {
    pub mod planted;
}
#[path = "../../tests/engine/trials.rs"]
mod trials;

/// libFuzzer aborts at a panic, before a failing trial can print the command that repeats it.
pub fn unwind_on_panic() {
    drop(std::panic::take_hook());
}
