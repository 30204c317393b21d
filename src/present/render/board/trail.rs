//! The routes of pieces as arrows in the gaps between cells.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::glyph::{Brackets, FinePlace, Glyph, GlyphMap, fine_place};
use crate::language::eval::{Leg, Machine, World};
use crate::language::model::{Cell, Dir, Route, Sides, State};
use crate::present::render::style::Ink;
use crate::present::scene::{Stage, arrow_of};

/// One part of a trail. They are drawn in different pictures, since text has little room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Player,
    Others,
}

/// Where the pieces go along one route.
pub struct Trail<'s> {
    stage: &'s Stage<'s>,
    pub route: &'s Route,
    /// These are found on demand, since a sketch needs none and its route may have a million moves.
    parts: OnceCell<TrailParts>,
}

#[derive(Default)]
struct TrailParts {
    player: Footprints,
    others: Footprints,
    room: ArrowRoom,
}

/// Where a picture must leave room for arrows.
#[derive(Clone, Copy, Default)]
pub(super) struct ArrowRoom {
    pub between_rows: bool,
    pub between_cols: bool,
    /// Whether some step goes over the top or the bottom of the board.
    pub above_and_below: bool,
    /// Whether some step goes over its left or its right edge.
    pub beside: bool,
}

/// The marks that some pieces leave.
#[derive(Default)]
struct Footprints {
    /// The ways in which each gap is crossed.
    arrows: HashMap<FinePlace, Sides>,
    /// The ways in which each cell is left for another floor.
    stairs: HashMap<Cell, Sides>,
    /// The cells where moves end.
    ends: HashSet<Cell>,
    /// The ends of those moves that are not just one arrow.
    stops: HashSet<Cell>,
}

impl<'s> Trail<'s> {
    pub fn new(stage: &'s Stage<'s>, route: &'s Route) -> Self {
        Self { stage, route, parts: OnceCell::new() }
    }

    /// Whether a level has a player's part. A player of several cells would be hidden by its route,
    /// so it counts among the others.
    pub fn follows_player(stage: &Stage) -> bool {
        match stage.level.player() {
            Some(player) => stage.level.bodies[player].shape.len() == 1,
            None => stage.focal_overlay().is_some(),
        }
    }

    /// Whether some move of the player is more than one arrow, so that its end is bracketed.
    pub fn has_stops(&self) -> bool {
        !self.parts().player.stops.is_empty()
    }

    pub fn has_stairs(&self) -> bool {
        !self.parts().player.stairs.is_empty()
    }

    pub fn has_others(&self) -> bool {
        !self.parts().others.ends.is_empty()
    }

    /// The room that both parts need.
    pub(super) fn room(&self) -> ArrowRoom {
        self.parts().room
    }

    /// Adds one part to the glyphs of a picture.
    pub(super) fn lay(&self, whose: Whose, glyphs: &mut GlyphMap) {
        let footprints = match whose {
            Whose::Player => &self.parts().player,
            Whose::Others => &self.parts().others,
        };
        if whose == Whose::Player {
            for end in &footprints.ends {
                let Some(glyph) = glyphs.get_mut(&fine_place(*end)) else { continue };
                if glyph.ink == Ink::Plain {
                    glyph.ink = Ink::Route;
                }
                if footprints.stops.contains(end) {
                    glyph.brackets.get_or_insert(Brackets::VISITED);
                }
            }
        }
        for (&cell, &ways) in &footprints.stairs {
            if let Some(glyph) = glyphs.get_mut(&fine_place(cell)) {
                glyph.text += arrow(ways);
            }
        }
        for (&gap, &ways) in &footprints.arrows {
            glyphs.insert(gap, Glyph::new(arrow(ways), Ink::Route));
        }
    }

    fn parts(&self) -> &TrailParts {
        self.parts.get_or_init(|| {
            let stage = self.stage;
            let mut parts = TrailParts::default();
            for played in stage.play(self.route) {
                for travel in &played.travels {
                    let is_player = stage.is_focal(travel) && Self::follows_player(stage);
                    let footprints = if is_player { &mut parts.player } else { &mut parts.others };
                    footprints.add_travel(
                        stage.world,
                        &played.before,
                        &travel.legs,
                        &mut parts.room,
                    );
                }
            }
            parts
        })
    }
}

