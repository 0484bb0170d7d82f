//! The table of students and levels.

use std::fmt::{self, Write};

use super::Escaped;
use super::levels::Outcome;
use crate::grade::book::in_words;
use crate::grade::{Gradebook, Student};
use crate::words::counted;

pub(super) fn write(page: &mut String, book: &Gradebook) -> fmt::Result {
    writeln!(page, r#"<section id="students"><h2>Students</h2><div class="card scrolling"><table class="grid">"#)?;
    write!(page, r#"<thead><tr><th>Student<th class="number">Total"#)?;
    book.levels.iter().try_for_each(|level| write!(page, r#"<th class="level">{}"#, Escaped(&level.title)))?;
    writeln!(page, "<th>Notes<tbody>")?;
    book.students.iter().try_for_each(|student| write_row(page, student))?;
    writeln!(page, "</table></div></section>")
}

fn write_row(page: &mut String, student: &Student) -> fmt::Result {
    let (name, id) = (Escaped(&student.name), Escaped(student.id.as_deref().unwrap_or_default()));
    write!(page, r#"<tr><td><bdi>{name}</bdi> <small>{id}</small><td class="number"><b>{}</b>"#, student.total)?;
    for work in student.work() {
        let (class, _) = Outcome::of(work.map(|work| work.verdict)).names();
        match work {
            Some(work) => {
                let (verdict, points) = (in_words(work.verdict), work.points);
                write!(page, r#"<td class="level"><span class="{class}" title="{verdict}">{points}</span>"#)?;
            }
            None => write!(page, r#"<td class="level"><small>–</small>"#)?,
        }
    }
    write!(page, r#"<td class="remarks">{}"#, Escaped(&student.remarks().join("; ")))?;
    if !student.flags.is_empty() {
        write!(page, r##" <a href="#attention">{}</a>"##, counted(student.flags.len(), "flag"))?;
    }
    writeln!(page)
}
