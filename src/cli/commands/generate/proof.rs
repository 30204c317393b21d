//! Writes a generated level out, reads it back, and solves it again to the same answer.

use std::path::Path;

use crate::analysis::generate::{
    Design, formatted, free_name, solved_alike, write_level, write_source,
};
use crate::check::Detail;
use crate::cli::input::Selected;
use crate::cli::reading::name_of;
use crate::diagnostic::Diagnostic;
use crate::disk::Disk;
use crate::limits::Limits;
use crate::load::{Input, load};
use crate::solve::Solution;
use crate::syntax::SavedAs;

/// A formatted text that has the level.
pub struct Proved {
    pub text: String,
    pub solution: Solution,
}

pub struct Prover<'a> {
    pub loaded: &'a Selected,
    pub path: &'a Path,
    /// The file as it is saved, if the level is to be added to it.
    pub saved: Option<&'a [u8]>,
    pub limits: &'a Limits,
}

impl Prover<'_> {
    pub fn prove(&self, found: (&Design, &Solution)) -> Option<Proved> {
        let Selected { sources, program, levels, .. } = self.loaded;
        let Some(saved) = self.saved else {
            let whole = |stands_alone| {
                let text =
                    formatted(write_source(sources, program, &levels[0], found, stands_alone))?;
                self.read_back(text.clone().into_bytes(), text, found.1)
            };
            return whole(true).or_else(|| whole(false));
        };
        let text =
            formatted(write_level(sources, program, (&levels[0], &new_name(self.loaded)), found))?;
        self.read_back(appended(saved, &text), text, found.1)
    }

    /// The level is the last of the file.
    fn read_back(&self, file: Vec<u8>, text: String, wanted: &Solution) -> Option<Proved> {
        let input = Input::new(name_of(self.path), file);
        let checked = load(input, &mut Disk::new(self.path), Detail::Running).checked;
        let is_sound =
            self.saved.is_some() || !checked.diagnostics.iter().any(Diagnostic::is_error);
        let level = checked.levels.last()?.level.as_ref().filter(|_| is_sound)?;
        Some(Proved { text, solution: solved_alike(level, wanted, self.limits)? })
    }
}

pub fn appended(saved: &[u8], level: &str) -> Vec<u8> {
    SavedAs::append(saved, &format!("\n{level}"))
}

pub fn new_name(loaded: &Selected) -> String {
    free_name(&loaded.program, &loaded.levels[0].name)
}
