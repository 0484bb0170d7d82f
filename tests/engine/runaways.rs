//! Proofs that a run never halts, and the shortcuts through long runs.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use strew::{Dialect, Engine, Limits, Outcome, Program, Scratch, Status, reference};

fn run(source: &str, input: &str, limits: Limits) -> Outcome {
    Engine::new(&Program::parse(source, Dialect::Ab).unwrap()).run(input, limits, &mut Scratch::new())
}

fn unlimited() -> Limits {
    Limits::default().with_max_steps(None).with_max_length(None)
}

#[test]
fn a_cycle_ends_a_run_that_has_no_step_limit() {
    let long = format!("a{}", "b".repeat(1000));
    for (source, input) in [
        ("ab=ba\nba=ab", "ab"),
        ("(start)a=(end)a\n(start)b=(end)b", &long),
        ("xb=bx\nx=(start)x", &long.replace('a', "x")),
    ] {
        let outcome = run(source, input, unlimited());
        assert_eq!((outcome.status, outcome.steps), (Status::StepLimit, None), "{source}");
    }
}

#[test]
fn growth_meets_the_length_limit_at_the_exact_step() {
    let room = (1u64 << 31) - 1;
    for (source, step) in
        [("a=aa", room + 1), ("a=bac", room / 2 + 1), ("=(end)xyz", room / 3 + 1), ("a=bcc\nbc=a", 2 * room - 1)]
    {
        let outcome = run(source, "a", unlimited());
        assert_eq!((outcome.status, outcome.steps), (Status::LengthLimit, Some(step)), "{source}");
    }
}

#[test]
fn growth_in_several_places_is_proven() {
    let limits = Limits::default().with_max_steps(None).with_max_length(Some(1500));
    for (source, input, period, growth) in [
        ("x=(start)ya\ny=(end)bx", "x", 2, 2),
        ("x=(start)yabc\ny=(end)ddx", "x", 2, 5),
        ("x=(start)ya\ny=(end)ax", "-x", 2, 2),
        ("x=(start)ya\ny=z\nz=(end)bcx", "x", 3, 3),
    ] {
        let program = Program::parse(source, Dialect::Ab).unwrap();
        let runaway = Engine::new(&program).runaway(input, limits, &mut Scratch::new()).expect(source);
        assert_eq!((runaway.period, runaway.growth), (period, growth), "{source}");
        assert_eq!(run(source, input, limits), reference::run(&program, input, limits), "{source}");
    }
    let outcome = run("x=(start)ya\ny=(end)bx", "x", unlimited());
    assert_eq!((outcome.status, outcome.steps), (Status::LengthLimit, Some(1 << 31)));
}

#[test]
fn growth_in_several_places_is_no_proof_while_a_stretch_could_come_to_match() {
    for late in ["a".repeat(500), "b".repeat(500), "a".repeat(300) + &"b".repeat(300)] {
        let source = format!("{late}=(return)done\nx=(start)ya\ny=(end)bx");
        // One stretch may be long enough for a proof while the other is not.
        for input in ["x".to_owned(), "a".repeat(700) + "x", "b".repeat(700) + "x"] {
            let expected = reference::run(&Program::parse(&source, Dialect::Ab).unwrap(), &input, unlimited());
            assert_eq!(expected.output.as_deref(), Some("done"));
            assert_eq!(run(&source, &input, unlimited()), expected);
        }
    }
}

#[test]
fn a_sweep_keeps_a_peak_that_lies_within_its_last_round() {
    // Each round swells the text and shrinks it again. The run may end before the round after the sweep has swollen.
    let rules = "xa=y\nya=z\nza=w\nwa=bbbbbbbbbbv\nbbbbbv=x";
    // Idle steps shift the point in the round at which the sweep is found.
    for (idle_steps, length) in (0..5).flat_map(|idle_steps| (300..304).map(move |length| (idle_steps, length))) {
        let (source, input) = ("(once)x=x\n".repeat(idle_steps) + rules, format!("x{}", "a".repeat(length)));
        let expected = reference::run(&Program::parse(&source, Dialect::Ab).unwrap(), &input, Limits::default());
        assert_eq!(run(&source, &input, Limits::default()), expected, "{source} on {length}");
    }
}

#[test]
fn growth_is_no_proof_while_an_earlier_rule_could_come_to_match() {
    let late = "b".repeat(1000);
    for source in [
        format!("{late}=(return)x\na=ba"),
        format!("(start){late}=(return)x\na=ba"),
        format!("(end)a{late}=(return)x\n=(end)b"),
    ] {
        let outcome = run(&source, "a", unlimited());
        assert_eq!((outcome.output.as_deref(), outcome.steps), (Some("x"), Some(1001)));
    }
}

#[test]
fn a_repeated_string_is_no_proof_while_once_rules_are_left() {
    let outcome = run(&("(once)a=a\n".repeat(3000) + "a=b"), "a", unlimited());
    assert_eq!((outcome.output.as_deref(), outcome.steps), (Some("b"), Some(3001)));
}

