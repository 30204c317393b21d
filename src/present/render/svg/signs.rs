//! Turn lists as curved arrows. Traffic keeps to the right, so no two arrows coincide.

use super::geometry::{BoardGeometry, bearing};
use crate::language::eval::World;
use crate::language::model::{Cell, Colour, Dir, Lattice, Sides, Tile, Turn};
use crate::present::scene::{GOAL, Scene};

/// An arrow's colour tells the quarter of the compass toward which a piece heads as it arrives.
const COLOURS: [&str; 4] = ["#2f86c9", "#d55e00", "#009e73", "#cc79a7"];
/// The sign of a cell that allows no way through.
const CROSS: &str = "<path d=\"M-5-5L5 5M5-5L-5 5\" stroke=\"#8c959f\" stroke-width=\"2\"/>";

/// The sides of a cell that lead anywhere, if it has a turn list. A tile that can rotate may come to
/// use any of its doors.
pub fn ways(world: &World, cell: Cell, tile: &Tile, can_rotate: bool) -> Sides {
    let board = &world.level.board;
    if tile.wall || !board.limits_turns(tile) {
        return Sides::NONE;
    }
    let leads_anywhere = |side: Dir| {
        !tile.thin_walls.has(side) && world.may_be_open(board.topology.neighbour(cell, side))
    };
    let flat_doors = tile.doors.iter().filter(|side| !side.is_vertical());
    flat_doors
        .filter(|&side| can_rotate || leads_anywhere(side))
        .collect()
}

/// One way through a cell: the heading on arrival, and the turn that is made there.
#[derive(Clone, Copy)]
struct WayThrough {
    heading: Dir,
    turn: Turn,
}

impl WayThrough {
    fn is_allowed(self, tile: &Tile) -> bool {
        tile.turns.allows(self.heading, self.turn)
    }
}

/// Every crossing that comes in by one of these sides and leaves by one.
fn crossings(lattice: Lattice, ways: Sides) -> impl Iterator<Item = WayThrough> {
    let headings = ways.iter().map(move |entry| lattice.opposite(entry));
    headings
        .flat_map(move |heading| lattice.turns().map(move |turn| WayThrough { heading, turn }))
        .filter(move |crossing| ways.has(lattice.turned(crossing.heading, crossing.turn)))
}

/// A list that forbids only turning back is left undrawn: every corridor would be full of arrows.
fn needs_sign(lattice: Lattice, tile: &Tile, ways: Sides) -> bool {
    crossings(lattice, ways).any(|crossing| crossing.turn != Turn::B && !crossing.is_allowed(tile))
}

pub fn has_arrows(lattice: Lattice, tile: &Tile, ways: Sides) -> bool {
    needs_sign(lattice, tile, ways)
        && crossings(lattice, ways).any(|crossing| crossing.is_allowed(tile))
}

/// A tile's sign, centred on the origin.
pub fn draw(lattice: Lattice, tile: &Tile, ways: Sides) -> String {
    if !needs_sign(lattice, tile, ways) {
        return String::new();
    }
    let arrows = arrows(lattice, tile, ways);
    if arrows.is_empty() { CROSS.into() } else { arrows }
}

/// What marks a cell and leaves its sign in view: a line along its rim, round a faint tint.
pub fn frame(geometry: BoardGeometry, colour: Colour) -> String {
    format!(
        "<path d=\"{}\" transform=\"scale(.95)\" fill=\"{colour}\" fill-opacity=\".2\" \
         stroke=\"{colour}\" stroke-width=\"3\" stroke-linejoin=\"round\"/>",
        geometry.outline()
    )
}

/// The sides by which a sign lets a piece leave its cell. It is `None` if the cell has no arrows.
pub fn exits(scene: &Scene, cell: Cell, heading: Option<Dir>) -> Option<Sides> {
    let world = scene.stage.world;
    let board = &world.level.board;
    let face = scene.face(cell)?;
    let tile = scene.stage.declared_tile(face);
    if !has_arrows(board.lattice(), tile, ways(world, cell, tile, face.period > 1)) {
        return None;
    }
    let standing = board.oriented(tile, face.angle);
    let is_exit = |&side: &Dir| {
        standing.lets_leave(heading, side)
            && world.may_be_open(board.topology.neighbour(cell, side))
    };
    Some(board.lattice().headings().iter().filter(is_exit).collect())
}

/// A small arrow across each of these sides, to go over a piece that hides the sign.
pub fn exit_arrows(lattice: Lattice, exits: Sides) -> String {
    let arrow = |side| {
        format!(
            "<path d=\"M0-39l8 9h-5v7h-6v-7h-5z\" transform=\"rotate({})\" fill=\"{GOAL}\" \
             stroke=\"#fff\" stroke-width=\"1.5\"/>",
            bearing(lattice, side)
        )
    };
    exits.iter().map(arrow).collect()
}

/// An arrow for each way through that a tile allows.
pub fn arrows(lattice: Lattice, tile: &Tile, ways: Sides) -> String {
    let allowed = crossings(lattice, ways).filter(|crossing| crossing.is_allowed(tile));
    allowed.map(|crossing| arrow(lattice, crossing)).collect()
}

/// The arrow is drawn for a piece that heads N, and then rotated.
fn arrow(lattice: Lattice, crossing: WayThrough) -> String {
    let (line, head) = match crossing.turn {
        Turn::F => ("M7 28V-15", "M7-23l4.5 9h-9z"),
        Turn::R if lattice.is_hex() => ("M7 28V12Q7 2 16-1", "M23-5l-5.5 8.4-4.5-7.8z"),
        Turn::L if lattice.is_hex() => ("M7 28V8Q7-4-10-14", "M-17-18l10 .6-4.5 7.8z"),
        Turn::RR => ("M7 28V18Q7 12 11 14", "M18 18l-10-.6 4.5-7.8z"),
        Turn::LL => ("M7 28V8Q7-12-16 1", "M-23 5l5.5-8.4 4.5 7.8z"),
        Turn::R => ("M7 28V15Q7 7 15 7", "M23 7l-9 4.5v-9z"),
        Turn::L => ("M7 28V12Q7-7-15-7", "M-23-7l9 4.5v-9z"),
        Turn::B => ("M7 28V17A7 7 0 0 0-7 17", "M-7 25l4.5-9h-9z"),
    };
    let colour = COLOURS[crossing.heading as usize / 2];
    let angle = bearing(lattice, crossing.heading);
    format!(
        "<g transform=\"rotate({angle})\"><path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.2\"/>\
         <path d=\"{head}\" fill=\"{colour}\"/></g>"
    )
}
