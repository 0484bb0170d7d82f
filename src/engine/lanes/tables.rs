//! Rules as 16-entry tables, eight rules to a group and one bit each.

use crate::engine::rules::{END, pattern_marks};
use crate::{Effect, Limits, Program, Rule};

pub(super) const GROUP_RULES: usize = 8;
pub(super) const MOST_GROUPS: usize = 8;
/// A lane that picks a rule with a longer side than these is left to the engine.
pub(super) const LONGEST_PATTERN: usize = 8;
pub(super) const LONGEST_RIGHT: usize = 12;

pub(super) const TO_START: u8 = 1;
pub(super) const TO_END: u8 = 2;
pub(super) const RETURNS: u8 = 4;
pub(super) const HALTS: u8 = 8;
pub(super) const TOO_LONG: u8 = 16;

pub(super) type Table = [u8; 16];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub fn add(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.0[usize::from(byte / 64)] |= 1 << (byte % 64));
    }

    fn covers(&self, text: &str) -> bool {
        text.bytes().all(|byte| self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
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

/// A program and its limits, in the form that lanes run.
pub(super) struct Plan {
    pub groups: Vec<Group>,
    pub limits: Limits,
    /// The round at which a block is first checked for being worth its cost.
    pub first_check: u64,
}

/// `None` if there are too many rules.
pub(super) fn groups(program: &Program, mut possible: ByteSet) -> Option<Vec<Group>> {
    let count = program.rules().len().div_ceil(GROUP_RULES);
    if count > MOST_GROUPS {
        return None;
    }
    program.rules().for_each(|rule| possible.add(rule.right));
    let mut groups = Vec::with_capacity(count);
    // A rule that looks for a byte which no input has and no rule writes would only cost time.
    for (index, rule) in program.rules().filter(|rule| possible.covers(rule.left)).enumerate() {
        if index % GROUP_RULES == 0 {
            groups.push(Group::default());
        }
        groups[index / GROUP_RULES].add(index % GROUP_RULES, rule);
    }
    Some(groups)
}

impl Group {
    fn add(&mut self, place: usize, rule: Rule<'_>) {
        let bit = 1 << place;
        let (before, after) = pattern_marks(rule);
        let mut length = 0;
        for byte in after.into_iter().chain(rule.left.bytes().rev()).chain(before) {
            if length == LONGEST_PATTERN {
                self.flags[place] = TOO_LONG;
                return;
            }
            self.nibbles[length][0][usize::from(byte & 15)] |= bit;
            self.nibbles[length][1][usize::from(byte >> 4)] |= bit;
            self.reaching[length] |= bit;
            length += 1;
            self.depth = self.depth.max(length);
        }
        self.once |= if rule.once { bit } else { 0 };
        self.remove[place] = rule.left.len() as u8;
        self.back[place] = self.remove[place] + u8::from(after == Some(END));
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
