//! The gesture of one move, by what it points at and what it does.
//!
//! | The move has | Its gesture |
//! |---|---|
//! | Nothing to point at | The direction that it names or goes in; or a tap where the player lands. |
//! | One thing, and no direction | A tap on that thing. |
//! | One thing and a direction, or two things | The first is taken hold of, and dragged or sent by a tap. |
//! | More things, or a cell for each of several pieces | A *series*: a tap on each in turn. |

use foldhash::HashSet;

use super::pointing::locates_a_member;
use super::roles::{Roles, TapSpot, TapSpots, Zone};
use crate::language::eval::{Attempt, Leg, Why};
use crate::language::model::{BodyId, Cell, Dir, Move, Scalar, State};
use crate::present::scene::{Scene, Stage};

/// The zone that must be taken hold of before a move can be asked for.
pub type Grip = Zone;

/// The ways in which a player can ask for one move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gesture {
    pub grip: Option<Grip>,
    /// The direction of the key or the swipe that fits the move.
    pub dir: Option<Dir>,
    /// A tap on any of these makes the move.
    pub taps: TapSpots,
    pub carry: Option<Carry>,
    /// If there are any, the move is made by all of these taps, and in no other way.
    pub series: Vec<SeriesTap>,
    /// Whether the move points at something, so that a button cannot stand for it.
    pub is_pointed: bool,
}

/// One tap of a series.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeriesTap {
    /// Any of these will do.
    pub spots: TapSpots,
    /// The piece that it sends there, and where that stands.
    pub sends: Option<(BodyId, Cell)>,
}

/// Where the piece or the cell that a move carries along starts, and where it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Carry {
    pub from: Cell,
    pub to: Cell,
}

/// Reads a gesture off one attempt, in the state where it was made.
pub struct GestureReader<'a> {
    pub stage: &'a Stage<'a>,
    pub state: &'a State,
    pub attempt: &'a Attempt,
}

