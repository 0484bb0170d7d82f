//! Reading a level file. A bad level does not spoil the others.

use super::fault::{Cause, Fault, Places, Unplaced};
use super::json::{Field, Node, Object, Result};
use super::{MOST_COLS, MOST_ROWS};
use crate::games::blocks::notation::parse_colours;
use crate::games::blocks::{Block, Level, NotationError, Rotor, Rule, Rules, StatedMoves};
use crate::text;

/// No real solution is longer, and the sum over a level's rows cannot overflow.
const MOST_STATED_MOVES: usize = 1_000_000;

/// One level of a file, or all that is wrong with it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub level: std::result::Result<Level, Vec<Fault>>,
}

/// Reads text that has been through [`text::clean`]. There is at least one entry.
pub fn read(bytes: &[u8]) -> std::result::Result<Vec<Entry>, Fault> {
    entries(bytes, true)
}

/// Like [`read`], but rows are neither needed nor read.
pub fn read_rules(bytes: &[u8]) -> std::result::Result<Vec<Entry>, Fault> {
    entries(bytes, false)
}

fn entries(bytes: &[u8], with_rows: bool) -> std::result::Result<Vec<Entry>, Fault> {
    let document = text::utf8(bytes).map_err(|error| Fault {
        line: error.line,
        column: error.column,
        cause: Cause::NotUtf8(error),
    })?;
    let mut places = Places::new(bytes);
    let nodes = level_nodes(document).map_err(|fault| places.place(fault))?;
    let entry = |(node, number): (Node<'_>, usize)| {
        let mut reader = LevelReader { name: format!("level {number}"), faults: Vec::new() };
        let level = reader.level(node, with_rows);
        let LevelReader { name, mut faults } = reader;
        faults.sort_by_key(|fault| fault.offset);
        let level = level.filter(|_| faults.is_empty());
        Entry { name, level: level.ok_or_else(|| faults.into_iter().map(|fault| places.place(fault)).collect()) }
    };
    Ok(nodes.into_iter().zip(1..).map(entry).collect())
}

fn level_nodes(document: &str) -> Result<Vec<Node<'_>>> {
    let file = Node::root(document)?.object("a level file", r#"an object, such as {"levels":[...]}"#)?;
    file.distinct()?.required("levels")?.list("`levels`", "a list")
}

struct LevelReader {
    name: String,
    faults: Vec<Unplaced>,
}

