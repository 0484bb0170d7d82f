//! Running the trials under the rules so far, with a branch wherever their order is still open.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};

use foldhash::fast::FixedState;

use super::cover::Cover;
use super::exits::Exits;
use super::lefts::Side;
use super::stock::{Known, Stock};
use super::tally::Tally;
use super::terms::Presence;
use super::trail::{HALTED, Sites, Trail};
use super::word::Word;
use super::{Budget, Cut, Cuts, Guide, Plan, Ruling, Sketch, Terms, Trial, Walk};
use crate::Effect;
use crate::search::draft::{Draft, symbols_in};

const STEPS_BETWEEN_CHECKS: u32 = 1024;

/// A trial, in words.
#[derive(Debug)]
pub(super) struct Course<const K: usize> {
    pub trial: Trial,
    input: Word<K>,
    pub expected: Word<K>,
    gap: Tally,
}

/// A run that is under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run<const K: usize> {
    pub course: usize,
    pub text: Word<K>,
    pub steps: usize,
    /// The set of the once rules that have fired.
    pub used_up: u64,
    /// The weight of the expected output, less that of the string.
    pub gap: Tally,
    /// An earlier string, since which no once rule has fired.
    pub landmark: Word<K>,
    /// What [`Walker::exit_size`] last was.
    pub exit: usize,
}

/// What a step leads to.
pub(super) enum Stepped {
    Onward,
    /// The trial is passed, or left undecided.
    NextTrial,
    Failed,
}

pub(super) struct Walker<'a, const K: usize> {
    pub terms: &'a Terms<'a>,
    pub trail: Trail<K>,
    pub rules: Vec<Known<K>>,
    pub courses: Vec<Course<K>>,
    /// The output for each known input.
    pub answers: HashMap<Word<K>, Word<K>, FixedState>,
    markers: Word<K>,
    pub can_return: bool,
    pub cover: Cover,
    pub exits: Exits,
    /// The size at which a piece starts; out of reach while one is being walked.
    pub piece_size: usize,
    steps_to_check: u32,
    cuts: Cuts,
}

impl<const K: usize> Walk for Walker<'_, K> {
    fn walk(&mut self, plan: Plan<'_>, guide: &mut dyn Guide) -> ControlFlow<()> {
        let scales = &self.terms.scales;
        let unused_markers = self.terms.alphabet.markers() & !symbols_in(plan.given);
        let mut stock = Stock::new(plan.budget, unused_markers);
        self.trail.clear();
        self.rules.clear();
        for Draft { left, right, kind } in plan.given {
            let removed = if kind.effect == Effect::Return { &[][..] } else { left };
            let change = scales.weigh(right.iter().copied()).minus(scales.weigh(removed.iter().copied()));
            self.trail.put_above(!(u64::MAX << self.rules.len()), 1 << self.rules.len(), self.rules.len());
            self.rules.push(Known {
                left: Side::new(left),
                right: Word::new(right),
                kind: *kind,
                change,
                exits_below: 0,
                hides: 0,
            });
            stock.add(&self.rules, Presence::Absent);
        }
        self.courses = plan.trials.iter().map(|trial| self.course(trial.clone())).collect();
        (self.piece_size, self.steps_to_check) = (plan.piece_size, STEPS_BETWEEN_CHECKS);
        self.go_to(0, &stock, guide)
    }

    fn cuts(&self) -> Cuts {
        self.cuts
    }
}

impl<'a, const K: usize> Walker<'a, K> {
    pub fn new(terms: &'a Terms<'a>) -> Self {
        let answers = terms.pairs.iter().map(|pair| (Word::new(&pair.input), Word::new(&pair.expected)));
        let (trail, answers) = (Trail::new(terms), HashMap::from_iter(answers));
        Self {
            terms,
            exits: Exits::new(&trail.lefts, |input| answers.get(input).copied()),
            trail,
            rules: Vec::new(),
            courses: Vec::new(),
            answers,
            markers: Word::sieve(terms.alphabet.markers()),
            can_return: terms.alphabet.kinds.iter().any(|kind| kind.effect == Effect::Return),
            cover: Cover::new(),
            piece_size: usize::MAX,
            steps_to_check: STEPS_BETWEEN_CHECKS,
            cuts: Cuts::default(),
        }
    }

