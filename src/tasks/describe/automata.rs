//! Steps that run a small machine over the string.

use super::stage::{Stage, Strings, changed, turn_into, verdict, with_replaced};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};
use crate::tasks::word::{Word, spelt_out};

/// So that no state looks like a letter or a number.
const STATE_NAMES: &str = "PQRS";

#[derive(Clone, Copy)]
struct Move {
    from: usize,
    letter: char,
    writes: Word,
    to: usize,
}

/// It has a move for each state and letter, in that order. It starts in state 0, and can reach every other.
#[derive(Clone)]
struct Machine {
    letters: Word,
    moves: Vec<Move>,
}

fn name(state: usize) -> &'static str {
    &STATE_NAMES[state..=state]
}

impl Machine {
    fn draw(random: &mut Random, given: Strings, states: usize, writes: bool) -> Option<Self> {
        let mut moves = Vec::new();
        for from in 0..states {
            for letter in given.letters.chars() {
                let length = if writes { random.pick(&[0, 1, 1, 1, 1, 2]) } else { 0 };
                let writes = random.word(given.writable(), length..=length);
                moves.push(Move { from, letter, writes, to: random.below(states) });
            }
        }
        let is_reached = |state| moves.iter().any(|it| it.from < state && it.to == state);
        (1..states).all(is_reached).then_some(Self { letters: given.letters, moves })
    }

    /// A line for each state.
    fn table(&self, tell: impl Fn(&Move) -> String) -> String {
        let line = |moves: &[Move]| {
            format!("\n- In state {}: {}.", name(moves[0].from), moves.iter().map(&tell).collect::<Vec<_>>().join("; "))
        };
        self.moves.chunks(self.letters.len()).map(line).collect()
    }

    /// For oracles: the last state, and all that was written.
    fn run(&self, text: &str) -> (usize, String) {
        let (mut state, mut written) = (0, String::new());
        for column in text.bytes().filter_map(|byte| self.letters.as_bytes().iter().position(|&own| own == byte)) {
            let taken = &self.moves[state * self.letters.len() + column];
            written.push_str(&taken.writes);
            state = taken.to;
        }
        (state, written)
    }

    fn solve(&self, solver: &mut Solver, finish: impl Fn(usize) -> String) {
        let step = |state: usize, a| {
            let taken = self.moves.iter().find(|it| (it.from, it.letter) == (state, a));
            taken.map_or((String::new(), state), |it| (it.writes.to_string(), it.to))
        };
        solver.sweep((End::Left, 0), step, finish);
    }
}

pub fn acceptor(random: &mut Random, given: Strings) -> Option<Stage> {
    let states = random.within(2..=if given.letters.len() == 2 { 4 } else { 3 });
    let machine = Machine::draw(random, given, states, false)?;
    let accepting = random.some_of(Word::new(&STATE_NAMES[..states]));
    let words = format!(
        "A machine starts in state P and reads the string from left to right, changing state as below. The result is \
         `yes` if it ends in state {}, and `no` otherwise.{}",
        spelt_out(accepting, "or").replace('`', ""),
        machine.table(|it| format!("`{}` leads to {}", it.letter, name(it.to)))
    );
    let (own, finish) = (machine.clone(), move |state| verdict(accepting.contains(name(state))));
    let oracle = move |text: &str| finish(own.run(text).0);
    Some(Stage::new(words, Strings::answers(), oracle, move |solver| machine.solve(solver, finish)))
}

pub fn transducer(random: &mut Random, given: Strings) -> Option<Stage> {
    let states = if given.letters.len() > 3 { 2 } else { random.within(2..=3) };
    let machine = Machine::draw(random, given, states, true)?;
    let tell = |it: &Move| {
        let written = if it.writes.is_empty() { "nothing".to_owned() } else { format!("`{}`", it.writes) };
        format!("on `{}`, write {written} and go to {}", it.letter, name(it.to))
    };
    let words = format!(
        "A machine starts in state P and reads the string from left to right, acting on each character as below. The \
         result is all that it writes, in order.{}",
        machine.table(tell)
    );
    let letters = machine.moves.iter().fold(Word::default(), |letters, it| letters.union(&it.writes));
    let longest = given.longest * machine.moves.iter().map(|it| it.writes.len()).max()?;
    let (own, gives) = (machine.clone(), Strings { letters, longest, ..given });
    Some(Stage::new(words, gives, move |text| own.run(text).1, move |solver| machine.solve(solver, |_| String::new())))
}

pub fn switch(random: &mut Random, given: Strings) -> Option<Stage> {
    let ((lever, letter), starts_on) = (random.two_letters(given.letters), random.one_in(2));
    let word = random.word(given.writable(), 0..=3);
    let words = format!(
        "A switch starts {}. Reading the string from left to right, each `{lever}` flips it. {}, and keep all the \
         other characters, the `{lever}`s too. New text is not read.",
        if starts_on { "on" } else { "off" },
        turn_into(&format!("each `{letter}` that is read while the switch is on"), word)
    );
    let oracle = move |text: &str| {
        let is_on = |at: usize| text[..at].matches(lever).count().is_multiple_of(2) == starts_on;
        with_replaced(text, word, |at, own| own == letter && is_on(at))
    };
    let step = move |is_on: bool, a| (changed(is_on && a == letter, a, word), is_on != (a == lever));
    let solve = move |solver: &mut Solver| solver.rewrite((End::Left, starts_on), step);
    Some(Stage::new(words, given.replacing(1, word, given.longest), oracle, solve))
}
