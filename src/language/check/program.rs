//! A file together with all that it uses.

use std::sync::Arc;

use foldhash::HashMap;

use super::board_line::BoardLine;
use super::false_keyword;
use crate::base::diagnostic::{Code, Diagnostic, FileId, Origins, Sources, Span};
use crate::language::model::Lattice;
use crate::language::syntax::ast::{Decl, DeclKind, File, Grid, Picture, Setting, Word};
use crate::language::syntax::token::Token;
use crate::language::syntax::{Parsed, decode, parse, parse_lossless};

const MAX_USE_DEPTH: usize = 64;

/// Where used files come from.
pub trait Files {
    /// Opens `path`, as written in the file named `from`. The error is a clause for the user.
    fn open(&mut self, from: &str, path: &str) -> Result<Opened, String>;

    /// What `Opened::identity` would be for the file of this name.
    fn identity(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A used file, not yet decoded.
pub struct Opened {
    pub name: String,
    /// Equal for any two paths to one file.
    pub identity: String,
    pub bytes: Vec<u8>,
}

/// For text that has no folder.
pub struct NoFiles;

impl Files for NoFiles {
    fn open(&mut self, _: &str, _: &str) -> Result<Opened, String> {
        Err("this text is not in a folder".into())
    }
}

/// How much loading and checking keep besides the levels and the diagnostics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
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
    pub root: FileId,
    pub(super) detail: Detail,
    /// Every byte of the root file, with `Detail::Editing`.
    pub tokens: Vec<Token>,
    /// The root first.
    units: Vec<Unit>,
    /// Every declaration outside a level, as a unit and an index, with used files in place.
    outline: Vec<(usize, usize)>,
    /// The levels of `--grids`.
    other_levels: Option<Vec<Decl>>,
    pub(super) origins: Arc<Origins>,
    pub(super) settings: Vec<Setting>,
    /// From reading and parsing.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// A used file could not be read, so anything may be missing.
    pub is_partial: bool,
}

/// One file of a program.
struct Unit {
    file: FileId,
    tree: File,
    /// For each `use` that could be followed: its path, and the unit that it leads to.
    uses: Vec<(Span, usize)>,
    /// The length of the longest chain of `use` that leads here.
    depth: usize,
}

/// A declaration, and how far in it stands: of two, the higher rank wins.
#[derive(Clone, Copy)]
pub(super) struct Ranked<'a> {
    pub decl: &'a Decl,
    pub rank: isize,
}

/// A level as it is written, before anything is checked.
pub(super) struct LevelText<'a> {
    pub name: String,
    pub name_span: Span,
    pub span: Span,
    pub decls: &'a [Decl],
}

/// What is needed only while `use` is being followed.
struct Loader<'a> {
    sources: &'a mut Sources,
    files: &'a mut dyn Files,
    /// By identity. `None` while that file is still being loaded.
    loaded: HashMap<String, Option<usize>>,
    /// Units, each after all that it uses.
    finished: Vec<usize>,
}

impl Program {
    pub fn load(
        sources: &mut Sources,
        root: FileId,
        files: &mut dyn Files,
        detail: Detail,
    ) -> Program {
        let mut program = Program {
            root,
            detail,
            tokens: Vec::new(),
            units: Vec::new(),
            outline: Vec::new(),
            other_levels: None,
            origins: Arc::default(),
            settings: Vec::new(),
            diagnostics: Vec::new(),
            is_partial: false,
        };
        let loaded = HashMap::from_iter([(files.identity(&sources.get(root).name), None)]);
        let mut loader = Loader { sources, files, loaded, finished: Vec::new() };
        program.add_unit(root, 0, &mut loader);
        for &unit in loader.finished.iter().rev() {
            for (_, used) in program.units[unit].uses.clone() {
                program.units[used].depth =
                    program.units[used].depth.max(program.units[unit].depth + 1);
            }
        }
        let decls = program.units.iter().flat_map(|unit| &unit.tree.decls);
        false_keyword::withdraw(decls, sources, &mut program.diagnostics);
        program
    }

