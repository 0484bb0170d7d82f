//! The obvious improvement on the reference: a prebuilt searcher a rule, and edits in place.

use memchr::memmem::Finder;
use strew::{Anchor, Effect, Limits, Program, Rule};

pub struct InPlace<'a>(Vec<(Rule<'a>, Finder<'a>)>);

impl<'a> InPlace<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self(program.rules().map(|rule| (rule, Finder::new(rule.left))).collect())
    }

    /// The output, unless the run meets a limit, and the steps taken.
    pub fn run(&self, input: &str, limits: Limits) -> (Option<String>, u64) {
        let (mut text, mut spent, mut steps) = (input.to_owned(), vec![false; self.0.len()], 0);
        let (max_steps, max_length) = (limits.max_steps().unwrap_or(u64::MAX), limits.max_length(input.len()));
        loop {
            let mut live = self.0.iter().zip(&mut spent).filter(|(_, spent)| !**spent);
            let found = live.find_map(|((rule, finder), spent)| {
                let at = match rule.anchor {
                    Anchor::Start => text.starts_with(rule.left).then_some(0),
                    Anchor::End => text.strip_suffix(rule.left).map(str::len),
                    _ => finder.find(text.as_bytes()),
                };
                Some((rule, spent, at?))
            });
            let Some((rule, spent, at)) = found else { return (Some(text), steps) };
            if steps == max_steps {
                return (None, steps);
            }
            (*spent, steps) = (rule.once, steps + 1);
            let stays = matches!(rule.effect, Effect::Replace | Effect::ReplaceAndHalt);
            text.replace_range(at..at + rule.left.len(), if stays { rule.right } else { "" });
            match rule.effect {
                Effect::MoveToStart => text.insert_str(0, rule.right),
                Effect::MoveToEnd => text.push_str(rule.right),
                Effect::Return => rule.right.clone_into(&mut text),
                _ => {}
            }
            if text.len() > max_length {
                return (None, steps);
            }
            if rule.effect.halts() {
                return (Some(text), steps);
            }
        }
    }
}
