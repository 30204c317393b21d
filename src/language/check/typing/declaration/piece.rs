//! Types `piece`, `pieces` and `start` lines.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{Blueprint, GoalLine, PieceLine, StartLine};
use crate::language::check::typing::typer::{Global, GlobalDecl, Typer};
use crate::language::model::{Name, Owner, Type};
use crate::language::syntax::ast::{self, DeclKeyword, DeclKind, StartHeading, Word};

impl<'a> Typer<'a> {
    pub(super) fn group_lines(&mut self) -> Vec<PieceLine> {
        let mut lines = Vec::new();
        for decl in &self.gathered.named {
            let DeclKind::Pieces(group) = &decl.kind else { continue };
            lines.push(PieceLine {
                group: None,
                solid: group.solid,
                joined: group.joined,
                facing: None,
                limit: group.limit.as_ref().map(|limit| self.typed(limit, &Type::Int)),
                vars: Vec::new(),
            });
        }
        lines
    }

    /// A single piece that is in one of the `groups` is `solid` or `joined` if that is.
    pub(super) fn piece_lines(&mut self, groups: &[PieceLine]) -> Vec<PieceLine> {
        let mut lines = Vec::new();
        for decl in &self.gathered.named {
            let DeclKind::Piece(piece) = &decl.kind else { continue };
            let group = piece.group.as_ref().and_then(|word| self.group_of_piece(word));
            lines.push(PieceLine {
                group,
                solid: piece.solid || group.is_some_and(|group| groups[group].solid),
                joined: piece.joined || group.is_some_and(|group| groups[group].joined),
                facing: piece.facing.as_ref().map(|dir| self.typed(dir, &Type::Dir)),
                limit: None,
                vars: Vec::new(),
            });
        }
        lines
    }

    /// The group that a `piece` line names.
    fn group_of_piece(&mut self, word: &Word) -> Option<usize> {
        let name = &word.text;
        if let Some(group) = self.group(name) {
            return Some(group);
        }
        if self.global(name).is_none() {
            self.unknown(name, word.span, &[], format!("declare the group: `pieces {name}`"));
        } else if !self.excuse(name) {
            let error =
                Diagnostic::error(Code::WrongType, word.span, format!("`{name}` is not a group"));
            self.report(error.help("name something declared with `pieces`"));
        }
        None
    }

    /// Counts as used each piece that plays a part without being named: it is in the way, in a
    /// group or in a goal picture, or it may hold a wall open.
    pub(super) fn clear_pieces_in_play(&mut self, blueprint: &Blueprint) {
        let is_pictured =
            matches!(blueprint.goal, Some(GoalLine::Picture(_) | GoalLine::Pattern(_)));
        let has_gated_cells = self.rules.gates.len() > blueprint.edges.len();
        let singles = blueprint.pieces.iter().zip(&self.rules.pieces);
        let groups = blueprint.groups.iter().zip(&self.rules.groups);
        for (line, name) in singles.chain(groups) {
            if is_pictured || has_gated_cells || line.solid || line.group.is_some() {
                self.findings.clear(name.span);
            }
        }
    }

    pub(super) fn start_line(
        &mut self,
        start: &'a ast::Start,
        span: Span,
        rank: isize,
    ) -> Option<StartLine> {
        let cell = self.declared_cell(&start.cell);
        let heading = start.heading.as_ref().map(|heading| match heading {
            StartHeading::Facing(dir) => self.typed(dir, &Type::Dir),
            StartHeading::Leaving(dir) => self.step_direction(dir),
        });
        let leaves = matches!(start.heading, Some(StartHeading::Leaving(_)));
        let owner = match &start.piece {
            Some(name) => self.owner(name)?,
            None => self.player(span)?,
        };
        if leaves && owner != Owner::Single(0) {
            let error =
                Diagnostic::error(Code::BadStart, span, "only the player can start `leaving`");
            self.report(error.help("write `facing`; the player is the first `piece` declared"));
        }
        let with = self.given_start_values(owner, &start.with);
        Some(StartLine { owner, cell, heading, leaves, with, rank, span })
    }

    /// The group that a single piece is in.
    pub(super) fn group_around(&self, owner: Owner) -> Option<Owner> {
        let Owner::Single(piece) = owner else { return None };
        match self.declared(&self.piece_vars.groups[piece]?.text)?.global {
            Global::Group(group) => Some(Owner::Group(group)),
            _ => None,
        }
    }

    pub fn owner_name(&self, owner: Owner) -> &Name {
        match owner {
            Owner::Single(piece) => &self.rules.pieces[piece],
            Owner::Group(group) => &self.rules.groups[group],
        }
    }

    /// The player, which is the first single piece.
    pub(super) fn player(&mut self, needed_at: Span) -> Option<Owner> {
        if !self.rules.pieces.is_empty() {
            return Some(Owner::Single(0));
        }
        self.findings.failed = true;
        // A `start` and a `goal` may both need it, and one error is enough.
        if !self.gathered.broken.may_hold(DeclKeyword::Piece) && !self.lost_a_start {
            self.lost_a_start = true;
            let message = "this is about the player, but no piece is declared";
            let error = Diagnostic::error(Code::MissingStart, needed_at, message);
            self.report(error.help("declare one, as in `piece hero`; the first is the player"));
        }
        None
    }

    /// The piece or group that a name stands for. Naming it here does not count as a use.
    pub fn owner(&mut self, word: &Word) -> Option<Owner> {
        let name = word.text.as_str();
        let Some(GlobalDecl { global, at }) = self.global(name) else {
            let help =
                format!("declare it: `piece {name}` for one, or `pieces {name}` for a group");
            self.unknown(name, word.span, &[], help);
            self.lost_a_start = true;
            return None;
        };
        self.mention(word.span, global.kind(), at, None);
        match global {
            Global::Piece(piece) => Some(Owner::Single(piece)),
            Global::Group(group) => Some(Owner::Group(group)),
            _ => {
                let message = format!("`{name}` is {}, not a piece", global.kind().with_article());
                let error = Diagnostic::error(Code::WrongType, word.span, message)
                    .related(at, "declared here")
                    .help("name something declared with `piece` or `pieces`");
                self.report(error);
                self.lost_a_start = true;
                None
            }
        }
    }
}
