//! The help page.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

/// A line that starts with `#` is a heading.
const PAGE: &str = r"# Rules
Type a regex that matches the whole attack and no whole bystander.
A miss, an invalid regex or one already used lets the attack through.
Hitting a bystander spoils the defence. A failed defence loses its points.
The game ends when either pane of failures is full.
With a target, also type a replacement that turns the attack into it:
$1 or \1 is the first group, and ${name} a named one.

# Points
 0  plain characters, and escapes: a \. \d \w \s
 1  . any character, | or, ? maybe, ^ start, $ end
 2  [a-z] set, (ab) group, * any number, + one or more
 5  \1 back-reference, {2} or {2,5} counted repeat
10  (?=a) (?!a) look-ahead, (?<=a) (?<!a) look-behind
A sign that changes no match on these strings or their near misses wins 0.

# Keys
Enter fires. Tab moves between regex and replacement. Esc quits.
← → Home End move. ↑ ↓ bring back earlier regexes.
Ctrl-U, Ctrl-K and Ctrl-W erase to the start, to the end and a word.";

/// `scroll` is the number of lines hidden above, and is kept within the page.
pub fn draw(frame: &mut Frame<'_>, scroll: &mut usize) {
    let [page, keys] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
    let mut lines = Vec::new();
    for line in PAGE.lines() {
        match line.strip_prefix("# ") {
            Some(heading) => lines.push(Line::from(heading.bold())),
            None => lines.extend(wrapped(line, usize::from(page.width)).into_iter().map(Line::from)),
        }
    }
    let hidden = lines.len().saturating_sub(usize::from(page.height));
    *scroll = hidden.min(*scroll);
    frame.render_widget(Paragraph::new(lines.split_off(*scroll)), page);
    frame.render_widget(if hidden > 0 { "↑ ↓ scroll   Esc back" } else { "Any key goes back" }.dim(), keys);
}

/// Wrapped here and not by the widget, which does not tell how many lines there are to scroll through.
fn wrapped(line: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in line.split_inclusive(' ') {
        match lines.last_mut() {
            Some(last) if last.chars().count() + word.trim_end().chars().count() <= width => last.push_str(word),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
