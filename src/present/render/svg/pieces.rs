//! Pieces. The player is blue; a single piece is round, and a member of a group is square.

use super::canvas::{BLUE, INK, ORANGE, PURPLE, label};
use super::plan::{Plan, Point, bearing};
use crate::language::eval::World;
use crate::language::model::{Body, BodyId, Cell, Dir, Level, Place, State};
use crate::present::render::looks::Looks;

/// With `has_script`, the pieces that are off the board are there too, for it to hide and show.
pub fn draw(world: &World, state: &State, has_script: bool) -> String {
let level = world.level;
let looks = Looks::new(world);
    let anywhere = Place { cell: level.board.topology.last(), heading: None };
    let piece = |id: BodyId| {
        let place = state.find(id).or(has_script.then_some(anywhere))?;
        let parts = parts(level, id).zip(anchors(level, id, place.cell)).map(|(cells, (x, y))| {
            let markup = part(level, &looks, (id, place), cells);
            format!("<g data-piece=\"{id}\" transform=\"translate({x} {y})\">{markup}</g>\n")
        });
        Some(parts.rev().collect::<String>())
    };
    (0..level.bodies.len()).rev().filter_map(piece).collect()
}

/// The runs of a piece's shape that are drawn as one. Joined edges and floors tear pieces apart.
fn parts(level: &Level, id: BodyId) -> std::slice::Chunks<'_, Cell> {
let shape = &level.bodies[id].shape;
let topology = level.board.topology;
    let may_tear = topology.wrap.joins_edges() || shape.iter().any(|cell| cell.floor != 0);
    shape.chunks(if may_tear { 1 } else { shape.len() })
}

/// Where each part of a piece is, when its first cell is `at`.
pub fn anchors(level: &Level, id: BodyId, at: Cell) -> Vec<Point> {
    let topology = level.board.topology;
    parts(level, id).map(|cells| Plan(topology).centre(topology.shifted(at, cells[0]))).collect()
}

/// With the first of `cells` on the origin.
fn part(level: &Level, looks: &Looks, (id, place): (BodyId, Place), cells: &[Cell]) -> String {
    let body = &level.bodies[id];
    let (fill, ink) = match level.player() {
        Some(player) if player == id => (BLUE, "#fff"),
        _ if body.group.is_none() => (PURPLE, INK),
        _ => (ORANGE, INK),
    };
    // A piece must not hide the signs or the number of the cell that it stands on.
    let is_small = level.board.has_turn_lists()
        || !looks.is_holder(body.name)
            && level.board.tiles.len() > 1
            && !level.rules.tags.is_empty();
    let mut markup = match (body.shape.len(), body.group) {
        (1, None) if is_small => format!(
            "<circle r=\"16\" fill=\"{fill}\" fill-opacity=\".22\" stroke=\"{fill}\" stroke-width=\"4\"/>"
        ),
        (1, None) => {
            format!("<circle r=\"18\" fill=\"{fill}\" stroke=\"#fff\" stroke-width=\"2\"/>")
        }
        _ => blocks(Plan(level.board.topology), body, cells, fill),
    };
    if cells[0] != Cell::default() {
        return markup;
    }
    if looks.is_holder(body.name) && !(is_small && body.group.is_none()) {
        markup += &label(&looks.piece(id, place.cell).to_string(), (0, 0), 21, ink);
    }
    if level.heading_matters(id) {
        let turned = place.heading.map_or("display=\"none\"".into(), |dir| {
            format!("transform=\"rotate({})\"", bearing(level.board.lattice(), dir))
        });
        markup += &format!("<path class=\"nose\" d=\"M0-28l8 11h-16z\" fill=\"{INK}\" {turned}/>");
    }
    markup
}

/// A rounded square on each cell, and half a bridge toward each neighbour.
fn blocks(plan @ Plan(topology): Plan, body: &Body, cells: &[Cell], fill: &str) -> String {
    let lattice = topology.lattice;
    // One cell leaves room for a goal's ring round it.
    let reach = if body.shape.len() == 1 { 18 } else { 24 };
let side = 2 * reach;
let radius = if lattice.is_hex() { reach } else { 8 };
    let block = |&cell: &Cell| {
        let (x, y) = plan.span(cell - cells[0]);
        let has = |dir: Dir| body.shape.contains(&(cell + lattice.offset(dir)));
        let is_corner = |dir: Dir| !lattice.is_hex() && dir as usize % 2 == 1;
        let is_filled = |dir: Dir| {
            [1, 7].iter().all(|by| has(Dir::HEADINGS[(dir as usize + by) % Dir::HEADINGS.len()]))
        };
        let bridge = |dir: Dir| {
            let width = match is_corner(dir) {
                true if is_filled(dir) => reach,
                true => lattice.headings().has(dir).then_some(reach / 2)?,
                false => side,
            };
            // A little too far, so that no seam shows.
            let (dx, dy) = plan.to_side(dir);
let dx = dx + dx.signum();
let dy = dy + dy.signum();
            Some(format!(
                "<path d=\"M{x} {y}l{dx} {dy}\" stroke=\"{fill}\" stroke-width=\"{width}\"/>"
            ))
        };
        let bridges: String =
            lattice.compass().iter().filter(|&dir| has(dir)).filter_map(bridge).collect();
        format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" rx=\"{radius}\" fill=\"{fill}\"/>{bridges}",
            x - reach,
            y - reach
        )
    };
    cells.iter().map(block).collect()
}
