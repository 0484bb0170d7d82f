//! Replacements: text in which `$1`, `\1` and `${name}` stand for a regex's groups.

use fancy_regex::{Captures, Regex};

/// Why a replacement cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplacementError {
    /// It names a group that the regex does not have.
    #[error("the regex has no group `{0}`")]
    NoSuchGroup(String),
    /// A name in braces has no end.
    #[error("a `${{` is not closed")]
    Unclosed,
}

/// A bare number is one digit, so that `$1a` and `$10` can put text straight after a group.
pub(super) fn expand(template: &str, regex: &Regex, groups: &Captures<'_, str>) -> Result<String, ReplacementError> {
    let mut result = String::new();
    let mut rest = template;
    while let Some(at) = rest.find(['$', '\\']) {
        result.push_str(&rest[..at]);
        rest = &rest[at..];
        let (name, after) = match rest.as_bytes() {
            [_, b'0'..=b'9', ..] => (&rest[1..2], &rest[2..]),
            [b'$', b'{', ..] => rest[2..].split_once('}').ok_or(ReplacementError::Unclosed)?,
            bytes => {
                let start = usize::from(matches!(bytes, [b'$', b'$', ..] | [b'\\', b'\\' | b'$', ..]));
                result.push_str(&rest[start..=start]);
                rest = &rest[start + 1..];
                continue;
            }
        };
        let named = || regex.capture_names().position(|it| it == Some(name));
        let number = name.parse().ok().or_else(named).filter(|&number| number < regex.captures_len());
        let number = number.ok_or_else(|| ReplacementError::NoSuchGroup(name.to_owned()))?;
        result.push_str(groups.get(number).map_or("", |group| group.as_str()));
        rest = after;
    }
    Ok(result + rest)
}
