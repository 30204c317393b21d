//! Pieces. The player is blue; a single piece is round, and a member of a group is square.

use super::canvas::{BLUE, CELL, INK, ORANGE, PURPLE, centre, label};
use crate::eval::World;
use crate::model::{Body, BodyId, Cell, Dir, Lattice, State};
use crate::render::looks::Looks;

pub fn draw(world: &World, state: &State) -> String {
    let (level, looks) = (world.level, Looks::new(world));
    let has_signs = level.board.has_turn_lists();
    let piece = |id: BodyId| {
        let (body, place) = (&level.bodies[id], state.place(id));
        let (fill, ink) = match level.player() {
            Some(player) if player == id => (BLUE, "#fff"),
            _ if body.group.is_none() => (PURPLE, INK),
            _ => (ORANGE, INK),
        };
        // A piece must not hide the signs or the number of the cell that it stands on.
        let is_small = has_signs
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
            _ => blocks(level.board.lattice(), body, fill),
        };
        if looks.is_holder(body.name) && !(is_small && body.group.is_none()) {
            markup += &label(&looks.piece(id, place.cell).to_string(), (0, 0), 21, ink);
        }
        if level.heading_matters(id) {
            let turned = place.heading.map_or("visibility=\"hidden\"".into(), |dir| {
                format!("transform=\"rotate({})\"", 45 * dir as u32)
            });
            markup +=
                &format!("<path class=\"nose\" d=\"M0-28l8 11h-16z\" fill=\"{INK}\" {turned}/>");
        }
        let (x, y) = centre(level, place.cell);
        format!("<g data-piece=\"{id}\" transform=\"translate({x} {y})\">{markup}</g>\n")
    };
    (0..level.bodies.len()).rev().map(piece).collect()
}

/// A rounded square on each cell, and bridges between neighbours.
fn blocks(lattice: Lattice, body: &Body, fill: &str) -> String {
    // One cell leaves room for a goal's ring round it.
    let reach = if body.shape.len() == 1 { 18 } else { 24 };
    let has = |cell: Cell| body.shape.binary_search(&cell).is_ok();
    let block = |&cell: &Cell| {
        let (right, down) =
            (has(cell + lattice.offset(Dir::E)), has(cell + lattice.offset(Dir::S)));
        let is_full = right && down && has(cell + lattice.offset(Dir::SE));
        let sizes = [(true, 0, 0), (right, 1, 0), (down, 0, 1), (is_full, 1, 1)]
            .into_iter()
            .filter(|size| size.0);
        let rect = |(_, wide, tall): (bool, i64, i64)| {
            let (x, y, width, height) = (
                cell.col * CELL - reach,
                cell.row * CELL - reach,
                2 * reach + wide * CELL,
                2 * reach + tall * CELL,
            );
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"8\"/>")
        };
        sizes.map(rect).collect::<String>()
    };
    format!("<g fill=\"{fill}\">{}</g>", body.shape.iter().map(block).collect::<String>())
}
