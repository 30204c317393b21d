//! The way that a piece takes in one move, as points of the picture.

use super::plan::{Plan, Point};
use crate::present::scene::Travel;

/// Runs of straight lines. From the end of one to the start of the next, the piece is not seen.
pub type Way = Vec<Vec<Point>>;

pub fn way(plan: Plan, travel: &Travel) -> Way {
    let lattice = plan.0.lattice;
    let mut runs = vec![vec![plan.centre(travel.legs[0].from)]];
    for leg in &travel.legs {
        let from = plan.centre(leg.from);
        let to = plan.centre(leg.to);
        let is_whisked =
            leg.is_reaction && leg.step.is_none() && lattice.distance(leg.from, leg.to) > 2;
        match leg.step {
            _ if leg.from.floor != leg.to.floor || is_whisked => runs.push(Vec::new()),
            Some(dir) if leg.from + lattice.offset(dir) != leg.to => {
                let (x, y) = plan.to_side(dir);
                lengthen(&mut runs, (from.0 + x, from.1 + y));
                runs.push(vec![(to.0 - x, to.1 - y)]);
            }
            _ => {}
        }
        lengthen(&mut runs, to);
    }
    runs
}

/// A line that goes straight on stays one line.
fn lengthen(runs: &mut Way, to: Point) {
    let Some(run) = runs.last_mut() else { return };
    if let [.., a, b] = run[..] {
        let first = (b.0 - a.0, b.1 - a.1);
        let second = (to.0 - b.0, to.1 - b.1);
        if first.0 * second.1 == first.1 * second.0 && first.0 * second.0 + first.1 * second.1 > 0 {
            run.pop();
        }
    }
    run.push(to);
}
