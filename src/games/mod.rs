//! The rules of the companions, without any drawing. They serve the binary, and are not a stable interface.

pub mod blaster;
pub mod blocks;
pub mod screen;
