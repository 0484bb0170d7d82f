//! Cases laid out for the lanes: a string runs down a lane, and a column has one byte of each.

use crate::engine::rules::{END, START};

pub(super) const LANES: usize = 32;
/// The longest string that a lane holds.
pub(super) const LONGEST: usize = 62;

/// One byte of each lane.
pub(super) type Column = [u8; LANES];

/// Up to 32 cases, transposed.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// The index of each lane's case.
    pub cases: Vec<usize>,
    /// Column 0 is [`START`]; after a lane's string comes [`END`].
    pub inputs: Vec<Column>,
    pub input_lengths: Column,
    pub expected: Vec<Column>,
    pub expected_lengths: Column,
}

impl Block {
    /// `members` are indices into `cases`, which are inputs with their expected outputs.
    pub fn new(members: &[usize], cases: &[(&str, &str)]) -> Self {
        let (inputs, input_lengths) = transpose(members.iter().map(|&at| cases[at].0));
        let (expected, expected_lengths) = transpose(members.iter().map(|&at| cases[at].1));
        Self { cases: members.to_vec(), inputs, input_lengths, expected, expected_lengths }
    }
}

fn transpose<'a>(strings: impl Iterator<Item = &'a str>) -> (Vec<Column>, Column) {
    let (mut columns, mut lengths) = (vec![[START; LANES]], [0; LANES]);
    for (lane, string) in strings.enumerate() {
        lengths[lane] = string.len() as u8;
        columns.resize(columns.len().max(string.len() + 1), [END; LANES]);
        columns[1..].iter_mut().zip(string.bytes()).for_each(|(column, byte)| column[lane] = byte);
    }
    (columns, lengths)
}
