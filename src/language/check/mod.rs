//! From syntax trees to levels that cannot be ill-formed.
//!
//! `program` follows `use`; `gather` settles what overrides what; `typing` resolves names and
//! types into a `Blueprint`; `build` lays a blueprint over a drawing to give a `Level`.
//! Each reports to `findings`. `builtin` is the table of the names that need no declaration.

mod about;
mod blueprint;
mod board_line;
mod build;
mod builtin;
mod false_keyword;
mod findings;
mod gather;
mod grid;
mod lint;
mod mention;
mod palette;
mod placing;
mod program;
mod tags;
mod typing;

pub use blueprint::{Blueprint, Trip};
pub use builtin::{BuiltIn, Meaning, Role};
pub use gather::replaces;
pub use grid::{END_OF_FIELD, GridText, cut, is_line_of_walls, too_large};
pub use mention::{Mention, NameKind, Referent, type_in_words};
pub use placing::Holding;
pub use program::{Detail, Files, NoFiles, Opened, OtherLevels, Program};

use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Sources, Span, grouped};
use crate::language::model::{Drawing, Level, Topology};
use findings::Findings;
use gather::Gathered;
use program::LevelText;
use tags::TagTable;

/// Over all levels of a file, which are in memory together.
const MAX_CELLS_IN_ALL: usize = 1 << 28;

/// All that a check makes of a file.
#[derive(Default)]
pub struct Checked {
    pub title: Option<String>,
    /// Empty for a set of rules.
    pub levels: Vec<CheckedLevel>,
    /// In order of place, errors first.
    pub diagnostics: Vec<Diagnostic>,
    /// In order of place. Only for `Detail::Editing`.
    pub mentions: Vec<Mention>,
}

pub struct CheckedLevel {
    pub name: String,
    /// The whole declaration.
    pub span: Span,
    /// `None` if an error touches it.
    pub level: Option<Level>,
    /// Only for `Detail::Editing`.
    pub draft: Option<Box<Draft>>,
}

/// What a level was made from.
pub struct Draft {
    pub blueprint: Blueprint,
    pub drawing: Drawing,
    pub text: Option<GridText>,
}

impl Draft {
    pub fn topology(&self) -> Topology {
        let rules = &self.blueprint.rules;
        let &Drawing { floors, rows, cols, .. } = &self.drawing;
        Topology { lattice: rules.lattice, wrap: rules.wrap, floors, rows, cols }
    }

    /// Why no `grid` line reads back as this drawing. A table or an image may give such a one.
    pub fn why_unwritable(&self) -> Option<&'static str> {
        grid::why_unwritable(&self.drawing, self.blueprint.lattice().has_floors)
    }

    /// The `grid` line of a drawing that is to stand in for this one.
    pub fn write(&self, drawing: &Drawing, indent: &str) -> String {
        let form = self.text.as_ref().map(|text| text.form);
        grid::write(drawing, form, self.blueprint.lattice().has_floors, indent)
    }
}

pub fn check(sources: &Sources, program: &Program) -> Checked {
    check_with(sources, program, || ())
}

pub fn check_with(sources: &Sources, program: &Program, mut after_level: impl FnMut()) -> Checked {
    let mut findings = Findings::new(program, program.detail);
    let tags = TagTable::new(program);
    tags.announce(&mut findings);
    let texts = program.levels(sources);
    if texts.is_empty() {
        let gathered =
            Gathered { are_rules_only: true, ..Gathered::new(program, &[], &mut findings) };
        let blueprint = typing::blueprint(&gathered, &tags, &mut findings);
        findings.lints &= !gathered.moves.is_empty();
        lint::set_of_rules(&blueprint, &mut findings);
    }
    let mut allowance = Some(MAX_CELLS_IN_ALL);
    let about = about::of_file(sources, program);
    let levels = texts
        .iter()
        .map(|text| {
            check_level(sources, program, (text, &about), &tags, &mut allowance, &mut findings)
        })
        .inspect(|_| after_level())
        .collect();
    if !texts.is_empty() && findings.lints && !findings.has_errors() {
        // What a level overrides still serves other boards, and so does whatever that uses.
        let mut trial = Findings::new(program, Detail::Running);
        typing::blueprint(&Gathered::new(program, &[], &mut trial), &tags, &mut trial);
        findings.clear_as(trial);
    }
    let (diagnostics, mentions) = findings.finish();
    Checked { title: program.title(), levels, diagnostics, mentions }
}

fn check_level(
    sources: &Sources,
    program: &Program,
    (text, about): (&LevelText, &Option<Arc<str>>),
    tags: &TagTable,
    allowance: &mut Option<usize>,
    findings: &mut Findings,
) -> CheckedLevel {
    let mut checked =
        CheckedLevel { name: text.name.clone(), span: text.span, level: None, draft: None };
    let Some(left) = allowance.filter(|_| !findings.has_had_enough()) else { return checked };
    findings.failed = program.has_syntax_error_in(text);
    let gathered = Gathered::new(program, text.decls, findings);
    let mut blueprint = typing::blueprint(&gathered, tags, findings);
    (blueprint.name, blueprint.span) = (text.name.clone(), text.name_span);
    blueprint.words = about::words(sources, about.clone(), (text.decls, blueprint.goal.as_ref()));

    findings.within = Some((text.span, text.name_span));
    if let Some((drawing, grid_text)) = blueprint.draw(sources, findings) {
        *allowance = left.checked_sub(drawing.area());
        if allowance.is_none() {
            let message =
                format!("the levels up to here have more than {} cells", grouped(MAX_CELLS_IN_ALL));
            findings.report(
                Diagnostic::error(Code::TooLarge, text.name_span, message).help("split the file"),
            );
        }
        let kept = (findings.detail == Detail::Editing).then(|| drawing.clone());
        checked.level =
            build::level(&blueprint, drawing, Some((sources, grid_text.as_ref())), findings);
        checked.draft = kept.map(|drawing| Box::new(Draft { blueprint, drawing, text: grid_text }));
    }
    findings.within = None;
    checked
}
