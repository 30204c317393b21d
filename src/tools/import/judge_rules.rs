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
        let file = sources.add(name, before_second_level(example.text).into());
        let program = Program::load(&mut sources, file, &mut NoFiles, Detail::Editing);
        let first = check(&sources, &program).levels.into_iter().next()?;
        // A comment on the first level is no part of the rules.
        let end = example.text[..first.span.start as usize].rfind("\n\n")?;
        Some(Self { blueprint: first.draft?.blueprint, text: &example.text[..=end] })
    }
}

/// A text up to the second line that begins a level. If no such line is found, it is the whole text,
/// which is only slower to check.
fn before_second_level(text: &str) -> &str {
    let second = text.match_indices("\nlevel ").nth(1);
    second.map_or(text, |(line_end, _)| &text[..=line_end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_level_is_kept_whole_however_it_is_laid_out() {
        for first in ["level \"a\" { goal g }", "level \"a\" {\nmove m {\n}\ngoal g\n} // end"] {
            let alone = format!("piece p\n\n{first}\n");
            assert_eq!(before_second_level(&alone), alone);
            assert_eq!(before_second_level(&format!("{alone}level \"b\" {{\n}}\n")), alone);
        }
    }
}
