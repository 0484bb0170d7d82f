//! A program's rules, in the terms of a grid's rows, and what can be told from them about the order of a run.

use crate::{Anchor, Effect, Program};

/// Stands after the last byte of each string, if a rule needs to find that place. UTF-8 never uses it.
const END: u8 = 0xFF;
/// Finding the rules that can be taken many times in a round costs the square of their number.
const MOST_STUDIED: usize = 512;

#[derive(Debug, Default)]
pub(super) struct Rule {
    /// The rows to find, side by side.
    pub pattern: Vec<u8>,
    pub is_at_start: bool,
    /// How many of the pattern's first rows stay as they are. Then `removed` gives way to `inserted`.
    pub kept: usize,
    pub removed: Vec<u8>,
    pub inserted: Vec<u8>,
    /// For a rule that does more than replace: its effect, and what it writes elsewhere.
    pub effect: Option<(Effect, Vec<u8>)>,
    /// Its number among the once rules.
    pub once: Option<usize>,
    /// A row that this rule needs, as do all those up to the one with this index. It is usually a marker's.
    pub guard: Option<(u8, usize)>,
    /// Whether no rule from here on writes the guard of an earlier one, so that runs seldom go back.
    pub starts_phase: bool,
    /// While these rows are empty, it makes no match for itself or an earlier rule, and so takes all of its own in turn.
    pub is_inert_without: Option<Vec<u8>>,
    /// The walk that this rule and the next ones make.
    pub walk: Option<Box<Walk>>,
}

/// Rules in a row that each look for one marker, some of which move it along without changing the length.
#[derive(Debug)]
pub(super) struct Walk {
    pub marker: u8,
    /// How far a step moves it. It is never 0.
    pub stride: isize,
    pub moves: Vec<Move>,
    /// While these rows are empty, a step makes no match for an earlier rule.
    pub without: Vec<u8>,
}

/// One rule of a walk. Each list holds rows with their distances from the marker, which it leaves out.
#[derive(Debug)]
pub(super) struct Move {
    pub needed: Vec<(u8, isize)>,
    /// What it removes and inserts, unless it is a rule that ends the walk.
    pub rewrite: Option<[Vec<(u8, isize)>; 2]>,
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
            let (removed, inserted, moved): (&[u8], &[u8], &[u8]) = match rule.effect {
                Effect::Replace | Effect::ReplaceAndHalt => (&left, &right, &[]),
                Effect::MoveToStart | Effect::MoveToEnd => (&left, &[], &right),
                Effect::Return => (&[], &[], &right),
            };
            let kept = removed.iter().zip(inserted).take_while(|(old, new)| old == new).count();
            let (removed, inserted) = (&removed[kept..], &inserted[kept..]);
            let same = removed.iter().rev().zip(inserted.iter().rev()).take_while(|(old, new)| old == new).count();
            once_rules += usize::from(rule.once);
            let compiled = Rule {
                pattern: left.iter().copied().chain(end.filter(|_| rule.anchor == Anchor::End)).collect(),
                is_at_start: rule.anchor == Anchor::Start || (rule.anchor == Anchor::Anywhere && left.is_empty()),
                kept,
                removed: removed[..removed.len() - same].to_vec(),
                inserted: inserted[..inserted.len() - same].to_vec(),
                effect: (rule.effect != Effect::Replace).then(|| (rule.effect, moved.to_vec())),
                once: rule.once.then(|| once_rules - 1),
                ..Rule::default()
            };
            (compiled, right)
        };
        let (mut list, rights): (Vec<Rule>, Vec<Vec<u8>>) = program.rules().map(compile).unzip();
        find_guards(&mut list);
        find_phases(&mut list, &rights);
        let mut past_walk = 0;
        for index in 0..list.len().min(MOST_STUDIED) {
            let rule = &list[index];
            let may_be_inert = rule.is_in_place() && !rule.inserted.iter().any(|row| rule.pattern.contains(row));
            let inert = may_be_inert.then(|| quiet_without(&list[..index], &rule.inserted)).flatten();
            let walk = (index >= past_walk && inert.is_none()).then(|| Walk::starting_at(&list, index)).flatten();
            past_walk = walk.as_ref().map_or(past_walk, |walk| index + walk.moves.len());
            (list[index].is_inert_without, list[index].walk) = (inert, walk.map(Box::new));
        }
        Self { list, bytes, end, once_rules }
    }
}

