//! The names by which `use` finds the puzzles that come with the program.

use std::borrow::Cow;

use super::gallery::{EXAMPLES, Example};
use crate::base::diagnostic::closest;
use crate::language::check::{Files, Opened};

const ENDING: &str = ".maze";

pub fn example(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}

/// The example that a `use` of this name takes if no file has the name. The ending may be left out.
pub fn used_example(name: &str) -> Option<&'static Example> {
    example(name.strip_suffix(ENDING).unwrap_or(name))
}

/// The file that a `use` looks for first: the one that it names, or for an example's bare name, the
/// file that the example would be saved as.
pub fn used_name(name: &str) -> Cow<'_, str> {
    if example(name).is_some() { [name, ENDING].concat().into() } else { name.into() }
}

/// The example that a name, with or without the ending, is most likely a slip for.
pub fn nearest_example(name: &str) -> Option<&'static str> {
    let stem = name.strip_suffix(ENDING).unwrap_or(name);
    closest(stem, EXAMPLES.iter().map(|example| example.name))
}

impl Example {
    /// What diagnostics call it where there are files too. It is no path.
    pub fn source_name(&self) -> String {
        format!("<example {}>", self.name)
    }

    pub fn opened(&self) -> Opened {
        Opened { name: self.source_name(), identity: self.source_name(), bytes: self.text.into() }
    }
}

/// Lets `use` find the examples and nothing else. It is for text that is in no folder.
pub struct BundledFiles;

impl Files for BundledFiles {
    fn open(&mut self, _: &str, path: &str) -> Result<Opened, String> {
        let example = used_example(path);
        let example =
            example.ok_or("this text is not in a folder, and no example has that name")?;
        Ok(example.opened())
    }
}
