//! What lies over the tiles: thin walls, joined edges, the names of floors, links, goals and marks.

use super::canvas::{BLUE, GREEN, GREY, INK, VERMILION, arrow};
use super::plan::{CELL, HALF, Plan, Point};
use crate::eval::World;
use crate::model::{Board, Cell, Dir, Level, Link, State};
use crate::render::variables::{cell_sets, marked_cells};

/// How far from a cell's centre a link begins.
const LINK_CLEARANCE: f64 = 22.0;

pub fn draw(world: &World, state: &State, id: &str) -> String {
    let (level, plan) = (world.level, Plan(world.level.board.topology));
    let ring = |cell: Cell| {
        let (x, y) = plan.centre(cell);
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"25\" fill=\"none\" stroke=\"{GREEN}\" stroke-width=\"4\"/>\n"
        )
    };
    let mark = |cell: Cell| {
        let (x, y) = plan.centre(cell);
        format!("<use href=\"#{id}-mark\" x=\"{x}\" y=\"{y}\"/>")
    };
    let rings: String = world.target_cells().into_iter().map(ring).collect();
    let marks: String = marked_cells(world, state).into_iter().map(mark).collect();
    let links: String = level.links.all.iter().map(|link| link_arrow(plan, link)).collect();
    format!(
        "{}{}{links}{rings}{}<g class=\"marks\" data-mark=\"#{id}-mark\">{marks}</g>\n",
        frames(plan),
        thin_walls(&level.board),
        hatching(level, id)
    )
}

fn hatching(level: &Level, id: &str) -> String {
    if cell_sets(level).next().is_none() {
        return String::new();
    }
    format!(
        "<defs><pattern id=\"{id}-hatch\" width=\"10\" height=\"10\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
         <rect width=\"3\" height=\"10\" fill=\"{VERMILION}\" opacity=\".55\"/></pattern>\
         <path id=\"{id}-mark\" d=\"{}\" fill=\"url(#{id}-hatch)\"/></defs>\n",
        Plan(level.board.topology).outline()
    )
}

/// For each floor, its name and its joined edges.
fn frames(plan @ Plan(topology): Plan) -> String {
    let (mut markup, (width, height)) = (String::new(), plan.floor_size());
    for floor in topology.lowest_floor()..=topology.last().floor {
        let (x, y) = plan.corner(floor);
        if topology.lattice.has_floors {
            markup += &format!(
                "<text x=\"{x}\" y=\"{}\" font-size=\"16\" fill=\"{GREY}\">floor {floor}</text>\n",
                y - 9
            );
        }
        let edges = [
            topology.wrap.across.then(|| format!("M{x} {y}v{height}m{width} 0v-{height}")),
            topology.wrap.down.then(|| format!("M{x} {y}h{width}m0 {height}h-{width}")),
        ];
        for path in edges.into_iter().flatten() {
            markup += &format!(
                "<path d=\"{path}\" stroke=\"{BLUE}\" stroke-width=\"4\" stroke-dasharray=\"4 6\"/>\n"
            );
        }
    }
    markup
}

fn thin_walls(board: &Board) -> String {
    let mut path = String::new();
    for (index, cell) in board.cells() {
        let is_own = |side: &Dir| {
            matches!(side, Dir::N | Dir::W) || !board.contains(cell + board.lattice().offset(*side))
        };
        let (x, y) = Plan(board.topology).centre(cell);
        for side in board.tile_at(index).thin_walls.iter().filter(is_own) {
            let reach = |far: Dir| if side == far { HALF } else { -HALF };
            let line = if matches!(side, Dir::N | Dir::S) { 'h' } else { 'v' };
            path += &format!("M{} {}{line}{CELL}", x + reach(Dir::E), y + reach(Dir::S));
        }
    }
    if path.is_empty() {
        return path;
    }
    format!("<path d=\"{path}\" stroke=\"{INK}\" stroke-width=\"5\" stroke-linecap=\"square\"/>\n")
}

fn link_arrow(plan: Plan, link: &Link) -> String {
    let (from, to) = (plan.centre(link.from), plan.centre(link.to));
    let toward = |(x, y): Point, other: Point| {
        let (dx, dy) = ((other.0 - x) as f64, (other.1 - y) as f64);
        let share = LINK_CLEARANCE / dx.hypot(dy);
        (x as f64 + dx * share, y as f64 + dy * share)
    };
    let [line, head] = match from == to {
        true => arrow(
            toward(from, (from.0 - 1, from.1 - 2)),
            toward(from, (from.0 + 1, from.1 - 2)),
            1.0,
        ),
        false => arrow(toward(from, to), toward(to, from), 0.16),
    };
    format!(
        "<path d=\"{line}\" fill=\"none\" stroke=\"{BLUE}\" stroke-width=\"2\"/><path d=\"{head}\" fill=\"{BLUE}\"/>\n"
    )
}
