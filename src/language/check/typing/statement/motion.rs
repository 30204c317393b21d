//! Types the statements that move pieces, and that make them come and go.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::node::value_of;
use crate::language::check::typing::typer::Typer;
use crate::language::eval::{named_removal, vertical_heading};
use crate::language::model::{Expr, ExprKind, Owner, Pick, Scalar, StmtKind, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub fn step(
        &mut self,
        piece: &'a ast::Expr,
        dir: &'a ast::Expr,
        pushing: &[Word],
        picks: &'a [ast::Pick],
    ) -> StmtKind {
        let piece = self.moved_piece(piece);
        let dir = self.step_direction(dir);
        let pushing = pushing.iter().filter_map(|name| self.pushed_owner(name)).collect();
        let picks = picks.iter().map(|pick| self.pick(pick)).collect();
        StmtKind::Step { piece, dir, pushing, picks }
    }

    /// The piece or group that a bare name after `pushing` stands for.
    fn pushed_owner(&mut self, word: &Word) -> Option<Owner> {
        let name = &word.text;
        let Some(local) = self.local(name) else { return self.used_owner(word) };
        let local = &self.frame.locals[local];
        let domain = if local.ty.is_set() { name.clone() } else { format!("{{{name}}}") };
        let message = format!("`{name}` is a local, and `pushing` names a piece or a group");
        let error = Diagnostic::error(Code::WrongType, word.span, message)
            .related(local.span, "declared here")
            .help(format!("to push the pieces that it stands for, write `pushing x in {domain}`"));
        self.report(error);
        None
    }

    /// Types `x in domain where filter`, after `pushing`.
    fn pick(&mut self, written: &'a ast::Pick) -> Pick {
        let (domain, mut member) = self.domain(&written.domain);
        if !matches!(member, Type::Piece | Type::Never) {
            let found = self.describe(&member);
            let message = format!("only pieces can be pushed, and each of these is {found}");
            let help = "go through a group, and say which: `pushing b in boxes where b in ...`";
            let error = Diagnostic::error(Code::WrongType, written.domain.span, message);
            self.report(error.help(help));
            member = Type::Never;
        }
        self.bind(&written.name, member);
        let filter = self.filter(written.filter.as_ref());
        self.frame.locals.pop();
        Pick { domain, filter }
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
        let Some(way) = self.foreign_direction(&dir) else { return dir };
        let ways = self.rules.lattice.directions_in_words();
        let message = format!("a step goes {ways}, and this one goes {way}");
        let help = format!("declare `board diagonal`, or jump with `hero = hero + {way}`");
        self.fail(Diagnostic::error(Code::DiagonalStep, dir.span, message).help(help))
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
        with: &'a [ast::Given],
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
        let with = self.given_values(Owner::Group(group), with);
        Some(StmtKind::Add { group, cell, facing, with })
    }
}
