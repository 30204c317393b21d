//! The outlook of each kind of expression.

use super::assessor::Assessor;
use super::extent::{Extent, Outlook, Risks, SAFE_MAGNITUDE};
use crate::compile::normal::{Expr, ExprKind};
use crate::language::eval::VALUES_IN_A_ROUND;
use crate::language::model::{Field, LinkField, Set, Type};

/// Of a larger expression nothing is known. Nested ones are assessed again for each that holds
/// them, so this keeps the work in proportion to the size of the rules.
const LARGEST_ASSESSED: usize = 4096;

impl Assessor<'_> {
    /// Assesses an expression whose value must not be a piece that has been removed.
    pub(super) fn present(&mut self, expr: &Expr, risks: &mut Risks) -> Extent {
        let extent = self.expr(expr, risks);
        risks.may_fault |= expr.ty == Type::Piece && self.may_lack_pieces && !extent.is_present;
        extent
    }

    /// Adds the risks of an expression to `risks`, and gives its extent.
    #[expect(clippy::too_many_lines, reason = "it is one table, with a row for each kind")]
    pub(super) fn expr(&mut self, expr: &Expr, risks: &mut Risks) -> Extent {
        use ExprKind::*;
        if expr.size > LARGEST_ASSESSED {
            risks.include(Risks::ANY);
            return Extent::UNKNOWN;
        }
        match &expr.kind {
            Constant(value) => Extent::of_value(value),
            Local(local) => self.locals[*local],
            Var(var) => self.variable(*var),
            Entry(entry) => self.entry(entry, risks),
            Piece(body) => Extent::of_body(&self.level.bodies[*body]),
            Tiles(_) | Covered(_) | CoveredByName(_) => self.on_board(),
            IsPresent(piece) => {
                self.expr(piece, risks);
                Extent::natural(1)
            }
            Strict(operand) => {
                let Outlook { risks: own, extent } = self.assess(operand);
                let may_fault = own.may_fault || own.may_refuse;
                risks.include(Risks { may_refuse: false, may_fault, ..own });
                extent
            }
            With { args, body } => {
                let extents: Vec<Extent> =
                    args.iter().map(|arg| self.expr(&arg.value, risks)).collect();
                for (arg, extent) in args.iter().zip(extents) {
                    self.locals[arg.local] = extent;
                }
                self.expr(body, risks)
            }
            Do { body, result } => self.statements(body, result, risks),
            Reduce(_, cell) => self.expr(cell, risks).or(self.on_board().member()),
            Unary(op, a) => self.unary(*op, a, risks),
            Binary(op, a, b) => self.binary(*op, a, b, risks),
            And(a, b)
            | Or(a, b)
            | In { member: a, set: b }
            | SameSet(a, b)
            | Way { cell: a, dir: b } => {
                self.expr(a, risks);
                self.expr(b, risks);
                Extent::natural(1)
            }
            If { condition, then, otherwise } => {
                self.expr(condition, risks);
                self.expr(then, risks).or(self.expr(otherwise, risks))
            }
            Field(field, piece) => {
                self.present(piece, risks);
                risks.may_fault |= *field == self::Field::Heading;
                self.on_board().member()
            }
            CellsOf(piece) | PlacesOf(piece) => {
                self.present(piece, risks);
                self.on_board()
            }
            Reach { piece, barrier, .. } => {
                self.present(piece, risks);
                self.barrier(barrier.as_ref(), risks);
                self.on_board()
            }
            Ray { cell, dir, barrier } => {
                self.expr(cell, risks);
                self.expr(dir, risks);
                self.barrier(barrier.as_ref(), risks);
                // The board may lack the direction.
                risks.may_fault = true;
                risks.rounds = risks
                    .rounds
                    .saturating_add(self.on_board().members / VALUES_IN_A_ROUND);
                self.on_board()
            }
            Region(region) => self.region(region, risks),
            SymbolAt(cell) => {
                self.expr(cell, risks);
                risks.may_refuse = true;
                Extent::natural(0)
            }
            Attribute { tag, cell } => {
                self.expr(cell, risks);
                let attribute = self.attribute(*tag);
                risks.include(attribute.risks);
                attribute.extent
            }
            LinkField(self::LinkField::Attribute(_), link) => {
                self.expr(link, risks);
                risks.may_fault = true;
                Extent::UNKNOWN
            }
            LinkField(_, link) => {
                self.expr(link, risks);
                self.on_board().member()
            }
            Links(from) => {
                if let Some(cell) = from {
                    self.expr(cell, risks);
                }
                Extent { members: self.level.links.all.len() as u64, ..Extent::EMPTY }
            }
            CanStep { piece, dir, .. } => {
                self.present(piece, risks);
                self.expr(dir, risks);
                Extent::natural(1)
            }
            SetOf(members) => {
                let extents = members.iter().map(|member| self.present(member, risks));
                extents.fold(Extent::EMPTY, Extent::joined)
            }
            Range(first, last) => self.range(first, last, risks),
            Union(a, b) | Difference(a, b) => {
                let both = self.expr(a, risks).joined(self.expr(b, risks));
                risks.may_fault |= both.members > Set::MAX_LISTED;
                both
            }
            Size(members) => {
                let count = self.expr(members, risks).members;
                risks.may_fault |= count > SAFE_MAGNITUDE;
                Extent::natural(count)
            }
            Quantify { quantifier, each, body } => self.quantify(*quantifier, each, body, risks),
            Collect { each, filter, value } => self.collect(each, filter.as_ref(), value, risks),
            List(op, operands) => self.list_op(*op, operands, risks),
        }
    }
}
