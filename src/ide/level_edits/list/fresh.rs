//! Writes a new level. What a level needs differs from one puzzle to the next, so some are tried, the
//! emptiest first, and the checker says which will do.

use super::clearing::{Sparing, cleared, floors};
use super::seed::seeds;
use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::ide::document::Document;
use crate::ide::level_edits::rewrite::{GridLayers, Revision, with_drawings};
use crate::language::check::{CheckedLevel, Draft, Files};
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::solve::{Outcome, Request, solve};
use crate::tools::load::Input;

/// Enough to cross an empty board, and too few for the user to wait for.
const STATES_FOR_A_TRIAL: u64 = 2_000;

/// The block of a new level, modelled on the level with this index if that has no errors. It has
/// errors itself only if nothing that was tried is free of them.
pub fn fresh_level(document: &Document, index: usize, name: &str, files: &mut dyn Files) -> String {
    let Some(program) = &document.program else { return String::new() };
    let mut rules = String::new();
    for decl in program.decls() {
        if !matches!(decl.kind, DeclKind::Level { .. } | DeclKind::Broken(_)) {
            rules += document.sources.text(decl.span);
            rules.push('\n');
        }
    }
    let mut trial = LevelTrial { document, rules, name, files };

    let levels = document.levels();
    let sound = levels
        .get(index)
        .into_iter()
        .chain(levels)
        .find(|each| each.level.is_some());
    if let Some(model) = sound.and_then(|sound| program.own_decls(sound.span)) {
        return trial
            .emptied(model)
            .unwrap_or_else(|| trial.copy_of(model, is_needed));
    }

    // Rules that come through `use` may have a level beside them.
    let mut used = program
        .decls_of_all_files()
        .filter(|decl| decl.span.file != document.root);
    let model = used.find(|decl| matches!(decl.kind, DeclKind::Level { .. }));
    if let Some(block) = model.and_then(|model| trial.emptied(model.flattened())) {
        return block;
    }
    let blocks: Vec<String> = seeds(program).iter().map(|lines| trial.block(lines)).collect();
    let sound = blocks
        .iter()
        .find(|block| sole_level(&trial.checked(block)).is_some());
    sound.unwrap_or(&blocks[0]).clone()
}

/// What a level says of its own board and its solutions would not be true of a new one.
fn is_needed(decl: &Decl) -> bool {
    !matches!(decl.kind, DeclKind::Expect(_) | DeclKind::About(_) | DeclKind::Broken(_))
}

/// Signs and links are drawn as walls are, so an empty board is without them if it can be.
fn is_bare(decl: &Decl) -> bool {
    is_needed(decl) && !matches!(decl.kind, DeclKind::At { .. } | DeclKind::Link { .. })
}

/// The level of a trial, if it has no errors.
fn sole_level(trial: &Document) -> Option<&CheckedLevel> {
    trial.levels().first().filter(|checked| checked.level.is_some())
}

/// A new level that will do.
struct ClearedLevel {
    block: String,
    /// Whether a short search has found a solution.
    can_be_won: bool,
}

/// Checks levels under a document's rules. Its other levels are left out, since there may be thousands.
struct LevelTrial<'a> {
    document: &'a Document,
    rules: String,
    name: &'a str,
    files: &'a mut dyn Files,
}

impl LevelTrial<'_> {
    fn block(&self, lines: &[String]) -> String {
        let mut block = format!("level \"{}\" {{\n", self.name);
        for line in lines {
            block += &format!("{INDENT}{line}\n");
        }
        block + "}"
    }

    fn copy_of(&self, model: &[Decl], is_copied: fn(&Decl) -> bool) -> String {
        let copied = model.iter().filter(|decl| is_copied(decl));
        let lines: Vec<String> = copied
            .map(|decl| self.document.sources.text(decl.span).into())
            .collect();
        self.block(&lines)
    }

    fn checked(&mut self, block: &str) -> Document {
        let text = format!("{}{block}\n", self.rules);
        Document::new(Input::new(self.document.name(), text), self.files)
    }

    /// The emptiest level like the model. It is `None` if even a copy has errors.
    fn emptied(&mut self, model: &[Decl]) -> Option<String> {
        let copy = self.copy_of(model, is_needed);
        let full = self.checked(&copy);
        let draft = sole_level(&full)?.draft.as_deref()?;
        if draft.drawing.area() == 0 {
            return Some(copy);
        }
        let bare = self.checked(&self.copy_of(model, is_bare));
        let mut attempt = |sparing| {
            let without_lines = self.on_best_floor(&bare, draft, sparing);
            without_lines.or_else(|| self.on_best_floor(&full, draft, sparing))
        };
        // Where the essentials alone cannot be won, the other pieces are likely to be essential too.
        let emptiest = match attempt(Sparing::Essentials) {
            Some(level) if level.can_be_won => Some(level),
            essentials => attempt(Sparing::Samples).or(essentials),
        };
        let level = emptiest.or_else(|| attempt(Sparing::Everything));
        Some(level.map_or(copy, |level| level.block))
    }

    /// The level of `base` with a cleared board that brings no warning and is not won at the start.
    /// Tiles may differ only in their doors, so a floor on which the level can be won is preferred.
    fn on_best_floor(
        &mut self,
        base: &Document,
        model: &Draft,
        sparing: Sparing,
    ) -> Option<ClearedLevel> {
        let limits = Limits::default().at_most_states(STATES_FOR_A_TRIAL);
        let mut first = None;
        for floor in floors(model) {
            let Some(redrawn) = self.redrawn(base, &cleared(model, floor, sparing)) else {
                continue;
            };
            let Some(CheckedLevel { span, level: Some(level), .. }) = redrawn.levels().first()
            else {
                continue;
            };
            if redrawn.checked.diagnostics.len() > base.checked.diagnostics.len() {
                continue;
            }
            let block = redrawn.sources.text(*span).to_owned();
            let outcome = solve(&compact_world(level), Request::ROUTE, &limits).outcome;
            match outcome.route() {
                Some(route) if route.steps.is_empty() => {}
                Some(_) => return Some(ClearedLevel { block, can_be_won: true }),
                None if matches!(outcome, Outcome::Error(_)) => {}
                None => first = first.or(Some(ClearedLevel { block, can_be_won: false })),
            }
        }
        first
    }

    fn redrawn(&mut self, base: &Document, layers: &GridLayers) -> Option<Document> {
        let revision = with_drawings(&Revision::new(base, 0)?, layers, self.files)?;
        Some(base.edited(&revision.edit(), self.files))
    }
}
