//! The sizes that pick the lanes' paths. No choice of them changes a result.

/// Tests and fuzzers change these, so that small inputs cross every boundary.
#[derive(Clone, Copy, Debug)]
pub struct LaneTuning {
    /// The round at which a block is first checked for being worth its cost. With 0, no lanes are used.
    pub first_check: u64,
}

impl Default for LaneTuning {
    fn default() -> Self {
        Self { first_check: 96 }
    }
}
