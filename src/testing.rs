//! What the tests of several stages need.

use crate::check::{Detail, NoFiles, Program, check};
use crate::diagnostic::Sources;
use crate::model::Level;

/// `None` if the text has an error.
pub fn level_of(text: &str) -> Option<Level> {
    let mut sources = Sources::default();
    let file = sources.add("test.maze", text.into());
    let program = Program::load(&mut sources, file, &mut NoFiles, Detail::Running);
    check(&sources, &program).levels.pop()?.level
}