impl GestureReader<'_> {
    pub fn gesture(&self, roles: &Roles) -> Gesture {
        let zones = roles.zones(self.stage, self.state, self.attempt);
        if roles.is_series(self.attempt, &zones) {
            return self.series(roles);
        }
        let mut zones = zones.into_iter();
        let Some(first) = zones.next() else { return self.unpointed() };
        let second = zones.next();

        // A further parameter beside a piece, such as a distance, is taken to say where it goes.
        let choice = &self.attempt.choice;
        let is_telling = |&param: &usize| !locates_a_member(self.stage.level, choice, param);
        let params: Vec<usize> = (0..choice.args().len()).filter(is_telling).collect();
        let has_more = first.piece.is_some() && params.len() > 1;
        let has_dir = params
            .iter()
            .any(|&param| matches!(choice.args()[param], Scalar::Dir(_)));
        let goes_somewhere = second.is_some() || has_dir || has_more;
        let gesture = if !goes_somewhere {
            self.tap(first)
        } else if let Some(piece) = first.piece {
            self.dragged_piece(piece, first, second)
        } else {
            self.dragged_place(first, second)
        };
        Gesture { is_pointed: true, ..gesture }
    }

    fn series(&self, roles: &Roles) -> Gesture {
        let mut series = Vec::new();
        for (param, zone) in roles.zones_by_param(self.stage, self.state, self.attempt) {
            let sends = roles
                .sent_by(self.attempt, param)
                .map(|body| (body, self.state.cell(body)));
            series.push(SeriesTap { spots: zone.spots, sends });
        }
        Gesture { series, is_pointed: true, ..Gesture::default() }
    }

    /// The gesture of a move that points at nothing, by the first single piece that it moves.
    fn unpointed(&self) -> Gesture {
        let level = self.stage.level;
        let mut moved: Vec<BodyId> = self.moving_legs().map(|leg| leg.body).collect();
        moved.retain(|&body| level.piece_name(body).is_some());
        moved.sort_unstable();
        moved.dedup();
        let Some(actor) = moved.first().copied().or(level.player()) else {
            return self.pieceless();
        };
        let dir = self.named_dir().or(self.way_of(actor));

        // The cell ahead of the actor counts even if a piece that it pushes stands there.
        let mut taps = self.ahead(&[actor], dir);
        taps.extend(self.ahead(&moved, dir));

        // A move that waits or takes the stairs is asked for by a tap on the player.
        let stays_in_place = dir.map_or(taps.is_empty(), Dir::is_vertical);
        if stays_in_place && self.attempt.outcome.is_ok() {
            taps.extend(self.stage.focus(self.state).map(TapSpot::Cell));
        }
        Gesture { dir, taps, carry: self.carry_of(actor), ..Gesture::default() }
    }

    /// The gesture of a move that points at nothing, in a level that has no player.
    fn pieceless(&self) -> Gesture {
        if self.stage.focus(self.state).is_none() && self.named_dir().is_some() {
            return self.of_members();
        }
        let carry = self.carry_of_focus();
        let dir = self.named_dir().or(carry.and_then(|carry| self.dir_of(carry)));
        let topology = self.stage.level.board.topology;
        let target = match dir {
            Some(dir) => self
                .stage
                .focus(self.state)
                .map(|focus| topology.neighbour(focus, dir)),
            None => carry.map(|carry| carry.to),
        };
        Gesture { dir, taps: self.spots(target), carry, ..Gesture::default() }
    }

    /// The gesture of a direction, where the rules pick which members of a group it moves. The
    /// first that nothing pushes stands in for the player. A tap on that, or where any goes, makes it.
    fn of_members(&self) -> Gesture {
        let dir = self.named_dir();
        let entered: HashSet<Cell> = self.moving_legs().map(|leg| leg.to).collect();
        let mut cells = Vec::new();
        let mut leader = None;
        for leg in self.moving_legs() {
            cells.extend(self.stage.level.cells_of(leg.body, leg.to));
            if !entered.contains(&leg.from) {
                leader = leader.or(Some(leg.body));
            }
        }
        let carry = leader.and_then(|leader| self.carry_of(leader));
        cells.extend(carry.map(|carry| carry.from));
        Gesture { dir, taps: self.spots(cells), carry, ..Gesture::default() }
    }

    /// A tap on one thing. If that takes the player there, or if the move names the direction in
    /// which the thing lies, that direction makes the move too.
    fn tap(&self, zone: Zone) -> Gesture {
        let walk = self.carry_of_focus().filter(|carry| zone.is_cell(carry.to));
        let dir = self.named_dir().or(walk.and_then(|walk| self.dir_of(walk)));
        let carry = walk.or(zone.piece.and_then(|piece| self.carry_of(piece)));
        Gesture { dir, taps: zone.spots, carry, ..Gesture::default() }
    }

    /// A piece is sent to a target, or in a direction.
    fn dragged_piece(&self, piece: BodyId, grip: Zone, target: Option<Zone>) -> Gesture {
        let carry = self.carry_of(piece);
        let went = match carry {
            Some(carry) => self.dir_of(carry),
            None => self.way_of(piece),
        };
        let mut dir = self.named_dir().or(went);
        let mut taps = match target {
            None => self.ahead(&[piece], dir),
            Some(target) if carry.is_some_and(|carry| target.is_cell(carry.to)) => {
                self.ahead(&[piece], None)
            }
            // The piece acts on the target without landing there, so its way says nothing.
            Some(target) => {
                dir = self.named_dir();
                target.spots
            }
        };
        taps.retain(|spot| !grip.spots.contains(spot));
        Gesture { grip: Some(grip), dir, taps, carry, ..Gesture::default() }
    }

    /// A cell, a line or a bar is sent to another; or in a direction, as far as it changes cells.
    fn dragged_place(&self, grip: Zone, target: Option<Zone>) -> Gesture {
        let dir = self.named_dir();
        let mut taps = target.map(|target| target.spots).unwrap_or_default();
        let mut carry = None;
        if taps.is_empty()
            && let [TapSpot::Cell(from)] = grip.spots[..]
            && let Some(dir) = dir
        {
            let topology = self.stage.level.board.topology;
            let mut cells = self.changes_toward(from, dir);
            cells.push(topology.neighbour(from, dir));
            if self.attempt.outcome.is_ok() {
                let furthest = cells.iter().max_by_key(|&&cell| topology.distance(from, cell));
                carry = furthest.map(|&to| Carry { from, to });
            }
            taps = self.spots(cells);
        }
        taps.retain(|spot| !grip.spots.contains(spot));
        Gesture { grip: Some(grip), dir, taps, carry, ..Gesture::default() }
    }

    /// The cells that the move changes on the straight line from a cell in a direction.
    fn changes_toward(&self, from: Cell, dir: Dir) -> Vec<Cell> {
        let Some(next) = self.attempt.next() else { return Vec::new() };
        let before = Scene::new(self.stage, self.state);
        let changes = before.changes(&Scene::new(self.stage, next));
        changes
            .into_iter()
            .filter(|&cell| self.between(from, cell) == Some(dir))
            .collect()
    }

    /// The direction that is among the move's parameters.
    fn named_dir(&self) -> Option<Dir> {
        match self.attempt.choice {
            Move::Leave => self.stage.level.leaving.map(|step| step.dir),
            Move::Rule(..) => self.attempt.choice.dir(),
        }
    }

    /// The legs by which the move itself takes a piece to another cell.
    fn moving_legs(&self) -> impl Iterator<Item = &Leg> {
        self.attempt.direct_legs().filter(|leg| leg.from != leg.to)
    }

    /// The direction from one cell to another, if they are in line.
    fn between(&self, from: Cell, to: Cell) -> Option<Dir> {
        let topology = self.stage.level.board.topology;
        topology.lattice.along(topology.between(from, to))
    }

    fn dir_of(&self, carry: Carry) -> Option<Dir> {
        self.between(carry.from, carry.to)
    }

    /// The way that a piece set out, or tried to, or turned to face.
    fn way_of(&self, body: BodyId) -> Option<Dir> {
        let start = self.state.find(body)?;
        if let Some(leg) = self.moving_legs().find(|leg| leg.body == body) {
            return leg.step.or(self.between(leg.from, leg.to));
        }
        let stop = match &self.attempt.outcome {
            Ok(success) => {
                let heading = success.next.find(body)?.heading;
                return if heading == start.heading { None } else { heading };
            }
            Err(stop) => stop,
        };
        match stop.why {
            // The side that refused is either of the piece's own cell, or of the one it would enter.
            Why::NoDoor(at, side) | Why::ThinWall(at, side) | Why::Turn(at, _, side) => {
                let is_leaving = self.stage.world.covers(self.state, body, at);
                let lattice = self.stage.level.board.lattice();
                Some(if is_leaving { side } else { lattice.opposite(side) })
            }
            Why::Wall(at) | Why::OffBoard(at) | Why::Blocked(at, _) => self.between(start.cell, at),
            _ => None,
        }
    }

    /// The cells that some pieces pass or come to cover, and those just ahead of them.
    fn ahead(&self, bodies: &[BodyId], dir: Option<Dir>) -> TapSpots {
        let level = self.stage.level;
        let mut cells = Vec::new();
        for &body in bodies {
            for leg in self.moving_legs().filter(|leg| leg.body == body) {
                cells.extend(level.cells_of(body, leg.to));
            }
            if let Some(dir) = dir
                && let Some(place) = self.state.find(body)
            {
                cells.extend(level.cells_of(body, level.board.topology.neighbour(place.cell, dir)));
            }
        }
        let covers = |body, cell| self.stage.world.covers(self.state, body, cell);
        cells.retain(|&cell| !bodies.iter().any(|&body| covers(body, cell)));
        self.spots(cells)
    }

    /// Those of the cells that are on the board, each once and in order.
    fn spots(&self, cells: impl IntoIterator<Item = Cell>) -> TapSpots {
        let on_board = cells
            .into_iter()
            .filter(|&cell| self.stage.level.board.contains(cell));
        let mut spots: TapSpots = on_board.map(TapSpot::Cell).collect();
        spots.sort();
        spots.dedup();
        spots
    }

    /// How a legal move takes a piece along, if it does.
    fn carry_of(&self, body: BodyId) -> Option<Carry> {
        if self.attempt.outcome.is_err() {
            return None;
        }
        let last = self.moving_legs().filter(|leg| leg.body == body).last()?;
        Some(Carry { from: self.state.find(body)?.cell, to: last.to })
    }

    /// Where the focus is before and after a legal move.
    fn carry_of_focus(&self) -> Option<Carry> {
        let from = self.stage.focus(self.state)?;
        let to = self.stage.focus(self.attempt.next()?)?;
        Some(Carry { from, to })
    }
}
