//! The values that have no members.

use super::symbol::Symbol;
use crate::language::model::geometry::{Cell, Dir, Turn};

/// Any value but a set or a list. Within one type the order is the domain's order, except for
/// pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
// With a tag of one byte, a scalar is copied in overlapping parts, each of which waits for the last.
#[repr(u64)]
pub enum Scalar {
    Int(i64),
    Bool(bool),
    Dir(Dir),
    Turn(Turn),
    Cell(Cell),
    Symbol(Symbol),
    /// An index into `Rules::enums`, and one into that enum's names.
    Enum(u32, u32),
    /// An index into `Level::bodies`, and how often the running move has added that body. One that
    /// is added again is another piece.
    Piece(usize, u32),
    /// An index into `Level::links`.
    Link(usize),
}

/// Defines a method for each listed variant of `Scalar`, which gives what the variant holds.
macro_rules! accessors {
    ($($name:ident: $variant:ident -> $type:ty,)*) => {
        /// The checker has proved each value's type, so these cannot meet another variant.
        impl Scalar {
            $(#[inline]
            pub fn $name(self) -> $type {
                match self {
                    Scalar::$variant(value, ..) => value,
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
    link: Link -> usize,
}
