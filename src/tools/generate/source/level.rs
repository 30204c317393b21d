//! Writes one generated level as a `level` block.

use super::changes::{ChangedLine, LineChanger, start_picture};
use super::comments::{lines_above, with_comments};
use crate::base::diagnostic::{Sources, Span};
use crate::language::check::{CheckedLevel, Design, Draft, Program, replaces};
use crate::language::model::{Drawing, Level};
use crate::language::syntax::ast::{Decl, DeclKind, Expect, PropKind};
use crate::solve::Solution;

/// A level that the generator has found.
#[derive(Clone, Copy)]
pub struct NewLevel<'a> {
    pub name: &'a str,
    pub design: &'a Design,
    /// Its best solution, for the `expect` lines.
    pub solution: &'a Solution,
    /// The original's `expect` lines with moves or `needs` that it does not meet.
    pub unmet: &'a [Span],
    /// The names for which it is to have an `expect needs` line.
    pub needs: &'a [String],
}

/// A new level, and how it differs from the text of the original.
pub struct LevelBlock<'a> {
    sources: &'a Sources,
    program: &'a Program,
    draft: &'a Draft,
    original: Span,
    pub new: NewLevel<'a>,
    built: &'a Level,
    lines: Vec<ChangedLine<'a>>,
    /// The `start grid`, if it is not the original's.
    start_grid: Option<Drawing>,
}

/// What a block has besides the original's own declarations.
pub struct BlockContext<'a> {
    /// The shared declarations that each level has a copy of instead.
    pub copied: &'a [&'a Decl],
    /// Those that are still shared.
    pub shared: &'a [&'a Decl],
    /// Whether the author's comments are written. They are not repeated from level to level.
    pub has_comments: bool,
}

impl<'a> LevelBlock<'a> {
    /// `built` is the level of the new design.
    pub fn new(
        sources: &'a Sources,
        program: &'a Program,
        original: &'a CheckedLevel,
        new: NewLevel<'a>,
        built: &'a Level,
    ) -> Option<Self> {
        let draft = original.draft.as_deref()?;
        let original = original.span;
        let is_new = |picture: &Drawing| {
            draft
                .start_grid
                .as_ref()
                .is_none_or(|old| !picture.looks_like(&old.drawing))
        };
        let start_grid = start_picture(draft, new.design).filter(is_new);
        let mut block =
            Self { sources, program, draft, original, new, built, lines: Vec::new(), start_grid };
        block.lines = block.changer().changed_lines();
        Some(block)
    }

