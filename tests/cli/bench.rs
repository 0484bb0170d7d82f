//! `strew bench`.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn solutions() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s/short.txt", "a=b").write("s/twin.txt", "a=b\n").write("s/quick.txt", "aa=bb\na=b");
    sandbox.write("s/beaten.txt", "a remark\na=b\nx=y").write("s/wrong.txt", "a=c");
    sandbox
}

fn ranking(results: &[Value]) -> Value {
    results.iter().map(|result| json!([result["file"], result["rank"], result["unbeaten"]])).collect()
}

#[test]
fn solutions_are_ranked_and_the_unbeaten_marked() {
    let sandbox = solutions();
    let by_rules = sandbox.run("bench -l basics/replace s --json").exits(1).json();
    let expected = json!([
        ["s/short.txt", 1, true],
        ["s/twin.txt", 1, true],
        ["s/quick.txt", 3, true],
        ["s/beaten.txt", 4, false],
        ["s/wrong.txt", null, false]
    ]);
    assert_eq!(ranking(&by_rules), expected);
    let by_steps = sandbox.run("bench -l basics/replace s/short.txt s/quick.txt --by steps --json").exits(0).json();
    assert_eq!(ranking(&by_steps), json!([["s/quick.txt", 1, true], ["s/short.txt", 2, true]]));
    assert!(!sandbox.path("home").exists());
}

#[test]
fn the_profile_adds_up_and_marks_idle_rules() {
    let sandbox = solutions();
    let result = &sandbox.run("bench -l basics/replace s/beaten.txt --profile --json").json()[0];
    assert_eq!(result["profile"], json!([{ "line": 2, "firings": result["steps"] }, { "line": 3, "firings": 0 }]));
    sandbox
        .run("bench -l basics/replace s/beaten.txt --profile")
        .prints("100.0%")
        .prints("never fired")
        .prints("a remark");
}

#[test]
fn a_lookup_table_is_flagged() {
    let sandbox = Sandbox::new();
    let cases = sandbox.run("pack cases basics/sort").json();
    let rule = |case: &Value| {
        format!("(start){}$=(return){}\n", case["input"].as_str().unwrap(), case["expected"].as_str().unwrap())
    };
    sandbox.write("table.ab", "(once)=(end)$\n".to_owned() + &cases.iter().map(rule).collect::<String>());
    sandbox.run("-l basics/sort table.ab --dialect ab --verify=0").exits(0);
    sandbox
        .run("bench -l basics/sort table.ab --dialect ab")
        .exits(1)
        .prints("passes the standard cases but not verifying");
}

#[test]
fn the_plot_has_a_curve_a_solution_and_escapes_their_names() {
    let sandbox = solutions();
    sandbox
        .write("s/<&>.txt", "a=b")
        .run("bench -l basics/replace s --plot p.svg")
        .prints("Mean steps by input length");
    let svg = sandbox.read("p.svg");
    assert_eq!(svg.matches("<polyline").count(), 5);
    assert!(svg.contains(">s/&lt;&amp;&gt;.txt<"));
}

#[test]
fn a_drawing_never_replaces_a_solution() {
    let sandbox = solutions();
    sandbox.run("bench -l basics/replace --plot s/short.txt s/twin.txt").exits(2).tells("left as it is");
    sandbox.run("run s/short.txt a --picture s/short.txt").exits(2).tells("left as it is");
    assert_eq!(sandbox.read("s/short.txt"), "a=b");
}
