//! Help for a player: the next move of a shortest solution, by stages, or the way back from a dead end.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::solver::{Verdict, solve};
use super::{Move, Position, Rules};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advice {
    Move(Hint),
    /// There is no solution from here, but there is after undoing so many moves.
    Undo(usize),
    /// There is no solution from here, and the budget ran out before an earlier position with one was found.
    DeadEnd,
    /// The row never had a solution.
    Hopeless,
    /// The budget ran out.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Rule,
    Replacement,
    Place,
    Play,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub step: Move,
    /// The length of the solution that `step` begins.
    pub moves_left: usize,
    /// How much has been given away.
    pub stage: Stage,
    /// The stages still to come, the last first.
    later: Vec<Stage>,
}

impl Hint {
    fn new(rules: &Rules, position: &Position, step: Move, moves_left: usize) -> Self {
        let others: Vec<Move> = rules.moves(position).filter(|&other| other != step).collect();
        let stage_that_rules_out = |other: &Move| match other.choice {
            choice if choice == step.choice => Stage::Place,
            choice if choice.rule == step.choice.rule => Stage::Replacement,
            _ => Stage::Rule,
        };
        let mut later = vec![Stage::Play, Stage::Place, Stage::Replacement, Stage::Rule];
        later.retain(|&stage| stage == Stage::Play || others.iter().any(|other| stage_that_rules_out(other) == stage));
        let mut hint = Self { step, moves_left, stage: Stage::Rule, later };
        hint.advance();
        hint
    }

    /// Goes on to the next stage at which there is a choice.
    pub fn advance(&mut self) {
        self.stage = self.later.pop().unwrap_or(Stage::Play);
    }
}

/// `None` once the level is cleared.
pub fn advise(game: &Game, budget: usize) -> Option<Advice> {
    let (rules, position) = (&game.level().rules, game.position());
    Some(match solve(rules, position, budget).verdict {
        Verdict::Solved(moves) => Advice::Move(Hint::new(rules, position, *moves.first()?, moves.len())),
        Verdict::Unsolvable => way_back(rules, game.history(), budget),
        Verdict::Unknown => Advice::Unknown,
    })
}

fn way_back(rules: &Rules, history: &[Position], budget: usize) -> Advice {
    // Whatever follows a dead end is one too, so the history can be bisected.
    let verdict = |position: &Position| solve(rules, position, budget).verdict;
    let open = history.partition_point(|position| verdict(position) != Verdict::Unsolvable);
    match history[..open].last().map(verdict) {
        None => Advice::Hopeless,
        Some(Verdict::Solved(_)) => Advice::Undo(history.len() - open + 1),
        Some(_) => Advice::DeadEnd,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::blocks::{Choice, example};

    fn stages(row: &str, rules: &str) -> Vec<Stage> {
        let game = Game::new(example(&format!("[{row:?}]"), rules));
        let Some(Advice::Move(mut hint)) = advise(&game, 1000) else { panic!("no hint for {row}") };
        let mut stages = vec![hint.stage];
        while hint.stage != Stage::Play {
            hint.advance();
            stages.push(hint.stage);
        }
        stages
    }

    #[test]
    fn a_stage_with_one_choice_is_skipped() {
        use Stage::*;
        assert_eq!(stages("aab", r#"{"a":["","b"],"b":[""]}"#), [Rule, Replacement, Place, Play]);
        assert_eq!(stages("ab", r#"{"a":[""],"b":[""]}"#), [Rule, Play]);
        assert_eq!(stages("a", r#"{"a":["b",""],"b":[""]}"#), [Replacement, Play]);
        assert_eq!(stages("aa", r#"{"a":["","bbb"]},"max_cols":2"#), [Place, Play]);
        assert_eq!(stages("a", r#"{"a":[""],"b":[""]}"#), [Play]);
    }

    #[test]
    fn a_dead_end_tells_how_far_back_the_mistake_was() {
        let mut game = Game::new(example(r#"["aaaaa"]"#, r#"{"a":["","b"]}"#));
        for (replacement, place) in [(0, 0), (1, 0), (0, 1), (0, 1)] {
            game.play(Move { choice: Choice { rule: 0, replacement }, place }).unwrap();
        }
        assert_eq!(advise(&game, 1), Some(Advice::Unknown));
        assert_eq!(advise(&game, 1000), Some(Advice::Undo(3)));
        assert_eq!(advise(&game, 4), Some(Advice::DeadEnd));
        assert_eq!(advise(&Game::new(example(r#"["b"]"#, r#"{"a":[""]}"#)), 1000), Some(Advice::Hopeless));
    }
}
