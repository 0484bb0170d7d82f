//! The lanes' strings: finding a match in each, and rewriting it.

use super::tables::{GROUP_RULES, Group, LONGEST_PATTERN, LONGEST_RIGHT, MOST_GROUPS};
use super::vector::Vector;
use crate::engine::lanes::block::{Column, LONGEST};
use crate::engine::rules::{END, START};

/// A string and its two marks.
const COLUMNS: usize = LONGEST + 2;
/// A place past a group's rules, where every table has 0.
const NO_RULE: u8 = GROUP_RULES as u8;

/// What each lane is to do in a round. All zeros do nothing.
pub(super) struct Choice<V> {
    /// The lanes that have a rule to fire.
    pub found: V,
    /// For each group that was looked at, the place of each lane's rule in it.
    places: [V; MOST_GROUPS],
    groups_used: usize,
    pub start: V,
    pub remove: V,
    pub insert: V,
    pub flags: V,
}

impl<V: Vector> Choice<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Self { found: zero, places: [zero; _], groups_used: 0, start: zero, remove: zero, insert: zero, flags: zero }
    }
}

pub(super) struct Strings<V> {
    /// Column 0 is [`START`]. Past a running lane's string there is [`END`], far enough for a shift to read from.
    columns: [V; COLUMNS + LONGEST_PATTERN],
    /// The columns that matter to lanes that are still running: an even number, from 2 to [`COLUMNS`].
    pub width: usize,
    /// For each column, the rules of one group that have matched up to it.
    seen: [V; COLUMNS],
    /// For each group, the rules that are not spent.
    live: [V; MOST_GROUPS],
}

