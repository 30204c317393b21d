//! Writes a generated level out, reads it back, and solves it again to the same answer.

use std::path::PathBuf;

use crate::base::diagnostic::{Diagnostic, Sources, Span};
use crate::base::limits::{Limit, Limits};
use crate::front::cli::input::LoadedFile;
use crate::front::cli::reading::name_of;
use crate::front::disk::Disk;
use crate::language::check::Detail;
use crate::language::syntax::SavedAs;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::tools::expectations::unmet_lines;
use crate::tools::generate::{
    Batch, Find, LevelWriter, NewLevel, formatted, free_names, solved_alike,
};
use crate::tools::load::{Input, Loaded, load};

/// The author's file, and what the new levels are to be part of.
pub struct Manuscript {
    /// Its first level is the one to vary.
    pub loaded: LoadedFile,
    pub path: PathBuf,
    /// The file as it is saved, if the levels are to be added to it.
    pub saved: Option<Vec<u8>>,
    pub batch: Batch,
    /// The names for which each level gets an `expect needs` line.
    pub needs: Vec<String>,
}

/// How a level can be written so that it keeps its meaning.
pub struct Transcription {
    /// The original's `expect` lines that it must leave out.
    unmet: Vec<Span>,
    /// Whether its file can have the text of the used files, and so need no other.
    stands_alone: bool,
    /// Whether it is to be added to a file that has it already.
    pub is_in_the_file: bool,
}

/// A level that is ready to be written.
#[derive(Clone, Copy)]
pub struct ReadyLevel<'a> {
    pub find: &'a Find,
    pub transcription: &'a Transcription,
}

impl Manuscript {
    /// Gives `None` if the level changes its meaning when it is written out.
    pub fn transcribe(&self, find: &Find, limits: &Limits) -> Result<Option<Transcription>, Limit> {
        let unmet = unmet_lines(&find.level, &self.loaded.sources, limits)?;
        let mut transcription = Transcription { unmet, stands_alone: false, is_in_the_file: false };
        // A file that needs no other is better, if it comes out right.
        let choices: &[bool] = if self.saved.is_some() { &[false] } else { &[true, false] };
        for &stands_alone in choices {
            transcription.stands_alone = stands_alone;
            // Levels share lines that one alone would have to itself, so one of several is tried
            // beside a copy.
            let copies = self.batch.count().min(2);
            let level = ReadyLevel { find, transcription: &transcription };
            let Some(text) = self.write(&vec![level; copies]) else { continue };
            let read = self.read_back(&text);
            if self.has_solution(&read, find, limits)? {
                transcription.is_in_the_file = self.saved.is_some() && self.has_already(&read);
                return Ok(Some(transcription));
            }
        }
        Ok(None)
    }

    /// The names of so many new levels.
    pub fn names(&self, count: usize) -> Vec<String> {
        let original = &self.loaded.levels[0].name;
        if self.saved.is_some() {
            free_names(&self.loaded.program, original).take(count).collect()
        } else if self.batch == Batch::One {
            vec![original.clone()]
        } else {
            (1..=count).map(|number| number.to_string()).collect()
        }
    }

    /// A formatted file of these levels, or the text that adds them to the author's.
    pub fn write(&self, levels: &[ReadyLevel]) -> Option<String> {
        let names = self.names(levels.len());
        let mut new_levels = Vec::new();
        for (level, name) in levels.iter().zip(&names) {
            new_levels.push(NewLevel {
                name,
                design: &level.find.design,
                solution: &level.find.solution,
                unmet: &level.transcription.unmet,
                needs: &self.needs,
            });
        }
        let writer = LevelWriter {
            sources: &self.loaded.sources,
            program: &self.loaded.program,
            original: &self.loaded.levels[0],
            levels: &new_levels,
        };
        let stands_alone = levels.iter().all(|level| level.transcription.stands_alone);
        formatted(match self.saved {
            Some(_) => writer.as_addition(),
            None => writer.as_file(stands_alone),
        })
    }

    /// What a user would load, once the text is saved or added.
    fn read_back(&self, text: &str) -> Loaded {
        let file = match &self.saved {
            Some(saved) => appended(saved, text),
            None => text.into(),
        };
        let input = Input::new(name_of(&self.path), file);
        load(input, &mut Disk::new(&self.path), Detail::Running)
    }

    /// Whether the last level that was read back has the solution that was found.
    fn has_solution(&self, read: &Loaded, find: &Find, limits: &Limits) -> Result<bool, Limit> {
        let checked = &read.checked;
        // A file that is added to may have errors of its own, in other levels.
        if self.saved.is_none() && checked.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(false);
        }
        match checked.levels.last().and_then(|last| last.level.as_ref()) {
            Some(level) => solved_alike(level, &find.solution, limits),
            None => Ok(false),
        }
    }

    /// Whether the last level that was read back is one that an earlier run has added. Its name and
    /// its comments may differ.
    fn has_already(&self, read: &Loaded) -> bool {
        let last = read.program.as_ref().and_then(|program| program.decls().last());
        let Some(new) = last.and_then(|last| lines_of_level(&read.sources, last)) else {
            return false;
        };
        let LoadedFile { sources, program, .. } = &self.loaded;
        let mut levels = program
            .decls()
            .iter()
            .filter_map(|decl| lines_of_level(sources, decl));
        levels.any(|old| old == new)
    }
}

/// The text of each declaration in a `level`. It is `None` for anything but a level.
fn lines_of_level<'s>(sources: &'s Sources, decl: &Decl) -> Option<Vec<&'s str>> {
    let DeclKind::Level { decls, .. } = &decl.kind else { return None };
    Some(decls.iter().map(|own| sources.text(own.span)).collect())
}

/// A saved file with levels at its end, after a blank line.
pub fn appended(saved: &[u8], levels: &str) -> Vec<u8> {
    SavedAs::append(saved, &format!("\n{levels}"))
}
