//! The third step: resolves the names and types of one level's declarations, into a `Blueprint`.
//!
//! One `Typer` does it all. `globals` first declares every name. Then `declaration`, `statement`
//! and `expression` each type that part of the syntax tree, and look names up in `scope`.
//!
//! An expression that has an error becomes *poison*, whose type `Never` fits anywhere. So typing
//! goes on, and says nothing more about whatever is made of that expression.

mod about;
mod board;
mod declaration;
mod domain;
mod expression;
mod globals;
mod lint;
mod locals;
mod map_misuse;
mod node;
mod on_demand;
mod piece_vars;
mod scope;
mod size;
mod statement;
mod typer;
mod unknown;

pub use about::{about_file, words_of_level};
pub use lint::lint_set_of_rules;

use super::blueprint::Blueprint;
use super::findings::Findings;
use super::gather::{Gathered, TagTable};
use crate::language::model::Expr;
use crate::language::syntax::ast;
use typer::Typer;

/// Types a level. There is a blueprint even if it has errors, and `findings.failed` is then set.
pub fn blueprint<'a>(
    gathered: &'a Gathered<'a>,
    tags: &'a TagTable<'a>,
    findings: &'a mut Findings,
) -> Blueprint {
    let blueprint = Typer::new(gathered, tags, findings).into_blueprint();
    lint::lint_rules(&blueprint, findings);
    blueprint
}

/// Types some conditions that stand outside a level, with its names.
pub fn conditions<'a>(
    written: &'a [ast::Expr],
    gathered: &'a Gathered<'a>,
    tags: &'a TagTable<'a>,
    findings: &'a mut Findings,
) -> Vec<Expr> {
    Typer::new(gathered, tags, findings).into_conditions(written)
}
