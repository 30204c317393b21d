//! What the table says of each built-in name.

use crate::language::model::{Binary, Expr, ExprKind, Lattice, Quantifier, Type, Unary};

/// A name that needs no declaration, in one of its roles.
pub struct BuiltIn {
    pub role: Role,
    pub name: &'static str,
    /// A field has one parameter: what stands before the dot. `Never` stands for any type.
    pub params: Vec<Type>,
    /// `Never` stands for the type of the first argument, or of its members. For the name of a
    /// type, this is that type.
    pub result: Type,
    pub meaning: Meaning,
    /// What an editor says of it.
    pub help: &'static str,
    /// Whether a program may use the name for something of its own, which then hides this. If not,
    /// the role says what the name is kept from.
    pub can_be_hidden: bool,
    pub needs: Option<Need>,
}

impl BuiltIn {
    /// Whether the name means something on such a board.
    pub fn exists_on(&self, lattice: Lattice) -> bool {
        self.needs.is_none_or(|need| need.is_met(lattice))
    }
}

/// What a board must be like for a name to mean something.
#[derive(Clone, Copy)]
pub enum Need {
    Floors,
    Hex,
}

impl Need {
    pub fn is_met(self, lattice: Lattice) -> bool {
        match self {
            Need::Floors => lattice.has_floors,
            Need::Hex => lattice.is_hex(),
        }
    }

    /// The line that makes a board so.
    pub fn declaration(self) -> &'static str {
        match self {
            Need::Floors => "board floors",
            Need::Hex => "board hex",
        }
    }
}

/// Where a built-in name may stand. One name may have several roles, as `cell` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `abs(n)`. A `def` of the same name hides it.
    Function,
    /// `any(x in DOMAIN: COND)`, which the grammar knows by name.
    Quantifier,
    /// `c.row`. No attribute may take its name.
    Field,
    /// `rows`. No declaration may take its name.
    Value,
    /// `dir`, a set. As a whole domain nothing hides it.
    Domain,
    /// `int`, after the `:` of a parameter or an attribute.
    Type,
}

impl Role {
    /// The roles that are written before a `(`.
    pub const CALLED: &[Role] = &[Role::Function, Role::Quantifier];
    /// The roles that are an expression by themselves.
    pub const BARE: &[Role] = &[Role::Value, Role::Domain];
}

/// The typed node that a built-in becomes, given its arguments.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// A function of one scalar, which is worked out at once if that is constant.
    Unary(Unary),
    /// The same, of two scalars.
    Binary(Binary),
    /// A node with no operands.
    Leaf(fn(Lattice) -> ExprKind),
    /// A node with one operand.
    OfOne(fn(Box<Expr>) -> ExprKind),
    /// A node with two operands.
    OfTwo(fn(Box<Expr>, Box<Expr>) -> ExprKind),
    Quantifier(Quantifier),
    /// `next`, whose node depends on the type of its argument.
    Next,
    /// `region`, whose form with `->` the grammar knows. It is never called like a function.
    Region,
    /// The name of a type, which is no expression.
    Type,
}
