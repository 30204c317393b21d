//! A judge has no rules of its own: it takes those of a bundled example.

use crate::base::diagnostic::Sources;
use crate::language::check::{Blueprint, Detail, NoFiles, Program, check};

/// A bundled example's rules, both checked and as text.
pub struct JudgeRules {
    pub blueprint: Blueprint,
    /// The example up to its first level.
    pub text: &'static str,
}

impl JudgeRules {
    /// The rules of the example with this name.
    pub(super) fn of(name: &str) -> Self {
        Self::load(name).expect("the judges' examples are bundled, and have levels")
    }

    fn load(name: &str) -> Option<Self> {
        let example = super::example(name)?;
        let mut sources = Sources::default();
        // Checking every level would take longer than judging a small input, so the first must do.
        let level = example.text.find("\nlevel ")?;
        let after_level = level + example.text[level..].find("\n}\n")? + "\n}\n".len();
        let file = sources.add(name, example.text[..after_level].into());
        let program = Program::load(&mut sources, file, &mut NoFiles, Detail::Editing);
        let first = check(&sources, &program).levels.into_iter().next()?;
        // A comment on the first level is no part of the rules.
        let end = example.text[..first.span.start as usize].rfind("\n\n")?;
        Some(Self { blueprint: first.draft?.blueprint, text: &example.text[..=end] })
    }
}
