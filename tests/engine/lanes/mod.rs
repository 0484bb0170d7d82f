//! Vector lanes, rows and the walker give the reference's results, and each of their paths is taken.

pub mod differential;
mod paths;
pub mod trials;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use strew::{LanePath, Scratch};

use differential::Trial;

#[test]
fn seeded_trials_agree_and_reach_every_path() {
    let mut scratch = Scratch::new();
    for seed in 0..1_000 {
        let mut rng = Pcg64::seed_from_u64(seed);
        Trial::choose(&mut |options| rng.gen_range(0..options)).check(&mut scratch);
    }
    let taken = paths::possible().map(|path| (path, scratch.times_in_lanes(path)));
    let too_seldom: Vec<(LanePath, u64)> = taken.filter(|&(_, times)| times < 20).collect();
    assert_eq!(too_seldom, []);
}
