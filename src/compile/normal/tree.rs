//! The nodes of the normal form. A kind without a comment means what its namesake in the model does.
//!
//! Nodes are shared, so the form is a directed acyclic graph: defs that call each other many times
//! take little room. A walk may treat it as a tree, since the checker limits the size that rules
//! have with their calls written out.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::Span;
use crate::language::model::{
    self, Binary, Field, LinkField, ListOp, Owner, Quantifier, Reduction, Rules, Scalar, TileSet,
    Turn, Type, Unary, Value,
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
    /// The level's `goal grid`, which has no expression.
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
    Values(Expr),
    Toward { domain: Box<Domain>, dir: Expr },
}

pub type Block = Arc<[Stmt]>;

pub struct Stmt {
    pub id: NodeId,
    pub kind: StmtKind,
}

pub enum StmtKind {
    Step { piece: Expr, dir: Expr, pushing: Vec<Owner> },
    Jump { piece: Expr, to: Expr },
    Face { piece: Expr, dir: Expr },
    // `written_at` is the statement's place in the source, by which the evaluator knows it.
    Rotate { cells: Option<Expr>, by: Turn, written_at: Span },
    SetSymbol { cell: Expr, symbol: Expr },
    Swap(Expr, Expr),
    Remove(Expr),
    Add { group: usize, cell: Expr, facing: Option<Expr> },
    Assign { var: usize, value: Expr },
    Include { var: usize, member: Expr, present: bool },
    Require(Expr),
    Let(Binding),
    Declare(Binding),
    SetLocal(Binding),
    Try { body: Block, otherwise: Block },
    If { condition: Expr, then: Block, otherwise: Block },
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
    Var(usize),
    Piece(usize),
    Tiles(TileSet),
    Covered(usize),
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
    },
    Reach(Expr),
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
