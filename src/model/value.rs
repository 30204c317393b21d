//! The language's values and their types.

use super::geometry::{Cell, Dir, Turn};
use super::symbol::Symbol;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Bool,
    Dir,
    Turn,
    Cell,
    Symbol,
    /// An index into `Rules::enums`.
    Enum(usize),
    Piece,
    /// Sets do not nest.
    Set(Box<Type>),
}

impl Type {
    pub fn is_set(&self) -> bool {
        matches!(self, Type::Set(_))
    }
}

/// Any value but a set. Within one type the order is the domain's order, except for pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Int(i64),
    Bool(bool),
    Dir(Dir),
    Turn(Turn),
    Cell(Cell),
    Symbol(Symbol),
    /// An index into `Rules::enums`, and one into that enum's names.
    Enum(u32, u32),
    /// An index into `Level::bodies`.
    Piece(usize),
}

macro_rules! accessors {
    ($($name:ident: $variant:ident -> $type:ty,)*) => {
        /// The checker has proved each value's type, so these cannot meet another variant.
        impl Scalar {
            $(#[inline]
            pub fn $name(self) -> $type {
                match self {
                    Scalar::$variant(value) => value,
                    _ => unreachable!(concat!("the checker promised a ", stringify!($name))),
                }
            })*
        }
    };
}

accessors! {
    int: Int -> i64,
    bool: Bool -> bool,
    dir: Dir -> Dir,
    turn: Turn -> Turn,
    cell: Cell -> Cell,
    symbol: Symbol -> Symbol,
    piece: Piece -> usize,
}
