//! Arithmetic on numbers that are written as that many `1`s.

use super::comparing::tally;
use super::counting::Relation;
use super::stage::{Stage, Strings, UNARY};
use crate::tasks::inputs::{MOST_TALLIES, tallies};
use crate::tasks::random::Random;
use crate::tasks::solver::{End, Solver};

/// The longest text whose two counts are multiplied.
const LONGEST_FACTORS: usize = 18;

fn numbers(list: &str) -> impl Iterator<Item = usize> {
    list.split(',').map(str::len)
}

fn ones(count: usize) -> String {
    "1".repeat(count)
}

/// "2 × n + 1", without the parts that do nothing.
fn linear(factor: usize, addend: usize) -> String {
    let factor = if factor == 1 { String::new() } else { format!("{factor} × ") };
    if addend == 0 { format!("{factor}n") } else { format!("{factor}n + {addend}") }
}

pub fn sum(random: &mut Random, given: Strings) -> Option<Stage> {
    let (skipped, period) = random.pick(&[(0, 1), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (0, 3)]);
    let which = match (skipped, period) {
        (0, 1) => "all the numbers",
        (1, 1) => "all the numbers but the first",
        (_, 1) => "all the numbers but the first two",
        (0, 2) => "the first, third and fifth numbers, as far as there are any",
        (_, 2) => "the second, fourth and sixth numbers, as far as there are any",
        _ => "the first number and, if there is one, the fourth",
    };
    let oracle = move |list: &str| ones(numbers(list).skip(skipped).step_by(period).sum());
    // The state is how many numbers must pass before one that counts.
    let step = move |wait: usize, a| match a {
        ',' => (String::new(), wait.checked_sub(1).unwrap_or(period - 1)),
        _ => (ones(usize::from(wait == 0)), wait),
    };
    let words = format!("The result is the sum of {which}, {UNARY}.");
    Some(Stage::new(words, Strings::unary(given.longest), oracle, move |it| it.rewrite((End::Left, skipped), step)))
}

pub fn each(random: &mut Random, given: Strings) -> Option<Stage> {
    let (divisor, factor, addend) = (random.within(1..=4), random.within(1..=2), random.below(3));
    let quotient = linear(factor, addend).replace('n', &format!("ceil(n / {divisor})"));
    let formula = if divisor == 1 { linear(factor, addend) } else { quotient };
    let words = format!("Replace each number n of the list with {formula}, still in unary, and keep the commas.");
    let oracle = move |list: &str| {
        tallies(&numbers(list).map(|number| factor * number.div_ceil(divisor) + addend).collect::<Vec<_>>())
    };
    let step = move |read: usize, a| match a {
        ',' => (ones(addend) + ",", 0),
        _ => (ones(if read == 0 { factor } else { 0 }), (read + 1) % divisor),
    };
    let gives = Strings { longest: factor * given.longest + addend * MOST_TALLIES, ..given };
    Some(Stage::new(words, gives, oracle, move |solver| solver.sweep((End::Left, 0), step, |_| ones(addend))))
}

pub fn select(random: &mut Random, _: Strings) -> Option<Stage> {
    let (relation, bound) = (Relation::draw(random), random.within(2..=6));
    let words = format!("The result is how many of the numbers are {} {bound}, {UNARY}.", relation.words());
    let oracle = move |list: &str| ones(numbers(list).filter(|&number| relation.holds(number, bound)).count());
    let finish = move |read: usize| ones(relation.outcomes()[(read + 1).saturating_sub(bound)].into());
    let step = move |read: usize, a| if a == ',' { (finish(read), 0) } else { (String::new(), read.min(bound) + 1) };
    let gives = Strings::unary(MOST_TALLIES);
    Some(Stage::new(words, gives, oracle, move |solver| solver.sweep((End::Left, 0), step, finish)))
}

pub fn extreme(random: &mut Random, given: Strings) -> Option<Stage> {
    let is_largest = random.one_in(2);
    let words =
        format!("The result is the {} of the numbers, in unary.", if is_largest { "largest" } else { "smallest" });
    let oracle =
        move |list: &str| ones(if is_largest { numbers(list).max() } else { numbers(list).min() }.unwrap_or(0));
    Some(Stage::new(words, Strings::unary(given.longest), oracle, move |it| solve_extreme(it, '1', is_largest)))
}

