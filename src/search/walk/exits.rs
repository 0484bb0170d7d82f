//! What it costs to end on outputs that hold a left side, in a dialect whose rules can halt.
//!
//! A repeating rule would fire on such an output, so the run must end by a rule that halts: an *exit*. An exit below
//! the repeating rule must write every occurrence of that left side itself. An exit above it must have a left side that
//! was not there when the repeating rule fired.

use std::collections::{BTreeMap, BTreeSet};

use memchr::memmem;

use super::lefts::{Lefts, Shorts, each_short};
use super::word::Word;

/// The short left sides that an exit can have, by the least size of such a rule from 1 on. An exit with any other side
/// is larger than all of these, or else its side is empty, and then it is above no rule that ever fires.
#[derive(Debug)]
pub(super) struct Exits([Shorts; 3]);

impl Exits {
    /// `answer` gives the output for an input. An exit with that for its left side must write the whole of it.
    pub fn new<const K: usize>(lefts: &Lefts<K>, answer: impl Fn(&Word<K>) -> Option<Word<K>>) -> Self {
        let mut sides = [0; 3];
        for left in each_short(lefts.writable & !1) {
            let side = Word::new(lefts.all[left].side.symbols());
            let size = side.len + answer(&side).map_or(0, |answer| answer.len);
            if size <= Lefts::<K>::SHORT {
                sides[size - 1] |= 1 << left;
            }
        }
        sides[Lefts::<K>::SHORT..].fill(Shorts::MAX);
        Self(sides)
    }

    /// The least size of an exit that has none of the `barred` sides.
    #[inline]
    pub fn cheapest(&self, barred: Shorts) -> usize {
        1 + self.0.iter().position(|sides| sides & !barred != 0).unwrap_or(self.0.len())
    }
}

/// The least size in all of exits that end on all the `outputs` from below a repeating rule with this left side. Any
/// number above `most` stands for all that are.
pub(super) fn size_from_below(left: &[u8], outputs: &[&[u8]], most: usize) -> usize {
    if left.is_empty() {
        return usize::MAX;
    }
    let (mut cores, mut size) = (BTreeMap::<usize, BTreeSet<&[u8]>>::new(), 0);
    for output in outputs {
        // What the exit leaves on either side of its own symbols holds no whole occurrence.
        let ends = memmem::find(output, left).zip(memmem::rfind(output, left));
        if let Some(core) = ends.and_then(|(first, last)| output.get(first + left.len() - 1..=last))
            && !core.is_empty()
        {
            let alike = cores.entry(core.len()).or_default();
            alike.insert(core);
            // Each further string of one length takes at least one more symbol. So does a left side, unless the exit
            // writes at the very start, and then it must also write what comes before the core.
            size = size.max(core.len() + alike.len() - usize::from(left.len() == 1));
        }
        if size > most {
            break;
        }
    }
    size
}

#[cfg(test)]
mod tests {
    use super::size_from_below;

    #[test]
    fn an_exit_below_a_rule_writes_all_that_the_rule_would_match() {
        let size = |left: &str, outputs: &[&str]| {
            size_from_below(left.as_bytes(), &Vec::from_iter(outputs.iter().map(|it| it.as_bytes())), 99)
        };
        assert_eq!(size("ab", &["ba", "aab"]), 0, "taking a marker from between the two will do");
        assert_eq!(size("ab", &["abab"]), 3);
        assert_eq!(size("a", &["bab"]), 1);
        assert_eq!(size("a", &["aaa", "aba", "baab"]), 4);
        assert_eq!(size("", &["a"]), usize::MAX);
    }
}
