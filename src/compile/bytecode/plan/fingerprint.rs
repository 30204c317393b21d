//! Says which expressions have the same value, whatever their locals are called.
//!
//! The small parts of an expression that do not depend on its own loops are its *keys*. In
//! `[c.symbol for c in water where c.col == p.col + 1]`, that is `p.col + 1`. All else is its
//! *fingerprint*. Two expressions with one fingerprint have one value, in one state, if their keys do.

use std::mem::{Discriminant, discriminant};

use super::conjunct::{Conjunct, locals_in};
use super::outlook::Assessor;
use crate::compile::bytecode::program::MOST_KEYS;
use crate::compile::normal::{
    Barrier, Binding, Domain, Expr, ExprKind, LocalId, Node, Stmt, StmtKind,
};
use crate::language::model::{
    Binary, Family, Field, LinkField, ListOp, Quantifier, Reduction, Symbol, TileSet, Type, Unary,
    Value,
};

/// A larger expression gets no fingerprint, since each of those that nest in it is walked again.
const LARGEST_FINGERPRINTED: usize = 4096;
/// A key is worked out at every use of a memo, so it must be small.
const LARGEST_KEY: usize = 12;

/// The nodes of an expression in the order of a walk, without its keys.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(Vec<NodeFact>);

/// One fact about a node.
#[derive(Clone, PartialEq, Eq, Hash)]
enum NodeFact {
    Expr(Discriminant<ExprKind>, Type),
    Stmt(Discriminant<StmtKind>),
    Domain(Discriminant<Domain>),
    /// The last child of a node has been given.
    End,
    /// The key with this index.
    Key(usize),
    /// A local of the expression's own, by the order in which they are bound.
    Own(usize),
    /// An index, a count or a flag that the node has.
    Number(usize),
    Constant(Value),
    Family(Family),
    Symbol(Symbol),
    Tiles(TileSet),
    Reduce(Reduction),
    Unary(Unary),
    Binary(Binary),
    Field(Field),
    LinkField(LinkField),
    Quantifier(Quantifier),
    List(ListOp),
}

/// An expression, taken apart.
#[derive(Clone, Default)]
pub struct Keyed<'f> {
    pub fingerprint: Fingerprint,
    /// Each is a scalar, and can neither refuse the move nor be an error.
    pub keys: Vec<&'f Expr>,
    /// Whether anything but the keys reads the state.
    pub reads_state: bool,
}

impl<'f> Keyed<'f> {
    /// `None` if it has too many keys, or reads a set or a list that is bound outside it.
    pub fn of(expr: &'f Expr, assessor: &mut Assessor) -> Option<Self> {
        let mut reader = FingerprintReader { assessor, own: Vec::new(), keyed: Keyed::default() };
        reader.whole(expr)?;
        Some(reader.keyed)
    }

    /// These tests of the member in a local, and then one more.
    pub(super) fn with_test(
        &self,
        test: Conjunct<'f>,
        member: LocalId,
        assessor: &mut Assessor,
    ) -> Option<Self> {
        let mut reader = FingerprintReader { assessor, own: vec![member], keyed: self.clone() };
        reader.add(NodeFact::Number(test.wanted.into()));
        reader.whole(test.condition)?;
        Some(reader.keyed)
    }
}

struct FingerprintReader<'f, 'a, 'l> {
    assessor: &'a mut Assessor<'l>,
    /// The locals that have been bound inside the expression.
    own: Vec<LocalId>,
    keyed: Keyed<'f>,
}

impl<'f> FingerprintReader<'f, '_, '_> {
    fn add(&mut self, fact: NodeFact) {
        self.keyed.fingerprint.0.push(fact);
    }

    /// Reads an expression that is not to be a key itself.
    fn whole(&mut self, expr: &'f Expr) -> Option<()> {
        if expr.size > LARGEST_FINGERPRINTED {
            return None;
        }
        self.add(NodeFact::Expr(discriminant(&expr.kind), expr.ty.clone()));
        self.details_of_expr(&expr.kind)?;
        self.children(Node::Expr(expr))
    }

    fn children(&mut self, parent: Node<'f>) -> Option<()> {
        let mut children = Vec::new();
        parent.children(&mut |child| children.push(child));
        for child in children {
            self.node(child)?;
        }
        self.add(NodeFact::End);
        Some(())
    }

    fn node(&mut self, node: Node<'f>) -> Option<()> {
        match node {
            Node::Expr(expr) if self.is_key(expr) => return self.key(expr),
            Node::Expr(expr) => return self.whole(expr),
            Node::Stmt(stmt) => self.details_of_statement(stmt)?,
            Node::Domain(domain) => {
                self.add(NodeFact::Domain(discriminant(domain)));
                if let Domain::Members(group) | Domain::On { group, .. } = domain {
                    self.add(NodeFact::Number(*group));
                    self.keyed.reads_state = true;
                }
            }
        }
        self.children(node)
    }

