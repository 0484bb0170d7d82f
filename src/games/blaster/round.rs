//! What each round brings.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::Length;
use super::strings::{self, Kind, between};

/// Words, runs and repeated words each have this many rounds. The last of them brings an attack back.
const STAGE_ROUNDS: usize = 4;
const FIRST_REPLACEMENT: usize = STAGE_ROUNDS * Kind::ALL.len() + 1;

/// Whether an attack has been seen before, and how that went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is drawn afresh.
    New,
    /// It was stopped, and the regex that did it is spent.
    Beaten,
    /// The defence against it failed.
    Failed,
}

/// One attack and its bystanders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// From 1.
    pub number: usize,
    /// The string to match.
    pub attack: String,
    /// The strings not to match, all different from the attack and from each other.
    pub bystanders: Vec<String>,
    /// What a replacement must turn the attack into, in a round that asks for one.
    pub target: Option<String>,
    /// Where the attack comes from.
    pub origin: Origin,
    pub(super) kind: Kind,
}

/// An attack that has been played, with the outcome of its latest round.
#[derive(Clone, Debug)]
pub(super) struct Veteran {
    pub attack: String,
    pub kind: Kind,
    pub outcome: Origin,
}

impl Round {
    /// Each round has a random stream of its own, so that how one is played does not change the new ones after it.
    pub(super) fn draw(seed: u64, number: usize, length: Option<Length>, veterans: &[Veteran]) -> Self {
        let random = &mut Pcg64::seed_from_u64(seed ^ (number as u64).reverse_bits());
        let (attack, kind, origin) = match returning(number, veterans, random) {
            Some(veteran) => (veteran.attack.clone(), veteran.kind, veteran.outcome),
            None => {
                let stage = Kind::ALL.get((number - 1) / STAGE_ROUNDS).copied();
                let kind = stage.unwrap_or_else(|| Kind::ALL[between(0, Kind::ALL.len() - 1, random)]);
                let length = length.map_or((3 + number).min(12 + number / 4).min(24), Length::get);
                (kind.draw(length, random), kind, Origin::New)
            }
        };
        let bystanders = bystanders(number, &attack, kind, random);
        let asks_replacement = number >= FIRST_REPLACEMENT && (number - FIRST_REPLACEMENT).is_multiple_of(2);
        let target = asks_replacement.then(|| strings::target(&attack, random));
        Self { number, attack, bystanders, target, origin, kind }
    }
}

/// Failed and beaten attacks take turns, while there are both.
fn returning<'a>(number: usize, veterans: &'a [Veteran], random: &mut Pcg64) -> Option<&'a Veteran> {
    if !number.is_multiple_of(STAGE_ROUNDS) {
        return None;
    }
    let wanted = if (number / STAGE_ROUNDS).is_multiple_of(2) { Origin::Beaten } else { Origin::Failed };
    let preferred: Vec<_> = veterans.iter().filter(|veteran| veteran.outcome == wanted).collect();
    preferred.choose(random).copied().or_else(|| veterans.choose(random))
}

/// They grow from two to four, and near misses take the strangers' places.
fn bystanders(number: usize, attack: &str, kind: Kind, random: &mut Pcg64) -> Vec<String> {
    let (count, near_misses) = ((2 + number / 5).min(4), number / 3);
    let mut bystanders = Vec::new();
    while bystanders.len() < count {
        let is_near = bystanders.len() < near_misses;
        let text = if is_near { strings::near_miss(attack, random) } else { kind.draw(attack.len(), random) };
        if text != attack && !bystanders.contains(&text) {
            bystanders.push(text);
        }
    }
    bystanders.shuffle(random);
    bystanders
}