impl LevelReader {
    /// Notes a fault and goes on, so that one reading finds them all.
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn level(&mut self, node: Node<'_>, with_rows: bool) -> Option<Level> {
        let level = self.keep(node.object("a level", "an object"))?;
        self.keep(level.distinct());
        let name = level.get("name").and_then(|name| self.keep(name.string("`name`")));
        if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
            self.name = name;
        }
        // Other games may use the field in another way, so it is never a fault.
        let note = level.get("note").and_then(|note| note.string("`note`").ok()).unwrap_or_default();
        let mut limit = |field, default, most| {
            level.get(field).map_or(default, |limit| self.keep(limit.count(field, most)).unwrap_or(most))
        };
        let max_cols = limit("max_cols", Rules::DEFAULT_MAX_COLS, MOST_COLS);
        let max_rows = limit("max_rows", Level::DEFAULT_MAX_ROWS, MOST_ROWS);
        // Without its rotating blocks, the rest of the level would be misread.
        let rotors = self.keep(level.get("type_overrides").map_or(Ok(Vec::new()), rotors))?;
        let mut rules = Rules { list: Vec::new(), rotors, max_cols };
        rules.list = self.rules(&level, &rules).unwrap_or_default();
        let rows = if with_rows { self.rows(&level, &rules, max_rows)? } else { Vec::new() };
        let no_verify = level.get("no_verify").is_some_and(Node::is_true);
        let stated_moves = level.get("num_moves").and_then(|node| stated_moves(node, rows.len()));
        Some(Level { name: self.name.clone(), note, rows, rules, no_verify, stated_moves })
    }

    fn rules(&mut self, level: &Object<'_>, notation: &Rules) -> Option<Vec<Rule>> {
        let node = self.keep(level.required("rules"))?;
        let rules = self.keep(node.object("`rules`", r#"an object, such as {"ab":["ba",""]}"#))?;
        self.keep(rules.distinct());
        if rules.fields.is_empty() {
            self.faults.push(node.fault(Cause::Empty("`rules`")));
        }
        Some(rules.fields.iter().filter_map(|field| self.rule(field, notation)).collect())
    }

    fn rule(&mut self, field: &Field<'_>, notation: &Rules) -> Option<Rule> {
        let pattern = self.keep(parsed(field.key, "pattern", |text| notation.parse_pattern(text)))?;
        let nodes = match field.value {
            lone if lone.is_null() => vec![lone],
            list => self.keep(list.list("a pattern's list of replacements", r#"a list, such as ["ba",""]"#))?,
        };
        let replacement = |node: Node<'_>| match node.is_null() {
            true => Some(Vec::new()),
            false => self.keep(parsed(node, "replacement", |it| notation.parse_replacement(it, &pattern))),
        };
        let replacements = nodes.into_iter().filter_map(replacement).collect();
        Some(Rule { pattern, replacements })
    }

    fn rows(&mut self, level: &Object<'_>, rules: &Rules, max_rows: usize) -> Option<Vec<Vec<Block>>> {
        let node = self.keep(level.required("rows"))?;
        let rows = self.keep(node.list("`rows`", "a list of strings"))?;
        if rows.len() > max_rows {
            self.faults.push(node.fault(Cause::TooManyRows { rows: rows.len(), max_rows }));
        }
        Some(rows.into_iter().filter_map(|node| self.keep(row(node, rules))).collect())
    }
}

fn parsed<T>(
    node: Node<'_>,
    what: &'static str,
    parse: impl FnOnce(&str) -> std::result::Result<T, NotationError>,
) -> Result<T> {
    let text = node.string(what)?;
    parse(&text).map_err(|cause| node.fault(Cause::Notation { what, text, cause }))
}

fn row(node: Node<'_>, rules: &Rules) -> Result<Vec<Block>> {
    let row = parsed(node, "row", |text| rules.parse_row(text))?;
    if row.len() > rules.max_cols {
        return Err(node.fault(Cause::TooWide { row: rules.row_text(&row), max_cols: rules.max_cols }));
    }
    Ok(row)
}

/// A level can be played without this field, so a value of another shape is passed over.
fn stated_moves(node: Node<'_>, rows: usize) -> Option<StatedMoves> {
    let moves = |node: Node<'_>| node.count("num_moves", MOST_STATED_MOVES).ok();
    match node.list("`num_moves`", "a list") {
        Ok(list) if list.len() == rows => list.into_iter().map(moves).collect::<Option<_>>().map(StatedMoves::ByRow),
        _ => moves(node).map(StatedMoves::Total),
    }
}

fn rotors(node: Node<'_>) -> Result<Vec<Rotor>> {
    node.object("`type_overrides`", "an object")?.distinct()?.fields.iter().map(rotor).collect()
}

fn rotor(field: &Field<'_>) -> Result<Rotor> {
    let letter = field.name.parse().ok().filter(char::is_ascii_alphabetic);
    let letter = letter.ok_or_else(|| field.key.fault(Cause::NotLetter(field.name.clone())))?;
    let settings = field.value.object("a block type", r#"an object with "type" and "cycle_chars""#)?;
    let kind = settings.distinct()?.required("type")?;
    let name = kind.string("`type`")?;
    if name != "RotatingColors" {
        return Err(kind.fault(Cause::UnknownType(name)));
    }
    let node = settings.required("cycle_chars")?;
    let cycle = parsed(node, "`cycle_chars`", parse_colours)?;
    if cycle.is_empty() {
        return Err(node.fault(Cause::Empty("`cycle_chars`")));
    }
    Ok(Rotor { letter, cycle })
}
