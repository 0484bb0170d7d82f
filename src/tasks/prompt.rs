//! The text that a model is given.

use std::fmt;

use super::notation;
use crate::judge::Case;
use crate::words::counted;
use crate::{Dialect, Limits};

const HOW_IT_RUNS: &str = "\
A program is an ordered list of rules that rewrite one string, which starts as the input. Each step takes the first \
rule, from the top, whose left side occurs in the string, and replaces its leftmost occurrence with the right side. \
The next step starts again from the top. When no rule applies, the program stops, and the string is its output. Rules \
are plain text, with no wildcards. An empty right side deletes, and an empty left side matches at the start of the \
string. Rules may use characters that are not in the input, as temporary markers.";

const HOW_TO_ANSWER: &str = "\
End your reply with the whole program in one fenced code block, like the example in the notation. Put only the \
rules in it, one a line and not indented. The program is tried on hidden inputs, and must give exactly the right \
output for every allowed input.";

pub(super) struct Prompt<'a> {
    pub dialect: Dialect,
    pub task: &'a str,
    pub input: &'a str,
    pub limits: Limits,
    pub max_rules: Option<usize>,
    pub examples: &'a [Case],
}

impl fmt::Display for Prompt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Write a string-rewriting program that solves the task below.")?;
        writeln!(f, "\n## Notation\n{HOW_IT_RUNS}\n\n{}", notation::explained(self.dialect))?;
        writeln!(f, "\n## Task\n{}", self.task.trim_end())?;
        writeln!(f, "\n## Input\n{}", self.input)?;
        let within = self.limits.max_steps().map(|steps| format!(" within {}", counted(steps, "step")));
        let (within, bytes) = (within.unwrap_or_default(), counted(self.limits.max_length(0), "byte"));
        writeln!(f, "\n## Limits")?;
        writeln!(f, "On each input, the program must stop{within}, and the string may never grow beyond {bytes}.")?;
        self.max_rules
            .iter()
            .try_for_each(|&most| writeln!(f, "The program may have at most {}.", counted(most, "rule")))?;
        writeln!(f, "\n## Examples\nEach is written as two JSON strings; the quotes are not part of them.")?;
        for Case { input, expected } in self.examples {
            let [input, expected] = [input, expected].map(|text| serde_json::Value::from(text.as_str()));
            writeln!(f, "{input} gives {expected}")?;
        }
        write!(f, "\n## Answer\n{HOW_TO_ANSWER}")
    }
}