impl<V: Vector> Strings<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { columns: [V::splat(END); _], width: 2, seen: [V::splat(0); _], live: [V::splat(u8::MAX); _] }
    }

    /// Takes its strings from `inputs`, starting at `first_lane`.
    #[inline(always)]
    pub fn load(&mut self, inputs: &[Column], first_lane: usize, lengths: V) {
        self.columns[0] = V::splat(START);
        for (column, input) in self.columns[1..].iter_mut().zip(inputs) {
            *column = V::load(&input[first_lane..]);
        }
        self.width = (inputs.len() + 2).next_multiple_of(2);
        self.width = self.width_for(lengths);
    }

    /// The columns that lanes of these lengths need. It is seldom far from the present width.
    #[inline(always)]
    pub fn width_for(&self, lengths: V) -> usize {
        let mut width = self.width;
        while lengths.exceeds(V::splat(width as u8 - 2)).bits() != 0 {
            width += 2;
        }
        while width > 2 && lengths.exceeds(V::splat(width as u8 - 4)).bits() == 0 {
            width -= 2;
        }
        width
    }

    /// Fills in `seen` and returns its last column. A rule matches where each byte of its pattern did in turn.
    #[inline(always)]
    fn scan<const DEPTH: usize>(&mut self, group: &Group) -> V {
        let mut shorter = [V::splat(0); DEPTH];
        for (rules, reaching) in shorter.iter_mut().zip(&group.reaching) {
            *rules = V::splat(!*reaching);
        }
        let (mut partial, mut seen) = (shorter, V::splat(0));
        for (&column, slot) in self.columns[..self.width].iter().zip(&mut self.seen) {
            let (low, high) = (column.low_nibbles(), column.high_nibbles());
            for at in 0..DEPTH {
                let fits = low.look_up(&group.nibbles[at][0]).and(high.look_up(&group.nibbles[at][1]));
                let fits = if at == 0 { fits } else { fits.or(shorter[at]) };
                partial[at] = if at + 1 < DEPTH { fits.and(partial[at + 1]) } else { fits };
            }
            seen = seen.or(partial[0]);
            *slot = seen;
        }
        seen
    }

    /// Picks each running lane's first rule that matches, and spends it if it is a once rule.
    #[inline(always)]
    pub fn choose(&mut self, groups: &[Group], running: V, choice: &mut Choice<V>) {
        let zero = V::splat(0);
        (choice.found, choice.start, choice.remove, choice.insert, choice.flags) = (zero, zero, zero, zero, zero);
        choice.groups_used = 0;
        for (index, group) in groups.iter().enumerate().take(MOST_GROUPS) {
            let waiting = running.without(choice.found);
            if waiting.bits() == 0 {
                break;
            }
            let matching = match group.depth {
                1 => self.scan::<1>(group),
                2 => self.scan::<2>(group),
                3 => self.scan::<3>(group),
                4 => self.scan::<4>(group),
                5 | 6 => self.scan::<6>(group),
                _ => self.scan::<LONGEST_PATTERN>(group),
            };
            let candidates = matching.and(self.live[index]).and(waiting);
            let bit = candidates.and(zero.minus(candidates));
            let none = bit.is_zero();
            let place_of_low = bit.low_nibbles().look_up(&[0, 0, 1, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]);
            let place_of_high = bit.high_nibbles().look_up(&[0, 4, 5, 0, 6, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0]);
            let place = place_of_low.or(place_of_high).or(none.and(V::splat(NO_RULE)));
            (choice.places[index], choice.groups_used) = (place, index + 1);

            // A mask is -1, so this counts the columns up to and including the end of the leftmost match.
            let mut end = V::splat(1);
            for &seen in &self.seen[..self.width] {
                end = end.minus(seen.and(bit).is_zero());
            }
            choice.start = choice.start.or(end.minus(place.look_up(&group.back)).without(none));
            choice.remove = choice.remove.or(place.look_up(&group.remove));
            choice.insert = choice.insert.or(place.look_up(&group.insert));
            choice.flags = choice.flags.or(place.look_up(&group.flags));
            choice.found = choice.found.or(waiting.without(none));
            self.live[index] = self.live[index].without(bit.and(V::splat(group.once)));
        }
    }

    /// Moves each lane's bytes from `start` on by its `distance`, a signed number.
    #[inline(always)]
    pub fn shift(&mut self, start: V, distance: V) {
        let one = V::splat(1);
        let mut pending = distance.nonzero_bits();
        while pending != 0 {
            let mut distances: Column = [0; _];
            distance.store(&mut distances);
            let step = distances[pending.trailing_zeros() as usize];
            let moving = distance.equals(V::splat(step));
            pending &= !moving.bits();
            let kept = moving.select(start.minus(one), V::splat(i8::MAX as u8));
            let span = usize::from((step as i8).unsigned_abs());
            if step as i8 > 0 {
                let mut at = V::splat(self.width as u8);
                for column in (span..self.width).rev() {
                    at = at.minus(one);
                    self.columns[column] = at.exceeds(kept).select(self.columns[column - span], self.columns[column]);
                }
            } else {
                let mut at = V::splat(0);
                for column in 1..self.width {
                    at = at.plus(one);
                    self.columns[column] = at.exceeds(kept).select(self.columns[column + span], self.columns[column]);
                }
            }
        }
    }

    /// Writes the first `count` bytes of each lane's right side at its `start`, two bytes to a pass.
    #[inline(always)]
    pub fn write(&mut self, groups: &[Group], choice: &Choice<V>, start: V, count: V) {
        for first in (0..LONGEST_RIGHT).step_by(2) {
            if count.exceeds(V::splat(first as u8)).bits() == 0 {
                break;
            }
            let (mut bytes, mut targets) = ([V::splat(0); 2], [V::splat(0); 2]);
            for (slot, offset) in (first..first + 2).enumerate() {
                for (group, &place) in groups[..choice.groups_used].iter().zip(&choice.places) {
                    bytes[slot] = bytes[slot].or(place.look_up(&group.right[offset]));
                }
                // Nothing is ever written to column 0.
                targets[slot] = start.plus(V::splat(offset as u8)).and(count.exceeds(V::splat(offset as u8)));
            }
            let mut at = V::splat(0);
            for column in &mut self.columns[1..self.width] {
                at = at.plus(V::splat(1));
                *column = at.equals(targets[1]).select(bytes[1], at.equals(targets[0]).select(bytes[0], *column));
            }
        }
    }

    #[inline(always)]
    pub fn snapshot(&self) -> [V; COLUMNS + LONGEST_PATTERN] {
        self.columns
    }

    /// The lanes whose strings are as they were in a snapshot.
    #[inline(always)]
    pub fn same_as(&self, snapshot: &[V]) -> V {
        let mut same = V::splat(u8::MAX);
        for (&column, &earlier) in self.columns[..self.width].iter().zip(snapshot) {
            same = same.and(column.equals(earlier));
        }
        same
    }

    /// The lanes whose first `lengths` bytes are those of `expected`, starting at `first_lane`.
    #[inline(always)]
    pub fn start_with(&self, expected: &[Column], first_lane: usize, lengths: V) -> V {
        let (mut same, mut at) = (V::splat(u8::MAX), V::splat(0));
        for (&column, expected) in self.columns[1..].iter().zip(expected) {
            at = at.plus(V::splat(1));
            same = same.and(column.equals(V::load(&expected[first_lane..])).or(at.exceeds(lengths)));
        }
        same
    }
}
