//! How far a start is from meeting a condition, so that a run can work its way there.

use crate::compile::compact_world;
use crate::language::eval::{Machine, World};
use crate::language::model::{Binary, Expr, ExprKind, Level, Scalar, State, Unary, Value};

/// No one comparison counts for more. That keeps sums small enough for any `usize`, and exact as
/// floats.
const FURTHEST: u64 = 1 << 16;

/// It is 0 if the start meets all the conditions. One that has an error is not met.
pub fn distance_from(conditions: &[Expr], level: &Level) -> usize {
    if conditions.is_empty() {
        return 0;
    }
    // Only gates need more than the board as it is drawn, and another world takes long to make.
    let world = if level.has_gates() { compact_world(level) } else { World::as_drawn(level) };
    let mut start = StartReader { machine: Machine::new(&world), state: world.start() };
    conditions
        .iter()
        .map(|condition| start.distance(condition, true))
        .sum()
}

/// Evaluates parts of conditions at the start of a level.
struct StartReader<'w, 'l> {
    machine: Machine<'w, 'l>,
    state: State,
}

impl StartReader<'_, '_> {
    fn value(&mut self, expr: &Expr) -> Option<Value> {
        self.machine.value_with(&self.state, expr, &[])
    }

    fn number(&mut self, expr: &Expr) -> Option<i64> {
        match self.value(expr)? {
            Value::Scalar(Scalar::Int(number)) => Some(number),
            _ => None,
        }
    }

    /// How far a condition is from having the `wanted` value. In testing this is *branch distance*.
    fn distance(&mut self, condition: &Expr, wanted: bool) -> usize {
        if self.value(condition) == Some(Value::Scalar(Scalar::Bool(wanted))) {
            return 0;
        }
        let distance = match &condition.kind {
            ExprKind::Unary(Unary::Not, inner) => self.distance(inner, !wanted),
            ExprKind::And(first, second) | ExprKind::Or(first, second) => {
                let of_first = self.distance(first, wanted);
                let of_second = self.distance(second, wanted);
                let needs_both = matches!(condition.kind, ExprKind::And(..)) == wanted;
                if needs_both { of_first + of_second } else { of_first.min(of_second) }
            }
            ExprKind::Call { def, args } if args.is_empty() => {
                let level = self.machine.level;
                self.distance(&level.rules.defs[*def].body, wanted)
            }
            _ => self
                .gap(condition, wanted)
                .map_or(1, |gap| gap.min(FURTHEST) as usize),
        };
        distance.max(1)
    }

    /// By how much a number must change, for a comparison that fails to have the `wanted` value.
    fn gap(&mut self, comparison: &Expr, wanted: bool) -> Option<u64> {
        match &comparison.kind {
            ExprKind::Binary(operator, left, right) => {
                let apart = self.number(left)?.abs_diff(self.number(right)?);
                let must_pass = wanted && matches!(operator, Binary::Less | Binary::Greater);
                Some(apart.saturating_add(must_pass.into()))
            }
            ExprKind::In { member, set } if wanted => {
                let number = self.number(member)?;
                let Value::Set(set) = self.value(set)? else { return None };
                let (least, most) = set.as_ints()?;
                Some(number.abs_diff(least).min(number.abs_diff(most)))
            }
            _ => None,
        }
    }
}
