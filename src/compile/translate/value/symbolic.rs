//! What a symbolic value is made of.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use crate::compile::task::Term;
use crate::language::model::{BodyId, Cell, Dir, Set, TileSet, Turn};

/// One of the evaluator's values for each lane.
#[derive(Clone)]
pub enum Symbolic {
    /// A number; or a direction, turn, symbol, enum value or link, by its number.
    Number(Term),
    Flag(Term),
    Cell(SymbolicCell),
    Piece {
        bodies: GuardedBodies,
        /// How often the move had added that body when this value was made. This tells a piece
        /// that was removed from a new one that has taken over its body.
        generation: Term,
    },
    Set(Rc<SymbolicSet>),
    List(Rc<SymbolicList>),
}

/// A value that is there only in some lanes, such as a possible member of a set.
#[derive(Clone)]
pub struct Guarded {
    pub lanes: Term,
    pub value: Symbolic,
}

/// A body, and the lanes in which a piece is that body.
#[derive(Clone, Copy, PartialEq)]
pub struct GuardedBody {
    pub lanes: Term,
    pub body: BodyId,
}

/// All the bodies that a piece may be. Their lanes do not overlap.
pub type GuardedBodies = SmallVec<[GuardedBody; 1]>;

/// A cell, as an offset from a cell of the board or from `(0, 0)`.
///
/// Most cells in rules are near a piece. Keeping the piece's number apart from the offset makes
/// `hero.cell + E` one addition, with no division into a row and a column.
#[derive(Clone, Copy, PartialEq)]
pub struct SymbolicCell {
    /// The padded number of the cell that the offset counts from.
    pub base: Option<Term>,
    pub floor: Term,
    pub row: Term,
    pub col: Term,
}

/// In each lane, the list of the entries that are present there.
pub struct SymbolicList {
    pub entries: Vec<ListEntry>,
    pub len: Term,
}

/// A value that a list has in some lanes.
#[derive(Clone)]
pub struct ListEntry {
    pub lanes: Term,
    /// Where it stands in the list in those lanes, counting from 1.
    pub position: Term,
    pub value: Symbolic,
}

/// The terms that hold a state's tile slots, several slots to a term.
pub type TileChunks = SmallVec<[Term; 2]>;

/// A set, as the way in which it was made. Most sets are only asked whether they have one member,
/// so a set is listed only when it must be.
pub enum SymbolicSet {
    /// The same set in every lane.
    Known(Set),
    /// The cells with a kind of tile, on the board as it was when the set was made.
    Tiles {
        tiles: TileSet,
        chunks: TileChunks,
    },
    /// All cells off the board. Listing it gives nothing.
    Outside,
    /// The links that leave the cell with this padded number.
    LinksFrom(Term),
    /// A part of a domain, with one bit for each rank in that domain.
    Bits {
        domain: Set,
        chunks: Vec<Term>,
    },
    /// The cells that a flood over the places of a body's class reaches.
    Reached {
        body: BodyId,
        flood: Term,
    },
    /// Those of some cells of the board that a flood over the padded numbers reaches.
    Flooded {
        cells: Set,
        flood: Term,
    },
    /// Values that are given one by one. They need not differ.
    Listed(Vec<Guarded>),
    /// The numbers from `low` to `high`, both included.
    Range {
        low: Term,
        high: Term,
    },
    /// One of several known sets.
    OneOf {
        index: Term,
        sets: Vec<Set>,
    },
    Union(Rc<SymbolicSet>, Rc<SymbolicSet>),
    Difference(Rc<SymbolicSet>, Rc<SymbolicSet>),
    /// `then` where the flag is set, and `otherwise` elsewhere.
    Either {
        flag: Term,
        then: Rc<SymbolicSet>,
        otherwise: Rc<SymbolicSet>,
    },
}

/// The checker has proved each value's type, so the accessors cannot meet another variant.
impl Symbolic {
    /// The piece that is the same body in every lane.
    pub fn of_body(body: BodyId, generation: Term) -> Self {
        Symbolic::Piece { bodies: smallvec![GuardedBody::always(body)], generation }
    }

    pub fn term(&self) -> Term {
        let (Symbolic::Number(term) | Symbolic::Flag(term)) = self else {
            unreachable!("the checker promised a simple value")
        };
        *term
    }

