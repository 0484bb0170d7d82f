//! The flags on programs.

use serde_json::{Value, json};

use super::{REVERSE, SORT, WRONG, course};
use crate::support::{Sandbox, column};

/// A program in `ab` that knows these cases and no others.
fn table_of(cases: &[Value]) -> String {
    let text = |case: &Value, field: &str| case[field].as_str().unwrap().to_owned();
    let rule = |case| format!("(start){}$=(return){}\n", text(case, "input"), text(case, "expected"));
    "(once)=(end)$\n".to_owned() + &cases.iter().map(rule).collect::<String>()
}

fn flags_on(sandbox: &Sandbox, stem: &str, programs: &[&str], more: &str) -> Value {
    for (student, program) in programs.iter().enumerate() {
        sandbox.write(&format!("class/{student:02}/{stem}.txt"), program);
    }
    column(&sandbox.grade(&format!("class {more}")), "flags")
}

#[test]
fn a_table_of_answers_is_flagged_and_an_honest_slip_is_not() {
    let sandbox = course();
    let table = table_of(&sandbox.run("pack cases hw/sort").json());
    let programs = [&*table, "bbbbbbbbba=\nba=ab", WRONG, SORT];
    let expected = json!([["hard_coded:sort"], [], [], []]);
    assert_eq!(flags_on(&sandbox, "sort", &programs, "--dialect ab"), expected);
    assert_eq!(flags_on(&sandbox, "sort", &programs, "--dialect ab --seed 7"), expected);
    assert_eq!(column(&sandbox.grade("class --dialect ab"), "total"), json!([0, 0, 0, 2]));
    sandbox
        .run("grade class -p hw --dialect ab")
        .prints("passes the 100 standard cases that students can see, and fails");
}

#[test]
fn a_table_of_the_examples_is_flagged() {
    use strew::pack::{Catalog, Draw, Generator, Level};

    let sandbox = course();
    let catalog = Catalog::load(&[sandbox.path("packs")]);
    let level = catalog.resolve("hw/reverse", None).unwrap().level;
    let examples = level.examples(&Generator::in_process(), Draw::default(), Level::EXAMPLES).unwrap();
    let cases: Vec<_> = examples.iter().map(|it| json!({ "input": it.input, "expected": it.expected })).collect();
    assert_eq!(flags_on(&sandbox, "reverse", &[&table_of(&cases)], "--dialect ab"), json!([["hard_coded:reverse"]]));
}

#[test]
fn a_long_program_is_recognised_through_its_disguise() {
    let disguised = "My own work\n:=#\nbQ=Qb\naQ=Qa\n\nQQ=b\nQ=a\n#b=QQ#\n#a=Q#\n#=\n";
    let out_of_order = REVERSE.replace("xx=b\nx=a", "x=a\nxx=b");
    let another = REVERSE.replace("xx=b\nx=a", "xx=a\nx=b").replace("*a=x*\n*b=xx*", "*a=xx*\n*b=x*");
    let flags = flags_on(&course(), "reverse", &[REVERSE, &another, disguised, &out_of_order], "");
    assert_eq!(flags, json!([["similar:reverse"], [], ["similar:reverse"], []]));
}

#[test]
fn the_obvious_answer_and_the_common_one_are_never_flagged() {
    assert_eq!(flags_on(&course(), "sort", &[SORT, SORT, WRONG, WRONG, "", ""], ""), json!(vec![json!([]); 6]));
    assert_eq!(flags_on(&course(), "reverse", &[REVERSE; 3], ""), json!([[], [], []]));
    let slip = REVERSE.replace("\n*=\n", "\n");
    let programs = [REVERSE, REVERSE, REVERSE, REVERSE, &slip, &slip];
    assert_eq!(flags_on(&course(), "reverse", &programs, ""), json!(vec![json!([]); 6]));
    let sandbox = Sandbox::new();
    for level in &strew::pack::Catalog::built_in().pack("basics").unwrap().levels {
        let path = format!("{}/packs/basics/solutions/{}.txt", env!("CARGO_MANIFEST_DIR"), level.stem());
        for student in ["A", "B"] {
            sandbox.write(&format!("class/{student}/{}.txt", level.stem()), std::fs::read(&path).unwrap());
        }
    }
    let students = sandbox.run("grade class -p basics --verify=100 --json").json();
    assert_eq!((column(&students, "flags"), column(&students, "total")), (json!([[], []]), json!([14, 14])));
}
