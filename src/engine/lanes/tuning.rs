//! The sizes that pick the lanes' paths. No choice of them changes a result.

use super::backend::Backend;
use super::kernel::tables::{MOST_DIRECT_SYMBOLS, MOST_RULES};
use super::rows::MOST_GRAMS;

/// Tests and fuzzers change these, so that small inputs cross every boundary.
#[derive(Clone, Copy, Debug)]
pub struct LaneTuning {
    /// With one that the processor lacks, no case passes in a vector.
    pub backend: Backend,
    /// The round at which lanes or rows are first checked for being worth their cost. With 0, neither is used.
    pub first_check: u64,
    /// Programs with more rules than this run in rows. At most 128.
    pub vector_rules: usize,
    /// With more symbols than this, a vector takes two look-ups to test a byte. At most 16.
    pub direct_symbols: usize,
    /// The most entries in the rows' table, if a gram has more than two bytes. At most 65,536.
    pub most_grams: usize,
    /// The steps that the engine takes on cases that pass, before the walker is tried.
    pub walker_warm_up: u64,
    /// The moves that the walker may learn before any steps have paid for them.
    pub free_new_moves: usize,
    /// How often the walker may look for a double in vain, before any have paid for that. With 0, it makes none.
    pub free_misses: u64,
    /// The moves that the walker may make for each step: about what a step of the engine costs.
    pub moves_per_step: u32,
    /// The states that fill the walker's table. Each takes 8 KiB.
    pub walker_states: usize,
}

impl Default for LaneTuning {
    fn default() -> Self {
        let backend = Backend::in_use();
        Self {
            backend,
            first_check: 96,
            vector_rules: if backend == Backend::Avx512 { MOST_RULES } else { MOST_RULES / 2 },
            direct_symbols: MOST_DIRECT_SYMBOLS,
            most_grams: MOST_GRAMS,
            walker_warm_up: 128,
            free_new_moves: 384,
            free_misses: 1024,
            moves_per_step: 12,
            walker_states: 512,
        }
    }
}
