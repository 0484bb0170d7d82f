//! Saying why a run met a limit.

use strew::{Limits, Outcome, Program, Runaway, Status};

use super::{counted, grouped, listed};

const MOST_LINES_NAMED: usize = 6;

/// `None` for a run that halted.
pub fn describe_limit(outcome: &Outcome, max_length: usize) -> Option<String> {
    let raise_length = if max_length < Limits::HIGHEST_LENGTH {
        "--max-length raises it"
    } else {
        "the most that --max-length allows"
    };
    match (outcome.status, outcome.steps) {
        (Status::Halted, _) => None,
        (_, None) => Some("stopped in a cycle, which no --max-steps would end".to_owned()),
        (Status::LengthLimit, Some(step)) => {
            Some(format!("step {} passes the limit of {} ({raise_length})", grouped(step), counted(max_length, "byte")))
        }
        (_, Some(steps)) => {
            Some(format!("a rule still matches at the limit of {} (--max-steps raises it)", counted(steps, "step")))
        }
    }
}

pub fn describe_runaway(runaway: &Runaway, program: &Program) -> String {
    let lines = runaway.rules.iter().filter_map(|&rule| program.rule(rule)).map(|rule| rule.line.to_string());
    let mut lines: Vec<String> = lines.collect();
    if lines.len() > MOST_LINES_NAMED {
        let more = lines.len() - (MOST_LINES_NAMED - 1);
        lines.splice(MOST_LINES_NAMED - 1.., [format!("{more} more")]);
    }
    let (names, round) = (listed(&lines), counted(runaway.period, "step"));
    let adds = counted(runaway.growth, "byte");
    let what = match (runaway.rules.len(), runaway.growth, runaway.period) {
        (0, 0, _) => format!("the same string comes back every {round}"),
        (0, ..) => format!("a loop adds {adds} every {round}"),
        (1, 0, 1) => format!("line {names} changes nothing and fires again"),
        (1, 0, _) => format!("line {names} brings the same string back every {round}"),
        (1, _, 1) => format!("line {names} keeps making its own match, adding {adds} a step,"),
        (1, ..) => format!("line {names} adds {adds} every {round}"),
        (2, 0, 2) => format!("lines {names} undo each other"),
        (_, 0, _) => format!("lines {names} bring the same string back every {round}"),
        _ => format!("lines {names} add {adds} every {round}"),
    };
    format!("never halts: {what} from step {}", grouped(runaway.first_step))
}
