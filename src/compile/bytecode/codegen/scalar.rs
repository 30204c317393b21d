//! Expressions whose value is neither a set nor a list.

use super::assembler::ESCAPE;
use super::generator::Generator;
use super::located::{Located, SetRecipe};
use super::tables::LevelTable;
use crate::compile::bytecode::program::{Function, Opcode, Register};
use crate::compile::bytecode::word;
use crate::compile::normal::{Expr, ExprKind};
use crate::language::eval::{binary, unary};
use crate::language::model::{Binary, Field, ListOp, Quantifier, Scalar, Type, Unary, Value};

impl<'f> Generator<'f> {
    /// The register that holds an expression's value. It must not be written unless it is owned.
    pub fn scalar(&mut self, expr: &'f Expr) -> Register {
        match self.memo_for(expr) {
            Some(memo) => self.remembered(memo, |this| this.scalar_afresh(expr)),
            None => self.scalar_afresh(expr),
        }
    }

    /// As `scalar`, but a piece that has been removed is an error.
    pub fn present(&mut self, expr: &'f Expr) -> Register {
        let piece = self.scalar(expr);
        if expr.ty == Type::Piece && !self.assessor.is_present(expr) {
            self.code
                .emit_to(Opcode::JumpIfPresent { piece, wanted: false }, ESCAPE);
        }
        piece
    }

