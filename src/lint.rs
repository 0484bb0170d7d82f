//! Warnings: things that are legal in a program and probably not meant.

use crate::program::Fault;
use crate::{Diagnostic, Dialect, Program, Rule, text};

/// Finds likely mistakes in `source`, in the order of their lines. They never change what a program does.
///
/// Source that does not parse is still checked for looking like another dialect.
/// [`Engine::warnings`](crate::Engine::warnings) adds those that take a compiled program to see.
///
/// ```
/// let warnings = strew::warnings("a = b", strew::Dialect::Stringer);
/// assert_eq!(warnings[0].message, "a space beside `=` is part of the rule's text");
/// ```
pub fn warnings(source: impl AsRef<[u8]>, dialect: Dialect) -> Vec<Diagnostic> {
    let bytes = text::clean(source.as_ref());
    let source = String::from_utf8_lossy(&bytes);
    let program = Program::parse(&bytes, dialect).ok();
    if let Some((line, other)) = likely_dialect(&source, dialect, program.as_ref()) {
        let message = format!("this looks like the `{other}` dialect, but is read as `{dialect}`");
        let mut found = vec![Diagnostic { line, column: 1, message, hint: format!("use --dialect {other}") }];
        found.extend(program.filter(|program| program.rules().len() == 0).map(|_| no_rules(dialect)));
        return found;
    }
    let Some(program) = program else { return Vec::new() };
    let mut found = Vec::new();
    let mut rules = program.rules().peekable();
    for (number, line) in (1..).zip(source.lines()) {
        let rule = rules.next_if(|rule| rule.line == number);
        found.extend(line_fault(line, rule, dialect).map(|fault| fault.locate(number, line)));
    }
    if program.rules().len() == 0 {
        found.push(no_rules(dialect));
    }
    found.sort_by_key(|warning| warning.line);
    found
}

fn no_rules(dialect: Dialect) -> Diagnostic {
    let shape = match dialect {
        Dialect::Stringer | Dialect::Ab => "left=right",
        Dialect::Markov => "left -> right",
        Dialect::Mao => "left:right",
    };
    let hint = format!("a rule in the `{dialect}` dialect is `{shape}`; --dialect chooses another");
    Diagnostic { line: 1, column: 1, message: "the program has no rules".to_owned(), hint }
}

fn line_fault(line: &str, rule: Option<Rule<'_>>, dialect: Dialect) -> Option<Fault> {
    let trailing_space = || {
        let hint = "the space is part of the rule's text; remove it unless you mean it";
        Fault::new(line.trim_end().len(), "the rule ends with a space", hint)
    };
    let rule = match (dialect, rule) {
        (Dialect::Stringer, Some(rule)) => rule,
        (Dialect::Stringer, None) => {
            let hint = "type a plain `=` to make it a rule";
            return Some(Fault::new(
                line.find('＝')?,
                "the full-width `＝` is not `=`, so this line is a remark",
                hint,
            ));
        }
        (Dialect::Markov, Some(rule)) if rule.right.ends_with([' ', '\t']) => return Some(trailing_space()),
        _ => return None,
    };
    let hidden = |&(_, c): &(usize, char)| text::is_invisible(c) || (c.is_whitespace() && c != ' ');
    if rule.left.starts_with("# ") || rule.left.starts_with("// ") {
        Some(Fault::new(
            0,
            "this looks like a remark, but it is a live rule",
            "any line with `=` is a rule; remove the `=`",
        ))
    } else if let Some((at, c)) = line.char_indices().find(hidden) {
        let message = format!("the rule holds the invisible character U+{:04X}", u32::from(c));
        Some(Fault::new(at, message, "it is part of the rule's text; remove it unless you mean it"))
    } else if rule.left.ends_with(' ') || rule.right.starts_with(' ') {
        let at = if rule.left.ends_with(' ') { rule.left.len() - 1 } else { line.len() - rule.right.len() };
        Some(Fault::new(at, "a space beside `=` is part of the rule's text", "remove it unless you mean it"))
    } else {
        rule.right.ends_with(' ').then(trailing_space)
    }
}

/// Another dialect that reads `source` better than `dialect` does, and the first line that shows it.
fn likely_dialect(source: &str, dialect: Dialect, program: Option<&Program>) -> Option<(usize, Dialect)> {
    let rules = program.map_or(0, |program| program.rules().len());
    // Lines with `:` are common in prose and in once rules, so `mao` is the last guess.
    [Dialect::Ab, Dialect::Markov, Dialect::Stringer, Dialect::Mao].into_iter().find_map(|other| {
        let sign = |line: &str| match other {
            Dialect::Ab => {
                line.contains('(')
                    && ["(once)", "(start)", "(end)", "(return)"].iter().any(|word| line.contains(word))
                    && line.contains('=')
            }
            Dialect::Markov => line.contains(" ->") || line.contains("\t->"),
            Dialect::Stringer => dialect != Dialect::Ab && line.contains('=') || line.contains(":="),
            Dialect::Mao => line.contains(':') && !line.contains('='),
        };
        let is_keyword_clash = other == Dialect::Ab && dialect == Dialect::Stringer;
        if other == dialect || (rules > 0 && other == Dialect::Mao) {
            return None;
        }
        let line = source.lines().position(sign)? + 1;
        let other_rules = Program::parse(source, other).ok()?.rules().len();
        (other_rules > rules || (is_keyword_clash && other_rules == rules && rules > 0)).then_some((line, other))
    })
}
