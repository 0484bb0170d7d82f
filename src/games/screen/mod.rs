//! The rules of `strew screen`.
