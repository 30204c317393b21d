//! Finds the texts that explain a level to a player.

use std::sync::Arc;

use crate::base::diagnostic::{FileId, Sources};
use crate::language::check::blueprint::GoalLine;
use crate::language::check::load::Program;
use crate::language::model::Words;
use crate::language::syntax::ast::{Decl, DeclKind};

/// What all levels of a file share: the innermost `about`, or else the nearest opening comment.
pub fn about_file(sources: &Sources, program: &Program) -> Option<Arc<str>> {
    match program.innermost(|kind| matches!(kind, DeclKind::About(_))) {
        Some(decl) => about_text(sources, decl),
        None => program.file_ids().find_map(|file| opening_comment(sources, file)),
    }
}

/// `rules` is what `about_file` gave, and `decls` are the level's own declarations.
pub fn words_of_level(
    sources: &Sources,
    rules: Option<Arc<str>>,
    decls: &[Decl],
    goal: Option<&GoalLine>,
) -> Words {
    let level = decls.iter().find_map(|decl| about_text(sources, decl));
    let mut words = Words { rules, level, goal: None };

    // If the author explains nothing, the player is at least shown the goal as it is written.
    if words.rules.is_none()
        && words.level.is_none()
        && let Some(GoalLine::Rule(goal)) = goal
        && let Some(goal) = goal.expr()
    {
        words.goal = paragraphs(sources.text(goal.span).lines());
    }
    words
}

fn about_text(sources: &Sources, decl: &Decl) -> Option<Arc<str>> {
    let DeclKind::About(text) = decl.kind else { return None };
    paragraphs(sources.text(text).lines())
}

fn opening_comment(sources: &Sources, file: FileId) -> Option<Arc<str>> {
    let lines = sources.get(file).text.trim_start().lines();
    let comments = lines.map_while(|line| line.trim().strip_prefix("//"));
    paragraphs(comments.map(|comment| comment.trim_start_matches('/')))
}

/// Joins each run of lines that are not blank into one line. Gives `None` if there is no text.
fn paragraphs<'t>(lines: impl Iterator<Item = &'t str>) -> Option<Arc<str>> {
    let lines: Vec<&str> = lines.map(str::trim).collect();
    let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
    let text = runs.map(|run| run.join(" ")).collect::<Vec<_>>().join("\n");
    (!text.is_empty()).then(|| text.into())
}
