//! A puzzle as the playground holds it, and the playground's limits. The command line makes such
//! projects too, for links, pages and its server.

pub mod link;
#[cfg(feature = "cli")]
mod rewriting;
#[cfg(feature = "cli")]
mod writing;

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[cfg(feature = "cli")]
pub use writing::{ProjectWriter, UseFolders};

use crate::base::diagnostic::grouped;
use crate::language::check::{Files, Opened};
use crate::language::model::Level;
use crate::tools::import::{used_example, used_name};

/// The most that a puzzle's text may hold, and that a link may unpack to.
pub const MOST_BYTES: usize = 4 << 20;
/// Each level is an entry of a menu, and a longer menu would make the page hang.
pub const MOST_LEVELS: usize = 10_000;
/// Cells and pieces together. Each is an element of the page, and more would make it hang.
const MOST_THINGS: usize = 1 << 15;

/// A puzzle, and the other files that it may use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Project {
    pub name: String,
    pub text: String,
    /// By name, what `use` finds before it looks among the examples.
    pub files: BTreeMap<String, String>,
}

/// There are no folders, so only the last part of a path counts.
pub fn file_name(path: &str) -> Cow<'_, str> {
    used_name(path.rsplit(['/', '\\']).next().unwrap_or(path))
}

impl Files for &Project {
    fn open(&mut self, _: &str, path: &str) -> Result<Opened, String> {
        let name = &*file_name(path);
        let bundled = || Some(used_example(name)?.text);
        let text = self.files.get(name).map(String::as_str).or_else(bundled);
        let text = text.ok_or("none of your puzzles has that name, and no example")?;
        Ok(Opened { name: name.into(), identity: name.into(), bytes: text.into() })
    }

    /// A puzzle may use the example that it is named after.
    fn identity(&self, _: &str) -> String {
        String::new()
    }
}

/// Why the playground's player refuses a level, as a clause for the user.
pub fn why_unplayable(level: &Level) -> Option<String> {
    let things = level.board.topology.area() + level.bodies.len();
    (things > MOST_THINGS)
        .then(|| format!("its board has more than {} cells and pieces", grouped(MOST_THINGS)))
}
