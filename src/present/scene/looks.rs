//! Works out the looks that read the state.

use std::cell::RefCell;

use foldhash::HashSet;

use super::names::spaced;
use crate::base::diagnostic::Span;
use crate::language::eval::{MAX_ROUNDS, Machine, World};
use crate::language::model::{
    Expr, ExprKind, Family, Level, Look, LookLine, Node, Scalar, State, Subject, Value,
};

/// Evaluates the expressions that pictures show.
pub struct LookReader<'w> {
    pub world: &'w World<'w>,
    /// An expression that once ran into an endless loop is not run again, since each run would be slow.
    endless: RefCell<HashSet<Span>>,
}

impl<'w> LookReader<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        Self { world, endless: RefCell::default() }
    }

    /// It is `None` after a refusal or an error.
    pub fn value(&self, state: &State, expr: &Expr, locals: &[Value]) -> Option<Value> {
        if self.endless.borrow().contains(&expr.span) {
            return None;
        }
        let mut machine = Machine::new(self.world);
        let value = machine.value_with(state, expr, locals);
        if machine.rounds() > MAX_ROUNDS {
            self.endless.borrow_mut().insert(expr.span);
        }
        value
    }

    pub fn holds(&self, state: &State, condition: &Expr, locals: &[Value]) -> bool {
        self.value(state, condition, locals) == Some(Value::Scalar(Scalar::Bool(true)))
    }

    /// What some lines say in a state. The weakest comes first. `it` is what is being drawn, and
    /// without one the lines that need it say nothing.
    pub fn look(&self, lines: &[&LookLine], state: &State, it: Option<Scalar>) -> Look {
        let it = it.map(Value::Scalar);
        let exprs = &self.world.level.rules.look_exprs;
        let mut look = Look::default();
        for line in lines.iter().filter(|line| line.it.is_none() || it.is_some()) {
            let locals = if line.it.is_some() { it.as_slice() } else { &[] };
            if line.when.is_some_and(|when| !self.holds(state, &exprs[when], locals)) {
                continue;
            }
            look = look.under(&line.look);
            if let Some(label) = line.label {
                let text = match self.value(state, &exprs[label], locals) {
                    Some(Value::Scalar(value)) => label_text(self.world.level, value),
                    _ => String::new(),
                };
                look.label = Some(text.into());
            }
        }
        look
    }
}

fn label_text(level: &Level, value: Scalar) -> String {
    match value {
        Scalar::Symbol(symbol) => symbol.to_string(),
        _ => spaced(&level.write(value)),
    }
}

/// Whether any of these lines must be worked out anew for each state.
pub fn are_live(lines: &[&LookLine]) -> bool {
    lines.iter().any(|line| line.is_live())
}

/// Whether some node of a line's expressions, or of the defs that they call, passes a test.
pub fn reads(level: &Level, line: &LookLine, test: &impl Fn(Node) -> bool) -> bool {
    line.exprs().any(|expr| {
        level
            .rules
            .find(Node::Expr(&level.rules.look_exprs[expr]), test)
            .is_some()
    })
}

/// As `reads`, for all looks, and for each `def` that is drawn.
pub fn any_reads(level: &Level, test: &impl Fn(Node) -> bool) -> bool {
    let rules = &level.rules;
    let is_in_def = |def: usize| rules.find(Node::Expr(&rules.defs[def].body), test).is_some();
    rules.looks.lines().iter().any(|line| {
        reads(level, line, test) || matches!(line.subject, Subject::Def(def) if is_in_def(def))
    })
}

/// Whether a node reads a map, or a variable of pieces.
pub fn is_entry_of(family: Family, node: Node) -> bool {
    matches!(node, Node::Expr(Expr { kind: ExprKind::Entry(entry), .. }) if entry.family == family)
}
