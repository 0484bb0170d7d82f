//! Cases, prepared for judging.

use std::collections::HashMap;

use crate::engine::lanes::LaneCases;

/// An input, and the output that it should give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Case {
    /// The string that a run starts from.
    pub input: String,
    /// The string that it should halt on.
    pub expected: String,
}

impl Case {
    /// A case.
    pub fn new(input: impl Into<String>, expected: impl Into<String>) -> Self {
        Self { input: input.into(), expected: expected.into() }
    }

    pub(super) fn pair(&self) -> (&str, &str) {
        (&self.input, &self.expected)
    }
}

/// A list of cases, prepared so that a repeated one is run only once. It dereferences to a slice.
#[derive(Clone, Debug)]
pub struct Cases {
    all: Vec<Case>,
    /// In the order in which they first occur.
    pub(super) distinct: Vec<Distinct>,
    /// For each case, its place in `distinct`.
    pub(super) places: Vec<usize>,
    /// The distinct cases, known by their places.
    pub(super) lanes: LaneCases,
}

/// A case with all its repeats.
#[derive(Clone, Copy, Debug)]
pub(super) struct Distinct {
    /// The index at which it first occurs.
    pub index: usize,
    pub times: usize,
}

impl Cases {
    /// Prepares `all`, keeping their order.
    pub fn new(all: Vec<Case>) -> Self {
        let mut distinct: Vec<Distinct> = Vec::new();
        let mut known = HashMap::with_capacity(all.len());
        let place = |(index, case)| {
            let place = *known.entry(case).or_insert(distinct.len());
            if place == distinct.len() {
                distinct.push(Distinct { index, times: 0 });
            }
            distinct[place].times += 1;
            place
        };
        let places = all.iter().enumerate().map(place).collect();
        let pairs: Vec<_> = distinct.iter().map(|case| all[case.index].pair()).collect();
        let lanes = LaneCases::new(&pairs);
        Self { all, distinct, places, lanes }
    }
}

impl std::ops::Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.all
    }
}
