//! One student's row of a gradebook.

use std::fmt;

use serde::{Serialize, Serializer};

use super::people;
use crate::judge::Verdict;
use crate::verify::Verified;

/// One student's grades. It serialises as the line that `strew grade` prints for them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Student {
    /// As the roster writes it, or else as the export does.
    #[serde(rename = "student")]
    pub name: String,
    /// The roster's id for them, or else the export's.
    pub id: Option<String>,
    /// The sum of their points.
    #[serde(serialize_with = "as_number")]
    pub total: f64,
    /// Each level's stem with their work on it, in the order of [`Gradebook::levels`](super::Gradebook::levels).
    #[serde(serialize_with = "as_map")]
    pub levels: Vec<(String, Option<Work>)>,
    /// What their teacher may want to look at.
    pub flags: Vec<Flag>,
    /// Each of their files that was not graded.
    pub ungraded: Vec<UngradedFile>,
    #[serde(skip)]
    pub(super) place: Place,
}

/// Where a student stands with the roster.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Place {
    /// An index into the roster's students.
    pub enrolled: Option<usize>,
    /// Their cells in the roster's other columns about people.
    pub details: Vec<String>,
    /// Whether there is a roster, and they are not in it.
    pub is_unlisted: bool,
    /// Whether some work that has a row of its own may be theirs.
    pub is_in_doubt: bool,
}

/// The attempt that counts for one level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Work {
    /// The verdict, after verifying.
    pub verdict: Verdict,
    /// What it earned.
    #[serde(serialize_with = "as_number")]
    pub points: f64,
    /// The number of rules; 0 if the file is not a program.
    pub rules: usize,
    /// Whether the course site says that it came late. That costs no points.
    pub late: bool,
    /// Its path in the export.
    pub file: String,
    /// The total over the standard cases that passed.
    pub steps: u64,
    /// How far it was verified, if it passed the standard cases.
    pub verified: Option<Verified>,
    /// The report that judging this one file gives.
    #[serde(skip)]
    pub feedback: String,
}

/// A file that a student handed in, and that earned nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UngradedFile {
    /// Its path in the export.
    pub file: String,
    /// Why, as a clause.
    pub reason: String,
    /// Whether its student would expect that, as for an earlier attempt or a README. Any other is
    /// [flagged](Flag::Unreadable).
    pub expected: bool,
}

/// Something to look at, which never changes a grade. It prints, and serialises, as `KIND:SUBJECT`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    /// On the level with this stem, their program passes the public cases and fails many others.
    HardCoded(String),
    /// On the level with this stem, someone else has the same program, which is unlikely by chance.
    Similar(String),
    /// The file with this path is not text, or is not clearly the answer to one level.
    Unreadable(String),
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HardCoded(stem) => write!(f, "hard_coded:{stem}"),
            Self::Similar(stem) => write!(f, "similar:{stem}"),
            Self::Unreadable(file) => write!(f, "unreadable:{file}"),
        }
    }
}

impl Serialize for Flag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Student {
    /// Their name with their id, which tells two people of one name apart.
    pub fn label(&self) -> String {
        people::label(&self.name, self.id.as_deref())
    }

    /// Their work on each level, if they have some.
    pub(super) fn work(&self) -> impl Iterator<Item = Option<&Work>> {
        self.levels.iter().map(|(_, work)| work.as_ref())
    }

    pub(super) fn work_on(&self, level: usize) -> Option<&Work> {
        self.levels.get(level)?.1.as_ref()
    }

    pub(super) fn has_handed_in(&self) -> bool {
        self.work().any(|work| work.is_some()) || self.ungraded.iter().any(|file| !file.expected)
    }
}

/// The sum, without the dust that binary fractions leave.
pub(super) fn sum_of_points(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

/// Writes `1`, and not `1.0`.
fn as_number<S: Serializer>(points: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if points.fract() == 0.0 { serializer.serialize_i64(*points as i64) } else { serializer.serialize_f64(*points) }
}

fn as_map<S: Serializer>(levels: &[(String, Option<Work>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(levels.iter().map(|(stem, work)| (stem, work)))
}
