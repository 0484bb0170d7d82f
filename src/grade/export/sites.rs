//! What the names that course sites give to files say.

/// Where an export or a roster comes from, which decides what its ids mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Site {
    /// An id is a user's, in every assignment.
    Canvas,
    /// An id is a participant's, in one assignment.
    Moodle,
    /// Folders or a list that someone made.
    Plain,
}

/// The parts of a name that a site made.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Label<'a> {
    pub student: &'a str,
    pub id: &'a str,
    pub is_late: bool,
    /// Higher is later; 0 if the site gives none.
    pub file_id: u128,
    /// What the student called the file. It is empty if the label is a folder's.
    pub own_name: &'a str,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `LASTFIRST[_LATE]_USERID_FILEID_name`. What was typed into the site has no FILEID.
pub(super) fn canvas(name: &str) -> Option<Label<'_>> {
    let mut readings = name.match_indices('_').filter_map(|(at, _)| {
        let (student, (id, rest)) = (&name[..at], name[at + 1..].split_once('_')?);
        let (file_id, own_name) = match rest {
            "text.html" | "link.html" => (0, rest),
            _ => rest.split_once('_').filter(|it| is_number(it.0)).and_then(|it| Some((it.0.parse().ok()?, it.1)))?,
        };
        let before_late = student.rsplit_once('_').filter(|it| it.1.eq_ignore_ascii_case("late")).map(|it| it.0);
        let (student, is_late) = (before_late.unwrap_or(student), before_late.is_some());
        (is_number(id) && !own_name.is_empty()).then_some(Label { student, id, is_late, file_id, own_name })
    });
    let first = readings.next()?;
    // Three numbers in a row start with the end of the student's name, or end with the start of the file's.
    let second = readings.next().filter(|second| !first.is_late && second.id.parse() == Ok(first.file_id));
    let ends_a_name = |second: &Label<'_>| {
        first.id.starts_with('0') || (first.id.len() < second.id.len().min(3) && second.file_id >= 100)
    };
    Some(second.filter(ends_a_name).unwrap_or(first))
}

/// Reads `FULL NAME_ID_assignsubmission_KIND[_[name]]`.
pub(super) fn moodle(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|it| is_number(it.1))?;
    Some(Label { student, id, own_name: rest.split_once('_').map_or("", |it| it.1), ..Label::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(label: Label<'_>) -> (&str, &str, bool, u128, &str) {
        (label.student, label.id, label.is_late, label.file_id, label.own_name)
    }

    #[test]
    fn canvas_names_are_split_at_their_ids() {
        for (name, expected) in [
            ("one_4417_9001_two_words-1.txt", ("one", "4417", false, 9001, "two_words-1.txt")),
            ("van_der_one_LATE_4417_9001_a.txt", ("van_der_one", "4417", true, 9001, "a.txt")),
            ("one2_4417_9001_1_2_a.txt", ("one2", "4417", false, 9001, "1_2_a.txt")),
            ("student_01_4417_9001_a.txt", ("student_01", "4417", false, 9001, "a.txt")),
            ("student_12_4417_9001_a.txt", ("student_12", "4417", false, 9001, "a.txt")),
            ("student_12_LATE_4417_9001_a.txt", ("student_12", "4417", true, 9001, "a.txt")),
            ("one_12_9001_2_a.txt", ("one", "12", false, 9001, "2_a.txt")),
            ("late_4417_9001_a_LATE_1_2_b.txt", ("late", "4417", false, 9001, "a_LATE_1_2_b.txt")),
            ("_4417_9001_a.txt", ("", "4417", false, 9001, "a.txt")),
            ("one_LATE_4417_text.html", ("one", "4417", true, 0, "text.html")),
        ] {
            assert_eq!(canvas(name).map(parts), Some(expected));
        }
        assert_eq!(["sort.txt", "one_1_sort.txt", "one_1_+2_a.txt"].map(canvas), [None, None, None]);
    }

    #[test]
    fn moodle_names_are_split_at_their_id() {
        for (name, own_name) in [("file", ""), ("file_", ""), ("file_two_words.txt", "two_words.txt")] {
            let name = format!("Student_2 One_17_assignsubmission_{name}");
            assert_eq!(moodle(&name).map(parts), Some(("Student_2 One", "17", false, 0, own_name)));
        }
    }
}
