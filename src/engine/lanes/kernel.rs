//! The lanes' steps in AVX2. In a mask, a lane is all ones or all zeros.

use std::arch::x86_64::{
    __m256i as Vector, _mm256_add_epi8 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as unless,
    _mm256_blendv_epi8 as blend, _mm256_broadcastsi128_si256, _mm256_cmpeq_epi8 as equal, _mm256_cmpgt_epi8 as greater,
    _mm256_max_epu8 as max, _mm256_movemask_epi8, _mm256_or_si256 as or, _mm256_set1_epi8, _mm256_shuffle_epi8,
    _mm256_srli_epi16, _mm256_sub_epi8 as sub,
};

use bytemuck::cast;

use super::block::{Block, Column, LONGEST};
use super::tables::{
    Group, HALTS, LONGEST_PATTERN, LONGEST_RIGHT, MOST_GROUPS, Plan, RETURNS, TO_END, TO_START, TOO_LONG, Table,
};
use crate::engine::rules::END;
use crate::outcome::Pass;

/// A string and its two marks.
const COLUMNS: usize = LONGEST + 2;
/// Steps are counted in two bytes.
const MOST_ROUNDS: u64 = u16::MAX as u64;
/// What a step costs the engine, in the units of a column scanned for one group of rules.
const ENGINE_STEP_COST: usize = 10;
/// As an index, it looks up 0.
const NO_RULE: u8 = 0x80;

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> Vector {
    _mm256_set1_epi8(byte as i8)
}

#[inline]
#[target_feature(enable = "avx2")]
fn look_up(table: Table, indices: Vector) -> Vector {
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(table)), indices)
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes(mask: Vector) -> u32 {
    _mm256_movemask_epi8(mask) as u32
}

#[inline]
#[target_feature(enable = "avx2")]
fn has(flags: Vector, flag: u8) -> Vector {
    greater(and(flags, splat(flag)), splat(0))
}

#[inline]
#[target_feature(enable = "avx2")]
fn nibbles(bytes: Vector) -> [Vector; 2] {
    [and(bytes, splat(15)), and(_mm256_srli_epi16::<4>(bytes), splat(15))]
}

/// The columns that lanes of these lengths need, rounded up so that loops over them are easy to predict.
#[inline]
#[target_feature(enable = "avx2")]
fn width_for(lengths: Vector) -> usize {
    let longest = cast::<_, Column>(lengths).into_iter().fold(0, u8::max);
    (usize::from(longest) + 2).next_multiple_of(2).min(COLUMNS)
}

/// What each lane is to do in a round. All zeros do nothing.
struct Choice {
    /// The lanes that have a rule to fire.
    found: Vector,
    /// For each group that was looked at, the place of each lane's rule in it.
    places: [Vector; MOST_GROUPS],
    groups_used: usize,
    start: Vector,
    remove: Vector,
    insert: Vector,
    flags: Vector,
}

struct Strings {
    /// Past a lane's string there is [`END`], far enough for a shift to read from.
    columns: [Vector; COLUMNS + LONGEST_PATTERN],
    /// The columns that matter to lanes that are still running.
    width: usize,
    /// For each column, the rules of one group that have matched up to it.
    seen: [Vector; COLUMNS],
    live: [Vector; MOST_GROUPS],
}

