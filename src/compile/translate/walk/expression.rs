//! Walks expressions.

use std::rc::Rc;

use super::walker::RuleWalker;
use crate::compile::normal::{Binding, Expr, ExprKind, Goal};
use crate::compile::task::Term;
use crate::compile::translate::circuit::{Reachable, Unreachable};
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{
    Guarded, GuardedBodies, GuardedBody, Symbolic, SymbolicCell, SymbolicSet,
};
use crate::language::model::{self, ListOp, Type, Value};

impl<'c> RuleWalker<'c> {
    #[expect(clippy::too_many_lines, reason = "it has one arm for each kind of expression")]
    pub(super) fn value(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<Symbolic> {
        use Symbolic::{Cell, Flag, Number};
        let Self { circuit, level, encoding, motion, collections, operations, .. } = self;
        Ok(match &expr.kind {
            ExprKind::Constant(value) => self.constant(value),
            ExprKind::Piece(body) => encoding.pieces.piece(paths.state(), *body),
            ExprKind::Local(local) => paths.local(*local),
            ExprKind::Var(var) => operations.variables.read(paths.state(), *var)?,
            ExprKind::Entry(entry) => self.read_entry(paths, entry)?,
            // An error in a gate may go unnoticed, so only the evaluator can say that there is one.
            ExprKind::Strict(operand) => paths.speculatively(|paths| self.value(paths, operand))?,
            ExprKind::IsPresent(piece) => {
                let piece = self.value(paths, piece)?;
                Flag(encoding.pieces.is_present(paths.state(), &piece))
            }
            ExprKind::With { args, body } => {
                self.bind_arguments(paths, args)?;
                self.value(paths, body)?
            }
            ExprKind::Do { body, result } => paths.dropping_locals(|paths| {
                self.statements(paths, body)?;
                self.value(paths, result)
            })?,

            ExprKind::And(a, b) => {
                let a = self.term(paths, a)?;
                let b = paths.only_where(a, |paths| self.term(paths, b))?;
                Flag(circuit.and(a, b.unwrap_or(Term::FALSE)))
            }
            ExprKind::Or(a, b) => {
                let a = self.term(paths, a)?;
                let b = paths.only_where(circuit.not(a), |paths| self.term(paths, b))?;
                Flag(circuit.or(a, b.unwrap_or(Term::FALSE)))
            }
            ExprKind::If { condition, then, otherwise } => {
                let holds = self.term(paths, condition)?;
                let arms =
                    paths.branch(holds, then, otherwise, |paths, arm| self.value(paths, arm))?;
                match (arms.then, arms.otherwise) {
                    (Some(a), Some(b)) => encoding.values.selector.select(holds, a, b),
                    (a, b) => a.or(b).ok_or(Unreachable)?,
                }
            }

            ExprKind::Unary(op, operand) => {
                let a = self.value(paths, operand)?;
                operations.functions.unary(paths, *op, &a, &operand.ty)?
            }
            ExprKind::Binary(op, left, right) => {
                let a = self.value(paths, left)?;
                let b = self.value(paths, right)?;
                operations.functions.binary(paths, *op, &a, &b, &left.ty)?
            }
            ExprKind::Reduce(how, cell) => {
                Cell(encoding.values.geometry.reduced(self.cell(paths, cell)?, *how))
            }
            ExprKind::Field(field, piece) => {
                let piece = self.piece(paths, piece)?;
                operations.functions.piece_field(paths, *field, &piece)?
            }
            ExprKind::LinkField(field, link) => {
                let link = self.term(paths, link)?;
                operations.functions.link_field(paths, *field, link)?
            }
            ExprKind::SymbolAt(cell) => {
                let cell = self.cell(paths, cell)?;
                operations.cells.symbol(paths, cell)?
            }
            ExprKind::Attribute { tag, cell } => {
                let cell = self.cell(paths, cell)?;
                operations.cells.attribute(paths, *tag, cell)?
            }
            ExprKind::CanStep { piece, dir, solids } => {
                let piece = self.piece(paths, piece)?;
                let dir = self.term(paths, dir)?;
                Flag(motion.movement.can_step(paths.state(), &piece, dir, *solids))
            }
            ExprKind::Way { cell, dir } => Flag(self.way(paths, cell, dir)?),

            ExprKind::Reach { piece, solids, barrier } => {
                let piece = self.piece(paths, piece)?;
                self.with_barrier(barrier.as_ref(), |barrier| {
                    motion.reachability.reach(paths, &piece, *solids, barrier)
                })?
                .into()
            }
            ExprKind::Ray { cell, dir, barrier } => self.ray(paths, cell, dir, barrier.as_ref())?,
            ExprKind::Region(region) => self.region(paths, region)?,
            ExprKind::Tiles(tiles) => {
                let chunks = paths.state().tile_chunks().into();
                SymbolicSet::Tiles { tiles: *tiles, chunks }.into()
            }
            ExprKind::Covered(group) => {
                let members = level.members(*group).map(GuardedBody::always);
                SymbolicSet::Listed(encoding.pieces.covered_cells(paths.state(), members)).into()
            }
            ExprKind::CoveredByName(name) => {
                let named = operations.cells.bodies_named(*name).map(GuardedBody::always);
                SymbolicSet::Listed(encoding.pieces.covered_cells(paths.state(), named)).into()
            }
            ExprKind::CellsOf(piece) => {
                let piece = self.piece(paths, piece)?;
                SymbolicSet::Listed(encoding.pieces.covered_cells(paths.state(), piece)).into()
            }
            ExprKind::PlacesOf(pieces) => {
                let pieces = self.set(paths, pieces)?;
                collections.listing.places_of(paths.state(), &pieces)?.into()
            }
            ExprKind::Links(None) => SymbolicSet::Known(level.links.as_set()).into(),
            ExprKind::Links(Some(cell)) => {
                let cell = self.cell(paths, cell)?;
                SymbolicSet::LinksFrom(encoding.values.geometry.padded_number(cell)).into()
            }
            ExprKind::SetOf(members) => {
                let member = |member| self.present_value(paths, member).map(Guarded::always);
                SymbolicSet::Listed(members.iter().map(member).collect::<Reachable<_>>()?).into()
            }
            ExprKind::Range(first, last) => {
                let low = self.term(paths, first)?;
                let high = self.term(paths, last)?;
                collections.listing.range(low, high, &first.ty)?.into()
            }
            ExprKind::Union(a, b) => {
                let a = self.listable_set(paths, a)?;
                SymbolicSet::Union(a, self.listable_set(paths, b)?).into()
            }
            ExprKind::Difference(a, b) => {
                let a = self.listable_set(paths, a)?;
                SymbolicSet::Difference(a, self.set(paths, b)?).into()
            }

            ExprKind::In { member, set } => Flag(self.is_in(paths, member, set)?),
            ExprKind::Size(members) => Number(self.size(paths, members)?),
            ExprKind::SameSet(a, b) => {
                let ty = a.ty.join(&b.ty).unwrap_or(Type::Never);
                let a = self.set(paths, a)?;
                let b = self.set(paths, b)?;
                Flag(collections.listing.equal(paths.state(), a, b, ty.member())?)
            }
            ExprKind::List(op, operands) => self.list_op(paths, *op, operands)?,
            ExprKind::Quantify { quantifier, each, body } => {
                self.quantify(paths, *quantifier, each, body)?
            }
            ExprKind::Collect { each, filter, value } => {
                self.comprehension(paths, each, filter.as_ref(), value, &expr.ty)?
            }
        })
    }

    /// An expression that is a number or a flag.
    pub fn term(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<Term> {
        Ok(self.value(paths, expr)?.term())
    }

    pub(super) fn cell(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<SymbolicCell> {
        Ok(self.value(paths, expr)?.cell())
    }

    pub(super) fn piece(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<GuardedBodies> {
        Ok(self.present_value(paths, expr)?.into_bodies())
    }

    /// A value that is about to be used. That is an error if it is a piece that has been removed,
    /// which may only be passed on, or compared with `is`.
    pub(super) fn present_value(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<Symbolic> {
        let value = self.value(paths, expr)?;
        paths.error_unless(self.encoding.pieces.is_present(paths.state(), &value))?;
        Ok(value)
    }

    fn set(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<Rc<SymbolicSet>> {
        Ok(self.value(paths, expr)?.into_set())
    }

    fn listable_set(&self, paths: &mut Paths<'c>, expr: &Expr) -> Reachable<Rc<SymbolicSet>> {
        let set = self.set(paths, expr)?;
        self.collections.listing.check_listable(&set, expr.ty.member())?;
        Ok(set)
    }

    fn constant(&self, value: &Value) -> Symbolic {
        let scalars = self.encoding.values.scalars;
        match value {
            Value::Scalar(scalar) => scalars.constant(*scalar),
            Value::Set(set) => SymbolicSet::Known(set.clone()).into(),
            Value::List(list) => {
                let members = list.iter().map(|&member| Guarded::always(scalars.constant(member)));
                self.collections.lists.of(members.collect()).into()
            }
        }
    }

    /// Binds the arguments of an inlined def or action. All are worked out before any is bound,
    /// since a later one may use the same def.
    pub(super) fn bind_arguments(&self, paths: &mut Paths<'c>, args: &[Binding]) -> Reachable<()> {
        self.circuit.budget.count_round()?;
        let values = args.iter().map(|arg| self.value(paths, &arg.value));
        let values: Vec<Symbolic> = values.collect::<Reachable<_>>()?;
        for (arg, value) in args.iter().zip(values) {
            paths.bind(arg.local, value);
        }
        Ok(())
    }

    fn is_in(&self, paths: &mut Paths<'c>, member: &Expr, collection: &Expr) -> Reachable<Term> {
        let value = self.value(paths, member)?;
        let collection = self.value(paths, collection)?;
        let set = if let Symbolic::List(list) = &collection {
            Rc::new(SymbolicSet::Listed(list.members()))
        } else {
            collection.into_set()
        };
        Ok(self
            .collections
            .membership
            .contains(paths.state(), &set, &value, &member.ty))
    }

    fn size(&self, paths: &mut Paths<'c>, collection: &Expr) -> Reachable<Term> {
        let value = self.value(paths, collection)?;
        if let Symbolic::List(list) = value {
            return Ok(list.len);
        }
        self.collections
            .listing
            .size(paths.state(), &value.into_set(), collection.ty.member())
    }

    fn list_op(&self, paths: &mut Paths<'c>, op: ListOp, operands: &[Expr]) -> Reachable<Symbolic> {
        let lists = self.collections.lists;
        // Each operation goes through the entries of its first operand, which counts as work.
        let first_list = |paths: &mut Paths<'c>| {
            let list = self.value(paths, &operands[0])?.into_list();
            self.circuit.budget.count_rounds(list.entries.len())?;
            Ok(list)
        };
        Ok(match op {
            ListOp::Of => {
                let member = |member| self.value(paths, member).map(Guarded::always);
                lists
                    .of(operands.iter().map(member).collect::<Reachable<_>>()?)
                    .into()
            }
            ListOp::Join => {
                let front = first_list(paths)?;
                lists
                    .join(&front, &self.value(paths, &operands[1])?.into_list())?
                    .into()
            }
            ListOp::Same => {
                let list = first_list(paths)?;
                Symbolic::Flag(lists.equal(&list, &self.value(paths, &operands[1])?.into_list())?)
            }
            ListOp::Reverse => lists.reverse(&*first_list(paths)?).into(),
            ListOp::Distinct => SymbolicSet::Listed(first_list(paths)?.members()).into(),
            ListOp::Slice => {
                let list = first_list(paths)?;
                let first = self.term(paths, &operands[1])?;
                let last = self.term(paths, &operands[2])?;
                lists.slice(&list, first, last).into()
            }
            ListOp::Index => {
                let list = first_list(paths)?;
                let position = self.term(paths, &operands[1])?;
                lists.get(&list, &lists.locate(paths, &list, position)?)?
            }
            ListOp::Replace => {
                let list = first_list(paths)?;
                let position = self.term(paths, &operands[1])?;
                let found = lists.locate(paths, &list, position)?;
                lists.replace(&list, &found, &self.value(paths, &operands[2])?).into()
            }
        })
    }

    /// Whether the state on the current path is a goal.
    pub fn goal(&self, paths: &mut Paths<'c>, goal: &Goal) -> Reachable<Term> {
        match goal {
            Goal::Condition(condition) => self.term(paths, condition),
            Goal::Arrive(target) => {
                // The player is the first body.
                let player = self.encoding.pieces.cell_of(paths.state(), &[GuardedBody::always(0)]);
                let target = self.value(paths, target)?;
                let Symbolic::Set(cells) = &target else {
                    return Ok(self.encoding.values.geometry.equal(player, target.cell()));
                };
                let player = Symbolic::Cell(player);
                Ok(self
                    .collections
                    .membership
                    .contains(paths.state(), cells, &player, &Type::Cell))
            }
            Goal::Picture => {
                let model::Goal::Picture(picture) = &self.level.goal else {
                    unreachable!("the normal form is that of this level")
                };
                self.operations.cells.shows(paths.state(), picture)
            }
        }
    }
}
