//! Types the statements that move pieces, and that make them come and go.

use super::node::value_of;
use super::typer::{Global, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::mention::NameKind;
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

    fn used_owner(&mut self, name: &Word) -> Option<Owner> {
        if let Some((_, declared)) = self.global(&name.text) {
            self.findings.clear(declared);
        }
        self.owner(name)
    }

    /// The one piece that a statement moves, turns or removes.
    pub fn moved_piece(&mut self, written: &'a ast::Expr) -> Expr {
        if let ast::ExprKind::Name(name) = &written.kind
            && let Some((Global::Group(_), declared)) = self.global(name)
        {
            let message = format!("`{name}` is a group, and only one piece can move at a time");
            let help = format!(
                "choose a member with a parameter, `move go(m: {name})`, or move each: `for m in {name} {{ ... }}`"
            );
            let error = Diagnostic::error(Code::WrongType, written.span, message);
            return self.fail(error.related(declared, "declared here").help(help));
        }
        self.typed(written, &Type::Piece)
    }

    /// A direction that is not known to be none of the board's.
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

    /// A direction that is not known to be up or down.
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

    pub fn addition(
        &mut self,
        (name, span): (&Word, Span),
        cell: &'a ast::Expr,
        facing: Option<&'a ast::Expr>,
    ) -> Option<StmtKind> {
        let cell = self.typed(cell, &Type::Cell);
        let facing = facing
            .map(|dir| self.typed(dir, &Type::Dir))
            .map(|dir| self.heading(dir));
        let text = &name.text;
        let Owner::Group(group) = self.used_owner(name)? else {
            let message = format!(
                "`{text}` is {}, and only a group can grow",
                NameKind::Piece.with_article()
            );
            let error = Diagnostic::error(Code::WrongType, name.span, message);
            self.report(error.help(format!(
                "declare `pieces {text} limit 1`; to move it, write `{text} = ...`"
            )));
            return None;
        };
        let declared = self.rules.groups[group].span;
        if !self.has_limit[group] {
            let message = format!("`{text}` has no limit, so nothing can be added to it");
            self.report(
                Diagnostic::error(Code::MissingLimit, span, message)
                    .related(declared, "declared here")
                    .help(format!("say how many members it may have: `pieces {text} limit 5`")),
            );
        }
        Some(StmtKind::Add { group, cell, facing })
    }
}
