//! `strew blocks`.
