//! What is remembered of a player.

use serde_json::Value;

use crate::support::{DATA, Sandbox};

fn saved(sandbox: &Sandbox) -> Value {
    sandbox.read("home/progress.json").parse().unwrap()
}

#[test]
fn the_best_rules_and_steps_are_kept_with_their_solutions() {
    let sandbox = Sandbox::new();
    sandbox.feed("-l basics/replace -", "aa=bb\na=b\n").exits(0);
    sandbox.feed("-l basics/replace -", "a=b\n").prints("A new best for rules.");
    sandbox.feed("-l basics/replace -", "a=c\n").exits(1);
    let bests = &saved(&sandbox)["packs"]["strew-basics"]["replace.lua"]["bests"];
    assert_eq!([&bests["fewest_rules"]["solution"], &bests["fewest_steps"]["solution"]], ["a=b\n", "aa=bb\na=b\n"]);
    assert_eq!(sandbox.run("-l basics/replace --solution").stdout, "a=b\n");
    let catalog = strew::pack::Catalog::built_in();
    let code = |index: usize| &catalog.packs()[0].levels[index].code;
    assert!(!sandbox.run("-p basics").prints("solved at par").prints(code(1)).stdout.contains(code(2)));
    sandbox.run("").prints(code(1));
}

#[test]
fn only_a_standard_pass_is_remembered() {
    let sandbox = Sandbox::new();
    for flags in ["--seed 1", "--cases 5", "--dialect ab", "--max-steps none", "--max-length 99"] {
        sandbox.feed(&format!("-l basics/replace - {flags}"), "a=b").exits(0).prints("Not remembered");
    }
    assert!(!sandbox.path("home").exists());
    sandbox.feed("-l basics/replace - --seed 12345 --cases 100 --dialect stringer", "a=b");
    assert_eq!(saved(&sandbox)["version"], 1);
}

#[test]
fn hints_come_one_at_a_time() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.run("-l basics/sort --hint").prints("Hint 1").stdout.contains("Hint 2"));
    sandbox.run("-l basics/sort --hint").prints("Hint 2");
    sandbox.run("-l workshop/nuts --hint --packs $DATA/packs").exits(0).prints("no hints");
}

#[test]
fn processes_at_once_lose_nothing() {
    let (sandbox, catalog) = (Sandbox::new(), strew::pack::Catalog::built_in());
    let levels = &catalog.packs()[0].levels;
    let judge = |level: &strew::pack::Level| {
        let solution = format!("$DATA/../../packs/basics/solutions/{}.txt", level.stem());
        sandbox.command(&format!("-l {} {solution}", level.code)).spawn().unwrap()
    };
    let children: Vec<_> = levels.iter().map(judge).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(saved(&sandbox)["packs"]["strew-basics"].as_object().unwrap().len(), levels.len());
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_reported() {
    for (contents, cause) in [("{\"version\":1,\"packs\":{\"a\"", "damaged"), ("{\"version\":2}", "newer strew")] {
        let sandbox = Sandbox::new();
        sandbox.write("home/progress.json", contents).feed("-l basics/replace -", "a=b").exits(0).tells(cause);
        sandbox.run("").exits(0).tells("progress.json");
        assert_eq!(sandbox.read("home/progress.json"), contents);
    }
}

#[test]
fn a_home_that_cannot_be_written_is_a_warning() {
    Sandbox::new()
        .write("home", "a file")
        .feed("-l basics/replace -", "a=b")
        .exits(0)
        .tells("warning: nothing was saved");
}

#[test]
fn a_file_of_format_version_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.json", std::fs::read(format!("{DATA}/progress-v1.json")).unwrap());
    let before = saved(&sandbox);
    assert_eq!(sandbox.run("-l workshop/nuts --solution --packs $DATA/packs").stdout, "tn=nt\n");
    sandbox.feed("-l basics/replace -", "a=b").exits(0);
    assert_eq!(saved(&sandbox)["packs"]["own-workshop"], before["packs"]["own-workshop"]);
}

#[test]
fn the_default_limits_count_when_they_are_spelt_out() {
    let sandbox = Sandbox::new();
    sandbox.feed("-l basics/replace - --max-length 1048576 --max-steps 99999", "a=b").exits(0);
    sandbox.run("-l basics/replace --solution").exits(0);
}

#[test]
fn someone_elses_file_need_not_be_saved() {
    let sandbox = Sandbox::new();
    sandbox.feed("-l basics/replace - --no-save", "a=b").exits(0).prints("Next is Erase");
    let last = sandbox.run("-l basics/rotate $DATA/../../packs/basics/solutions/rotate.txt --no-save").exits(0);
    assert!(!last.prints("That was the last level of Basics.").stdout.contains("solved"));
    assert!(!sandbox.path("home").exists());
}

#[test]
fn bests_on_a_changed_level_are_judged_again_and_never_dropped() {
    let sandbox = Sandbox::new();
    let set_input = |input: &str| {
        let lua = format!("function generateTestCase() return '{input}', '{}' end", "x".repeat(input.len()));
        sandbox.write_pack("p", &[("x", &lua), ("y", &lua)]);
    };
    set_input("aa");
    sandbox.feed("-l p/x -", "a=x").exits(0);
    set_input("aaa");
    sandbox.run("-p p").prints("1    300  solved");
    set_input("ab");
    sandbox.run("-p p").prints("fails the level as it is now");
    sandbox.run("").prints("1/2");
    assert_eq!(sandbox.run("-l p/x --solution").exits(0).tells("no longer accepted").stdout, "a=x");
    sandbox.feed("-l p/x -", "a=x\nb=x").exits(0);
    assert_eq!(sandbox.run("-l p/x --solution").stdout, "a=x\nb=x");
    assert_eq!(saved(&sandbox)["packs"]["p"]["x.lua"]["retired"][0]["solution"], "a=x");
    set_input("aa");
    assert_eq!(sandbox.run("-l p/x --solution").stdout, "a=x");
}
