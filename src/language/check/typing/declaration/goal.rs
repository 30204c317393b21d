//! Types a `goal` line.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::typing::node::{pieces_to_cells, poison};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, Goal, Type};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    /// The type of the expression tells a condition from a place that the player must arrive at.
    pub(super) fn goal(&mut self, written: &'a ast::Expr) -> Goal {
        let goal = pieces_to_cells(self.declared_place(written));
        let goal = self.bounded(goal);
        match (&goal.ty, goal.ty.member()) {
            (Type::Bool | Type::Never, _) => Goal::Condition(goal),
            // No list is a goal. Fitting it reports that, with the advice for a condition.
            (Type::List(_), _) => Goal::Condition(self.fit(goal, &Type::Bool)),
            (_, Type::Cell | Type::Never) => self.arrival(goal),
            _ => Goal::Condition(self.fail(self.not_a_goal(&goal))),
        }
    }

    fn arrival(&mut self, cells: Expr) -> Goal {
        if self.player(cells.span).is_none() {
            return Goal::Condition(poison(cells.span));
        }
        // Such a goal uses the player without naming it.
        self.findings.clear(self.rules.pieces[0].span);
        Goal::Arrive(cells)
    }

    fn not_a_goal(&self, goal: &Expr) -> Diagnostic {
        let found = self.describe(&goal.ty);
        let message =
            format!("a goal is a condition, a cell or a set of cells, and this is {found}");
        let help = match goal.ty {
            Type::Symbol => "tag that tile, `tile 'X' is exit`, and write `goal exit`",
            _ => "write it like `goal (3, 3)`, `goal exit` or `goal score == 10`",
        };
        Diagnostic::error(Code::WrongType, goal.span, message).help(help)
    }
}
