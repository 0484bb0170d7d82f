//! The rounds, in each of which every running lane takes one step.

use super::grid::{COLUMNS, Columns, Row, pop_first};
use super::plane::{Lanes, Plane, Word};
use super::rules::{Rule, Rules};
use crate::Effect;

/// A longer run is left to the engine, which can prove a loop and skip a sweep.
const MOST_ROUNDS: u64 = 4096;
/// About what a step and the start of a run cost the engine, in operations on planes.
const ENGINE_STEP: u64 = 4;
const ENGINE_START: u64 = 48;
/// No round that pays takes as many operations.
const MOST_IN_ROUND: u64 = 1 << 15;

/// A rewrite that changes the length, and so must wait for the rest of the string to be shifted.
#[derive(Debug)]
struct Splice {
    lanes: Plane,
    rule: usize,
    /// Whether it writes what its rule moves, and not what it inserts.
    is_move: bool,
    column: usize,
    /// The first column that is shifted, and how far.
    tail: usize,
    growth: isize,
}

/// The kernel's memory, apart from the grid.
#[derive(Debug, Default)]
pub(super) struct Room {
    splices: Vec<Splice>,
    /// The rules that move text or return, with the lanes in which they have just fired.
    moves: Vec<(usize, Plane)>,
    spent: Vec<Plane>,
    /// For each column, the lanes that are shifted there.
    tails: Vec<Plane>,
}

/// What came of running a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ran {
    /// The lanes that halted within the limits. The others are left empty.
    pub halted: Plane,
    /// The total over those.
    pub steps: u64,
    /// The operations on planes. It is the same on every back end.
    pub effort: u64,
}

pub(super) struct Job<'a> {
    pub rules: &'a Rules,
    pub rows: &'a mut [Row],
    pub room: &'a mut Room,
    pub lanes: &'a Plane,
    pub max_steps: u64,
    /// The columns that a string may fill. At most [`COLUMNS`].
    pub width: usize,
    pub effort: u64,
    /// The lanes that have outgrown the width in this round.
    pub dropped: Plane,
}

#[inline(always)]
fn from_column(column: usize) -> Columns {
    Columns::MAX.checked_shl(column as u32).unwrap_or(0)
}

impl Row {
    #[inline(always)]
    fn put<W: Word, const N: usize>(&mut self, column: usize, lanes: Lanes<W, N>) {
        let plane = &mut self.planes[column & COLUMNS];
        (Lanes::of(plane) | lanes).store(plane);
        self.columns |= BIT[column & COLUMNS];
    }

    #[inline(always)]
    fn take<W: Word, const N: usize>(&mut self, column: usize, lanes: Lanes<W, N>) {
        self.set(column, Lanes::of(&self.planes[column & COLUMNS]) - lanes);
    }

    #[inline(always)]
    fn set<W: Word, const N: usize>(&mut self, column: usize, lanes: Lanes<W, N>) {
        lanes.store(&mut self.planes[column & COLUMNS]);
        // Whether a plane is empty cannot be predicted, so nothing branches on it.
        let bit = BIT[column & COLUMNS];
        self.columns = self.columns & !bit | bit & Columns::from(lanes.any()).wrapping_neg();
    }
}

/// A look-up is quicker than a shift of 128 bits.
static BIT: [Columns; COLUMNS + 1] = {
    let (mut bits, mut column) = ([0; _], 0);
    while column <= COLUMNS {
        bits[column] = 1 << column;
        column += 1;
    }
    bits
};

