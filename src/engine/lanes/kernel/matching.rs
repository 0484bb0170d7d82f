//! Finding each lane's next step.

use super::room::{COLUMNS, Slot};
use super::tables::{GROUP_RULES, Group, LONGEST_PATTERN, MOST_GROUPS, MOST_PAGES, PAGE_RULES, Tables};
use super::vector::Vector;

/// What each lane is to do in a round. All zeros do nothing.
pub(super) struct Choice<V> {
    /// The lanes that have a rule to fire.
    pub found: V,
    /// In the other lanes, this means nothing.
    pub start: V,
    pub remove: V,
    pub insert: V,
    pub flags: V,
}

pub(super) struct Matcher<'a> {
    pub tables: &'a Tables,
    /// For each group that has once rules, the rules that are not spent.
    pub live: &'a mut [Slot; MOST_GROUPS],
    /// For each pair of columns, the rules that have matched by its end, of the last group that a lane needed.
    pub seen: &'a mut [Slot; COLUMNS / 2],
    /// For each page that is used in this round, the place in it of each lane's rule. Other lanes have their top bit.
    pub places: &'a mut [Slot; MOST_PAGES],
    pub pages_used: usize,
}

impl Matcher<'_> {
    /// Brings back the once rules.
    #[inline(always)]
    pub fn reset<V: Vector>(&mut self) {
        for live in self.live.iter_mut().take(self.tables.groups.len()) {
            live.set(V::splat(u8::MAX));
        }
    }

    /// Picks each running lane's first rule that matches, and spends it if it is a once rule.
    #[inline(always)]
    pub fn choose<V: Vector>(&mut self, columns: &[[Slot; 2]], running: V) -> Choice<V> {
        let (zero, tables) = (V::splat(0), self.tables);
        let (mut waiting, mut matching, mut at_second, mut first_of_group) = (running, zero, zero, zero);
        let mut rules_tried = 0;
        for (group, live) in tables.groups.iter().zip(self.live.iter_mut()) {
            let scan = Scan { group, columns, seen: self.seen, waiting };
            let matches = if tables.are_direct { scan.run::<true>() } else { scan.run::<false>() };
            let mut found = matches.anywhere.and(waiting);
            if group.once != 0 {
                found = found.and(live.get());
                live.set(live.get::<V>().without(found.lowest_bit().and(V::splat(group.once))));
            }
            matching = matching.or(found);
            at_second = at_second.or(matches.at_second.and(found));
            first_of_group = waiting.mix(V::splat(rules_tried as u8), first_of_group);
            waiting = waiting.and(found.is_zero());
            rules_tried += GROUP_RULES;
            if waiting.bits() == 0 {
                break;
            }
        }
        let bit = matching.lowest_bit();
        let none = bit.is_zero();
        let low = bit.low_nibbles().look_up(V::table(&[0, 0, 1, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]));
        let high = bit.high_nibbles().look_up(V::table(&[0, 4, 5, 0, 6, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0]));
        let mut number = first_of_group.or(none).or(low).or(high);

        // A mask is -1, so this counts the columns before the last one of the leftmost match.
        let mut pairs_before = zero;
        for seen in self.seen.iter().take(columns.len()) {
            pairs_before = pairs_before.minus(seen.get::<V>().and(bit).is_zero());
        }
        let start = pairs_before.plus(pairs_before).minus(at_second.and(bit).equals(bit));

        let mut choice = Choice { found: running.without(none), start, remove: zero, insert: zero, flags: zero };
        self.pages_used = rules_tried.div_ceil(PAGE_RULES);
        for (page, slot) in tables.pages.iter().zip(self.places.iter_mut()).take(self.pages_used) {
            // The number of an earlier page's rule, or of none, is negative by now.
            let place = number.or(number.exceeds(V::splat(PAGE_RULES as u8 - 1)));
            number = number.minus(V::splat(PAGE_RULES as u8));
            slot.set(place);
            choice.start = choice.start.minus(place.look_up(V::table(&page.back)));
            choice.remove = choice.remove.or(place.look_up(V::table(&page.remove)));
            choice.insert = choice.insert.or(place.look_up(V::table(&page.insert)));
            if tables.has_flags {
                choice.flags = choice.flags.or(place.look_up(V::table(&page.flags)));
            }
        }
        choice
    }

    /// Two symbols of the right side of each lane's chosen rule, from `offset` on.
    #[inline(always)]
    pub fn right<V: Vector>(&self, offset: usize) -> [V; 2] {
        let mut symbols = [V::splat(0); 2];
        for (page, place) in self.tables.pages.iter().zip(self.places.iter()).take(self.pages_used) {
            symbols[0] = symbols[0].or(place.get::<V>().look_up(V::table(&page.right[offset])));
            symbols[1] = symbols[1].or(place.get::<V>().look_up(V::table(&page.right[offset + 1])));
        }
        symbols
    }
}

/// One group's pass over the columns.
struct Scan<'a, V> {
    group: &'a Group,
    columns: &'a [[Slot; 2]],
    seen: &'a mut [Slot; COLUMNS / 2],
    /// The lanes that have no rule yet. The others keep what they have seen.
    waiting: V,
}

/// The rules of a group that match in each lane.
struct Matches<V> {
    anywhere: V,
    /// Those whose leftmost match ends in the second column of a pair.
    at_second: V,
}

impl<V: Vector> Scan<'_, V> {
    /// Also fills in `seen`.
    #[inline(always)]
    fn run<const DIRECT: bool>(self) -> Matches<V> {
        match self.group.depth {
            2 => self.run_at::<2, DIRECT>(),
            1 => self.run_at::<1, DIRECT>(),
            3 => self.run_at::<3, DIRECT>(),
            4 => self.run_at::<4, DIRECT>(),
            6 => self.run_at::<6, DIRECT>(),
            _ => self.run_at::<LONGEST_PATTERN, DIRECT>(),
        }
    }

    /// A rule matches where each byte of its pattern did in turn.
    #[inline(always)]
    fn run_at<const DEPTH: usize, const DIRECT: bool>(self) -> Matches<V> {
        let (mut tables, mut partial) = ([[V::splat(0); 2]; DEPTH], [V::splat(0); DEPTH]);
        for distance in 0..DEPTH {
            let [low, high] = &self.group.nibbles[distance];
            tables[distance] = [V::table(low), V::table(high)];
            partial[distance] = V::splat(self.group.at_start[distance]);
        }
        let (mut seen, mut at_second) = ([partial[0]; 2], V::splat(0));
        for (pair, slot) in self.columns.iter().zip(self.seen) {
            for (half, column) in pair.iter().enumerate() {
                let symbols: V = column.get();
                for (distance, &[low, high]) in tables.iter().enumerate() {
                    let fits = match DIRECT {
                        true => symbols.look_up(low),
                        false => symbols.low_nibbles().look_up(low).and(symbols.high_nibbles().look_up(high)),
                    };
                    partial[distance] = if distance + 1 < DEPTH { fits.and(partial[distance + 1]) } else { fits };
                }
                seen[half] = seen[1 - half].or(partial[0]);
            }
            at_second = at_second.or(seen[1].without(seen[0]));
            slot.set(self.waiting.mix(seen[1], slot.get()));
        }
        Matches { anywhere: seen[1], at_second }
    }
}
