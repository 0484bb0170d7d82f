//! A marker that walks through text which does not repeat.
//!
//! Steps depend only on the cells that they read. So a step that stays within a small window around the gap, and
//! moves that window by one cell, is a function of the window and of the cell that enters it. Remembering such
//! steps builds a transducer, in which a step costs one load.

use std::collections::HashMap;

use crate::Effect;
use crate::engine::machine::Machine;
use crate::engine::matcher::{Cell, Matcher};

/// The most cells of a window on each side of the gap.
pub const REACH: usize = 4;
const SLOT_BITS: u32 = 13;
const SLOTS: usize = 1 << SLOT_BITS;
/// Learning a step costs about what this many remembered ones save.
const STEPS_PER_LESSON: u64 = 12;
/// The lessons that an attempt may take before any has paid off.
const FREE_LESSONS: u64 = 192;

/// The cells on both sides of the gap, in the text's order, with the gap just after the next match.
type Window<C> = [C; 2 * REACH];

/// A window's number and a direction, scrambled to serve as a hash. Never 0.
type Key = u32;

#[derive(Clone, Copy, Debug, Default)]
struct Edge<C> {
    entering: C,
    leaving: C,
    from: Key,
    to: Key,
}

#[derive(Debug, Default)]
pub(super) struct Notes<C> {
    /// The count of spent once rules under which the edges hold; `None` in a new run.
    spent: Option<usize>,
    edges: Vec<Edge<C>>,
    edge_count: usize,
    numbers: HashMap<Window<C>, u32>,
    windows: Vec<Window<C>>,
}

/// The number goes in the high bits, to be read back; the low bits are spread over the slots.
fn key(number: u32, rightward: bool) -> Key {
    let own = (number + 1) << 1 | u32::from(rightward);
    own << SLOT_BITS | own.wrapping_mul(0x9E37_79B9) >> (Key::BITS - SLOT_BITS)
}

fn number_of(key: Key) -> usize {
    (key >> (SLOT_BITS + 1)) as usize - 1
}

#[inline(always)]
fn slot<C: Cell>(from: Key, entering: C) -> usize {
    (from as usize ^ (entering.digest().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS)) as usize)
        % SLOTS
}

impl<C: Cell> Notes<C> {
    pub fn start_run(&mut self) {
        self.spent = None;
    }

