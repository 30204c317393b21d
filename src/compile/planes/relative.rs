//! Proves that rules use the piece's position only to look at cells near it, and to go to them.
//! Such rules do the same on any two cells with the same surroundings.
#![deny(clippy::wildcard_enum_match_arm)]

use crate::language::eval::World;
use crate::language::model::{Binary, Domain, Expr, ExprKind, Field, Node, Stmt, StmtKind};

/// How a value depends on where the piece is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dependence {
    /// The same wherever the piece is, given the same surroundings.
    Free,
    /// The piece's cell plus something free.
    Near,
    /// A set of cells that is made of kinds of tile.
    Tiles,
}

use Dependence::{Free, Near, Tiles};

pub fn moves_are_relative(world: &World) -> bool {
    let rules = &world.level.rules;
    let prover = || Prover { world, locals: Vec::new() };
    let moves = rules.moves.iter().all(|rule| {
        let mut prover = prover();
        (rule.params.iter()).all(|domain| prover.bind(domain).is_some())
            && rule.cost.iter().all(|cost| prover.expr(cost) == Some(Free))
            && prover.block(&rule.body).is_some()
    });
    moves
        && rules.after.iter().all(|block| prover().block(block).is_some())
        && rules
            .lose
            .iter()
            .all(|lose| prover().expr(&lose.condition) == Some(Free))
}

/// `None` if an expression may depend on the position in any other way.
pub fn dependence(world: &World, expr: &Expr) -> Option<Dependence> {
    Prover { world, locals: Vec::new() }.expr(expr)
}

/// Follows how each value depends on the piece's position.
struct Prover<'w> {
    world: &'w World<'w>,
    locals: Vec<Dependence>,
}

