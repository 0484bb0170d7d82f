//! A marker that walks through text which does not repeat.
//!
//! Steps depend only on the cells that they read. So a step that stays within a small window around the gap, and
//! moves that window by one cell, is a function of the window and of the cell that enters it. Recording such steps
//! builds a transducer, in which a step costs one load.
//!
//! A window is always taken with the gap just after the next match. Only steps that keep the text's length are
//! recorded, so a glide can meet the limit on steps and no other.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::Effect;
use crate::engine::machine::Machine;
use crate::engine::matcher::{Cell, Matcher};
use crate::engine::paths::Path;
use crate::engine::tape::Side::{self, Left, Right};
use crate::engine::tape::Window;
use crate::engine::tuning::GLIDE_STEPS;

/// The table is emptied when it is about half full, so a search of it always meets a free slot.
const SLOTS: usize = 2 * GLIDE_STEPS;
const SLOT_BITS: u32 = SLOTS.ilog2();
/// A step that is not in the table, a *miss*, costs about what this many glided ones save.
const STEPS_PER_MISS: u64 = 12;
/// The effort of looking up a window.
const WINDOW_EFFORT: usize = 160;
/// The misses that an attempt may have before any has paid off.
const FREE_MISSES: u64 = 192;

/// A window and a direction. The default is no key, and marks a free slot.
///
/// ```text
///  31                   14    13    12                0
/// +-----------------------+--------+-------------------+
/// | window's number + 1   |  side  | hash of the rest  |
/// +-----------------------+--------+-------------------+
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Key(u32);

impl Key {
    fn new(number: u32, towards: Side) -> Self {
        let own = (number + 1) << 1 | towards as u32;
        Self(own << SLOT_BITS | own.wrapping_mul(0x9E37_79B9) >> (u32::BITS - SLOT_BITS))
    }

    fn number(self) -> usize {
        (self.0 >> (SLOT_BITS + 1)) as usize - 1
    }

    /// Where the search for the step from this key with this cell starts.
    #[inline(always)]
    fn slot(self, entering: impl Cell) -> usize {
        let hash = entering.digest().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS);
        (self.0 as usize ^ hash as usize) % SLOTS
    }
}

/// A recorded step.
#[derive(Clone, Copy, Debug, Default)]
struct Edge<C> {
    entering: C,
    leaving: C,
    from: Key,
    to: Key,
}

#[derive(Debug, Default)]
pub(super) struct Table<C> {
    /// The count of spent once rules under which the edges hold; `None` in a new run.
    spent: Option<usize>,
    edges: Vec<Edge<C>>,
    edge_count: usize,
    numbers: HashMap<Window<C>, u32, FixedState>,
    windows: Vec<Window<C>>,
}

impl<C: Cell> Table<C> {
    pub fn start_run(&mut self) {
        self.spent = None;
    }

    fn empty(&mut self, spent: usize) {
        (self.spent, self.edge_count) = (Some(spent), 0);
        self.edges.clear();
        self.edges.resize(SLOTS, Edge::default());
        self.numbers.clear();
        self.windows.clear();
    }

    fn number(&mut self, window: Window<C>) -> u32 {
        *self.numbers.entry(window).or_insert_with(|| {
            self.windows.push(window);
            self.windows.len() as u32 - 1
        })
    }

    fn insert(&mut self, edge: Edge<C>) {
        let mut at = edge.from.slot(edge.entering);
        while self.edges[at].from != Key::default() {
            at = (at + 1) % SLOTS;
        }
        self.edges[at] = edge;
        self.edge_count += 1;
    }
}

#[inline(always)]
fn find<C: Cell>(edges: &[Edge<C>], from: Key, entering: C) -> Option<&Edge<C>> {
    let mut at = from.slot(entering);
    while (edges[at].from, edges[at].entering) != (from, entering) {
        if edges[at].from == Key::default() {
            return None;
        }
        at = (at + 1) % SLOTS;
    }
    Some(&edges[at])
}

