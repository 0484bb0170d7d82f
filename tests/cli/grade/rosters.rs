//! Rosters as spreadsheets save them, and the files that go back to the course site.

use serde_json::json;

use super::{DROP, REVERSE, SORT, WRONG, course, totals};
use crate::support::Sandbox;

const GRADEBOOK: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (76),Week 1 (77),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,7.00,(read only)
\"Élève, Un\",4417,0011,one,Group 1,4.50,,90.00
\"Two, Student\",4418,0012,two,Group 1,-1.00,,80.00
\"Three, Student\",4419,0013,three,Group 1,,,
\"Student, Test\",4420,,f3a9,Group 1,,,
";

fn canvas() -> Sandbox {
    let sandbox = course();
    let files = [
        ("eleveun_4417_1_sort.txt", SORT),
        ("eleveun_4417_2_drop_b.txt", DROP),
        ("twostudent_4418_3_sort.txt", WRONG),
        ("twostudent_4418_4_reverse.txt", REVERSE),
    ];
    sandbox.write_all("class", &files);
    sandbox
}

/// The file for uploading, with these flags.
fn upload(sandbox: &Sandbox, roster: &str, flags: &str) -> String {
    let _ = std::fs::remove_dir_all(sandbox.path("out"));
    sandbox.write("roster.csv", roster).run(&format!("grade class -p hw --roster roster.csv -o out {flags}")).exits(0);
    let site = if roster.starts_with("Student") { "canvas" } else { "moodle" };
    sandbox.read(&format!("out/{site}-upload.csv"))
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let separated = |by| GRADEBOOK.replace(", ", "\0").replace(',', by).replace('\0', ", ");
    let utf16 = format!("\u{feff}{}", separated("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 7] = [
        GRADEBOOK.into(),
        format!("\u{feff}{}", GRADEBOOK.replace('\n', "\r\n")).into(),
        format!("sep=;\n{}", separated(";").replace('.', ",")).into(),
        format!("Autumn term,,\n\n{GRADEBOOK},,,,\n").into(),
        GRADEBOOK.replace("4417", "\"4,417\"").replace("4418", "4418.0").into(),
        GRADEBOOK.chars().map(|c| c as u8).collect(),
        utf16,
    ];
    let sandbox = canvas();
    for roster in saved {
        let expected = json!([["Élève, Un", "4417", 2.5], ["Three, Student", "4419", 0], ["Two, Student", "4418", 1]]);
        let students = sandbox.write("roster.csv", &roster).grade("class --roster roster.csv");
        assert_eq!(totals(&students), expected, "{}", String::from_utf8_lossy(&roster));
    }
}

#[test]
fn a_roster_that_cannot_be_trusted_is_refused_with_its_line() {
    let sandbox = canvas();
    for (roster, why) in [
        (GRADEBOOK.replace("4418", "4417"), "roster.csv:5: line 4 gives the id `4417` to someone else"),
        (GRADEBOOK.replace("4418", "4.4E+11"), "roster.csv:5: a spreadsheet has rounded the id"),
        ("Name,ID\n\"Student A,1\nStudent B,2\nStudent C,3\n".to_owned(), "roster.csv:2: a name runs on"),
        ("PK\x03\x04[Content_Types].xml".to_owned(), "save the roster as CSV"),
        (GRADEBOOK.replace("\"Two, Student\"", "Two, Student"), "roster.csv:5: `Student` is in the column of ids"),
        ("Name,ID\n".to_owned(), "the roster lists no student"),
    ] {
        sandbox.write("roster.csv", roster).run("grade class -p hw --roster roster.csv").exits(2).tells(why);
    }
}

#[test]
fn canvas_gets_back_its_own_file_with_one_column_filled_and_scaled() {
    let filled = GRADEBOOK.replace("4.50,,", "4.50,5,").replace("-1.00,,", "-1.00,2,");
    assert_eq!(upload(&canvas(), GRADEBOOK, ""), filled.replace("three,Group 1,,", "three,Group 1,,0"));
}

#[test]
fn the_column_is_chosen_by_name_or_else_added() {
    let (sandbox, renamed) = (canvas(), GRADEBOOK.replace("Week 1", "Homework"));
    let added = upload(&sandbox, &renamed, "");
    assert!(added.contains("Homework (77),Week 1,Current") && added.contains("7.00,3.5,(read only)"), "{added}");
    assert!(added.contains("4.50,,2.5,90.00"), "{added}");
    assert!(upload(&sandbox, &renamed, "--column homework").contains("4.50,5,90.00"));
    sandbox
        .run("grade class -p hw --roster roster.csv --column exam")
        .exits(2)
        .tells("`Quiz (76)` and `Homework (77)`");

    let by_level = "Student,ID,Backwards (3),sort (1),Café (2)\nPoints Possible,,1,10,1\nOne,4417,,,\n";
    assert!(upload(&sandbox, by_level, "").ends_with("One,4417,0,10,1\n"));
}

#[test]
fn grades_that_the_export_says_nothing_of_are_kept() {
    let roster = GRADEBOOK.replace("4.50,,", "4.50,EX,").replace("-1.00,,", "-1.00,6,");
    let roster = roster.replace("three,Group 1,,", "three,Group 1,,6.5");
    assert_eq!(upload(&canvas(), &roster, ""), roster.replace("-1.00,6,", "-1.00,2,"));
}

#[test]
fn decimal_commas_go_back_as_they_came() {
    let roster = "Student;ID;Week 1 (77)\nPoints Possible;;3,50\nOne;4417;\n";
    assert_eq!(upload(&canvas(), roster, ""), roster.replace("4417;", "4417;2,5"));
}

#[test]
fn moodle_gets_back_its_worksheet() {
    let worksheet = "\
        Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n\
        Participant 11,Student A,Submitted for grading - 2 hours late,,100.00,Yes,-\n\
        Participant 12,=1+1,No submission,,100.00,Yes,-\n\
        Participant 13,Student C,Submitted for grading,50.00,100.00,No,-\n";
    let sandbox = course();
    sandbox.write("class/Student A_11_assignsubmission_file/sort.txt", SORT);
    sandbox.write("class/Student C_13_assignsubmission_file/sort.txt", SORT);
    let filled = worksheet.replace("late,,", "late,57.14,").replace("=1+1,No submission,", "'=1+1,No submission,0");
    assert_eq!(upload(&sandbox, worksheet, ""), filled);
    let students = sandbox.grade("class --roster roster.csv");
    assert_eq!([1, 2].map(|row| &students[row]["levels"]["sort"]["late"]), [true, false]);
}

#[test]
fn a_plain_list_needs_no_headings_and_may_have_rules_across_it() {
    let sandbox = canvas();
    sandbox.write("roster.txt", "```\n4418\tStudent Two\ttwo@example.org\n-----\n4417\tUn Élève\n```\n");
    let expected = json!([["Student Two", "4418", 1], ["Un Élève", "4417", 2.5]]);
    assert_eq!(totals(&sandbox.grade("class --roster roster.txt")), expected);
}

#[test]
fn a_name_that_is_also_a_heading_loses_nobody() {
    let sandbox = canvas();
    for roster in ["Élève,Un\nLast,One\nTwo,Student\n", "Last, One\nÉlève, Un\nTwo, Student\n"] {
        let students = sandbox.write("roster.txt", roster).grade("class --roster roster.txt");
        assert_eq!(
            totals(&students),
            json!([["Élève, Un", "4417", 2.5], ["Last, One", null, 0], ["Two, Student", "4418", 1]])
        );
    }
}
