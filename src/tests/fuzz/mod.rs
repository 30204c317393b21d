//! Feeds mutated files to every reader, the checker, the formatter and the search.
//!
//! For a long run, on other inputs:
//! `MAZE_TEST_SCALE=5000 MAZE_FUZZ_SEED=7 cargo test --profile thorough --lib fuzz`

mod corpus;
mod mutation;
mod targets;

use std::panic::catch_unwind;

use fastrand::Rng;

use super::scale::cases;
use crate::base::diagnostic::Sources;
use crate::language::syntax::decode;
use targets::Target;

fn feed(target: Target, bytes: Vec<u8>) {
    let mut sources = Sources::default();
    match decode(&mut sources, "fuzz", bytes) {
        Ok(file) => target(&mut sources, file),
        Err(error) => targets::show(&error, &sources),
    }
}

#[test]
fn mutated_files_never_cause_a_panic() {
    let seed = std::env::var("MAZE_FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let corpus = corpus::corpus();
    let mut failures = Vec::new();
    for round in cases(3000) {
        let samples = &corpus[rng.usize(..corpus.len())];
        let bytes = mutation::mutated(&samples.texts, &mut rng);
        if catch_unwind(|| feed(samples.target, bytes.clone())).is_err() {
            let path = std::env::temp_dir().join(format!("maze-fuzz-{round}"));
            std::fs::write(&path, bytes).unwrap();
            failures.push(path);
        }
    }
    assert!(failures.is_empty(), "these inputs failed: {failures:#?}");
}
