//! A level that brings its own cases and answers, as a generated task does.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Draw, Files, Level, Pack};
use crate::judge::Case;
use crate::{Program, Settings};

const FOLDER: &str = "generated";

/// Stands in for a level's Lua, whatever source of cases is at hand.
pub(crate) trait Oracle: Debug + Send + Sync + RefUnwindSafe {
    /// None is among the examples.
    fn cases(&self, draw: Draw) -> Vec<Case>;

    fn examples(&self) -> &[Case];

    /// `None` for a string that is not one of the level's inputs.
    fn expected(&self, input: &str) -> Option<String>;

    /// A program that gives the same answers.
    fn reference(&self) -> Option<Program>;
}

impl Pack {
    /// A pack whose one level has `id` as its code and its path.
    pub(crate) fn of_generated(
        id: String,
        [name, description, input_pattern]: [String; 3],
        settings: Settings,
        oracle: Arc<dyn Oracle>,
    ) -> Self {
        let files = Files::of_oracle(FOLDER, oracle);
        let level = Level {
            name,
            description,
            code: id.clone(),
            path: id.clone(),
            index: 0,
            file: id.clone(),
            fixed_cases: false,
            par: None,
            max_rules: None,
            points: 1.0,
            hints: Vec::new(),
            settings,
            input_pattern: Some(input_pattern),
            files: files.clone(),
            own_cases: None,
            own_examples: Vec::new(),
            further_cases: Default::default(),
            par_proof: None,
            pattern_line: 0,
        };
        Self {
            code: id.clone(),
            id,
            version: "1.0.0".to_owned(),
            name: "Generated tasks".to_owned(),
            description: String::new(),
            win_message: None,
            folder: FOLDER.to_owned(),
            levels: vec![level],
            files,
        }
    }
}

impl Level {
    /// Whether it is a [generated task](crate::tasks), which is in no catalog and needs no source of cases.
    pub fn is_generated(&self) -> bool {
        self.oracle().is_some()
    }

    pub(crate) fn reference(&self) -> Option<Program> {
        self.oracle()?.reference()
    }

    pub(super) fn oracle(&self) -> Option<&dyn Oracle> {
        self.files.oracle.as_deref()
    }
}
