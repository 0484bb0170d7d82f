//! What holds for every generated task, on a seeded sample.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::{Value, json};
use strew::judge::Case;
use strew::pack::{Catalog, Draw, ExportedCases, Level};
use strew::submission::{Judge, Policy, Submission};
use strew::tasks::{Query, Split, Task};
use strew::text::Source;
use strew::{Dialect, Engine, Scratch};

use crate::support::{DATA, lines};

const HELD_OUT: [&str; 8] =
    ["binary-bitwise", "blocks", "brackets", "distinct", "halve", "palindrome", "run-ends", "swap-ends"];

/// A generated task's level.
pub struct Opened(Judge);

impl Opened {
    pub fn new(id: &str) -> Self {
        let mut policy = Policy::default();
        policy.level = Some(id.to_owned());
        Self(Judge::new(Catalog::default(), ExportedCases::default(), policy).unwrap())
    }

    fn level(&self) -> &Level {
        self.0.level().unwrap().level
    }

    pub fn cases(&self, draw: Draw) -> Vec<Case> {
        self.level().cases(self.0.source(), draw).unwrap().to_vec()
    }

    fn examples(&self) -> Vec<Case> {
        self.level().examples(self.0.source(), Draw::default(), usize::MAX).unwrap()
    }
}

fn query(split: Split, seed: i64, count: u64) -> Query {
    let mut query = Query::default();
    (query.split, query.seed, query.count, query.solutions) = (split, seed, count, true);
    query
}

fn families(task: &Task) -> impl Iterator<Item = String> {
    task.family.as_ref().unwrap().split('+').map(str::to_owned)
}

/// The places of the first tasks of `query` to have each family, up to `each` of them.
fn of_every_family(query: Query, each: usize) -> Vec<u64> {
    let mut counts = HashMap::<String, usize>::new();
    let mut is_wanted = |task: &Task| {
        let earlier = families(task).map(|family| *counts.entry(family).and_modify(|it| *it += 1).or_default());
        earlier.min().unwrap() < each
    };
    (0..query.count).filter(|&index| is_wanted(&query.task(index))).collect()
}

#[test]
fn solutions_agree_with_their_oracles_in_every_dialect() {
    let mut policy = Policy::default();
    policy.verify = Some(300);
    let judge = Judge::new(Catalog::default(), ExportedCases::default(), policy).unwrap();
    let (mut query, scratch) = (query(Split::Test, 1, 1500), &mut Scratch::new());
    for index in of_every_family(query, 3) {
        for &dialect in Dialect::ALL {
            query.dialect = dialect;
            let task = query.task(index);
            let solution = Submission::new(task.solution.as_ref().map(Source::new)).on_level(&task.task_id);
            let examined = judge.examine(solution, scratch).unwrap();
            assert_eq!(examined.verified.map(|it| it.inputs), Some(300), "{task:#?}\n{:?}", examined.judgement);
            assert_eq!((&examined.judgement.failure, examined.dialect), (&None, dialect), "{task:#?}");
            // Verifying takes its answers from a solution too, so the oracle is asked here.
            let (opened, engine) = (Opened::new(&task.task_id), Engine::new(examined.program.as_ref().unwrap()));
            for Case { input, expected, .. } in opened.cases(Draw::default().with_seed(5).with_count(300)).iter() {
                assert_eq!(engine.run(input, examined.limits, scratch).output.as_ref(), Some(expected), "{task:#?}");
            }
            // The limits leave room for slower programs than this one.
            assert!(examined.judgement.worst_steps <= 2_500 && examined.judgement.peak_length <= 250, "{task:#?}");
        }
    }
}

