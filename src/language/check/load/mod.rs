//! The first step: parses a file and all that it uses, into a `Program`.
//!
//! `loader` follows the `use` lines, and asks `Files` for each file. Nothing is resolved or typed
//! here.

mod board_line;
mod false_keyword;
mod files;
mod levels;
mod loader;

pub use board_line::BoardLine;
pub use files::{Files, NoFiles, Opened};
pub use levels::LevelText;

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, FileId, Origins, Span};
use crate::language::model::Lattice;
use crate::language::syntax::ast::{Decl, DeclKind, File, Grid, Picture, Setting, Word};
use crate::language::syntax::token::Token;

/// How much loading and checking keep besides the levels and the diagnostics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Keeps only what is needed to run the levels.
    Running,
    /// Also keeps what an editor or a generator needs.
    Editing,
}

/// Levels from a file in another format.
pub struct OtherLevels {
    pub levels: Vec<Decl>,
    /// Their grids are drawn in a text of their own, which nobody should be shown.
    pub origins: Origins,
    pub diagnostics: Vec<Diagnostic>,
}

/// The syntax trees of a file and of those that it uses, and what the command line changes in them.
pub struct Program {
    /// The file that was asked for.
    pub root: FileId,
    pub(super) detail: Detail,
    /// With `Detail::Editing`, these cover every byte of the root file.
    pub tokens: Vec<Token>,
    /// The root comes first.
    files: Vec<ParsedFile>,
    /// Every declaration outside a level, with those of each used file in the place of its `use`.
    outline: Vec<DeclIndex>,
    /// The levels of `--grids`, which stand in place of the file's own.
    other_levels: Option<Vec<Decl>>,
    /// Where the text of `other_levels` came from.
    pub(super) origins: Arc<Origins>,
    /// The values of `--set`.
    pub settings: Vec<Setting>,
    /// What reading and parsing found.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Whether a used file could not be read, so that anything may be missing.
    pub is_partial: bool,
}

/// One file of a program.
struct ParsedFile {
    id: FileId,
    tree: File,
    uses: Vec<FollowedUse>,
    /// The length of the longest chain of `use` that leads here.
    depth: usize,
}

/// A `use` line whose file could be read.
#[derive(Clone, Copy)]
struct FollowedUse {
    path: Span,
    /// An index into `Program::files`.
    file: usize,
}

/// Finds a declaration, by an index into `Program::files` and one into that file's declarations.
struct DeclIndex {
    file: usize,
    decl: usize,
}

/// A declaration outside any level.
#[derive(Clone, Copy)]
pub struct SharedDecl<'a> {
    pub decl: &'a Decl,
    /// How many `use` lines lead to its file. Of two that say the same thing, the lower wins.
    pub depth: usize,
}

/// A declaration, and how far in it stands. Of two that say the same thing, the higher rank wins.
#[derive(Clone, Copy)]
pub(super) struct Ranked<'a> {
    pub decl: &'a Decl,
    /// It is 1 inside a level, 0 elsewhere in the root file, and one less for each `use` further
    /// out.
    pub rank: isize,
}

impl<'a> Ranked<'a> {
    pub fn in_level(decl: &'a Decl) -> Self {
        Self { decl, rank: 1 }
    }
}

impl Program {
    /// Puts other levels in place of the file's own.
    pub fn replace_levels(&mut self, other: OtherLevels) {
        self.other_levels = Some(other.levels);
        self.origins = Arc::new(other.origins);
        self.diagnostics.extend(other.diagnostics);
    }

    pub fn has_other_levels(&self) -> bool {
        self.other_levels.is_some()
    }

    /// Applies a `--set`. Of two for one name, the later wins.
    pub fn set(&mut self, setting: Setting) {
        self.settings.retain(|earlier| earlier.name.text != setting.name.text);
        self.settings.push(setting);
    }

    /// Whether the file is run as written, so that its `expect` lines and warnings apply.
    pub fn is_as_written(&self) -> bool {
        !self.has_other_levels() && self.settings.is_empty()
    }

    /// The declarations outside any level.
    pub(super) fn outline(&self) -> impl Iterator<Item = Ranked<'_>> {
        self.outline.iter().map(|index| {
            let file = &self.files[index.file];
            Ranked { decl: &file.tree.decls[index.decl], rank: -(file.depth as isize) }
        })
    }

    /// The declarations outside any level, in order.
    pub fn shared_decls(&self) -> impl Iterator<Item = SharedDecl<'_>> {
        self.outline()
            .map(|outer| SharedDecl { decl: outer.decl, depth: outer.rank.unsigned_abs() })
    }

    /// Those of `shared_decls` that come from used files.
    pub fn used_decls(&self) -> impl Iterator<Item = SharedDecl<'_>> {
        self.shared_decls().filter(|shared| shared.depth > 0)
    }

    /// Of the declarations of some kind outside any level, the one that wins.
    pub(super) fn innermost(&self, is_of_kind: fn(&DeclKind) -> bool) -> Option<&Decl> {
        let decls = self.outline().filter(|outer| is_of_kind(&outer.decl.kind));
        decls.max_by_key(|outer| outer.rank).map(|outer| outer.decl)
    }

    /// The root, and then the files that it uses.
    pub(super) fn file_ids(&self) -> impl Iterator<Item = FileId> {
        self.files.iter().map(|file| file.id)
    }

    /// The root file's own declarations.
    pub fn decls(&self) -> &[Decl] {
        &self.files[0].tree.decls
    }

    /// The root file's own declarations, and then those of each used file.
    pub fn decls_of_all_files(&self) -> impl Iterator<Item = &Decl> {
        self.files.iter().flat_map(|file| &file.tree.decls)
    }

    /// The paths of the root file's `use` lines.
    pub fn uses(&self) -> impl Iterator<Item = &Word> {
        self.decls().iter().filter_map(|decl| match &decl.kind {
            DeclKind::Use(path) => Some(path),
            _ => None,
        })
    }

    /// The file that a `use` leads to, if its path is at this place.
    pub fn file_used_at(&self, place: Span) -> Option<FileId> {
        let user = self.files.iter().find(|file| file.id == place.file)?;
        let used = user.uses.iter().find(|used| used.path.contains(place))?;
        Some(self.files[used.file].id)
    }

    /// The root file's title, or else that of the nearest file that it uses.
    pub(super) fn title(&self) -> Option<String> {
        let titled = |file: &ParsedFile| Some((file.depth, title_among(&file.tree.decls)?));
        let (_, title) = self.files.iter().filter_map(titled).min_by_key(|(depth, _)| *depth)?;
        Some(title)
    }

    /// The board of a level that declares none of its own.
    fn board_line(&self) -> BoardLine {
        BoardLine::of(self.innermost(|kind| matches!(kind, DeclKind::Board(_))))
    }

    /// The lattice of a level that declares no board of its own.
    pub fn lattice(&self) -> Lattice {
        self.board_line().lattice
    }

    /// The grids that are drawn, inside levels or outside them. The root file's come first.
    pub fn pictures(&self) -> impl Iterator<Item = Picture> {
        let decls = self.decls_of_all_files().flat_map(Decl::flattened);
        decls.filter_map(|decl| match &decl.kind {
            DeclKind::Grid(Grid::Picture(picture)) => Some(*picture),
            _ => None,
        })
    }
}

fn title_among(decls: &[Decl]) -> Option<String> {
    decls.iter().find_map(|decl| match &decl.kind {
        DeclKind::Title(title) => Some(title.text.clone()),
        _ => None,
    })
}