    pub fn cell(&self) -> SymbolicCell {
        let Symbolic::Cell(cell) = self else { unreachable!("the checker promised a cell") };
        *cell
    }

    pub fn into_bodies(self) -> GuardedBodies {
        let Symbolic::Piece { bodies, .. } = self else {
            unreachable!("the checker promised a piece")
        };
        bodies
    }

    pub fn into_list(self) -> Rc<SymbolicList> {
        let Symbolic::List(list) = self else { unreachable!("the checker promised a list") };
        list
    }

    pub fn into_set(self) -> Rc<SymbolicSet> {
        let Symbolic::Set(set) = self else { unreachable!("the checker promised a set") };
        set
    }

    /// The first body that a piece may be. `None` for any other value.
    pub fn first_body(&self) -> Option<BodyId> {
        if let Symbolic::Piece { bodies, .. } = self { Some(bodies[0].body) } else { None }
    }

    /// The cell that this is in every lane. `None` for any other value.
    pub fn known_cell(&self) -> Option<Cell> {
        if let Symbolic::Cell(cell) = self { cell.known() } else { None }
    }

    /// Whether two values are plainly the same in every lane. This is never said of pieces.
    pub fn is_identical(&self, other: &Symbolic) -> bool {
        match (self, other) {
            (Symbolic::Number(a), Symbolic::Number(b)) | (Symbolic::Flag(a), Symbolic::Flag(b)) => {
                a == b
            }
            (Symbolic::Cell(a), Symbolic::Cell(b)) => a == b,
            (Symbolic::Set(a), Symbolic::Set(b)) => Rc::ptr_eq(a, b),
            (Symbolic::List(a), Symbolic::List(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl From<SymbolicSet> for Symbolic {
    fn from(set: SymbolicSet) -> Self {
        Symbolic::Set(Rc::new(set))
    }
}

impl From<SymbolicList> for Symbolic {
    fn from(mut list: SymbolicList) -> Self {
        list.entries.retain(|entry| entry.lanes != Term::FALSE);
        Symbolic::List(Rc::new(list))
    }
}

impl Guarded {
    pub fn always(value: Symbolic) -> Self {
        Self { lanes: Term::TRUE, value }
    }
}

impl GuardedBody {
    pub fn always(body: BodyId) -> Self {
        Self { lanes: Term::TRUE, body }
    }
}

impl SymbolicCell {
    /// The cell of the board that has a padded number.
    pub fn at(number: Term) -> Self {
        Self { base: Some(number), ..Self::new(Term::ZERO, Term::ZERO, Term::ZERO) }
    }

    pub fn new(floor: Term, row: Term, col: Term) -> Self {
        Self { base: None, floor, row, col }
    }

    pub fn fixed(cell: Cell) -> Self {
        Self::new(Term::Const(cell.floor), Term::Const(cell.row), Term::Const(cell.col))
    }

    /// The floor, the row and the column of its offset.
    pub fn coordinates(self) -> [Term; 3] {
        [self.floor, self.row, self.col]
    }

    /// The cell, if it is the same in every lane.
    pub fn known(self) -> Option<Cell> {
        if self.base.is_none()
            && let [Term::Const(floor), Term::Const(row), Term::Const(col)] = self.coordinates()
        {
            return Some(Cell { floor, row, col });
        }
        None
    }
}

impl SymbolicList {
    /// Its values in order, without their positions.
    pub fn members(&self) -> Vec<Guarded> {
        let member = |entry: &ListEntry| Guarded { lanes: entry.lanes, value: entry.value.clone() };
        self.entries.iter().map(member).collect()
    }
}

/// The direction that a number stands for. Tables also ask about numbers that cannot occur.
pub fn dir_of(number: i64) -> Dir {
    Dir::ALL[number as usize % Dir::ALL.len()]
}

/// The turn that a number stands for. Tables also ask about numbers that cannot occur.
pub fn turn_of(number: i64) -> Turn {
    Turn::ALL[number as usize % Turn::ALL.len()]
}

/// The lanes in which a piece is this body.
pub fn lanes_of(piece: &[GuardedBody], body: BodyId) -> Term {
    let candidate = piece.iter().find(|candidate| candidate.body == body);
    candidate.map_or(Term::FALSE, |candidate| candidate.lanes)
}
