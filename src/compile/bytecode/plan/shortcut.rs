//! Finds a way for a loop with a filter to go through fewer members than its domain has.
//!
//! The evaluator would have tested each of the others, up to the test that fails. So a shortcut may
//! pass only over tests of which nothing can show that they were made.

use std::slice;

use super::conjunct::{Conjunct, locals_in};
use super::fingerprint::Keyed;
use super::outlook::Assessor;
use crate::compile::bytecode::watch::Watch;
use crate::compile::normal::{
    Binder, Domain, Effects, Expr, ExprKind, LocalId, Node, Resource, Stmt, StmtKind,
};
use crate::language::model::{Binary, Field, Level, Type, Value};

/// Fewer members to go through. It stands for some tests, which need then not be made.
pub enum Shortcut<'f> {
    /// The members of a group that stand on one cell, for `b in boxes where b == p + d`.
    OnCell { group: usize, cell: &'f Expr },
    /// The members that pass tests which read no state but for their keys, as in
    /// `c in water where c.col == t`. Those are listed once for each value of the keys.
    Filtered { tests: Vec<Conjunct<'f>>, keyed: Keyed<'f> },
}

/// Looks for a shortcut, and takes the tests that it stands for out of `tests`. `body` is what runs
/// between one member's tests and the next one's, if that can change anything.
pub fn find_shortcut<'f>(
    each: &Binder,
    tests: &mut Vec<Conjunct<'f>>,
    body: &[Stmt],
    least_filtered_members: u64,
    assessor: &mut Assessor,
) -> Option<Shortcut<'f>> {
    if tests.is_empty() {
        return None;
    }
    let members = assessor.bind_each(each).extent.members;
    let effects = Effects::of_block(slice::from_ref(each), body);
    let mut finder = ShortcutFinder { level: assessor.level, assessor, local: each.local, effects };
    if let Domain::Members(group) = each.domain
        && finder.keeps_others_still(group, body)
        && let Some(shortcut) = finder.on_cell(group, tests)
    {
        return Some(shortcut);
    }
    if members >= least_filtered_members && has_fixed_candidates(&each.domain) {
        return finder.filtered(tests);
    }
    None
}

/// Whether all that a domain can ever have is known, in an order that does not depend on the filter.
fn has_fixed_candidates(domain: &Domain) -> bool {
    match domain {
        Domain::Members(_) => true,
        Domain::Values(values) => match &values.kind {
            ExprKind::Tiles(_) => true,
            // A range of numbers may be too long to list.
            ExprKind::Constant(Value::Set(set)) => set.as_ints().is_none(),
            _ => false,
        },
        Domain::On { .. } | Domain::Toward { .. } => false,
    }
}

struct ShortcutFinder<'a, 'l> {
    level: &'l Level,
    assessor: &'a mut Assessor<'l>,
    /// The local that takes the members.
    local: LocalId,
    /// Those of the loop's body.
    effects: Effects,
}

impl ShortcutFinder<'_, '_> {
    fn on_cell<'f>(&mut self, group: usize, tests: &mut Vec<Conjunct<'f>>) -> Option<Shortcut<'f>> {
        for (index, &test) in tests.iter().enumerate() {
            if let Some(cell) = self.demanded_cell(test) {
                let risks = self.assessor.assess(cell).risks;
                // The cell is worked out once, in any case, so it may refuse the move only if the
                // evaluator is sure to come to it. An error makes the bytecode escape, which is safe.
                let is_always_there = |body| !self.level.may_be_absent(body);
                let is_reached = index == 0 && self.level.members(group).any(is_always_there);
                if risks.rounds == 0 && (is_reached || !risks.may_refuse) && self.is_steady(cell) {
                    tests.remove(index);
                    return Some(Shortcut::OnCell { group, cell });
                }
            }
            if !self.assessor.assess(test.condition).risks.are_none() {
                break;
            }
        }
        None
    }

    /// The cell on which a test wants the member to stand.
    fn demanded_cell<'f>(&self, test: Conjunct<'f>) -> Option<&'f Expr> {
        let ExprKind::Binary(Binary::Equal, a, b) = test.condition.inner_kind() else {
            return None;
        };
        let is_own_cell = |expr: &Expr| matches!(&expr.kind, ExprKind::Field(Field::Cell, piece) if self.is_member(piece));
        let cell = match (is_own_cell(a), is_own_cell(b)) {
            (true, false) => b,
            (false, true) => a,
            _ => return None,
        };
        (test.wanted && !locals_in(cell).contains(&self.local)).then_some(cell)
    }

    fn filtered<'f>(&mut self, tests: &mut Vec<Conjunct<'f>>) -> Option<Shortcut<'f>> {
        let mut keyed = Keyed::default();
        let mut taken = Vec::new();
        let mut index = 0;
        while let Some(&test) = tests.get(index)
            && self.assessor.assess(test.condition).risks.are_none()
        {
            match self.with_fixed_test(&keyed, test) {
                Some(longer) => {
                    keyed = longer;
                    taken.push(tests.remove(index));
                }
                None => index += 1,
            }
        }
        if taken.is_empty() { None } else { Some(Shortcut::Filtered { tests: taken, keyed }) }
    }

    /// The tests so far and one more, if that is worth making only once.
    fn with_fixed_test<'f>(&mut self, keyed: &Keyed<'f>, test: Conjunct<'f>) -> Option<Keyed<'f>> {
        let longer = keyed.with_test(test, self.local, self.assessor)?;
        // A list for each value of a key pays only if the lists are short, as `==` suggests.
        let is_equation =
            matches!(test.condition.inner_kind(), ExprKind::Binary(Binary::Equal, ..));
        let is_worthwhile = longer.keys.len() == keyed.keys.len() || is_equation && test.wanted;
        // Whether a member is some other piece depends on how often the move has added it.
        let is_fit = |key: &&Expr| key.ty != Type::Piece && self.is_steady(key);
        let is_fixed = !longer.reads_state && longer.keys.iter().all(is_fit);
        let is_of_member = locals_in(test.condition).contains(&self.local);
        (is_worthwhile && is_fixed && is_of_member).then_some(longer)
    }

    fn is_member(&self, piece: &Expr) -> bool {
        matches!(piece.kind, ExprKind::Local(local) if local == self.local)
    }

    /// Whether an expression has the same value in every round.
    fn is_steady(&self, expr: &Expr) -> bool {
        let reads = Effects::of_expr(expr).reads;
        let writes = &self.effects.writes;
        let is_assigned =
            |read: &Resource| matches!(read, Resource::Local(_)) && writes.contains(read);
        !reads.iter().any(is_assigned)
            && !Watch::of(self.level, &reads).overlaps(Watch::of(self.level, writes))
    }

    /// Whether a round moves no member of the group but its own, so that each of the others still
    /// stands where it did when its turn comes.
    fn keeps_others_still(&self, group: usize, body: &[Stmt]) -> bool {
        if !Watch::of(self.level, &self.effects.writes).overlaps(Watch::of_group(group)) {
            return true;
        }
        let mut moves_others = false;
        for stmt in body {
            Node::Stmt(stmt).walk(&mut |node| {
                if let Node::Stmt(inner) = node {
                    moves_others |= self.may_move_others(inner);
                }
            });
        }
        !moves_others
    }

    /// A piece that is removed or added has no turn in any case, so that does not count.
    fn may_move_others(&self, stmt: &Stmt) -> bool {
        match &stmt.kind {
            StmtKind::Step { piece, pushing, .. } => pushing.is_some() || !self.is_member(piece),
            StmtKind::Jump { piece, .. } => !self.is_member(piece),
            _ => false,
        }
    }
}
