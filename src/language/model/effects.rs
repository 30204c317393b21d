//! What each kind of node reads and writes. Every analysis of the rules starts from this one
//! summary, and a new kind of node does not compile until it has a line here.
#![deny(clippy::wildcard_enum_match_arm)]

use super::rules::{Domain, Expr, ExprKind, Field, Owner, Rules, Stmt, StmtKind};
use super::value::Type;
use super::walk::Node;

/// Something outside a node that it can read or write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// How many floors, rows and columns there are.
    Size,
    /// Tiles' symbols, walls, doors, turn lists and tags.
    Tiles,
    Attributes,
    Links,
    /// How far tiles have turned.
    Angles,
    /// Which pieces there are, where they stand and which way they head.
    Pieces,
    Variables,
    Locals,
}

/// What a node does with a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    /// Its cells, its size or what it can reach.
    ReadPlace,
    ReadHeading,
    ReadName,
    /// `can_step`.
    TryStep,
    Step,
    Jump,
    Face,
    Remove,
    Add,
}

/// What one node does by itself: without its operands, and without what it calls.
#[derive(Clone, Copy, Default)]
pub struct Effects<'a> {
    pub reads: &'static [Part],
    pub writes: &'static [Part],
    /// The operand that gives the piece or pieces that it is about.
    pub piece: Option<(&'a Expr, Use)>,
    /// The pieces that a step may push.
    pub pushed: &'a [Owner],
    /// The group that it adds a member to.
    pub grown: Option<usize>,
    /// The operand that gives the cells whose tiles it turns. Without one, it turns them all.
    pub cells: Option<&'a Expr>,
    pub calls: Option<Callee>,
}

/// An index into `Rules::defs` or `Rules::actions`.
#[derive(Clone, Copy)]
pub enum Callee {
    Def(usize),
    Action(usize),
}

/// All that decides whether a step is legal.
const WAY: &[Part] = &[Part::Pieces, Part::Tiles, Part::Angles];

impl Part {
    /// Whether a move can change it, even in rules that assign no symbol.
    pub fn is_state(self) -> bool {
        match self {
            Part::Angles | Part::Pieces | Part::Variables => true,
            Part::Size | Part::Tiles | Part::Attributes | Part::Links | Part::Locals => false,
        }
    }
}

impl<'a> Effects<'a> {
    fn reading(reads: &'static [Part]) -> Self {
        Self { reads, ..Self::default() }
    }

    fn writing(self, writes: &'static [Part]) -> Self {
        Self { writes, ..self }
    }

    fn using(self, piece: &'a Expr, how: Use) -> Self {
        Self { piece: Some((piece, how)), ..self }
    }

    fn calling(callee: Callee) -> Self {
        Self { calls: Some(callee), ..Self::default() }
    }
}

impl<'a> Node<'a> {
    pub fn effects(self) -> Effects<'a> {
        match self {
            Node::Stmt(stmt) => of_statement(stmt),
            Node::Expr(expr) => of_expression(expr),
            Node::Domain(Domain::Members(_)) => Effects::reading(&[Part::Pieces]),
            Node::Domain(Domain::Values(_)) => Effects::default(),
            // Pieces are ordered by where they stand, but whatever gives a piece reads them.
            Node::Domain(Domain::Toward(_)) => Effects::default(),
        }
    }

    pub fn reads(self, part: Part) -> bool {
        self.effects().reads.contains(&part)
    }

    pub fn writes(self, part: Part) -> bool {
        self.effects().writes.contains(&part)
    }

    pub fn reads_state(self) -> bool {
        self.effects().reads.iter().any(|part| part.is_state())
    }

    pub fn writes_state(self) -> bool {
        self.effects().writes.iter().any(|&part| part != Part::Locals)
    }
}

