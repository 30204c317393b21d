//! Writes a generated level out, reads it back, and solves it again to the same answer.

use std::path::Path;

use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{Limit, Limits};
use crate::front::cli::input::Selected;
use crate::front::cli::reading::name_of;
use crate::front::disk::Disk;
use crate::language::check::Detail;
use crate::language::syntax::SavedAs;
use crate::solve::Solution;
use crate::tools::generate::{Design, LevelWriter, formatted, free_name, solved_alike};
use crate::tools::load::{Input, load};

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
    /// `None` if the level changes its meaning when it is written out.
    pub fn prove(&self, design: &Design, solution: &Solution) -> Result<Option<Proved>, Limit> {
        let Selected { sources, program, levels, .. } = self.loaded;
        let writer = LevelWriter { sources, program, original: &levels[0], design, solution };
        if self.saved.is_some() {
            let name = new_name(self.loaded);
            let level = writer.as_added_level(&name);
            return self.read_back(level, solution);
        }
        for stands_alone in [true, false] {
            let file = writer.as_file(stands_alone);
            if let Some(proved) = self.read_back(file, solution)? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    /// The level is the last of the file.
    fn read_back(&self, written: String, wanted: &Solution) -> Result<Option<Proved>, Limit> {
        let Some(text) = formatted(written) else { return Ok(None) };
        let file = match self.saved {
            Some(saved) => appended(saved, &text),
            None => text.clone().into_bytes(),
        };
        let input = Input::new(name_of(self.path), file);
        let checked = load(input, &mut Disk::new(self.path), Detail::Running).checked;
        let is_sound =
            self.saved.is_some() || !checked.diagnostics.iter().any(Diagnostic::is_error);
        let level = checked.levels.last().and_then(|last| last.level.as_ref());
        let Some(level) = level.filter(|_| is_sound) else { return Ok(None) };
        let solution = solved_alike(level, wanted, self.limits)?;
        Ok(solution.map(|solution| Proved { text, solution }))
    }
}

pub fn appended(saved: &[u8], level: &str) -> Vec<u8> {
    SavedAs::append(saved, &format!("\n{level}"))
}

pub fn new_name(loaded: &Selected) -> String {
    free_name(&loaded.program, &loaded.levels[0].name)
}
