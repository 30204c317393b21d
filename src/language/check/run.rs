//! Takes each level of a program through the checker's steps.

use std::sync::Arc;

use super::blueprint::Blueprint;
use super::checked::{Checked, CheckedLevel, Draft};
use super::findings::{Findings, LevelPlace};
use super::gather::{Gathered, TagTable};
use super::load::{Detail, LevelText, Program};
use super::{build, typing};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span, grouped};

/// How many cells all levels of a file may have between them, since they are in memory together.
const MAX_CELLS_IN_ALL: usize = 1 << 28;

/// Checks every level of a program.
pub fn check(sources: &Sources, program: &Program) -> Checked {
    check_with(sources, program, || ())
}

/// Does the same as `check`, and calls `after_level` each time that a level is done.
pub fn check_with(sources: &Sources, program: &Program, mut after_level: impl FnMut()) -> Checked {
    let mut checker = FileChecker::new(sources, program);
    let texts = program.levels(sources);
    let mut levels = Vec::with_capacity(texts.len());
    for text in &texts {
        levels.push(checker.check_level(text));
        after_level();
    }
    if texts.is_empty() {
        checker.check_set_of_rules();
    } else {
        checker.clear_what_shared_rules_use();
    }
    let (diagnostics, mentions) = checker.findings.finish();
    Checked { title: program.title(), levels, diagnostics, mentions }
}

/// What the checks of a file's levels share.
struct FileChecker<'a> {
    sources: &'a Sources,
    program: &'a Program,
    tags: TagTable<'a>,
    /// The text that explains the rules to a player.
    about: Option<Arc<str>>,
    /// How many cells the levels so far have had.
    cells: usize,
    findings: Findings,
}

impl<'a> FileChecker<'a> {
    fn new(sources: &'a Sources, program: &'a Program) -> Self {
        let mut findings = Findings::new(program, program.detail);
        let tags = TagTable::new(program);
        tags.announce(&mut findings);
        let about = typing::about_file(sources, program);
        Self { sources, program, tags, about, cells: 0, findings }
    }

    fn check_level(&mut self, text: &LevelText) -> CheckedLevel {
        let mut checked =
            CheckedLevel { name: text.name.clone(), span: text.span, level: None, draft: None };
        if self.cells > MAX_CELLS_IN_ALL || self.findings.has_had_enough() {
            return checked;
        }
        let syntax_error = self.program.syntax_error_in(text);
        self.findings.failed = syntax_error.is_some();
        self.findings.first_error = syntax_error.map(|error| error.message.clone());
        let blueprint = self.blueprint(text);

        self.findings.within = Some(LevelPlace { whole: text.span, name: text.name_span });
        self.build(blueprint, &mut checked);
        self.findings.within = None;
        checked
    }

    fn blueprint(&mut self, text: &LevelText) -> Blueprint {
        let gathered = Gathered::new(self.program, text.decls, &mut self.findings);
        let blueprint = typing::blueprint(&gathered, &self.tags, &mut self.findings);
        let goal = blueprint.goal.as_ref();
        let words = typing::words_of_level(self.sources, self.about.clone(), text.decls, goal);
        Blueprint {
            name: text.name.clone(),
            span: text.name_span,
            block: self.program.is_in_some_level(text.span).then_some(text.span),
            file: text.span.file,
            words,
            ..blueprint
        }
    }

    /// Reads the level's grid, and fills in the `level` and the `draft` of `checked`.
    fn build(&mut self, blueprint: Blueprint, checked: &mut CheckedLevel) {
        let Some((drawing, text)) = blueprint.draw(self.sources, &mut self.findings) else {
            return;
        };
        self.count_cells(drawing.area(), blueprint.span);
        let start_grid = blueprint.draw_start(&drawing, self.sources, &mut self.findings);

        // Building takes the drawing apart, and a large one is copied only if it is wanted.
        let kept = (self.program.detail == Detail::Editing).then(|| drawing.clone());
        let written = build::WrittenGrids {
            sources: self.sources,
            text: text.as_ref(),
            start_grid: start_grid.as_ref(),
        };
        checked.level = build::level(&blueprint, drawing, written, &mut self.findings);
        if let Some(drawing) = kept {
            let goal = blueprint.draw_goal(&drawing, self.sources);
            let error = self.findings.first_error.take();
            let draft = Draft { blueprint, drawing, text, start_grid, goal, error };
            checked.draft = Some(Box::new(draft));
        }
    }

    fn count_cells(&mut self, cells: usize, level_name: Span) {
        self.cells += cells;
        if self.cells > MAX_CELLS_IN_ALL {
            let message =
                format!("the levels up to here have more than {} cells", grouped(MAX_CELLS_IN_ALL));
            let error = Diagnostic::error(Code::TooLarge, level_name, message);
            self.findings.report(error.help("split the file"));
        }
    }

    /// Checks a file that has no level, and is there for other files to `use`.
    fn check_set_of_rules(&mut self) {
        let mut gathered = Gathered::new(self.program, &[], &mut self.findings);
        gathered.are_rules_only = true;
        let blueprint = typing::blueprint(&gathered, &self.tags, &mut self.findings);

        // Without moves it is a library of declarations, which only other files can put to use.
        if gathered.moves.is_empty() {
            self.findings.lints = false;
        }
        typing::lint_set_of_rules(&blueprint, &mut self.findings);
    }

    /// Types the rules once more with no level, to see what they use. A declaration that every
    /// level overrides still serves other boards, and so does whatever it uses.
    fn clear_what_shared_rules_use(&mut self) {
        if !self.findings.lints || self.findings.has_errors() {
            return;
        }
        let mut trial = Findings::new(self.program, Detail::Running);
        let gathered = Gathered::new(self.program, &[], &mut trial);
        typing::blueprint(&gathered, &self.tags, &mut trial);
        self.findings.clear_as(trial);
    }
}
