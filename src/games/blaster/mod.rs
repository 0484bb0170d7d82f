//! The rules of `strew blaster`.
