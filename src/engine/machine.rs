//! One run: the steps, and the counts that the limits are held against.

use super::buffer::Buffer;
use super::matcher::{Cell, Choice, Matcher};
use super::rope::{AFTER, BEFORE};
use super::rules::Rules;
use super::summary::Summary;
use super::tuning::Tuning;
use crate::{Effect, Limits, Status, Step};

/// How many cells the gap may walk for each step taken before the rope is the cheaper way to travel.
const WALK_PER_STEP: u64 = 32;

#[derive(Debug)]
pub(super) struct Machine<'a, M: Matcher> {
    pub matcher: M,
    pub buffer: &'a mut Buffer<M::Cell>,
    pub rules: &'a Rules,
    pub tuning: &'a Tuning,
    pub steps: u64,
    pub max_steps: u64,
    /// The text's length. After growth is proven endless, it includes bytes that were counted and never written.
    pub length: usize,
    pub peak_length: usize,
    pub max_length: usize,
    /// How many once rules have fired.
    pub spent: usize,
    pub status: Option<Status>,
    /// The step by which the long walks so far will have been earned.
    walks_earned_at: u64,
}

/// A step, as the searches for loops need to see it.
#[derive(Clone, Copy)]
pub(super) struct Rewrite {
    pub step: Step,
    /// The height of the left stack with the match taken off.
    pub base: usize,
}

impl<'a, M: Matcher> Machine<'a, M> {
    #[inline(always)]
    pub fn new(
        matcher: M,
        buffer: &'a mut Buffer<M::Cell>,
        (rules, tuning): (&'a Rules, &'a Tuning),
        input: impl AsRef<str>,
        limits: Limits,
    ) -> Self {
        let input = input.as_ref().as_bytes();
        buffer.configure(tuning);
        buffer.load(&matcher, input);
        Self {
            matcher,
            buffer,
            rules,
            tuning,
            steps: 0,
            max_steps: limits.max_steps().unwrap_or(u64::MAX),
            length: input.len(),
            peak_length: input.len(),
            max_length: limits.max_length(input.len()),
            spent: 0,
            status: None,
            walks_earned_at: 0,
        }
    }

    pub fn text(&mut self) -> String {
        let mut bytes = Vec::new();
        self.buffer.copy_to(&mut bytes);
        // One UTF-8 string matches in another only at character boundaries, so nothing is ever lost here.
        String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// Runs for `count` steps, or until the run ends.
    #[inline(always)]
    pub fn advance(&mut self, count: u64) {
        let stop = self.steps.saturating_add(count);
        while self.status.is_none() && self.steps < stop {
            self.sprint(stop.min(self.max_steps));
            if self.status.is_none() && self.steps < stop {
                self.step();
            }
        }
    }

    /// The hot loop: [`Machine::step`] for simple rules that match near the gap, with everything in registers.
    /// It stops at step `stop`, or before anything else, with the buffer in order.
    #[inline(always)]
    fn sprint(&mut self, stop: u64) {
        let (rules, matcher) = (self.rules, &mut self.matcher);
        let (mut left, mut right) = (self.buffer.left, self.buffer.right);
        let cells = &mut self.buffer.cells[..];
        let end = cells.len() - 1;
        // The gap shrinks by just what the text grows, so one bound stands for both the room and the limit.
        let ceiling = self.max_length.min(self.length + (right - left - 1));
        let (mut length, mut peak_length) = (self.length, self.peak_length);
        let mut allowed = stop - self.steps;
        let (mut left_top, mut right_top) = (cells[left], cells[right]);
        let mut out_of_step = false;
        'steps: while allowed > 0 {
            let (rule, wanted) = match matcher.choose(left_top, right_top) {
                Choice::Rule(rule, wanted) => (rule, wanted),
                Choice::Stale(_) => break,
                Choice::Halt => {
                    self.status = Some(Status::Halted);
                    break;
                }
            };
            let action = &rules.actions[rule];
            let (remove, insert) = (action.left_length as usize, rules.right(action));
            let new_length = length - remove + insert.len();
            if !action.simple || new_length > ceiling {
                break;
            }
            if left_top.holds(wanted) {
                let farthest = left.saturating_sub(self.tuning.long_walk);
                loop {
                    if left == farthest {
                        break 'steps;
                    }
                    let below = cells[left - 1];
                    if !below.holds(wanted) {
                        break;
                    }
                    right_top = matcher.restack(left_top, right_top);
                    (left, right, left_top) = (left - 1, right - 1, below);
                    cells[right] = right_top;
                }
            } else {
                let farthest = end.min(right + self.tuning.long_walk);
                loop {
                    if right == farthest {
                        break 'steps;
                    }
                    left_top = matcher.restack(right_top, left_top);
                    (left, right) = (left + 1, right + 1);
                    (cells[left], right_top) = (left_top, cells[right]);
                    if left_top.holds(wanted) {
                        break;
                    }
                }
            }
            let Some(base) = left.checked_sub(remove) else { break };
            (left, left_top) = (base, cells[base]);
            for &byte in insert {
                left_top = matcher.advance(left_top, byte);
                left += 1;
                cells[left] = left_top;
            }
            (length, peak_length, allowed) = (new_length, peak_length.max(new_length), allowed - 1);
            if action.once {
                matcher.spend(rule);
                self.spent += 1;
            }
            loop {
                if right == end {
                    out_of_step = true;
                    break 'steps;
                }
                let carried = matcher.advance(left_top, right_top.byte());
                if carried.state() == right_top.state() {
                    break;
                }
                (left, right, left_top) = (left + 1, right + 1, carried);
                (cells[left], right_top) = (carried, cells[right]);
            }
        }
        (self.buffer.left, self.buffer.right) = (left, right);
        (self.length, self.peak_length, self.steps) = (length, peak_length, stop - allowed);
        if out_of_step {
            self.buffer.rescan(&self.matcher);
        }
    }

