//! Writes what a command has loaded as a project that means the same.
//!
//! A project has no folders and no options. So each used file gets a name of its own, and the
//! chosen levels, the boards of a collection and the values of `--set` are written into the texts.

use foldhash::{HashMap, HashSet};

use super::rewriting::SourceRewriter;
use super::{Project, file_name};
use crate::base::diagnostic::{FileId, Sources, Span};
use crate::ide::boards_as_levels;
use crate::language::check::{CheckedLevel, Detail, Program, settable_name};
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::tools::load::{Input, load};

/// What becomes of the folders in a `use` line. The playground passes over them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UseFolders {
    /// They are dropped, since the project goes to other people.
    Dropped,
    /// They stay where they can, since the text may be saved over the original.
    #[cfg_attr(not(feature = "playground"), allow(dead_code))]
    Kept,
}

/// A checked program, and those of its levels that the project is to have.
pub struct ProjectWriter<'a> {
    pub sources: &'a Sources,
    pub program: &'a Program,
    /// Those of a collection must have been checked with `Detail::Editing`.
    pub levels: Vec<&'a CheckedLevel>,
    pub folders: UseFolders,
}

impl ProjectWriter<'_> {
    /// The project is called after `stem`. The error is a clause for the user.
    pub fn write(&self, stem: &str) -> Result<Project, String> {
        let mut rewriter = SourceRewriter::new(self.sources);
        let names = self.name_used_files(&mut rewriter);
        self.apply_settings(&mut rewriter);
        if !self.program.is_as_written() {
            self.drop_expects(&mut rewriter);
        }
        let used = |(file, name)| (name, rewriter.stretch(rewriter.whole(file)));
        let project = Project {
            name: format!("{stem}.maze"),
            text: self.root_text(&rewriter)?,
            files: names.into_iter().map(used).collect(),
        };
        self.check(&project)?;
        Ok(project)
    }

    /// Gives each used file a name that no other has, and makes every `use` ask for that.
    fn name_used_files(&self, rewriter: &mut SourceRewriter) -> HashMap<FileId, String> {
        let mut names = HashMap::default();
        let mut taken = HashSet::default();
        for decl in self.program.decls_of_all_files() {
            let DeclKind::Use(path) = &decl.kind else { continue };
            let written = file_name(&path.text).to_string();
            let name = match self.program.file_used_at(path.span) {
                Some(file) => names.entry(file).or_insert_with(|| take_name(&written, &mut taken)),
                None => &written,
            };
            if self.folders == UseFolders::Dropped || *name != written {
                rewriter.replace(path.span, format!("\"{name}\""));
            }
        }
        names
    }

    fn apply_settings(&self, rewriter: &mut SourceRewriter) {
        for setting in &self.program.settings {
            let new = self.sources.text(setting.value.span);
            let decls = self.program.decls_of_all_files().flat_map(Decl::flattened);
            for decl in decls.filter(|decl| settable_name(decl) == Some(&setting.name.text)) {
                match &decl.kind {
                    DeclKind::Var { value, .. } => rewriter.replace(value.span, new.into()),
                    _ => rewriter.replace(decl.span, format!("def {} = {new}", setting.name.text)),
                }
            }
        }
    }

    /// They were written for other boards or values. Those of used files never count.
    fn drop_expects(&self, rewriter: &mut SourceRewriter) {
        for decl in self.program.decls().iter().flat_map(Decl::flattened) {
            if matches!(decl.kind, DeclKind::Expect(_)) {
                rewriter.replace(rewriter.with_comments(decl.span), String::new());
            }
        }
    }

    /// The root file, with the chosen levels in place of its own.
    fn root_text(&self, rewriter: &SourceRewriter) -> Result<String, String> {
        let is_level = |decl: &&Decl| matches!(decl.kind, DeclKind::Level { .. });
        let own = self.program.decls().iter().filter(is_level);
        let own: Vec<Span> = own.map(|decl| decl.span).collect();
        let chosen: Vec<Span> = self.levels.iter().map(|level| level.span).collect();
        let has_boards = self.program.has_other_levels();
        let mut rest = rewriter.whole(self.program.root);
        if !has_boards && (own.is_empty() || own == chosen) {
            return Ok(rewriter.stretch(rest));
        }

        let mut text = String::new();
        for level in own {
            let cut = rewriter.with_comments(level);
            text += &rewriter.stretch(Span { end: cut.start.max(rest.start), ..rest });
            rest.start = cut.end;
        }
        text += &rewriter.stretch(rest);
        text = text.trim_end().to_owned() + "\n";
        if has_boards {
            return Ok(text + &self.boards()?);
        }
        for level in chosen {
            text += &format!("\n{}\n", rewriter.stretch(rewriter.with_comments(level)).trim());
        }
        Ok(text)
    }

    fn boards(&self) -> Result<String, String> {
        for level in &self.levels {
            if let Some(cause) = level.draft.as_ref().and_then(|draft| draft.why_unwritable()) {
                return Err(format!("\"{}\" cannot be written as a `grid`: {cause}", level.name));
            }
        }
        Ok(boards_as_levels(self.levels.iter().copied(), HashSet::default()).concat())
    }

    /// A level may need one that is left out, as when only that one declares a tag.
    fn check(&self, mut project: &Project) -> Result<(), String> {
        if self.levels.is_empty() || self.levels.iter().any(|level| level.level.is_none()) {
            return Ok(());
        }
        let input = Input::new(&project.name, project.text.as_str());
        let checked = load(input, &mut project, Detail::Running).checked;
        let has_lost_one = checked.levels.iter().any(|level| level.level.is_none());
        match checked.diagnostics.first() {
            Some(error) if has_lost_one => {
                Err(format!("by themselves, these levels have an error: {}", error.message))
            }
            _ => Ok(()),
        }
    }
}

/// The nearest name with the ending `.maze` that is not yet taken.
fn take_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let stem = wanted.strip_suffix(".maze").unwrap_or(wanted);
    let mut name = format!("{stem}.maze");
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{stem}-{number}.maze");
    }
    name
}