impl Strings {
    /// Fills in `seen` and returns its last column. A rule matches where each byte of its pattern did in turn.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn scan<const DEPTH: usize>(&mut self, group: &Group) -> Vector {
        let mut shorter = [splat(0); DEPTH];
        for (rules, reaching) in shorter.iter_mut().zip(&group.reaching) {
            *rules = splat(!*reaching);
        }
        let (mut partial, mut seen) = (shorter, splat(0));
        for (&column, slot) in self.columns[..self.width].iter().zip(&mut self.seen) {
            let [low, high] = nibbles(column);
            for at in 0..DEPTH {
                let fits = and(look_up(group.nibbles[at][0], low), look_up(group.nibbles[at][1], high));
                let fits = if at == 0 { fits } else { or(fits, shorter[at]) };
                partial[at] = if at + 1 < DEPTH { and(fits, partial[at + 1]) } else { fits };
            }
            seen = or(seen, partial[0]);
            *slot = seen;
        }
        seen
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn choose(&mut self, groups: &[Group], running: Vector, choice: &mut Choice) {
        let zero = splat(0);
        (choice.found, choice.start, choice.remove, choice.insert, choice.flags) = (zero, zero, zero, zero, zero);
        choice.groups_used = 0;
        for (index, group) in groups.iter().enumerate().take(MOST_GROUPS) {
            let waiting = unless(choice.found, running);
            if lanes(waiting) == 0 {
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
            let candidates = and(and(matching, self.live[index]), waiting);
            let bit = and(candidates, sub(zero, candidates));
            let none = equal(bit, zero);
            let [low, high] = nibbles(bit);
            let place_of_low = look_up([0, 0, 1, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], low);
            let place_of_high = look_up([0, 4, 5, 0, 6, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0], high);
            let place = or(or(place_of_low, place_of_high), and(none, splat(NO_RULE)));
            (choice.places[index], choice.groups_used) = (place, index + 1);

            // A mask is -1, so this counts the columns up to and including the end of the leftmost match.
            let mut end = splat(1);
            for &seen in &self.seen[..self.width] {
                end = sub(end, equal(and(seen, bit), zero));
            }
            choice.start = or(choice.start, unless(none, sub(end, look_up(group.back, place))));
            choice.remove = or(choice.remove, look_up(group.remove, place));
            choice.insert = or(choice.insert, look_up(group.insert, place));
            choice.flags = or(choice.flags, look_up(group.flags, place));
            choice.found = or(choice.found, unless(none, waiting));
            self.live[index] = unless(and(bit, splat(group.once)), self.live[index]);
        }
    }

    /// Moves each lane's bytes from `start` on by its `distance`, a signed number.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn shift(&mut self, start: Vector, distance: Vector) {
        let mut pending = !lanes(equal(distance, splat(0)));
        while pending != 0 {
            let step = cast::<_, Column>(distance)[pending.trailing_zeros() as usize];
            let moving = equal(distance, splat(step));
            pending &= !lanes(moving);
            let kept = blend(splat(i8::MAX as u8), sub(start, splat(1)), moving);
            let span = usize::from((step as i8).unsigned_abs());
            if step as i8 > 0 {
                let mut at = splat(self.width as u8);
                for column in (span..self.width).rev() {
                    at = sub(at, splat(1));
                    self.columns[column] = blend(self.columns[column], self.columns[column - span], greater(at, kept));
                }
            } else {
                let mut at = splat(0);
                for column in 1..self.width {
                    at = add(at, splat(1));
                    self.columns[column] = blend(self.columns[column], self.columns[column + span], greater(at, kept));
                }
            }
        }
    }

    /// Writes the first `count` bytes of each lane's right side at its `start`, two bytes to a pass.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn write(&mut self, groups: &[Group], choice: &Choice, start: Vector, count: Vector) {
        for first in (0..LONGEST_RIGHT).step_by(2) {
            if lanes(greater(count, splat(first as u8))) == 0 {
                break;
            }
            let (mut bytes, mut targets) = ([splat(0); 2], [splat(0); 2]);
            for (slot, offset) in (first..first + 2).enumerate() {
                for (group, &place) in groups[..choice.groups_used].iter().zip(&choice.places) {
                    bytes[slot] = or(bytes[slot], look_up(group.right[offset], place));
                }
                // Nothing is ever written to column 0.
                targets[slot] = and(add(start, splat(offset as u8)), greater(count, splat(offset as u8)));
            }
            let mut at = splat(0);
            for column in &mut self.columns[1..self.width] {
                at = add(at, splat(1));
                *column = blend(blend(*column, bytes[0], equal(at, targets[0])), bytes[1], equal(at, targets[1]));
            }
        }
    }

    /// The lanes whose strings, of these lengths, are the expected ones.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn as_expected(&self, block: &Block, lengths: Vector) -> Vector {
        let mut same = equal(lengths, cast(block.expected_lengths));
        for (at, (&column, &expected)) in self.columns.iter().zip(&block.expected).enumerate() {
            same = and(same, or(equal(column, cast(expected)), greater(splat(at as u8), lengths)));
        }
        same
    }
}

