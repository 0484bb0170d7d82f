//! That each cut is made. The tests in `tests/engine/search` show that none of them loses a program.

use std::ops::ControlFlow::{self, Continue};

use super::{Budget, Cap, Cut, Cuts, Guide, Plan, Ruling, Sketch, Terms, Trial, walker};
use crate::Dialect;
use crate::judge::Case;
use crate::search::draft::{Alphabet, Pair};

struct ExpectsNothing;

impl Guide for ExpectsNothing {
    fn claims_piece(&mut self) -> ControlFlow<(), bool> {
        Continue(true)
    }

    fn goes_on(&mut self) -> bool {
        true
    }

    fn rule_on(&mut self, sketch: &Sketch, _: &dyn Fn(&Pair) -> bool) -> Ruling {
        panic!("so small a program cannot reverse: {sketch:?}")
    }
}

fn cuts_in_reversing(dialect: Dialect) -> Cuts {
    let words = ["ab", "ba", "aab", "abb", "baa", "bba", "aabab", "a", "b", "aa", "bb", "abab", "aaaa"];
    let cases = words.map(|word| Case::new(word, word.chars().rev().collect::<String>()));
    let alphabet = Alphabet::new(dialect, &cases, None, 1).unwrap();
    let pairs: Vec<_> = cases.iter().filter_map(|case| alphabet.pair(case)).collect();
    let cap = Cap { most: 12, is_binding: true };
    let trials: Vec<_> = pairs.iter().map(|pair| Trial { pair: pair.clone(), steps: cap, length: cap }).collect();
    let budget = Budget { size: 6, rules: 4, side: 6 };
    let terms = Terms::new(&alphabet, &pairs, budget, budget.side);
    let (mut walker, plan) = (walker(&terms), Plan { given: &[], budget, trials: &trials, piece_size: usize::MAX });
    assert!(walker.walk(plan, &mut ExpectsNothing).is_continue());
    walker.cuts()
}

#[test]
fn every_cut_is_made() {
    let in_mao = [Cut::Order, Cut::Cycle, Cut::OtherInput, Cut::OwnInput, Cut::Exit, Cut::Counts];
    let in_ab = [Cut::Order, Cut::BarredLeft, Cut::RedundantKind, Cut::Idle, Cut::Counts];
    for (dialect, expected) in [(Dialect::Mao, &in_mao[..]), (Dialect::Ab, &in_ab)] {
        let cuts = cuts_in_reversing(dialect);
        for &cut in expected {
            assert!(cuts[cut as usize] > 0, "{cut:?} was never made in {dialect:?}");
        }
    }
}
