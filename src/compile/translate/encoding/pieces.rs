//! Where symbolic pieces are, and which way they face.
//!
//! Interchangeable bodies form a *class*. A body's *place* is a rank in the list of the cells where
//! its class can be, or simply a padded number if the class has no such list. A piece in the rules
//! may be another body in each lane, and even one of another class.

use smallvec::{SmallVec, smallvec};

use crate::compile::task::{Class, Layout, Table, Term};
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::{
    Geometry, Guarded, GuardedBodies, GuardedBody, Symbolic, SymbolicCell, ValueLayer, dir_of,
};
use crate::language::eval::World;
use crate::language::model::{BodyId, Cell, Dir};

/// The term of a heading is the number of a direction, or this.
pub const NO_HEADING: i64 = -1;
/// How many values the term of a heading can have.
pub const HEADING_VALUES: i64 = Dir::ALL.len() as i64 + 1;

/// Reads and writes the pieces of a symbolic state.
#[derive(Clone, Copy)]
pub struct PieceEncoding<'c> {
    circuit: &'c Circuit,
    geometry: Geometry<'c>,
    world: &'c World<'c>,
    layout: &'c Layout,
    /// Whether any piece can be off the board.
    has_absences: bool,
}

/// The part of a piece that lies in one class. Its bodies share a shape and a list of places, so a
/// step is translated once for all of them.
pub struct Mover {
    pub bodies: GuardedBodies,
    /// The lanes where the piece is of this class.
    pub lanes: Term,
    /// Any one of the bodies, which stands for the class.
    pub body: BodyId,
    pub place: Term,
}

impl Mover {
    /// A body that is the piece in every lane.
    pub fn always(body: BodyId, place: Term) -> Self {
        Self { bodies: smallvec![GuardedBody::always(body)], lanes: Term::TRUE, body, place }
    }
}

/// A place of a class, and the cell that it stands for.
#[derive(Clone, Copy)]
pub struct PlaceCell {
    pub place: usize,
    pub cell: Cell,
}

impl<'c> PieceEncoding<'c> {
    pub fn new(values: ValueLayer<'c>, world: &'c World<'c>, layout: &'c Layout) -> Self {
        let has_absences = layout.classes.iter().any(|class| class.absent.is_some());
        Self { circuit: values.circuit, geometry: values.geometry, world, layout, has_absences }
    }

