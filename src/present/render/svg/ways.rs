//! The way that a piece takes in one move, as points of the picture.

use super::geometry::BoardGeometry;
use super::point::Point;
use crate::present::scene::Travel;

/// A piece that an `after` block sends further than this is taken to be teleported, so it is not
/// shown gliding over the cells between.
const LONGEST_HOP: u64 = 2;

/// Runs of straight lines. From the end of one run to the start of the next, the piece is not seen.
pub type Way = Vec<Vec<Point>>;

pub fn way(geometry: BoardGeometry, travel: &Travel) -> Way {
    let lattice = geometry.lattice();
    let mut runs = vec![vec![geometry.centre(travel.legs[0].from)]];
    for leg in &travel.legs {
        let to = geometry.centre(leg.to);
        let is_teleported = leg.is_reaction
            && leg.step.is_none()
            && lattice.distance(leg.from, leg.to) > LONGEST_HOP;
        if leg.from.floor != leg.to.floor || is_teleported {
            runs.push(Vec::new());
        } else if let Some(dir) = leg.step
            && leg.from + lattice.offset(dir) != leg.to
        {
            // The step goes out over one joined edge, and comes in over the other.
            let to_edge = geometry.to_side(dir);
            lengthen(&mut runs, geometry.centre(leg.from) + to_edge);
            runs.push(vec![to - to_edge]);
        }
        lengthen(&mut runs, to);
    }
    runs
}

/// Takes the last run on to a point. A line that goes straight on stays one line.
fn lengthen(runs: &mut Way, to: Point) {
    let Some(run) = runs.last_mut() else { return };
    if let [.., before, last] = run[..]
        && is_same_direction(last - before, to - last)
    {
        run.pop();
    }
    run.push(to);
}

fn is_same_direction(first: Point, second: Point) -> bool {
    let cross_product = first.x * second.y - first.y * second.x;
    let dot_product = first.x * second.x + first.y * second.y;
    cross_product == 0 && dot_product > 0
}
