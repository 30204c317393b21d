//! The nodes of the normal form. A kind without a comment means what its namesake in the model does.
//!
//! Nodes are shared, so the form is a directed acyclic graph: defs that call each other many times
//! take little room. A walk may treat it as a tree, since the checker limits the size that rules
//! have with their calls written out.
//!
//! No node knows a `wall if`: to all of them such cells and edges are open, and the conditions are
//! written out beside them. Nor does any bind several names.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::Span;
use crate::language::model::{
    self, Binary, Family, Field, LinkField, ListOp, Owner, Quantifier, Reduction, Rules, Scalar,
    Symbol, TileSet, Turn, Type, Unary, Value,
};

/// A local's number, below `NormalForm::local_count`. No def or action calls itself, so a local has
/// one value at a time, even in a body that several calls share.
pub type LocalId = usize;

/// The number of an expression or a statement, which no other in the same form has.
pub type NodeId = usize;

/// All the rules of one level, and its goal.
pub struct NormalForm {
    /// Indexed like `Rules::moves`.
    pub moves: Vec<MoveRule>,
    /// The statements of all `after` blocks, in order.
    pub after: Vec<Stretch>,
    /// The conditions of `lose`.
    pub lose: Vec<Expr>,
    pub goal: Goal,
    pub local_count: usize,
}

pub struct MoveRule {
    /// The domain of each may read the ones before it.
    pub params: Vec<Binder>,
    /// Without one, the move costs 1.
    pub cost: Option<Expr>,
    pub body: Block,
}

/// A part of an `after` block that can run by itself, because it shares no local with the rest.
/// It is one statement, unless that binds a local: then it is all from there to the block's end.
pub struct Stretch {
    pub body: Block,
    /// An index into `Rules::after`.
    pub block: usize,
    /// Which statements of that block it stands for.
    pub statements: Range<usize>,
}

impl Stretch {
    /// Its statements as they are written, for the evaluator.
    pub fn written<'r>(&self, rules: &'r Rules) -> &'r [model::Stmt] {
        &rules.after[self.block][self.statements.clone()]
    }
}

pub enum Goal {
    Condition(Expr),
    /// The player must stand on this cell, or on one of this set.
    Arrive(Expr),
    /// The level's `goal grid`, which has no expression. A `goal pattern` is a condition.
    Picture,
}

/// A local that takes each member of a domain in turn.
#[derive(Clone)]
pub struct Binder {
    pub local: LocalId,
    pub domain: Domain,
}

/// A local and the value that it is given.
#[derive(Clone)]
pub struct Binding {
    pub local: LocalId,
    pub value: Expr,
}

#[derive(Clone)]
pub enum Domain {
    Members(usize),
    On { group: usize, cell: Expr },
    Values(Expr),
    Toward { domain: Box<Domain>, dir: Expr },
}

/// The variable that a key chooses. One that is known without a state is a plain `Var` instead, so
/// the variables of a map or of a named piece may be reached in both ways.
#[derive(Clone)]
pub struct Entry {
    pub family: Family,
    pub key: Expr,
}

#[derive(Clone)]
pub struct Given {
    pub piece_var: usize,
    pub value: Expr,
}

#[derive(Clone)]
pub struct Pick {
    pub each: Binder,
    pub filter: Option<Expr>,
}

/// Whether solid pieces keep others off their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solids {
    Block,
    /// Inside a `together`, no piece is in the way of another.
    Yield,
}

/// The gates that a node of several steps must mind: nothing may leave `cell` in the direction
/// `dir` if `is_shut` holds. It is read in the state before the node, for cells of the board and
/// its directions. It never refuses, so it may be read for any of them, any number of times.
#[derive(Clone)]
pub struct Barrier {
    pub cell: LocalId,
    pub dir: LocalId,
    pub is_shut: Expr,
}

/// What a step may push. Only this sort of step needs a barrier: the others have a `Require`.
#[derive(Clone)]
pub struct Pushing {
    pub owners: Vec<Owner>,
    pub picks: Vec<Pick>,
    /// It binds every cell of every piece that moves.
    pub barrier: Option<Barrier>,
}

/// All that is reached from a set of cells, breadth first, by ways for which a condition holds.
#[derive(Clone)]
pub struct Region {
    pub seeds: Expr,
    /// The locals that have a way's start, its end and its direction.
    pub from: LocalId,
    pub to: LocalId,
    pub dir: LocalId,
    pub condition: Expr,
}

pub type Block = Arc<[Stmt]>;

pub struct Stmt {
    pub id: NodeId,
    pub kind: StmtKind,
}

