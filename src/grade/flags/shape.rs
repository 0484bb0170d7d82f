//! A program's rules, apart from their order and from the names of their markers.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::Program;

/// With more markers than this, telling them apart could take long, so they go by their names.
const MOST_MARKERS: usize = 64;
const MOST_SYMBOLS_IN_A_SLIP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Symbol {
    Letter(char),
    /// A number in place of its name.
    Marker(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ShapedRule {
    /// Its anchor, its effect, and whether it fires once.
    kind: (u8, u8, bool),
    sides: [Vec<Symbol>; 2],
}

/// Programs with equal shapes are sure to have the same rules, once their markers are renamed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::grade) struct Shape(Vec<ShapedRule>);

/// A number for each marker, which depends on how it is used and not on what it is called.
type Colours = BTreeMap<u64, u64>;

impl Shape {
    /// A symbol that is not in `alphabet` is a marker.
    pub fn of(program: &Program, alphabet: &BTreeSet<char>) -> Self {
        let symbol = |c| if alphabet.contains(&c) { Symbol::Letter(c) } else { Symbol::Marker(c.into()) };
        let rules = program.rules().map(|rule| ShapedRule {
            kind: (rule.anchor as u8, rule.effect as u8, rule.once),
            sides: [rule.left, rule.right].map(|side| side.chars().map(symbol).collect()),
        });
        let mut shape = Self(rules.collect());
        if shape.markers().len() <= MOST_MARKERS {
            shape.shorten_marker_names();
            let colours = shape.distinct_colours();
            shape.0 = shape.0.iter().map(|rule| rule.coloured(&colours)).collect();
        }
        shape.0.sort();
        shape
    }

    pub fn rules(&self) -> usize {
        self.0.len()
    }

    /// The symbols on both sides of all its rules.
    pub fn size(&self) -> usize {
        self.sides().map(Vec::len).sum()
    }

    /// Whether this is `other` with one short rule changed, added or left out. All markers count as one here.
    pub fn is_a_slip_from(&self, other: &Self) -> bool {
        if self.rules().abs_diff(other.rules()) > 1 {
            return false;
        }
        let mut surplus = BTreeMap::<ShapedRule, isize>::new();
        for (shape, sign) in [(self, 1), (other, -1)] {
            let colours: Colours = shape.markers().into_iter().map(|marker| (marker, 0)).collect();
            shape.0.iter().for_each(|rule| *surplus.entry(rule.coloured(&colours)).or_default() += sign);
        }
        let is_short = |rule: &ShapedRule| rule.sides.iter().map(Vec::len).sum::<usize>() <= MOST_SYMBOLS_IN_A_SLIP;
        let added: isize = surplus.values().filter(|&&count| count > 0).sum();
        let dropped: isize = surplus.values().filter(|&&count| count < 0).sum();
        added <= 1 && dropped >= -1 && surplus.iter().all(|(rule, &count)| count <= 0 || is_short(rule))
    }

    fn sides(&self) -> impl Iterator<Item = &Vec<Symbol>> {
        self.0.iter().flat_map(|rule| &rule.sides)
    }

    fn markers(&self) -> BTreeSet<u64> {
        self.sides().flatten().filter_map(|symbol| symbol.marker()).collect()
    }

    /// Two markers that only ever come as a pair are one marker with a long name, so the second is dropped.
    fn shorten_marker_names(&mut self) {
        let (mut uses, mut pairs) = (BTreeMap::<u64, usize>::new(), BTreeMap::<(u64, u64), usize>::new());
        for side in self.sides() {
            side.iter().filter_map(|symbol| symbol.marker()).for_each(|marker| *uses.entry(marker).or_default() += 1);
            for pair in side.windows(2).filter_map(|pair| pair[0].marker().zip(pair[1].marker())) {
                *pairs.entry(pair).or_default() += 1;
            }
        }
        pairs.retain(|(first, second), count| uses[first] == *count && uses[second] == *count);
        let dropped: BTreeSet<Symbol> = pairs.into_keys().map(|(_, second)| Symbol::Marker(second)).collect();
        for side in self.0.iter_mut().flat_map(|rule| &mut rule.sides) {
            side.retain(|symbol| !dropped.contains(symbol));
        }
    }

    /// Colours each marker by the rules that it is in, again and again, until no two have one colour.
    fn distinct_colours(&self) -> Colours {
        let mut colours: Colours = self.markers().into_iter().map(|marker| (marker, 0)).collect();
        let count = |colours: &Colours| colours.values().collect::<BTreeSet<_>>().len();
        loop {
            let refined = self.refined(&colours);
            let has_split = count(&refined) > count(&colours);
            colours = refined;
            if has_split {
                continue;
            }
            // Markers that nothing tells apart can nearly always change places, so any one may be singled out.
            let is_shared = |colour: &&u64| colours.values().filter(|other| other == colour).count() > 1;
            let Some(&shared) = colours.values().filter(is_shared).min() else { return colours };
            if let Some(colour) = colours.values_mut().find(|colour| **colour == shared) {
                *colour = digest(&shared);
            }
        }
    }

    fn refined(&self, colours: &Colours) -> Colours {
        let mut refined: Colours = colours.iter().map(|(&marker, colour)| (marker, digest(&[colour]))).collect();
        for rule in &self.0 {
            let seen_as = digest(&rule.coloured(colours));
            for (place, symbol) in rule.sides.iter().flatten().enumerate() {
                if let Some(colour) = symbol.marker().and_then(|marker| refined.get_mut(&marker)) {
                    // A sum is the same for any order of the rules.
                    *colour = colour.wrapping_add(digest(&(seen_as, place)));
                }
            }
        }
        refined
    }
}

impl Symbol {
    fn marker(self) -> Option<u64> {
        match self {
            Self::Letter(_) => None,
            Self::Marker(marker) => Some(marker),
        }
    }
}

impl ShapedRule {
    fn coloured(&self, colours: &Colours) -> Self {
        let colour = |symbol: &Symbol| symbol.marker().map_or(*symbol, |marker| Symbol::Marker(colours[&marker]));
        Self { kind: self.kind, sides: self.sides.each_ref().map(|side| side.iter().map(colour).collect()) }
    }
}

fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::Dialect;

    fn shape(source: &str) -> Shape {
        Shape::of(&Program::parse(source, Dialect::Stringer).unwrap(), &['a', 'b'].into())
    }

    #[test]
    fn names_and_order_never_change_a_shape() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        for _ in 0..500 {
            let mut side = || -> Vec<usize> { (0..random.gen_range(0..4)).map(|_| random.gen_range(0..6)).collect() };
            let mut rules: Vec<_> = (0..6).map(|_| [side(), side()]).collect();
            let [first, second] = [['a', 'b', 'W', 'X', 'Y', 'Z'], ['a', 'b', '*', '#', '→', '!']].map(|mut names| {
                names[2..].shuffle(&mut random);
                rules.shuffle(&mut random);
                let spell = |side: &Vec<usize>| side.iter().map(|&symbol| names[symbol]).collect::<String>();
                rules.iter().map(|[left, right]| format!("{}={}\n", spell(left), spell(right))).collect::<String>()
            });
            assert_eq!(shape(&first), shape(&second), "{first}\n{second}");
        }
    }

    #[test]
    fn a_long_name_is_one_marker() {
        assert_eq!(shape(":=[M]\n[M]a=b[M]\n[M]="), shape(":=*\n*a=b*\n*="));
    }

    #[test]
    fn anything_else_changes_a_shape() {
        let programs =
            ["Xa=aY\nY=X", "Xa=aX\nY=X", "Xb=bY\nY=X", "Xa=aY\nY:=X", "Xa=aY\nX=Y", "X=aaY\nY=X", "Xa=aX\nX=X"];
        assert_eq!(programs.map(shape).into_iter().collect::<BTreeSet<_>>().len(), programs.len());
    }
}