    fn add_unit(&mut self, file: FileId, depth: usize, loader: &mut Loader) -> usize {
        let (tree, errors) = if file == self.root && self.detail == Detail::Editing {
            let Parsed { ast, diagnostics, tokens } = parse_lossless(loader.sources, file);
            self.tokens = tokens;
            (ast, diagnostics)
        } else {
            parse(loader.sources, file)
        };
        self.diagnostics.extend(errors);
        let unit = self.units.len();
        self.units.push(Unit { file, tree, uses: Vec::new(), depth });
        for index in 0..self.units[unit].tree.decls.len() {
            match &self.units[unit].tree.decls[index].kind {
                DeclKind::Use(path) => {
                    let path = path.clone();
                    match self.follow(&path, depth + 1, loader) {
                        Ok(used) => self.units[unit].uses.push((path.span, used)),
                        Err(error) => {
                            self.is_partial = true;
                            self.diagnostics.push(*error);
                        }
                    }
                }
                DeclKind::Level { .. } => {}
                DeclKind::Title(_) | DeclKind::Expect(_) if unit > 0 => {}
                _ => self.outline.push((unit, index)),
            }
        }
        loader.finished.push(unit);
        unit
    }

    fn follow(
        &mut self,
        path: &Word,
        depth: usize,
        loader: &mut Loader,
    ) -> Result<usize, Box<Diagnostic>> {
        let error = |code, message: String, help: &str| {
            Box::new(Diagnostic::error(code, path.span, message).help(help))
        };
        let from = &loader.sources.get(path.span.file).name;
        let opened = loader.files.open(from, &path.text).map_err(|cause| {
            let help = "check the name; the path counts from the folder of this file";
            error(Code::UnreadableFile, format!("cannot read `{}`: {cause}", path.text), help)
        })?;
        match loader.loaded.get(&opened.identity) {
            Some(Some(unit)) => return Ok(*unit),
            Some(None) => {
                let help = "move what both need into a third file, and use that from each";
                return Err(error(
                    Code::UseCycle,
                    format!("`{}` uses this file in turn", path.text),
                    help,
                ));
            }
            None if depth > MAX_USE_DEPTH => {
                let message = format!("files use each other more than {MAX_USE_DEPTH} deep");
                return Err(error(Code::TooDeep, message, "use the files side by side instead"));
            }
            None => {}
        }
        let file = decode(loader.sources, opened.name, opened.bytes)?;
        loader.loaded.insert(opened.identity.clone(), None);
        let unit = self.add_unit(file, depth, loader);
        loader.loaded.insert(opened.identity, Some(unit));
        Ok(unit)
    }

    /// Puts other levels in place of the file's own.
    pub fn replace_levels(&mut self, OtherLevels { levels, origins, diagnostics }: OtherLevels) {
        self.other_levels = Some(levels);
        self.origins = Arc::new(origins);
        self.diagnostics.extend(diagnostics);
    }

    pub fn set(&mut self, setting: Setting) {
        self.settings.retain(|earlier| earlier.name.text != setting.name.text);
        self.settings.push(setting);
    }

    /// Whether the file is run as written, so that its `expect` lines and warnings apply.
    pub(super) fn is_as_written(&self) -> bool {
        self.other_levels.is_none() && self.settings.is_empty()
    }

