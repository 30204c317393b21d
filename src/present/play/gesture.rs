//! The gesture of one move, by what it points at and what it does.
//!
//! | The move has | Its gesture |
//! |---|---|
//! | Nothing to point at | The direction that it names or goes in; or a tap where the player lands. |
//! | One thing, and no direction | A tap on that thing. |
//! | One thing and a direction, or two things | The first is taken hold of, and dragged or sent by a tap. |

use smallvec::SmallVec;

use super::attempt::Attempt;
use super::roles::{Spot, Zone};
use crate::language::eval::{Leg, Why};
use crate::language::model::{BodyId, Cell, Dir, Move, State};
use crate::present::scene::{Scene, Stage};

/// What must be taken hold of first.
pub type Grip = Zone;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gesture {
    pub grip: Option<Grip>,
    pub dir: Option<Dir>,
    /// A tap on any of these makes it.
    pub taps: SmallVec<[Spot; 2]>,
    /// Where the piece or the cell that it moves starts, and where that ends.
    pub carry: Option<(Cell, Cell)>,
    /// Whether it points at something, so that a button cannot stand for it.
    pub is_pointed: bool,
}

/// One attempt, in the state where it was made.
pub struct Reader<'a> {
    pub stage: &'a Stage<'a>,
    pub state: &'a State,
    pub attempt: &'a Attempt,
}

