//! One level as a tool sees it: the lines that hold in it, the cells that they name, and how each
//! may be changed with no harm to other levels.

use super::places::WrittenPlaces;
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::ide::level_edits::rewrite::Revision;
use crate::language::check::{Draft, LevelSurvey, replaces};
use crate::language::model::{Board, Cell, Owner, Scalar};
use crate::language::syntax::ast::{Decl, DeclKind, Expr};

/// Why a change cannot be made as the text stands.
pub enum EditObstacle {
    /// A sentence for the user.
    Refused(String),
    /// Other levels share the line at this place, and no line of this one can override it.
    Shared(Span),
}

impl From<String> for EditObstacle {
    fn from(sentence: String) -> Self {
        Self::Refused(sentence)
    }
}

impl From<&str> for EditObstacle {
    fn from(sentence: &str) -> Self {
        Self::Refused(sentence.into())
    }
}

/// A level that is being read or changed.
pub struct LevelSheet<'d> {
    pub(super) revision: Revision<'d>,
    pub(super) survey: LevelSurvey,
    pub(super) places: WrittenPlaces<'d>,
    /// The declarations that apply to the level, and that nothing further in replaces.
    pub(super) decls: Vec<&'d Decl>,
    /// Sentences that tell the user what else a change has done.
    pub(super) notes: Vec<String>,
}

impl<'d> LevelSheet<'d> {
    /// The error is a sentence for the user.
    pub fn new(document: &'d Document, level: usize) -> Result<Self, String> {
        let revision =
            Revision::new(document, level).ok_or("This level has no grid that can be read.")?;
        let draft = revision.draft;
        Ok(Self {
            survey: LevelSurvey::new(&draft.blueprint, &draft.drawing),
            places: WrittenPlaces::new(&revision),
            decls: decls_in_force(&revision),
            notes: Vec::new(),
            revision,
        })
    }

    pub fn draft(&self) -> &'d Draft {
        self.revision.draft
    }

    /// The level's tiles, which are known even if it has errors.
    pub fn board(&self) -> &Board {
        &self.survey.board
    }

    pub(super) fn text(&self, span: Span) -> &'d str {
        self.revision.text(span)
    }

    /// The declarations of all levels and files. They show what a level of this puzzle may say.
    pub(super) fn precedents(&self) -> impl Iterator<Item = &'d Decl> + use<'d> {
        self.revision.program.decls_of_all_files().flat_map(Decl::flattened)
    }

    /// The cell that a line names by this expression. The end of a link may be a symbol.
    pub(super) fn cell_of(&self, written: &Expr) -> Option<Cell> {
        let draft = self.draft();
        match self.survey.value_at(written.span)? {
            Scalar::Cell(cell) => Some(cell),
            Scalar::Symbol(symbol) => (0..draft.drawing.area())
                .find(|&index| draft.drawing.symbol_at(index) == symbol)
                .map(|index| draft.topology().cell(index)),
            _ => None,
        }
    }

    pub(super) fn index_of(&self, written: &Expr) -> Option<usize> {
        self.draft().topology().index(self.cell_of(written)?)
    }

    /// What a `start` line places, unless another line replaces it.
    pub(super) fn owner_of(&self, decl: &Decl) -> Option<Owner> {
        owner_of(&self.revision, decl)
    }

    /// Makes sure that a line may be changed where it stands.
    pub(super) fn claim(&self, decl: &Decl) -> Result<(), EditObstacle> {
        let document = self.revision.document;
        let serves_one_level = decl.span.file == document.root && document.levels().len() == 1;
        if self.revision.owns(decl.span) || serves_one_level {
            return Ok(());
        }
        Err(EditObstacle::Shared(decl.span))
    }

    /// Makes some edits of one declaration. A shared one is left as it is if a copy can override it.
    pub(super) fn amend(&mut self, decl: &Decl, edits: Vec<Edit>) -> Result<(), EditObstacle> {
        if edits.iter().all(|edit| self.text(edit.span) == edit.text) {
            return Ok(());
        }
        let is_overridable = match decl.kind {
            DeclKind::Goal(_) | DeclKind::Def { .. } | DeclKind::Var { .. } => true,
            _ => matches!(self.owner_of(decl), Some(Owner::Single(_))),
        };
        if is_overridable && !self.revision.owns(decl.span) {
            self.revision.add_override(decl, edits);
            return Ok(());
        }
        self.claim(decl)?;
        for edit in edits {
            self.revision.replace_code(edit.span, edit.text);
        }
        Ok(())
    }

    pub(super) fn note(&mut self, sentence: &str) {
        if !self.notes.iter().any(|noted| noted == sentence) {
            self.notes.push(sentence.into());
        }
    }
}

fn decls_in_force<'d>(revision: &Revision<'d>) -> Vec<&'d Decl> {
    let own = revision.own_decls();
    let is_replaced = |decl: &Decl| {
        if matches!(decl.kind, DeclKind::Start(_)) {
            return owner_of(revision, decl).is_none();
        }
        let is_replaced_by = |inner: &[Decl]| inner.iter().any(|inner| overrides(inner, decl));
        let is_in_used_file = decl.span.file != revision.document.root;
        is_replaced_by(own) || is_in_used_file && is_replaced_by(revision.program.decls())
    };
    // An `expect` that levels share is about all their boards, so it follows none of them.
    let is_kept = |decl: &&Decl| !matches!(decl.kind, DeclKind::Expect(_)) && !is_replaced(decl);
    own.iter().chain(revision.shared_decls().filter(is_kept)).collect()
}

/// A start value further in leaves nothing of a variable's line that a tool would change.
fn overrides(inner: &Decl, outer: &Decl) -> bool {
    match (&inner.kind, &outer.kind) {
        (DeclKind::Var { name, .. }, DeclKind::Var { name: other, .. }) => name.text == other.text,
        _ => replaces(inner, outer),
    }
}

fn owner_of(revision: &Revision, decl: &Decl) -> Option<Owner> {
    let mut lines = revision.draft.blueprint.start_lines();
    lines.find(|line| line.span == decl.span).map(|line| line.owner)
}