/// The longest or shortest of the stretches of `unit` that other letters divide. The first two are paired off across
/// their divider, which leaves the shorter and the difference, and so on to the end.
pub fn solve_extreme(solver: &mut Solver, unit: char, is_largest: bool) {
    let [head, one, gap, seeker, pairing, paired] = solver.markers();
    solver.launch(format!("{seeker}{head}"));
    solver.for_each_letter(|a| format!("{head}{a}={}{head}", if a == unit { one } else { gap }));
    solver.rules(format!("{head}= {one}{paired}={paired}{one} {one}{pairing}{one}={paired}{pairing}"));
    if !is_largest {
        solver.rules(format!("{one}{pairing}={pairing} {pairing}{one}={pairing}"));
    }
    solver.rules(format!("{pairing}={seeker} {paired}={one} {seeker}{one}={one}{seeker} {seeker}{gap}={pairing}"));
    solver.rules(format!("{seeker}= {one}=1"));
}

pub fn difference(random: &mut Random, given: Strings) -> Option<Stage> {
    let (letters @ (first, second), is_absolute) = (random.two_letters(given.letters), random.one_in(2));
    let weight = random.pick(&[1, 1, 2]);
    let formula = format!("m - {}", linear(weight, 0));
    let value = if is_absolute { format!("the absolute value of {formula}") } else { format!("max(0, {formula})") };
    let words =
        format!("With m the number of `{first}`s and n the number of `{second}`s, the result is {value}, {UNARY}.");
    let oracle = move |text: &str| {
        let (m, n) = (text.matches(first).count(), weight * text.matches(second).count());
        ones(if is_absolute { m.abs_diff(n) } else { m.saturating_sub(n) })
    };
    let solve = move |solver: &mut Solver| {
        let [plus, minus, end] = tally(solver, letters, weight);
        solver.rules(format!("{plus}{minus}= {minus}{plus}= {plus}=1 {minus}={} {end}=", ones(is_absolute.into())));
    };
    Some(Stage::new(words, Strings::unary(weight * given.longest), oracle, solve))
}

pub fn product(random: &mut Random, given: Strings) -> Option<Stage> {
    let letters @ (first, second) = random.two_letters(given.letters);
    let words = format!("The result is the number of `{first}`s times the number of `{second}`s, {UNARY}.");
    let oracle = move |text: &str| ones(text.matches(first).count() * text.matches(second).count());
    // Once they are sorted, each of one kind passes over all of the other, and leaves a unit at each.
    let solve = move |solver: &mut Solver| {
        let ([a, b, end], [passer, unit]) = (tally(solver, letters, 1), solver.markers());
        solver.rules(format!("{b}{a}={a}{b} {passer}{b}={b}{unit}{passer} {passer}{unit}={unit}{passer} {passer}="));
        solver.rules(format!("{a}{b}={passer}{b} {a}= {b}= {end}= {unit}=1"));
    };
    let gives = Strings::unary(given.longest * given.longest / 4);
    (given.longest <= LONGEST_FACTORS).then(|| Stage::new(words, gives, oracle, solve))
}

pub fn scale(random: &mut Random, given: Strings) -> Option<Stage> {
    let (factor, addend) = (random.within(1..=3), random.below(5));
    let words = format!("Replace that number k with {}, still in unary.", linear(factor, addend).replace('n', "k"));
    let solve = move |solver: &mut Solver| solver.sweep((End::Left, ()), |(), _| (ones(factor), ()), |()| ones(addend));
    let gives = Strings::unary(factor * given.longest + addend);
    Some(Stage::new(words, gives, move |number| ones(factor * number.len() + addend), solve))
}

pub fn divide(random: &mut Random, given: Strings) -> Option<Stage> {
    let (divisor, wants_remainder) = (random.within(2..=5), random.one_in(2));
    let words = match wants_remainder {
        true => format!("Replace that number with its remainder on division by {divisor}, still in unary."),
        false => format!("Divide that number by {divisor}, rounding down, and keep it in unary."),
    };
    let oracle =
        move |number: &str| ones(if wants_remainder { number.len() % divisor } else { number.len() / divisor });
    let step = move |read: usize, _| match read + 1 == divisor {
        true => (ones((!wants_remainder).into()), 0),
        false => (String::new(), read + 1),
    };
    let finish = move |read: usize| ones(if wants_remainder { read } else { 0 });
    Some(Stage::new(words, given, oracle, move |solver| solver.sweep((End::Left, 0), step, finish)))
}

pub fn to_binary(_: &mut Random, given: Strings) -> Option<Stage> {
    let words = "Write that number in binary, most significant digit first and with no leading zeros (zero is `0`).";
    let solve = |solver: &mut Solver| {
        let [head, carry] = solver.markers();
        solver.launch(format!("0{head}"));
        solver.rules(format!("0{carry}=1 1{carry}={carry}0 {carry}=1 {head}1={carry}{head} {head}="));
    };
    let gives = Strings::binary(format!("{:b}", given.longest).len());
    Some(Stage::new(words.to_owned(), gives, |number| format!("{:b}", number.len()), solve))
}
