//! One version of a file that is being edited, checked together with what it uses.

use super::edit::Edit;
use crate::base::diagnostic::{FileId, Sources, Span};
use crate::language::check::{Checked, CheckedLevel, Detail, Files, Program, Referent};
use crate::language::syntax::format;
use crate::language::syntax::token::{Token, TokenKind};
use crate::tools::identity::level_ids;
use crate::tools::load::{Input, Loaded, load};

/// A file with all that the checker found out about it. Offsets and spans count bytes of the
/// decoded text in `sources`, whose line ends are all `\n`.
pub struct Document {
    pub sources: Sources,
    /// The file that is being edited.
    pub root: FileId,
    /// This is `None` if the file is not text.
    pub(super) program: Option<Program>,
    pub(super) checked: Checked,
}

impl Document {
    pub fn new(input: Input, files: &mut dyn Files) -> Self {
        let Loaded { sources, root, program, checked } = load(input, files, Detail::Editing);
        Self { sources, root, program, checked }
    }

    pub fn text(&self) -> &str {
        &self.sources.get(self.root).text
    }

    /// The name of the root file.
    pub(super) fn name(&self) -> &str {
        &self.sources.get(self.root).name
    }

    pub fn title(&self) -> Option<&str> {
        self.checked.title.as_deref()
    }

    pub fn levels(&self) -> &[CheckedLevel] {
        &self.checked.levels
    }

    /// For each level that has no errors, what its games are saved under.
    pub fn level_ids(&self) -> Vec<Option<String>> {
        let Some(program) = &self.program else { return Vec::new() };
        level_ids(&self.sources, program, self.levels())
    }

    /// The version of the document that an edit makes, checked anew.
    pub(super) fn edited(&self, Edit { span, text }: &Edit, files: &mut dyn Files) -> Self {
        let mut whole = self.text().to_owned();
        whole.replace_range(span.bytes(), text);
        Self::new(Input::new(self.name(), whole), files)
    }

    /// The edit that adds some lines at the end.
    pub(super) fn append(&self, lines: &str) -> Edit {
        let line_end = if self.text().ends_with('\n') { "" } else { "\n" };
        Edit { span: self.place(self.text().len()), text: format!("{line_end}{lines}") }
    }

    /// The tokens of the root file. Every byte is in exactly one.
    pub(super) fn tokens(&self) -> &[Token] {
        self.program.as_ref().map_or(&[], |program| &program.tokens)
    }

    /// Whether a used file could not be read, so that any new file may change this document.
    pub fn lacks_a_file(&self) -> bool {
        self.program.as_ref().is_some_and(|program| program.is_partial)
    }

    /// The text in its canonical layout, or `None` if it has syntax errors.
    pub fn formatted(&self) -> Option<String> {
        self.program.as_ref()?;
        format(&self.sources, self.root).ok()
    }

    /// The empty span of a cursor.
    pub(super) fn place(&self, offset: usize) -> Span {
        Span::new(self.root, offset..offset)
    }

    /// The token of one of these kinds that the cursor is in, or touches.
    pub(super) fn token_at(&self, offset: usize, kinds: &[TokenKind]) -> Option<&Token> {
        // A cursor touches at most two tokens: one that starts there, and the one before.
        let mut touched = self.tokens_before(offset + 1).iter().rev().take(2);
        touched.find(|token| kinds.contains(&token.kind) && token.span.contains(self.place(offset)))
    }

    /// The tokens that start before the cursor.
    pub(super) fn tokens_before(&self, offset: usize) -> &[Token] {
        let tokens = self.tokens();
        let count = tokens.partition_point(|token| (token.span.start as usize) < offset);
        &tokens[..count]
    }

    /// What a name stands for. It is `None` also where the checker did not look: in what is broken
    /// or overridden.
    pub(super) fn referent(&self, name: Span) -> Option<&Referent> {
        let mentions = &self.checked.mentions;
        let up_to_name = mentions.partition_point(|mention| {
            (mention.span.file, mention.span.start) <= (name.file, name.start)
        });
        let mention = mentions[..up_to_name].last()?;
        // A mention's span takes in any brackets that group the name.
        mention.span.contains(name).then_some(&mention.referent)
    }

    /// Whether a `(` touches this name.
    pub(super) fn is_called(&self, name: Span) -> bool {
        self.sources.get(name.file).text[name.end as usize..].starts_with('(')
    }
}

#[cfg(test)]
impl Document {
    /// The `$` in the text stands for the cursor.
    pub(super) fn with_cursor(marked: &str) -> (Self, usize) {
        (Self::of(&marked.replacen('$', "", 1)), marked.find('$').unwrap())
    }

    pub(super) fn of(text: &str) -> Self {
        Self::new(Input::new("test.maze", text), &mut OneFile)
    }
}

/// Any file that a text uses is `def shared = oops`.
#[cfg(test)]
struct OneFile;

#[cfg(test)]
impl Files for OneFile {
    fn open(&mut self, _: &str, path: &str) -> Result<crate::language::check::Opened, String> {
        let bytes = b"def shared = oops".into();
        Ok(crate::language::check::Opened { name: path.into(), identity: path.into(), bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_without_syntax_errors_is_formatted() {
        assert_eq!(Document::of("def  a=unknown").formatted().unwrap(), "def a = unknown\n");
        assert_eq!(Document::of("def  a=").formatted(), None);
    }
}