/// Fills in `passes` for the block's cases that pass, and returns how many did.
#[target_feature(enable = "avx2")]
pub(super) fn run(
    plan: &Plan,
    block: &Block,
    passes: &mut [Option<Pass>],
    halts: &mut dyn FnMut(usize) -> bool,
) -> u32 {
    let Plan { groups, limits, first_check } = plan;
    let zero = splat(0);
    let mut lengths: Vector = cast(block.input_lengths);
    let mut strings =
        Strings { columns: [splat(END); _], width: width_for(lengths), seen: [zero; _], live: [splat(u8::MAX); _] };
    for (column, &input) in strings.columns.iter_mut().zip(&block.inputs) {
        *column = cast(input);
    }
    let mut choice =
        Choice { found: zero, places: [zero; _], groups_used: 0, start: zero, remove: zero, insert: zero, flags: zero };
    let lane_numbers: Column = std::array::from_fn(|lane| lane as u8);
    let mut running = greater(splat(block.cases.len() as u8), cast(lane_numbers));
    let (mut halted, mut peaks, mut steps) = (zero, lengths, [zero; 2]);
    let longest = splat(limits.max_length(0).min(LONGEST) as u8);
    let mut next_check = *first_check;

    for round in 0..limits.max_steps().unwrap_or(u64::MAX).min(MOST_ROUNDS) {
        strings.choose(groups, running, &mut choice);
        halted = or(halted, unless(choice.found, running));
        let returning = has(choice.flags, RETURNS);
        let new_lengths = add(unless(returning, sub(lengths, choice.remove)), choice.insert);
        running = unless(or(has(choice.flags, TOO_LONG), greater(new_lengths, longest)), choice.found);
        let count = lanes(running).count_ones() as usize;
        if count == 0 {
            break;
        }
        if round == next_check {
            next_check *= 4;
            let cost = strings.width * (groups.len() + 1);
            if count * ENGINE_STEP_COST < cost || !halts(block.cases[lanes(running).trailing_zeros() as usize]) {
                break;
            }
        }
        let (remove, insert, flags) =
            (and(choice.remove, running), and(choice.insert, running), and(choice.flags, running));
        let growth = and(sub(new_lengths, lengths), running);
        let resized = lanes(equal(growth, zero)) != u32::MAX;
        let new_width = if resized { width_for(and(new_lengths, running)) } else { strings.width };
        strings.width = strings.width.max(new_width);
        let mut start = choice.start;
        if lanes(equal(flags, zero)) == u32::MAX {
            strings.shift(start, growth);
        } else {
            // A move is a removal, and then an insertion at one end. What a return leaves past its text is ignored.
            let moving = has(flags, TO_START | TO_END);
            strings.shift(start, unless(returning, sub(unless(moving, insert), remove)));
            start = blend(start, splat(1), has(flags, TO_START | RETURNS));
            start = blend(start, add(sub(lengths, remove), splat(1)), has(flags, TO_END));
            strings.shift(start, and(moving, insert));
        }
        strings.write(groups, &choice, start, insert);
        strings.width = new_width;
        lengths = add(lengths, growth);
        peaks = max(peaks, lengths);
        steps[0] = sub(steps[0], running);
        steps[1] = sub(steps[1], and(running, equal(steps[0], zero)));
        halted = or(halted, has(flags, HALTS));
        running = unless(halted, running);
    }

    let passed = lanes(and(halted, strings.as_expected(block, lengths)));
    let (peaks, [low, high]): (Column, [Column; 2]) = (cast(peaks), cast(steps));
    for (lane, &case) in block.cases.iter().enumerate().filter(|(lane, _)| passed >> lane & 1 == 1) {
        let steps = u16::from_le_bytes([low[lane], high[lane]]).into();
        passes[case] = Some(Pass { steps, peak_length: peaks[lane].into() });
    }
    passed.count_ones()
}
