//! Expressions whose value is a set.

use foldhash::HashMap;

use super::assembler::ESCAPE;
use super::generator::Generator;
use super::located::{Located, SetRecipe};
use super::tables::{LevelTable, words_of};
use crate::compile::bytecode::plan::Gathering;
use crate::compile::bytecode::program::{Opcode, Register};
use crate::compile::bytecode::word::{self, DataWord};
use crate::compile::normal::{Expr, ExprKind};
use crate::language::model::{ListOp, Type, Value};

impl<'f> Generator<'f> {
    pub fn set(&mut self, expr: &'f Expr) -> SetRecipe {
        let Some(memo) = self.memo_for(expr) else { return self.set_afresh(expr) };
        SetRecipe::Listed(self.remembered(memo, |this| {
            let set = this.set_afresh(expr);
            this.list_set(&set)
        }))
    }

    /// The members of a set, without the pieces that have been removed since it was made.
    pub fn listed(&mut self, expr: &'f Expr) -> Register {
        let set = self.set(expr);
        self.list_present(&set, &expr.ty)
    }

    /// As `listed`, for the recipe of a set of this type.
    pub fn list_present(&mut self, set: &SetRecipe, ty: &Type) -> Register {
        let depth = self.code.depth();
        let list = self.list_set(set);
        if *ty.member() != Type::Piece || !self.assessor.may_lack_pieces {
            return list;
        }
        let list = self.code.own_list(list, depth);
        self.code.emit(Opcode::KeepPresent { list });
        list
    }

    fn set_afresh(&mut self, expr: &'f Expr) -> SetRecipe {
        match &expr.kind {
            ExprKind::Tiles(tiles) => SetRecipe::Tiles(*tiles),
            ExprKind::Covered(group) => SetRecipe::Covered(*group),
            ExprKind::CoveredByName(name) => SetRecipe::CoveredByName(*name),
            ExprKind::Var(var) => SetRecipe::Variable(self.variable(*var)),
            ExprKind::Entry(entry) => SetRecipe::Variable(self.entry(entry)),
            ExprKind::Strict(operand) => self.refusing_to(ESCAPE, |this| this.set(operand)),
            ExprKind::Local(local) => match self.locals.get(local) {
                Some(Located::Set(set)) => set.clone(),
                _ => SetRecipe::Listed(self.escape()),
            },
            ExprKind::Constant(Value::Set(set)) if let Some((first, last)) = set.as_ints() => {
                let first = self.code.constant(first);
                SetRecipe::Numbers { first, last: self.code.constant(last) }
            }
            ExprKind::Range(first, last) if *expr.ty.member() == Type::Int => {
                let first = self.scalar(first);
                SetRecipe::Numbers { first, last: self.scalar(last) }
            }
            ExprKind::SetOf(members) => {
                SetRecipe::Few(members.iter().map(|member| self.present(member)).collect())
            }
            ExprKind::Union(a, b) | ExprKind::Difference(a, b) => {
                let first = self.set(a);
                let second = self.set(b);
                let sets = self.pair(first, second);
                let is_union = matches!(expr.kind, ExprKind::Union(..));
                if is_union { SetRecipe::Union(sets) } else { SetRecipe::Difference(sets) }
            }
            ExprKind::If { condition, then, otherwise } => self.either(condition, then, otherwise),
            ExprKind::With { args, body } => {
                self.bind_arguments(args);
                self.set(body)
            }
            ExprKind::Do { body, result } if let Some(gathering) = Gathering::of(body, result) => {
                SetRecipe::Listed(self.gather(&gathering))
            }
            ExprKind::Do { body, result } => {
                self.statements(body);
                self.set(result)
            }
            _ => SetRecipe::Listed(self.listed_set(expr)),
        }
    }

    fn either(&mut self, condition: &'f Expr, then: &'f Expr, otherwise: &'f Expr) -> SetRecipe {
        let flag = self.scalar(condition);
        let second_branch = self.code.label();
        let end = self.code.label();
        self.jump_if_flag(flag, false, second_branch);
        let first = self.set(then);
        self.code.jump(end);
        self.code.place(second_branch);
        let second = self.set(otherwise);
        self.code.place(end);
        SetRecipe::Either { flag, sets: self.pair(first, second) }
    }

    /// The sets that are made as lists.
    fn listed_set(&mut self, expr: &'f Expr) -> Register {
        let depth = self.code.depth();
        let list = match &expr.kind {
            ExprKind::Constant(set) => return self.constant_collection(set),
            ExprKind::Attribute { .. } | ExprKind::LinkField(..) => {
                return self.scalar_afresh(expr);
            }
            ExprKind::Links(from) => return self.links(from.as_ref()),
            ExprKind::Reach { piece, solids, barrier } => {
                self.reach(piece, *solids, barrier.as_ref())
            }
            ExprKind::Region(region) => self.region(region),
            ExprKind::CellsOf(piece) => {
                let piece = self.present(piece);
                let list = self.code.empty_scratch_list();
                self.code.emit(Opcode::PushCells { list, piece });
                list
            }
            ExprKind::PlacesOf(pieces) => {
                let pieces = self.listed(pieces);
                let list = self.code.empty_scratch_list();
                self.loop_over_list(pieces, |this, piece, _| {
                    let value = this.code.scratch();
                    this.code.emit(Opcode::CellOf { to: value, piece });
                    this.code.emit(Opcode::PushValue { list, value });
                });
                list
            }
            ExprKind::Range(first, last) => {
                let first = self.scalar(first);
                let last = self.scalar(last);
                let list = self.code.scratch_list();
                self.code.emit(Opcode::ListSymbols { list, first, last });
                list
            }
            ExprKind::Collect { each, filter, value } => self.collect(each, filter.as_ref(), value),
            ExprKind::List(ListOp::Distinct, operands) => {
                let values = self.list(&operands[0]);
                self.code.own_list(values, depth)
            }
            _ => return self.without_value(expr),
        };
        self.code.emit(Opcode::Distinct { list });
        list
    }

    /// An expression that stands for a set or a list, but never has a value.
    pub fn without_value(&mut self, expr: &'f Expr) -> Register {
        self.scalar(expr);
        self.escape()
    }

    pub fn constant_collection(&mut self, collection: &Value) -> Register {
        match words_of(collection) {
            Some(words) => self.code.constant_list(words),
            None => self.escape(),
        }
    }

    /// All links, or those that leave a cell.
    fn links(&mut self, from: Option<&'f Expr>) -> Register {
        let Some(from) = from else { return self.table(LevelTable::Links) };
        if self.code.bytecode.links.is_empty() {
            let mut by_start: HashMap<DataWord, Vec<DataWord>> = HashMap::default();
            for (link, number) in self.level.links.all.iter().zip(0..) {
                by_start.entry(word::near_cell(link.from)).or_default().push(number);
            }
            for (cell, links) in by_start {
                let list = self.code.list_number(links);
                self.code.bytecode.links.insert(cell, list);
            }
        }
        let cell = self.scalar(from);
        let to = self.code.scratch();
        self.code.emit(Opcode::LinksFrom { to, cell });
        to
    }
}
