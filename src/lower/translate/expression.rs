//! Symbolic expressions.

use std::rc::Rc;

use super::state::{NO_HEADING, heading_term};
use super::translator::{Reachable, Translator, Unreachable};
use super::value::{Point, SetVal, Val, decode, dir_of, symbol_number, turn_of};
use crate::eval::unary;
use crate::model::{Binary, Dir, Expr, ExprKind, Field, Lattice, Scalar, Turn, Type, Unary, Value};
use crate::task::{Arith, Term};

impl Translator<'_> {
    pub fn flag(&mut self, condition: &Expr) -> Reachable<Term> {
        Ok(self.value(condition)?.term())
    }

    pub fn set(&mut self, set: &Expr) -> Reachable<Rc<SetVal>> {
        Ok(self.value(set)?.set())
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn value(&mut self, expr: &Expr) -> Reachable<Val> {
        let level = self.level;
        Ok(match &expr.kind {
            ExprKind::Constant(Value::Scalar(scalar)) => self.constant(*scalar),
            ExprKind::Constant(Value::Set(set)) => SetVal::Known(set.clone()).into(),
            ExprKind::Piece(body) => self.constant(Scalar::Piece(*body)),
            ExprKind::Local(index) => self.locals[self.frame + index].clone(),
            ExprKind::Var(var) => self.variable(*var)?,
            ExprKind::Rows => Val::Number(Term::Const(level.board.topology.rows as i64)),
            ExprKind::Cols => Val::Number(Term::Const(level.board.topology.cols as i64)),
            ExprKind::Call { def, args } => {
                self.call(args, |this| this.value(&level.rules.defs[*def].body))?
            }
            ExprKind::Unary(op, a) => {
                let a = self.value(a)?;
                self.unary(*op, a)?
            }
            ExprKind::Binary(op, left, right) => {
                let (a, b) = (self.value(left)?, self.value(right)?);
                self.binary(*op, a, b, &left.ty)?
            }
            ExprKind::And(a, b) => {
                let a = self.flag(a)?;
                let b = self.only_where(a, |this| this.flag(b))?;
                Val::Flag(self.circuit.and(a, b.unwrap_or(Term::FALSE)))
            }
            ExprKind::Or(a, b) => {
                let a = self.flag(a)?;
                let undecided = self.circuit.not(a);
                let b = self.only_where(undecided, |this| this.flag(b))?;
                Val::Flag(self.circuit.or(a, b.unwrap_or(Term::FALSE)))
            }
            ExprKind::If { condition, then, otherwise } => {
                let flag = self.flag(condition)?;
                match self.branch(flag, |this| this.value(then), |this| this.value(otherwise))? {
                    (Some(a), Some(b)) => self.either(flag, a, b),
                    (a, b) => a.or(b).ok_or(Unreachable)?,
                }
            }
            ExprKind::Field(field, piece) => self.piece_field(*field, piece)?,
            ExprKind::SymbolAt(cell) => {
                let cell = self.value(cell)?.point();
                self.symbol_at(cell)?
            }
            ExprKind::Attribute { tag, cell } => {
                let cell = self.value(cell)?.point();
                self.attribute(*tag, cell)?
            }
            ExprKind::CanStep { piece, dir } => {
                let (piece, dir) = (self.value(piece)?.piece(), self.value(dir)?.term());
                Val::Flag(self.can_step(&piece, dir))
            }
            ExprKind::Reach(piece) => {
                let piece = self.value(piece)?.piece();
                Val::Set(self.reach(&piece)?)
            }
            ExprKind::In { member, set } => {
                let (value, set) = (self.value(member)?, self.set(set)?);
                Val::Flag(self.contains(&set, &value, &member.ty))
            }
            ExprKind::SameSet(a, b) => {
                let ty = a.ty.join(&b.ty).unwrap_or(Type::Never);
                let (a, b) = (self.set(a)?, self.set(b)?);
                Val::Flag(self.are_same(a, b, ty.member())?)
            }
            ExprKind::Size(set) => {
                let members = self.set(set)?;
                Val::Number(self.size(&members, set.ty.member())?)
            }
            ExprKind::Quantify { quantifier, domain, condition } => {
                self.quantify(*quantifier, domain, condition, &expr.ty)?
            }
            ExprKind::Tag(tag) => SetVal::Tag(*tag).into(),
            ExprKind::Walls => SetVal::Walls.into(),
            ExprKind::OpenCells => SetVal::Open.into(),
            ExprKind::Union(a, b) => SetVal::Union(self.set(a)?, self.set(b)?).into(),
            ExprKind::Difference(a, b) => SetVal::Difference(self.set(a)?, self.set(b)?).into(),
            ExprKind::Covered(group) => {
                let members: Vec<_> =
                    level.members(*group).map(|body| (Term::TRUE, body)).collect();
                self.covered(&members).into()
            }
            ExprKind::CellsOf(piece) => {
                let piece = self.value(piece)?.piece();
                self.covered(&piece).into()
            }
            ExprKind::PlacesOf(pieces) => {
                let pieces = self.set(pieces)?;
                self.places_of(&pieces)?.into()
            }
            ExprKind::SetOf(members) => {
                let members = members.iter().map(|member| Ok((Term::TRUE, self.value(member)?)));
                SetVal::Few(members.collect::<Reachable<_>>()?).into()
            }
            ExprKind::Range(first, last) => {
                let (low, high) = (self.value(first)?.term(), self.value(last)?.term());
                self.range(low, high, &first.ty)?.into()
            }
        })
    }

    /// Runs the body of a def or action in a frame of its own.
    pub fn call<T>(
        &mut self,
        args: &[Expr],
        body: impl FnOnce(&mut Self) -> Reachable<T>,
    ) -> Reachable<T> {
        self.count_round()?;
        let args = args.iter().map(|arg| self.value(arg)).collect::<Reachable<Vec<_>>>()?;
        let caller = std::mem::replace(&mut self.frame, self.locals.len());
        self.locals.extend(args);
        let result = body(self);
        self.locals.truncate(self.frame);
        self.frame = caller;
        result
    }

    fn piece_field(&mut self, field: Field, piece: &Expr) -> Reachable<Val> {
        let (piece, bodies) = (self.value(piece)?.piece(), &self.level.bodies);
        Ok(match field {
            Field::Cell => Val::Point(self.cell_of(&piece)),
            Field::Heading => {
                let heading = self.read(&piece, heading_term);
                let has_one = self.circuit.less(Term::Const(NO_HEADING), heading);
                self.require_or_fall_back(has_one)?;
                Val::Number(self.circuit.map(heading, |heading| heading.max(0)))
            }
            Field::Name => {
                self.of_piece(&piece, |this, body| this.constant(Scalar::Symbol(bodies[body].name)))
            }
            Field::Width => {
                self.of_piece(&piece, |_, body| Val::Number(Term::Const(bodies[body].width())))
            }
            Field::Height => {
                self.of_piece(&piece, |_, body| Val::Number(Term::Const(bodies[body].height())))
            }
        })
    }

    fn abs(&mut self, number: Term) -> Term {
        let negated = self.circuit.arith(Arith::Subtract, Term::ZERO, number);
        self.circuit.arith(Arith::Max, number, negated)
    }

    fn unary(&mut self, op: Unary, a: Val) -> Reachable<Val> {
        let lattice = self.lattice();
        Ok(Val::Number(match op {
            Unary::Not => return Ok(Val::Flag(self.circuit.not(a.term()))),
            Unary::Negate => {
                return Ok(self.by_parts(Arith::Multiply, a, Val::Number(Term::Const(-1))));
            }
            Unary::Offset => {
                return Ok(
                    self.pick(a.term(), &Dir::ALL.map(|dir| Scalar::Cell(lattice.offset(dir))))
                );
            }
            Unary::Abs => self.abs(a.term()),
            Unary::Sign => {
                let capped = self.circuit.arith_by(Arith::Min, a.term(), 1);
                self.circuit.arith_by(Arith::Max, capped, -1)
            }
            Unary::Row => self.absolute(a.point()).row,
            Unary::Col => self.absolute(a.point()).col,
            Unary::Number | Unary::Lower | Unary::Upper => {
                let has_value = self.circuit.test(a.term(), |a| {
                    unary(lattice, op, decode(&self.symbols, &Type::Symbol, a)).is_ok()
                });
                self.require_or_fall_back(has_value)?;
                self.circuit.map(a.term(), |a| {
                    match unary(lattice, op, decode(&self.symbols, &Type::Symbol, a)) {
                        Ok(Scalar::Symbol(symbol)) => symbol_number(&mut self.symbols, symbol),
                        other => other.map_or(0, Scalar::int),
                    }
                })
            }
        }))
    }

    fn binary(&mut self, op: Binary, a: Val, b: Val, ty: &Type) -> Reachable<Val> {
        Ok(match op {
            Binary::Add => self.by_parts(Arith::Add, a, b),
            Binary::Subtract => self.by_parts(Arith::Subtract, a, b),
            Binary::Multiply => self.by_parts(Arith::Multiply, a, b),
            Binary::Divide | Binary::Remainder => {
                let is_zero = self.circuit.equal(b.term(), Term::ZERO);
                let can_divide = self.circuit.not(is_zero);
                self.require_or_fall_back(can_divide)?;
                self.by_parts(
                    if op == Binary::Divide { Arith::Divide } else { Arith::Remainder },
                    a,
                    b,
                )
            }
            Binary::Min if *ty == Type::Int => self.by_parts(Arith::Min, a, b),
            Binary::Max if *ty == Type::Int => self.by_parts(Arith::Max, a, b),
            Binary::Min | Binary::Max => return self.give_up(),
            Binary::Distance => {
                let Lattice::Square = self.lattice();
                let gap = self.by_parts(Arith::Subtract, a, b).point();
                let gap = self.absolute(gap);
                let (rows, cols) = (self.abs(gap.row), self.abs(gap.col));
                Val::Number(self.circuit.arith(Arith::Add, rows, cols))
            }
            Binary::MakeCell => Val::Point(Point { base: None, row: a.term(), col: b.term() }),
            Binary::Turned => {
                let (lattice, turns) = (self.lattice(), Turn::ALL.len() as i64);
                let row = self.circuit.arith_by(Arith::Multiply, a.term(), turns);
                let both = self.circuit.arith(Arith::Add, row, b.term());
                let turned = |both| lattice.turned(dir_of(both / turns), turn_of(both)) as i64;
                Val::Number(self.circuit.map(both, turned))
            }
            Binary::Equal => Val::Flag(self.equal(&a, &b)),
            Binary::Less => Val::Flag(self.less(a, b, ty)?),
            Binary::Greater => Val::Flag(self.less(b, a, ty)?),
        })
    }

    fn less(&mut self, a: Val, b: Val, ty: &Type) -> Reachable<Term> {
        let (Val::Number(a), Val::Number(b)) = (a, b) else { return self.give_up() };
        let [a, b] = [a, b].map(|number| match ty {
            Type::Symbol => self.circuit.map(number, |number| {
                let symbol = decode(&self.symbols, ty, number).symbol();
                self.symbols.iter().filter(|&&other| other < symbol).count() as i64
            }),
            _ => number,
        });
        Ok(self.circuit.less(a, b))
    }
}
