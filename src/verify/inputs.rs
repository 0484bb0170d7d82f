//! A block of inputs, and the answers or outputs for one.

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

use crate::engine::planes::{Block, COLUMNS, Grid, Plane};

/// It starts the stand-in for an answer that is too long for the planes. UTF-8 never uses it.
pub(super) const STAND_IN: u8 = 0xFE;

#[derive(Debug)]
pub(super) struct Inputs {
    pub lanes: Plane,
    /// Those of the lanes whose strings are in `block`.
    pub short: Plane,
    pub block: Block,
    /// The other strings, in the order of their lanes.
    long: Vec<String>,
    digest: u64,
}

impl Inputs {
    /// The string in each of `lanes`, in order.
    pub fn strings(&self, lanes: &Plane) -> Vec<String> {
        let mut short = self.block.strings(&lanes.combined(&self.short, |a, b| a & b)).into_iter();
        let mut long = self.long.iter();
        let string = |lane| match (self.short.has(lane), lanes.has(lane)) {
            (true, true) => String::from_utf8(short.next()?).ok(),
            (true, false) => None,
            (false, is_wanted) => long.next().filter(|_| is_wanted).cloned(),
        };
        self.lanes.lanes().filter_map(string).collect()
    }

    /// Stands for these inputs together with these answers. It is never 0.
    pub fn digest_with(&self, answers: &Block) -> u64 {
        digest(answers, self.digest).max(1)
    }

    pub fn size(&self) -> usize {
        size_of::<Self>() + self.block.size() + self.long.iter().map(|it| it.len() + size_of_val(it)).sum::<usize>()
    }
}

fn digest(block: &Block, seed: u64) -> u64 {
    block.contents().iter().fold(seed, |seed, part| xxh3_64_with_seed(part, seed))
}

/// Writes an answer or an output in its lane. Those are only ever compared, so a digest can stand in for a long one.
pub(super) fn write_answer(grid: &mut Grid, lane: usize, text: &str) {
    match text.len() {
        ..=COLUMNS => grid.write(lane, text.as_bytes()),
        _ => {
            let digits = format!("{:032x}", xxh3_128(text.as_bytes()));
            grid.write(lane, &[&[STAND_IN], digits.as_bytes()].concat());
        }
    }
}

/// Fills the lanes of a block of inputs, from the first.
pub(super) struct Writer<'a> {
    grid: &'a mut Grid,
    count: usize,
    inputs: Inputs,
}

impl<'a> Writer<'a> {
    pub fn new(grid: &'a mut Grid) -> Self {
        let (lanes, short, block) = (Plane::EMPTY, Plane::EMPTY, Block::default());
        Self { grid, count: 0, inputs: Inputs { lanes, short, block, long: Vec::new(), digest: 0 } }
    }

    pub fn push(&mut self, text: &[u8]) {
        if text.len() <= COLUMNS {
            self.grid.write(self.count, text);
            self.inputs.short.add(self.count);
        } else {
            self.inputs.long.push(String::from_utf8_lossy(text).into_owned());
            self.inputs.digest = xxh3_64_with_seed(text, self.inputs.digest);
        }
        self.count += 1;
    }

    /// `fill` writes at least one short string, from the lane that it is given.
    pub fn push_many(&mut self, count: usize, fill: impl FnOnce(&mut Grid, usize)) {
        fill(self.grid, self.count);
        self.inputs.short.add_all(self.count..self.count + count);
        self.count += count;
    }

    pub fn finish(mut self) -> Inputs {
        self.grid.pack(&mut self.inputs.block);
        Inputs {
            lanes: Plane::first(self.count),
            digest: digest(&self.inputs.block, self.inputs.digest),
            ..self.inputs
        }
    }
}