    /// The rule that fires next, or `None` with the status set.
    #[inline(always)]
    pub fn choose(&mut self) -> Option<(usize, Summary)> {
        while self.status.is_none() {
            match self.matcher.choose(self.buffer.cells[self.buffer.left], self.buffer.cells[self.buffer.right]) {
                Choice::Rule(..) if self.steps == self.max_steps => self.status = Some(Status::StepLimit),
                Choice::Rule(rule, wanted) => return Some((rule, wanted)),
                Choice::Stale(stale) => self.buffer.refresh(&mut self.matcher, stale),
                Choice::Halt => self.status = Some(Status::Halted),
            }
        }
        None
    }

    /// Finds the next rewrite, and leaves the gap just after the text that it matches.
    #[inline(always)]
    pub fn locate(&mut self) -> Option<Step> {
        let (rule, wanted) = self.choose()?;
        let in_debt = self.walks_earned_at > self.steps + (self.buffer.open_cells() as u64) * 8 / WALK_PER_STEP;
        let walked = self.buffer.seek(&mut self.matcher, wanted, in_debt);
        if in_debt {
            self.walks_earned_at = 0;
        } else if walked > self.tuning.long_walk / 2 {
            self.walks_earned_at = self.walks_earned_at.max(self.steps) + walked as u64 / WALK_PER_STEP + 1;
        }
        let action = &self.rules.actions[rule];
        if action.at_end {
            self.buffer.walk_left(&self.matcher, 1);
        }
        Some(Step { rule, position: self.buffer.position() - action.left_length as usize })
    }

    /// Takes one step of any kind, unless the run has ended.
    #[inline(never)]
    pub fn step(&mut self) -> Option<Rewrite> {
        let step = self.locate()?;
        let action = &self.rules.actions[step.rule];
        let (remove, insert) = (action.left_length as usize, self.rules.right(action));
        let base = self.buffer.left.saturating_sub(remove);
        self.length = insert.len() + if action.effect == Effect::Return { 0 } else { self.length - remove };
        match action.effect {
            Effect::Replace | Effect::ReplaceAndHalt => self.buffer.replace(&self.matcher, remove, insert),
            Effect::MoveToStart | Effect::MoveToEnd => {
                self.buffer.replace(&self.matcher, remove, &[]);
                let side = if action.effect == Effect::MoveToStart { BEFORE } else { AFTER };
                self.buffer.seek_edge(&self.matcher, side, self.tuning.long_walk);
                self.buffer.replace(&self.matcher, 0, insert);
            }
            Effect::Return => self.buffer.load(&self.matcher, insert),
        }
        if action.once {
            self.matcher.spend(step.rule);
            self.spent += 1;
        }
        self.steps += 1;
        self.peak_length = self.peak_length.max(self.length);
        if self.length > self.max_length {
            self.status = Some(Status::LengthLimit);
        } else if action.effect.halts() {
            self.status = Some(Status::Halted);
        }
        Some(Rewrite { step, base })
    }
}
