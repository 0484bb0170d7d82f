//! Sorting an export's files by student.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::sites::{Label, Site};
use super::{Content, Export};
use crate::grade::GradeError;
use crate::grade::file_names::{LevelNames, is_stray};
use crate::grade::people;

/// An export's files, by student.
pub(in crate::grade) struct Sorted<'a> {
    pub site: Site,
    pub hand_ins: Vec<HandIn<'a>>,
    /// The paths of files that belong to nobody.
    pub unclaimed: Vec<String>,
}

/// What one student has in one export.
pub(in crate::grade) struct HandIn<'a> {
    pub name: String,
    pub id: Option<String>,
    pub files: Vec<HandedFile<'a>>,
}

#[derive(Clone, Debug)]
pub(in crate::grade) struct HandedFile<'a> {
    /// Where it is in the export.
    pub path: String,
    /// The part of that which the student chose: any folders and zip, and then the file's name.
    pub own_path: Vec<&'a str>,
    pub is_late: bool,
    pub upload: UploadOrder,
    pub content: &'a Content,
}

/// When a file was handed in, as far as the exports show. Higher is later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::grade) struct UploadOrder {
    /// The export's number. Canvas's exports that follow one another share one, since their file ids say more.
    pub round: usize,
    file_id: u128,
}

impl<'a> HandedFile<'a> {
    pub fn name(&self) -> &'a str {
        self.own_path.last().copied().unwrap_or_default()
    }
}

impl HandIn<'_> {
    fn new(Label { student, id, .. }: &Label<'_>) -> Self {
        let name = match student.trim() {
            "" if id.is_empty() => (*student).to_owned(),
            "" => (*id).to_owned(),
            name if name.eq_ignore_ascii_case("participant") && !id.is_empty() => format!("{name} {id}"),
            name => name.to_owned(),
        };
        Self { name, id: (!id.is_empty()).then(|| (*id).to_owned()), files: Vec::new() }
    }

    pub fn label(&self) -> String {
        people::label(&self.name, self.id.as_deref())
    }
}

impl<'a> Sorted<'a> {
    /// One for each export, in their order.
    pub fn all(exports: &'a [Export], levels: &LevelNames) -> Result<Vec<Self>, GradeError> {
        let (mut all, mut round) = (Vec::<Self>::new(), 0);
        for export in exports {
            let layout = Layout::of(&export.entries, levels);
            let follows_canvas = all.last().is_some_and(|last| last.site == Site::Canvas);
            round += usize::from(!(follows_canvas && layout.site() == Site::Canvas));
            all.push(Self::new(export, layout, round, levels)?);
        }
        Ok(all)
    }

    fn new(export: &'a Export, layout: Layout, round: usize, levels: &LevelNames) -> Result<Self, GradeError> {
        let (site, mut hand_ins, mut unclaimed) = (layout.site(), BTreeMap::new(), Vec::new());
        for entry in &export.entries {
            let path = entry.path.join("/");
            let Some((depth, label)) = layout.owner(entry, levels) else {
                unclaimed.extend((entry.is_file() && !is_stray(entry.name())).then_some(path));
                continue;
            };
            // One id under two names is two hand-ins, so that names which only look like a site's never merge people.
            let hand_in = hand_ins.entry((label.id, label.student)).or_insert_with(|| HandIn::new(&label));
            if entry.is_file() {
                let deeper = entry.path[depth + 1..].iter().map(String::as_str);
                let mut own_path: Vec<&str> = [label.own_name].into_iter().chain(deeper).collect();
                own_path.retain(|name| !name.is_empty());
                own_path.extend(own_path.is_empty().then(|| entry.name()));
                let upload = UploadOrder { round, file_id: label.file_id };
                let content = &entry.content;
                hand_in.files.push(HandedFile { path, own_path, is_late: label.is_late, upload, content });
            }
        }
        if hand_ins.is_empty() {
            let cause = "no student was found in it; it needs the names that Canvas or Moodle gives to files, \
                or a folder for each student";
            return Err(GradeError::in_file(&export.name, None, cause));
        }
        Ok(Self { site, hand_ins: hand_ins.into_values().collect(), unclaimed })
    }
}
