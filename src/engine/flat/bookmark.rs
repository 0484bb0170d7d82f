//! Where the search for a rule may start, so that one which fires often does not read the same text each time.

use std::ops::Range;

use crate::engine::matcher::Summary;

/// No match of `rule`, which is a summary of one unanchored rule, starts before `offset`. The default says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmark {
    pub rule: Summary,
    pub offset: usize,
}

impl Bookmark {
    #[inline(always)]
    pub fn start_for(self, rule: Summary) -> usize {
        if rule == self.rule { self.offset } else { 0 }
    }

    /// Follows an edit that put `inserted` bytes in the place of the `removed` ones. Every new match is one of `found`,
    /// and starts at `earliest` or later.
    #[inline(always)]
    pub fn follow(&mut self, removed: Range<usize>, inserted: usize, found: Summary, earliest: usize) {
        // A summary of an earlier tier says nothing of this rule.
        let may_be_new = found.holds(self.rule) || !found.merge(self.rule).holds(self.rule);
        self.offset = if may_be_new {
            self.offset.min(earliest)
        } else if removed.end <= self.offset {
            self.offset - removed.len() + inserted
        } else {
            self.offset.min(removed.start)
        };
    }
}
