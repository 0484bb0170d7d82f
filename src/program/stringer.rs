//! `left=right` and `left:=right`.

use std::fmt;

use super::{Fault, Rule, THUE};

#[inline]
pub(super) fn parse(line: &str) -> Result<Option<Rule<'_>>, Fault> {
    let Some(equals) = line.bytes().position(|byte| byte == b'=') else {
        return Ok(None);
    };
    let (left, right) = (&line[..equals], &line[equals + 1..]);
    let (left, once) = left.strip_suffix(':').map_or((left, false), |left| (left, true));
    let reserved = |side: &str| side.bytes().position(|byte| matches!(byte, b'=' | b':'));
    match reserved(left).or_else(|| Some(equals + 1 + reserved(right)?)) {
        None => Ok(Some(Rule { once, ..Rule::plain(left, right) })),
        Some(at) if line.as_bytes()[at] == b'=' => {
            Err(Fault::new(at, "a rule has only one `=`", "put each rule on its own line; a remark cannot hold `=`"))
        }
        Some(at) if line[at..].starts_with("::=") => Err(Fault::new(at, THUE.0, THUE.1)),
        Some(at) => Err(Fault::new(
            at,
            "`:` cannot be part of a rule's text",
            "`:` goes only straight before `=`, where it makes the rule fire once",
        )),
    }
}

pub(super) fn print(rule: Rule<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "{}{}{}", rule.left, if rule.once { ":=" } else { "=" }, rule.right)
}
