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
    Link,
    /// Sets and lists hold neither sets nor lists.
    Set(Box<Type>),
    List(Box<Type>),
    /// The type of no value at all: of the members of `{}`, and of what failed to check.
    /// It fits wherever a type is wanted.
    Never,
}

impl Type {
    pub fn is_set(&self) -> bool {
        matches!(self, Type::Set(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Type::List(_))
    }

    pub fn is_collection(&self) -> bool {
        self.is_set() || self.is_list()
    }

    pub fn list_of(member: Type) -> Type {
        Type::List(Box::new(member))
    }

    /// The same type, with another in place of `member()`.
    pub fn with_member(&self, member: Type) -> Type {
        match self {
            Type::Set(_) => Type::set_of(member),
            Type::List(_) => Type::list_of(member),
            _ => member,
        }
    }

    pub fn set_of(member: Type) -> Type {
        Type::Set(Box::new(member))
    }

    /// The type of a set's or a list's members; any other type itself.
    pub fn member(&self) -> &Type {
        match self {
            Type::Set(member) | Type::List(member) => member,
            other => other,
        }
    }

    /// The type that values of both have, if there is one.
    pub fn join(&self, other: &Type) -> Option<Type> {
        match (self, other) {
            (Type::Never, known) | (known, Type::Never) => Some(known.clone()),
            (Type::Set(a), Type::Set(b)) => a.join(b).map(Type::set_of),
            (Type::List(a), Type::List(b)) => a.join(b).map(Type::list_of),
            _ => (self == other).then(|| self.clone()),
        }
    }
}

/// Any value but a set or a list. Within one type the order is the domain's order, except for pieces.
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
    /// An index into `Level::bodies`, and how often the running move has added that body. One that
    /// is added again is another piece.
    Piece(usize, u32),
    /// An index into `Level::links`.
    Link(usize),
}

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
