//! Gives each expression its formula.

use super::finder::SiteFinder;
use crate::compile::analysis::changes::formula::{Formula, FormulaId};
use crate::compile::analysis::changes::holders::holder_of_family;
use crate::compile::normal::{Binder, Expr, ExprKind};
use crate::language::model::{
    Binary, Field, ListOp, Quantifier, Reduction, Scalar, TileSet, Unary, Value,
};

impl SiteFinder<'_> {
    #[expect(clippy::too_many_lines, reason = "it has one arm for each kind of expression")]
    pub(super) fn formula(&mut self, expr: &Expr) -> FormulaId {
        use ExprKind::*;
        let formula = match &expr.kind {
            Constant(value) => Formula::Constant(value.clone()),
            Local(local) => return self.locals[*local].value,
            Var(var) => Formula::Variable(*var, self.versions.variables),
            Entry(entry) => {
                return self.fresh(Formula::Held(holder_of_family(self.level, entry.family)));
            }
            Strict(operand) => return self.formula(operand),
            Piece(body) => return self.constant(Scalar::Piece(*body, 0)),
            Tiles(set) => return self.tiles(*set),
            With { args, body } => {
                self.bind_args(args);
                return self.formula(body);
            }
            Do { body, result } => {
                self.block(body);
                return self.formula(result);
            }
            Reduce(how, cell) => Formula::Reduce(*how, self.formula(cell)),
            Unary(op, a) => Formula::Unary(*op, self.formula(a)),
            Binary(op, a, b) => Formula::Binary(*op, self.formula(a), self.formula(b)),
            And(a, b) => Formula::If {
                condition: self.formula(a),
                then: self.arm(b),
                otherwise: self.constant(Scalar::Bool(false)),
            },
            Or(a, b) => Formula::If {
                condition: self.formula(a),
                then: self.constant(Scalar::Bool(true)),
                otherwise: self.arm(b),
            },
            If { condition, then, otherwise } => Formula::If {
                condition: self.formula(condition),
                then: self.arm(then),
                otherwise: self.arm(otherwise),
            },
            Field(field, piece) => return self.field(*field, piece),
            SymbolAt(cell) => Formula::SymbolAt(self.formula(cell), self.versions.tiles),
            Attribute { tag, cell } => {
                // Both only grow, so their sum changes whenever either does.
                let version = self.versions.tiles + self.versions.angles;
                Formula::Attribute { tag: *tag, cell: self.formula(cell), version }
            }
            LinkField(field, link) => Formula::OfLink(*field, self.formula(link)),
            Range(a, b) => Formula::Range(self.formula(a), self.formula(b)),
            Union(a, b) => Formula::Union(self.formula(a), self.formula(b)),
            Difference(a, b) => Formula::Difference(self.formula(a), self.formula(b)),
            In { member, set } => {
                Formula::In { member: self.formula(member), set: self.formula(set) }
            }
            Covered(_)
            | CoveredByName(_)
            | CellsOf(_)
            | PlacesOf(_)
            | Reach { .. }
            | Ray { .. } => {
                let open = self.tiles(TileSet::Open);
                return self.holding(vec![open]);
            }
            Region(region) => {
                let seeds = self.formula(&region.seeds);
                let open = self.tiles(TileSet::Open);
                return self.holding(vec![seeds, open]);
            }
            Links(_) => {
                let all = self.numbered(Formula::Constant(Value::Set(self.level.links.as_set())));
                return self.holding(vec![all]);
            }
            SetOf(members) => return self.holding_all(members),
            List(op, operands) => return self.list(*op, operands),
            Collect { each, filter, value } => {
                return self.scoped(|this| this.collection(each, filter.as_ref(), value));
            }
            Quantify { quantifier: Quantifier::First, each, body } => {
                let first = self.bind_each(each);
                self.require(body);
                return first;
            }
            Quantify { .. }
            | CanStep { .. }
            | Way { .. }
            | IsPresent(_)
            | SameSet(..)
            | Size(_) => {
                return self.fresh(Formula::Unknown);
            }
        };
        self.numbered(formula)
    }

    fn collection(&mut self, each: &Binder, filter: Option<&Expr>, value: &Expr) -> FormulaId {
        self.bind_each(each);
        let member = self.formula(value);
        let all = self.holding(vec![member]);
        // No way ends on a wall, so the walls beside `around` need no room for other tiles.
        if filter.is_some_and(|filter| self.requires_way_to(filter, member)) {
            let walls = self.tiles(TileSet::Walls);
            return self.numbered(Formula::Difference(all, walls));
        }
        all
    }

    /// Whether a condition holds only if some way ends on a cell.
    fn requires_way_to(&mut self, condition: &Expr, end: FormulaId) -> bool {
        if let ExprKind::And(first, _) = &condition.kind {
            return self.requires_way_to(first, end);
        }
        let ExprKind::Way { cell, dir } = &condition.kind else { return false };
        let cell = self.formula(cell);
        let dir = self.formula(dir);
        let offset = self.numbered(Formula::Unary(Unary::Offset, dir));
        let mut neighbour = self.numbered(Formula::Binary(Binary::Add, cell, offset));
        if self.level.rules.wrap.joins_edges() {
            neighbour = self.numbered(Formula::Reduce(Reduction::OntoBoard, neighbour));
        }
        neighbour == end
    }

    /// The formula of an operand that may not be worked out.
    fn arm(&mut self, expr: &Expr) -> FormulaId {
        self.scoped(|this| this.formula(expr))
    }

    fn field(&mut self, field: Field, piece: &Expr) -> FormulaId {
        let formula = Formula::OfPiece(field, self.formula(piece), self.versions.pieces);
        let value = self.numbered(formula);
        // No piece is ever on a wall.
        if field == Field::Cell {
            let open = self.tiles(TileSet::Open);
            self.note_membership(value, open);
        }
        value
    }

    /// Two such sets may differ even if their parts are the same, so each is fresh.
    fn holding(&mut self, parts: Vec<FormulaId>) -> FormulaId {
        self.fresh(Formula::Holding(parts))
    }

    fn holding_all<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> FormulaId {
        let parts = parts.into_iter().map(|part| self.formula(part)).collect();
        self.holding(parts)
    }

    fn list(&mut self, op: ListOp, operands: &[Expr]) -> FormulaId {
        match op {
            ListOp::Of | ListOp::Join => self.holding_all(operands),
            ListOp::Reverse | ListOp::Distinct | ListOp::Slice => self.holding_all([&operands[0]]),
            ListOp::Replace => self.holding_all([&operands[0], &operands[2]]),
            ListOp::Index => {
                let list = self.formula(&operands[0]);
                self.member_of(list)
            }
            ListOp::Same => self.fresh(Formula::Unknown),
        }
    }
}
