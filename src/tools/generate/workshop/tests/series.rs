//! A series gives a workshop's candidates the answers that each has alone.

use super::sketch::{Sketch, rows};
use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::solve::{Outcome, Request, Series, solve};

const STEPS: usize = 16;
const MOST_STATES: u64 = 300;

fn summary(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(solution) => format!("{} in {} ways", solution.cost, solution.count),
        other => other.status().into(),
    }
}

#[test]
fn candidates_fare_in_a_series_as_they_do_alone() {
    let limits = Limits::default().at_most_states(MOST_STATES);
    let request = Request { count: true, ..Request::COST };
    // These have attributes, gates, hexagons, thin walls, floors, links and start values.
    for name in ["alice", "strongroom", "hex-slide", "ricochet", "tower", "transit", "jugs"] {
        let mut series = Series::new(1 << 24);
        for (design, level) in Sketch::of_example(name, &[]).walk(STEPS) {
            let in_series = series.solve(&level, request, &limits).outcome;
            let alone = solve(&compact_world(&level), request, &limits).outcome;
            assert_eq!(summary(&in_series), summary(&alone), "{name}: {}", rows(&design));
        }
    }
}