impl Rule {
    /// Whether it only exchanges some bytes for as many others, any number of times.
    fn is_in_place(&self) -> bool {
        let changes = !self.inserted.is_empty() && self.inserted.len() == self.removed.len();
        changes && self.effect.is_none() && self.once.is_none()
    }
}

fn find_guards(list: &mut [Rule]) {
    // For each row, the rules from the one in hand that all need it.
    let mut streaks = vec![0..0; 256];
    for (index, rule) in list.iter_mut().enumerate().rev() {
        for &row in &rule.pattern {
            let streak = &mut streaks[usize::from(row)];
            *streak = index..if streak.contains(&(index + 1)) { streak.end } else { index + 1 };
        }
        rule.guard = rule.pattern.iter().map(|&row| (row, streaks[usize::from(row)].end)).max_by_key(|it| it.1);
    }
    // The last rules under a marker keep it as their guard, though a letter would serve them as well.
    for index in 1..list.len() {
        if let Some(guard) = list[index - 1].guard.filter(|guard| Some(guard.1) == list[index].guard.map(|it| it.1)) {
            list[index].guard = Some(guard);
        }
    }
}

fn find_phases(list: &mut [Rule], rights: &[Vec<u8>]) {
    let (mut first_guarded, mut way_back) = ([usize::MAX; 256], usize::MAX);
    for (index, rule) in list.iter().enumerate().rev() {
        rule.guard.iter().for_each(|&(row, _)| first_guarded[usize::from(row)] = index);
    }
    for (index, (rule, right)) in list.iter_mut().zip(rights).enumerate().rev() {
        way_back = right.iter().map(|&row| first_guarded[usize::from(row)]).fold(way_back, usize::min);
        rule.starts_phase = way_back >= index;
    }
}

/// Rows such that, while they are empty, putting the rows `written` in the place of others makes no match for `rules`.
/// A new match must take in something that was written, and must have all the rest of its pattern too.
fn quiet_without(rules: &[Rule], written: &[u8]) -> Option<Vec<u8>> {
    let mut is_written = [false; 256];
    written.iter().for_each(|&row| is_written[usize::from(row)] = true);
    let needed = |rule: &Rule| {
        let mut rows = rule.guard.iter().map(|guard| guard.0).chain(rule.pattern.iter().copied());
        rows.find(|&row| !is_written[usize::from(row)])
    };
    let disturbed = rules.iter().filter(|rule| rule.pattern.iter().any(|&row| is_written[usize::from(row)]));
    let mut rows: Vec<u8> = disturbed.map(needed).collect::<Option<_>>()?;
    rows.sort_unstable();
    rows.dedup();
    Some(rows)
}

impl Walk {
    fn starting_at(list: &[Rule], first: usize) -> Option<Self> {
        let (marker, past) = list[first].guard?;
        let only_place = |rows: &[u8]| {
            let place = rows.iter().position(|&row| row == marker)?;
            (!rows[place + 1..].contains(&marker)).then_some(place as isize)
        };
        let beside = |rows: &[u8], marker_at: isize| -> Vec<_> {
            rows.iter().copied().zip(-marker_at..).filter(|&(row, _)| row != marker).collect()
        };
        let (mut stride, mut written) = (None, Vec::new());
        let as_move = |rule: &Rule| {
            let at = only_place(&rule.pattern).filter(|_| !rule.is_at_start && rule.once.is_none())?;
            let places = only_place(&rule.removed).zip(only_place(&rule.inserted)).filter(|_| rule.is_in_place());
            let places = places.filter(|(from, to)| from != to && to - from == *stride.get_or_insert(to - from));
            written.extend(places.iter().flat_map(|_| &rule.inserted));
            let rewrite = places.map(|(from, _)| [beside(&rule.removed, from), beside(&rule.inserted, from)]);
            Some(Move { needed: beside(&rule.pattern, at), rewrite })
        };
        let mut moves: Vec<Move> = list[first..past.min(MOST_STUDIED)].iter().map_while(as_move).collect();
        moves.truncate(moves.iter().rposition(|it| it.rewrite.is_some())? + 1);
        Some(Self { marker, stride: stride?, moves, without: quiet_without(&list[..first], &written)? })
    }
}
