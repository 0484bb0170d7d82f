//! Lines of the screen that know what a click on each part of them means.

use std::ops::Range;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use strew::games::blocks::Choice;

#[derive(Clone, Copy)]
pub enum Target {
    Choice(Choice),
    /// A column of the active row.
    Block(usize),
    Level(usize),
    /// Stands for a key press.
    Key(KeyCode),
}

#[derive(Default)]
pub struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub fn at(&self, column: u16, row: u16) -> Option<Target> {
        self.0.iter().find(|(area, _)| area.contains(Position::new(column, row))).map(|&(_, target)| target)
    }
}

#[derive(Default)]
pub struct Strip {
    line: Line<'static>,
    width: usize,
    targets: Vec<(Range<usize>, Target)>,
}

impl Strip {
    pub fn of(span: impl Into<Span<'static>>) -> Self {
        let mut strip = Self::default();
        strip.push(span);
        strip
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn push(&mut self, span: impl Into<Span<'static>>) {
        let span = span.into();
        self.width += span.width();
        self.line.push_span(span);
    }

    /// Makes all from the column `start` to the present end a target.
    pub fn target_from(&mut self, start: usize, target: Target) {
        self.targets.push((start..self.width, target));
    }
}

#[derive(Default)]
pub struct Panel {
    pub strips: Vec<Strip>,
    /// The line to keep in sight when they do not all fit.
    pub focus: usize,
}

impl Panel {
    pub fn width(&self) -> usize {
        self.strips.iter().map(Strip::width).max().unwrap_or(0)
    }

    pub fn draw(self, frame: &mut Frame<'_>, area: Rect, targets: &mut Targets) {
        let (height, lines) = (usize::from(area.height), self.strips.len());
        let hidden = self.focus.saturating_sub(height.saturating_sub(1) / 2).min(lines.saturating_sub(height));
        for ((index, strip), row) in self.strips.into_iter().enumerate().skip(hidden).zip(area.rows()) {
            let x = |column: usize| row.x + column.min(usize::from(row.width)) as u16;
            for (columns, target) in strip.targets {
                targets.0.push((Rect::new(x(columns.start), row.y, x(columns.end) - x(columns.start), 1), target));
            }
            frame.render_widget(strip.line, row);
            let more = match index {
                _ if index == hidden && hidden > 0 => "↑",
                _ if index + 1 == hidden + height && index + 1 < lines => "↓",
                _ => continue,
            };
            frame.render_widget(Line::from(more.dim()).right_aligned(), row);
        }
    }
}
