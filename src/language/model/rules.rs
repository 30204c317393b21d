//! Typed rules. Every name is an index, every conversion is explicit, and no board is known yet,
//! so levels that declare no rules of their own share one `Rules`.
//!
//! Locals form a stack. A def, action or move starts with its parameters, in order; `let`, `var`,
//! and each name of a `for`, a quantifier, a comprehension, a region or a `pushing` push one more,
//! until their block or condition ends. `Local(n)` is the nth from the bottom of the def, action,
//! move, `after`, `goal`, `lose` or `wall if` that holds it.

use std::sync::Arc;

use super::board::TileSet;
use super::geometry::{Lattice, Reduction, Turn, Wrap};
use super::look::Looks;
use super::value::{Scalar, Type, Value};
use crate::base::diagnostic::Span;

/// All that a level's declarations say, apart from its board and its goal.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub lattice: Lattice,
    pub wrap: Wrap,
    /// Whether it says `board none`.
    pub is_boardless: bool,
    /// Whether any statement assigns a cell's symbol, or swaps or cycles tiles.
    pub assigns_symbols: bool,
    /// Single pieces, in order of declaration. The first is the player.
    pub pieces: Vec<Name>,
    pub groups: Vec<Name>,
    /// Tags and attributes, those of links too. All levels of a file share them.
    pub tags: Arc<[Name]>,
    pub enums: Vec<Enum>,
    /// The variables that are neither maps nor a piece's.
    pub vars: Vec<Name>,
    pub maps: Vec<Name>,
    /// The names of pieces' variables, each once, however many pieces and groups declare it.
    pub piece_vars: Vec<Name>,
    pub defs: Vec<Def>,
    pub actions: Vec<Action>,
    pub moves: Vec<MoveRule>,
    /// Each `after` block, in order.
    pub after: Vec<Block>,
    pub lose: Vec<Lose>,
    /// The condition of each `wall if`, of a tile, a cell or an edge. Its one parameter is `symbol`.
    pub gates: Vec<Expr>,
    /// The texts of `because`.
    pub reasons: Vec<String>,
    pub looks: Looks,
    /// The `when`s and labels of those looks. What they read does not count as read by the rules.
    pub look_exprs: Vec<Expr>,
}

impl Rules {
    /// The single pieces and then the groups, by name.
    pub fn owners(&self) -> impl Iterator<Item = (&str, Owner)> {
        let singles = self.pieces.iter().zip((0..).map(Owner::Single));
        let groups = self.groups.iter().zip((0..).map(Owner::Group));
        singles.chain(groups).map(|(name, owner)| (name.text.as_str(), owner))
    }

    /// Whether every move costs 1, so that the cost of a route is its number of moves.
    pub fn counts_moves(&self) -> bool {
        let mut costs = self.moves.iter().flat_map(|rule| &rule.cost);
        costs.all(|cost| matches!(cost.kind, ExprKind::Constant(Value::Scalar(Scalar::Int(1)))))
    }
}

/// An index into `Rules::reasons`.
pub type Reason = u32;

/// A `lose` line. A move after which its condition holds is refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Lose {
    pub condition: Expr,
    pub because: Option<Reason>,
}

/// A single piece or a group, as an index into `Rules::pieces` or `Rules::groups`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Single(usize),
    Group(usize),
}

/// A name, and where it is declared.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// An `enum`, with the names of its values in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Enum {
    pub name: Name,
    pub values: Vec<String>,
}

/// A `def`: an expression with a name, and perhaps parameters. It changes no state.
#[derive(Clone, Debug, PartialEq)]
pub struct Def {
    pub name: Name,
    pub body: Expr,
}

/// An `action`: statements with a name, and perhaps parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: Name,
    pub body: Block,
}

/// A `move`. Each choice of values for its parameters is one move that may be tried.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveRule {
    pub name: Name,
    /// The domain of each may read the ones before it.
    pub params: Vec<Domain>,
    /// Without one, the move costs 1.
    pub cost: Option<Expr>,
    pub body: Block,
}

/// What a move's parameter, a `for` or a quantifier ranges over.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// The members of a group.
    Members(usize),
    /// The members of a group that cover a cell: `GROUP(c)`.
    On { group: usize, cell: Box<Expr> },
    /// A set or a list. `dir`, `compass`, `turn`, `bool` and enums are constant sets.
    Values(Expr),
    /// Another domain, of cells or pieces, with the furthest in a direction first.
    Toward { domain: Box<Domain>, dir: Box<Expr> },
}

/// Variables among which a key chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// One of `Rules::maps`.
    Map(usize),
    /// One of `Rules::piece_vars`. The key is a piece.
    PieceVar(usize),
}

/// `m[k]` or `p.hp`: the variable that `Level::entry` gives for a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub family: Family,
    pub key: Box<Expr>,
}

/// `NAME = EXPR`, after the `with` of an `add`.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    /// An index into `Rules::piece_vars`.
    pub piece_var: usize,
    pub value: Expr,
}

/// `x in DOMAIN where COND`, among what a step may push.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub domain: Domain,
    pub filter: Option<Expr>,
}

pub type Block = Vec<Stmt>;

/// A statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    /// No two statements have the same.
    pub span: Span,
    /// What to say if it refuses the move.
    pub because: Option<Reason>,
}

