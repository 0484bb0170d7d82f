//! Known programs with known results.

use serde_json::Value;
use strew::{Dialect, Engine, Limits, Program, Scratch, reference};

#[test]
fn every_known_program_gives_its_result_on_both_engines() {
    let mut scratch = Scratch::new();
    let rows: Vec<Value> = include_str!("../data/programs.jsonl").lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(rows.len(), 61);
    for row in rows {
        let field = |name: &str| row[name].as_str().unwrap();
        let dialect: Dialect = field("dialect").parse().unwrap();
        match Program::parse(field("program"), dialect) {
            Err(error) => {
                assert_eq!(field("status"), "parse_error", "{}: {error}", field("about"));
                assert_eq!(row["line"], error.diagnostics()[0].line, "{}", field("about"));
            }
            Ok(program) => {
                let outcome = Engine::new(&program).run(field("input"), Limits::default(), &mut scratch);
                assert_eq!(outcome, reference::run(&program, field("input"), Limits::default()), "{}", field("about"));
                let found = (outcome.status.name(), outcome.output.as_deref(), outcome.steps);
                assert_eq!(
                    found,
                    (field("status"), row["output"].as_str(), row["steps"].as_u64()),
                    "{}",
                    field("about")
                );
            }
        }
    }
}

#[test]
fn the_five_state_busy_beaver_halts() {
    let program = Program::parse(include_str!("../data/busy-beaver.txt"), Dialect::Stringer).unwrap();
    let outcome = Engine::new(&program).run("[A0]", Limits::default().with_max_steps(None), &mut Scratch::new());
    assert_eq!(outcome.steps, Some(47_176_915));
    assert_eq!(outcome.output.unwrap().matches('1').count(), 4098);
}
