//! The functions of scalars: operators, the fields of pieces and links, and sums and extremes.

use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::{EncodingLayer, NO_HEADING};
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{
    Guarded, GuardedBody, MOST_MEMBERS, Symbolic, SymbolicCell, ValueLayer, dir_of, turn_of,
};
use crate::language::eval::unary;
use crate::language::model::{
    Binary, Field, LinkField, Numbering, Scalar, Turn, Type, Unary, Value,
};

/// Applies functions. In each method, `ty` is the type of the first operand.
pub struct ScalarFunctions<'c> {
    circuit: &'c Circuit,
    values: ValueLayer<'c>,
    encoding: &'c EncodingLayer<'c>,
}

impl<'c> ScalarFunctions<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>) -> Self {
        Self { circuit: encoding.values.circuit, values: encoding.values, encoding }
    }

    pub fn unary(
        &self,
        paths: &mut Paths,
        op: Unary,
        a: &Symbolic,
        ty: &Type,
    ) -> Reachable<Symbolic> {
        use Symbolic::{Cell, Flag, Number};
        let circuit = self.circuit;
        let geometry = self.values.geometry;
        Ok(match op {
            Unary::Not => Flag(circuit.not(a.term())),
            Unary::Negate => self.arith(Arith::Multiply, a, &Number(Term::Const(-1))),
            Unary::Abs => Number(circuit.abs(a.term())),
            Unary::Sign => {
                let at_most_one = circuit.arith_by(Arith::Min, a.term(), 1);
                Number(circuit.arith_by(Arith::Max, at_most_one, -1))
            }
            Unary::Offset => Cell(geometry.offset(a.term())),
            Unary::Floor => Number(geometry.absolute(a.cell()).floor),
            Unary::Row => Number(geometry.absolute(a.cell()).row),
            Unary::Col => Number(geometry.absolute(a.cell()).col),
            Unary::Number
            | Unary::Spelling
            | Unary::Lower
            | Unary::Upper
            | Unary::NextDir
            | Unary::NextValue(_) => Number(self.ask_evaluator(paths, op, a.term(), ty)?),
        })
    }

    /// A table of what the evaluator gives for each value that the operand can have.
    fn ask_evaluator(&self, paths: &mut Paths, op: Unary, a: Term, ty: &Type) -> Reachable<Term> {
        let ValueLayer { circuit, geometry, scalars, .. } = self.values;
        // The operands of the others have few values by their types.
        if op == Unary::Spelling && circuit.width(a) > MOST_MEMBERS {
            return circuit.budget.give_up();
        }
        let evaluate = |&operand: &i64| {
            let result = unary(geometry.lattice(), op, scalars.decode(ty, operand)).ok()?;
            Some(circuit.least(scalars.constant(result).term()))
        };
        let operands = circuit.possible_values(a);
        let results: Vec<Option<i64>> = operands.iter().map(evaluate).collect();
        let result_of = |operand| results[operands.binary_search(&operand).ok()?];
        paths.error_unless(circuit.test(a, |operand| result_of(operand).is_some()))?;
        // Where there is no result, one of the others keeps the table's interval narrow.
        let filler = results.iter().flatten().next().copied().unwrap_or(0);
        Ok(circuit.map(a, |operand| result_of(operand).unwrap_or(filler)))
    }

    pub fn binary(
        &self,
        paths: &mut Paths,
        op: Binary,
        a: &Symbolic,
        b: &Symbolic,
        ty: &Type,
    ) -> Reachable<Symbolic> {
        use Symbolic::{Cell, Flag, Number};
        let ValueLayer { circuit, geometry, scalars, .. } = self.values;
        Ok(match op {
            Binary::Add => self.arith(Arith::Add, a, b),
            Binary::Subtract => self.arith(Arith::Subtract, a, b),
            Binary::Multiply => self.arith(Arith::Multiply, a, b),
            Binary::Divide => self.divide(paths, Arith::Divide, a, b)?,
            Binary::Remainder => self.divide(paths, Arith::Remainder, a, b)?,
            Binary::Min if *ty == Type::Int => self.arith(Arith::Min, a, b),
            Binary::Max if *ty == Type::Int => self.arith(Arith::Max, a, b),
            Binary::Min | Binary::Max => return circuit.budget.give_up(),
            Binary::Distance => Number(geometry.distance(a.cell(), b.cell())),
            Binary::MakeCell => Cell(SymbolicCell::new(Term::ZERO, a.term(), b.term())),
            Binary::OnFloor => {
                Cell(SymbolicCell { floor: a.term(), ..geometry.absolute(b.cell()) })
            }
            Binary::Turned => Number(self.turned(a.term(), b.term())),
            Binary::Equal => Flag(scalars.equal(a, b)),
            Binary::Less => Flag(self.less(a, b, ty)?),
            Binary::Greater => Flag(self.less(b, a, ty)?),
        })
    }

    /// Arithmetic on numbers or cells. Beside a cell, a number stands for each of its coordinates.
    fn arith(&self, op: Arith, a: &Symbolic, b: &Symbolic) -> Symbolic {
        if let Symbolic::Number(a) = a
            && let Symbolic::Number(b) = b
        {
            return Symbolic::Number(self.circuit.arith(op, *a, *b));
        }
        let as_cell = |value: &Symbolic| {
            let Symbolic::Number(number) = *value else { return value.cell() };
            SymbolicCell::new(number, number, number)
        };
        Symbolic::Cell(self.values.geometry.arith(op, as_cell(a), as_cell(b)))
    }

    fn divide(
        &self,
        paths: &mut Paths,
        op: Arith,
        a: &Symbolic,
        b: &Symbolic,
    ) -> Reachable<Symbolic> {
        let is_by_zero = self.circuit.equal(b.term(), Term::ZERO);
        paths.error_unless(self.circuit.not(is_by_zero))?;
        Ok(self.arith(op, a, b))
    }

    /// A table has one index, so the direction and the turn are packed into one number.
    fn turned(&self, dir: Term, turn: Term) -> Term {
        let circuit = self.circuit;
        let lattice = self.values.geometry.lattice();
        let turns = Turn::ALL.len() as i64;
        let both = circuit.arith(Arith::Add, circuit.arith_by(Arith::Multiply, dir, turns), turn);
        circuit.map(both, |both| lattice.turned(dir_of(both / turns), turn_of(both)) as i64)
    }

    /// Whether `a` comes before `b` in domain order. Rules that order cells or flags get no task.
    fn less(&self, a: &Symbolic, b: &Symbolic, ty: &Type) -> Reachable<Term> {
        let ValueLayer { circuit, symbols, .. } = self.values;
        let Symbolic::Number(a) = *a else { return circuit.budget.give_up() };
        let Symbolic::Number(b) = *b else { return circuit.budget.give_up() };
        if *ty != Type::Symbol {
            return Ok(circuit.less(a, b));
        }
        let rank = |symbol| circuit.map(symbol, |number| symbols.rank(number));
        Ok(circuit.less(rank(a), rank(b)))
    }

    pub fn piece_field(
        &self,
        paths: &mut Paths,
        field: Field,
        piece: &[GuardedBody],
    ) -> Reachable<Symbolic> {
        let ValueLayer { circuit, symbols, .. } = self.values;
        let pieces = self.encoding.pieces;
        let bodies = &self.encoding.world.level.bodies;
        Ok(Symbolic::Number(match field {
            Field::Cell => return Ok(Symbolic::Cell(pieces.cell_of(paths.state(), piece))),
            Field::Heading => {
                let heading = pieces.heading(paths.state(), piece);
                paths.error_unless(circuit.less(Term::Const(NO_HEADING), heading))?;
                circuit.map(heading, |heading| heading.max(0))
            }
            Field::Name => {
                pieces.number_by_body(piece, |body| Term::Const(symbols.number(bodies[body].name)))
            }
            Field::Width => pieces.number_by_body(piece, |body| Term::Const(bodies[body].width())),
            Field::Height => {
                pieces.number_by_body(piece, |body| Term::Const(bodies[body].height()))
            }
        }))
    }

    pub fn link_field(
        &self,
        paths: &mut Paths,
        field: LinkField,
        link: Term,
    ) -> Reachable<Symbolic> {
        let links = &self.encoding.world.level.links.all;
        let value_of = |link: i64| {
            let link = links.get(link as usize)?;
            match field {
                LinkField::From => Some(Value::Scalar(Scalar::Cell(link.from))),
                LinkField::To => Some(Value::Scalar(Scalar::Cell(link.to))),
                LinkField::Attribute(tag) => link.attribute(tag).cloned(),
            }
        };
        paths.error_unless(self.circuit.test(link, |link| value_of(link).is_some()))?;
        let mut values = Numbering::default();
        let index_of = |link| value_of(link).map_or(0, |value| values.number(value) as i64);
        let index = self.circuit.map(link, index_of);
        self.values.scalars.pick_attribute(index, values.items)
    }

    /// Folds numbers with `Add`, `Min` or `Max`. The last two refuse the move where there are none.
    pub fn aggregate(&self, paths: &mut Paths, op: Arith, numbers: &[Guarded]) -> Reachable<Term> {
        let circuit = self.circuit;
        // A missing number counts as one that changes no result, and keeps its interval narrow.
        let terms = numbers.iter().map(|number| number.value.term());
        let neutral = match op {
            Arith::Min => terms.map(|term| circuit.greatest(term)).max(),
            Arith::Max => terms.map(|term| circuit.least(term)).min(),
            _ => None,
        };
        let neutral = Term::Const(neutral.unwrap_or(0));
        let mut result = neutral;
        let mut has_any = Term::FALSE;
        for Guarded { lanes, value } in numbers {
            result = circuit.arith(op, result, circuit.select(*lanes, value.term(), neutral));
            has_any = circuit.or(has_any, *lanes);
        }
        paths.require(if op == Arith::Add { Term::TRUE } else { has_any })?;
        Ok(result)
    }
}
