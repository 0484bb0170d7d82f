//! Ways of printing a rule that the `textbook` dialect reads otherwise than they were probably meant.

use crate::program::Fault;
use crate::{Program, Rule};

/// Some courses write the empty word as `_`. Where it is part of a longer side, it is surely a symbol.
pub(super) fn underscores_stand_alone(program: &Program) -> bool {
    program.rules().flat_map(|rule| [rule.left, rule.right]).all(|side| side == "_" || !side.contains('_'))
}

pub(super) fn fault(line: &str, rule: Option<Rule<'_>>, lone_blank: bool) -> Option<Fault> {
    let Some(rule) = rule else {
        let near_arrows = ["⟶", "⟹", "⟼", "➔", "➝", "⇨", "–>", "—>", "−>", "- >", "\\to", "\\rightarrow"];
        let at = near_arrows.iter().find_map(|arrow| line.find(arrow)).filter(|_| !line.trim_start().starts_with("//"));
        return Some(Fault::new(at?, "this is not one of the arrows, so the line is a remark", "write `->` or `→`"));
    };
    if lone_blank && [rule.left, rule.right].contains(&"_") && !line.contains("\"_\"") {
        let hint = "write ε or nothing for the empty word, or \"_\" for the symbol";
        Some(Fault::new(line.find('_')?, "`_` is a symbol here, not the empty word", hint))
    } else if rule.right.contains(" //") {
        let hint = "put a remark on a line of its own";
        Some(Fault::new(line.rfind(" //")? + 1, "`//` after a rule is part of its right side", hint))
    } else {
        near_miss(line.trim(), rule).map(|(message, hint)| Fault::new(0, message, hint))
    }
}

fn near_miss(line: &str, Rule { left, right, .. }: Rule<'_>) -> Option<(&'static str, &'static str)> {
    let any_side = |test: &dyn Fn(&str) -> bool| test(left) || test(right);
    let is_between = |side: &str, open, close| side.len() > 2 && side.starts_with(open) && side.ends_with(close);
    let unnumbered = left.trim_start_matches('(').trim_start_matches(|c: char| c.is_ascii_digit());
    let has_number = line.starts_with(left) && left.trim_start_matches('(').len() > unnumbered.len();
    if has_number
        && (unnumbered.starts_with(") ")
            || unnumbered.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphabetic)))
    {
        Some(("this number is read as part of the left side", "write `1.` or `1)`, and then a space"))
    } else if any_side(&|side| {
        [('\'', '\''), ('‘', '’'), ('«', '»')].iter().any(|&(open, close)| is_between(side, open, close))
    }) || (right.starts_with(['"', '“']) && right.ends_with(['.', ',', ';']) && right.len() > 3)
    {
        Some((
            "these quotes are read as part of the rule's text",
            "put double quotes round a whole side, with nothing after them",
        ))
    } else if left.ends_with(" -") || left.ends_with(" =") {
        Some(("the start of this long arrow is read as part of the left side", "write `->`, or `=>` to halt"))
    } else if any_side(&|side| ["ϵ", "∅", "Ɛ", "ɛ"].contains(&side)) {
        Some(("this sign is read as a symbol, not as the empty word", "write ε or nothing"))
    } else if right.starts_with(['∙', '●', '▪']) {
        Some(("this dot is read as text, so the rule does not halt", "write `.` or `·` after the arrow"))
    } else {
        None
    }
}
