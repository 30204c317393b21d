//! Gives a `level` block to a file that is one level, so that others can stand beside it.

use crate::ide::document::Document;
use crate::ide::level_edits::passage::{cut_out, with_its_comments};
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::{Decl, DeclKind, ExprKind};

/// The text with the lines that are about this one board, and their comments, moved into a block
/// at its end. The rules stay outside, for all levels to share.
pub fn enclosed(document: &Document, decls: &[Decl], name: &str) -> String {
    let old = document.text();
    let moved = decls.iter().filter(|decl| is_about_the_board(decl));
    let passages: Vec<_> = moved.map(|decl| with_its_comments(old, decl.span.bytes())).collect();

    let mut block = format!("level \"{name}\" {{\n");
    for passage in &passages {
        for line in old[passage.clone()].lines() {
            let indent = if line.is_empty() { "" } else { INDENT };
            block += &format!("{indent}{line}\n");
        }
    }
    let mut rules = old.to_owned();
    for passage in passages.into_iter().rev() {
        cut_out(&mut rules, passage);
    }
    format!("{}\n\n{block}}}\n", rules.trim_end())
}

fn is_about_the_board(decl: &Decl) -> bool {
    use DeclKind::*;
    match &decl.kind {
        Grid(_) | StartGrid(_) | GoalGrid(_) | Start(_) | At { .. } | Link { .. } | Expect(_) => {
            true
        }
        Goal(goal) => matches!(goal.kind, ExprKind::Cell(_)),
        _ => false,
    }
}
