//! The block solver.

fn main() {}