impl Prover<'_> {
    fn expect(&mut self, expr: &Expr, wanted: Dependence) -> Option<()> {
        (self.expr(expr)? == wanted).then_some(())
    }

    fn bind(&mut self, domain: &Domain) -> Option<()> {
        self.is_free(domain).map(|()| self.locals.push(Free))
    }

    fn is_free(&mut self, domain: &Domain) -> Option<()> {
        match domain {
            Domain::Members(_) => Some(()),
            Domain::Values(set) => self.expect(set, Free),
            Domain::Toward(parts) => self.is_free(&parts.0).and(self.expect(&parts.1, Free)),
        }
    }

    fn called<T>(&mut self, args: &[Expr], body: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let locals = args.iter().map(|arg| self.expr(arg)).collect::<Option<_>>()?;
        body(&mut Prover { world: self.world, locals })
    }

    fn all_free(&mut self, node: Node) -> Option<()> {
        let mut are_free = true;
        node.children(&mut |child| {
            are_free &= matches!(child, Node::Expr(part) if self.expr(part) == Some(Free));
        });
        are_free.then_some(())
    }

    fn block(&mut self, block: &[Stmt]) -> Option<()> {
        let outer = self.locals.len();
        block.iter().try_for_each(|stmt| self.statement(stmt))?;
        self.locals.truncate(outer);
        Some(())
    }

    fn statement(&mut self, stmt: &Stmt) -> Option<()> {
        let world = self.world;
        match &stmt.kind {
            StmtKind::Jump { piece, to } => self.expect(piece, Free).and(self.expect(to, Near)),
            StmtKind::Rotate { cells, .. } => cells
                .iter()
                .all(|cells| world.tiling.turned_by(cells).is_some())
                .then_some(()),
            StmtKind::SetSymbol { .. }
            | StmtKind::Swap(..)
            | StmtKind::Remove(_)
            | StmtKind::Add { .. } => None,
            StmtKind::SetLocal { local, value } => {
                // An assignment lists a set, and then no look at it would be noted.
                Some(self.locals[*local])
                    .filter(|&kept| kept != Tiles)
                    .and_then(|kept| self.expect(value, kept))
            }
            StmtKind::Try { body, otherwise } => self.block(body).and(self.block(otherwise)),
            StmtKind::Let(value) | StmtKind::Declare(value) => {
                self.expr(value).map(|dependence| self.locals.push(dependence))
            }
            StmtKind::If { condition, then, otherwise } => self
                .expect(condition, Free)
                .and(self.block(then))
                .and(self.block(otherwise)),
            StmtKind::For { domain, filter, body } => {
                self.bind(domain)?;
                filter.iter().try_for_each(|filter| self.expect(filter, Free))?;
                self.block(body)?;
                self.locals.pop().map(drop)
            }
            StmtKind::Repeat { times: head, body } | StmtKind::While { condition: head, body } => {
                self.expect(head, Free).and(self.block(body))
            }
            StmtKind::Call { action, args } => {
                self.called(args, |prover| prover.block(&world.level.rules.actions[*action].body))
            }
            // A step looks only at the cells beside the piece.
            StmtKind::Step { .. }
            | StmtKind::Face { .. }
            | StmtKind::Assign { .. }
            | StmtKind::Include { .. }
            | StmtKind::Require(_)
            | StmtKind::Break => self.all_free(Node::Stmt(stmt)),
        }
    }

    fn expr(&mut self, expr: &Expr) -> Option<Dependence> {
        use ExprKind::*;
        let rules = &self.world.level.rules;
        match &expr.kind {
            Local(index) => Some(self.locals[*index]),
            ExprKind::Tiles(_) => Some(Dependence::Tiles),
            Reduce(_, cell) => self.expr(cell),
            // Its locals go with the prover of its call.
            Do { body, result } => body
                .iter()
                .try_for_each(|stmt| self.statement(stmt))
                .and_then(|()| self.expr(result)),
            Covered(_) | CellsOf(_) | PlacesOf(_) | Reach(_) => None,
            Field(self::Field::Cell, piece) => self.expect(piece, Free).map(|()| Near),
            Call { def, args } => self.called(args, |prover| prover.expr(&rules.defs[*def].body)),
            SymbolAt(cell) | Attribute { cell, .. } => self.expect(cell, Near).map(|()| Free),
            Binary(op, a, b) => match (op, self.expr(a)?, self.expr(b)?) {
                (self::Binary::Add, Free, Near)
                | (self::Binary::Add | self::Binary::Subtract, Near, Free) => Some(Near),
                (
                    self::Binary::Subtract | self::Binary::Equal | self::Binary::Distance,
                    Near,
                    Near,
                )
                | (_, Free, Free) => Some(Free),
                _ => None,
            },
            In { member, set } => matches!(
                (self.expr(member)?, self.expr(set)?),
                (Near, Dependence::Tiles) | (Free, Free)
            )
            .then_some(Free),
            Union(a, b) | Difference(a, b) => self.alike(a, b),
            If { condition, then, otherwise } => {
                self.expect(condition, Free).and(self.alike(then, otherwise))
            }
            Size(set) => self.expr(set).map(|_| Free),
            Quantify { domain, body, .. } => {
                self.bind(domain)?;
                self.expect(body, Free)?;
                self.locals.pop()
            }
            Collect { domain, filter, value } => {
                self.bind(domain)?;
                filter
                    .iter()
                    .chain([value])
                    .try_for_each(|part| self.expect(part, Free))?;
                self.locals.pop()
            }
            Field(
                self::Field::Heading | self::Field::Name | self::Field::Width | self::Field::Height,
                _,
            )
            | Constant(_)
            | Var(_)
            | Piece(_)
            | Rows
            | Cols
            | Floors
            | List(..)
            | Links(_)
            | LinkField(..)
            | Unary(..)
            | And(..)
            | Or(..)
            | CanStep { .. }
            | SetOf(_)
            | Range(..)
            | SameSet(..) => self.all_free(Node::Expr(expr)).map(|()| Free),
        }
    }

    fn alike(&mut self, a: &Expr, b: &Expr) -> Option<Dependence> {
        self.expr(a).filter(|&first| self.expr(b) == Some(first))
    }
}
