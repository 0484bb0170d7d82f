//! What the built-in levels' pages claim about par is what a search finds.

use strew::pack::{Catalog, Generator};
use strew::search::{Measure, Options, Puzzle, search};
use strew::{Cancel, Program};

#[test]
fn every_stored_proof_is_found_again_and_has_room_for_the_stored_solution() {
    let (catalog, source, mut proofs) = (Catalog::built_in(), Generator::in_process(), 0);
    for level in catalog.packs().iter().flat_map(|pack| &pack.levels) {
        let Some(proof) = level.par_proof else { continue };
        let mut options = Options::default();
        (options.by, options.max_rules) = (Measure::Rules, Some(proof.rules - 1));
        (options.max_side, options.markers) = (proof.max_side, proof.markers);
        let report = search(Puzzle::Level(level, &source), &options, &Cancel::default(), |_| {}).unwrap();
        assert_eq!(report.par_proof(), Some(proof), "{}", level.path);

        // Bounds that shut out the best known solution would prove little.
        let file = format!("{}/packs/{}.txt", env!("CARGO_MANIFEST_DIR"), level.path.replace('/', "/solutions/"));
        let text = std::fs::read_to_string(file).unwrap();
        let solution = Program::parse(text, level.dialect()).unwrap();
        let longest = solution.rules().flat_map(|rule| [rule.left, rule.right]).map(|side| side.chars().count()).max();
        assert!(proof.max_side.is_none() || longest <= proof.max_side, "{}", level.path);
        proofs += 1;
    }
    assert!(proofs > 0);
}
