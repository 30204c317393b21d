//! Gives each variable its domain and its start value.

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::check::blueprint::VarLine;
use crate::diagnostic::{Code, Diagnostic, grouped};
use crate::model::{ExprKind, Name, Set, Value, Variable};

impl LevelBuilder<'_> {
    pub fn set_variables(&mut self, pieces_are_placed: bool) {
        let lines = self.blueprint.vars.iter().zip(&self.blueprint.rules.vars);
        let is_plain = |line: &VarLine| {
            [&line.domain, &line.start]
                .iter()
                .all(|expr| matches!(expr.kind, ExprKind::Constant(_)))
        };
        let vars = lines
            .filter(|(line, _)| pieces_are_placed || is_plain(line))
            .filter_map(|(line, name)| self.variable(line, name));
        self.parts().vars = vars.collect();
    }

    fn variable(&mut self, line: &VarLine, name: &Name) -> Option<Variable> {
        let domain = self.constant(&line.domain, &[], Known::Pieces, "a variable's domain");
        let start = self.constant(&line.start, &[], Known::Pieces, "a variable's start value")?;
        let Value::Set(domain) = domain? else { return None };
        let outside = match &start {
            Value::Scalar(value) => Some(*value).filter(|value| !domain.contains(*value)),
            Value::Set(_) if domain.len() > Set::MAX_LISTED => {
                let message =
                    format!("a set may be of {} values at most", grouped(Set::MAX_LISTED));
                self.report(
                    Diagnostic::error(Code::TooLarge, line.domain.span, message)
                        .help("use a smaller range"),
                );
                return None;
            }
            Value::Set(members) => members.iter().find(|member| !domain.contains(*member)),
        };
        let Some(value) = outside else { return Some(Variable { kind: line.kind, domain, start }) };
        let message = format!(
            "{} is outside the domain of `{}`",
            self.blueprint.rules.write(value),
            name.text
        );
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
