//! Generated levels as text: by themselves, or in a complete file with the author's rules as written.
//!
//! This file decides which of the author's declarations the new levels share. `level` writes each of
//! them, with the lines that `changes` has found to differ.

mod changes;
mod comments;
mod level;

pub use changes::{ChangedLine, LineChanger, start_picture};
pub use level::{NewLevel, says_it_needs};

use foldhash::HashSet;

use crate::base::diagnostic::Sources;
use crate::language::check::{CheckedLevel, Program, replaces};
use crate::language::model::Level;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::language::syntax::format;
use comments::{lines_above, with_comments};
use level::{BlockContext, LevelBlock};

/// Writes designs as levels. Its text has no layout until it is [`formatted`].
pub struct LevelWriter<'a> {
    pub sources: &'a Sources,
    pub program: &'a Program,
    /// The level that the generator began with.
    pub original: &'a CheckedLevel,
    /// Their designs must build.
    pub levels: &'a [NewLevel<'a>],
}

impl<'a> LevelWriter<'a> {
    /// A whole file, with the new levels as its only ones.
    ///
    /// If it `stands_alone`, used files are written into it. That can fail to check, where two files
    /// set one property of a tile.
    pub fn as_file(&self, stands_alone: bool) -> String {
        let built = self.built();
        let blocks = self.blocks(&built);
        let mut rules = String::new();
        let mut shared = Vec::new();
        let mut copied = Vec::new();
        for decl in self.outer_decls(stands_alone) {
            if stands_alone && matches!(decl.kind, DeclKind::Use(_)) {
                rules += lines_above(self.sources, decl.span).trim_start();
            } else if self.goes_into_levels(decl, &blocks, stands_alone) {
                copied.push(decl);
            } else {
                rules += &with_comments(self.sources, decl.span, self.sources.text(decl.span));
                shared.push(decl);
            }
        }
        if !stands_alone {
            shared.extend(self.program.used_decls().map(|used| used.decl));
        }
        rules + &blocks_as_text(&blocks, &copied, &shared)
    }

    /// The levels, to go after the file's others.
    pub fn as_addition(&self) -> String {
        let built = self.built();
        let shared: Vec<&Decl> = self.program.shared_decls().map(|shared| shared.decl).collect();
        keep_lone_level(self.program, self.original)
            + &blocks_as_text(&self.blocks(&built), &[], &shared)
    }

    fn built(&self) -> Vec<(NewLevel<'a>, Level)> {
        let Some(draft) = &self.original.draft else { return Vec::new() };
        let build = |&new: &NewLevel<'a>| Some((new, draft.blueprint.build_varied(new.design)?));
        self.levels.iter().filter_map(build).collect()
    }

    fn blocks<'b>(&'b self, built: &'b [(NewLevel<'a>, Level)]) -> Vec<LevelBlock<'b>> {
        let block = |(new, level): &'b (NewLevel, Level)| {
            LevelBlock::new(self.sources, self.program, self.original, *new, level)
        };
        built.iter().filter_map(block).collect()
    }

    /// The declarations outside any level. With those of used files, each that replaces another
    /// takes its place, since the order of moves and of pieces matters.
    fn outer_decls(&self, inlines_files: bool) -> Vec<&'a Decl> {
        let own = self
            .program
            .decls()
            .iter()
            .filter(|decl| !matches!(decl.kind, DeclKind::Level { .. }));
        if !inlines_files || self.program.used_decls().next().is_none() {
            return own.collect();
        }
        let is_heading = |decl: &Decl| {
            matches!(decl.kind, DeclKind::Title(_) | DeclKind::About(_) | DeclKind::Use(_))
        };
        let mut decls: Vec<&Decl> = own.filter(|decl| is_heading(decl)).collect();
        let all: Vec<_> = self.program.shared_decls().collect();
        for shared in &all {
            let rivals = all.iter().filter(|other| replaces(other.decl, shared.decl));
            let winner = rivals.min_by_key(|other| other.depth).unwrap_or(shared).decl;
            let is_new = !decls.iter().any(|known| known.span == winner.span);
            if is_new && !matches!(winner.kind, DeclKind::Level { .. } | DeclKind::Use(_)) {
                decls.push(winner);
            }
        }
        decls
    }

    /// Whether each level gets its own copy of a declaration, or what has become of it.
    fn goes_into_levels(&self, decl: &Decl, blocks: &[LevelBlock], inlines_files: bool) -> bool {
        let is_of_root = decl.span.file == self.program.root;
        let is_own = is_of_root && self.program.own_decls(self.original.span).is_none();
        let is_outdated = || blocks.iter().any(|block| block.outdates(decl));
        let is_alone = blocks.len() == 1;
        // Beside those of the used files, some declarations win only in a level.
        let must_win = is_of_root && inlines_files && self.program.used_decls().next().is_some();
        match decl.kind {
            DeclKind::Grid(_) | DeclKind::StartGrid(_) | DeclKind::Expect(_) => {
                is_outdated() || is_own && is_alone
            }
            DeclKind::Start(_) => must_win || is_own && (is_alone || is_outdated()),
            DeclKind::At { .. } => (must_win || is_own) && is_alone || is_own && is_outdated(),
            DeclKind::Goal(_) | DeclKind::Link { .. } => is_own && is_outdated(),
            DeclKind::Var { domain: None, .. } => must_win || is_own && is_outdated(),
            DeclKind::Tile { .. } | DeclKind::Edge { .. } | DeclKind::Look { .. } => {
                must_win && is_alone
            }
            _ => false,
        }
    }
}

fn blocks_as_text(blocks: &[LevelBlock], copied: &[&Decl], shared: &[&Decl]) -> String {
    let mut text = String::new();
    for (index, block) in blocks.iter().enumerate() {
        text += &block.text(&BlockContext { copied, shared, has_comments: index == 0 });
    }
    text
}

/// What must be added to a file before any other level. A file without `level` lines is one level
/// itself, which it would lose by gaining one.
pub fn keep_lone_level(program: &Program, level: &CheckedLevel) -> String {
    match program.own_decls(level.span) {
        Some(_) => String::new(),
        None => format!("\nlevel \"{}\" {{ }}\n", level.name),
    }
}

/// Names for new levels: the original's, with each number that no level has taken.
pub fn free_names(program: &Program, original: &str) -> impl Iterator<Item = String> {
    let mut taken = HashSet::default();
    for decl in program.decls() {
        if let DeclKind::Level { name, .. } = &decl.kind {
            taken.insert(&name.text);
        }
    }
    (2..)
        .map(move |number| format!("{original} {number}"))
        .filter(move |name| !taken.contains(name))
}

/// Lays out what a [`LevelWriter`] wrote. It gives `None` if that has a syntax error.
pub fn formatted(rough: String) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("", rough);
    format(&sources, file).ok()
}