    /// As `scalar`, with no memo for the whole.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn scalar_afresh(&mut self, expr: &'f Expr) -> Register {
        use ExprKind::*;
        match &expr.kind {
            Constant(Value::Scalar(value)) => self.constant(*value),
            Piece(body) => self.constant(Scalar::Piece(*body, 0)),
            Local(local) => match self.locals.get(local) {
                Some(&Located::Scalar(register)) => register,
                _ => self.escape(),
            },
            Var(var) => self.load(|this| this.variable(*var)),
            Entry(entry) => self.load(|this| this.entry(entry)),
            Strict(operand) => self.refusing_to(ESCAPE, |this| this.scalar(operand)),
            With { args, body } => {
                self.bind_arguments(args);
                self.scalar(body)
            }
            Do { body, result } => {
                self.statements(body);
                self.scalar(result)
            }
            If { condition, then, otherwise } => {
                self.choice(condition, [then, otherwise], Self::scalar)
            }
            Reduce(how, cell) => {
                self.of_one(cell, |to, cell| Opcode::Reduce { to, cell, how: *how })
            }
            Unary(self::Unary::Not, _)
            | Binary(self::Binary::Equal | self::Binary::Less | self::Binary::Greater, ..)
            | Quantify { quantifier: Quantifier::Any | Quantifier::All, .. }
            | List(ListOp::Same, _)
            | And(..)
            | Or(..)
            | CanStep { .. }
            | Way { .. }
            | IsPresent(_)
            | In { .. }
            | SameSet(..) => self.flag(|this, if_so| this.jump_afresh(expr, true, if_so)),
            Unary(op, a) => self.unary(*op, a),
            Binary(op, a, b) => self.binary(*op, a, b),
            Field(field, piece) => self.field(*field, piece),
            SymbolAt(cell) => self.look(LevelTable::Symbols, cell),
            Attribute { tag, cell } => self.look(LevelTable::Attribute(*tag), cell),
            LinkField(field, link) => {
                let table = self.table(LevelTable::OfLinks(*field));
                self.of_one(link, |to, index| Opcode::Entry { to, table, index })
            }
            Size(members) => self.size(members),
            Quantify { quantifier, each, body } => self.quantify(*quantifier, each, body),
            List(ListOp::Index, operands) => self.item(&operands[0], &operands[1]),
            // These stand for a scalar only beside something that has no value.
            Constant(_)
            | Tiles(_)
            | Covered(_)
            | CellsOf(_)
            | PlacesOf(_)
            | CoveredByName(_)
            | Reach { .. }
            | Ray { .. }
            | Region(_)
            | SetOf(_)
            | Range(..)
            | Union(..)
            | Difference(..)
            | Collect { .. }
            | List(..)
            | Links(_) => self.escape(),
        }
    }

    /// `if condition then a else b`, where `work_out` gives the register of either branch.
    pub fn choice(
        &mut self,
        condition: &'f Expr,
        [then, otherwise]: [&'f Expr; 2],
        work_out: fn(&mut Self, &'f Expr) -> Register,
    ) -> Register {
        let to = self.code.scratch();
        let second = self.code.label();
        let end = self.code.label();
        self.jump_if(condition, false, second);
        let value = work_out(self, then);
        self.code.copy(to, value);
        self.code.jump(end);
        self.code.place(second);
        let value = work_out(self, otherwise);
        self.code.copy(to, value);
        self.code.place(end);
        to
    }

    /// One instruction, which `opcode` makes of the result's register and the operand's.
    fn of_one(
        &mut self,
        a: &'f Expr,
        opcode: impl FnOnce(Register, Register) -> Opcode,
    ) -> Register {
        let depth = self.code.depth();
        let a = self.scalar(a);
        let to = self.code.result(depth);
        self.emit_refusing(opcode(to, a));
        to
    }

    fn look(&mut self, table: LevelTable, cell: &'f Expr) -> Register {
        let table = self.table(table);
        self.of_one(cell, |to, cell| Opcode::Look { to, table, cell })
    }

    /// The value in a constant register. One that stands for no value has no type either.
    pub fn known_scalar(&self, register: Register, ty: &Type) -> Option<Scalar> {
        let word = self.code.known(register).filter(|_| *ty != Type::Never)?;
        Some(word::decode(ty, word))
    }

    fn unary(&mut self, op: Unary, operand: &'f Expr) -> Register {
        let depth = self.code.depth();
        let a = self.scalar(operand);
        // A loop that is unrolled makes constants of what the normal form could not fold.
        if let Some(known) = self.known_scalar(a, &operand.ty)
            && let Ok(result) = unary(self.level.board.lattice(), op, known)
        {
            return self.constant(result);
        }
        let to = self.code.result(depth);
        let opcode = match op {
            Unary::Row => Opcode::Row { to, cell: a },
            Unary::Col => Opcode::Col { to, cell: a },
            Unary::Offset => Opcode::Entry { to, table: self.table(LevelTable::Offsets), index: a },
            _ => {
                let function = self.function(Function::Unary(op, operand.ty.clone()));
                Opcode::Apply { to, a, b: a, function }
            }
        };
        self.code.emit(opcode);
        to
    }

    pub fn binary(&mut self, op: Binary, left: &'f Expr, right: &'f Expr) -> Register {
        let depth = self.code.depth();
        let a = self.scalar(left);
        let b = self.scalar(right);
        if let Some(first) = self.known_scalar(a, &left.ty)
            && let Some(second) = self.known_scalar(b, &right.ty)
            && let Ok(result) = binary(self.level.board.lattice(), op, first, second)
        {
            return self.constant(result);
        }
        let to = self.code.result(depth);
        let opcode = match (op, &left.ty, &right.ty) {
            (Binary::Add, Type::Int, Type::Int) => Opcode::Add { to, a, b },
            (Binary::Subtract, Type::Int, Type::Int) => Opcode::Subtract { to, a, b },
            (Binary::Multiply, Type::Int, Type::Int) => Opcode::Multiply { to, a, b },
            (Binary::MakeCell, ..) => Opcode::MakeCell { to, row: a, col: b },
            (_, Type::Int, Type::Int) => Opcode::OfNumbers { to, a, b, op },
            (Binary::Distance, ..) => Opcode::Distance { to, a, b },
            (Binary::Add, Type::Cell, Type::Cell) => Opcode::AddCells { to, a, b },
            (Binary::Subtract, Type::Cell, Type::Cell) => Opcode::SubtractCells { to, a, b },
            _ => {
                let function = Function::Binary(op, left.ty.clone(), right.ty.clone());
                Opcode::Apply { to, a, b, function: self.function(function) }
            }
        };
        self.code.emit(opcode);
        to
    }

    fn function(&mut self, function: Function) -> u32 {
        let functions = &mut self.code.bytecode.functions;
        functions.push(function);
        functions.len() as u32 - 1
    }

    fn field(&mut self, field: Field, piece: &'f Expr) -> Register {
        let depth = self.code.depth();
        let piece = self.present(piece);
        let to = self.code.result(depth);
        let opcode = match field {
            Field::Cell => Opcode::CellOf { to, piece },
            Field::Heading => Opcode::HeadingOf { to, piece },
            Field::Name | Field::Width | Field::Height => {
                Opcode::Entry { to, table: self.table(LevelTable::OfBodies(field)), index: piece }
            }
        };
        self.code.emit(opcode);
        to
    }

    fn size(&mut self, members: &'f Expr) -> Register {
        let depth = self.code.depth();
        let list = if members.ty.is_list() {
            self.list(members)
        } else {
            let set = self.set(members);
            if let SetRecipe::Variable(var) = set {
                let to = self.code.result(depth);
                self.code.emit(Opcode::CountMembers { to, var });
                return to;
            }
            self.list_present(&set, &members.ty)
        };
        let to = self.code.result(depth);
        self.code.emit(Opcode::Length { to, list });
        to
    }

    fn item(&mut self, list: &'f Expr, place: &'f Expr) -> Register {
        let depth = self.code.depth();
        let list = self.list(list);
        let place = self.scalar(place);
        let to = self.code.result(depth);
        self.emit_refusing(Opcode::Item { to, list, place });
        to
    }
}
