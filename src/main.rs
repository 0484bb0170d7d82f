//! The `strew` command.

fn main() {}
