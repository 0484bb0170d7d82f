//! `strew blaster`.
