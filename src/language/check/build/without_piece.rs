//! Makes a level that lacks a named piece, though its rules speak of that piece.
//!
//! The piece is off the board from the start. What would move it is left out, with all that only
//! leads up to that, and so is a `lose` that is about it alone. It is in no set, is on no cell, and
//! can make no step. If the rules read anything else of it, nothing says what they would mean, and
//! there is no such level.

use std::sync::Arc;

use super::absence::Absence;
use super::spares::spare;
use crate::language::model::{
    Binary, Block, Body, BodyId, Domain, Expr, ExprKind, Goal, Level, LevelParts, Node, Owner,
    Part, Rules, Scalar, Stmt, StmtKind, Type, Unary, Value,
};

impl Level {
    /// The same level without a single piece, which must not be the player.
    pub fn without_piece(&self, piece: BodyId) -> Option<Level> {
        // A group that can grow would have room for one more, but no spare for it.
        if self.bodies[piece]
            .group
            .is_some_and(|group| self.fresh_names[group].is_some())
        {
            return None;
        }
        // The rules know pieces by number, so it stays among them, as a spare that no group can add.
        let mut parts = self.with_other_bodies(&mut |id, variables| {
            let body = &self.bodies[id];
            if id != piece {
                return Some(body.clone());
            }
            variables.clear();
            Some(Body { group: None, ..spare(0, body.name, false) })
        });
        let absence = Absence { piece };
        parts.rules = Arc::new(absence.rules(&self.rules));
        if let Goal::Condition(condition) = &mut parts.goal {
            absence.settle_tests(condition);
        }
        if absence.is_still_read(&parts) { None } else { parts.into_lesser_level() }
    }
}

impl Absence {
    fn rules(&self, written: &Rules) -> Rules {
        let mut rules = written.clone();
        for block in blocks_of(&mut rules) {
            self.drop_its_motion(written, block);
        }
        for domain in rules.moves.iter_mut().flat_map(|rule| &mut rule.params) {
            self.drop_from_domain(domain);
        }
        for lose in &mut rules.lose {
            self.drop_losses(written, &mut lose.condition);
        }
        let defs = rules.defs.iter_mut().map(|def| &mut def.body);
        let losses = rules.lose.iter_mut().map(|lose| &mut lose.condition);
        for condition in defs.chain(losses).chain(&mut rules.gates) {
            self.settle_tests(condition);
        }

        // The second pass follows calls, and so reads the whole result of the first.
        let callees = rules.clone();
        for block in blocks_of(&mut rules) {
            let is_about_it = block.iter().any(|stmt| self.is_in(&callees, Node::Stmt(stmt)));
            if is_about_it && !has_effect(&callees, block, false) {
                block.clear();
            }
            self.drop_preparations(&callees, block);
        }

        // A move that only moved this piece would become a way to wait.
        let mut as_written = written.moves.iter().zip(&callees.moves);
        rules.moves.retain(|_| {
            as_written.next().is_some_and(|(before, after)| {
                changes_state(&callees, &after.body) || !changes_state(written, &before.body)
            })
        });
        rules
    }

    /// Leaves out each statement that moves or turns the piece, or has an action do only that.
    fn drop_its_motion(&self, rules: &Rules, block: &mut Block) {
        use StmtKind::*;
        block.retain(|stmt| match &stmt.kind {
            Step { piece, .. } | Jump { piece, .. } | Face { piece, .. } => !self.is(piece),
            Call { action, args } => !self.is_its_turn(rules, *action, args),
            _ => true,
        });
        for stmt in block {
            match &mut stmt.kind {
                Step { pushing, .. } => pushing.retain(|&owner| owner != Owner::Single(self.piece)),
                Require(test) | If { condition: test, .. } | While { condition: test, .. } => {
                    self.settle_tests(test);
                }
                For { domains, filter, .. } => {
                    for domain in domains {
                        self.drop_from_domain(domain);
                    }
                    if let Some(filter) = filter {
                        self.settle_tests(filter);
                    }
                }
                _ => {}
            }
            for inner in blocks_in(stmt) {
                self.drop_its_motion(rules, inner);
            }
        }
    }

    /// Makes each test of whether the piece is somewhere, or can step, false.
    fn settle_tests(&self, expr: &mut Expr) {
        use ExprKind::{And, CanStep, In, Or, Quantify, SameSet};
        match &mut expr.kind {
            And(a, b) | Or(a, b) => {
                self.settle_tests(a);
                self.settle_tests(b);
            }
            ExprKind::Unary(Unary::Not, inner) => self.settle_tests(inner),
            Quantify { domains, body, .. } => {
                for domain in domains {
                    self.drop_from_domain(domain);
                }
                self.settle_tests(body);
            }
            ExprKind::Binary(Binary::Equal, a, b) | In { member: a, set: b } | SameSet(a, b)
                if self.is(a) || self.is(b) =>
            {
                make_false(expr);
            }
            CanStep { piece, .. } if self.is(piece) => make_false(expr),
            In { set, .. } => self.drop_from_set(set),
            _ => {}
        }
    }