impl Job<'_> {
    #[inline(always)]
    pub fn run<W: Word, const N: usize>(mut self) -> Ran {
        self.room.spent.clear();
        self.room.spent.resize(self.rules.once_rules, Plane::EMPTY);
        self.room.tails.resize(COLUMNS + 1, Plane::EMPTY);
        self.mark_ends::<W, N>();
        let (mut halted, mut steps) = (Lanes::<W, N>::of(&Plane::EMPTY), 0);
        let mut running = Lanes::of(self.lanes) - self.reaching(self.width);
        let (mut count, mut loss) = (running.plane().count(), 0);
        for round in 0..MOST_ROUNDS {
            let before = self.effort;
            let Some((idle, stopped)) = self.round(running) else { break };
            // With no step left, only the lanes that had no match are within the limit.
            let is_last = round == self.max_steps;
            let dropped = if is_last { running - idle } else { Lanes::of(&self.dropped) };
            let (stopped, ended) = (stopped - dropped, idle | stopped | dropped);
            if ended.any() {
                let newly = idle | stopped;
                steps += round * newly.plane().count() + stopped.plane().count();
                (halted, running) = (halted | newly, running - ended);
                count = running.plane().count();
                if dropped.any() {
                    self.erase(dropped);
                    self.dropped = Plane::EMPTY;
                }
            }
            // The engine would start again, so it takes over only once the rounds have lost as much as that costs.
            loss = (loss + self.effort - before).saturating_sub(count * ENGINE_STEP);
            if count == 0 || loss > count * (ENGINE_START + round * ENGINE_STEP) {
                break;
            }
        }
        if let Some(end) = self.rules.end {
            let row = &mut self.rows[usize::from(end)];
            while row.columns != 0 {
                row.planes[pop_first(&mut row.columns)] = Plane::EMPTY;
            }
        }
        let others = Lanes::of(&Plane([u64::MAX; _])) - halted;
        if others.any() {
            self.erase(others);
        }
        Ran { halted: halted.plane(), steps, effort: self.effort }
    }

    /// Puts the mark after each string, if a rule needs it.
    #[inline(always)]
    fn mark_ends<W: Word, const N: usize>(&mut self) {
        let Some(end) = self.rules.end else { return };
        let (mut longer, mut column) = (Lanes::<W, N>::of(self.lanes), 0);
        while longer.any() {
            let mut ending = longer;
            for row in self.rows.iter().filter(|row| row.columns & BIT[column] != 0) {
                ending = ending - Lanes::of(&row.planes[column]);
            }
            self.rows[usize::from(end)].set(column, ending);
            (longer, column) = (longer - ending, column + 1);
            self.effort += self.rows.len() as u64;
        }
    }

    /// The lanes that have anything in this column, or in a later one.
    #[inline(always)]
    fn reaching<W: Word, const N: usize>(&mut self, column: usize) -> Lanes<W, N> {
        let (mut lanes, wanted) = (Lanes::of(&Plane::EMPTY), from_column(column));
        for row in self.rows.iter() {
            let mut columns = row.columns & wanted;
            while columns != 0 {
                lanes = lanes | Lanes::of(&row.planes[pop_first(&mut columns)]);
                self.effort += 1;
            }
        }
        lanes
    }

    #[inline(always)]
    fn erase<W: Word, const N: usize>(&mut self, lanes: Lanes<W, N>) {
        for row in self.rows.iter_mut() {
            let mut columns = row.columns;
            self.effort += u64::from(columns.count_ones());
            while columns != 0 {
                row.take(pop_first(&mut columns), lanes);
            }
        }
    }

    /// Returns the lanes in which no rule matched, and those in which a halting one fired. `None` means that the round
    /// was given up, and the running lanes hold nonsense.
    #[inline(always)]
    fn round<W: Word, const N: usize>(&mut self, running: Lanes<W, N>) -> Option<(Lanes<W, N>, Lanes<W, N>)> {
        let (mut idle, mut stopped) = (running, Lanes::of(&Plane::EMPTY));
        let (rules, most_effort, mut next) = (&self.rules.list[..], self.effort + MOST_IN_ROUND, 0);
        self.room.splices.clear();
        self.room.moves.clear();
        while let Some(rule) = rules.get(next) {
            let index = next;
            self.effort += 1;
            if self.effort > most_effort {
                return None;
            }
            next = match rule.guard {
                Some((row, past)) if self.rows[usize::from(row)].columns == 0 => {
                    next = past;
                    continue;
                }
                _ => next + 1,
            };
            let mut starts = Columns::MAX;
            for &row in rule.pattern.iter().rev() {
                starts = starts >> 1 & self.rows[usize::from(row)].columns;
            }
            self.effort += rule.pattern.len() as u64 / 4;
            starts &= if rule.is_at_start { 1 } else { Columns::MAX };
            if starts == 0 {
                continue;
            }
            let able = match rule.once {
                Some(once) => idle - Lanes::of(&self.room.spent[once]),
                None => idle,
            };
            if rule.once.is_some() && !able.any() {
                continue;
            }
            let Some(fired) = self.fire(index, rule, starts, able) else { continue };
            if let Some(once) = rule.once {
                (Lanes::of(&self.room.spent[once]) | fired).store(&mut self.room.spent[once]);
            }
            if rule.effect != Effect::Replace {
                stopped = if rule.effect.halts() { stopped | fired } else { stopped };
                self.room.moves.extend((rule.effect != Effect::ReplaceAndHalt).then_some((index, fired.plane())));
            }
            idle = idle - fired;
            if !idle.any() {
                break;
            }
        }
        // A second pass puts moved text in its new place.
        while self.splice::<W, N>(most_effort)? {
            self.start_moves::<W, N>();
        }
        Some((idle, stopped))
    }

    /// Fires the rule at its leftmost match in each of the `able` lanes that has one, and returns those lanes.
    #[inline(always)]
    fn fire<W: Word, const N: usize>(
        &mut self,
        index: usize,
        rule: &Rule,
        mut starts: Columns,
        able: Lanes<W, N>,
    ) -> Option<Lanes<W, N>> {
        let (mut unmatched, mut has_fired) = (able, false);
        let growth = rule.inserted.len() as isize - rule.removed.len() as isize;
        self.effort += u64::from(starts.count_ones()) * (1 + rule.pattern.len() as u64 / 2);
        while starts != 0 {
            let (start, mut lanes) = (pop_first(&mut starts), unmatched);
            for (column, &row) in (start..).zip(&rule.pattern) {
                lanes = lanes & Lanes::of(&self.rows[usize::from(row)].planes[column & COLUMNS]);
            }
            if !lanes.any() {
                continue;
            }
            (unmatched, has_fired) = (unmatched - lanes, true);
            let column = start + rule.kept;
            self.effort += (1 + rule.removed.len() + rule.inserted.len().min(COLUMNS)) as u64;
            for (column, &row) in (column..).zip(&rule.removed) {
                self.rows[usize::from(row)].take(column, lanes);
            }
            if growth == 0 {
                for (column, &row) in (column..).zip(&rule.inserted) {
                    self.rows[usize::from(row)].put(column, lanes);
                }
            } else {
                let (lanes, tail) = (lanes.plane(), column + rule.removed.len());
                self.room.splices.push(Splice { lanes, rule: index, is_move: false, column, tail, growth });
            }
        }
        if has_fired { Some(able - unmatched) } else { None }
    }

    #[inline(always)]
    fn start_moves<W: Word, const N: usize>(&mut self) {
        while let Some((index, plane)) = self.room.moves.pop() {
            let (rule, fired) = (&self.rules.list[index], Lanes::<W, N>::of(&plane));
            if rule.effect == Effect::Return {
                self.erase(fired);
            }
            let growth = rule.moved.len() as isize;
            let at = |column, lanes| Splice { lanes, rule: index, is_move: true, column, tail: column, growth };
            match self.rules.end.filter(|_| rule.effect == Effect::MoveToEnd) {
                _ if growth == 0 => {}
                None => self.room.splices.push(at(0, plane)),
                Some(end) => {
                    let row = &self.rows[usize::from(end)];
                    let mut columns = row.columns;
                    self.effort += u64::from(columns.count_ones()) * (1 + rule.moved.len().min(COLUMNS) as u64);
                    while columns != 0 {
                        let column = pop_first(&mut columns);
                        let lanes = fired & Lanes::of(&row.planes[column]);
                        if lanes.any() {
                            self.room.splices.push(at(column, lanes.plane()));
                        }
                    }
                }
            }
        }
    }

    /// Makes all the splices, a growth at a time. Returns whether any moves are waiting, or `None` to give up.
    #[inline(always)]
    fn splice<W: Word, const N: usize>(&mut self, most_effort: u64) -> Option<bool> {
        while let Some(&Splice { growth, .. }) = self.room.splices.last() {
            if self.effort > most_effort {
                return None;
            }
            self.shift::<W, N>(growth);
            let mut index = self.room.splices.len();
            self.effort += index as u64 / 2;
            while index > 0 {
                index -= 1;
                let splice = &self.room.splices[index];
                if splice.growth != growth {
                    continue;
                }
                let (rule, lanes) = (&self.rules.list[splice.rule], Lanes::<W, N>::of(&splice.lanes));
                let text = if splice.is_move { &rule.moved } else { &rule.inserted };
                if splice.column + text.len() > self.width {
                    (Lanes::of(&self.dropped) | lanes).store(&mut self.dropped);
                } else {
                    for (column, &row) in (splice.column..).zip(text) {
                        self.rows[usize::from(row)].put(column, lanes);
                    }
                }
                self.room.splices.swap_remove(index);
            }
        }
        Some(!self.room.moves.is_empty())
    }

    /// Shifts the tails of the splices that have this growth.
    #[inline(always)]
    fn shift<W: Word, const N: usize>(&mut self, growth: isize) {
        let (mut filled, mut starts) = (0, 0);
        self.rows.iter().for_each(|row| filled |= row.columns);
        let Room { splices, tails, .. } = &mut *self.room;
        for splice in splices.iter().filter(|splice| splice.growth == growth) {
            let (tail, mut lanes) = (splice.tail & COLUMNS, Lanes::<W, N>::of(&splice.lanes));
            if starts & BIT[tail] != 0 {
                lanes = lanes | Lanes::of(&tails[tail]);
            }
            lanes.store(&mut tails[tail]);
            starts |= BIT[tail];
        }
        let (first, end) = (starts.trailing_zeros() as usize, (Columns::BITS - filled.leading_zeros()) as usize);
        let mut shifted = Lanes::<W, N>::of(&Plane::EMPTY);
        for column in first..end {
            if starts & BIT[column & COLUMNS] != 0 {
                shifted = shifted | Lanes::of(&tails[column]);
            }
            shifted.store(&mut tails[column]);
        }
        self.effort += (end.saturating_sub(first) + self.rows.len()) as u64 / 2;

        let (distance, mut sources) = (growth.unsigned_abs(), from_column(first));
        if growth > 0 && end + distance > self.width {
            let room = self.width.saturating_sub(distance);
            (Lanes::of(&self.dropped) | self.reaching(room) & shifted).store(&mut self.dropped);
            sources &= !from_column(room);
        }
        let tails = &self.room.tails[..=COLUMNS];
        for row in self.rows.iter_mut() {
            let mut columns = row.columns & sources;
            self.effort += 2 * u64::from(columns.count_ones());
            // Each byte is moved out of the way before another takes its place.
            while columns != 0 {
                let column = if growth < 0 { columns.trailing_zeros() } else { columns.ilog2() } as usize & COLUMNS;
                columns ^= BIT[column];
                let here = Lanes::<W, N>::of(&row.planes[column]);
                let moving = here & Lanes::of(&tails[column]);
                row.set(column, here - moving);
                let target = column.wrapping_add_signed(growth) & COLUMNS;
                row.set(target, Lanes::of(&row.planes[target]) | moving);
            }
        }
    }
}
