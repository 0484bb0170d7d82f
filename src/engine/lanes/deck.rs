//! A list of cases, prepared so that a repeated one is run only once.

use std::hash::{BuildHasher, Hasher};

use super::block::LaneCases;

/// What judging needs to know of a list of cases, apart from their text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deck {
    /// In the order in which they first occur.
    pub distinct: Vec<Distinct>,
    /// For each case, its place in `distinct`.
    pub places: Vec<usize>,
    /// The distinct cases, known by their places.
    pub lanes: LaneCases,
    /// Places in `distinct`, by hash, with linear probing. It is at most a quarter full.
    buckets: Vec<usize>,
}

/// A case with all its repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Distinct {
    /// The index at which it first occurs.
    pub index: usize,
    pub times: usize,
}

const EMPTY: usize = usize::MAX;

impl Deck {
    /// Prepares `count` cases in place of the last ones. `pair` gives a case's input and expected output.
    pub fn prepare<'a>(&mut self, count: usize, pair: impl Fn(usize) -> (&'a str, &'a str)) {
        let Self { distinct, places, lanes, buckets } = self;
        distinct.clear();
        places.clear();
        buckets.clear();
        buckets.resize((4 * count).next_power_of_two(), EMPTY);
        // The seed is random, so that no list of cases collides every time.
        let hashing = foldhash::fast::RandomState::default();
        places.extend((0..count).map(|index| {
            let (case, mut hasher) = (pair(index), hashing.build_hasher());
            hasher.write(case.0.as_bytes());
            hasher.write(case.1.as_bytes());
            let mut bucket = hasher.finish() as usize & (buckets.len() - 1);
            while let Some(known) = distinct.get_mut(buckets[bucket]) {
                if pair(known.index) == case {
                    known.times += 1;
                    return buckets[bucket];
                }
                bucket = (bucket + 1) & (buckets.len() - 1);
            }
            buckets[bucket] = distinct.len();
            distinct.push(Distinct { index, times: 1 });
            buckets[bucket]
        }));
        lanes.lay_out(distinct.len(), |place| pair(distinct[place].index));
    }

    /// Frees what only preparing needs.
    pub fn settle(&mut self) {
        self.buckets = Vec::new();
        self.lanes.shrink_to_fit();
    }
}
