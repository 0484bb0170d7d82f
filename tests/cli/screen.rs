//! `strew screen`.
