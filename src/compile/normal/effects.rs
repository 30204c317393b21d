//! What some rules may read and write. A new kind of node does not compile until it has a line here.

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::tree::{
    Barrier, Binder, Binding, Domain, Entry, Expr, ExprKind, LocalId, NodeId, Pushing, Stmt,
    StmtKind,
};
use super::walk::Node;
use crate::language::model::{Family, Owner, Type};

/// Something that rules can read or write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    /// Which tile each cell has, and so its symbol, walls, doors, tags and attributes.
    Tiles,
    /// How far each tile has turned.
    Angles,
    Variable(usize),
    /// Whichever variable a key chooses while the rules run. It overlaps each `Variable` that
    /// `Level::family_of` puts in this family.
    Family(Family),
    /// A local that is bound outside the rules in question.
    Local(LocalId),
    /// Of a single piece or a group: who is on the board, where, heading which way, and in what
    /// order. Whatever adds or removes a member also changes its variables.
    Pieces(Owner),
    /// Whichever pieces a local may be that is bound outside the rules in question.
    UnknownPieces,
    /// Where the solid pieces are, which may be in the way. It is only ever read.
    Solids,
    /// Which cells any piece covers, since no wall may be put under one. It is only ever read.
    CoveredCells,
}

impl Resource {
    pub fn is_of_pieces(self) -> bool {
        use Resource::*;
        match self {
            Pieces(_) | UnknownPieces | Solids | CoveredCells => true,
            Tiles | Angles | Variable(_) | Family(_) | Local(_) => false,
        }
    }
}

/// All that some nodes, and those inside them, may read and write.
#[derive(Default)]
pub struct Effects {
    pub reads: HashSet<Resource>,
    pub writes: HashSet<Resource>,
}

impl Effects {
    pub fn of_expr(expr: &Expr) -> Effects {
        let mut collector = Collector::default();
        collector.expr(expr);
        collector.effects
    }

    /// `params` are those of the move whose body this is, if it is one.
    pub fn of_block(params: &[Binder], block: &[Stmt]) -> Effects {
        let mut collector = Collector::default();
        for param in params {
            collector.bind_each(param);
        }
        collector.block(block);
        collector.effects
    }

    pub fn reads_pieces(&self) -> bool {
        self.reads.iter().any(|resource| resource.is_of_pieces())
    }
}

impl Node<'_> {
    /// The piece or group that this node itself names. Every value that is a piece comes from such
    /// a node.
    pub fn named_pieces(self) -> Option<Owner> {
        if let Node::Domain(Domain::Members(group) | Domain::On { group, .. }) = self {
            return Some(Owner::Group(*group));
        }
        let Node::Expr(expr) = self else { return None };
        if let ExprKind::Piece(body) = expr.kind {
            Some(Owner::Single(body))
        } else if let ExprKind::Covered(group) = expr.kind {
            Some(Owner::Group(group))
        } else {
            None
        }
    }
}

/// The pieces that a value may be, or have as members.
type Candidates = SmallVec<[Resource; 2]>;

/// All that decides whether a step is legal, besides the piece that makes it.
const PASSAGE: [Resource; 3] = [Resource::Solids, Resource::Tiles, Resource::Angles];

/// All that decides where ways lead.
const WAYS: [Resource; 2] = [Resource::Tiles, Resource::Angles];

/// Gathers effects, and follows pieces through locals to tell whom a statement moves.
#[derive(Default)]
struct Collector {
    effects: Effects,
    /// The locals that have been bound so far.
    locals: HashMap<LocalId, Candidates>,
    /// The bodies of defs that have been visited.
    seen_bodies: HashSet<NodeId>,
}

impl Collector {
    fn read(&mut self, resources: impl IntoIterator<Item = Resource>) {
        self.effects.reads.extend(resources);
    }

    fn write(&mut self, resources: impl IntoIterator<Item = Resource>) {
        self.effects.writes.extend(resources);
    }

    /// Visits the children of a node, and returns the pieces that any of them may be.
    fn children(&mut self, node: Node) -> Candidates {
        let mut all = Candidates::new();
        node.children(&mut |child| {
            for candidate in self.node(child) {
                if !all.contains(&candidate) {
                    all.push(candidate);
                }
            }
        });
        all
    }