    fn changer(&self) -> LineChanger<'a> {
        let Self { sources, program, original, .. } = *self;
        LineChanger { sources, program, original, design: self.new.design, level: self.built }
    }

    /// Whether a declaration of the original, its own or shared, is not true of this level.
    pub fn outdates(&self, decl: &Decl) -> bool {
        match &decl.kind {
            DeclKind::Grid(_) => self.has_new_grid(),
            DeclKind::StartGrid(_) => self.start_grid.is_some(),
            DeclKind::Expect(expect) => {
                is_about_the_best(expect) || self.new.unmet.contains(&decl.span)
            }
            _ => self.changed(decl).is_some() || self.replaces_turns_of(decl),
        }
    }

    fn has_new_grid(&self) -> bool {
        !self.new.design.drawing.looks_like(&self.draft.drawing)
    }

    fn changed(&self, decl: &Decl) -> Option<&ChangedLine<'a>> {
        self.lines.iter().find(|line| line.decl.span == decl.span)
    }

    fn replaces_turns_of(&self, decl: &Decl) -> bool {
        !self.new.design.signs.is_empty() && gives_turns(decl)
    }

    /// The block, which has no layout yet.
    pub fn text(&self, context: &BlockContext) -> String {
        let own = self.program.own_decls(self.original).unwrap_or_default();
        let mut decls = context.copied.to_vec();
        decls.retain(|decl| !own.iter().any(|other| replaces(other, decl)));
        decls.extend(own);

        let mut text = format!("\nlevel \"{}\" {{\n", self.new.name);
        text += &self.pictures(&decls, context);
        for decl in &decls {
            if !matches!(
                decl.kind,
                DeclKind::Grid(_) | DeclKind::StartGrid(_) | DeclKind::Expect(_)
            ) {
                text += &self.commented(decl, &self.in_place_of(decl), context);
            }
        }
        for line in &self.lines {
            if !decls.iter().any(|decl| decl.span == line.decl.span) {
                text += &format!("{}\n", line.overriding);
            }
        }
        text += &self.signs(context);
        text + &self.expectations(&decls, context) + "}\n"
    }

    /// The `grid` and the `start grid`, unless those that the level shares will do.
    fn pictures(&self, decls: &[&Decl], context: &BlockContext) -> String {
        let grid = self
            .has_new_grid()
            .then(|| self.draft.write(&self.new.design.drawing, ""));
        let start_grid = self
            .start_grid
            .as_ref()
            .map(|picture| self.draft.write_start_grid(picture, ""));
        let old_grid = decls.iter().rfind(|decl| matches!(decl.kind, DeclKind::Grid(_)));
        let old_start = decls.iter().rfind(|decl| matches!(decl.kind, DeclKind::StartGrid(_)));
        let mut text = String::new();
        for (new, old) in [(grid, old_grid), (start_grid, old_start)] {
            text += &match (new, old) {
                (Some(new), Some(old)) if context.has_comments && text.is_empty() => {
                    format!("{}{new}\n", lines_above(self.sources, old.span).trim_start())
                }
                (Some(new), _) => new + "\n",
                (None, Some(old)) => self
                    .commented(old, self.sources.text(old.span), context)
                    .trim_start()
                    .into(),
                (None, None) => String::new(),
            };
        }
        text
    }

    /// A declaration as the author wrote it, but for what the design changes.
    fn in_place_of(&self, decl: &Decl) -> String {
        let DeclKind::At { cells, props } = &decl.kind else { return self.as_changed(decl) };
        if !self.replaces_turns_of(decl) {
            return self.as_changed(decl);
        }
        let cells = self.changer().cells_of_at(cells);
        let kept = props
            .iter()
            .filter(|prop| !cells.is_empty() && !matches!(prop.kind, PropKind::Turns(_)));
        let lines: Vec<String> = kept
            .map(|prop| format!("at {cells} {}", self.sources.text(prop.span)))
            .collect();
        lines.join("\n")
    }

    fn as_changed(&self, decl: &Decl) -> String {
        self.changed(decl)
            .map_or(self.sources.text(decl.span), |line| &line.text)
            .into()
    }

    /// A text in place of a declaration, as whole lines. An empty one takes the comments with it.
    fn commented(&self, decl: &Decl, text: &str, context: &BlockContext) -> String {
        match text {
            "" => String::new(),
            _ if context.has_comments => with_comments(self.sources, decl.span, text),
            _ => format!("{text}\n"),
        }
    }

    /// An `at` line for each cell whose turn list is not the one that it would have anyway.
    fn signs(&self, context: &BlockContext) -> String {
        let design = self.new.design;
        let board = &self.built.board;
        let must_override = context.shared.iter().any(|decl| gives_turns(decl));
        let mut text = String::new();
        for (index, cell) in board.cells().filter(|_| !design.signs.is_empty()) {
            let turns = design.signs[index];
            let tile = board.tile_at(index);
            let is_implied = if self.built.rules.assigns_symbols {
                false
            } else {
                tile.wall
                    || !must_override && self.draft.blueprint.turns_of(tile.symbol) == Some(turns)
            };
            if !is_implied {
                text += &format!("at {cell} turns {turns}\n");
            }
        }
        text
    }

    fn expectations(&self, decls: &[&Decl], context: &BlockContext) -> String {
        let Solution { cost, count, .. } = self.new.solution;
        let mut text = format!("expect cost {cost}\nexpect solutions {count}\n");
        let is_met =
            |decl: &&&Decl| matches!(decl.kind, DeclKind::Expect(_)) && !self.outdates(decl);
        for name in self.new.needs {
            if !decls
                .iter()
                .chain(context.shared)
                .filter(is_met)
                .any(|decl| says_it_needs(decl, name))
            {
                text += &format!("expect needs {name}\n");
            }
        }
        for decl in decls.iter().filter(is_met) {
            text += &self.commented(decl, self.sources.text(decl.span), context);
        }
        text
    }
}

/// Whether a declaration is the `expect needs` line of this name.
pub fn says_it_needs(decl: &Decl, name: &str) -> bool {
    matches!(&decl.kind, DeclKind::Expect(Expect::Needs(word)) if word.text == name)
}

fn gives_turns(decl: &Decl) -> bool {
    let DeclKind::At { props, .. } = &decl.kind else { return false };
    props.iter().any(|prop| matches!(prop.kind, PropKind::Turns(_)))
}

/// Whether a line is one of those that are written anew for each design.
fn is_about_the_best(expect: &Expect) -> bool {
    use Expect::*;
    matches!(expect, Cost(_) | CostRange { .. } | Solvable | Unsolvable | Solutions(_))
}
