//! Writes a generated level out, reads it back, and solves it again to the same answer.

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits::{Limit, Limits};
use crate::front::cli::input::LoadedFile;
use crate::front::cli::reading::name_of;
use crate::front::disk::Disk;
use crate::language::check::Detail;
use crate::language::syntax::SavedAs;
use crate::solve::Solution;
use crate::tools::generate::{Design, LevelWriter, NewLevel, formatted, free_name, solved_alike};
use crate::tools::load::{Input, load};

/// A formatted text that has the level, and the solution that was found on reading it back.
pub struct WrittenLevel {
    pub text: String,
    pub solution: Solution,
}

/// What is needed to read a level back as a user would.
pub struct RoundTrip<'a> {
    pub loaded: &'a LoadedFile,
    pub path: &'a Path,
    /// The file as it is saved, if the level is to be added to it.
    pub saved: Option<&'a [u8]>,
    pub limits: &'a Limits,
}

impl RoundTrip<'_> {
    /// `None` if the level changes its meaning when it is written out. The `unmet` lines are left out.
    pub fn write_out(
        &self,
        design: &Design,
        solution: &Solution,
        unmet: &[Span],
    ) -> Result<Option<WrittenLevel>, Limit> {
        let LoadedFile { sources, program, levels, .. } = self.loaded;
        let original = &levels[0];
        let name =
            &if self.saved.is_some() { new_name(self.loaded) } else { original.name.clone() };
        let levels = &[NewLevel { name, design, solution, unmet, needs: &[] }];
        let writer = LevelWriter { sources, program, original, levels };
        if self.saved.is_some() {
            return self.read_back(writer.as_addition(), solution);
        }
        // A file that needs no other is better, if it comes out right.
        for stands_alone in [true, false] {
            let file = writer.as_file(stands_alone);
            if let Some(written) = self.read_back(file, solution)? {
                return Ok(Some(written));
            }
        }
        Ok(None)
    }

    /// Formats a text, and checks that its last level has the solution that is `wanted`.
    fn read_back(&self, written: String, wanted: &Solution) -> Result<Option<WrittenLevel>, Limit> {
        let Some(text) = formatted(written) else { return Ok(None) };
        let file = match self.saved {
            Some(saved) => appended(saved, &text),
            None => text.clone().into_bytes(),
        };
        let input = Input::new(name_of(self.path), file);
        let checked = load(input, &mut Disk::new(self.path), Detail::Running).checked;
        // A file that is added to may have errors of its own, in other levels.
        if self.saved.is_none() && checked.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }
        let level = checked.levels.last().and_then(|last| last.level.as_ref());
        let Some(level) = level else { return Ok(None) };
        let solution = solved_alike(level, wanted, self.limits)?;
        Ok(solution.map(|solution| WrittenLevel { text, solution }))
    }
}

/// A saved file with a level at its end, after a blank line.
pub fn appended(saved: &[u8], level: &str) -> Vec<u8> {
    SavedAs::append(saved, &format!("\n{level}"))
}

/// A name for the added level that the file does not have yet.
pub fn new_name(loaded: &LoadedFile) -> String {
    free_name(&loaded.program, &loaded.levels[0].name)
}