    fn node(&mut self, node: Node) -> Candidates {
        match node {
            Node::Stmt(stmt) => {
                self.statement(stmt);
                Candidates::new()
            }
            Node::Expr(expr) => self.expr(expr),
            Node::Domain(Domain::Members(group)) => self.name(Owner::Group(*group)),
            Node::Domain(Domain::On { group, cell }) => {
                self.expr(cell);
                self.name(Owner::Group(*group))
            }
            Node::Domain(Domain::Values(_) | Domain::Toward { .. }) => self.children(node),
        }
    }

    /// Naming pieces counts as reading them, so whatever is done with them later need not.
    fn name(&mut self, owner: Owner) -> Candidates {
        self.read([Resource::Pieces(owner)]);
        smallvec![Resource::Pieces(owner)]
    }

    fn bind_each(&mut self, each: &Binder) {
        let members = self.node(Node::Domain(&each.domain));
        self.locals.insert(each.local, members);
    }

    fn bind_all(&mut self, bindings: &[Binding]) {
        let values: Vec<_> = bindings.iter().map(|binding| self.expr(&binding.value)).collect();
        let locals = bindings.iter().map(|binding| binding.local);
        self.locals.extend(locals.zip(values));
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.statement(stmt);
        }
    }

    /// Binds locals that are no pieces.
    fn bind_plain<const N: usize>(&mut self, locals: [LocalId; N]) {
        self.locals.extend(locals.map(|local| (local, Candidates::new())));
    }

    fn bind_barrier(&mut self, barrier: &Option<Barrier>) {
        if let Some(barrier) = barrier {
            self.bind_plain([barrier.cell, barrier.dir]);
        }
    }

    /// Visits what a step may push, and notes that it may be moved.
    fn pushing(&mut self, pushing: &Pushing) {
        self.write(pushing.owners.iter().copied().map(Resource::Pieces));
        for pick in &pushing.picks {
            self.bind_each(&pick.each);
            self.write(self.locals[&pick.each.local].clone());
            if let Some(filter) = &pick.filter {
                self.expr(filter);
            }
        }
        self.bind_barrier(&pushing.barrier);
        if let Some(barrier) = &pushing.barrier {
            self.expr(&barrier.is_shut);
        }
    }

    /// `pieces` are those that the key may be. Their variables decide the order of those on one cell.
    fn write_entry(&mut self, entry: &Entry, pieces: Candidates) {
        self.write([Resource::Family(entry.family)]);
        self.write(pieces);
    }

    /// Visits a statement whose children read locals that it binds itself. It does nothing with
    /// any other, and returns whether this is one.
    fn binding_statement(&mut self, stmt: &Stmt) -> bool {
        if let StmtKind::For { each, filter, body } = &stmt.kind {
            self.bind_each(each);
            if let Some(filter) = filter {
                self.expr(filter);
            }
            self.block(body);
        } else if let StmtKind::With { args, body } = &stmt.kind {
            self.bind_all(args);
            self.block(body);
        } else if let StmtKind::Step { piece, dir, pushing, .. } = &stmt.kind {
            let pieces = self.expr(piece);
            self.expr(dir);
            self.read(PASSAGE);
            self.write(pieces);
            if let Some(pushing) = pushing {
                self.pushing(pushing);
            }
        } else {
            return false;
        }
        true
    }

    fn statement(&mut self, stmt: &Stmt) {
        use Resource::*;
        use StmtKind::*;
        if self.binding_statement(stmt) {
            return;
        }
        let pieces = self.children(Node::Stmt(stmt));
        match &stmt.kind {
            Jump { .. } => {
                self.read([Solids, Tiles]);
                self.write(pieces);
            }
            Face { .. } | Remove(_) => self.write(pieces),
            Add { group, with, .. } => {
                self.write(
                    with.iter()
                        .map(|given| Family(self::Family::PieceVar(given.piece_var))),
                );
                self.read([Solids, Tiles]);
                self.write([Pieces(Owner::Group(*group))]);
            }
            Rotate { .. } => {
                self.read([Angles]);
                self.write([Angles]);
            }
            // The angles that come with the new tiles are no turn of their own.
            SetSymbol { .. } | Swap(..) | Cycle { .. } => {
                self.read([CoveredCells, Tiles, Angles]);
                self.write([Tiles]);
            }
            Assign { var, .. } => self.write([Variable(*var)]),
            Include { var, .. } => {
                self.read([Variable(*var)]);
                self.write([Variable(*var)]);
            }
            AssignEntry { entry, .. } => self.write_entry(entry, pieces),
            IncludeEntry { entry, .. } => {
                self.read([Family(entry.family)]);
                self.write_entry(entry, pieces);
            }
            Together(_) => self.read([Solids]),
            Let(binding) => {
                self.locals.insert(binding.local, pieces);
            }
            // It may be given any other piece later.
            Declare(binding) => {
                self.locals.insert(binding.local, smallvec![UnknownPieces]);
            }
            SetLocal(binding) => {
                if !self.locals.contains_key(&binding.local) {
                    self.write([Local(binding.local)]);
                }
            }
            Require(_)
            | Step { .. }
            | Try { .. }
            | If { .. }
            | For { .. }
            | Repeat { .. }
            | While { .. }
            | Break
            | With { .. } => {}
        }
    }

    fn expr(&mut self, expr: &Expr) -> Candidates {
        let candidates = self.expr_of_any_type(expr);
        if *expr.ty.member() == Type::Piece { candidates } else { Candidates::new() }
    }

    fn expr_of_any_type(&mut self, expr: &Expr) -> Candidates {
        use ExprKind::*;
        match &expr.kind {
            Local(local) => return self.local(*local, &expr.ty),
            Piece(body) => return self.name(Owner::Single(*body)),
            Covered(group) => return self.name(Owner::Group(*group)),
            With { args, body } => {
                self.bind_all(args);
                // A shared body reads the same at every call. Only the pieces that it gives differ.
                if !self.seen_bodies.insert(body.id) && *body.ty.member() != Type::Piece {
                    return Candidates::new();
                }
                return self.expr(body);
            }
            Quantify { each, body, .. } => {
                self.bind_each(each);
                self.expr(body);
                // The value of `first` is one of the members.
                return self.locals[&each.local].clone();
            }
            Collect { each, filter, value } => {
                self.bind_each(each);
                if let Some(filter) = filter {
                    self.expr(filter);
                }
                return self.expr(value);
            }
            Var(var) => self.read([Resource::Variable(*var)]),
            Tiles(_) | SymbolAt(_) => self.read([Resource::Tiles]),
            // A direction turns with its tile.
            Attribute { .. } if *expr.ty.member() == Type::Dir => {
                self.read([Resource::Tiles, Resource::Angles]);
            }
            Attribute { .. } => self.read([Resource::Tiles]),
            Entry(entry) => self.read([Resource::Family(entry.family)]),
            CoveredByName(_) => self.read([Resource::CoveredCells]),
            CanStep { .. } => self.read(PASSAGE),
            Reach { barrier, .. } => {
                self.read(PASSAGE);
                self.bind_barrier(barrier);
            }
            Way { .. } => self.read(WAYS),
            Ray { barrier, .. } => {
                self.read(WAYS);
                self.bind_barrier(barrier);
            }
            Region(region) => {
                self.read(WAYS);
                self.bind_plain([region.from, region.to, region.dir]);
            }
            Constant(_)
            | Do { .. }
            | IsPresent(_)
            | Strict(_)
            | Reduce(..)
            | Unary(..)
            | Binary(..)
            | And(..)
            | Or(..)
            | If { .. }
            | Field(..)
            | CellsOf(_)
            | PlacesOf(_)
            | SetOf(_)
            | Range(..)
            | Union(..)
            | Difference(..)
            | In { .. }
            | SameSet(..)
            | Size(_)
            | List(..)
            | Links(_)
            | LinkField(..) => {}
        }
        self.children(Node::Expr(expr))
    }

    fn local(&mut self, local: LocalId, ty: &Type) -> Candidates {
        if let Some(candidates) = self.locals.get(&local) {
            return candidates.clone();
        }
        self.read([Resource::Local(local)]);
        if *ty.member() == Type::Piece {
            self.read([Resource::UnknownPieces]);
        }
        smallvec![Resource::UnknownPieces]
    }
}
