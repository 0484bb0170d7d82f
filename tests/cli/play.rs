//! Finding packs and levels, and judging one file.

use serde_json::{Value, json};

use crate::support::{DATA, Sandbox};

const CONSTANT: &str = "function generateTestCase() return 'a', 'b' end";

#[test]
fn stringer_puzzles_packs_keep_their_codes_cases_and_step_totals() {
    let sandbox = Sandbox::new();
    let levels = std::fs::read_to_string(format!("{DATA}/levels.jsonl")).unwrap();
    assert_eq!(levels.lines().count(), 9);
    for line in levels.lines() {
        let level: Value = line.parse().unwrap();
        let [path, code, solution] = ["level", "code", "solution"].map(|name| level[name].as_str().unwrap());
        let cases = sandbox.run(&format!("pack cases {} --packs $DATA/packs", code.to_lowercase())).exits(0).json();
        assert_eq!(Value::from(cases), level["cases"], "{path}");
        let result = &sandbox.run(&format!("--packs $DATA/packs -l {code} $DATA/{solution} --json")).exits(0).json()[0];
        assert_eq!(
            [&result["level"], &result["verdict"], &result["steps"]],
            [&level["level"], &json!("accepted"), &level["steps"]]
        );
    }
}

#[test]
fn a_pass_gives_the_next_code_and_solving_all_the_win_message() {
    let sandbox = Sandbox::new();
    let passed = sandbox
        .feed("--packs $DATA/packs -l workshop/nuts -", "tn=nt")
        .exits(0)
        .prints("1 rule and 278 steps")
        .prints("L9PMRT");
    assert_eq!(passed.stdout.lines().count(), 3);
    let last = sandbox.feed("--packs $DATA/packs -l L9PMRT -", "r=g").exits(0).prints("solved 2 levels of 3");
    assert!(!last.prints("strew -l SBSTT5").stdout.contains("The bench is tidy."));
    sandbox
        .run("--packs $DATA/packs -l SBSTT5 $DATA/solutions/workshop/sweep.txt")
        .exits(0)
        .prints("The bench is tidy.\nLock up behind you.");
}

#[test]
fn a_failure_shows_the_shortest_case_and_reports_the_first() {
    let sandbox = Sandbox::new();
    let report = sandbox.feed("--packs $DATA/packs -l workshop/nuts -", "ttn=ntt").exits(1).prints("input     \"tn\"");
    assert!(!report.stdout.contains("L9PMRT"));
    let result = &sandbox.feed("--packs $DATA/packs -l workshop/nuts - --json", "ttn=ntt").exits(1).json()[0];
    assert_eq!(result["failure"], json!({ "case": 2, "input": "ttnntnt", "expected": "nnntttt", "output": "nntnttt" }));
    assert!(result["cases_passed"].as_u64() > Some(3));
}

#[test]
fn the_middle_of_a_long_run_and_of_a_long_string_is_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write_pack("long", &[("one", "function generateTestCase() return ('a'):rep(500), '' end")]);
    let short = sandbox.feed("-l long/one -", "a=b").exits(1).prints("490 steps left out").prints("bytes…");
    assert!(short.stdout.len() < 2500, "{}", short.stdout);
    assert_eq!(sandbox.feed("-l long/one - --trace", "a=b").exits(1).stdout.matches("‹a›").count(), 500);
}

#[test]
fn a_runaway_is_explained() {
    let source = "ttnntnt=ttnn\n\nttnn=x\nx=y\ny=x";
    Sandbox::new()
        .feed("--packs $DATA/packs -l workshop/nuts - --cases 2", source)
        .exits(1)
        .prints("--max-steps")
        .prints("never halts: lines 4 and 5 undo each other from step 3");
}

#[test]
fn examples_are_steady_and_are_not_the_judged_cases() {
    let sandbox = Sandbox::new();
    let shown = sandbox.run("-l basics/sort").exits(0).stdout;
    assert_eq!(shown, sandbox.run("-l basics/sort").stdout);
    let inputs: Vec<&str> = shown.lines().filter_map(|line| line.strip_prefix("  \"")?.split('"').next()).collect();
    assert_eq!(inputs.len(), 5);
    assert!(
        sandbox
            .run("pack cases basics/sort")
            .json()
            .iter()
            .all(|case| !inputs.contains(&case["input"].as_str().unwrap()))
    );
}