/// Takes about `steps` steps, or fewer if gliding does not pay. Returns whether it did.
pub(super) fn attempt<M: Matcher>(machine: &mut Machine<'_, M>, table: &mut Table<M::Cell>, steps: u64) -> bool {
    let reach = (machine.rules.longest_pattern + 1).min(machine.tuning.glide_reach);
    let (mut glided, mut misses) = (0, 0);
    while glided + misses < steps && misses <= FREE_MISSES + glided / STEPS_PER_MISS && machine.locate().is_some() {
        machine.tape.effort.add(WINDOW_EFFORT);
        let is_full = table.edge_count.max(table.windows.len()) > machine.tuning.glide_steps;
        if is_full || table.spent != Some(machine.tally.spent) {
            machine.tape.count(Path::GlideTableFull, u64::from(is_full && table.spent.is_some()));
            misses += if table.spent.is_some() { FREE_MISSES / 2 } else { 0 };
            table.empty(machine.tally.spent);
            machine.tape.effort.add(SLOTS);
        }
        let Some(number) = machine.tape.window(reach).map(|window| table.number(window)) else {
            machine.step();
            misses += 1;
            continue;
        };
        match glide(machine, table, number, reach, steps - glided) {
            0 => {
                step_and_record(machine, table, number, reach);
                misses += 1;
            }
            taken => {
                glided += taken;
                machine.validate();
            }
        }
    }
    machine.tape.effort.add(3 * glided as usize);
    machine.strain += glided + misses;
    glided > misses * STEPS_PER_MISS
}

/// Takes up to `most` recorded steps in one direction, from the window with this number. Returns how many.
#[inline(never)]
fn glide<M: Matcher>(
    machine: &mut Machine<'_, M>,
    table: &Table<M::Cell>,
    number: u32,
    reach: usize,
    most: u64,
) -> u64 {
    let allowed = most.min(machine.max_steps - machine.tally.steps) as usize;
    let edges = &table.edges[..SLOTS];
    for (towards, path) in [(Left, Path::GlidedLeftStep), (Right, Path::GlidedRightStep)] {
        let mut key = Key::new(number, towards);
        let taken = machine.tape.slide(towards, reach, allowed, |entering| {
            let edge = find(edges, key, entering)?;
            key = edge.to;
            Some(edge.leaving)
        }) as u64;
        if taken > 0 {
            machine.tape.set_window(&table.windows[key.number()], reach);
            machine.tape.count(path, taken);
            machine.tally.steps += taken;
            return taken;
        }
    }
    0
}

/// Takes one real step, and records it if it read only the window and the cell that entered.
fn step_and_record<M: Matcher>(
    machine: &mut Machine<'_, M>,
    table: &mut Table<M::Cell>,
    number: u32,
    reach: usize,
) -> Option<()> {
    let (tape, spent) = (&*machine.tape, machine.tally.spent);
    let (left, right, disturbances) = (tape.height(Left), tape.height(Right), tape.disturbances());
    let neighbours = [tape.cell(Left, reach), tape.cell(Right, reach)];
    let rewrite = machine.step()?;
    let right_after_rescan = machine.tape.height(Right);
    let next = machine.locate()?;
    let (tape, actions) = (&*machine.tape, &machine.rules.actions);
    let action = &actions[rewrite.step.rule];
    let is_plain =
        action.effect == Effect::Replace && action.left_length == action.right_length && action.left_length > 0;
    let is_anchored = action.at_end || actions[next.rule].at_end;
    if !is_plain || is_anchored || (tape.disturbances(), machine.tally.spent) != (disturbances, spent) {
        return None;
    }
    let towards = match tape.height(Left) as isize - left as isize {
        -1 => Left,
        1 => Right,
        _ => return None,
    };
    // The step read down to the cell under its match, and to the cell at which its rescan stopped.
    let depths_read = [left - rewrite.base, right - right_after_rescan];
    if depths_read[towards] > reach || depths_read[towards.other()] >= reach {
        return None;
    }
    let (from, to) = (Key::new(number, towards), Key::new(table.number(tape.window(reach)?), towards));
    table.insert(Edge { entering: neighbours[towards], leaving: tape.cell(towards.other(), reach), from, to });
    Some(())
}
