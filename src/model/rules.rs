//! Typed rules. Every name is an index, every conversion is explicit, and no board is known yet,
//! so levels that declare no rules of their own share one `Rules`.
//!
//! Locals form a stack. A def, action or move starts with its parameters, in order; `let`, `for`
//! and quantifiers each push one more, until their block or condition ends. `Local(n)` is the
//! nth from the bottom of the def, action, move, `after`, `goal` or `lose` that holds it.

use super::geometry::{Dir, Turn};
use super::lattice::Lattice;
use super::set::Value;
use super::value::{Scalar, Type};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub lattice: Lattice,
    /// Single pieces, in order of declaration. The first is the player.
    pub pieces: Vec<Name>,
    pub groups: Vec<Name>,
    /// Tags and attributes.
    pub tags: Vec<Name>,
    pub enums: Vec<Enum>,
    pub vars: Vec<Name>,
    pub defs: Vec<Def>,
    pub actions: Vec<Action>,
    pub moves: Vec<MoveRule>,
    /// Each `after` block, in order.
    pub after: Vec<Block>,
    pub lose: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: Name,
    pub values: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Def {
    pub name: Name,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: Name,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct MoveRule {
    pub name: Name,
    /// Each may read the ones before it.
    pub params: Vec<Domain>,
    /// `None` costs 1.
    pub cost: Option<Expr>,
    pub body: Block,
}

/// What a move's parameter, a `for` or a quantifier ranges over.
#[derive(Clone, Debug)]
pub enum Domain {
    /// The members of a group.
    Members(usize),
    /// A set. `dir`, `compass`, `turn`, `bool` and enums are constant sets.
    Values(Expr),
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Step {
        piece: Expr,
        dir: Expr,
    },
    /// `p += E` is written out as a jump to `p.cell + E`.
    Jump {
        piece: Expr,
        to: Expr,
    },
    /// `p.heading += t` is written out likewise.
    Face {
        piece: Expr,
        dir: Expr,
    },
    /// `cells` is a cell or a set of cells, or `None` for `all`.
    Rotate {
        cells: Option<Expr>,
        by: Turn,
    },
    /// `+=` and `-=` are written out too, except for one member of a set.
    Assign {
        var: usize,
        value: Expr,
    },
    /// `var += member`, or `var -= member` if not `present`.
    Include {
        var: usize,
        member: Expr,
        present: bool,
    },
    Require(Expr),
    Let(Expr),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    For {
        domain: Domain,
        filter: Option<Expr>,
        body: Block,
    },
    Repeat {
        times: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    /// Only inside a loop of the same action, move or `after`.
    Break,
    Call {
        action: usize,
        args: Vec<Expr>,
    },
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

impl Expr {
    pub fn constant(value: Scalar, ty: Type, span: Span) -> Expr {
        Expr { kind: ExprKind::Constant(Value::Scalar(value)), ty, span }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(Value),
    Local(usize),
    Var(usize),
    /// A single piece.
    Piece(usize),
    Rows,
    Cols,
    /// The cells that carry a tag or attribute.
    Tag(usize),
    Walls,
    /// The domain `cell`.
    OpenCells,
    /// The cells that a group covers.
    Covered(usize),
    Call {
        def: usize,
        args: Vec<Expr>,
    },
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// A field of a piece.
    Field(Field, Box<Expr>),
    /// The cells that a piece covers.
    CellsOf(Box<Expr>),
    /// Where each of a set of pieces stands.
    PlacesOf(Box<Expr>),
    /// The symbol of a cell.
    SymbolAt(Box<Expr>),
    Attribute {
        tag: usize,
        cell: Box<Expr>,
    },
    CanStep {
        piece: Box<Expr>,
        dir: Box<Expr>,
    },
    Reach(Box<Expr>),
    /// `{a, b}`.
    SetOf(Vec<Expr>),
    /// Of numbers or of symbols.
    Range(Box<Expr>, Box<Expr>),
    Union(Box<Expr>, Box<Expr>),
    Difference(Box<Expr>, Box<Expr>),
    In {
        member: Box<Expr>,
        set: Box<Expr>,
    },
    SameSet(Box<Expr>, Box<Expr>),
    Size(Box<Expr>),
    Quantify {
        quantifier: Quantifier,
        domain: Box<Domain>,
        condition: Box<Expr>,
    },
}

/// A function of one scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Not,
    /// Of a number or a cell.
    Negate,
    Abs,
    Sign,
    Row,
    Col,
    /// A direction as an offset: `c + d` is `Add(c, Offset(d))`.
    Offset,
    /// `int(symbol)`.
    Number,
    Lower,
    Upper,
}

/// A function of two scalars. `a != b` is `Not(Equal(a, b))` and `a >= b` is `Not(Less(a, b))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// Of two numbers or two cells.
    Add,
    /// Of two numbers or two cells.
    Subtract,
    /// Of two numbers, or of a cell and a number in either order.
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Distance,
    /// `(row, col)`.
    MakeCell,
    /// `dir + turn`.
    Turned,
    /// Of any one type. Of two pieces it is `is`; `==` compares their `Field::Cell`.
    Equal,
    /// In domain order, of any one type but pieces.
    Less,
    Greater,
}

/// What a piece has after a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Cell,
    Heading,
    Name,
    Width,
    Height,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    All,
    Count,
    First,
}

impl Rules {
    /// A value as a program would write it. A piece has no text without a level.
    pub fn write(&self, value: Scalar) -> String {
        match value {
            Scalar::Int(number) => number.to_string(),
            Scalar::Bool(truth) => truth.to_string(),
            Scalar::Dir(dir) => Dir::name(dir).into(),
            Scalar::Turn(turn) => turn.name().into(),
            Scalar::Cell(cell) => cell.to_string(),
            Scalar::Symbol(symbol) => symbol.quoted(),
            Scalar::Enum(kind, value) => self.enums[kind as usize].values[value as usize].clone(),
            Scalar::Piece(_) => "a piece".into(),
        }
    }
}
