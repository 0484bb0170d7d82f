//! The table of families. Its order and its numbers are part of what every id means.

use super::stage::{Form, Stage, Strings};
use super::{automata, binary, comparing, counting, filters, maps, positions, reversal, runs, sorting, unary};
use crate::tasks::random::Random;

/// Draws a family's parameters. `None` if it cannot work on such strings, or the parameters came out useless.
type Make = fn(&mut Random, Strings) -> Option<Stage>;

pub(super) struct Family {
    pub name: &'static str,
    pub takes: Form,
    /// 1 if a few rules do it, 2 if it takes markers that remember something, 3 if letters must be carried or counted
    /// without bound, and 4 if two numbers must be worked through together.
    pub effort: usize,
    /// How often it is chosen. A family with more variants gets more, so that a draw has few repeats.
    pub share: usize,
    /// Whether it is in the test split alone.
    pub is_held_out: bool,
    pub make: Make,
}

impl Family {
    const fn new(name: &'static str, takes: Form, [effort, share]: [usize; 2], make: Make) -> Self {
        Self { name, takes, effort, share, is_held_out: false, make }
    }

    const fn held_out(self) -> Self {
        Self { is_held_out: true, ..self }
    }
}

/// The two numbers are the effort and the share.
pub(super) const FAMILIES: &[Family] = &[
    Family::new("erase", Form::Text, [1, 1], filters::erase),
    Family::new("reduce", Form::Text, [1, 4], filters::reduce),
    Family::new("trim", Form::Text, [2, 2], filters::trim),
    Family::new("cut", Form::Text, [2, 2], filters::cut),
    Family::new("limit", Form::Text, [2, 4], filters::limit),
    Family::new("distinct", Form::Text, [3, 2], filters::distinct).held_out(),
    Family::new("replace", Form::Text, [1, 8], maps::replace),
    Family::new("substitute", Form::Text, [1, 8], maps::substitute),
    Family::new("wrap", Form::Text, [1, 4], maps::wrap),
    Family::new("neighbour", Form::Text, [2, 4], maps::neighbour),
    Family::new("separate", Form::Text, [2, 2], maps::separate),
    Family::new("blocks", Form::Text, [2, 3], maps::blocks).held_out(),
    Family::new("occurrence", Form::Text, [2, 4], positions::occurrence),
    Family::new("slice", Form::Text, [2, 2], positions::slice),
    Family::new("stride", Form::Text, [2, 4], positions::stride),
    Family::new("rotate", Form::Text, [3, 2], positions::rotate),
    Family::new("swap-ends", Form::Text, [3, 1], positions::swap_ends).held_out(),
    Family::new("halve", Form::Text, [3, 3], positions::halve).held_out(),
    Family::new("squeeze", Form::Text, [1, 1], runs::squeeze),
    Family::new("runs", Form::Text, [2, 4], runs::by_length),
    Family::new("run-ends", Form::Text, [2, 4], runs::ends).held_out(),
    Family::new("longest-run", Form::Text, [3, 2], runs::longest),
    Family::new("count", Form::Text, [2, 3], counting::count),
    Family::new("remainder", Form::Text, [2, 3], counting::remainder),
    Family::new("threshold", Form::Text, [2, 2], counting::threshold),
    Family::new("find", Form::Text, [2, 2], comparing::find),
    Family::new("subsequence", Form::Text, [2, 2], comparing::subsequence),
    Family::new("same-ends", Form::Text, [2, 1], comparing::same_ends),
    Family::new("compare-counts", Form::Text, [3, 3], comparing::counts),
    Family::new("palindrome", Form::Text, [3, 1], comparing::palindrome).held_out(),
    Family::new("brackets", Form::Text, [3, 2], comparing::brackets).held_out(),
    Family::new("automaton", Form::Text, [2, 4], automata::acceptor),
    Family::new("switch", Form::Text, [2, 3], automata::switch),
    Family::new("transducer", Form::Text, [3, 6], automata::transducer),
    Family::new("sort", Form::Text, [1, 1], sorting::sort),
    Family::new("partition", Form::Text, [1, 1], sorting::partition),
    Family::new("sort-pieces", Form::Text, [1, 1], sorting::pieces),
    Family::new("reverse", Form::Text, [3, 2], reversal::reverse),
    Family::new("reverse-pieces", Form::Text, [3, 2], reversal::pieces),
    Family::new("copy", Form::Text, [3, 3], reversal::copy),
    Family::new("unary-sum", Form::Tallies, [2, 1], unary::sum),
    Family::new("unary-each", Form::Tallies, [2, 2], unary::each),
    Family::new("unary-select", Form::Tallies, [2, 1], unary::select),
    Family::new("unary-extreme", Form::Tallies, [3, 1], unary::extreme),
    Family::new("unary-difference", Form::Text, [3, 2], unary::difference),
    Family::new("unary-product", Form::Text, [4, 2], unary::product),
    Family::new("unary-scale", Form::Unary, [1, 1], unary::scale),
    Family::new("unary-divide", Form::Unary, [2, 1], unary::divide),
    Family::new("unary-to-binary", Form::Unary, [2, 1], unary::to_binary),
    Family::new("binary-add", Form::Binary, [3, 2], binary::add),
    Family::new("binary-multiply", Form::Binary, [3, 3], binary::multiply),
    Family::new("binary-divide", Form::Binary, [3, 2], binary::divide),
    Family::new("binary-sum", Form::Pair, [4, 3], binary::sum),
    Family::new("binary-compare", Form::Pair, [4, 2], binary::compare),
    Family::new("binary-bitwise", Form::Pair, [4, 3], binary::bitwise).held_out(),
];
