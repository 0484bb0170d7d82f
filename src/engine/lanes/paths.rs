//! The paths that the lanes take. Tests read their counts, since a result cannot show that a fast path works.

/// Something that the lanes may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanePath {
    /// A case that passed in a lane.
    Pass,
    /// A block ran long, and asked the engine whether one of its cases halts.
    Check,
    /// Cases that fit in lanes were left to the engine, because the program has too many rules.
    RulesOverflow,
}

impl LanePath {
    /// Every path.
    pub const ALL: &[Self] = &[Self::Pass, Self::Check, Self::RulesOverflow];
}