    fn drop_from_domain(&self, domain: &mut Domain) {
        match domain {
            Domain::Values(set) => self.drop_from_set(set),
            Domain::Toward { domain, .. } => self.drop_from_domain(domain),
            Domain::Members(_) | Domain::On { .. } => {}
        }
    }

    /// Takes the piece out of a set that is written out, unless nothing would be left.
    fn drop_from_set(&self, set: &mut Expr) {
        match &mut set.kind {
            ExprKind::PlacesOf(pieces) => self.drop_from_set(pieces),
            ExprKind::SetOf(members) if !members.iter().all(|member| self.is(member)) => {
                members.retain(|member| !self.is(member));
            }
            ExprKind::Constant(Value::Set(members))
                if *set.ty.member() == Type::Piece && members.len() > 1 =>
            {
                *members = members.iter().filter(|&member| !self.is_value(member)).collect();
            }
            _ => {}
        }
    }

    /// Leaves out what still reads the piece, where that no longer leads to anything.
    fn drop_preparations(&self, rules: &Rules, block: &mut Block) {
        let mut is_followed_by_effects = false;
        for index in (0..block.len()).rev() {
            let has_effect = has_effect(rules, &block[index..=index], true);
            is_followed_by_effects |= has_effect;
            let stmt = &mut block[index];
            if !self.is_in(rules, Node::Stmt(stmt)) {
                continue;
            }
            let binds_a_local = matches!(stmt.kind, StmtKind::Let(_) | StmtKind::Declare(_));
            if !is_followed_by_effects {
                block.truncate(index);
            } else if !has_effect && !binds_a_local {
                block.remove(index);
            } else {
                for inner in blocks_in(stmt) {
                    self.drop_preparations(rules, inner);
                }
            }
        }
    }

    /// Makes each way to lose that is about the piece alone false.
    fn drop_losses(&self, rules: &Rules, condition: &mut Expr) {
        if let ExprKind::Or(a, b) = &mut condition.kind {
            self.drop_losses(rules, a);
            self.drop_losses(rules, b);
        } else if self.is_all_about_it(rules, condition) {
            make_false(condition);
        }
    }

    /// Whether anything that play may run still names the piece.
    fn is_still_read(&self, parts: &LevelParts) -> bool {
        let rules = &parts.rules;
        let mut roots: Vec<Node> = rules.after.iter().flatten().map(Node::Stmt).collect();
        for rule in &rules.moves {
            roots.extend(rule.params.iter().map(Node::Domain));
            roots.extend(rule.cost.iter().map(Node::Expr));
            roots.extend(rule.body.iter().map(Node::Stmt));
        }
        roots.extend(rules.gates.iter().chain(parts.goal.expr()).map(Node::Expr));
        roots.extend(rules.lose.iter().map(|lose| Node::Expr(&lose.condition)));
        roots.extend(parts.derived_expressions().map(Node::Expr));
        roots.into_iter().any(|root| self.is_in(rules, root))
    }
}

fn make_false(expr: &mut Expr) {
    *expr = Expr::constant(Scalar::Bool(false), Type::Bool, expr.span);
}

fn changes_state(rules: &Rules, block: &[Stmt]) -> bool {
    let writes = |node: Node| node.writes_state();
    block
        .iter()
        .any(|stmt| rules.find(Node::Stmt(stmt), &writes).is_some())
}

/// Whether some statements may change the state, or refuse the move by a `require`. If they are only
/// a part of a block, what they do to its locals and its loop counts too.
fn has_effect(rules: &Rules, stmts: &[Stmt], is_part: bool) -> bool {
    let is_effect = |node: Node| match node {
        Node::Stmt(Stmt { kind: StmtKind::Require(_), .. }) => true,
        Node::Stmt(Stmt { kind: StmtKind::Break, .. }) => is_part,
        _ => node.writes_state() || is_part && node.writes(Part::Locals),
    };
    stmts
        .iter()
        .any(|stmt| rules.find(Node::Stmt(stmt), &is_effect).is_some())
}

/// The bodies of all actions and moves, and the `after` blocks.
fn blocks_of(rules: &mut Rules) -> impl Iterator<Item = &mut Block> {
    let actions = rules.actions.iter_mut().map(|action| &mut action.body);
    let moves = rules.moves.iter_mut().map(|rule| &mut rule.body);
    actions.chain(moves).chain(&mut rules.after)
}

/// The blocks that are directly inside a statement.
fn blocks_in(stmt: &mut Stmt) -> Vec<&mut Block> {
    use StmtKind::*;
    match &mut stmt.kind {
        Try { body, otherwise } | If { then: body, otherwise, .. } => vec![body, otherwise],
        Together(body) | For { body, .. } | Repeat { body, .. } | While { body, .. } => vec![body],
        _ => Vec::new(),
    }
}
