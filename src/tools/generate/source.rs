//! A generated level as text: by itself, or in a complete file with the author's rules as written.

use super::design::Design;
use crate::base::diagnostic::{Sources, Span};
use crate::language::check::{CheckedLevel, Program, replaces};
use crate::language::model::{Cell, Drawing};
use crate::language::syntax::ast::{Decl, DeclKind, Expect, PropKind};
use crate::language::syntax::format;
use crate::solve::Solution;

/// Writes a design as a level. Its text has no layout until it is [`formatted`].
pub struct LevelWriter<'a> {
    pub sources: &'a Sources,
    pub program: &'a Program,
    /// The level that the generator began with.
    pub original: &'a CheckedLevel,
    pub design: &'a Design,
    /// The design's best solution, for the `expect` lines.
    pub solution: &'a Solution,
    /// The original's `expect` lines with moves or `needs` that the design does not meet.
    pub unmet: &'a [Span],
}

impl<'a> LevelWriter<'a> {
    /// A whole file, with the new level as its only one.
    ///
    /// If it `stands_alone`, used files are written into it. That can fail to check, where two of
    /// them set one property of a tile.
    pub fn as_file(&self, stands_alone: bool) -> String {
        let own = self.program.own_decls(self.original.span);
        let inlines_files = stands_alone && self.program.used_decls().next().is_some();
        let mut outer: Vec<&Decl> = Vec::new();
        let mut inner: Vec<&Decl> = Vec::new();
        for decl in self.program.decls() {
            match decl.kind {
                DeclKind::Level { .. } => {}
                _ if self.is_outdated(decl) => {}
                DeclKind::Use(_) if stands_alone => {}
                DeclKind::Title(_) | DeclKind::About(_) => outer.push(decl),
                DeclKind::At { .. }
                | DeclKind::Start(_)
                | DeclKind::StartGrid(_)
                | DeclKind::Expect(_)
                    if own.is_none() =>
                {
                    inner.push(decl);
                }
                // Beside those of the used files, the file's own declarations win only in a level.
                _ if inlines_files => inner.push(decl),
                _ => outer.push(decl),
            }
        }
        if inlines_files {
            let used = self.used_decls_in_force(&outer);
            outer.extend(used);
        }
        inner.retain(|decl| !own.unwrap_or_default().iter().any(|other| replaces(other, decl)));
        let rules: String = outer
            .iter()
            .map(|decl| with_comments(self.sources, decl.span))
            .collect();
        rules + &self.level(&self.original.name, inner)
    }

    /// A level to go after the file's others.
    pub fn as_added_level(&self, name: &str) -> String {
        keep_lone_level(self.program, self.original) + &self.level(name, Vec::new())
    }

