//! Works out each group's limit, and makes the members that `add` may need.

use smallvec::smallvec;

use super::builder::LevelBuilder;
use super::constant::Known;
use super::holdings::MAX_PIECE_CELLS;
use crate::base::diagnostic::{Code, Diagnostic, counted, grouped};
use crate::language::model::{Body, Cell, Expr, Node, Owner, Stmt, StmtKind, Use};

impl LevelBuilder<'_> {
    pub fn limit_groups(&mut self) {
        let groups = self.blueprint.groups.iter().enumerate();
        let limits: Vec<_> = groups
            .map(|(group, kind)| self.limit(group, kind.limit.as_ref()?))
            .collect();
        for (group, limit) in limits.iter().enumerate() {
            if let Some(limit) = limit.filter(|_| self.does(group, Use::Add)) {
                self.make_spares(group, limit);
                self.check_facing(group);
            }
        }
        self.parts().limits = limits;
    }

    fn does(&self, group: usize, how: Use) -> bool {
        self.level.usage.find(&[Some(Owner::Group(group))], how).is_some()
    }

    fn limit(&mut self, group: usize, written: &Expr) -> Option<usize> {
        let limit = self.scalar(written, Known::Pieces, "a limit")?.int();
        let count = self.level.members(group).count();
        let name = &self.blueprint.rules.groups[group].text;
        self.report(if limit < count as i64 {
            let message = format!(
                "`{name}` starts with {}, but its limit is {limit}",
                counted(count, "member")
            );
            Diagnostic::error(Code::BadStart, written.span, message).help("raise the limit")
        } else if limit > MAX_PIECE_CELLS as i64 {
            let message = format!("a group may have {} members at most", grouped(MAX_PIECE_CELLS));
            Diagnostic::error(Code::TooLarge, written.span, message)
                .help("lower the limit; each member that it allows takes room in every state")
        } else {
            return Some(limit as usize);
        });
        None
    }

    fn make_spares(&mut self, group: usize, limit: usize) {
        let name = self.blueprint.palette.least_holder(group).unwrap_or('*'.into());
        let solid = self.blueprint.groups[group].solid;
        let shape = smallvec![Cell::default()];
        let spare = Body { group: Some(group), name, solid, shape, start: None, is_addable: true };
        let singles = self.blueprint.pieces.len();
        let removes = self.does(group, Use::Remove);
        let parts = self.parts();
        let mut wanted = limit;
        for &id in &parts.rosters[group] {
            let body = &mut parts.bodies[id];
            body.is_addable =
                id >= singles && (body.name, &body.shape) == (spare.name, &spare.shape);
            // Any other member leaves room, when it goes, for one that it cannot stand in for.
            wanted -= usize::from(body.is_addable || id < singles || !removes);
        }
        for _ in 0..wanted {
            self.add_body(spare.clone());
        }
    }

    fn check_facing(&mut self, group: usize) {
        let owner = [Some(Owner::Group(group))];
        let Some(read_at) = self.level.usage.find(&owner, Use::ReadHeading) else { return };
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
