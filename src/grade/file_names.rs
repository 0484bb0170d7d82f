//! What the name that a student gave a file says: its level, and which copy it is.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::Dialect;
use crate::pack::Level;
use crate::words::listed;

/// These come with a repository or an assignment, and are nobody's answer.
const STRAY_NAMES: [&str; 6] = ["readme", "license", "licence", "copying", "makefile", "pack"];
const STRAY_EXTENSIONS: [&str; 2] = ["lua", "jsonl"];
const MOST_READINGS: usize = 8;

/// The names that the levels of a pack answer to.
pub(super) struct LevelNames {
    levels: Vec<Names>,
    /// The level that is graded, if only one is.
    single: Option<usize>,
}

struct Names {
    stem: String,
    lowered_stem: String,
    /// The stem, the title and the code, [`folded`].
    loose: [String; 3],
}

/// Why a file's name gives it no level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Unplaced {
    Unknown,
    /// With their stems, in quotes.
    Several(Vec<String>),
}

impl fmt::Display for Unplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => write!(f, "its name is not that of any level"),
            Self::Several(stems) => write!(f, "its name fits several levels, {}", listed(stems)),
        }
    }
}

fn lowered(name: &str) -> String {
    name.nfkc().flat_map(char::to_lowercase).collect()
}

/// Without the spaces, or the signs that sites put for them.
fn folded(name: &str) -> String {
    lowered(name).replace(|c: char| c.is_whitespace() || "_-+".contains(c), "")
}

impl LevelNames {
    pub fn new(levels: &[Level], single: Option<usize>) -> Self {
        let names = |level: &Level| Names {
            stem: level.stem().nfc().collect(),
            lowered_stem: lowered(level.stem()),
            loose: [level.stem(), &level.name, &level.code].map(folded),
        };
        Self { levels: levels.iter().map(names).collect(), single }
    }

    pub fn single(&self) -> Option<usize> {
        self.single
    }

    /// The level that a file is named for, as an index into its pack.
    ///
    /// A stem outranks a title, as it does wherever a level is named, so that every level has a name that is sure.
    pub fn find(&self, file: &str) -> Result<usize, Unplaced> {
        let mut fitting: Vec<usize> = Vec::new();
        for (name, _) in readings(file) {
            if let Some(level) = self.with_stem(name).filter(|_| fitting.is_empty()) {
                return Ok(level);
            }
            // All the readings count, since `add-2` may be the title "Add 2" or a second upload of `add`.
            let name = folded(name);
            fitting.extend(self.those(|level| !name.is_empty() && level.loose.contains(&name)));
        }
        fitting.sort_unstable();
        fitting.dedup();
        match fitting[..] {
            [] => Err(Unplaced::Unknown),
            [level] => Ok(level),
            _ => Err(Unplaced::Several(fitting.iter().map(|&at| format!("`{}`", self.levels[at].stem)).collect())),
        }
    }

    fn those(&self, fits: impl Fn(&Names) -> bool) -> Vec<usize> {
        (0..self.levels.len()).filter(|&at| fits(&self.levels[at])).collect()
    }

    fn with_stem(&self, name: &str) -> Option<usize> {
        let lowered_name = lowered(name);
        match self.those(|level| level.lowered_stem == lowered_name)[..] {
            [level] => Some(level),
            _ => self.levels.iter().position(|level| level.stem == name),
        }
    }

    /// A warning for each stem that could also be meant for another level, as its title or as a second upload.
    pub fn clashes(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for level in self.levels.iter().filter(|_| self.single.is_none()) {
            let names: Vec<String> = readings(&level.stem).map(|(name, _)| folded(name)).collect();
            let is_other = |other: &&Names| other.stem != level.stem && other.loose.iter().any(|it| names.contains(it));
            if let Some(other) = self.levels.iter().find(is_other) {
                let (stem, other) = (&level.stem, &other.stem);
                warnings.push(format!("A file called `{stem}` counts for `{stem}`, but may be meant for `{other}`."));
            }
        }
        warnings
    }
}

/// The name, and then what is left as each extension and each mark of a copy is taken off, with the marks' sum.
fn readings(file: &str) -> impl Iterator<Item = (&str, u64)> {
    let whole = (file.trim(), 0_u64);
    let shorter = std::iter::successors(Some(whole), |&(name, copy)| match without_copy_mark(name) {
        Some((rest, mark)) => Some((rest, copy.saturating_add(mark))),
        None => without_extension(name).map(|rest| (rest, copy)),
    });
    shorter.take(MOST_READINGS)
}

/// An extension has a letter, so that `1.2.txt` is never taken for the level `1`.
fn without_extension(name: &str) -> Option<&str> {
    let (rest, extension) = name.rsplit_once('.')?;
    let is_extension = extension.starts_with(char::is_alphabetic) && extension.len() <= 8;
    is_extension.then(|| rest.trim_end())
}

/// A browser marks a second download as `name (1)`, and a course's site marks a second upload as `name-1`.
fn without_copy_mark(name: &str) -> Option<(&str, u64)> {
    let (rest, mark) = name.strip_suffix(')').map_or_else(|| name.rsplit_once('-'), |it| it.rsplit_once('('))?;
    let mark = mark.parse().ok().filter(|_| mark.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some((rest.trim_end_matches([' ', '_', '+']), mark))
}

/// What all the copies of a file have in common, and which copy this is.
pub(super) fn original(file: &str) -> (String, u64) {
    readings(file).last().map(|(name, copy)| (folded(name), copy)).unwrap_or_default()
}

fn extension(file: &str) -> Option<String> {
    file.rsplit_once('.').filter(|_| without_extension(file).is_some()).map(|it| it.1.to_lowercase())
}

pub(super) fn is_stray(file: &str) -> bool {
    STRAY_NAMES.contains(&original(file).0.as_str()) || is_level_file(file)
}

/// Whether it is a level's own file, which has the level's stem and is no answer to it.
pub(super) fn is_level_file(file: &str) -> bool {
    extension(file).is_some_and(|it| STRAY_EXTENSIONS.contains(&it.as_str()))
}

/// Why a text file with this name is no program, if its extension shows that.
pub(super) fn not_a_program(file: &str) -> Option<&'static str> {
    match extension(file)?.as_str() {
        "html" | "htm" => Some("the file is a web page, not plain text; save the rules as plain text (.txt)"),
        other if other.ends_with('~') || ["bak", "orig", "swp"].contains(&other) => {
            Some("the file is an editor's backup")
        }
        _ => None,
    }
}

/// Whether programs usually have this extension, or none. `sort.txt` is then preferred to `sort.md`.
pub(super) fn has_usual_extension(file: &str) -> bool {
    extension(file).is_none_or(|it| it == "txt") || Dialect::from_extension(file).is_some()
}
