//! Rules as 16-entry tables, eight rules to a group and one bit each.

use super::vector::Table;
use crate::engine::lanes::pattern::{lead_and_length, pattern};
use crate::{Effect, Rule};

pub(super) const GROUP_RULES: usize = 8;
pub(super) const MOST_GROUPS: usize = 8;
pub(in crate::engine::lanes) const MOST_RULES: usize = MOST_GROUPS * GROUP_RULES;
/// A lane that picks a rule with a longer side than these is left to the engine.
pub(super) const LONGEST_PATTERN: usize = 8;
pub(super) const LONGEST_RIGHT: usize = 12;

pub(super) const TO_START: u8 = 1;
pub(super) const TO_END: u8 = 2;
pub(super) const RETURNS: u8 = 4;
pub(super) const HALTS: u8 = 8;
pub(super) const TOO_LONG: u8 = 16;

#[derive(Clone, Debug, Default)]
pub(in crate::engine::lanes) struct Group {
    /// By distance from a pattern's last byte: the rules that allow each low nibble there, and each high nibble.
    pub nibbles: [[Table; 2]; LONGEST_PATTERN],
    /// By the same distance: the rules whose patterns reach that far.
    pub reaching: [u8; LONGEST_PATTERN],
    /// The length of the longest pattern.
    pub depth: usize,
    pub once: u8,
    /// The rest go by a rule's place in the group. This one is how far before a match's end its text starts.
    pub back: Table,
    pub remove: Table,
    pub insert: Table,
    pub flags: Table,
    pub right: [Table; LONGEST_RIGHT],
}

/// Refills `groups`. The kernel looks at no more than [`MOST_RULES`] rules.
pub(in crate::engine::lanes) fn compile<'a>(rules: impl Iterator<Item = Rule<'a>>, groups: &mut Vec<Group>) {
    groups.clear();
    for (index, rule) in rules.enumerate() {
        if index % GROUP_RULES == 0 {
            groups.push(Group::default());
        }
        groups[index / GROUP_RULES].add(index % GROUP_RULES, rule);
    }
}

impl Group {
    fn add(&mut self, place: usize, rule: Rule<'_>) {
        let bit = 1 << place;
        let (lead, length) = lead_and_length(rule);
        for (distance, byte) in pattern(rule).rev().take(LONGEST_PATTERN).enumerate() {
            self.nibbles[distance][0][usize::from(byte & 15)] |= bit;
            self.nibbles[distance][1][usize::from(byte >> 4)] |= bit;
            self.reaching[distance] |= bit;
        }
        self.depth = self.depth.max(length.min(LONGEST_PATTERN));
        if length > LONGEST_PATTERN {
            self.flags[place] = TOO_LONG;
            return;
        }
        self.once |= if rule.once { bit } else { 0 };
        self.remove[place] = rule.left.len() as u8;
        self.back[place] = (length - lead) as u8;
        self.insert[place] = rule.right.len().min(LONGEST_RIGHT) as u8;
        self.right.iter_mut().zip(rule.right.bytes()).for_each(|(table, byte)| table[place] = byte);
        self.flags[place] = match rule.effect {
            _ if rule.right.len() > LONGEST_RIGHT => TOO_LONG,
            Effect::Replace => 0,
            Effect::ReplaceAndHalt => HALTS,
            Effect::MoveToStart => TO_START,
            Effect::MoveToEnd => TO_END,
            Effect::Return => RETURNS | HALTS,
        };
    }
}