    /// The declarations of used files, but for outdated ones and those that `outer` or a nearer
    /// file replaces.
    fn used_decls_in_force(&self, outer: &[&Decl]) -> Vec<&'a Decl> {
        let used: Vec<_> = self.program.used_decls().collect();
        let mut in_force = Vec::new();
        for shared in &used {
            let decl = shared.decl;
            let is_replaced = outer.iter().any(|other| replaces(other, decl))
                || used
                    .iter()
                    .any(|other| other.depth < shared.depth && replaces(other.decl, decl));
            if !is_replaced && !self.is_outdated(decl) {
                in_force.push(decl);
            }
        }
        in_force
    }

    /// Whether the new level has no use for a declaration of the original.
    fn is_outdated(&self, decl: &Decl) -> bool {
        match &decl.kind {
            DeclKind::Grid(_) => true,
            DeclKind::StartGrid(_) => self.new_start_grid().is_some(),
            DeclKind::Expect(expect) => {
                is_about_the_best(expect) || self.unmet.contains(&decl.span)
            }
            _ => false,
        }
    }

    /// The design's `start grid`, if that is not the original's.
    fn new_start_grid(&self) -> Option<&'a Drawing> {
        let old = self.original.draft.as_ref()?.start_grid.as_ref()?;
        self.design
            .start_grid
            .as_ref()
            .filter(|new| !new.has_symbols_of(&old.drawing))
    }

    /// `decls` are the declarations that the level has besides those of the original.
    fn level(&self, name: &str, mut decls: Vec<&'a Decl>) -> String {
        let Self { program, original, design, solution, .. } = *self;
        let own = program.own_decls(original.span).unwrap_or_default();
        decls.extend(own.iter().filter(|decl| !self.is_outdated(decl)));

        // A shared `start` line that may have moved is overridden by a copy in the level.
        let used = program.used_decls().map(|used| used.decl);
        let overridden: Vec<&Decl> = program
            .decls()
            .iter()
            .chain(used)
            .filter(|decl| self.new_start(decl).is_some())
            .filter(|decl| !decls.iter().any(|own| own.span == decl.span))
            .collect();
        decls.extend(overridden);

        let mut text = format!("\nlevel \"{name}\" {{\n");
        if let Some(draft) = &original.draft {
            text += &(draft.write(&design.drawing, "") + "\n");
            if let Some(drawing) = self.new_start_grid() {
                text += &(draft.write_start_grid(drawing, "") + "\n");
            }
        }
        let (expects, setup): (Vec<&Decl>, Vec<&Decl>) = decls
            .into_iter()
            .partition(|decl| matches!(decl.kind, DeclKind::Expect(_)));
        for decl in setup {
            text += &self.decl(decl);
        }
        for (cell, turns) in &design.signs {
            text += &format!("at {cell} turns {turns}\n");
        }
        text += &format!("expect cost {}\nexpect solutions {}\n", solution.cost, solution.count);
        for decl in expects {
            text += &self.decl(decl);
        }
        text + "}\n"
    }

    /// A declaration as the author wrote it, but for what the design changes.
    fn decl(&self, decl: &Decl) -> String {
        let sources = self.sources;
        match (&decl.kind, self.new_start(decl)) {
            (DeclKind::At { .. }, _) if !self.design.signs.is_empty() => {
                without_turns(sources, decl)
            }
            (DeclKind::Start(start), Some(cell)) => {
                let before = Span { end: start.cell.span.start, ..decl.span };
                let after = Span { start: start.cell.span.end, ..decl.span };
                format!("{}{cell}{}\n", sources.text(before), sources.text(after))
            }
            _ => with_comments(sources, decl.span),
        }
    }

    /// The cell that the design gives to a `start` line.
    fn new_start(&self, decl: &Decl) -> Option<Cell> {
        let &(_, cell) = self.design.starts.iter().find(|(span, _)| *span == decl.span)?;
        Some(cell)
    }
}

/// Whether a line is one of those that are written anew for each design.
fn is_about_the_best(expect: &Expect) -> bool {
    use Expect::*;
    matches!(expect, Cost(_) | CostRange { .. } | Solvable | Unsolvable | Solutions(_))
}

/// What must be added to a file before any other level. A file without `level` lines is one level
/// itself, which it would lose by gaining one.
pub fn keep_lone_level(program: &Program, level: &CheckedLevel) -> String {
    match program.own_decls(level.span) {
        Some(_) => String::new(),
        None => format!("\nlevel \"{}\" {{ }}\n", level.name),
    }
}

/// A name for a new level: the original's, with the first number that no level has taken.
pub fn free_name(program: &Program, original: &str) -> String {
    let is_taken = |wanted: &str| {
        program.decls().iter().any(|decl| match &decl.kind {
            DeclKind::Level { name, .. } => name.text == wanted,
            _ => false,
        })
    };
    (2..)
        .map(|number| format!("{original} {number}"))
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

/// Lays out what a [`LevelWriter`] wrote. It gives `None` if that has a syntax error.
pub fn formatted(rough: String) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("", rough);
    format(&sources, file).ok()
}

/// A declaration on lines of its own, with the comments and the blank lines that go with it.
fn with_comments(sources: &Sources, span: Span) -> String {
    let source = sources.get(span.file);
    let text = &source.text;
    let line_start = source.line_around(span.start as usize).start;
    let mut lines = Vec::new();
    // What stands above a line belongs to the first declaration on it.
    if text[line_start..span.start as usize].trim().is_empty() {
        let has_no_code = |line: &&str| line.trim().is_empty() || line.trim().starts_with("//");
        lines.extend(text[..line_start].lines().rev().take_while(has_no_code));
        lines.reverse();
    }
    let rest = &text[span.end as usize..source.line_around(span.end as usize).end];
    let comment = if rest.trim().starts_with("//") { rest } else { "" };
    let whole = format!("{}{comment}", sources.text(span));
    lines.push(&whole);
    lines.join("\n") + "\n"
}

/// The other properties of an `at` line, each on a line of its own.
fn without_turns(sources: &Sources, decl: &Decl) -> String {
    let DeclKind::At { cells, props } = &decl.kind else { return String::new() };
    let cells: Vec<&str> = cells.iter().map(|cell| sources.text(cell.span)).collect();
    let kept = props.iter().filter(|prop| !matches!(prop.kind, PropKind::Turns(_)));
    kept.map(|prop| format!("at {} {}\n", cells.join(", "), sources.text(prop.span)))
        .collect()
}
