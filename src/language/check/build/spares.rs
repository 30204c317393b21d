//! Works out each group's limit, and makes the *spares*: members that wait off the board for `add`.

use smallvec::smallvec;

use super::builder::LevelBuilder;
use super::constant::Built;
use super::holdings::MAX_PIECE_CELLS;
use crate::base::diagnostic::{Code, Diagnostic, counted, grouped};
use crate::language::model::{Body, Cell, Expr, Node, Owner, Stmt, StmtKind, Symbol, Use};

/// A member that waits off the board, without its variables.
pub fn spare(group: usize, name: Symbol, solid: bool) -> Body {
    Body {
        group: Some(group),
        name,
        solid,
        shape: smallvec![Cell::default()],
        start: None,
        is_addable: true,
        vars: Vec::new(),
    }
}

impl LevelBuilder<'_> {
    pub fn limit_groups(&mut self) {
        // A limit may read the pieces, so all are worked out before any spare is among those.
        let mut limits = Vec::new();
        for (group, line) in self.blueprint.groups.iter().enumerate() {
            limits.push(line.limit.as_ref().and_then(|limit| self.group_limit(group, limit)));
        }
        self.parts().fresh_names = vec![None; limits.len()];
        for (group, &limit) in limits.iter().enumerate() {
            if let Some(limit) = limit
                && self.is_used(group, Use::Add)
            {
                self.make_spares(group, limit);
                self.check_new_members_face(group);
            }
        }
        self.parts().limits = limits;
    }

    /// Whether some rule does this with the group.
    fn is_used(&self, group: usize, how: Use) -> bool {
        self.level.usage.find(&[Some(Owner::Group(group))], how).is_some()
    }

    fn group_limit(&mut self, group: usize, written: &Expr) -> Option<usize> {
        let limit = self.scalar(written, Built::Pieces, "a limit")?.int();
        let count = self.level.members(group).count();
        if limit < count as i64 {
            let name = &self.blueprint.rules.groups[group].text;
            let members = counted(count, "member");
            let message = format!("`{name}` starts with {members}, but its limit is {limit}");
            let error = Diagnostic::error(Code::BadStart, written.span, message);
            self.report(error.help("raise the limit"));
            return None;
        }
        if limit > MAX_PIECE_CELLS as i64 {
            let message = format!("a group may have {} members at most", grouped(MAX_PIECE_CELLS));
            let help = "lower the limit; each member that it allows takes room in every state";
            self.report(Diagnostic::error(Code::TooLarge, written.span, message).help(help));
            return None;
        }
        Some(limit as usize)
    }

    /// Adds enough spares that `add` finds one whenever the group is below its limit.
    fn make_spares(&mut self, group: usize, limit: usize) {
        let line = &self.blueprint.groups[group];
        let name = self.blueprint.palette.least_holder(group).unwrap_or('*'.into());
        let spare = spare(group, name, line.solid);
        let singles = self.blueprint.pieces.len();
        let removes = self.is_used(group, Use::Remove);
        let parts = self.parts();
        parts.fresh_names[group] = Some(name);
        let mut wanted = limit;
        for &id in &parts.rosters[group] {
            let body = &mut parts.bodies[id];
            let is_single = id < singles;
            body.is_addable = !is_single && body.name == spare.name && body.shape == spare.shape;

            // A member needs no spare if it never leaves, or can serve as one once it has. Any
            // other leaves room, when it goes, for a new member that it cannot stand in for.
            if is_single || !removes || body.is_addable {
                wanted -= 1;
            }
        }
        let variables = self.fresh_variables[group].clone();
        let span = line.limit.as_ref().map_or(self.blueprint.span, |limit| limit.span);
        for variable in &variables {
            let taken = self.var_room.take(variable, wanted, span);
            if self.findings.or_report(taken).is_none() {
                return;
            }
        }
        let parts = self.parts();
        for _ in 0..wanted {
            let body = parts.add_body(spare.clone());
            parts.give_variables(body, &variables);
        }
    }

    /// Reports each `add` that gives no heading, if the headings of the group are read.
    fn check_new_members_face(&mut self, group: usize) {
        let owner = [Some(Owner::Group(group))];
        let Some(read_at) = self.usage_with_tests().find(&owner, Use::ReadHeading) else { return };
        let rules = &self.blueprint.rules;
        rules.walk(&mut |node| {
            if let Node::Stmt(Stmt {
                kind: StmtKind::Add { group: own, facing: None, .. },
                span,
                ..
            }) = node
                && *own == group
            {
                let message =
                    format!("a new member of `{}` needs a heading", rules.groups[group].text);
                let error = Diagnostic::error(Code::NoHeading, *span, message);
                self.report(error.related(read_at, "it is read here").help("add `facing N`"));
            }
        });
    }
}
