//! The routes of pieces as arrows in the gaps between cells.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::mark::{Mark, Spot, spot};
use crate::language::eval::{Leg, World};
use crate::language::model::{Cell, Dir, Route, Sides, State, Tile};
use crate::present::render::style::Ink;
use crate::present::scene::{Stage, arrow_of};

#[derive(Clone, Copy)]
pub enum Whose {
    Player,
    Others,
}

pub struct Trail<'s> {
    stage: &'s Stage<'s>,
    pub route: &'s Route,
    /// A sketch needs none, and its route may have a million moves. By `Whose`.
    traces: OnceCell<[Traces; 2]>,
}

/// Where a picture must leave room for arrows.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    pub between_rows: bool,
    pub between_cols: bool,
    pub above_and_below: bool,
    pub beside: bool,
}

#[derive(Default)]
struct Traces {
    /// The ways in which each gap is crossed.
    arrows: HashMap<Spot, Sides>,
    /// The ways in which each cell is left for another floor.
    stairs: HashMap<Cell, Sides>,
    /// Where moves end.
    ends: HashSet<Cell>,
    /// The ends of moves that are not just one arrow.
    stops: HashSet<Cell>,
    room: Room,
}

impl<'s> Trail<'s> {
    pub fn new(stage: &'s Stage<'s>, route: &'s Route) -> Self {
        Self { stage, route, traces: OnceCell::new() }
    }

    /// A player of several cells would be hidden by its route, so it counts among the others.
    pub fn follows_player(stage: &Stage) -> bool {
        stage
            .level
            .player()
            .map_or(stage.focal_overlay().is_some(), |player| {
                stage.level.bodies[player].shape.len() == 1
            })
    }

    pub fn has_stops(&self) -> bool {
        !self.traces()[0].stops.is_empty()
    }

    pub fn has_stairs(&self) -> bool {
        !self.traces()[0].stairs.is_empty()
    }

    pub fn has_others(&self) -> bool {
        !self.traces()[1].ends.is_empty()
    }

    pub(super) fn room(&self) -> Room {
        let [own, others] = self.traces().each_ref().map(|traces| traces.room);
        Room {
            between_rows: own.between_rows || others.between_rows,
            between_cols: own.between_cols || others.between_cols,
            above_and_below: own.above_and_below || others.above_and_below,
            beside: own.beside || others.beside,
        }
    }

    pub(super) fn mark(&self, whose: Whose, marks: &mut HashMap<Spot, Mark>) {
        let Traces { arrows, stairs, ends, stops, .. } = &self.traces()[whose as usize];
        for end in ends.iter().filter(|_| matches!(whose, Whose::Player)) {
            let Some(mark) = marks.get_mut(&spot(*end)) else { continue };
            mark.ink = if mark.ink == Ink::Plain { Ink::Route } else { mark.ink };
            mark.brackets = mark
                .brackets
                .or(stops.contains(end).then_some((["(", ")"], Ink::Route)));
        }
        for (&cell, &ways) in stairs {
            marks.entry(spot(cell)).and_modify(|mark| mark.text += arrow(ways));
        }
        for (&gap, &ways) in arrows {
            marks
                .insert(gap, Mark { text: arrow(ways).into(), ink: Ink::Route, ..Mark::default() });
        }
    }

    fn traces(&self) -> &[Traces; 2] {
        self.traces.get_or_init(|| {
            let stage = self.stage;
            let mut traces = <[Traces; 2]>::default();
            for motion in stage.play(self.route) {
                for travel in &motion.travels {
                    let is_other = !(stage.is_focal(travel) && Self::follows_player(stage));
                    traces[usize::from(is_other)].add_move(
                        stage.world,
                        &motion.before,
                        &travel.legs,
                    );
                }
            }
            traces
        })
    }
}

impl Traces {
    fn add_move(&mut self, world: &World, before: &State, legs: &[Leg]) {
        let mut steps = 0;
        let mut has_leapt = false;
        for leg in legs {
            let Some((dir, cells)) = as_walk(world, before, leg) else {
                has_leapt = true;
                continue;
            };
            steps += cells.len();
            for cell in cells {
                self.add_step(world, cell, dir);
            }
        }
        let Some(last) = legs.last() else { return };
        self.room.between_rows |= legs[0].from.row != last.to.row;
        self.room.between_cols |= legs[0].from.col != last.to.col;
        self.ends.insert(last.to);
        self.stops.extend((has_leapt || steps > 1).then_some(last.to));
    }

    /// A step over joined edges leaves by one rim and comes in by the other.
    fn add_step(&mut self, world: &World, from: Cell, dir: Dir) {
        let topology = world.level.board.topology;
        let add = |ways: &mut Sides| *ways = ways.with(dir);
        if dir.is_vertical() {
            return add(self.stairs.entry(from).or_insert(Sides::NONE));
        }
        let to = topology.neighbour(from, dir);
        let offset = topology.lattice.offset(dir);
        let out = spot(from) + offset;
        let back = spot(to) - offset;
        add(self.arrows.entry(out).or_insert(Sides::NONE));
        add(self.arrows.entry(back).or_insert(Sides::NONE));
        self.room.between_rows |= offset.row != 0;
        self.room.between_cols |= offset.col != 0;
        self.room.above_and_below |= out.row != back.row;
        self.room.beside |= out.col != back.col;
    }
}

/// The direction of a leg, and the cells that it leaves. A jump has them only if a straight walk
/// could take its place.
fn as_walk(world: &World, state: &State, leg: &Leg) -> Option<(Dir, Vec<Cell>)> {
    if let Some(dir) = leg.step {
        return Some((dir, vec![leg.from]));
    }
    let topology = world.level.board.topology;
    let dir = topology.lattice.along(topology.between(leg.from, leg.to))?;
    let cells: Vec<Cell> = std::iter::successors(Some(leg.from), |&cell| {
        Some(topology.neighbour(cell, dir)).filter(|&next| next != leg.to)
    })
    .collect();
    // Where no step goes diagonally, a corner is open only if all the sides are.
    let is_roomy =
        |tile: &Tile| !world.level.board.lacks_a_door(tile) && tile.thin_walls == Sides::NONE;
    let has_side = |cell: Cell, side: Dir| {
        world.tile(state, cell).is_some_and(|standing| {
            !standing.tile.wall
                && !standing.tile.thin_walls.has(side)
                && (standing.doors().has(side) || is_roomy(standing.tile))
        })
    };
    let is_open = |&cell: &Cell| {
        has_side(cell, dir)
            && has_side(topology.neighbour(cell, dir), topology.lattice.opposite(dir))
    };
    cells.iter().all(is_open).then_some((dir, cells))
}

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