    fn is_key(&mut self, expr: &Expr) -> bool {
        let is_fixed = matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Piece(_));
        !is_fixed
            && expr.size <= LARGEST_KEY
            && !expr.ty.is_collection()
            && locals_in(expr).iter().all(|local| !self.own.contains(local))
            && self.assessor.assess(expr).risks.are_none()
    }

    fn key(&mut self, expr: &'f Expr) -> Option<()> {
        let keys = &mut self.keyed.keys;
        let index = keys
            .iter()
            .position(|known| is_same_key(known, expr))
            .unwrap_or_else(|| {
                keys.push(expr);
                keys.len() - 1
            });
        self.add(NodeFact::Key(index));
        // One word stands for different scalars in different types.
        self.add(NodeFact::Expr(discriminant(&ExprKind::Local(0)), expr.ty.clone()));
        (index < MOST_KEYS).then_some(())
    }

    fn bind(&mut self, local: LocalId) -> Option<()> {
        if !self.own.contains(&local) {
            self.own.push(local);
        }
        self.use_local(local)
    }

    fn bind_barrier(&mut self, barrier: Option<&Barrier>) -> Option<()> {
        if let Some(barrier) = barrier {
            self.bind(barrier.cell)?;
            self.bind(barrier.dir)?;
        }
        Some(())
    }

    /// `None` if it is bound outside the expression.
    fn use_local(&mut self, local: LocalId) -> Option<()> {
        let index = self.own.iter().position(|&own| own == local)?;
        self.add(NodeFact::Own(index));
        Some(())
    }

    /// Adds all that a node has besides its kind and its children.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn details_of_expr(&mut self, kind: &ExprKind) -> Option<()> {
        use ExprKind::*;
        self.keyed.reads_state |= reads_state(kind);
        match kind {
            Local(local) => self.use_local(*local)?,
            With { args, .. } => {
                for arg in args {
                    self.bind(arg.local)?;
                }
            }
            Quantify { quantifier, each, .. } => {
                self.add(NodeFact::Quantifier(*quantifier));
                self.bind(each.local)?;
            }
            Collect { each, .. } => self.bind(each.local)?,
            Region(region) => {
                for local in [region.from, region.to, region.dir] {
                    self.bind(local)?;
                }
            }
            Ray { barrier, .. } => self.bind_barrier(barrier.as_ref())?,
            Reach { solids, barrier, .. } => {
                self.add(NodeFact::Number(*solids as usize));
                self.bind_barrier(barrier.as_ref())?;
            }
            CanStep { solids, .. } => self.add(NodeFact::Number(*solids as usize)),
            Entry(entry) => self.add(NodeFact::Family(entry.family)),
            CoveredByName(name) => self.add(NodeFact::Symbol(*name)),
            Constant(value) => self.add(NodeFact::Constant(value.clone())),
            Var(index) | Piece(index) | Covered(index) | Attribute { tag: index, .. } => {
                self.add(NodeFact::Number(*index));
            }
            Tiles(set) => self.add(NodeFact::Tiles(*set)),
            Reduce(how, _) => self.add(NodeFact::Reduce(*how)),
            Unary(op, _) => self.add(NodeFact::Unary(*op)),
            Binary(op, ..) => self.add(NodeFact::Binary(*op)),
            Field(field, _) => self.add(NodeFact::Field(*field)),
            LinkField(field, _) => self.add(NodeFact::LinkField(*field)),
            List(op, _) => self.add(NodeFact::List(*op)),
            Do { .. }
            | And(..)
            | Or(..)
            | If { .. }
            | CellsOf(_)
            | PlacesOf(_)
            | SymbolAt(_)
            | IsPresent(_)
            | Strict(_)
            | Way { .. }
            | SetOf(_)
            | Range(..)
            | Union(..)
            | Difference(..)
            | In { .. }
            | SameSet(..)
            | Size(_)
            | Links(_) => {}
        }
        Some(())
    }

    /// `None` for a statement that no def can have.
    fn details_of_statement(&mut self, stmt: &Stmt) -> Option<()> {
        use StmtKind::*;
        self.add(NodeFact::Stmt(discriminant(&stmt.kind)));
        match &stmt.kind {
            Let(Binding { local, .. }) | Declare(Binding { local, .. }) => self.bind(*local)?,
            SetLocal(binding) => self.use_local(binding.local)?,
            For { each, .. } => self.bind(each.local)?,
            // The children of both blocks come as one list.
            If { then: first, .. } | Try { body: first, .. } => {
                self.add(NodeFact::Number(first.len()));
            }
            Require(_) | Repeat { .. } | While { .. } | Break => {}
            _ => return None,
        }
        Some(())
    }
}

/// Whether two keys are plainly equal, so that one will do for both.
fn is_same_key(a: &Expr, b: &Expr) -> bool {
    use ExprKind::*;
    match (&a.kind, &b.kind) {
        (Local(a), Local(b)) | (Var(a), Var(b)) | (Piece(a), Piece(b)) => a == b,
        (Constant(a), Constant(b)) => a == b,
        (Field(field, a), Field(other, b)) => field == other && is_same_key(a, b),
        (Unary(op, a), Unary(other, b)) => op == other && is_same_key(a, b),
        _ => false,
    }
}

/// Whether a node's value may depend on the state, when those of its children are given.
fn reads_state(kind: &ExprKind) -> bool {
    use ExprKind::*;
    // Whatever lists a set of pieces leaves out those that have been removed.
    let is_of_pieces = |set: &Expr| *set.ty.member() == Type::Piece;
    match kind {
        Size(set) | SameSet(set, _) => is_of_pieces(set),
        Field(field, _) => matches!(field, self::Field::Cell | self::Field::Heading),
        Constant(_)
        | Local(_)
        | Piece(_)
        | With { .. }
        | Strict(_)
        | Reduce(..)
        | Unary(..)
        | Binary(..)
        | And(..)
        | Or(..)
        | If { .. }
        | SetOf(_)
        | Range(..)
        | Union(..)
        | Difference(..)
        | In { .. }
        | List(..)
        | Links(_)
        | LinkField(..) => false,
        Var(_)
        | Tiles(_)
        | Covered(_)
        | Do { .. }
        | CellsOf(_)
        | PlacesOf(_)
        | SymbolAt(_)
        | Attribute { .. }
        | CanStep { .. }
        | Reach { .. }
        | Entry(_)
        | CoveredByName(_)
        | IsPresent(_)
        | Way { .. }
        | Ray { .. }
        | Region(_)
        | Quantify { .. }
        | Collect { .. } => true,
    }
}
