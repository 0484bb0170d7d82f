//! `strew summarize`.

use serde_json::json;

use crate::batch::mixed_records;
use crate::support::Sandbox;

#[test]
fn pass_at_k_is_averaged_over_levels_and_says_what_it_left_out() {
    let results = |level: &str, verdict: &str, count| {
        format!("{}\n", json!({ "task_id": level, "verdict": verdict })).repeat(count)
    };
    let sandbox = Sandbox::new();
    sandbox.write(
        "one",
        results("workshop/nuts", "accepted", 2)
            + &results("other", "step_limit", 4)
            + &results("other", "judge_error", 9),
    );
    sandbox.write("two", results("67qhzv", "wrong_answer", 3));
    let ran = sandbox.run("summarize one two --k 2,1,5 --json --packs $DATA/packs").exits(0);
    let summary = &ran.tells("pass@5 is left out: other has only 4 samples").tells("9 judge_error").json()[0];
    // One level passes 2 of 5, so 1 - C(3,2)/C(5,2) = 0.7 at k = 2; the other passes none.
    assert_eq!(summary["pass_at_k"]["1"], 0.2);
    assert!((summary["pass_at_k"]["2"].as_f64().unwrap() - 0.35).abs() < 1e-12);
    assert_eq!((&summary["omitted_k"], &summary["judge_errors"]), (&json!([5]), &json!(9)));
    assert_eq!(summary["levels"]["workshop/nuts"]["verdicts"]["wrong_answer"], 3);
}

#[test]
fn json_and_csv_results_give_one_table() {
    let sandbox = Sandbox::new();
    let table = |format| {
        sandbox.feed("summarize -", sandbox.feed(&format!("batch --format {format}"), mixed_records(20)).stdout)
    };
    assert_eq!(table("json").exits(0).prints("0.1579").stdout, table("csv").stdout);
}

#[test]
fn a_line_that_is_no_result_is_named() {
    Sandbox::new()
        .write("r", "{\"verdict\":\"accepted\"}\n{\"verd")
        .run("summarize r")
        .exits(2)
        .tells("r:2: not a result");
}