pub enum StmtKind {
    Step { piece: Expr, dir: Expr, pushing: Option<Pushing>, solids: Solids },
    Jump { piece: Expr, to: Expr, solids: Solids },
    Face { piece: Expr, dir: Expr },
    // `written_at` is the statement's place in the source, by which the evaluator knows it.
    Rotate { cells: Option<Expr>, by: Turn, written_at: Span },
    SetSymbol { cell: Expr, symbol: Expr },
    Swap(Expr, Expr),
    Cycle { cells: Expr, by: Expr },
    // It also gives the member's variables their `Level::fresh_values`.
    Remove(Expr),
    Add { group: usize, cell: Expr, facing: Option<Expr>, with: Vec<Given>, solids: Solids },
    Assign { var: usize, value: Expr },
    Include { var: usize, member: Expr, present: bool },
    AssignEntry { entry: Entry, value: Expr },
    IncludeEntry { entry: Entry, member: Expr, present: bool },
    Require(Expr),
    Let(Binding),
    Declare(Binding),
    SetLocal(Binding),
    Try { body: Block, otherwise: Block },
    If { condition: Expr, then: Block, otherwise: Block },
    // Only an outermost `together`, which makes the test at its end or at a `Break` out of it.
    Together(Block),
    For { each: Binder, filter: Option<Expr>, body: Block },
    Repeat { times: Expr, body: Block },
    While { condition: Expr, body: Block },
    Break,
    // An inlined action. Its arguments are bound like those of `ExprKind::With`.
    With { args: Vec<Binding>, body: Block },
}

pub type Expr = Arc<ExprNode>;

pub struct ExprNode {
    pub id: NodeId,
    pub kind: ExprKind,
    pub ty: Type,
    /// How many nodes a walk of it visits.
    pub size: usize,
}

#[derive(Clone)]
pub enum ExprKind {
    Constant(Value),
    Local(LocalId),
    /// An index into `Level::vars`.
    Var(usize),
    Entry(Entry),
    Piece(usize),
    Tiles(TileSet),
    Covered(usize),
    /// The cells that are covered by pieces which were drawn with a symbol of the goal's picture.
    CoveredByName(Symbol),
    /// Whether a piece has not been removed. It is no error if it has.
    IsPresent(Expr),
    /// Its operand, in which whatever would refuse the move is an error.
    Strict(Expr),
    /// An inlined def. All arguments are worked out, in order, before any is bound: a later one may
    /// use the same def, and so the same locals.
    ///
    /// A large body keeps this node even if no argument is left. Whoever counts these nodes as it
    /// walks thus has a measure of its work.
    With {
        args: Vec<Binding>,
        body: Expr,
    },
    /// `result` sees the locals that the statements have bound. They change nothing but those.
    Do {
        body: Block,
        result: Expr,
    },
    Reduce(Reduction, Expr),
    Unary(Unary, Expr),
    Binary(Binary, Expr, Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    If {
        condition: Expr,
        then: Expr,
        otherwise: Expr,
    },
    Field(Field, Expr),
    CellsOf(Expr),
    PlacesOf(Expr),
    SymbolAt(Expr),
    Attribute {
        tag: usize,
        cell: Expr,
    },
    CanStep {
        piece: Expr,
        dir: Expr,
        solids: Solids,
    },
    Reach {
        piece: Expr,
        solids: Solids,
        /// It binds every cell of the piece, at each step.
        barrier: Option<Barrier>,
    },
    /// Whether a way leads from a cell, which may be off the board, in one of the board's
    /// directions. A way may leave a wall.
    Way {
        cell: Expr,
        dir: Expr,
    },
    Ray {
        cell: Expr,
        dir: Expr,
        barrier: Option<Barrier>,
    },
    Region(Region),
    SetOf(Vec<Expr>),
    Range(Expr, Expr),
    Union(Expr, Expr),
    Difference(Expr, Expr),
    In {
        member: Expr,
        set: Expr,
    },
    SameSet(Expr, Expr),
    Size(Expr),
    Quantify {
        quantifier: Quantifier,
        each: Binder,
        body: Expr,
    },
    Collect {
        each: Binder,
        filter: Option<Expr>,
        value: Expr,
    },
    List(ListOp, Vec<Expr>),
    Links(Option<Expr>),
    LinkField(LinkField, Expr),
}

impl ExprNode {
    /// Its kind, for a parent that comes to just this expression and takes that kind over.
    ///
    /// An expression that never has a value, such as `[][1]`, cannot be taken over. Under the
    /// parent's type it would claim to be something that its kind cannot give.
    pub fn kind_for_parent(&self) -> Option<ExprKind> {
        (self.ty != Type::Never).then(|| self.kind.clone())
    }

    /// Its value, if it is a constant that is neither a set nor a list.
    pub fn as_scalar(&self) -> Option<Scalar> {
        if let ExprKind::Constant(Value::Scalar(value)) = self.kind { Some(value) } else { None }
    }

    /// Its kind, looking through any `With` that binds nothing.
    pub fn inner_kind(&self) -> &ExprKind {
        if let ExprKind::With { args, body } = &self.kind
            && args.is_empty()
        {
            body.inner_kind()
        } else {
            &self.kind
        }
    }
}
