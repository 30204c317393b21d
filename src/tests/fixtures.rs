//! What the tests of several stages need.

use crate::base::diagnostic::Sources;
use crate::language::check::{Detail, NoFiles, Program, check};
use crate::language::model::Level;
use crate::tools::generate::{Aim, Yardstick};

/// `None` if the text has an error.
pub fn level_of(text: &str) -> Option<Level> {
    let mut sources = Sources::default();
    let file = sources.add("test.maze", text.into());
    let program = Program::load(&mut sources, file, &mut NoFiles, Detail::Running);
    check(&sources, &program).levels.pop()?.level
}

/// The dearest level that so many tries find from one seed, with nothing else asked of it.
pub fn plain_aim(tries: u64) -> Aim {
    Aim {
        cost: None,
        measure: Yardstick::Cost,
        is_tidy: false,
        forbids_traps: false,
        needs: Vec::new(),
        seed: 1,
        tries,
    }
}

/// The text of the first block of `docs/architecture.md` that has these words after its fence.
pub fn architecture_block(info: &str) -> &'static str {
    let page = include_str!("../../docs/architecture.md");
    let (_, rest) = page.split_once(&format!("```{info}\n")).unwrap();
    let (block, _) = rest.split_once("```").unwrap();
    block
}
