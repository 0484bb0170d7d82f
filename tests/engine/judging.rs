//! Results for each case.

use strew::judge::{Case, Cases, Verdict, judge_each};
use strew::{Dialect, Limits, Program, Scratch, reference};

#[test]
fn each_case_gets_its_own_verdict_and_outcome() {
    let program = Program::parse("a=b\nc=c\nd=dd", Dialect::Stringer).unwrap();
    let limits = Limits::default().with_max_steps(Some(50)).with_max_length(Some(20));
    let table = [
        ("aa", "bb", Verdict::Accepted),
        ("c", "c", Verdict::StepLimit),
        ("aa", "ab", Verdict::WrongAnswer),
        ("d", "", Verdict::LengthLimit),
        ("aa", "bb", Verdict::Accepted),
        ("c", "c", Verdict::StepLimit),
        ("", "", Verdict::Accepted),
    ];
    let cases = Cases::new(table.iter().map(|&(input, expected, _)| Case::new(input, expected)).collect());
    let results = judge_each(&program, &cases, limits, &mut Scratch::new());
    assert_eq!(
        results.into_iter().map(|result| (result.verdict, result.outcome)).collect::<Vec<_>>(),
        table.map(|(input, _, verdict)| (verdict, reference::run(&program, input, limits)))
    );
}
