//! Finding the program in a model's answer.

/// The last fenced block of Markdown, if there is one. A block that is never closed runs to the end.
pub(super) fn last_block(answer: &[u8]) -> Option<Vec<u8>> {
    let mut last = None;
    let mut lines = answer.split(|&byte| byte == b'\n');
    while let Some(line) = lines.next() {
        let opening = line.trim_ascii_start();
        let (indent, Some(&mark @ (b'`' | b'~'))) = (line.len() - opening.len(), opening.first()) else { continue };
        let length = opening.iter().take_while(|&&byte| byte == mark).count();
        // "```a=b```" is inline code, and "~~~=x" is a rule.
        if length < 3 || opening[length..].contains(&mark) || opening[length..].starts_with(b"=") {
            continue;
        }
        let closes = |line: &[u8]| line.trim_ascii().len() >= length && line.trim_ascii().iter().all(|&it| it == mark);
        let mut block = Vec::new();
        let closed = lines.any(|line| {
            if !closes(line) {
                let indented = line.iter().take(indent).take_while(|byte| byte.is_ascii_whitespace()).count();
                block.extend_from_slice(&line[indented..]);
                block.push(b'\n');
            }
            closes(line)
        });
        // A stray fence at the very end opens nothing.
        if closed || !block.trim_ascii().is_empty() {
            last = Some(block);
        }
    }
    last
}

#[cfg(test)]
mod tests {
    use super::last_block;

    #[test]
    fn takes_the_last_block_however_it_is_fenced() {
        for (answer, program) in [
            ("Try:\n```\nx=y\n```\nNo, this:\n```text\na=b\n```\nDone, as a=c.", Some("a=b\n")),
            ("1. Rules:\n   ~~~\n   a=b\n    c=d\n   ~~~", Some("a=b\n c=d\n")),
            ("````\n```\n````", Some("```\n")),
            ("```\nx=y\n```\n```\na=b", Some("a=b\n")),
            ("```\na=b\n```\n```\n", Some("a=b\n")),
            ("```a=b```\n~~~=x", None),
        ] {
            assert_eq!(last_block(answer.as_bytes()).as_deref(), program.map(str::as_bytes), "{answer}");
        }
    }
}