#[test]
fn two_folders_with_one_id_go_by_their_names() {
    let sandbox = Sandbox::new();
    sandbox.write_pack("one", &[("x", CONSTANT)]).write_pack("two", &[("x", CONSTANT)]);
    sandbox.write("packs/two/pack.json", sandbox.read("packs/one/pack.json"));
    let listing = sandbox.run("-p one").exits(0).tells("the id `one` is also that of").stdout;
    let code = listing.split_whitespace().last().unwrap();
    sandbox.run(&format!("-l {code}")).exits(2).tells("one/x").tells("two/x").tells("-p");
    sandbox.feed(&format!("-p two -l {code} - --json"), "a=b").exits(0).prints("two/x");
}

#[test]
fn a_pack_on_disk_replaces_a_built_in_one_and_a_broken_one_is_a_warning() {
    let sandbox = Sandbox::new();
    let manifest = json!({ "id": "strew-basics", "name": "Mine", "description": "", "levels": [{ "name": "x", "description": "", "luaFile": "x.lua" }] });
    sandbox.write("home/packs/mine/pack.json", manifest.to_string()).write("packs/bad/pack.json", "{\n\"id\": }");
    let listing = sandbox.run("").exits(0).prints("Mine").tells("packs/bad/pack.json:2: not valid JSON");
    assert!(!listing.stdout.contains("Basics"));
}

#[test]
fn packs_may_be_named_both_before_and_after_a_command() {
    let records = ["cafe/menu", "workshop/nuts"].map(|level| format!("{}\n", json!({ "level": level, "program": "" })));
    Sandbox::new().feed("--packs $DATA/packs/cafe batch --packs=$DATA/packs/workshop", records.concat()).exits(0);
}

#[test]
fn only_earned_codes_are_shown_unless_all_are_asked_for() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.run("--packs $DATA/packs -p workshop").prints("SBSTT5").stdout.contains("67QHZV"));
    sandbox.run("--packs $DATA/packs --pack-code workshop --show-codes").prints("67QHZV");
}

#[test]
fn a_flag_overrides_the_level_and_the_level_its_pack() {
    let sandbox = Sandbox::new();
    let level = |stem: &str, steps: Value| json!({ "name": "", "description": "", "casesFile": format!("{stem}.jsonl"), "maxSteps": steps });
    let levels = [level("tight", Value::Null), level("loose", json!("none"))];
    let manifest =
        json!({ "id": "p", "name": "", "description": "", "dialect": "mao", "maxSteps": 2, "levels": levels });
    let cases = r#"{"input":"aaa","expected":"bbb"}"#;
    sandbox
        .write("packs/p/pack.json", manifest.to_string())
        .write("packs/p/tight.jsonl", cases)
        .write("packs/p/loose.jsonl", cases);
    sandbox.feed("-l p/tight -", "a:b").exits(1).prints("Step limit");
    sandbox.feed("-l p/loose -", "a:b").exits(0);
    sandbox.feed("-l p/tight - --max-steps 3 --dialect ab", "a=b").exits(0);
}

#[test]
fn a_job_that_cannot_be_done_exits_2() {
    let sandbox = Sandbox::new();
    sandbox.run("-l NOSUCH").exits(2).tells("unknown level `NOSUCH`");
    sandbox.run("-l basics/sort missing.txt").exits(2).tells("missing.txt");
    sandbox.run("--packs missing").exits(2).tells("missing");
    sandbox.run("bach").exits(2).tells("`bach` is not a command");
    sandbox.run("--seed 3 batch").exits(2).tells("put other flags after it");
    sandbox.write("p.txt", "a=b").run("debug p.txt a").exits(2).tells("--trace");
}