#[test]
fn long_texts_give_the_reference_result_at_the_usual_sizes() {
    let mut rng = Pcg64::seed_from_u64(1);
    let carry = "(once)=x\nxa=ax\nxb=bx\nxc=cx\nx=y\nay=yb\nby=yc\ncy=ya";
    for (source, length) in
        [("ba=ab\nca=ac\ncb=bc", 500), (carry, 6000), ("(start)a=(end)A\n(end)A=(start)\nb=(start)\nc=a", 2000)]
    {
        let input: String = (0..length).filter_map(|_| ['a', 'b', 'c'].choose(&mut rng)).collect();
        let expected = reference::run(&Program::parse(source, Dialect::Ab).unwrap(), &input, Limits::default());
        assert_eq!(expected.status, Status::Halted);
        assert_eq!(run(source, &input, Limits::default()), expected, "{source}");
    }
}

#[test]
fn hundreds_of_once_rules_take_their_turns_on_a_long_text() {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut word = |length| (0..length).filter_map(|_| ['a', 'b', 'c'].choose(&mut rng)).collect::<String>();
    let source: String = (0..3000).map(|rule| format!("(once){}={}\n", word(1 + rule % 7), word(rule % 6))).collect();
    let input = word(3000);
    let expected = reference::run(&Program::parse(&source, Dialect::Ab).unwrap(), &input, Limits::default());
    assert!(expected.steps > Some(2000));
    assert_eq!(run(&source, &input, Limits::default()), expected);
}

const COUNTER: &str = "0c=1r\n1c=c0\nr0=0r\nr]=c]";

#[test]
fn a_counter_of_fifty_digits_is_counted_exactly() {
    // With n digits it takes 2^(n+2) - n - 4 steps, as the reference shows for small n.
    let expected = |digits: usize| (Some(format!("c{}]", "0".repeat(digits))), Some((4 << digits) - digits as u64 - 4));
    let input = |digits: usize| "0".repeat(digits) + "c]";
    for digits in 1..8 {
        let outcome = reference::run(&Program::parse(COUNTER, Dialect::Ab).unwrap(), &input(digits), unlimited());
        assert_eq!((outcome.output, outcome.steps), expected(digits));
    }
    let outcome = run(COUNTER, &input(50), unlimited());
    assert_eq!((outcome.output, outcome.steps), expected(50));
    let one_short = unlimited().with_max_steps(outcome.steps.map(|steps| steps - 1));
    assert_eq!(run(COUNTER, &input(50), one_short).status, Status::StepLimit);
}

#[test]
fn a_counter_that_starts_again_is_still_proven_endless() {
    let (source, input) = (format!("{COUNTER}\nc=r"), "0".repeat(7) + "c]");
    assert_eq!(run(&source, &input, unlimited()), run("a=a", "a", unlimited()));
    let engine = Engine::new(&Program::parse(source, Dialect::Ab).unwrap());
    assert_eq!(engine.runaway(&input, Limits::default(), &mut Scratch::new()).map(|it| it.growth), Some(0));
}

#[test]
fn what_one_run_remembers_is_not_used_in_the_next() {
    let (limits, mut scratch) = (Limits::default(), Scratch::new());
    let (queue, mixed) = ("a".repeat(300), "bbcbccbcba".repeat(60));
    let counter = "0".repeat(11) + "c]";
    for (source, input) in [
        ("(start)a=(end)b", &queue),
        ("(start)a=(end)c", &queue),
        ("ba=ab\nca=ac", &mixed),
        ("ba=ab\nca=ac\ncb=bc", &mixed),
        ("ba=ab\nbc=cb", &mixed),
        (COUNTER, &counter),
        ("0c=1r\n1c=c0\nr0=0r\nr]=s]\ns=c", &counter),
    ] {
        let program = Program::parse(source, Dialect::Ab).unwrap();
        let expected = reference::run(&program, input, limits);
        assert_eq!(Engine::new(&program).run(input, limits, &mut scratch), expected, "{source}");
    }
}

#[test]
fn a_flat_search_gets_past_many_places_that_only_look_like_a_match() {
    let (source, input) = ("aba=(start)c\nb=d", "a".repeat(100) + &"aaba".repeat(40));
    let expected = reference::run(&Program::parse(source, Dialect::Ab).unwrap(), &input, Limits::default());
    assert_eq!((expected.steps, run(source, &input, Limits::default())), (Some(40), expected));
}

#[test]
fn the_default_length_limit_makes_room_for_a_longer_input() {
    let input = "a".repeat(Limits::DEFAULT_LENGTH + 10);
    assert_eq!(run("(once)a=b", &input, Limits::default()).status, Status::Halted);
    assert_eq!(run("(once)a=bb", &input, Limits::default()).status, Status::LengthLimit);
}