    /// The declarations outside any level.
    pub(super) fn outline(&self) -> impl Iterator<Item = Ranked<'_>> {
        self.outline.iter().map(|&(unit, index)| {
            let unit = &self.units[unit];
            Ranked { decl: &unit.tree.decls[index], rank: -(unit.depth as isize) }
        })
    }

    /// The root, and then the files that it uses.
    pub(super) fn files(&self) -> impl Iterator<Item = FileId> {
        self.units.iter().map(|unit| unit.file)
    }

    /// The root file's own declarations.
    pub fn decls(&self) -> &[Decl] {
        &self.units[0].tree.decls
    }

    /// The paths of the root file's `use` lines.
    pub fn uses(&self) -> impl Iterator<Item = &Word> {
        self.decls()
            .iter()
            .filter_map(|decl| if let DeclKind::Use(path) = &decl.kind { Some(path) } else { None })
    }

    /// The file that a `use` of the root file leads to, if its path is at this place.
    pub fn file_used_at(&self, place: Span) -> Option<FileId> {
        let (_, used) = self.units[0].uses.iter().find(|(path, _)| path.contains(place))?;
        Some(self.units[*used].file)
    }

    /// The declarations of each level that the root file has itself.
    pub(super) fn own_levels(&self) -> impl Iterator<Item = &[Decl]> {
        self.decls().iter().filter_map(|decl| match &decl.kind {
            DeclKind::Level { decls, .. } => Some(&decls[..]),
            _ => None,
        })
    }

    /// Those of the level that has this span. `None` if the file is one level.
    pub fn own_decls(&self, level: Span) -> Option<&[Decl]> {
        self.decls().iter().find_map(|decl| match &decl.kind {
            DeclKind::Level { decls, .. } if decl.span == level => Some(&decls[..]),
            _ => None,
        })
    }

    pub(super) fn title(&self) -> Option<String> {
        self.decls().iter().find_map(|decl| match &decl.kind {
            DeclKind::Title(title) => Some(title.text.clone()),
            _ => None,
        })
    }

    pub(super) fn levels(&self, sources: &Sources) -> Vec<LevelText<'_>> {
        let levels: Vec<_> = (self.other_levels.as_deref().unwrap_or(self.decls()).iter())
            .filter_map(|decl| match &decl.kind {
                DeclKind::Level { name, decls } => Some(LevelText {
                    name: name.text.clone(),
                    name_span: name.span,
                    span: decl.span,
                    decls,
                }),
                _ => None,
            })
            .collect();
        let goal =
            || self.innermost(|kind| matches!(kind, DeclKind::Goal(_) | DeclKind::GoalGrid(_)));
        let grid = self.innermost(|kind| matches!(kind, DeclKind::Grid(_)));
        match grid.or_else(|| goal().filter(|_| self.board_line().is_none)) {
            Some(decl) if levels.is_empty() && self.other_levels.is_none() => {
                let span = Span::new(self.root, 0..sources.get(self.root).text.len());
                let name = self.title().unwrap_or_else(|| "1".into());
                vec![LevelText { name, name_span: decl.keyword, span, decls: &[] }]
            }
            _ => levels,
        }
    }

    /// Of the declarations of some kind outside any level, the one that wins.
    pub(super) fn innermost(&self, is_of_kind: fn(&DeclKind) -> bool) -> Option<&Decl> {
        let decls = self.outline().filter(|outer| is_of_kind(&outer.decl.kind));
        decls.max_by_key(|outer| outer.rank).map(|outer| outer.decl)
    }

    fn board_line(&self) -> BoardLine {
        BoardLine::of(self.innermost(|kind| matches!(kind, DeclKind::Board(_)))).0
    }

    /// That of a level which declares no board of its own.
    pub fn lattice(&self) -> Lattice {
        self.board_line().lattice
    }

    /// Whether reading found an error in this level, or outside all levels.
    pub(super) fn has_syntax_error_in(&self, level: &LevelText) -> bool {
        let mut errors = self
            .diagnostics
            .iter()
            .filter(|found| found.is_error())
            .map(|error| error.label.span);
        errors.any(|span| level.span.contains(span) || !self.is_in_some_level(span))
    }

    pub fn is_in_some_level(&self, span: Span) -> bool {
        let others = self.other_levels.as_deref().unwrap_or_default();
        let decls = if span.file == self.root { self.decls() } else { others };
        let before = decls.partition_point(|decl| decl.span.start <= span.start);
        decls[..before].last().is_some_and(|decl| {
            matches!(decl.kind, DeclKind::Level { .. }) && decl.span.contains(span)
        })
    }

    /// The grids that are drawn, the root file's first.
    pub fn pictures(&self) -> impl Iterator<Item = Picture> {
        let used = self.units[1..].iter().flat_map(|unit| &unit.tree.decls);
        let decls = self.decls().iter().chain(used).flat_map(|decl| match &decl.kind {
            DeclKind::Level { decls, .. } => decls,
            _ => std::slice::from_ref(decl),
        });
        decls.filter_map(|decl| match &decl.kind {
            DeclKind::Grid(Grid::Picture(picture)) => Some(*picture),
            _ => None,
        })
    }

    /// The declarations outside any level, in order, each with how deep its file is used.
    pub fn shared_decls(&self) -> impl Iterator<Item = (&Decl, usize)> {
        self.outline().map(|outer| (outer.decl, outer.rank.unsigned_abs()))
    }

    /// The declarations of the used files, outermost first, each with how deep its file is used.
    pub fn used_decls(&self) -> impl Iterator<Item = (&Decl, usize)> {
        self.outline()
            .filter(|outer| outer.rank < 0)
            .map(|outer| (outer.decl, outer.rank.unsigned_abs()))
    }
}
