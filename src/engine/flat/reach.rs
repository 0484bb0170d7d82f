//! How far a flat text must be read around an edit, and from its ends.

use crate::Anchor;
use crate::engine::rules::Rules;

/// The longest left side with each anchor, among the first `rules` rules.
///
/// A rule matters only when none before it matches. So a long left side far down the program costs nothing until then.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    pub rules: usize,
    pub at_start: Option<usize>,
    pub at_end: Option<usize>,
    /// Never 0.
    pub anywhere: Option<usize>,
}

impl Reach {
    /// Takes in at least the first `count` rules, and any that follow for free.
    pub fn extend(&mut self, rules: &Rules, count: usize) {
        for action in &rules.actions[self.rules..] {
            let longest = match action.anchor {
                Anchor::Start => &mut self.at_start,
                Anchor::End => &mut self.at_end,
                Anchor::Anywhere => &mut self.anywhere,
            };
            let length = Some(action.left_length as usize);
            if self.rules >= count && length > *longest {
                break;
            }
            *longest = length.max(*longest);
            self.rules += 1;
        }
    }
}
