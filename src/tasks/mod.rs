//! Generated tasks, and prompts.
