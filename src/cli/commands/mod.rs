//! A module a command. Each has its `Args` and a `run`.

pub mod batch;
pub mod bench;
pub mod blaster;
pub mod blocks;
pub mod debug;
pub mod grade;
pub mod pack;
pub mod play;
pub mod run;
pub mod screen;
pub mod search;
pub mod summarize;
pub mod tasks;