#[test]
fn cases_are_varied_hidden_and_hold_the_edges() {
    for task in query(Split::Train, 2, 100).tasks().chain(query(Split::Test, 2, 100).tasks()) {
        let is_plain = task.task_id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        assert!(is_plain && task.task_id.len() <= 48);
        let opened = Opened::new(&task.task_id);
        let (cases, examples) = (opened.cases(Draw::default()), opened.examples());
        let domain = opened.level().domain(opened.0.source()).unwrap().unwrap();
        assert!((250_000..1_000_000).contains(&domain.count().unwrap()));
        let inputs: HashSet<&str> = cases.iter().map(|case| case.input.as_str()).collect();
        assert_eq!(inputs.len(), 100, "{task:#?}");
        assert!(inputs.contains(&*domain.strings().next().unwrap()));
        assert!(inputs.iter().any(|input| input.len() == domain.longest()));
        let alike = |case: &Case| cases.iter().filter(|other| other.expected == case.expected).count();
        assert!(cases.iter().map(alike).max() <= Some(60), "{task:#?}");
        assert!(cases.iter().filter(|case| case.input == case.expected).count() <= 35, "{task:#?}");
        let others = opened.cases(Draw::default().with_seed(1).with_count(150));
        assert!(cases.iter().chain(&others).chain(&examples).all(|case| domain.contains(&case.input)));
        for Case { input, expected, .. } in &examples {
            assert!(task.prompt.contains(&format!("\n{input:?} gives {expected:?}\n")));
            assert!(cases.iter().chain(&others).all(|case| case.input != *input), "{task:#?}");
        }
        assert_eq!(task.prompt.matches("\" gives \"").count(), examples.len());
    }
}

#[test]
fn some_families_are_in_the_test_split_alone() {
    let [train, test] = [Split::Train, Split::Test].map(|split| {
        query(split, 3, 2000).tasks().flat_map(|it| Vec::from_iter(families(&it))).collect::<BTreeSet<_>>()
    });
    assert_eq!(Vec::from_iter(test.difference(&train)), HELD_OUT);
    assert_eq!((train.len(), test.len()), (48, 56));
}

fn digest(value: &Value) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    format!("{:016x}", value.to_string().bytes().fold(0xCBF2_9CE4_8422_2325, step))
}

/// All that decides a verdict on the task, and its examples.
fn meaning(task: &Task) -> Value {
    let opened = Opened::new(&task.task_id);
    let pairs = |cases: Vec<Case>| cases.iter().map(|case| json!([case.input, case.expected])).collect::<Value>();
    let (cases, limits) = (pairs(opened.cases(Draw::default())), opened.level().settings.limits());
    json!({
        "task_id": task.task_id,
        "family": task.family,
        "input_pattern": task.input_pattern,
        "limits": [limits.max_steps(), limits.max_length(0)],
        "last_case": cases[99],
        "cases": digest(&cases),
        "cases_of_seed_1": digest(&pairs(opened.cases(Draw::default().with_seed(1)))),
        "examples": digest(&pairs(opened.examples())),
    })
}

/// The fixture has a task of each family, and then a digest of many for each split. It must never be changed.
#[test]
fn released_ids_keep_their_meaning() {
    let mut mixed = query(Split::Test, 0, 1500);
    let mut now = Vec::new();
    for (index, &dialect) in of_every_family(mixed, 1).into_iter().zip(Dialect::ALL.iter().cycle()) {
        mixed.dialect = dialect;
        now.push(meaning(&mixed.task(index)));
    }
    for (split, seed) in [(Split::Train, 0), (Split::Test, -1)] {
        let all = query(split, seed, 500).tasks().map(|task| meaning(&task)).collect();
        now.push(json!({ "split": split.name(), "seed": seed, "count": 500, "meanings": digest(&all) }));
    }
    let pinned = std::fs::read_to_string(format!("{DATA}/tasks-gen1.jsonl")).unwrap_or_default();
    if !pinned.lines().map(|line| line.parse::<Value>().unwrap()).eq(now.iter().cloned()) {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/tasks-gen1.jsonl");
        std::fs::write(path, lines(now)).unwrap();
        panic!("released ids now mean other tasks: compare {path} with the fixture");
    }
}