    fn course(&self, trial: Trial) -> Course<K> {
        let (input, expected) = (Word::new(&trial.pair.input), Word::new(&trial.pair.expected));
        let gap = self.terms.scales.weigh(expected.symbols()).minus(self.terms.scales.weigh(input.symbols()));
        Course { trial, input, expected, gap }
    }

    /// Counts the cut if it `applies`, and returns that.
    #[inline]
    pub fn cut(&mut self, cut: Cut, applies: bool) -> bool {
        self.cuts[cut as usize] += u64::from(applies);
        applies
    }

    #[inline]
    pub fn check_in(&mut self, guide: &mut dyn Guide) -> ControlFlow<()> {
        self.steps_to_check -= 1;
        if self.steps_to_check == 0 {
            self.steps_to_check = STEPS_BETWEEN_CHECKS;
            return if guide.goes_on() { Continue(()) } else { Break(()) };
        }
        Continue(())
    }

    /// Goes on from the start of a trial. Its caller takes back what it adds to the trail.
    pub fn go_to(&mut self, course: usize, stock: &Stock, guide: &mut dyn Guide) -> ControlFlow<()> {
        self.start(course, stock, guide)?.map_or(Continue(()), |run| self.go_on(run, stock, guide))
    }

    /// The start of a trial, if the branch goes on to it. After the last, that is for the guide to say.
    fn start(&mut self, course: usize, stock: &Stock, guide: &mut dyn Guide) -> ControlFlow<(), Option<Run<K>>> {
        if course == self.courses.len() {
            let is_tried = |pair: &_| self.courses.iter().any(|course| course.trial.pair == *pair);
            match guide.rule_on(&self.sketch(stock), &is_tried) {
                Ruling::Leave => return Continue(None),
                Ruling::Stop => return Break(()),
                Ruling::Refuted(trial) => self.courses.push(self.course(trial)),
            }
        }
        let Course { input, gap, .. } = self.courses[course];
        let mut run = Run { course, text: input, steps: 0, used_up: 0, gap, landmark: input, exit: 0 };
        Continue(self.can_pay_for(&mut run, stock).then_some(run))
    }

    fn sketch(&self, stock: &Stock) -> Sketch {
        let draft = |it: &Known<K>| Draft {
            left: it.left.symbols().to_vec(),
            right: it.right.symbols().collect(),
            kind: it.kind,
        };
        let below = (0..self.rules.len()).map(|rule| self.trail.below(1 << rule)).collect();
        Sketch { rules: self.rules.iter().map(draft).collect(), below, unspent: stock.unspent }
    }

    /// Walks all that can follow. Its caller takes back what it adds to the trail.
    pub fn go_on(&mut self, mut run: Run<K>, stock: &Stock, guide: &mut dyn Guide) -> ControlFlow<()> {
        loop {
            self.check_in(guide)?;
            match self.branch(&mut run, stock, guide)? {
                Stepped::Onward => {}
                Stepped::Failed => return Continue(()),
                Stepped::NextTrial => match self.start(run.course + 1, stock, guide)? {
                    Some(next) => run = next,
                    None => return Continue(()),
                },
            }
        }
    }

