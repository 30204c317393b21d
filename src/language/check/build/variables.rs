//! Gives each variable its domain and its start value.

use foldhash::HashSet;

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::base::diagnostic::{Code, Diagnostic, counted, grouped};
use crate::language::check::blueprint::VarLine;
use crate::language::model::{
    Expr, ExprKind, ListOp, Name, Node, Rules, Set, Stmt, StmtKind, Value, VarKind, Variable,
};

/// The most values that a list variable may have room for.
const MAX_LIST_LIMIT: i64 = 1 << 16;

impl LevelBuilder<'_> {
    pub fn set_variables(&mut self, pieces_are_placed: bool) {
        let lines = self.blueprint.vars.iter().zip(&self.blueprint.rules.vars);
        let is_plain = |line: &VarLine| {
            [&line.domain, &line.start]
                .into_iter()
                .chain(&line.limit)
                .all(|expr| matches!(expr.kind, ExprKind::Constant(_)))
        };
        let resized = resized_lists(&self.blueprint.rules);
        let vars = (lines.enumerate())
            .filter(|(_, (line, _))| pieces_are_placed || is_plain(line))
            .filter_map(|(var, (line, name))| self.variable(line, name, resized.contains(&var)));
        self.parts().vars = vars.collect();
    }

    fn list_kind(&mut self, line: &VarLine, length: usize, is_resized: bool) -> Option<VarKind> {
        let (limit, span) = match &line.limit {
            Some(limit) => (self.scalar(limit, Known::Pieces, "a limit")?.int(), limit.span),
            None => (length as i64, line.start.span),
        };
        self.report(if limit > MAX_LIST_LIMIT {
            let message =
                format!("a list may have room for {} values at most", grouped(MAX_LIST_LIMIT));
            Diagnostic::error(Code::TooLarge, span, message).help("make it shorter")
        } else if limit < length as i64 {
            let message =
                format!("this list has {}, but its limit is {limit}", counted(length, "value"));
            Diagnostic::error(Code::OutsideDomain, line.start.span, message)
                .related(span, "the limit")
                .help("start with fewer values, or raise the limit")
        } else if !is_resized {
            return Some(VarKind::List { shortest: length, longest: length });
        } else {
            return Some(VarKind::List { shortest: 0, longest: limit as usize });
        });
        None
    }

    fn variable(&mut self, line: &VarLine, name: &Name, is_resized: bool) -> Option<Variable> {
        let domain = self.constant(&line.domain, &[], Known::Pieces, "a variable's domain");
        let start = self.constant(&line.start, &[], Known::Pieces, "a variable's start value")?;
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
                self.report(
                    Diagnostic::error(Code::TooLarge, line.domain.span, message)
                        .help("use a smaller range"),
                );
                return None;
            }
            Value::Set(_) => VarKind::Set,
        };
        let Some(value) = start.members().find(|member| !domain.contains(*member)) else {
            return Some(Variable { kind, domain, start });
        };
        let message =
            format!("{} is outside the domain of `{}`", self.level.write(value), name.text);
        let about = match domain.as_ints() {
            Some((low, high)) => format!("from {low} to {high}"),
            None if domain.is_empty() => "this is empty".into(),
            None => "the domain".into(),
        };
        let error = Diagnostic::error(Code::OutsideDomain, line.start.span, message)
            .label("the start value");
        self.report(
            error
                .related(line.domain.span, about)
                .help("start with a value of the domain, or widen the domain"),
        );
        None
    }
}

/// The list variables that may be given another number of values. Of the rest, no state need say
/// how many they have.
fn resized_lists(rules: &Rules) -> HashSet<usize> {
    fn is_as_long(value: &Expr, var: usize) -> bool {
        match &value.kind {
            ExprKind::List(ListOp::Replace | ListOp::Reverse, parts) => is_as_long(&parts[0], var),
            kind => matches!(kind, ExprKind::Var(own) if *own == var),
        }
    }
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