#[test]
fn control_characters_are_shown_escaped() {
    let sandbox = Sandbox::new();
    sandbox
        .write_pack("p", &[("x", r"print('\27[2J') function generateTestCase() return 'a\27[31m\7', '\r\u{9b}' end")]);
    let manifest =
        sandbox.read("packs/p/pack.json").replace(r#""description":"""#, r#""description":"\u001b]0;title\u0007""#);
    sandbox.write("packs/p/pack.json", manifest).write("s.txt", "a=\x1b[1m\n").write("bad.txt", "\x1b==");
    for arguments in [
        "-p p",
        "-l p/x",
        "-l p/x s.txt",
        "-l p/x bad.txt",
        "bench -l p/x s.txt --profile",
        "run s.txt a --trace --json",
    ] {
        let ran = sandbox.run(arguments);
        let shown = ran.stdout + &ran.stderr;
        assert!(
            shown.contains(r"\u{1b}") && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{arguments}: {shown:?}"
        );
    }
}

#[test]
fn watching_judges_again_on_each_save() {
    use std::io::{BufRead, BufReader};
    let sandbox = Sandbox::new();
    let mut child = sandbox.write("s.txt", "a=c").command("-l basics/replace s.txt --watch --json").spawn().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = results.next();
    sandbox.write("s.new", "a=b");
    std::fs::rename(sandbox.path("s.new"), sandbox.path("s.txt")).unwrap();
    let second = results.next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().contains("wrong_answer") && second.unwrap().contains("accepted"));
}

#[test]
fn a_level_answers_to_any_of_its_names_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.run("-p basics").prints("Only the First  first ");
    let cases = sandbox.run("pack cases basics/first").stdout;
    for name in ["first", "FIRST", "only-the-first", "Basics/First"] {
        assert_eq!(sandbox.run(&format!("pack cases {name}")).exits(0).stdout, cases);
        sandbox.run(&format!("-l {name}")).exits(0).prints("basics/first");
    }
    sandbox.feed("batch", json!({ "level": "Only the First", "program": "" }).to_string()).exits(0);
    sandbox.write("c/Only the First.txt", "").write("c/first (2).txt", "").write("c/first-1.txt.txt", "");
    assert_eq!(sandbox.run("batch c").exits(0).stdout.matches("basics/first").count(), 3);
    for slip in ["srot", "basics/sotr", "advanced/sort"] {
        sandbox.run(&format!("-l {slip}")).exits(2).tells("did you mean `basics/sort`?");
    }
    sandbox.write("d/sorts.txt", "").run("batch d").exits(2).prints("did you mean `basics/sort`?");
    assert!(!sandbox.run("-l zebra").exits(2).stderr.contains("did you mean"));
}

#[test]
fn the_expert_pack_takes_no_name_from_a_users_own() {
    let sandbox = Sandbox::new();
    sandbox.run("-l nim").exits(0).prints("expert/nim");
    let level = |name, file| json!({ "name": name, "description": "Mine.", "casesFile": file });
    let levels = [level("Stones", "nim.jsonl"), level("Hanoi", "tower.jsonl")];
    let manifest = json!({ "id": "mine", "name": "Mine", "description": "", "levels": levels });
    let case = json!({ "input": "a", "expected": "b" }).to_string();
    sandbox.write("packs/expert/pack.json", manifest.to_string());
    sandbox.write("packs/expert/nim.jsonl", &case).write("packs/expert/tower.jsonl", &case);
    for name in ["nim", "expert/nim", "hanoi"] {
        sandbox.feed(&format!("-l {name} -"), "a=b").exits(0);
    }
    assert_eq!(sandbox.write("c/hanoi (1).txt", "a=b").run("batch c").exits(0).json()[0]["passed"], true);
    sandbox.run("-p expert").exits(0).prints("Stones");
    sandbox.run("-l rain").exits(0).prints("Rainfall");
    let built_in = strew::pack::Catalog::built_in().pack("expert").unwrap().code.clone();
    sandbox.run(&format!("-p {built_in} -l nim")).exits(0).prints("Nim Oracle");
}

#[test]
fn a_difficulty_leaves_the_task_id_to_name_the_level() {
    let sandbox = Sandbox::new();
    for level in ["easy", "N/A", "3/5"] {
        let mut record = json!({ "level": level, "task_id": "keywords/taxi", "program": "cab=(return)taxi" });
        sandbox.feed("batch", record.to_string()).prints("accepted");
        record["cases"] = json!([{ "input": "cabb", "expected": "taxi" }]);
        sandbox.feed("batch", record.to_string()).prints("accepted");
    }
    sandbox
        .feed("batch", json!({ "level": "easy", "task_id": "nope", "program": "" }).to_string())
        .prints("unknown level `nope`");
}

#[test]
fn a_label_beside_cases_does_not_borrow_a_levels_dialect() {
    let record = json!({ "task_id": "twins", "program": "a =b", "cases": [{ "input": "a a", "expected": "ba" }] });
    Sandbox::new().feed("batch", record.to_string()).prints("accepted");
}
