//! Types the statements that move pieces, and that make them come and go.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::node::value_of;
use crate::language::check::typing::typer::Typer;
use crate::language::eval::{named_removal, vertical_heading};
use crate::language::model::{Expr, ExprKind, Owner, Scalar, StmtKind, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub fn step(&mut self, piece: &'a ast::Expr, dir: &'a ast::Expr, pushing: &[Word]) -> StmtKind {
        let piece = self.moved_piece(piece);
        let dir = self.step_direction(dir);
        let pushing = pushing.iter().filter_map(|name| self.used_owner(name)).collect();
        StmtKind::Step { piece, dir, pushing }
    }

    /// Does the same as `owner`, and counts it as a use.
    fn used_owner(&mut self, name: &Word) -> Option<Owner> {
        if let Some(declared) = self.global(&name.text) {
            self.findings.clear(declared.at);
        }
        self.owner(name)
    }

    /// Types the one piece that a statement moves, turns or removes.
    pub(super) fn moved_piece(&mut self, written: &'a ast::Expr) -> Expr {
        if let ast::ExprKind::Name(name) = &written.kind
            && let Some(group) = self.group(name)
        {
            let message = format!("`{name}` is a group, and only one piece can move at a time");
            let help = format!(
                "choose a member with a parameter, `move go(m: {name})`, \
                 or move each: `for m in {name} {{ ... }}`"
            );
            let error = Diagnostic::error(Code::WrongType, written.span, message);
            return self.fail(
                error
                    .related(self.rules.groups[group].span, "declared here")
                    .help(help),
            );
        }
        self.typed(written, &Type::Piece)
    }

    /// Types the direction of a step. If it is a constant, it must be one of the board's.
    pub fn step_direction(&mut self, dir: &'a ast::Expr) -> Expr {
        let dir = self.typed(dir, &Type::Dir);
        let lattice = self.rules.lattice;
        match value_of(&dir) {
            // `U` and `D` have been reported as names.
            Some(Scalar::Dir(way)) if !lattice.directions().has(way) && !way.is_vertical() => {
                let message = format!(
                    "a step goes {}, and this one goes {way}",
                    lattice.directions_in_words()
                );
                let help = format!("declare `board diagonal`, or jump with `hero = hero + {way}`");
                self.fail(Diagnostic::error(Code::DiagonalStep, dir.span, message).help(help))
            }
            _ => dir,
        }
    }

    /// Checks a direction that a piece is to face. If it is a constant, it must not be up or down.
    pub fn heading(&mut self, dir: Expr) -> Expr {
        match value_of(&dir) {
            Some(Scalar::Dir(way)) if way.is_vertical() => {
                self.fail(vertical_heading(way, dir.span))
            }
            _ => dir,
        }
    }

    pub fn removal(&mut self, written: &'a ast::Expr) -> StmtKind {
        let piece = self.moved_piece(written);
        if let ExprKind::Piece(single) = piece.kind {
            let name = self.rules.pieces[single].clone();
            self.report(named_removal(&name.text, piece.span).related(name.span, "declared here"));
        }
        StmtKind::Remove(piece)
    }

    /// Types `add name at cell`. `span` is the whole statement.
    pub(super) fn addition(
        &mut self,
        word: &Word,
        cell: &'a ast::Expr,
        facing: Option<&'a ast::Expr>,
        span: Span,
    ) -> Option<StmtKind> {
        let cell = self.typed(cell, &Type::Cell);
        let facing = facing.map(|dir| {
            let dir = self.typed(dir, &Type::Dir);
            self.heading(dir)
        });
        let name = &word.text;
        let Owner::Group(group) = self.used_owner(word)? else {
            let message = format!("`{name}` is a piece, and only a group can grow");
            let help = format!("declare `pieces {name} limit 1`; to move it, write `{name} = ...`");
            self.report(Diagnostic::error(Code::WrongType, word.span, message).help(help));
            return None;
        };
        if !self.has_limit[group] {
            let message = format!("`{name}` has no limit, so nothing can be added to it");
            let error = Diagnostic::error(Code::MissingLimit, span, message)
                .related(self.rules.groups[group].span, "declared here")
                .help(format!("say how many members it may have: `pieces {name} limit 5`"));
            self.report(error);
        }
        Some(StmtKind::Add { group, cell, facing })
    }
}
