//! The block solver and the generator. Each benchmark checks its answer.

use criterion::{Criterion, criterion_group, criterion_main};
use strew::games::blocks::generate::{Request, with_new_rules};
use strew::games::blocks::solver::{DEFAULT_BUDGET, Verdict, solve};
use strew::games::blocks::{Level, Position, SHIPPED, file};

/// Every row of `a` to `d` can be reached from any other. Only an `e` could be removed, and there never is one.
const FOUR_COLOURS: &str = r#"{"levels":[{"rows":["abcdabcda"],
    "rules":{"..":["21","1"],".":["1a"],"a":["b"],"b":["c"],"c":["d"],"d":["a"],"e":[""]}}]}"#;

fn levels(text: &str) -> Vec<Level> {
    file::read(text.as_bytes()).unwrap().into_iter().map(|entry| entry.level.unwrap()).collect()
}

/// Solves each row, plays the solution through, and returns its length.
fn solve_and_replay(level: &Level) -> impl Iterator<Item = usize> {
    level.rows.iter().map(|row| {
        let start = Position::start(row);
        let Verdict::Solved(moves) = solve(&level.rules, &start, DEFAULT_BUDGET).verdict else {
            panic!("a row of {} was not solved", level.name);
        };
        assert!(moves.iter().fold(start, |position, &step| level.rules.apply(&position, step)).blocks.is_empty());
        moves.len()
    })
}

fn blocks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("blocks");
    group.sample_size(10);
    group.bench_function("read and solve the shipped levels", |bencher| {
        bencher.iter(|| assert!(levels(SHIPPED).iter().flat_map(solve_and_replay).all(|moves| moves > 0)));
    });
    let level = &levels(FOUR_COLOURS)[0];
    let rows: usize = (1..=9).map(|width| 4_usize.pow(width)).sum();
    group.bench_function("exhaust four colours, nine wide", |bencher| {
        bencher.iter(|| {
            let search = solve(&level.rules, &Position::start(&level.rows[0]), DEFAULT_BUDGET);
            assert_eq!((search.verdict, search.positions), (Verdict::Unsolvable, rows));
        });
    });
    group.bench_function("generate the first 30 endless levels", |bencher| {
        bencher.iter(|| {
            for request in (1..=30).map(|number| Request::endless(1, number)) {
                assert!(solve_and_replay(&with_new_rules(&request).unwrap()).all(|moves| moves == request.difficulty));
            }
        });
    });
    group.finish();
}

criterion_group!(benches, blocks);
criterion_main!(benches);
