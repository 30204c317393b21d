//! Proves that rules use the piece's position only to look at cells near it, and to go to them.
//! Such rules do the same on any two cells with the same surroundings.
//!
//! It works like a type checker. Each value gets a `Dependence`, and each operation allows only
//! some of them. `hero + E` is near, and its symbol is free; but `hero.row` has no dependence that
//! would do. Every function here gives `None` as soon as the proof fails.

use crate::compile::normal::{
    Binder, Binding, Domain, Expr, ExprKind, Node, NormalForm, Pushing, Stmt, StmtKind,
};
use crate::language::eval::World;
use crate::language::model::{Binary, Field};

/// How a value depends on where the piece is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dependence {
    /// It is the same wherever the piece is, given the same surroundings.
    Free,
    /// It is the piece's cell plus something free.
    Near,
    /// It is a set of cells that is made of kinds of tile.
    OfTiles,
}

use Dependence::{Free, Near, OfTiles};

/// Whether every move, with its `after` blocks and its `lose` conditions, is relative.
pub fn moves_are_relative(world: &World, form: &NormalForm) -> bool {
    RelativityProver::new(world, form).all_moves(form).is_some()
}

/// Whether an expression has one value on all cells with the same surroundings.
pub fn is_free(world: &World, form: &NormalForm, expr: &Expr) -> bool {
    RelativityProver::new(world, form).expr(expr) == Some(Free)
}

/// Follows how each value depends on the piece's position.
struct RelativityProver<'w> {
    world: &'w World<'w>,
    locals: Vec<Dependence>,
}

impl<'w> RelativityProver<'w> {
    fn new(world: &'w World<'w>, form: &NormalForm) -> Self {
        Self { world, locals: vec![Free; form.local_count] }
    }

    fn all_moves(&mut self, form: &NormalForm) -> Option<()> {
        for rule in &form.moves {
            for param in &rule.params {
                self.bind_each(param)?;
            }
            self.expect_free(&rule.cost)?;
            self.block(&rule.body)?;
        }
        for stretch in &form.after {
            self.block(&stretch.body)?;
        }
        self.expect_free(&form.lose)
    }

    fn expect(&mut self, expr: &Expr, wanted: Dependence) -> Option<()> {
        if self.expr(expr)? == wanted { Some(()) } else { None }
    }

    fn expect_free<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<()> {
        for expr in exprs {
            self.expect(expr, Free)?;
        }
        Some(())
    }

    /// For a node whose children are all expressions.
    fn expect_free_operands(&mut self, node: Node) -> Option<()> {
        let mut are_free = true;
        node.children(&mut |child| {
            are_free &= matches!(child, Node::Expr(operand) if self.expr(operand) == Some(Free));
        });
        if are_free { Some(()) } else { None }
    }

    /// The members of a domain must be free, and so its local is.
    fn bind_each(&mut self, each: &Binder) -> Option<()> {
        self.domain(&each.domain)?;
        self.locals[each.local] = Free;
        Some(())
    }

    fn domain(&mut self, domain: &Domain) -> Option<()> {
        match domain {
            Domain::Members(_) => Some(()),
            Domain::On { cell, .. } => self.expect(cell, Near),
            Domain::Values(set) => self.expect(set, Free),
            Domain::Toward { domain, dir } => {
                self.domain(domain)?;
                self.expect(dir, Free)
            }
        }
    }

    fn bind_args(&mut self, args: &[Binding]) -> Option<()> {
        let values: Vec<_> = args.iter().map(|arg| self.expr(&arg.value)).collect::<Option<_>>()?;
        for (arg, dependence) in args.iter().zip(values) {
            self.locals[arg.local] = dependence;
        }
        Some(())
    }

    fn block(&mut self, block: &[Stmt]) -> Option<()> {
        for stmt in block {
            self.statement(stmt)?;
        }
        Some(())
    }

