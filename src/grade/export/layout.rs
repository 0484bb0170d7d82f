//! Recognising an export's shape by its names.
//!
//! The shape is read from the top down, so what one student calls their own files cannot change it.

use std::collections::{BTreeMap, BTreeSet};

use super::sites::{self, Label, Site};
use super::{Entry, without_zip};
use crate::grade::file_names::{LevelNames, is_stray};

/// Folders with these names are inside a student's own, and are not students.
const WORK_FOLDERS: [&str; 4] = ["src", "solutions", "answers", "levels"];
const MOST_WRAPPERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Canvas,
    Moodle,
    /// A folder or a zip for each student, inside this many others.
    Folders(usize),
    /// A file for each student, inside this many folders. It can hold the answer to one level.
    Files(usize),
}

impl Layout {
    pub fn of(entries: &[Entry], levels: &LevelNames) -> Self {
        let mut depth = 0;
        loop {
            let folders = folders_at(entries, depth);
            let [canvas, moodle] = [canvas_id, moodle_id].map(|id_at| site_students(entries, depth, id_at));
            if canvas + moodle > 0 {
                return if canvas > moodle { Self::Canvas } else { Self::Moodle };
            }
            if folders.is_empty() && levels.single().is_some() {
                return Self::Files(depth);
            }
            if folders.len() != 1 || depth == MOST_WRAPPERS || !is_wrapper(entries, depth, levels) {
                return Self::Folders(depth);
            }
            depth += 1;
        }
    }

    pub fn site(self) -> Site {
        match self {
            Self::Canvas => Site::Canvas,
            Self::Moodle => Site::Moodle,
            Self::Folders(_) | Self::Files(_) => Site::Plain,
        }
    }

    /// The part of an entry's path that says whose it is, and how deep that part is.
    pub fn owner<'a>(self, entry: &'a Entry, levels: &LevelNames) -> Option<(usize, Label<'a>)> {
        let plain = |depth, student| (depth, Label { student, ..Label::default() });
        match self {
            Self::Canvas => first_label(entry, sites::canvas),
            Self::Moodle => first_label(entry, sites::moodle),
            Self::Folders(depth) => folder_at(entry, depth).map(|student| plain(depth, student)),
            Self::Files(depth) => {
                let name = entry.path.get(depth).filter(|name| !is_stray(name) && levels.find(name).is_err())?;
                Some(plain(depth, name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem)))
            }
        }
    }
}

fn first_label(entry: &Entry, read: fn(&str) -> Option<Label<'_>>) -> Option<(usize, Label<'_>)> {
    entry.path.iter().enumerate().find_map(|(depth, part)| Some((depth, read(part)?)))
}

/// The name of the folder or zip at this depth that the entry is, or is in.
fn folder_at(entry: &Entry, depth: usize) -> Option<&str> {
    let name = entry.path.get(depth)?;
    let is_folder = entry.path.len() > depth + 1 || !entry.is_file() || without_zip(name) != name;
    is_folder.then(|| without_zip(name))
}

fn folders_at(entries: &[Entry], depth: usize) -> BTreeSet<&str> {
    entries.iter().filter_map(|entry| folder_at(entry, depth)).collect()
}

/// Canvas names only files, so a folder such as `cs_101_2024_name` is no sign of it.
fn canvas_id(entry: &Entry, depth: usize) -> Option<&str> {
    let name = entry.path.get(depth)?;
    let is_file = (entry.is_file() && entry.path.len() == depth + 1) || without_zip(name) != name;
    sites::canvas(name).filter(|_| is_file).map(|label| label.id)
}

fn moodle_id(entry: &Entry, depth: usize) -> Option<&str> {
    sites::moodle(entry.path.get(depth)?).map(|label| label.id)
}

/// How many students a site's names show at this depth, or in folders there that are whole exports. It is 0 if other
/// folders outnumber those.
fn site_students(entries: &[Entry], depth: usize, id_at: fn(&Entry, usize) -> Option<&str>) -> usize {
    let (mut ids, mut ids_by_folder) = (BTreeSet::new(), BTreeMap::<&str, BTreeSet<&str>>::new());
    for entry in entries {
        if let Some(id) = id_at(entry, depth) {
            ids.insert(id);
        } else if let Some(folder) = folder_at(entry, depth) {
            ids_by_folder.entry(folder).or_default().extend(id_at(entry, depth + 1));
        }
    }
    let exports = ids_by_folder.values().filter(|ids| ids.len() > 1).count();
    let has_exports = 2 * exports > ids_by_folder.len() || ids_by_folder.len() == 1;
    let own = if ids.len() >= ids_by_folder.len() { ids.len() } else { 0 };
    own.max(if has_exports { ids_by_folder.values().map(BTreeSet::len).sum() } else { 0 })
}

/// Whether the only folder at this depth holds the class, and is not one student's.
fn is_wrapper(entries: &[Entry], depth: usize, levels: &LevelNames) -> bool {
    let inner = folders_at(entries, depth + 1);
    let is_student = |name: &&str| !WORK_FOLDERS.contains(&name.to_lowercase().as_str());
    let is_answer =
        |entry: &Entry| entry.is_file() && entry.path.len() == depth + 2 && levels.find(entry.name()).is_ok();
    // A teacher's own answers may lie beside the students' folders, so answers show little if there are several.
    let is_one_student = inner.len() == 1 && entries.iter().any(is_answer);
    inner.iter().any(is_student) && !is_one_student
}