fn of_statement(stmt: &Stmt) -> Effects<'_> {
    use Part::*;
    use StmtKind::*;
    let reading = Effects::reading;
    match &stmt.kind {
        Step { piece, pushing, .. } => {
            Effects { pushed: pushing, ..reading(WAY).writing(&[Pieces]).using(piece, Use::Step) }
        }
        Remove(piece) => reading(&[]).writing(&[Pieces]).using(piece, Use::Remove),
        Add { group, .. } => {
            Effects { grown: Some(*group), ..reading(&[Pieces, Tiles]).writing(&[Pieces]) }
        }
        // The angles that come with the new tiles are no turn of their own.
        SetSymbol { .. } | Swap(..) => reading(WAY).writing(&[Tiles, Attributes]),
        SetLocal { .. } => reading(&[]).writing(&[Locals]),
        Jump { piece, .. } => reading(&[Pieces, Tiles]).writing(&[Pieces]).using(piece, Use::Jump),
        Face { piece, .. } => reading(&[]).writing(&[Pieces]).using(piece, Use::Face),
        Rotate { cells, .. } => {
            Effects { cells: cells.as_ref(), ..reading(&[Size, Angles]).writing(&[Angles]) }
        }
        Assign { .. } => reading(&[]).writing(&[Variables]),
        Include { .. } => reading(&[Variables]).writing(&[Variables]),
        Call { action, .. } => Effects::calling(Callee::Action(*action)),
        Require(_)
        | Let(_)
        | Declare(_)
        | Try { .. }
        | If { .. }
        | For { .. }
        | Repeat { .. }
        | While { .. }
        | Break => Effects::default(),
    }
}

fn of_expression(expr: &Expr) -> Effects<'_> {
    use ExprKind::*;
    let reading = Effects::reading;
    let of_piece = |piece, how| reading(&[Part::Pieces]).using(piece, how);
    match &expr.kind {
        Local(_) => reading(&[Part::Locals]),
        Var(_) => reading(&[Part::Variables]),
        Rows | Cols | Floors | Reduce(..) => reading(&[Part::Size]),
        Links(_) | LinkField(..) => reading(&[Part::Links]),
        Tiles(_) | SymbolAt(_) => reading(&[Part::Tiles]),
        Attribute { .. } if *expr.ty.member() == Type::Dir => {
            reading(&[Part::Attributes, Part::Angles])
        }
        Attribute { .. } => reading(&[Part::Attributes]),
        Piece(_) | Covered(_) => reading(&[Part::Pieces]),
        Field(self::Field::Heading, piece) => of_piece(piece, Use::ReadHeading),
        Field(self::Field::Name, piece) => of_piece(piece, Use::ReadName),
        Field(self::Field::Cell | self::Field::Width | self::Field::Height, piece)
        | CellsOf(piece)
        | PlacesOf(piece) => of_piece(piece, Use::ReadPlace),
        CanStep { piece, .. } => reading(WAY).using(piece, Use::TryStep),
        Reach(piece) => reading(WAY).using(piece, Use::ReadPlace),
        Call { def, .. } => Effects::calling(Callee::Def(*def)),
        Constant(_)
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
        | SameSet(..)
        | Size(_)
        | Do { .. }
        | Collect { .. }
        | List(..)
        | Quantify { .. } => Effects::default(),
    }
}

impl Rules {
    /// Visits the outermost nodes of a def or action.
    pub fn visit_callee<'a>(&'a self, callee: Callee, visit: &mut dyn FnMut(Node<'a>)) {
        match callee {
            Callee::Def(def) => visit(Node::Expr(&self.defs[def].body)),
            Callee::Action(action) => {
                self.actions[action].body.iter().map(Node::Stmt).for_each(visit);
            }
        }
    }

    /// Visits a node, all that is written inside it, and all that those call.
    pub fn walk_through<'a>(&'a self, node: Node<'a>, visit: &mut dyn FnMut(Node<'a>)) {
        node.walk(&mut |node| {
            visit(node);
            if let Some(callee) = node.effects().calls {
                self.visit_callee(callee, &mut |part| self.walk_through(part, visit));
            }
        });
    }

    /// The first node that passes `test`, in `node` or in the defs and actions that it calls.
    pub fn find<'a>(&'a self, node: Node<'a>, test: &impl Fn(Node) -> bool) -> Option<Node<'a>> {
        if test(node) {
            return Some(node);
        }
        let mut found = None;
        let mut search = |node| found = found.or_else(|| self.find(node, test));
        node.children(&mut search);
        if let Some(callee) = node.effects().calls {
            self.visit_callee(callee, &mut search);
        }
        found
    }

    /// Whether an expression has the same value wherever and whenever it is read.
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        let reads_tiles = |node: Node| node.reads(Part::Tiles) || node.reads(Part::Attributes);
        self.is_fixed_by_drawing(expr)
            && !(self.assigns_symbols && self.find(Node::Expr(expr), &reads_tiles).is_some())
    }

    /// Whether it would be fixed if no symbol were ever assigned.
    pub fn is_fixed_by_drawing(&self, expr: &Expr) -> bool {
        let mut has_local = false;
        Node::Expr(expr).walk(&mut |node| has_local |= node.reads(Part::Locals));
        !has_local && self.find(Node::Expr(expr), &|node| node.reads_state()).is_none()
    }
}
