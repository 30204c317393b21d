//! Checks conditions that are no part of a file, with the names of one of its levels.

use super::findings::Findings;
use super::gather::{Gathered, TagTable};
use super::load::Program;
use super::typing;
use crate::base::diagnostic::{Diagnostic, Sources, Span};
use crate::language::model::Expr;
use crate::language::syntax::parse_condition;

/// Types the texts of `--keep` for the level that has this span, which must have no error. They
/// can be evaluated in that level, and in any variant of it.
pub fn conditions(
    texts: &[String],
    sources: &mut Sources,
    program: &Program,
    level: Span,
) -> Result<Vec<Expr>, Vec<Diagnostic>> {
    let mut written = Vec::new();
    for text in texts {
        let file = sources.add("--keep", text.clone());
        written.push(parse_condition(sources, file)?);
    }
    let mut findings = Findings::silent();
    let tags = TagTable::new(program);
    let own = program.own_decls(level).unwrap_or_default();
    let gathered = Gathered::new(program, own, &mut findings);
    let typed = typing::conditions(&written, &gathered, &tags, &mut findings);
    let (mut errors, _) = findings.finish();
    errors.retain(Diagnostic::is_error);
    if errors.is_empty() { Ok(typed) } else { Err(errors) }
}
