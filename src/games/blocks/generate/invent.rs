//! Random rules. Most are no good; the caller keeps those for which it finds rows.

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::Request;
use crate::games::blocks::{Block, Colour, Piece, Rotor, Rule, Rules};

const WILDCARDS_FROM: usize = 4;
const ROTORS_FROM: usize = 6;
const ROTOR_LETTER: char = 'o';

/// The lengths of a pattern and its replacement, the more common ones repeated.
const REWRITES: [(usize, usize); 9] = [(2, 2), (2, 2), (2, 2), (2, 1), (2, 1), (1, 2), (1, 1), (2, 3), (3, 2)];

/// A number below `limit`. It is drawn as a `u32`, since a `usize` is drawn differently on a 32-bit machine.
pub fn below(random: &mut Pcg64, limit: usize) -> usize {
    random.gen_range(0..limit as u32) as usize
}

/// Harder levels get more colours and rules, then wildcards, then a rotating block.
#[derive(Clone)]
pub struct Invention {
    pub rules: Rules,
    colours: Vec<Colour>,
    has_wildcards: bool,
}

impl Invention {
    pub fn new(random: &mut Pcg64, request: &Request) -> Self {
        let difficulty = request.difficulty;
        let colours: Vec<Colour> = Colour::all().take(3 + below(random, 1 + usize::from(difficulty > 4))).collect();
        let mut rules = Rules { list: Vec::new(), rotors: Vec::new(), max_cols: Rules::DEFAULT_MAX_COLS };
        if difficulty >= ROTORS_FROM && random.gen_ratio(1, 3) {
            let length = 2 + below(random, 2);
            let cycle = colours.choose_multiple(random, length).copied().collect();
            rules.rotors.push(Rotor { letter: ROTOR_LETTER, cycle });
        }
        let mut invention = Self { rules, colours, has_wildcards: difficulty >= WILDCARDS_FROM };
        // Few rows are a move or two from clear, unless there are many ways to clear one.
        let removals = 1 + below(random, 2) + request.rows.start() / difficulty.pow(2).max(1);
        let rewrites = 1 + (difficulty / 3).min(3) + below(random, 2);
        (0..removals + rewrites).for_each(|index| invention.add(random, index < removals));
        invention
    }

    /// The same, with one replacement exchanged for another.
    pub fn varied(&self, random: &mut Pcg64) -> Self {
        let mut varied = self.clone();
        if let Some(&dropped) = self.rules.choices().collect::<Vec<_>>().choose(random) {
            varied.rules = self.rules.filtered(|choice| choice != dropped);
            varied.add(random, self.rules.replacement(dropped).is_empty());
        }
        varied
    }

    fn add(&mut self, random: &mut Pcg64, is_removal: bool) {
        let (from, to) = match is_removal {
            true => (2 + usize::from(random.gen_ratio(1, 4)), 0),
            false => REWRITES[below(random, REWRITES.len())],
        };
        let mut colour = || self.colours[below(random, self.colours.len())];
        let mut pattern: Vec<_> = (0..from).map(|_| Some(colour())).collect();
        let mut pieces: Vec<_> = (0..to).map(|_| Piece::New(Block::Plain(colour()))).collect();
        if self.has_wildcards && from > 1 && from + to > 2 && random.gen_ratio(1, 4) {
            let offset = below(random, from);
            pattern[offset] = None;
            if let Some(piece) = pieces.choose_mut(random) {
                *piece = Piece::Repeat(offset);
            }
        } else if !self.rules.rotors.is_empty() && to > 0 && random.gen_ratio(1, 5) {
            pieces[below(random, to)] = Piece::New(Block::Rotating(0));
        }
        match self.rules.list.iter_mut().find(|rule| rule.pattern == pattern) {
            _ if changes_nothing(&pattern, &pieces) => {}
            Some(rule) if rule.replacements.contains(&pieces) => {}
            Some(rule) => rule.replacements.push(pieces),
            None => self.rules.list.push(Rule { pattern, replacements: vec![pieces] }),
        }
    }
}

fn changes_nothing(pattern: &[Option<Colour>], pieces: &[Piece]) -> bool {
    let same = |(offset, slot): (usize, &Option<Colour>)| {
        slot.map_or(Piece::Repeat(offset), |it| Piece::New(Block::Plain(it)))
    };
    pattern.iter().enumerate().map(same).eq(pieces.iter().copied())
}
