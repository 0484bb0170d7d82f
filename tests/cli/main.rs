//! The binary, as its users run it.

mod blaster;
mod blocks;
mod screen;
mod support;
