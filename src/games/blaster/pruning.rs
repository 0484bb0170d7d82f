//! The ways to take one sign out of a valid regex.

use std::ops::Range;

use super::signs::Sign;

/// A regex with some of its signs taken out.
#[derive(Clone)]
pub(super) struct Pruned<'a> {
    signs: &'a [(Sign, &'a str)],
    is_kept: Vec<bool>,
}

impl<'a> Pruned<'a> {
    pub(super) fn whole(signs: &'a [(Sign, &'a str)]) -> Self {
        Self { signs, is_kept: vec![true; signs.len()] }
    }

    pub(super) fn keeps(&self, at: usize) -> bool {
        self.is_kept[at]
    }

    pub(super) fn regex(&self) -> String {
        let spell = |(&(sign, text), &is_kept): (&(Sign, &str), &bool)| match sign {
            // A digit that has become its neighbour must not join its number.
            Sign::BackReference if is_kept => format!("(?:{text})"),
            // The strings are ASCII, and a class of all Unicode is slow to compile.
            Sign::Dot if is_kept => "[[:ascii:]]".to_owned(),
            _ if is_kept && is_class(sign, text) => format!("[{text}&&[:ascii:]]"),
            _ if is_kept => text.to_owned(),
            // An empty group stays in its place, so that the later ones keep their numbers.
            Sign::Group if text == "(" || text.ends_with('\'') || text.contains('<') => format!("{text})"),
            _ => String::new(),
        };
        self.signs.iter().zip(&self.is_kept).map(spell).collect()
    }

    /// Each way to do without the sign at `at`, those that take more with it first.
    pub(super) fn options_without(&self, at: usize) -> Vec<Self> {
        match self.signs[at].0 {
            Sign::Bar => {
                let (before, after) = (self.branch_start(at), self.branch_end(at));
                vec![self.without(at..after), self.without(before..at + 1)]
            }
            Sign::Optional | Sign::Loop | Sign::Count => {
                let repeat = self.repeat_from(at);
                vec![self.without(self.repeated_start(at)..repeat.end), self.without(repeat)]
            }
            Sign::Group => vec![self.without(self.bracketed(at)), self.without([at, self.closing(at)])],
            Sign::LookAround => {
                let close = self.closing(at);
                let mut nested = (at + 1..close).filter(|&it| self.keeps(it) && self.signs[it].0 == Sign::LookAround);
                let mut options = vec![self.without(self.bracketed(at))];
                // One that it holds may do all its work, and two negations cancel only when they go together.
                options.extend(nested.clone().next().map(|_| self.without([at, close])));
                let is_negation = |&at: &usize| self.signs[at].1.ends_with('!');
                let inner = nested.find(is_negation).filter(|_| is_negation(&at));
                options.extend(inner.map(|inner| self.without([at, close, inner, self.closing(inner)])));
                options
            }
            _ => vec![self.without(at..self.repeat_from(at + 1).end)],
        }
    }

    fn without(&self, dropped: impl IntoIterator<Item = usize>) -> Self {
        let mut pruned = self.clone();
        dropped.into_iter().for_each(|at| pruned.is_kept[at] = false);
        pruned
    }

    /// 1 for a bracket that opens, and -1 for one that closes.
    fn nesting(&self, at: usize) -> i32 {
        match self.signs[at] {
            (Sign::Group | Sign::LookAround, _) => 1,
            (Sign::Plain, ")") => -1,
            _ => 0,
        }
    }

    /// Each of `places` with the change of depth up to and including it.
    fn depths(&self, places: impl Iterator<Item = usize>) -> impl Iterator<Item = (usize, i32)> {
        places.scan(0, |depth, at| {
            *depth += self.nesting(at);
            Some((at, *depth))
        })
    }

    fn closing(&self, open: usize) -> usize {
        self.depths(open..self.signs.len()).find(|&(_, depth)| depth == 0).map_or(open, |(at, _)| at)
    }

    /// The bracket at `open` with all that it holds, and its repeat.
    fn bracketed(&self, open: usize) -> Range<usize> {
        open..self.repeat_from(self.closing(open) + 1).end
    }

    /// Where the character or group starts that the repeat at `repeat` applies to.
    fn repeated_start(&self, repeat: usize) -> usize {
        self.depths((0..repeat).rev()).find(|&(_, depth)| depth == 0).map_or(repeat, |(at, _)| at)
    }

    /// The repeat at `start`, if there is one, with the marks that make it lazy or possessive.
    fn repeat_from(&self, start: usize) -> Range<usize> {
        let is_part = |(sign, text): &&(Sign, &str)| sign.is_repeat() || matches!(*text, "?" | "+");
        start..start + self.signs[start..].iter().take_while(is_part).count()
    }

    fn is_kept_bar(&self, at: usize) -> bool {
        self.keeps(at) && self.signs[at].0 == Sign::Bar
    }

    fn branch_start(&self, bar: usize) -> usize {
        let is_edge = |&(at, depth): &(usize, i32)| depth > 0 || depth == 0 && self.is_kept_bar(at);
        self.depths((0..bar).rev()).find(is_edge).map_or(0, |(at, _)| at + 1)
    }

    fn branch_end(&self, bar: usize) -> usize {
        let is_edge = |&(at, depth): &(usize, i32)| depth < 0 || depth == 0 && self.is_kept_bar(at);
        self.depths(bar + 1..self.signs.len()).find(is_edge).map_or(self.signs.len(), |(at, _)| at)
    }
}

fn is_class(sign: Sign, text: &str) -> bool {
    sign == Sign::Set || matches!(text.as_bytes(), [b'\\', b'w' | b'W' | b'd' | b'D' | b's' | b'S' | b'p' | b'P', ..])
}