    pub fn class_of(&self, body: BodyId) -> &'c Class {
        self.layout.class_of(body)
    }

    pub fn class_number(&self, body: BodyId) -> usize {
        self.layout.class_numbers[body]
    }

    /// The offsets of the cells that a body covers, from its first.
    pub fn shape(&self, body: BodyId) -> &'c [Cell] {
        &self.world.level.bodies[body].shape
    }

    /// The padded number of a place of a body's class.
    pub fn number_of(&self, body: BodyId, place: Term) -> Term {
        let class = self.class_of(body);
        if class.places.is_none() {
            return place;
        }
        self.circuit.map(place, |place| class.listed(place).unwrap_or(0))
    }

    /// The place of a body's class at a padded number. See `place_at`.
    pub fn place_of(&self, body: BodyId, number: Term) -> Term {
        let class = self.class_of(body);
        let Some(places) = &class.places else { return number };
        let place_at = |number| Self::place_at(class, number);
        if self.circuit.is_foldable(number) {
            return self.circuit.map(number, place_at);
        }
        // The table need not cover a wide margin, in which no number is a place.
        let first = i64::from(*places.first().unwrap_or(&0)) - 1;
        let last = i64::from(*places.last().unwrap_or(&0)) + 1;
        let tabulate = || Table { first, entries: (first..=last).map(place_at).collect() };
        let ranks = class.ranks.get_or_init(tabulate);
        self.circuit
            .map_by_table(self.circuit.clamp(number, first, last), ranks)
    }

    /// A cell that is none of a class's listed places gives a rank past all that its slots can
    /// hold.
    pub fn place_at(class: &Class, number: i64) -> i64 {
        let Some(places) = &class.places else { return number };
        let nowhere = places.len() + usize::from(class.absent.is_some());
        places.binary_search(&(number as u32)).unwrap_or(nowhere) as i64
    }

    /// Whether what `place_of` gave is really a place. This is taken for granted if none are
    /// listed.
    pub fn is_place(&self, body: BodyId, place: Term) -> Term {
        match &self.class_of(body).places {
            Some(places) => self.circuit.less(place, Term::Const(places.len() as i64)),
            None => Term::TRUE,
        }
    }

    /// All the places where a body's class may be, in ascending order.
    pub fn place_cells(&self, body: BodyId) -> Vec<PlaceCell> {
        let Self { world, layout: Layout { padded, .. }, .. } = self;
        if let Some(places) = &self.class_of(body).places {
            let cells = places.iter().map(|&number| padded.cell(number.into()));
            return cells
                .enumerate()
                .map(|(place, cell)| PlaceCell { place, cell })
                .collect();
        }
        let fits = |&at: &Cell| world.level.cells_of(body, at).all(|cell| world.may_be_open(cell));
        let cells = world.level.board.topology.cells().filter(fits);
        cells
            .map(|cell| PlaceCell { place: padded.number(cell) as usize, cell })
            .collect()
    }

    /// A number that depends on which body a piece is.
    pub fn number_by_body(&self, piece: &[GuardedBody], number: impl Fn(BodyId) -> Term) -> Term {
        let mut chosen = number(piece[0].body);
        for &GuardedBody { lanes, body } in &piece[1..] {
            chosen = self.circuit.select(lanes, number(body), chosen);
        }
        chosen
    }

    /// A flag that depends on which body a piece is.
    pub fn flag_by_body(&self, piece: &[GuardedBody], flag: impl Fn(BodyId) -> Term) -> Term {
        let mut chosen = flag(piece[0].body);
        for &GuardedBody { lanes, body } in &piece[1..] {
            chosen = self.circuit.select_flag(lanes, flag(body), chosen);
        }
        chosen
    }

    /// Splits a piece by class.
    pub fn movers(&self, state: &SymbolicState, piece: &[GuardedBody]) -> SmallVec<[Mover; 1]> {
        if let [GuardedBody { body, .. }] = *piece {
            let bodies = GuardedBodies::from_slice(piece);
            return smallvec![Mover { bodies, lanes: Term::TRUE, body, place: state.place(body) }];
        }
        let class = |candidate: &GuardedBody| self.class_number(candidate.body);
        let mut sorted = GuardedBodies::from_slice(piece);
        sorted.sort_by_key(class);
        let mover = |bodies: &[GuardedBody]| Mover {
            bodies: GuardedBodies::from_slice(bodies),
            lanes: if bodies.len() == piece.len() {
                Term::TRUE
            } else {
                self.circuit.any(bodies.iter().map(|candidate| candidate.lanes))
            },
            body: bodies[0].body,
            place: self.number_by_body(bodies, |body| state.place(body)),
        };
        sorted.chunk_by(|a, b| class(a) == class(b)).map(mover).collect()
    }

    /// The padded number of a body's first cell.
    pub fn first_number(&self, state: &SymbolicState, body: BodyId) -> Term {
        self.number_of(body, state.place(body))
    }

    /// A piece's first cell.
    pub fn cell_of(&self, state: &SymbolicState, piece: &[GuardedBody]) -> SymbolicCell {
        let mut chosen = None;
        for mover in self.movers(state, piece) {
            let number = self.number_of(mover.body, mover.place);
            chosen = Some(self.circuit.select(mover.lanes, number, chosen.unwrap_or(number)));
        }
        SymbolicCell::at(chosen.unwrap_or(Term::ZERO))
    }

    /// The cells that some bodies cover, each body in its own lanes.
    pub fn covered_cells(
        &self,
        state: &SymbolicState,
        bodies: impl IntoIterator<Item = GuardedBody>,
    ) -> Vec<Guarded> {
        let mut cells = Vec::new();
        for GuardedBody { lanes, body } in bodies {
            let first = self.first_number(state, body);
            let lanes = self.circuit.and(lanes, self.is_placed(state, body));
            for &offset in self.shape(body) {
                let cell = SymbolicCell::at(self.geometry.shifted_by(first, offset));
                cells.push(Guarded { lanes, value: Symbolic::Cell(cell) });
            }
        }
        cells
    }

    /// Whether a body, with its first cell at a padded number, would share a cell with another.
    pub fn overlaps(&self, state: &SymbolicState, body: BodyId, at: Term, other: BodyId) -> Term {
        let circuit = self.circuit;
        let other_at = self.first_number(state, other);
        let mut overlaps = Term::FALSE;
        for &theirs in self.shape(other) {
            for &own in self.shape(body) {
                if circuit.budget.count_round().is_err() {
                    return Term::FALSE;
                }
                let colliding = self.geometry.shifted_by(other_at, theirs - own);
                overlaps = circuit.or(overlaps, circuit.equal(at, colliding));
            }
        }
        circuit.and(overlaps, self.is_placed(state, other))
    }

    /// Whether a body is on the board.
    pub fn is_placed(&self, state: &SymbolicState, body: BodyId) -> Term {
        match self.class_of(body).absent {
            Some(absent) => self.circuit.less(state.place(body), Term::Const(absent as i64)),
            None => Term::TRUE,
        }
    }

    /// The piece that a body is in a state.
    pub fn piece(&self, state: &SymbolicState, body: BodyId) -> Symbolic {
        Symbolic::of_body(body, state.generation(body))
    }

    /// Whether a value is anything but a piece that has been removed.
    pub fn is_present(&self, state: &SymbolicState, value: &Symbolic) -> Term {
        if self.has_absences
            && let Symbolic::Piece { bodies, generation } = value
        {
            return self.flag_by_body(bodies, |body| {
                let is_placed = self.is_placed(state, body);
                self.circuit
                    .and(is_placed, self.circuit.equal(state.generation(body), *generation))
            });
        }
        Term::TRUE
    }

    pub fn heading(&self, state: &SymbolicState, piece: &[GuardedBody]) -> Term {
        self.number_by_body(piece, |body| state.heading(body))
    }

    /// Sets a piece's heading, unless no rule can observe it.
    pub fn face(&self, state: &mut SymbolicState, piece: &[GuardedBody], heading: Term) {
        for &GuardedBody { lanes, body } in piece {
            if !self.class_of(body).headings.is_empty() {
                state.set_heading(body, self.circuit.select(lanes, heading, state.heading(body)));
            }
        }
    }

    /// Gives a piece the heading that a step leaves it with. A step up or down keeps the old one.
    pub fn face_along_step(&self, state: &mut SymbolicState, piece: &[GuardedBody], dir: Term) {
        let is_vertical = self.circuit.test(dir, |dir| dir_of(dir).is_vertical());
        let heading = if is_vertical == Term::FALSE {
            dir
        } else {
            self.circuit.select(is_vertical, self.heading(state, piece), dir)
        };
        self.face(state, piece, heading);
    }
}
