//! Finds the texts that explain a level to a player.

use std::sync::Arc;

use super::blueprint::GoalLine;
use super::program::Program;
use crate::base::diagnostic::{FileId, Sources};
use crate::language::model::Words;
use crate::language::syntax::ast::{Decl, DeclKind};

/// What all levels of a file share: the innermost `about`, or else the nearest opening comment.
pub fn of_file(sources: &Sources, program: &Program) -> Option<Arc<str>> {
    match program.innermost(|kind| matches!(kind, DeclKind::About(_))) {
        Some(decl) => written_in(sources, decl),
        None => program.files().find_map(|file| opening_comment(sources, file)),
    }
}

pub fn words(
    sources: &Sources,
    rules: Option<Arc<str>>,
    (decls, goal): (&[Decl], Option<&GoalLine>),
) -> Words {
    let level = decls.iter().find_map(|decl| written_in(sources, decl));
    let goal = match goal {
        Some(GoalLine::Rule(goal)) if rules.is_none() && level.is_none() => goal.expr(),
        _ => None,
    };
    Words { rules, level, goal: goal.and_then(|goal| paragraphs(sources.text(goal.span).lines())) }
}

fn written_in(sources: &Sources, decl: &Decl) -> Option<Arc<str>> {
    let DeclKind::About(text) = decl.kind else { return None };
    paragraphs(sources.text(text).lines())
}

fn opening_comment(sources: &Sources, file: FileId) -> Option<Arc<str>> {
    let lines = sources.get(file).text.trim_start().lines();
    paragraphs(
        lines.map_while(|line| Some(line.trim().strip_prefix("//")?.trim_start_matches('/'))),
    )
}

/// Lines run together, up to a blank one. `None` if there is no text.
fn paragraphs<'t>(lines: impl Iterator<Item = &'t str>) -> Option<Arc<str>> {
    let lines: Vec<&str> = lines.map(str::trim).collect();
    let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
    let text = runs.map(|run| run.join(" ")).collect::<Vec<_>>().join("\n");
    (!text.is_empty()).then(|| text.into())
}
