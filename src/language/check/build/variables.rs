//! Gives each variable its domain and its start value.

use foldhash::HashSet;

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::{Code, Diagnostic, counted, grouped};
use crate::language::check::blueprint::VarLine;
use crate::language::model::{
    Expr, ExprKind, ListOp, Name, Node, Rules, Scalar, Set, Stmt, StmtKind, Value, VarKind,
    Variable,
};

/// The most values that a list variable may have room for. Every state has all of that room.
const MAX_LIST_LIMIT: i64 = 1 << 16;

impl LevelBuilder<'_> {
    pub fn set_variables(&mut self) {
        let blueprint = self.blueprint;
        let resized = resized_lists(&blueprint.rules);
        let mut vars = Vec::new();
        for (var, line) in blueprint.vars.iter().enumerate() {
            // Without the pieces the level has failed, but what cannot read them is still checked.
            if self.pieces_are_placed || is_written_out(line) {
                vars.extend(self.variable(
                    line,
                    &blueprint.rules.vars[var],
                    resized.contains(&var),
                ));
            }
        }
        self.parts().vars = vars;
    }

    fn variable(&mut self, line: &VarLine, name: &Name, is_resized: bool) -> Option<Variable> {
        // Both are worked out before either is given up on, so that each error is reported.
        let domain = self.constant(&line.domain, &[], Built::Pieces, "a variable's domain");
        let start = self.constant(&line.start, &[], Built::Pieces, "a variable's start value")?;
        let domain = match domain? {
            Value::Set(set) => set,
            list => list.members().collect(),
        };
        let kind = match &start {
            Value::Scalar(_) => VarKind::Scalar,
            Value::List(values) => self.list_kind(line, values.len(), is_resized)?,
            Value::Set(_) if domain.len() > Set::MAX_LISTED => {
                let message =
                    format!("a set may be of {} values at most", grouped(Set::MAX_LISTED));
                let error = Diagnostic::error(Code::TooLarge, line.domain.span, message);
                self.report(error.help("use a smaller range"));
                return None;
            }
            Value::Set(_) => VarKind::Set,
        };
        if let Some(value) = start.members().find(|member| !domain.contains(*member)) {
            self.report(self.outside_domain(value, &domain, line, name));
            return None;
        }
        Some(Variable { kind, domain, start })
    }

    /// How long a list can be that starts with `length` values.
    fn list_kind(&mut self, line: &VarLine, length: usize, is_resized: bool) -> Option<VarKind> {
        let limit = match &line.limit {
            Some(limit) => self.scalar(limit, Built::Pieces, "a limit")?.int(),
            None => length as i64,
        };
        let limit_span = line.limit.as_ref().unwrap_or(&line.start).span;
        if limit > MAX_LIST_LIMIT {
            let message =
                format!("a list may have room for {} values at most", grouped(MAX_LIST_LIMIT));
            let error = Diagnostic::error(Code::TooLarge, limit_span, message);
            self.report(error.help("make it shorter"));
            return None;
        }
        if limit < length as i64 {
            let message =
                format!("this list has {}, but its limit is {limit}", counted(length, "value"));
            let error = Diagnostic::error(Code::OutsideDomain, line.start.span, message)
                .related(limit_span, "the limit")
                .help("start with fewer values, or raise the limit");
            self.report(error);
            return None;
        }
        if is_resized {
            Some(VarKind::List { shortest: 0, longest: limit as usize })
        } else {
            Some(VarKind::List { shortest: length, longest: length })
        }
    }

    fn outside_domain(
        &self,
        value: Scalar,
        domain: &Set,
        line: &VarLine,
        name: &Name,
    ) -> Diagnostic {
        let message =
            format!("{} is outside the domain of `{}`", self.level.write(value), name.text);
        let about_domain = match domain.as_ints() {
            Some((low, high)) => format!("from {low} to {high}"),
            None if domain.is_empty() => "this is empty".into(),
            None => "the domain".into(),
        };
        Diagnostic::error(Code::OutsideDomain, line.start.span, message)
            .label("the start value")
            .related(line.domain.span, about_domain)
            .help("start with a value of the domain, or widen the domain")
    }
}

/// Whether all of a line is constants, which need nothing of the level.
fn is_written_out(line: &VarLine) -> bool {
    let is_constant = |expr: &Expr| matches!(expr.kind, ExprKind::Constant(_));
    is_constant(&line.domain)
        && is_constant(&line.start)
        && line.limit.as_ref().is_none_or(is_constant)
}

/// The list variables that may be given another number of values. Of the rest, no state need say
/// how many they have.
fn resized_lists(rules: &Rules) -> HashSet<usize> {
    let mut resized = HashSet::default();
    rules.walk(&mut |node| {
        if let Node::Stmt(Stmt { kind: StmtKind::Assign { var, value }, .. }) = node
            && !is_as_long(value, *var)
        {
            resized.insert(*var);
        }
    });
    resized
}

/// Whether a value is sure to be as long as the list variable `var` is.
fn is_as_long(value: &Expr, var: usize) -> bool {
    match &value.kind {
        ExprKind::List(ListOp::Replace | ListOp::Reverse, parts) => is_as_long(&parts[0], var),
        ExprKind::Var(own) => *own == var,
        _ => false,
    }
}
