//! What runs between cells: thin walls, joined edges and links.

use super::canvas::{Bow, GREY, INKED, tag, text};
use super::plan::{CELL, HALF, Plan, Point};
use crate::language::model::{Dir, Sides};
use crate::present::scene::{Arrow, Stage};

pub const JOINED_EDGE: &str = r##"stroke="#3d8fd1" stroke-width="5" stroke-dasharray="5 7""##;
/// How far from a cell's centre a link begins.
const CLEARANCE: f64 = 18.0;

/// For each floor, its name and its joined edges.
pub fn frames(stage: &Stage) -> String {
    let plan @ Plan(topology) = Plan(stage.level.board.topology);
    let mut markup = String::new();
    let (width, height) = plan.floor_size();
    for floor in topology.lowest_floor()..=topology.last().floor {
        let (x, y) = plan.corner(floor);
        if topology.lattice.has_floors {
            markup += &text(&format!("floor {floor}"), (x, y - 9), 18, GREY);
        }
        let edges = [
            topology
                .wrap
                .across
                .then(|| format!("M{x} {y}v{height}m{width} 0v-{height}")),
            topology
                .wrap
                .down
                .then(|| format!("M{x} {y}h{width}m0 {height}h-{width}")),
        ];
        markup.extend(
            edges
                .into_iter()
                .flatten()
                .map(|path| format!("<path d=\"{path}\" {JOINED_EDGE}/>")),
        );
    }
    markup
}

/// `walls` gives those of a cell, by its index.
pub fn thin_walls(plan: Plan, walls: impl Fn(usize) -> Sides) -> String {
    let topology = plan.0;
    let mut path = String::new();
    for (index, cell) in topology.cells().enumerate() {
        let is_own = |side: &Dir| {
            let beyond = cell + topology.lattice.offset(*side);
            matches!(side, Dir::N | Dir::W) || topology.index(beyond).is_none()
        };
        let (x, y) = plan.centre(cell);
        for side in walls(index).iter().filter(is_own) {
            let reach = |far: Dir| if side == far { HALF } else { -HALF };
            let line = if matches!(side, Dir::N | Dir::S) { 'h' } else { 'v' };
            path += &format!("M{} {}{line}{CELL}", x + reach(Dir::E), y + reach(Dir::S));
        }
    }
    if path.is_empty() {
        return path;
    }
    format!("<path d=\"{path}\" {INKED} stroke-width=\"5\" stroke-linecap=\"square\"/>")
}

pub fn link(plan: Plan, arrow: &Arrow) -> String {
    let from = plan.centre(arrow.from);
    let to = plan.centre(arrow.to);
    let lane = arrow.lane as f64;
    let toward = |(x, y): Point, other: Point| {
        let dx = (other.0 - x) as f64;
        let dy = (other.1 - y) as f64;
        let share = CLEARANCE / dx.hypot(dy);
        (x as f64 + dx * share, y as f64 + dy * share)
    };
    // Lanes go to either side by turns. A link that would run over a third cell bows clear of it.
    let span = plan.0.lattice.distance(arrow.from, arrow.to);
    let side = if arrow.from < arrow.to { 1.0 } else { -1.0 };
    let first = if span > 4 || span > 2 && (from.0 == to.0 || from.1 == to.1) { 0.2 } else { 0.0 };
    let bow =
        side * (first + 0.3 * (lane / 2.0).ceil() * if arrow.lane % 2 == 1 { -1.0 } else { 1.0 });
    let curve = if from == to {
        Bow {
            from: toward(from, (from.0 - 1, from.1 - 2)),
            to: toward(from, (from.0 + 1, from.1 - 2)),
            bow: 2.5 + lane,
        }
    } else {
        Bow { from: toward(from, to), to: toward(to, from), bow }
    };
    arrow_along(&curve, arrow)
}

pub fn arrow_along(curve: &Bow, arrow: &Arrow) -> String {
    let colour = arrow.colour;
    let back = Bow { from: curve.to, to: curve.from, bow: -curve.bow };
    let share = if arrow.label.is_empty() && !arrow.goes_back { 0.55 } else { 0.72 };
    let heads = curve.head(share, 6.5)
        + &if arrow.goes_back { back.head(share, 6.5) } else { String::new() };
    let (x, y) = curve.at(0.5);
    format!(
        "<path d=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"4\"/><path d=\"{heads}\" fill=\"{colour}\"/>{}",
        curve.path(),
        if arrow.label.is_empty() {
            String::new()
        } else {
            tag(&arrow.label, (x as i64, y as i64), 13)
        }
    )
}
