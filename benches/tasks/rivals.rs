//! Whether an `infer` task's examples settle its judged cases: a search, among all the programs of the form that its
//! prompt states, for one that fits the examples and fails a judged case. It shares no code with the generator.

use strew::judge::Case;
use strew::pack::Draw;
use strew::tasks::{Difficulty, Kind, Split, Task};

use super::{query, with_level};

/// The search for one task gives up after this many steps of rewriting.
const BUDGET: u64 = 20_000_000;
/// A run that passes either is taken to be endless.
const MOST_STEPS: usize = 100;
const LONGEST: u32 = 40;

/// Three bits a letter, with the first letter lowest. No letter is 0.
type Text = u128;

fn text(letters: &str) -> Text {
    letters.bytes().rev().fold(0, |text, letter| text << 3 | Text::from(letter - b'a' + 1))
}

fn letters(text: Text) -> String {
    (0..bits(text)).step_by(3).map(|at| char::from(b'a' - 1 + (text >> at & 7) as u8)).collect()
}

fn bits(text: Text) -> u32 {
    (Text::BITS - text.leading_zeros()).next_multiple_of(3)
}

/// The bit at which `part` first starts.
fn find(whole: Text, part: Text) -> Option<u32> {
    const LOWEST_BITS: Text = (Text::MAX >> 2) / 7;
    let mut starts = LOWEST_BITS;
    for offset in (0..bits(part)).step_by(3) {
        let differing = whole >> offset ^ (LOWEST_BITS * (part >> offset & 7));
        starts &= !(differing | differing >> 1 | differing >> 2);
    }
    (starts != 0).then(|| starts.trailing_zeros())
}

enum Run {
    Halts(Text),
    Endless,
    /// This rule would fire, and its right side is still open.
    Needs(usize),
}

struct Search {
    examples: Vec<(Text, Text)>,
    judged: Vec<(Text, Text)>,
    sides: Vec<Text>,
    rules: Vec<(Text, Option<Text>)>,
    spent: u64,
}

impl Search {
    fn run(&mut self, mut string: Text) -> Run {
        for _ in 0..MOST_STEPS {
            self.spent += 1;
            let found = self.rules.iter().enumerate().find_map(|(index, rule)| Some((index, find(string, rule.0)?)));
            let Some((index, at)) = found else { return Run::Halts(string) };
            let (left, Some(right)) = self.rules[index] else { return Run::Needs(index) };
            string = string & ((1 << at) - 1) | (right | string >> (at + bits(left)) << bits(right)) << at;
            if bits(string) > 3 * LONGEST {
                break;
            }
        }
        Run::Endless
    }

    /// Tries every right side for each rule, at the moment when an example first needs it.
    fn has_rival_with_these_lefts(&mut self) -> bool {
        let mut needed = None;
        for index in 0..self.examples.len() {
            let (input, output) = self.examples[index];
            match self.run(input) {
                Run::Halts(own) if own == output => {}
                Run::Needs(rule) => needed = needed.or(Some(rule)),
                _ => return false,
            }
        }
        let Some(rule) = needed else {
            let judged = self.judged.clone();
            let failed =
                judged.into_iter().find(|&(input, output)| !matches!(self.run(input), Run::Halts(it) if it == output));
            if let Some((input, _)) = failed {
                let rule = |&(left, right): &(Text, Option<Text>)| {
                    format!("{}={}", letters(left), right.map_or("?".to_owned(), letters))
                };
                eprintln!("{} fails on {}", self.rules.iter().map(rule).collect::<Vec<_>>().join(" "), letters(input));
            }
            return failed.is_some();
        };
        let found = (0..self.sides.len()).any(|side| {
            let right = self.sides[side];
            self.rules[rule].1 = Some(right);
            let is_in_form = self.rules.iter().all(|rule| find(right, rule.0).is_none());
            is_in_form && self.spent < BUDGET && self.has_rival_with_these_lefts()
        });
        self.rules[rule].1 = None;
        found
    }

    /// How many more left sides are needed at least, so that one matches each example that changes.
    fn lefts_needed(&self, lefts: &[Text]) -> usize {
        let (mut needed, mut claimed) = (0, Vec::new());
        for &(input, output) in &self.examples {
            let matches = |left: &Text| find(input, *left).is_some();
            if input != output && !self.rules.iter().any(|rule| matches(&rule.0)) && !claimed.iter().any(matches) {
                needed += 1;
                claimed.extend(lefts.iter().copied().filter(matches));
            }
        }
        needed
    }

    /// Tries every list of `count` more left sides.
    fn has_rival(&mut self, lefts: &[Text], count: usize) -> bool {
        self.spent += self.examples.len() as u64;
        if self.lefts_needed(lefts) > count {
            return false;
        }
        if count == 0 {
            return self.has_rival_with_these_lefts();
        }
        lefts.iter().any(|&left| {
            let clashes = |rule: &(Text, _)| find(left, rule.0).or(find(rule.0, left)).is_some();
            if self.spent >= BUDGET || self.rules.iter().any(clashes) {
                return false;
            }
            self.rules.push((left, None));
            let found = self.has_rival(lefts, count - 1);
            self.rules.pop();
            found
        })
    }
}

/// Whether there is a rival, whether the search was finished, and the number of examples.
fn examine(task: &Task, rules: usize) -> (bool, bool, usize) {
    let facts = |cases: &[Case]| cases.iter().map(|case| (text(&case.input), text(&case.expected))).collect::<Vec<_>>();
    let (examples, judged) = with_level(task, |level, judge| {
        let examples = level.examples(judge.source(), Draw::default(), usize::MAX).unwrap();
        (facts(&examples), facts(&level.cases(judge.source(), Draw::default()).unwrap()))
    });
    let alphabet = task.input_pattern.as_ref().unwrap().split_inclusive(']').next().unwrap();
    let longest = task.prompt.split("A left side has 1 to ").nth(1).unwrap().split(' ').next().unwrap();
    let sides = strew::verify::Domain::new(&format!("{alphabet}{{0,{longest}}}")).unwrap();
    let sides: Vec<Text> = sides.strings().map(|side| text(&side)).collect();
    // A program stops only when no rule matches, so no output holds a left side.
    let can_be_left = |&side: &Text| side != 0 && examples.iter().all(|&(_, output)| find(output, side).is_none());
    let lefts: Vec<Text> = sides.iter().copied().filter(can_be_left).collect();
    let mut search = Search { examples, judged, sides, rules: Vec::new(), spent: 0 };
    let has_rival = (1..=rules).any(|count| search.has_rival(&lefts, count));
    if has_rival {
        eprintln!("  and fits {}: {}", task.task_id, task.solution.as_ref().unwrap().replace('\n', " "));
    }
    (has_rival, has_rival || search.spent < BUDGET, search.examples.len())
}

pub fn measure(count: u64) {
    println!("difficulty  mean examples  settled  has a rival  search unfinished");
    for difficulty in 1..=5 {
        let mut query = query(count, Split::Train, Some(Kind::Infer));
        query.difficulty = Difficulty::try_from(difficulty).ok();
        let (mut rivalled, mut unfinished, mut examples) = (0, 0, 0);
        for task in query.tasks() {
            let (has_rival, is_finished, shown) = examine(&task, difficulty as usize);
            rivalled += u64::from(has_rival);
            unfinished += u64::from(!is_finished);
            examples += shown;
        }
        let (examples, settled) = (examples as f64 / count as f64, count - rivalled - unfinished);
        println!("{difficulty:10} {examples:14.1} {settled:8} {rivalled:12} {unfinished:18}");
    }
}
