//! Times puzzles that are written with maps, regions, `together` and the like, beside the same
//! levels written without them.
//!
//! The two wordings take turns, and the best time of each counts. A search that stops at the limit
//! is compared by its time for a state.

#[path = "../timing/mod.rs"]
mod timing;

use std::path::Path;

use timing::{Timed, solve};

/// How often each search is run.
const RUNS: usize = 3;
/// Hanoi gets its symmetry and its tables only after some millions of states.
const MOST_STATES: u64 = 5_000_000;
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/forms");

/// One level in two wordings, by the names of its files in `new` and `old`.
struct Pair {
    new: &'static str,
    old: &'static str,
}

const PAIRS: [Pair; 7] = [
    Pair { new: "words", old: "words" },
    Pair { new: "molecules", old: "molecules" },
    Pair { new: "robots", old: "robots" },
    Pair { new: "flood", old: "flood" },
    Pair { new: "cube", old: "cube" },
    Pair { new: "hanoi-pegs", old: "hanoi" },
    Pair { new: "hanoi-piles", old: "hanoi" },
];

/// The quickest search of each wording.
struct Race {
    new: Timed,
    old: Timed,
}

fn main() {
    for pair in &PAIRS {
        let blind = Race::run(pair, &["--blind"]);
        let proof = Race::run(pair, &[]);
        println!(
            "{:12} new over old: {:.2} blind, {:.2} with pruning",
            pair.new,
            blind.ratio(),
            proof.ratio()
        );
        describe("old", &proof.old);
        describe("new", &proof.new);
    }
}

impl Race {
    fn run(pair: &Pair, options: &[&str]) -> Self {
        let time = |wording: &str, name: &str| {
            let file = Path::new(FOLDER).join(wording).join(name).with_extension("maze");
            solve(&file, MOST_STATES, options)
        };
        let quicker = |a: Timed, b: Timed| if a.seconds <= b.seconds { a } else { b };
        let mut race = Race { new: time("new", pair.new), old: time("old", pair.old) };
        for _ in 1..RUNS {
            race.new = quicker(race.new, time("new", pair.new));
            race.old = quicker(race.old, time("old", pair.old));
        }
        race
    }

    fn ratio(&self) -> f64 {
        let Race { new, old } = self;
        let ratio = new.seconds / old.seconds;
        let has_ended = |search: &Timed| search.result["status"] == "solved";
        if has_ended(new) && has_ended(old) {
            assert_eq!(new.result["cost"], old.result["cost"], "both must be the same level");
        }
        if has_ended(new) || has_ended(old) {
            return ratio;
        }
        ratio * old.states() as f64 / new.states() as f64
    }
}

/// Prints how a search ended, and the bound and the symmetry that it had.
fn describe(wording: &str, search: &Timed) {
    let stats = &search.result["stats"];
    let status = search.result["status"].as_str().unwrap_or_default();
    let bound = stats["bound"]["least_cost"].as_u64();
    let bound = bound.map_or("none".into(), |cost| format!("{cost} at the start"));
    let symmetry = stats["symmetry"]["summary"].as_str().unwrap_or("none");
    println!(
        "    {wording}: {status:6}{:8} states{:6.2} s; bound: {bound}; symmetry: {symmetry}",
        search.states(),
        search.seconds
    );
}
