//! Remembers what could not be parsed, so that one mistake gives one error.

use foldhash::HashSet;

use crate::language::syntax::ast::{DeclKeyword, Word};

/// What the declarations that could not be read may have held. Nothing that they may have declared
/// is reported as missing.
#[derive(Default)]
pub struct BrokenDecls<'a> {
    kinds: HashSet<DeclKeyword>,
    /// Whether one of them may have been of any kind.
    has_unknown_kind: bool,
    /// Every name in their text.
    names: HashSet<&'a str>,
    /// Whether a whole file is missing, and with it anything at all.
    has_lost_file: bool,
}

impl<'a> BrokenDecls<'a> {
    pub fn may_hold(&self, kind: DeclKeyword) -> bool {
        self.has_lost_file || self.has_unknown_kind || self.kinds.contains(&kind)
    }

    /// Whether nothing can be told of the board's shape.
    pub fn hide_the_board(&self) -> bool {
        self.kinds.contains(&DeclKeyword::Board)
    }

    pub fn may_declare(&self, name: &str) -> bool {
        self.has_lost_file || self.names.contains(name)
    }

    /// Notes a broken declaration, with the names in its text.
    pub(super) fn add(&mut self, kind: Option<DeclKeyword>, words: &'a [Word]) {
        match kind {
            Some(DeclKeyword::Use) => self.add_lost_file(),
            Some(kind) => {
                self.kinds.insert(kind);
            }
            // Nothing at all is known of it.
            None if words.is_empty() => self.add_lost_file(),
            None => self.has_unknown_kind = true,
        }
        for word in words {
            self.add_name(&word.text);
        }
    }

    pub(super) fn add_name(&mut self, name: &'a str) {
        self.names.insert(name);
    }

    pub(super) fn add_lost_file(&mut self) {
        self.has_lost_file = true;
    }
}
