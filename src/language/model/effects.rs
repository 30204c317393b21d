//! What each kind of node reads and writes, for the checker and the evaluator. A new kind of node
//! does not compile until it has a line here. The compiler has a finer summary, on its normal form.
#![deny(clippy::wildcard_enum_match_arm)]

use super::board::TileSet;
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
    /// Which cells and edges with a `wall if` are shut, and so all that their conditions read.
    Gates,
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
    /// It reads the piece's cells, its size or what it can reach.
    ReadPlace,
    ReadHeading,
    ReadName,
    /// It asks `can_step`.
    TryStep,
    Step,
    Jump,
    Face,
    Remove,
    Add,
}

/// What one node does by itself: without its operands, and without what it calls.
#[derive(Clone, Copy, Default)]
pub struct NodeEffects<'a> {
    pub reads: &'static [Part],
    pub writes: &'static [Part],
    /// What it does with the piece or pieces that its first operand gives.
    pub of_first_operand: Option<Use>,
    /// The pieces that a step may push.
    pub pushed: &'a [Owner],
    /// The group that it adds a member to.
    pub grown: Option<usize>,
    pub calls: Option<Callee>,
}

/// An index into `Rules::defs` or `Rules::actions`.
#[derive(Clone, Copy)]
pub enum Callee {
    Def(usize),
    Action(usize),
}

/// All that decides whether a step is legal.
const PASSAGE: &[Part] = &[Part::Pieces, Part::Tiles, Part::Angles, Part::Gates];

/// All that decides whether a piece may be put on a cell.
const ROOM: &[Part] = &[Part::Pieces, Part::Tiles, Part::Gates];

impl Part {
    /// Whether a move can change it, even in rules that assign no symbol and have no gate.
    pub fn is_state(self) -> bool {
        match self {
            Part::Angles | Part::Pieces | Part::Variables => true,
            Part::Size
            | Part::Tiles
            | Part::Attributes
            | Part::Gates
            | Part::Links
            | Part::Locals => false,
        }
    }
}

impl NodeEffects<'_> {
    fn reading(reads: &'static [Part]) -> Self {
        Self { reads, ..Self::default() }
    }

    fn writing(self, writes: &'static [Part]) -> Self {
        Self { writes, ..self }
    }

    fn using(self, how: Use) -> Self {
        Self { of_first_operand: Some(how), ..self }
    }

    fn calling(callee: Callee) -> Self {
        Self { calls: Some(callee), ..Self::default() }
    }
}

impl<'a> Node<'a> {
    pub fn effects(self) -> NodeEffects<'a> {
        match self {
            Node::Stmt(stmt) => of_statement(stmt),
            Node::Expr(expr) => of_expression(expr),
            Node::Domain(Domain::Members(_) | Domain::On { .. }) => {
                NodeEffects::reading(&[Part::Pieces])
            }
            Node::Domain(Domain::Values(_)) => NodeEffects::default(),
            // Pieces are ordered by where they stand, but whatever gives a piece reads them.
            Node::Domain(Domain::Toward { .. }) => NodeEffects::default(),
        }
    }

    pub fn reads(self, part: Part) -> bool {
        self.effects().reads.contains(&part)
    }

    pub fn writes(self, part: Part) -> bool {
        self.effects().writes.contains(&part)
    }

    /// Whether the node itself reads a part for which `Part::is_state` holds.
    pub fn reads_state(self) -> bool {
        self.effects().reads.iter().any(|part| part.is_state())
    }

    /// Whether the node itself changes anything but a local.
    pub fn writes_state(self) -> bool {
        self.effects().writes.iter().any(|&part| part != Part::Locals)
    }
}

