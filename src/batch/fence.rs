//! Finding the program in a model's answer.

/// The last fenced block of Markdown, if there is one. A block that is never closed runs to the end.
pub(super) fn last_block(answer: &[u8]) -> Option<Vec<u8>> {
    let mut last = None;
    let mut lines = answer.split(|&byte| byte == b'\n');
    while let Some(line) = lines.next() {
        let Some((indent, fence)) = opening(line) else { continue };
        let mut block = Vec::new();
        let closed = lines.any(|line| {
            let line = &line[line.iter().take(indent).take_while(|byte| byte.is_ascii_whitespace()).count()..];
            let marks = line.trim_ascii_end().iter().rev().take_while(|&&byte| byte == fence[0]).count();
            let code = &line[..line.trim_ascii_end().len() - marks];
            // Backticks close a block even straight after its last rule; tildes could be part of that rule.
            let closes = marks >= fence.len() && (fence[0] == b'`' || code.trim_ascii().is_empty());
            if !closes || !code.trim_ascii().is_empty() {
                block.extend_from_slice(if closes { code } else { line });
                block.push(b'\n');
            }
            closes
        });
        // A stray fence at the very end opens nothing.
        if closed || !block.trim_ascii().is_empty() {
            last = Some(block);
        }
    }
    last
}

/// The indent and the fence of a line that opens a block. Backticks may follow some words.
fn opening(line: &[u8]) -> Option<(usize, &[u8])> {
    let text = line.trim_ascii_start();
    let start = if text.starts_with(b"~~~") { 0 } else { memchr::memmem::find(text, b"```")? };
    let length = text[start..].iter().take_while(|&&byte| byte == text[start]).count();
    let (fence, after) = text[start..].split_at(length);
    // "```a=b```" is inline code, "~~~=x" is a rule, and a sentence may speak of ``` in its middle.
    let is_text =
        after.contains(&fence[0]) || after.starts_with(b"=") || (start > 0 && after.trim_ascii_end().contains(&b' '));
    (!is_text).then_some((line.len() - text.len(), fence))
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
            ("Try: ```\na=b\n```\nThat is all.", Some("a=b\n")),
            ("In a ``` block:\n```\na=b```\nDone.", Some("a=b\n")),
            ("```a=b```\n~~~=x", None),
        ] {
            assert_eq!(last_block(answer.as_bytes()).as_deref(), program.map(str::as_bytes), "{answer}");
        }
    }
}
