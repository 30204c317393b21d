//! A checked file.

use std::path::Path;
use std::sync::Arc;

use super::{Diagnostic, Level};
use crate::check::{Checked, Detail, Files, NoFiles, Program, check};
use crate::diagnostic::Sources;
use crate::disk::{self, Disk};
use crate::syntax::decode;

/// A checked `.maze` file: its levels, and whatever is wrong with it.
#[derive(Debug)]
pub struct Puzzle {
    levels: Vec<Level>,
    diagnostics: Vec<Diagnostic>,
}

impl Puzzle {
    /// Reads and checks a file, and the files that it uses.
    ///
    /// # Errors
    ///
    /// Only if the file itself cannot be read. Mistakes in it are [`Puzzle::diagnostics`].
    pub fn load(path: impl AsRef<Path>) -> std::io::Result<Puzzle> {
        Ok(Self::check(&path.as_ref().to_string_lossy(), disk::read(path.as_ref())?, &mut Disk))
    }

    /// Checks a text, which diagnostics will call `name`. It reads no file, so `use` is an error.
    pub fn parse(name: &str, text: &str) -> Puzzle {
        Self::check(name, text.into(), &mut NoFiles)
    }

    fn check(name: &str, bytes: Vec<u8>, files: &mut dyn Files) -> Puzzle {
        let mut sources = Sources::default();
        let checked = match decode(&mut sources, name, bytes) {
            Ok(root) => {
                let program = Program::load(&mut sources, root, files);
                check(&sources, &program, Detail::Running)
            }
            Err(error) => Checked { diagnostics: vec![error], ..Checked::default() },
        };
        let sources = Arc::new(sources);
        let levels = checked.levels.into_iter().filter_map(|checked| checked.level);
        Puzzle {
            levels: levels.map(|level| Level { level, sources: sources.clone() }).collect(),
            diagnostics: checked
                .diagnostics
                .into_iter()
                .map(|found| Diagnostic::new(found, &sources))
                .collect(),
        }
    }

    /// Every error, and then every warning.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The levels that no error touches, in order.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }
}
