//! Names and types: the declarations of one level to a `Blueprint`.

mod assignment;
mod attribute;
mod board;
mod call;
mod collection;
mod declaration;
mod domain;
mod expression;
mod field;
mod link;
mod locals;
mod look;
mod mismatch;
mod motion;
mod node;
mod operator;
mod property;
mod routine;
mod scope;
mod statement;
mod typer;

use super::blueprint::Blueprint;
use super::findings::Findings;
use super::gather::Gathered;
use super::lint;
use super::tags::TagTable;
use typer::Typer;

pub fn blueprint<'a>(
    gathered: &'a Gathered<'a>,
    tags: &'a TagTable<'a>,
    findings: &'a mut Findings,
) -> Blueprint {
    let blueprint = Typer::new(gathered, tags, findings).blueprint();
    lint::rules(&blueprint, findings);
    blueprint
}
