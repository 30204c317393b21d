//! Finds the levels of a program.

use super::{Program, title_among};
use crate::base::diagnostic::{Diagnostic, Sources, Span};
use crate::language::syntax::ast::{Decl, DeclKind};

/// A level as it is written, before anything is checked.
pub struct LevelText<'a> {
    pub name: String,
    /// Where a diagnostic about the level as a whole points.
    pub name_span: Span,
    pub span: Span,
    pub decls: &'a [Decl],
}

impl<'a> LevelText<'a> {
    fn of(decl: &'a Decl) -> Option<Self> {
        let DeclKind::Level { name, decls } = &decl.kind else { return None };
        Some(Self { name: name.text.clone(), name_span: name.span, span: decl.span, decls })
    }
}

impl Program {
    /// The levels to check. There are none if the file is only a set of rules.
    pub(in crate::language::check) fn levels(&self, sources: &Sources) -> Vec<LevelText<'_>> {
        if let Some(others) = &self.other_levels {
            return others.iter().filter_map(LevelText::of).collect();
        }
        let mut levels: Vec<_> = self.decls().iter().filter_map(LevelText::of).collect();
        if levels.is_empty() {
            levels.extend(self.whole_file_as_level(sources));
        }
        levels
    }

    /// A file without `level` blocks is one level if it has a grid, or needs none and has a goal.
    fn whole_file_as_level(&self, sources: &Sources) -> Option<LevelText<'_>> {
        let is_goal = |kind: &DeclKind| {
            matches!(kind, DeclKind::Goal(_) | DeclKind::GoalGrid(_) | DeclKind::GoalPattern(_))
        };
        let decl = match self.innermost(|kind| matches!(kind, DeclKind::Grid(_))) {
            Some(grid) => grid,
            None if self.board_line().is_boardless => self.innermost(is_goal)?,
            None => return None,
        };
        Some(LevelText {
            name: title_among(self.decls()).unwrap_or_else(|| "1".into()),
            name_span: decl.keyword,
            span: Span::new(self.root, 0..sources.get(self.root).text.len()),
            decls: &[],
        })
    }

    /// The declarations of each level that the root file has itself.
    pub(in crate::language::check) fn own_levels(&self) -> impl Iterator<Item = &[Decl]> {
        self.decls().iter().filter_map(|decl| match &decl.kind {
            DeclKind::Level { decls, .. } => Some(&decls[..]),
            _ => None,
        })
    }

    /// The declarations of the level that has this span, or `None` if the file is one level.
    pub fn own_decls(&self, level: Span) -> Option<&[Decl]> {
        let decls = self.decls();
        let decl = decls.get(decls.partition_point(|decl| decl.span.start < level.start))?;
        match &decl.kind {
            DeclKind::Level { decls, .. } if decl.span == level => Some(decls),
            _ => None,
        }
    }

    /// The first error that reading found in this level, or outside all levels.
    pub(in crate::language::check) fn syntax_error_in(
        &self,
        level: &LevelText,
    ) -> Option<&Diagnostic> {
        let mut errors = self.diagnostics.iter().filter(|found| found.is_error());
        errors.find(|error| {
            let span = error.label.span;
            level.span.contains(span) || !self.is_in_some_level(span)
        })
    }

    pub fn is_in_some_level(&self, span: Span) -> bool {
        let others = self.other_levels.as_deref().unwrap_or_default();
        let decls = if span.file == self.root { self.decls() } else { others };
        // Declarations are in the order of the text, so only the last to start before it can hold
        // it.
        let before = decls.partition_point(|decl| decl.span.start <= span.start);
        decls[..before].last().is_some_and(|decl| {
            matches!(decl.kind, DeclKind::Level { .. }) && decl.span.contains(span)
        })
    }
}
