//! The naive interpreter. It defines what a program means, and the engine is tested against it.

use crate::{Anchor, Effect, Limits, Outcome, Program, Rule, Status, Step};

/// Runs `program` on `input`, searching the whole string for each rule at each step.
///
/// ```
/// use strew::{Dialect, Limits, Program, reference};
///
/// let program = Program::parse("ba=ab", Dialect::Stringer)?;
/// assert_eq!(reference::run(&program, "baba", Limits::default()).output.as_deref(), Some("aabb"));
/// # Ok::<(), strew::ParseError>(())
/// ```
pub fn run(program: &Program, input: &str, limits: Limits) -> Outcome {
    run_observed(program, input, limits, |_| {})
}

/// Like [`run`], and shows each rewrite to `observe`.
pub fn run_observed(program: &Program, input: &str, limits: Limits, mut observe: impl FnMut(Step)) -> Outcome {
    let mut text = input.to_owned();
    let mut spent = vec![false; program.rules().len()];
    let (mut steps, mut peak_length) = (0, text.len());
    loop {
        let mut live = program.rules().enumerate().filter(|&(index, _)| !spent[index]);
        let Some((index, rule, position)) = live.find_map(|(index, rule)| Some((index, rule, find(rule, &text)?)))
        else {
            return Outcome::halted(text, steps, peak_length);
        };
        if Some(steps) == limits.max_steps() {
            return Outcome::stopped(Status::StepLimit, Some(steps));
        }
        text = rewrite(rule, &text, position);
        spent[index] = rule.once;
        steps += 1;
        peak_length = peak_length.max(text.len());
        observe(Step { rule: index, position });
        if text.len() > limits.max_length(input.len()) {
            return Outcome::stopped(Status::LengthLimit, Some(steps));
        }
        if rule.effect.halts() {
            return Outcome::halted(text, steps, peak_length);
        }
    }
}

fn find(rule: Rule<'_>, text: &str) -> Option<usize> {
    match rule.anchor {
        Anchor::Anywhere => text.find(rule.left),
        Anchor::Start => text.starts_with(rule.left).then_some(0),
        Anchor::End => text.strip_suffix(rule.left).map(str::len),
    }
}

fn rewrite(rule: Rule<'_>, text: &str, position: usize) -> String {
    let (before, after) = (&text[..position], &text[position + rule.left.len()..]);
    match rule.effect {
        Effect::Replace | Effect::ReplaceAndHalt => [before, rule.right, after].concat(),
        Effect::MoveToStart => [rule.right, before, after].concat(),
        Effect::MoveToEnd => [before, after, rule.right].concat(),
        Effect::Return => rule.right.to_owned(),
    }
}