impl Footprints {
    fn add_travel(&mut self, world: &World, before: &State, legs: &[Leg], room: &mut ArrowRoom) {
        let mut steps = 0;
        let mut has_leapt = false;
        for leg in legs {
            let Some(walk) = as_walk(world, before, leg) else {
                has_leapt = true;
                continue;
            };
            steps += walk.cells_left.len();
            for cell in walk.cells_left {
                self.add_step(world, cell, walk.dir, room);
            }
        }
        let Some(last) = legs.last() else { return };
        room.between_rows |= legs[0].from.row != last.to.row;
        room.between_cols |= legs[0].from.col != last.to.col;
        self.ends.insert(last.to);
        if has_leapt || steps > 1 {
            self.stops.insert(last.to);
        }
    }

    fn add_step(&mut self, world: &World, from: Cell, dir: Dir, room: &mut ArrowRoom) {
        if dir.is_vertical() {
            let ways = self.stairs.entry(from).or_insert(Sides::NONE);
            *ways = ways.with(dir);
            return;
        }
        // These two gaps are one, unless the step goes over joined edges.
        let topology = world.level.board.topology;
        let offset = topology.lattice.offset(dir);
        let gap_out = fine_place(from) + offset;
        let gap_in = fine_place(topology.neighbour(from, dir)) - offset;
        for gap in [gap_out, gap_in] {
            let ways = self.arrows.entry(gap).or_insert(Sides::NONE);
            *ways = ways.with(dir);
        }
        room.between_rows |= offset.row != 0;
        room.between_cols |= offset.col != 0;
        room.above_and_below |= gap_out.row != gap_in.row;
        room.beside |= gap_out.col != gap_in.col;
    }
}

/// Steps in one direction.
struct StraightWalk {
    dir: Dir,
    cells_left: Vec<Cell>,
}

/// A leg as steps. A jump is shown so only if a straight walk could take its place, since otherwise
/// its arrows would go through walls.
fn as_walk(world: &World, state: &State, leg: &Leg) -> Option<StraightWalk> {
    if let Some(dir) = leg.step {
        return Some(StraightWalk { dir, cells_left: vec![leg.from] });
    }
    let topology = world.level.board.topology;
    let dir = topology.lattice.along(topology.between(leg.from, leg.to))?;
    let back = topology.lattice.opposite(dir);
    let mut cells_left = Vec::new();
    let mut cell = leg.from;
    loop {
        let next = topology.neighbour(cell, dir);
        if !is_open(world, state, cell, dir) || !is_open(world, state, next, back) {
            return None;
        }
        cells_left.push(cell);
        if next == leg.to {
            return Some(StraightWalk { dir, cells_left });
        }
        cell = next;
    }
}

/// Whether a piece could pass one side of a cell.
fn is_open(world: &World, state: &State, cell: Cell, side: Dir) -> bool {
    let Some(standing) = world.tile(state, cell) else { return false };
    let mut machine = Machine::new(world);
    let mut gates = world.level.board.gates_on(cell, side);
    if machine.is_wall(state, cell) || gates.any(|gate| machine.is_shut(state, gate)) {
        return false;
    }
    let tile = standing.tile;
    // Where no step goes diagonally, a corner has no door, and is open only if all the sides are.
    let is_open_all_round = !world.level.board.lacks_a_door(tile) && tile.thin_walls == Sides::NONE;
    !tile.thin_walls.has(side) && (standing.doors().has(side) || is_open_all_round)
}

/// One character for all the ways in which a gap is crossed, or a cell is left by stairs.
fn arrow(ways: Sides) -> &'static str {
    let mut ways = ways.iter();
    match (ways.next(), ways.next(), ways.next()) {
        (Some(only), None, _) => arrow_of(only),
        (Some(Dir::N), ..) => "↕",
        (Some(Dir::E), ..) => "↔",
        (Some(Dir::NE), Some(Dir::SW), None) => "⤢",
        (Some(Dir::SE), Some(Dir::NW), None) => "⤡",
        (Some(Dir::U), ..) => "◆",
        _ => "╳",
    }
}