/// What a statement does. `eval/statement.rs` gives the meaning of each kind.
#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Step {
        piece: Expr,
        dir: Expr,
        /// The pieces and groups that `pushing` names.
        pushing: Vec<Owner>,
        /// Its other items, which are read in order after `dir`.
        picks: Vec<Pick>,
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
    SetSymbol {
        cell: Expr,
        symbol: Expr,
    },
    Swap(Expr, Expr),
    /// `cells` is a list. Where no `by` is written, it is the constant 1.
    Cycle {
        cells: Expr,
        by: Expr,
    },
    Remove(Expr),
    Add {
        group: usize,
        cell: Expr,
        facing: Option<Expr>,
        with: Vec<Given>,
    },
    /// `+=`, `-=` and `xs[i] =` are written out too, except for one member of a set.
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
    /// `Assign`, to a variable that a key chooses. The key is read first.
    AssignEntry {
        entry: Entry,
        value: Expr,
    },
    /// `Include`, likewise.
    IncludeEntry {
        entry: Entry,
        member: Expr,
        present: bool,
    },
    Require(Expr),
    /// Binds the next local.
    Let(Expr),
    /// Binds the next local, as one that can be assigned: a `var` inside a block.
    Declare(Expr),
    SetLocal {
        local: usize,
        value: Expr,
    },
    Try {
        body: Block,
        otherwise: Block,
    },
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Together(Block),
    For {
        /// One for each name. Each may read the names before it.
        domains: Vec<Domain>,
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
    /// It stands only inside a loop of the same action, move or `after`.
    Break,
    Call {
        action: usize,
        args: Vec<Expr>,
    },
}

/// An expression, with the type that the checker has found for it.
#[derive(Clone, Debug, PartialEq)]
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

/// How an expression gets its value. `var`, `tag`, `def` and the like are indexes into `Rules`.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Constant(Value),
    Local(usize),
    Var(usize),
    Entry(Entry),
    /// A single piece.
    Piece(usize),
    Rows,
    Cols,
    Floors,
    Tiles(TileSet),
    /// The cells that a group covers.
    Covered(usize),
    Call {
        def: usize,
        args: Vec<Expr>,
    },
    /// The body of a def with statements. `result` sees the locals that they have bound.
    Do {
        body: Block,
        result: Box<Expr>,
    },
    /// Stands round whatever makes a cell, on a board whose edges are joined.
    Reduce(Reduction, Box<Expr>),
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
    /// The cells to which a piece could walk.
    Reach(Box<Expr>),
    /// The cells to which a way leads from a cell.
    Around(Box<Expr>),
    Ray {
        cell: Box<Expr>,
        dir: Box<Expr>,
    },
    /// `seeds` is a set of cells. `condition` sees two more locals: where a way starts and ends.
    Region {
        seeds: Box<Expr>,
        condition: Box<Expr>,
    },
    /// `{a, b}`.
    SetOf(Vec<Expr>),
    /// `a..b`, of numbers or of symbols.
    Range(Box<Expr>, Box<Expr>),
    Union(Box<Expr>, Box<Expr>),
    Difference(Box<Expr>, Box<Expr>),
    /// `set` may be a list too.
    In {
        member: Box<Expr>,
        set: Box<Expr>,
    },
    /// `a == b`, of two sets.
    SameSet(Box<Expr>, Box<Expr>),
    /// How many members a set or a list has.
    Size(Box<Expr>),
    /// `body` is a number for `Sum`, `Min` and `Max`, and otherwise a condition.
    Quantify {
        quantifier: Quantifier,
        /// One for each name, as in `StmtKind::For`. `First` has just one.
        domains: Vec<Domain>,
        body: Box<Expr>,
    },
    /// A comprehension. Its type says whether of a set or of a list.
    Collect {
        domains: Vec<Domain>,
        filter: Option<Box<Expr>>,
        value: Box<Expr>,
    },
    List(ListOp, Vec<Expr>),
    /// `last(xs)`.
    Last(Box<Expr>),
    /// All links, or those that leave a cell.
    Links(Option<Box<Expr>>),
    LinkField(LinkField, Box<Expr>),
}

/// What is done with lists, and what its operands are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListOp {
    /// `[a, b]`: any number of values.
    Of,
    /// `xs + ys`.
    Join,
    /// `xs == ys`.
    Same,
    /// `reverse(xs)`.
    Reverse,
    /// The set of a list's values.
    Distinct,
    /// `xs[i]`.
    Index,
    /// `xs[a..b]`.
    Slice,
    /// What `xs[i] = v` makes of `xs`.
    Replace,
}

/// What a link has after a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkField {
    From,
    To,
    Attribute(usize),
}

/// A function of one scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Not,
    /// Of a number or a cell.
    Negate,
    Abs,
    Sign,
    Floor,
    Row,
    Col,
    /// A direction as an offset: `c + d` is `Add(c, Offset(d))`.
    Offset,
    /// `int(symbol)`.
    Number,
    /// `symbol(number)`.
    Spelling,
    Lower,
    Upper,
    /// `next(d)`.
    NextDir,
    /// `next(x)`, of an enum with this many values.
    NextValue(u32),
}

/// A function of two scalars. `a != b` is `Not(Equal(a, b))` and `a >= b` is `Not(Less(a, b))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Of a floor and a cell.
    OnFloor,
    /// `dir + turn`.
    Turned,
    /// Of any one type. Of two pieces it is `is`; `==` compares their `Field::Cell`.
    Equal,
    /// In domain order, of any one type but pieces.
    Less,
    Greater,
}

/// What a piece has after a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Cell,
    Heading,
    Name,
    Width,
    Height,
}

/// What is made of the values that a body has for the members of a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    Any,
    All,
    Count,
    First,
    Sum,
    Min,
    Max,
}

impl Quantifier {
    /// Whether its body is a number, and not a condition.
    pub fn is_of_numbers(self) -> bool {
        matches!(self, Quantifier::Sum | Quantifier::Min | Quantifier::Max)
    }
}
