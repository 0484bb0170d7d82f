//! The binary, as its users run it.

mod answers;
mod batch;
mod bench;
mod blaster;
mod blocks;
mod docs;
mod files;
mod lua;
mod pack_tools;
mod play;
mod progress;
mod resume;
mod run;
mod screen;
mod summarize;
mod support;
