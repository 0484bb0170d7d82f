//! Grading a class from the export of its course site.