    /// Walks every way that the next step can go but the last, and takes that one.
    #[inline]
    fn branch(&mut self, run: &mut Run<K>, stock: &Stock, guide: &mut dyn Guide) -> ControlFlow<(), Stepped> {
        let steps = self.courses[run.course].trial.steps;
        let may_step = run.steps < steps.most;
        if !may_step && !steps.is_binding {
            return Continue(Stepped::NextTrial);
        }
        let matches = |set, (at, rule): (usize, &Known<K>)| set | u64::from(rule.starts(&run.text) != 0) << at;
        let matching = self.rules.iter().enumerate().fold(0, matches) & !run.used_up;
        let below = self.trail.below(matching);
        let (mut sites, Budget { size, rules, side }) = (self.trail.no_sites(), stock.unspent);
        if rules > 0 && (size > 0 || self.can_return) {
            sites = self.trail.push_sites(self.terms, &run.text, size.min(side));
            if may_step {
                self.invent(run, stock, (sites, matching | below), guide)?;
            }
        }
        let mut firsts = matching & !below;
        let stepped = if matching == 0 && run.text == self.courses[run.course].expected {
            self.trail.mark(sites, HALTED);
            Stepped::NextTrial
        } else if matching == 0 || !may_step {
            Stepped::Failed
        } else {
            while firsts & (firsts - 1) != 0 {
                let (checkpoint, mut other) = (self.trail.checkpoint(), *run);
                let stepped = self.fire(&mut other, stock, firsts.trailing_zeros() as usize, (sites, matching));
                self.follow(stepped, other, stock, guide)?;
                self.trail.rewind(checkpoint);
                firsts &= firsts - 1;
            }
            self.fire(run, stock, firsts.trailing_zeros() as usize, (sites, matching))
        };
        self.trail.sites.truncate(sites.first);
        Continue(stepped)
    }

    #[inline]
    pub fn follow(&mut self, stepped: Stepped, run: Run<K>, stock: &Stock, guide: &mut dyn Guide) -> ControlFlow<()> {
        match stepped {
            Stepped::Onward => self.go_on(run, stock, guide),
            Stepped::NextTrial => self.go_to(run.course + 1, stock, guide),
            Stepped::Failed => Continue(()),
        }
    }

    /// Lets `rule` win over the others that are `matching`, on a string with these sites.
    #[inline]
    fn fire(&mut self, run: &mut Run<K>, stock: &Stock, rule: usize, (sites, matching): (Sites, u64)) -> Stepped {
        let stepped = self.step(run, rule, self.rules[rule].starts(&run.text).trailing_zeros() as usize);
        if let Stepped::Failed = stepped {
            return stepped;
        }
        let losers = matching & !(1 << rule);
        if losers & !self.trail.below(1 << rule) != 0 {
            self.trail.put_above(1 << rule, losers | self.trail.below(losers), self.rules.len());
        }
        self.trail.mark(sites, rule);
        self.trail.rule_out(sites.shorts & self.rules[rule].hides);
        match stepped {
            Stepped::Onward if !self.can_pay_for(run, stock) => Stepped::Failed,
            _ => stepped,
        }
    }

    /// Applies `rule` at a position.
    #[inline]
    pub fn step(&mut self, run: &mut Run<K>, rule: usize, at: usize) -> Stepped {
        let (Known { left, right, kind, change, .. }, course) = (&self.rules[rule], &self.courses[run.course]);
        let (removed, length) = (left.symbols().len(), course.trial.length);
        if right.len + if kind.effect == Effect::Return { 0 } else { run.text.len - removed } > length.most {
            return if length.is_binding { Stepped::Failed } else { Stepped::NextTrial };
        }
        let text = run.text.rewritten(at, removed, right, kind.effect);
        if kind.effect.halts() {
            return if text == course.expected { Stepped::NextTrial } else { Stepped::Failed };
        }
        let is_cycle = !kind.once && (text == run.landmark || text == run.text);
        run.used_up |= u64::from(kind.once) << rule;
        (run.text, run.gap, run.steps) = (text, run.gap.minus(*change), run.steps + 1);
        if kind.once || run.steps.is_power_of_two() {
            run.landmark = text;
        }
        let is_fresh = run.used_up == 0 && !text.meets(&self.markers);
        let is_astray = is_fresh && self.answers.get(&text).is_some_and(|answer| *answer != course.expected);
        if self.cut(Cut::Cycle, is_cycle) || self.cut(Cut::OtherInput, is_astray) {
            return Stepped::Failed;
        }
        Stepped::Onward
    }
}