impl Reader<'_> {
    pub fn gesture(&self, zones: SmallVec<[Zone; 2]>) -> Gesture {
        let mut zones = zones.into_iter();
        let (Some(first), second) = (zones.next(), zones.next()) else { return self.unpointed() };
        let is_sent = self.named_dir().is_some()
            || self.attempt.choice.args().len() > 1 && first.piece.is_some();
        let gesture = match first.piece {
            _ if second.is_none() && !is_sent => self.tap(first),
            Some(piece) => self.carried(piece, first, second),
            None => self.sent(first, second),
        };
        Gesture { is_pointed: true, ..gesture }
    }

    fn named_dir(&self) -> Option<Dir> {
        match self.attempt.choice {
            Move::Leave => self.stage.level.leaving.map(|(dir, _)| dir),
            Move::Rule(..) => self.attempt.choice.dir(),
        }
    }

    fn own_legs(&self) -> impl Iterator<Item = &Leg> {
        self.attempt
            .legs
            .iter()
            .filter(|leg| !leg.is_reaction && leg.from != leg.to)
    }

    fn between(&self, from: Cell, to: Cell) -> Option<Dir> {
        let topology = self.stage.level.board.topology;
        topology.lattice.along(topology.between(from, to))
    }

    /// The way that a piece set out, or tried to, or turned to face.
    fn way_of(&self, body: BodyId) -> Option<Dir> {
        let from = self.state.find(body)?;
        let lattice = self.stage.level.board.lattice();
        if let Some(leg) = self.own_legs().find(|leg| leg.body == body) {
            return leg.step.or(self.between(leg.from, leg.to));
        }
        match &self.attempt.outcome {
            Ok((_, next)) => next.find(body)?.heading.filter(|&now| Some(now) != from.heading),
            Err(stop) => match stop.why {
                Why::NoDoor(at, side) | Why::ThinWall(at, side) | Why::Turn(at, _, side) => {
                    let is_leaving = self.stage.world.covers(self.state, body, at);
                    Some(if is_leaving { side } else { lattice.opposite(side) })
                }
                Why::Wall(at) | Why::OffBoard(at) | Why::Blocked(at, _) => {
                    self.between(from.cell, at)
                }
                _ => None,
            },
        }
    }

    /// The cells that some pieces pass or come to cover, and those just ahead of them.
    fn ahead(&self, bodies: &[BodyId], dir: Option<Dir>) -> SmallVec<[Spot; 2]> {
        let level = self.stage.level;
        let mut cells = Vec::new();
        for &body in bodies {
            let passed = self.own_legs().filter(|leg| leg.body == body).map(|leg| leg.to);
            let beside = dir.zip(self.state.find(body));
            let beside = beside.map(|(dir, place)| level.board.topology.neighbour(place.cell, dir));
            cells.extend(passed.chain(beside).flat_map(|at| level.cells_of(body, at)));
        }
        let is_own = |cell| {
            bodies
                .iter()
                .any(|&body| self.stage.world.covers(self.state, body, cell))
        };
        self.spots(cells.into_iter().filter(|&cell| !is_own(cell)))
    }

    fn spots(&self, cells: impl Iterator<Item = Cell>) -> SmallVec<[Spot; 2]> {
        let on_board = cells.filter(|&cell| self.stage.level.board.contains(cell));
        let mut spots: SmallVec<[Spot; 2]> = on_board.map(Spot::Cell).collect();
        spots.sort();
        spots.dedup();
        spots
    }

    fn carry_of(&self, body: BodyId) -> Option<(Cell, Cell)> {
        let to = self.own_legs().filter(|leg| leg.body == body).last()?.to;
        Some((self.state.find(body)?.cell, to)).filter(|_| self.attempt.outcome.is_ok())
    }

    fn unpointed(&self) -> Gesture {
        let level = self.stage.level;
        let mut moved: Vec<BodyId> = self.own_legs().map(|leg| leg.body).collect();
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
        let stays = dir.map_or(taps.is_empty(), Dir::is_vertical) && self.attempt.outcome.is_ok();
        taps.extend(self.stage.focus(self.state).filter(|_| stays).map(Spot::Cell));
        Gesture { dir, taps, carry: self.carry_of(actor), ..Gesture::default() }
    }

    /// Where the focus is before and after.
    fn focal_ends(&self) -> Option<(Cell, Cell)> {
        self.stage
            .focus(self.state)
            .zip(self.stage.focus(self.attempt.next()?))
    }

    fn pieceless(&self) -> Gesture {
        let carry = self.focal_ends();
        let topology = self.stage.level.board.topology;
        let dir = self
            .named_dir()
            .or(carry.and_then(|(from, to)| self.between(from, to)));
        let ahead = self
            .stage
            .focus(self.state)
            .zip(dir)
            .map(|(at, dir)| topology.neighbour(at, dir));
        let landing = carry.map(|(_, to)| to).filter(|_| dir.is_none());
        Gesture {
            dir,
            taps: self.spots(ahead.or(landing).into_iter()),
            carry,
            ..Gesture::default()
        }
    }

    /// If the tap takes the player there, its direction makes the move too.
    fn tap(&self, zone: Zone) -> Gesture {
        let goes_there =
            |&(_, to): &(Cell, Cell)| zone.piece.is_none() && zone.spots[..] == [Spot::Cell(to)];
        let walk = self.focal_ends().filter(goes_there);
        let dir = walk.and_then(|(from, to)| self.between(from, to));
        let carry = walk.or(zone.piece.and_then(|piece| self.carry_of(piece)));
        Gesture { dir, taps: zone.spots, carry, ..Gesture::default() }
    }

    fn carried(&self, piece: BodyId, grip: Zone, target: Option<Zone>) -> Gesture {
        let carry = self.carry_of(piece);
        let is_landing = |target: &Zone| {
            target.piece.is_none()
                && carry.is_some_and(|(_, to)| target.spots[..] == [Spot::Cell(to)])
        };
        let went = carry.map_or_else(|| self.way_of(piece), |(from, to)| self.between(from, to));
        let (dir, mut taps) = match target {
            Some(target) if is_landing(&target) => {
                (self.named_dir().or(went), self.ahead(&[piece], None))
            }
            Some(target) => (self.named_dir(), target.spots),
            None => (self.named_dir().or(went), self.ahead(&[piece], self.named_dir().or(went))),
        };
        taps.retain(|spot| !grip.spots.contains(spot));
        Gesture { grip: Some(grip), dir, taps, carry, ..Gesture::default() }
    }

    /// A cell, a line or a bar is sent to another; or in a direction, as far as it changes cells.
    fn sent(&self, grip: Zone, target: Option<Zone>) -> Gesture {
        let topology = self.stage.level.board.topology;
        let dir = self.named_dir();
        let mut taps = target.map(|target| target.spots).unwrap_or_default();
        let mut carry = None;
        if let (&[Spot::Cell(from)], Some(dir), true) = (&grip.spots[..], dir, taps.is_empty()) {
            let scene = |state| Scene::new(self.stage, state);
            let changes = self
                .attempt
                .next()
                .map(|next| scene(self.state).changes(&scene(next)));
            let along = changes
                .into_iter()
                .flatten()
                .filter(|&cell| self.between(from, cell) == Some(dir));
            let cells: Vec<Cell> = along.chain([topology.neighbour(from, dir)]).collect();
            let furthest = cells.iter().max_by_key(|&&cell| topology.distance(from, cell));
            carry = furthest
                .map(|&to| (from, to))
                .filter(|_| self.attempt.outcome.is_ok());
            taps = self.spots(cells.into_iter());
        }
        taps.retain(|spot| !grip.spots.contains(spot));
        Gesture { grip: Some(grip), dir, taps, carry, ..Gesture::default() }
    }
}