    fn statement(&mut self, stmt: &Stmt) -> Option<()> {
        use StmtKind::*;
        match &stmt.kind {
            Jump { piece, to, .. } => {
                self.expect(piece, Free)?;
                self.expect(to, Near)
            }
            // The angles are a part of the mode, so which cells turn must not depend on the piece.
            Rotate { cells, written_at, .. } => {
                let is_fixed = cells.is_none() || self.world.turned_by(*written_at).is_some();
                if is_fixed { Some(()) } else { None }
            }
            SetSymbol { .. } | Swap(..) | Cycle { .. } | Remove(_) | Add { .. } => None,
            Let(binding) | Declare(binding) => {
                self.locals[binding.local] = self.expr(&binding.value)?;
                Some(())
            }
            // A `var` keeps its first dependence, so a loop need be checked only once.
            SetLocal(binding) => match self.locals[binding.local] {
                // An assignment lists a set, and then no look at it would be noted.
                OfTiles => None,
                kept @ (Free | Near) => self.expect(&binding.value, kept),
            },
            Try { body, otherwise } => {
                self.block(body)?;
                self.block(otherwise)
            }
            If { condition, then, otherwise } => {
                self.expect(condition, Free)?;
                self.block(then)?;
                self.block(otherwise)
            }
            For { each, filter, body } => {
                self.bind_each(each)?;
                self.expect_free(filter)?;
                self.block(body)
            }
            Repeat { times: head, body } | While { condition: head, body } => {
                self.expect(head, Free)?;
                self.block(body)
            }
            With { args, body } => {
                self.bind_args(args)?;
                self.block(body)
            }
            // A step looks only at the cells beside the piece.
            Step { piece, dir, pushing, .. } => {
                self.expect_free([piece, dir])?;
                pushing.as_ref().map_or(Some(()), |pushing| self.pushing(pushing))
            }
            // With one piece, the test at the end always passes.
            Together(body) => self.block(body),
            Face { .. }
            | Assign { .. }
            | Include { .. }
            | AssignEntry { .. }
            | IncludeEntry { .. }
            | Require(_)
            | Break => self.expect_free_operands(Node::Stmt(stmt)),
        }
    }

    fn pushing(&mut self, pushing: &Pushing) -> Option<()> {
        for pick in &pushing.picks {
            self.bind_each(&pick.each)?;
            self.expect_free(&pick.filter)?;
        }
        if let Some(barrier) = &pushing.barrier {
            self.locals[barrier.cell] = Near;
            self.locals[barrier.dir] = Free;
            self.expect(&barrier.is_shut, Free)?;
        }
        Some(())
    }

    fn expr(&mut self, expr: &Expr) -> Option<Dependence> {
        use ExprKind::*;
        match &expr.kind {
            Local(local) => return Some(self.locals[*local]),
            Tiles(_) => return Some(OfTiles),
            Reduce(_, operand) | Strict(operand) => return self.expr(operand),
            With { args, body } => {
                self.bind_args(args)?;
                return self.expr(body);
            }
            Do { body, result } => {
                self.block(body)?;
                return self.expr(result);
            }
            Covered(_)
            | CoveredByName(_)
            | CellsOf(_)
            | PlacesOf(_)
            | Reach { .. }
            | Way { .. }
            | Ray { .. }
            | Region(_) => return None,
            Field(self::Field::Cell, piece) => {
                self.expect(piece, Free)?;
                return Some(Near);
            }
            Binary(op, a, b) => return of_binary(*op, self.expr(a)?, self.expr(b)?),
            Union(a, b) | Difference(a, b) => return self.alike(a, b),
            If { condition, then, otherwise } => {
                self.expect(condition, Free)?;
                return self.alike(then, otherwise);
            }

            // The rest are free, if their operands allow them at all.
            SymbolAt(cell) | Attribute { cell, .. } => self.expect(cell, Near)?,
            // A group has no member but the piece, if that.
            In { member, set } if matches!(set.kind, Covered(_)) => self.expect(member, Near)?,
            In { member, set } => match (self.expr(member)?, self.expr(set)?) {
                (Near, OfTiles) | (Free, Free) => {}
                _ => return None,
            },
            Size(set) => {
                self.expr(set)?;
            }
            Quantify { each, body, .. } => {
                self.bind_each(each)?;
                self.expect(body, Free)?;
            }
            Collect { each, filter, value } => {
                self.bind_each(each)?;
                self.expect_free(filter)?;
                self.expect(value, Free)?;
            }
            Field(
                self::Field::Heading | self::Field::Name | self::Field::Width | self::Field::Height,
                _,
            )
            | Constant(_)
            | Var(_)
            | Entry(_)
            | IsPresent(_)
            | Piece(_)
            | List(..)
            | Links(_)
            | LinkField(..)
            | Unary(..)
            | And(..)
            | Or(..)
            | CanStep { .. }
            | SetOf(_)
            | Range(..)
            | SameSet(..) => self.expect_free_operands(Node::Expr(expr))?,
        }
        Some(Free)
    }

    /// The dependence of two expressions, which must have the same.
    fn alike(&mut self, a: &Expr, b: &Expr) -> Option<Dependence> {
        let dependence = self.expr(a)?;
        self.expect(b, dependence)?;
        Some(dependence)
    }
}

fn of_binary(op: Binary, a: Dependence, b: Dependence) -> Option<Dependence> {
    match (op, a, b) {
        (_, Free, Free) => Some(Free),
        (Binary::Add, Free, Near) | (Binary::Add | Binary::Subtract, Near, Free) => Some(Near),
        // The piece's cell cancels out.
        (Binary::Subtract | Binary::Equal | Binary::Distance, Near, Near) => Some(Free),
        _ => None,
    }
}
