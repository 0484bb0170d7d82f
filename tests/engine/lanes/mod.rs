//! The vector lanes.

pub mod trials;

use strew::judge::{Case, Cases, Coverage, judge_with_tuning};
use strew::{Dialect, LaneTuning, Limits, Program, Scratch, Tuning};

#[test]
fn on_short_cases_that_take_hundreds_of_steps() {
    let program = Program::parse("ba=ab", Dialect::Stringer).unwrap();
    let case = |n: usize| Case::new("b".repeat(n) + &"a".repeat(n), "a".repeat(n) + &"b".repeat(n));
    let tuning = Tuning { lanes: LaneTuning { first_check: 10_000 }, ..Tuning::default() };
    let cases = Cases::new((1..=32).map(case).collect());
    let judged = judge_with_tuning(&program, tuning, &cases, Limits::default(), Coverage::All, &mut Scratch::new());
    assert_eq!((judged.cases_passed, judged.steps), (32, (1..=32).map(|n| n * n).sum()));
}
