//! Symbolic expressions.

use std::rc::Rc;

use super::sets::MOST_MEMBERS;
use super::state::{NO_HEADING, heading_term};
use super::translator::{Local, Reachable, Translator, Unreachable};
use super::value::{Point, SetVal, Val, decode, dir_of, turn_of};
use crate::compile::task::interval;
use crate::compile::task::{Arith, Term};
use crate::language::eval::unary;
use crate::language::model::{
    Binary, Expr, ExprKind, Field, LinkField, Numbering, Scalar, Turn, Type, Unary, Value,
};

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
            ExprKind::Constant(Value::List(list)) => {
                let members =
                    list.iter().map(|&value| (Term::TRUE, self.constant(value))).collect();
                self.list_of(members)
            }
            ExprKind::Piece(body) => self.constant(Scalar::Piece(*body, 0)),
            ExprKind::Local(index) => self.local(*index),
            ExprKind::Var(var) => self.variable(*var)?,
            ExprKind::Rows => Val::Number(Term::Const(level.board.topology.rows as i64)),
            ExprKind::Cols => Val::Number(Term::Const(level.board.topology.cols as i64)),
            ExprKind::Call { def, args } => {
                self.call(args, |this| this.value(&level.rules.defs[*def].body))?
            }
            ExprKind::Floors => Val::Number(Term::Const(level.board.topology.floors as i64)),
            // Its locals go with the frame of its call.
            ExprKind::Do { body, result } => {
                self.statements(body).and_then(|()| self.value(result))?
            }
            ExprKind::Reduce(how, cell) => {
                let cell = self.value(cell)?.point();
                Val::Point(self.reduced(cell, *how))
            }
            ExprKind::Unary(op, operand) => {
                let a = self.value(operand)?;
                self.unary(*op, a, &operand.ty)?
            }
            ExprKind::Binary(op, left, right) => {
                let a = self.value(left)?;
                let b = self.value(right)?;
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
                let piece = self.piece(piece)?;
                let dir = self.value(dir)?.term();
                Val::Flag(self.can_step(&piece, dir))
            }
            ExprKind::Reach(piece) => {
                let piece = self.piece(piece)?;
                Val::Set(self.reach(&piece)?)
            }
            ExprKind::In { member, set } => {
                let (value, set) = match (self.value(member)?, self.value(set)?) {
                    (value, Val::List(list)) => (value, Rc::new(SetVal::Few(list.members()))),
                    (value, set) => (value, set.set()),
                };
                Val::Flag(self.contains(&set, &value, &member.ty))
            }
            ExprKind::SameSet(a, b) => {
                let ty = a.ty.join(&b.ty).unwrap_or(Type::Never);
                let a = self.set(a)?;
                let b = self.set(b)?;
                Val::Flag(self.are_same(a, b, ty.member())?)
            }
            ExprKind::Size(set) => {
                let members = self.value(set)?;
                Val::Number(if let Val::List(list) = members {
                    list.len
                } else {
                    self.size(&members.set(), set.ty.member())?
                })
            }
            ExprKind::Quantify { quantifier, domain, body } => {
                self.quantify(*quantifier, domain, body)?
            }
            ExprKind::Collect { domain, filter, value } => {
                self.collect((domain, filter.as_deref(), value), expr.ty.is_list())?
            }
            ExprKind::List(op, operands) => self.list_op(*op, operands)?,
            ExprKind::Links(None) => SetVal::Known(level.links.as_set()).into(),
            ExprKind::Links(Some(cell)) => {
                let cell = self.value(cell)?.point();
                SetVal::Leaving(self.padded_number(cell)).into()
            }
            ExprKind::LinkField(field, link) => self.link_field(*field, link)?,
            ExprKind::Tiles(set) => SetVal::Tiles(*set, self.chunks()).into(),
            ExprKind::Union(a, b) => {
                SetVal::Union(self.operand_set(a)?, self.operand_set(b)?).into()
            }
            ExprKind::Difference(a, b) => {
                SetVal::Difference(self.operand_set(a)?, self.set(b)?).into()
            }
            ExprKind::Covered(group) => {
                let members: Vec<_> =
                    level.members(*group).map(|body| (Term::TRUE, body)).collect();
                self.covered(&members).into()
            }
            ExprKind::CellsOf(piece) => {
                let piece = self.piece(piece)?;
                self.covered(&piece).into()
            }
            ExprKind::PlacesOf(pieces) => {
                let pieces = self.set(pieces)?;
                self.places_of(&pieces)?.into()
            }
            ExprKind::SetOf(members) => {
                let members = members.iter().map(|member| Ok((Term::TRUE, self.present(member)?)));
                SetVal::Few(members.collect::<Reachable<_>>()?).into()
            }
            ExprKind::Range(first, last) => {
                let low = self.value(first)?.term();
                let high = self.value(last)?.term();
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
        let args = args
            .iter()
            .map(|arg| self.value(arg))
            .collect::<Reachable<Vec<_>>>()?;
        let caller = self.scope();
        self.frame = self.locals.len();
        self.locals.extend(args.into_iter().map(Local::Fixed));
        let result = body(self);
        self.return_to(caller);
        result
    }

    fn link_field(&mut self, field: LinkField, link: &Expr) -> Reachable<Val> {
        let link = self.value(link)?.term();
        let links = &self.level.links.all;
        let of = |link: i64| {
            let link = links.get(link as usize)?;
            match field {
                LinkField::From => Some(Value::Scalar(Scalar::Cell(link.from))),
                LinkField::To => Some(Value::Scalar(Scalar::Cell(link.to))),
                LinkField::Attribute(tag) => link.attribute(tag).cloned(),
            }
        };
        let has_it = self.circuit.test(link, |link| of(link).is_some());
        self.require_or_fall_back(has_it)?;
        let mut values = Numbering::default();
        let index = self
            .circuit
            .map(link, |link| of(link).map_or(0, |value| values.number(value) as i64));
        self.one_of(index, values)
    }

    fn piece_field(&mut self, field: Field, piece: &Expr) -> Reachable<Val> {
        let piece = self.piece(piece)?;
        let bodies = &self.level.bodies;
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

    /// `ty` is that of the operand.
    fn unary(&mut self, op: Unary, a: Val, ty: &Type) -> Reachable<Val> {
        Ok(Val::Number(match op {
            Unary::Not => return Ok(Val::Flag(self.circuit.not(a.term()))),
            Unary::Negate => {
                return Ok(self.by_parts(Arith::Multiply, a, Val::Number(Term::Const(-1))));
            }
            Unary::Offset => return Ok(Val::Point(self.offset(a.term()))),
            Unary::Abs => self.circuit.abs(a.term()),
            Unary::Floor => self.absolute(a.point()).floor,
            Unary::Sign => {
                let capped = self.circuit.arith_by(Arith::Min, a.term(), 1);
                self.circuit.arith_by(Arith::Max, capped, -1)
            }
            Unary::Row => self.absolute(a.point()).row,
            Unary::Col => self.absolute(a.point()).col,
            Unary::Number
            | Unary::Spelling
            | Unary::Lower
            | Unary::Upper
            | Unary::NextDir
            | Unary::NextValue(_) => self.as_the_evaluator_does(op, a.term(), ty)?,
        }))
    }

    /// A table of a function, for an operand that has few values.
    fn as_the_evaluator_does(&mut self, op: Unary, a: Term, ty: &Type) -> Reachable<Term> {
        if op == Unary::Spelling && interval::len(self.circuit.interval(a)) > MOST_MEMBERS {
            return self.give_up();
        }
        let lattice = self.lattice();
        let operands = self.circuit.values(a);
        let result = |&a: &i64| {
            Some(
                self.constant(unary(lattice, op, decode(&self.symbols, ty, a)).ok()?)
                    .term(),
            )
        };
        let results: Vec<Option<Term>> = operands.iter().map(result).collect();
        let result = |a| results[operands.binary_search(&a).ok()?];
        let has_value = self.circuit.test(a, |a| result(a).is_some());
        self.require_or_fall_back(has_value)?;
        let any = results.iter().flatten().next().copied();
        Ok(self
            .circuit
            .map(a, |a| if let Some(Term::Const(value)) = result(a).or(any) { value } else { 0 }))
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
            Binary::Distance => Val::Number(self.distance(a, b)),
            Binary::MakeCell => Val::Point(Point::of([Term::ZERO, a.term(), b.term()])),
            Binary::OnFloor => Val::Point(Point { floor: a.term(), ..self.absolute(b.point()) }),
            Binary::Turned => {
                let lattice = self.lattice();
                let turns = Turn::ALL.len() as i64;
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
