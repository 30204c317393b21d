//! Says which part of a condition is false, and what the values in it are.

use crate::base::diagnostic::{Sources, Span};
use crate::language::eval::Machine;
use crate::language::model::{Expr, ExprKind, Level, ListOp, Scalar, State, Type, Value};

/// The most members of a set or a list that a label shows.
const MOST_MEMBERS: usize = 12;

/// The part of a condition that makes it false, and what to say beside it.
pub struct Falsehood {
    pub span: Span,
    pub label: String,
}

/// Explains a condition that is false in the state.
pub fn why_false(
    machine: &mut Machine,
    condition: &Expr,
    state: &State,
    sources: &Sources,
) -> Falsehood {
    let operands: Vec<&Expr> = match &condition.kind {
        ExprKind::And(first, second) => {
            let truth = Value::Scalar(Scalar::Bool(true));
            let holds = machine.constant(first, state, &[]).is_ok_and(|value| value == truth);
            return why_false(machine, if holds { second } else { first }, state, sources);
        }
        ExprKind::Binary(_, left, right)
        | ExprKind::SameSet(left, right)
        | ExprKind::In { member: left, set: right } => vec![left, right],
        ExprKind::List(ListOp::Same, lists) => lists.iter().collect(),
        _ => Vec::new(),
    };
    let mut facts = Vec::new();
    for operand in operands
        .into_iter()
        .filter(|operand| *operand.ty.member() != Type::Piece)
    {
        let Ok(value) = machine.constant(operand, state, &[]) else { continue };
        let source = sources.text(operand.span);
        let written = write_value(machine.level, &value);
        // The value of a literal is plain to see.
        if source != written && !matches!(operand.kind, ExprKind::Constant(_)) {
            facts.push(format!("`{source}` is {written}"));
        }
    }
    let label = if facts.is_empty() { "this is false".into() } else { facts.join(", and ") };
    Falsehood { span: condition.span, label }
}

fn write_value(level: &Level, value: &Value) -> String {
    let mut members: Vec<String> = value
        .members()
        .take(MOST_MEMBERS)
        .map(|member| level.write(member))
        .collect();
    if value.members().nth(MOST_MEMBERS).is_some() {
        members.push("...".into());
    }
    let members = members.join(", ");
    match value {
        Value::Scalar(_) => members,
        Value::Set(_) => format!("{{{members}}}"),
        Value::List(_) => format!("[{members}]"),
    }
}
