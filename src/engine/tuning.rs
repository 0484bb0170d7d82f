//! The sizes that pick the engine's paths. No choice of them changes a result.

/// Tests and fuzzers shrink these, so that small inputs cross every boundary.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Programs with at most this many rules may use one-word cells. At most 40.
    pub narrow_rules: usize,
    /// Rules in one word of a summary, for the other programs. From 1 to 40.
    pub word_rules: usize,
    /// The most entries in a dense transition table.
    pub dense_entries: usize,
    /// Bytes in a chunk of the rope. From 1 to 88.
    pub chunk_bytes: usize,
    /// Cells in the gap buffer. At least 16 chunks' worth.
    pub window_cells: usize,
    /// A walk of the gap over more cells than this is a long one.
    pub long_walk: usize,
    /// Steps before the first search for a loop.
    pub first_probe: u64,
    /// Steps watched by a shallow probe, which finds sweeps and short loops.
    pub shallow_steps: u64,
    /// Steps before the first attempt to glide.
    pub first_glide: u64,
    /// The most cells of a glide's window on each side of the gap. From 2 to 4.
    pub glide_reach: usize,
    /// The round at which vector lanes are first checked for being worth their cost. With 0, none are used.
    pub first_lane_check: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            narrow_rules: super::summary::WORD_RULES,
            word_rules: super::summary::WORD_RULES,
            dense_entries: 4 << 20,
            chunk_bytes: super::rope::CHUNK_BYTES,
            window_cells: 1 << 15,
            long_walk: 128,
            first_probe: 160,
            shallow_steps: 32,
            first_glide: 8192,
            glide_reach: super::loops::GLIDE_REACH,
            first_lane_check: 96,
        }
    }
}
