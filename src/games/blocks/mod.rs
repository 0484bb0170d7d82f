//! The rules of `strew blocks`.
