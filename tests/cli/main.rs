//! The binary as its users run it, and the parts of the library that it is built on.

mod answers;
mod batch;
mod bench;
mod blaster;
mod blocks;
mod docs;
mod domains;
mod export;
mod files;
mod front_ends;
mod grade;
mod library;
mod lua;
mod pack_tools;
mod play;
mod progress;
mod resume;
mod reward;
mod run;
mod screen;
mod search;
mod summarize;
mod support;
mod tasks;
mod verdict;
mod verify;
