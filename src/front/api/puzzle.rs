//! A checked file.

use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::level::Level;
use crate::language::check::{Detail, Files};
use crate::tools::import::BundledFiles;
use crate::tools::load::{Input, Loaded, load};

/// A checked `.maze` file: its levels, and whatever is wrong with it.
#[derive(Debug)]
pub struct Puzzle {
    levels: Vec<Level>,
    diagnostics: Vec<Diagnostic>,
}

impl Puzzle {
    /// Reads and checks a file, and the files that it uses. Needs the feature `system`.
    ///
    /// # Errors
    ///
    /// Only if the file itself cannot be read. Mistakes in it are [`Puzzle::diagnostics`].
    #[cfg(feature = "system")]
    #[allow(clippy::disallowed_types, reason = "this is the library's one way to the disk")]
    pub fn load(path: impl AsRef<std::path::Path>) -> std::io::Result<Puzzle> {
        use crate::front::disk::{self, Disk};

        let input = Input::new(path.as_ref().to_string_lossy(), disk::read(path.as_ref())?);
        Ok(Self::new(input, &mut Disk::new(path.as_ref())))
    }

    /// Checks a text, which diagnostics will call `name`. It reads no file, so `use` finds only the
    /// bundled examples.
    pub fn parse(name: &str, text: &str) -> Puzzle {
        Self::new(Input::new(name, text), &mut BundledFiles)
    }

    fn new(input: Input, files: &mut dyn Files) -> Puzzle {
        let Loaded { sources, checked, .. } = load(input, files, Detail::Running);
        let sources = Arc::new(sources);
        let levels = checked
            .levels
            .into_iter()
            .filter_map(|checked| checked.level)
            .map(|level| Level { level, sources: sources.clone() })
            .collect();
        let diagnostics = checked
            .diagnostics
            .into_iter()
            .map(|found| Diagnostic::new(found, &sources))
            .collect();
        Puzzle { levels, diagnostics }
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
