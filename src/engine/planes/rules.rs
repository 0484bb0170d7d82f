//! A program's rules, in the terms of a grid's rows.

use crate::{Anchor, Effect, Program};

/// Stands after the last byte of each string, if a rule needs to find that place. UTF-8 never uses it.
pub(super) const END: u8 = 0xFF;

#[derive(Debug)]
pub(super) struct Rule {
    /// The rows to find, side by side.
    pub pattern: Vec<u8>,
    pub is_at_start: bool,
    /// How many of the pattern's first rows stay as they are. Then `removed` gives way to `inserted`.
    pub kept: usize,
    pub removed: Vec<u8>,
    pub inserted: Vec<u8>,
    /// What a rule that moves text, or that returns, writes afterwards.
    pub moved: Vec<u8>,
    pub effect: Effect,
    /// Its number among the once rules.
    pub once: Option<usize>,
    /// A row that this rule needs, as do all those up to the one with this index. It is usually a marker's.
    pub guard: Option<(u8, usize)>,
}

/// A program that is ready to run in planes.
#[derive(Debug)]
pub(crate) struct Rules {
    pub(super) list: Vec<Rule>,
    /// The byte of each row.
    pub(super) bytes: Vec<u8>,
    /// The row of [`END`], if it is needed.
    pub(super) end: Option<u8>,
    pub(super) once_rules: usize,
}

impl Rules {
    pub fn new(program: &Program) -> Self {
        let (mut bytes, mut rows, mut once_rules) = (Vec::new(), [None; 256], 0);
        let mut row_of = |byte: u8| {
            *rows[usize::from(byte)].get_or_insert_with(|| {
                bytes.push(byte);
                (bytes.len() - 1) as u8
            })
        };
        let needs_end = program.rules().any(|rule| rule.anchor == Anchor::End || rule.effect == Effect::MoveToEnd);
        let end = needs_end.then(|| row_of(END));
        let compile = |rule: crate::Rule<'_>| {
            let [left, right] = [rule.left, rule.right].map(|side| side.bytes().map(&mut row_of).collect::<Vec<_>>());
            let (removed, inserted, moved): (&[u8], &[u8], _) = match rule.effect {
                Effect::Replace | Effect::ReplaceAndHalt => (&left, &right, Vec::new()),
                Effect::MoveToStart | Effect::MoveToEnd => (&left, &[], right.clone()),
                Effect::Return => (&[], &[], right.clone()),
            };
            let kept = removed.iter().zip(inserted).take_while(|(old, new)| old == new).count();
            let (removed, inserted) = (&removed[kept..], &inserted[kept..]);
            let same = removed.iter().rev().zip(inserted.iter().rev()).take_while(|(old, new)| old == new).count();
            once_rules += usize::from(rule.once);
            Rule {
                pattern: left.iter().copied().chain(end.filter(|_| rule.anchor == Anchor::End)).collect(),
                is_at_start: rule.anchor == Anchor::Start || (rule.anchor == Anchor::Anywhere && left.is_empty()),
                kept,
                removed: removed[..removed.len() - same].to_vec(),
                inserted: inserted[..inserted.len() - same].to_vec(),
                moved,
                effect: rule.effect,
                once: rule.once.then(|| once_rules - 1),
                guard: None,
            }
        };
        let mut list: Vec<Rule> = program.rules().map(compile).collect();
        // For each row, the rules from the one in hand that all need it.
        let mut streaks = vec![0..0; bytes.len()];
        for (index, rule) in list.iter_mut().enumerate().rev() {
            for &row in &rule.pattern {
                let streak = &mut streaks[usize::from(row)];
                *streak = index..if streak.contains(&(index + 1)) { streak.end } else { index + 1 };
            }
            rule.guard = rule.pattern.iter().map(|&row| (row, streaks[usize::from(row)].end)).max_by_key(|it| it.1);
        }
        Self { list, bytes, end, once_rules }
    }
}
