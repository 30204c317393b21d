//! The pass that makes the normal form: it inlines, folds, and numbers locals and nodes.
//!
//! It keeps a *frame* like the evaluator's, which holds for each written local the expression that
//! stands for it. That is usually `Local` with a new number. But where an argument or the value of
//! a `let` is simple enough, it is that expression itself, which is how constants get into the body
//! of a def and are folded there.

mod calls;
mod combinations;
mod expression;
mod gates;
mod motion;
mod nodes;
mod normaliser;
mod pattern;
mod statement;

use std::ops::Range;

use self::normaliser::Normaliser;
use super::tree::{Goal, NormalForm, Stretch};
use crate::language::model::{self, Level};

/// The normal form of a level's rules and goal.
pub fn normalise(level: &Level) -> NormalForm {
    let mut pass = Normaliser::new(level);
    // The goal comes first, so that its calls are inlined in full however large the rest is.
    let goal = match &level.goal {
        model::Goal::Condition(condition) => Goal::Condition(pass.expr(condition)),
        model::Goal::Arrive(cells) => Goal::Arrive(pass.expr(cells)),
        model::Goal::Picture(_) => Goal::Picture,
        model::Goal::Pattern(pattern) => Goal::Condition(pass.pattern(pattern)),
    };
    let rules = &level.rules;
    let moves = rules.moves.iter().map(|rule| pass.move_rule(rule)).collect();
    let mut after = Vec::new();
    for (block, written) in rules.after.iter().enumerate() {
        for statements in stretches(written) {
            let body = pass.block(&written[statements.clone()]);
            after.push(Stretch { body, block, statements });
        }
    }
    let lose = rules.lose.iter().map(|lose| pass.expr(&lose.condition)).collect();
    NormalForm { moves, after, lose, goal, local_count: pass.local_count }
}

/// Which statements of an `after` block make up each `Stretch`.
fn stretches(block: &[model::Stmt]) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    for (index, stmt) in block.iter().enumerate() {
        if matches!(stmt.kind, model::StmtKind::Let(_) | model::StmtKind::Declare(_)) {
            stretches.push(index..block.len());
            break;
        }
        stretches.push(index..index + 1);
    }
    stretches
}