    fn forget(&mut self, spent: usize) {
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

    fn learn(&mut self, edge: Edge<C>) {
        let mut at = slot(edge.from, edge.entering);
        while self.edges[at].from != 0 {
            at = (at + 1) % SLOTS;
        }
        self.edges[at] = edge;
        self.edge_count += 1;
    }

    /// Takes remembered steps for as long as there are any, and returns how many and where they led.
    #[inline(always)]
    fn follow(&self, mut from: Key, most: usize, mut exchange: impl FnMut(usize, Option<C>) -> C) -> (usize, Key) {
        let edges = &self.edges[..SLOTS];
        for taken in 0..most {
            let entering = exchange(taken, None);
            let mut at = slot(from, entering);
            while (edges[at].from, edges[at].entering) != (from, entering) {
                if edges[at].from == 0 {
                    return (taken, from);
                }
                at = (at + 1) % SLOTS;
            }
            exchange(taken, Some(edges[at].leaving));
            from = edges[at].to;
        }
        (most, from)
    }
}

fn window_of<M: Matcher>(machine: &Machine<'_, M>, reach: usize) -> Option<Window<M::Cell>> {
    let buffer = &*machine.buffer;
    // A floor is never part of a window, nor the cell that enters it.
    (buffer.left > reach && buffer.right + reach < buffer.end()).then(|| {
        let mut window = Window::default();
        window[..reach].copy_from_slice(&buffer.cells[buffer.left + 1 - reach..=buffer.left]);
        window[reach..2 * reach].copy_from_slice(&buffer.cells[buffer.right..buffer.right + reach]);
        window
    })
}

/// Takes about `steps` steps, or fewer if gliding does not pay. Returns whether it did.
pub(super) fn attempt<M: Matcher>(machine: &mut Machine<'_, M>, notes: &mut Notes<M::Cell>, steps: u64) -> bool {
    let reach = (machine.rules.longest_pattern + 1).min(machine.tuning.glide_reach);
    let (mut glided, mut lessons) = (0, 0);
    while glided + lessons < steps && lessons <= FREE_LESSONS + glided / STEPS_PER_LESSON && machine.locate().is_some()
    {
        if notes.spent != Some(machine.spent) || notes.edge_count.max(notes.windows.len()) > SLOTS / 2 {
            lessons += if notes.spent.is_some() { FREE_LESSONS / 2 } else { 0 };
            notes.forget(machine.spent);
        }
        let Some(number) = window_of(machine, reach).map(|window| notes.number(window)) else {
            machine.step();
            lessons += 1;
            continue;
        };
        match glide(machine, notes, number, reach, steps - glided) {
            0 => {
                take_lesson(machine, notes, number, reach);
                lessons += 1;
            }
            taken => glided += taken as u64,
        }
        debug_assert!(machine.buffer.is_in_step(&machine.matcher));
    }
    glided > lessons * STEPS_PER_LESSON
}

#[inline(never)]
fn glide<M: Matcher>(
    machine: &mut Machine<'_, M>,
    notes: &Notes<M::Cell>,
    number: u32,
    reach: usize,
    most: u64,
) -> usize {
    let allowed = most.min(machine.max_steps - machine.steps) as usize;
    let buffer = &mut *machine.buffer;
    // The window's own cells are stale while it moves, and are written back at the end.
    let (first, last, end) = (buffer.left + 1 - reach, buffer.right + reach - 1, buffer.end());
    let cells = &mut buffer.cells[..];
    let (mut taken, mut reached) =
        notes.follow(key(number, false), allowed.min(first - 1), |taken, leaving| match leaving {
            None => cells[first - 1 - taken],
            Some(cell) => std::mem::replace(&mut cells[last - taken], cell),
        });
    if taken > 0 {
        (buffer.left, buffer.right) = (buffer.left - taken, buffer.right - taken);
    } else {
        (taken, reached) =
            notes.follow(key(number, true), allowed.min(end - 1 - last), |taken, leaving| match leaving {
                None => cells[last + 1 + taken],
                Some(cell) => std::mem::replace(&mut cells[first + taken], cell),
            });
        (buffer.left, buffer.right) = (buffer.left + taken, buffer.right + taken);
    }
    let window = &notes.windows[number_of(reached)];
    cells[buffer.left + 1 - reach..=buffer.left].copy_from_slice(&window[..reach]);
    cells[buffer.right..buffer.right + reach].copy_from_slice(&window[reach..2 * reach]);
    machine.steps += taken as u64;
    taken
}

/// Takes one real step, and remembers it if it read only the window and the cell that entered.
fn take_lesson<M: Matcher>(
    machine: &mut Machine<'_, M>,
    notes: &mut Notes<M::Cell>,
    number: u32,
    reach: usize,
) -> Option<()> {
    let buffer = &*machine.buffer;
    let (left, right, exchanges, spent) = (buffer.left, buffer.right, buffer.exchanges, machine.spent);
    let (first, last) = (left + 1 - reach, right + reach - 1);
    let (before, after) = (buffer.cells[first - 1], buffer.cells[last + 1]);
    let rewrite = machine.step()?;
    let rescanned_to = machine.buffer.right;
    let next = machine.locate()?;
    let (buffer, actions) = (&*machine.buffer, &machine.rules.actions);
    let action = &actions[rewrite.step.rule];
    let is_plain =
        action.effect == Effect::Replace && action.left_length == action.right_length && action.left_length > 0;
    if !is_plain
        || action.at_end
        || actions[next.rule].at_end
        || (buffer.exchanges, machine.spent) != (exchanges, spent)
    {
        return None;
    }
    let (rightward, entering, leaving, known) = match buffer.left as isize - left as isize {
        -1 => (false, before, buffer.cells[last], first - 1..=last),
        1 => (true, after, buffer.cells[first], first..=last + 1),
        _ => return None,
    };
    if !known.contains(&rewrite.base) || !known.contains(&rescanned_to) {
        return None;
    }
    let to = key(notes.number(window_of(machine, reach)?), rightward);
    notes.learn(Edge { entering, leaving, from: key(number, rightward), to });
    Some(())
}