fn of_statement(stmt: &Stmt) -> NodeEffects<'_> {
    use Part::*;
    use StmtKind::*;
    let reading = NodeEffects::reading;
    match &stmt.kind {
        Step { pushing, .. } => {
            NodeEffects { pushed: pushing, ..reading(PASSAGE).writing(&[Pieces]).using(Use::Step) }
        }
        Remove(_) => reading(&[]).writing(&[Pieces]).using(Use::Remove),
        Add { group, .. } => {
            NodeEffects { grown: Some(*group), ..reading(ROOM).writing(&[Pieces]) }
        }
        // The angles that come with the new tiles are no turn of their own.
        SetSymbol { .. } | Swap(..) | Cycle { .. } => {
            reading(&[Pieces, Tiles, Angles]).writing(&[Tiles, Attributes])
        }
        SetLocal { .. } => reading(&[]).writing(&[Locals]),
        Jump { .. } => reading(ROOM).writing(&[Pieces]).using(Use::Jump),
        Face { .. } => reading(&[]).writing(&[Pieces]).using(Use::Face),
        Rotate { .. } => reading(&[Size, Angles]).writing(&[Angles]),
        Together(_) => reading(&[Pieces]),
        Assign { .. } | AssignEntry { .. } => reading(&[]).writing(&[Variables]),
        Include { .. } | IncludeEntry { .. } => reading(&[Variables]).writing(&[Variables]),
        Call { action, .. } => NodeEffects::calling(Callee::Action(*action)),
        Require(_)
        | Let(_)
        | Declare(_)
        | Try { .. }
        | If { .. }
        | For { .. }
        | Repeat { .. }
        | While { .. }
        | Break => NodeEffects::default(),
    }
}

fn of_expression(expr: &Expr) -> NodeEffects<'_> {
    use ExprKind::*;
    let reading = NodeEffects::reading;
    let of_piece = |how| reading(&[Part::Pieces]).using(how);
    match &expr.kind {
        Local(_) => reading(&[Part::Locals]),
        Var(_) | Entry(_) => reading(&[Part::Variables]),
        Rows | Cols | Floors | Reduce(..) => reading(&[Part::Size]),
        Links(_) | LinkField(..) => reading(&[Part::Links]),
        Tiles(TileSet::Walls | TileSet::Open) => reading(&[Part::Tiles, Part::Gates]),
        Tiles(TileSet::Tag(_) | TileSet::Gate(_)) | SymbolAt(_) => reading(&[Part::Tiles]),
        Around(_) | Ray { .. } | Region { .. } => {
            reading(&[Part::Tiles, Part::Angles, Part::Gates])
        }
        // A direction turns with its tile.
        Attribute { .. } if *expr.ty.member() == Type::Dir => {
            reading(&[Part::Attributes, Part::Angles])
        }
        Attribute { .. } => reading(&[Part::Attributes]),
        Piece(_) | Covered(_) => reading(&[Part::Pieces]),
        Field(self::Field::Heading, _) => of_piece(Use::ReadHeading),
        Field(self::Field::Name, _) => of_piece(Use::ReadName),
        Field(self::Field::Cell | self::Field::Width | self::Field::Height, _)
        | CellsOf(_)
        | PlacesOf(_) => of_piece(Use::ReadPlace),
        CanStep { .. } => reading(PASSAGE).using(Use::TryStep),
        Reach(_) => reading(PASSAGE).using(Use::ReadPlace),
        Call { def, .. } => NodeEffects::calling(Callee::Def(*def)),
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
        | Last(_)
        | Quantify { .. } => NodeEffects::default(),
    }
}

impl Rules {
    /// Visits the outermost nodes of a def or action.
    pub fn visit_callee<'a>(&'a self, callee: Callee, visit: &mut dyn FnMut(Node<'a>)) {
        match callee {
            Callee::Def(def) => visit(Node::Expr(&self.defs[def].body)),
            Callee::Action(action) => {
                for stmt in &self.actions[action].body {
                    visit(Node::Stmt(stmt));
                }
            }
        }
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
        let may_change = |node: Node| {
            let reads_tiles = node.reads(Part::Tiles) || node.reads(Part::Attributes);
            self.assigns_symbols && reads_tiles || !self.gates.is_empty() && node.reads(Part::Gates)
        };
        self.is_fixed_by_drawing(expr) && self.find(Node::Expr(expr), &may_change).is_none()
    }

    /// Whether it would be fixed if no symbol were ever assigned, and no gate ever shut.
    pub fn is_fixed_by_drawing(&self, expr: &Expr) -> bool {
        // The locals of a def that it calls do not count, since they follow from the arguments.
        let mut has_local = false;
        Node::Expr(expr).walk(&mut |node| has_local |= node.reads(Part::Locals));
        !has_local && self.find(Node::Expr(expr), &|node| node.reads_state()).is_none()
    }
}
