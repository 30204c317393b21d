//! Turn lists as curved arrows. Traffic keeps to the right, so no two arrows coincide.

use super::plan::bearing;
use crate::language::eval::World;
use crate::language::model::{Cell, Dir, Lattice, Sides, Tile, Turn};

/// By heading on arrival.
const COLOURS: [&str; 4] = ["#2f86c9", "#d55e00", "#009e73", "#cc79a7"];

/// The sides of a cell that lead anywhere, if it has a turn list. A tile that turns may use any.
pub fn ways(world: &World, cell: Cell, tile: &Tile, turns_round: bool) -> Sides {
    let board = &world.level.board;
    if tile.wall || !board.limits_turns(tile) {
        return Sides::NONE;
    }
    let leads = |side: &Dir| {
        turns_round
            || !tile.thin_walls.has(*side)
                && world.may_be_open(board.topology.neighbour(cell, *side))
    };
    tile.doors
        .iter()
        .filter(|side| !side.is_vertical())
        .filter(leads)
        .collect()
}

fn possible(lattice: Lattice, ways: Sides) -> impl Iterator<Item = (Dir, Turn)> {
    let turns = ways
        .iter()
        .flat_map(move |entry| lattice.turns().map(move |turn| (lattice.opposite(entry), turn)));
    turns.filter(move |&(heading, turn)| ways.has(lattice.turned(heading, turn)))
}

/// A list that forbids only turning back is left undrawn: every corridor would be full of arrows.
fn restricts(lattice: Lattice, tile: &Tile, ways: Sides) -> bool {
    possible(lattice, ways)
        .any(|(heading, turn)| turn != Turn::B && !tile.turns.allows(heading, turn))
}

pub fn has_arrows(lattice: Lattice, tile: &Tile, ways: Sides) -> bool {
    restricts(lattice, tile, ways)
        && possible(lattice, ways).any(|(heading, turn)| tile.turns.allows(heading, turn))
}

/// Centred on the origin.
pub fn draw(lattice: Lattice, tile: &Tile, ways: Sides) -> String {
    let allowed = possible(lattice, ways).filter(|&(heading, turn)| {
        restricts(lattice, tile, ways) && tile.turns.allows(heading, turn)
    });
    let arrows: String = allowed.map(|(heading, turn)| arrow(lattice, heading, turn)).collect();
    if arrows.is_empty() && restricts(lattice, tile, ways) {
        "<path d=\"M-5-5L5 5M5-5L-5 5\" stroke=\"#8c959f\" stroke-width=\"2\"/>".into()
    } else {
        arrows
    }
}

/// Drawn for a piece that heads N, and then turned.
fn arrow(lattice: Lattice, heading: Dir, turn: Turn) -> String {
    let (line, head) = match turn {
        Turn::F => ("M7 28V-15", "M7-23l4.5 9h-9z"),
        Turn::R if lattice.is_hex() => ("M7 28V12Q7 2 16-1", "M23-5l-5.5 8.4-4.5-7.8z"),
        Turn::L if lattice.is_hex() => ("M7 28V8Q7-4-10-14", "M-17-18l10 .6-4.5 7.8z"),
        Turn::RR => ("M7 28V18Q7 12 11 14", "M18 18l-10-.6 4.5-7.8z"),
        Turn::LL => ("M7 28V8Q7-12-16 1", "M-23 5l5.5-8.4 4.5 7.8z"),
        Turn::R => ("M7 28V15Q7 7 15 7", "M23 7l-9 4.5v-9z"),
        Turn::L => ("M7 28V12Q7-7-15-7", "M-23-7l9 4.5v-9z"),
        Turn::B => ("M7 28V17A7 7 0 0 0-7 17", "M-7 25l4.5-9h-9z"),
    };
    let colour = COLOURS[heading as usize / 2];
    let angle = bearing(lattice, heading);
    format!(
        "<g transform=\"rotate({angle})\"><path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.2\"/>\
         <path d=\"{head}\" fill=\"{colour}\"/></g>"
    )
}
