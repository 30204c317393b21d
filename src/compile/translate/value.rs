//! Symbolic values.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::compile::task::Term;
use crate::language::model::{
    BodyId, Cell, Dir, Scalar, Set, Symbol, TileSet, Turn, Type, number_in,
};

/// What the evaluator's `Value` is in each lane.
#[derive(Clone)]
pub enum Val {
    /// A number; or a direction, turn, symbol, enum value or link, by its number.
    Number(Term),
    Flag(Term),
    Point(Point),
    /// With how often the move had added that body when this value was made.
    Piece(Candidates, Term),
    Set(Rc<SetVal>),
    List(Rc<ListVal>),
}

/// Values, each with the lanes where it is a member.
pub type Members = Vec<(Term, Val)>;

/// The terms of a state's tile slots, a chunk at a time.
pub type Chunks = SmallVec<[Term; 2]>;

/// In each lane, the entries that are present there.
pub struct ListVal {
    pub entries: Vec<Entry>,
    pub len: Term,
}

#[derive(Clone)]
pub struct Entry {
    pub present: Term,
    /// From 1, in the lanes where it is present.
    pub place: Term,
    pub value: Val,
}

/// The pieces that a value may be, each with the lanes where it is that one.
pub type Candidates = SmallVec<[(Term, BodyId); 1]>;

/// A cell, as an offset from a cell on the board or from `(0, 0)`.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    /// A padded number.
    pub base: Option<Term>,
    pub floor: Term,
    pub row: Term,
    pub col: Term,
}

/// The candidates of a piece that are of one class.
pub struct Mover {
    pub candidates: Candidates,
    pub lanes: Term,
    /// Any one of them.
    pub body: BodyId,
    pub place: Term,
}

/// A set, as the way in which it was made. It is listed only if it must be.
pub enum SetVal {
    Known(Set),
    /// Of the tiles as they were when it was made.
    Tiles(TileSet, Chunks),
    /// Everything off the board. As a list it is empty.
    Outside,
    /// The links that leave a padded number.
    Leaving(Term),
    /// A domain, and a bit for each rank.
    Bits(Set, Vec<Term>),
    /// A piece, and a flood over its places.
    Reached(BodyId, Term),
    Few(Members),
    /// Numbers, both ends included.
    Range(Term, Term),
    /// An index into a list.
    OneOf(Term, Vec<Set>),
    Union(Rc<SetVal>, Rc<SetVal>),
    Difference(Rc<SetVal>, Rc<SetVal>),
    /// The first where the flag is set, else the second.
    Either(Term, Rc<SetVal>, Rc<SetVal>),
}

impl From<SetVal> for Val {
    fn from(set: SetVal) -> Val {
        Val::Set(Rc::new(set))
    }
}

impl Point {
    pub fn at(base: Term) -> Self {
        Self { base: Some(base), ..Self::of([Term::ZERO; 3]) }
    }

    pub fn fixed(cell: Cell) -> Self {
        Self::of([cell.floor, cell.row, cell.col].map(Term::Const))
    }

    pub fn of([floor, row, col]: [Term; 3]) -> Self {
        Self { base: None, floor, row, col }
    }

    pub fn parts(self) -> [Term; 3] {
        [self.floor, self.row, self.col]
    }

    /// The cell, if it is the same in every lane.
    pub fn known(self) -> Option<Cell> {
        match (self.base, self.parts()) {
            (None, [Term::Const(floor), Term::Const(row), Term::Const(col)]) => {
                Some(Cell { floor, row, col })
            }
            _ => None,
        }
    }
}

/// The checker has proved each value's type, so these cannot meet another variant.
impl Val {
    pub fn term(&self) -> Term {
        match self {
            Val::Number(term) | Val::Flag(term) => *term,
            _ => unreachable!("the checker promised a simple value"),
        }
    }

    pub fn point(&self) -> Point {
        let Val::Point(point) = self else { unreachable!("the checker promised a cell") };
        *point
    }

    pub fn piece(self) -> Candidates {
        let Val::Piece(piece, _) = self else { unreachable!("the checker promised a piece") };
        piece
    }

    pub fn list(self) -> Rc<ListVal> {
        let Val::List(list) = self else { unreachable!("the checker promised a list") };
        list
    }

    /// Whether two values are plainly the same in every lane.
    pub fn is(&self, other: &Val) -> bool {
        match (self, other) {
            (Val::Number(a), Val::Number(b)) | (Val::Flag(a), Val::Flag(b)) => a == b,
            (Val::Point(a), Val::Point(b)) => a == b,
            (Val::Set(a), Val::Set(b)) => Rc::ptr_eq(a, b),
            (Val::List(a), Val::List(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub fn set(self) -> Rc<SetVal> {
        let Val::Set(set) = self else { unreachable!("the checker promised a set") };
        set
    }
}

pub fn symbol_number(symbols: &mut Vec<Symbol>, symbol: Symbol) -> i64 {
    number_in(symbols, symbol) as i64
}

pub fn dir_of(number: i64) -> Dir {
    Dir::ALL[number as usize % Dir::ALL.len()]
}

pub fn turn_of(number: i64) -> Turn {
    Turn::ALL[number as usize % Turn::ALL.len()]
}

/// The value that a number stands for. One that cannot occur gives some value of the type.
pub fn decode(symbols: &[Symbol], ty: &Type, number: i64) -> Scalar {
    match ty {
        Type::Bool => Scalar::Bool(number != 0),
        Type::Dir => Scalar::Dir(dir_of(number)),
        Type::Turn => Scalar::Turn(turn_of(number)),
        Type::Symbol => {
            Scalar::Symbol(symbols.get(number as usize).copied().unwrap_or(Symbol::BLANK))
        }
        Type::Enum(kind) => Scalar::Enum(*kind as u32, number as u32),
        Type::Link => Scalar::Link(number as usize),
        _ => Scalar::Int(number),
    }
}

/// The lanes where a piece is this one.
pub fn lanes_of(piece: &[(Term, BodyId)], body: BodyId) -> Term {
    piece
        .iter()
        .find(|candidate| candidate.1 == body)
        .map_or(Term::FALSE, |candidate| candidate.0)
}
