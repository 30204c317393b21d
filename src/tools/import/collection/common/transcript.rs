//! Gathers the boards that a reader finds, drawn as a `grid` draws them, and what is wrong with
//! them.

use std::ops::Range;

use crate::base::diagnostic::text::bytes_in;
use crate::base::diagnostic::{Code, Diagnostic, FileId, MAX_ERRORS, Origins, Sources, Span};
use crate::base::unicode::composed;
use crate::language::check::{END_OF_FIELD, OtherLevels};
use crate::language::syntax::MAX_FILE_BYTES;
use crate::language::syntax::ast::{
    Broken, Decl, DeclKeyword, DeclKind, Grid, Picture, PictureForm, Word,
};

/// The text that a reader writes for the checker, with the place in the published file of each
/// part.
///
/// Every `slice` that a method takes must be part of the published text. Its address tells its
/// place, so readers need not keep count of offsets.
pub struct Transcript<'t> {
    file: FileId,
    published: &'t str,
    /// The warning that some bytes were not text.
    damage: Option<Diagnostic>,
    /// The byte of the transcript at which the board that is being written starts.
    start: usize,
    /// Whether that board has an error.
    is_broken: bool,
    done: Transcribed,
}

/// A transcript that no longer borrows what was published.
#[derive(Default)]
pub struct Transcribed {
    text: String,
    origins: Origins,
    boards: Vec<BoardEntry>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// What is kept of each board.
struct BoardEntry {
    name: String,
    /// Where it is published.
    whole: Span,
    /// The first line of that.
    head: Span,
    form: PictureForm,
    /// Its bytes in the transcript, or `None` if it could not be read.
    bytes: Option<Range<usize>>,
}

/// A board that has been read without an error.
pub struct WrittenBoard<'b> {
    /// Its first published line.
    pub head: Span,
    pub form: PictureForm,
    /// Its rows, as a `grid` draws them.
    pub drawn: &'b str,
}

impl<'t> Transcript<'t> {
    pub fn new(file: FileId, published: &'t str, damage: Option<Diagnostic>) -> Self {
        Self { file, published, damage, start: 0, is_broken: false, done: Transcribed::default() }
    }

    pub fn span(&self, slice: &str) -> Span {
        Span::new(self.file, bytes_in(self.published, slice))
    }

    /// The published text from the start of one slice to the end of another.
    pub fn stretch(&self, first: &str, last: &str) -> &'t str {
        &self.published[self.span(first).to(self.span(last)).bytes()]
    }

    /// A line with the blanks that were trimmed from its end.
    pub fn untrimmed(&self, line: &str) -> &'t str {
        let bytes = self.span(line).bytes();
        let rest = self.published[bytes.end..].trim_start_matches(' ');
        &self.published[bytes.start..self.published.len() - rest.len()]
    }

    /// How many more bytes may be written.
    pub fn room(&self) -> usize {
        MAX_FILE_BYTES.saturating_sub(self.done.text.len())
    }

    /// Writes a slice as it is published, so that each of its characters keeps its own place.
    pub fn copy(&mut self, slice: &str) {
        self.add(slice, slice, true);
    }

    /// Writes `text` for what is published as `slice`.
    pub fn write(&mut self, text: &str, slice: &str) {
        self.add(text, slice, false);
    }

    fn add(&mut self, text: &str, slice: &str, is_copy: bool) {
        self.done.origins.add(self.done.text.len(), self.span(slice), is_copy);
        self.done.text.push_str(text);
    }

    /// Ends a cell of a grid of words.
    pub fn end_word(&mut self) {
        self.done.text.push(' ');
    }

    /// Ends a cell of a grid of fields.
    pub fn end_field(&mut self) {
        self.done.text.push(END_OF_FIELD);
    }

    /// The rows of the board that is being written, unless it has an error.
    pub fn unfinished(&self) -> Option<&str> {
        (!self.is_broken).then(|| &self.done.text[self.start..])
    }

    /// Ends a row. After an ended row, this ends a floor.
    pub fn end_row(&mut self) {
        self.done.text.push('\n');
    }

    /// Makes a board of the rows since the last. Without a name, it is called by its number.
    pub fn end_board(&mut self, name: Option<&str>, form: PictureForm, published: &str) {
        let bytes = self.start..self.done.text.len();
        // Bytes that are not text do no harm in a name or a note, but they do in a cell.
        if let Some(damage) = &self.damage
            && let Some(at) = published.find(char::REPLACEMENT_CHARACTER)
            && self.done.text[bytes.clone()].contains(char::REPLACEMENT_CHARACTER)
        {
            let span = self.span(&published[at..][..char::REPLACEMENT_CHARACTER.len_utf8()]);
            let error = Diagnostic::error(damage.code, span, "this cell is not saved as UTF-8");
            self.report(Diagnostic { help: damage.help.clone(), ..error });
        }
        let name = match name {
            Some(name) => composed(name),
            None => (self.done.boards.len() + 1).to_string(),
        };
        self.done.boards.push(BoardEntry {
            name,
            whole: self.span(published),
            head: self.span(published.lines().next().unwrap_or(published)),
            form,
            bytes: if self.is_broken { None } else { Some(bytes) },
        });
        self.start = self.done.text.len();
        self.is_broken = false;
    }

    /// The boards that could be read.
    pub fn boards(&self) -> impl Iterator<Item = WrittenBoard<'_>> {
        self.done.boards.iter().filter_map(|board| {
            let drawn = &self.done.text[board.bytes.clone()?];
            Some(WrittenBoard { head: board.head, form: board.form, drawn })
        })
    }

    /// Records a diagnostic. An error spoils the board that is being written.
    pub fn report(&mut self, found: Diagnostic) {
        self.is_broken |= found.is_error();
        let list = if found.is_error() { &mut self.done.errors } else { &mut self.done.warnings };
        if list.len() <= MAX_ERRORS {
            list.push(found);
        }
    }

    /// Reports a slice that cannot be part of a board.
    pub fn report_bad(&mut self, slice: &str, message: impl Into<String>, help: &str) {
        self.report(Diagnostic::error(Code::BadGrid, self.span(slice), message).help(help));
    }

    /// Says how something that could be read in two ways was read.
    pub fn warn(&mut self, slice: &str, message: impl Into<String>, help: &str) {
        self.report(Diagnostic::warning(Code::AmbiguousLine, self.span(slice), message).help(help));
    }

    /// Reports a file that has given neither a board nor an error. `unknown` finds a symbol that
    /// may be the reason.
    pub fn demand_board(&mut self, unknown: impl FnOnce() -> Option<&'t str>) {
        if !self.done.boards.is_empty() || !self.done.errors.is_empty() {
            return;
        }
        let message = "this file has no grid that these rules can read";
        let unknown = unknown();
        let span = self.span(unknown.unwrap_or(&self.published[..0]));
        self.report(
            Diagnostic::error(Code::MissingGrid, span, with_unknown_symbol(message, unknown))
                .help("draw each grid with the symbols of the rules' `tile` lines"),
        );
    }

    pub fn finish(mut self) -> Transcribed {
        self.demand_board(|| None);
        self.done.warnings.extend(self.damage);
        self.done
    }
}

/// A message, with the symbol that is the cause if there is one.
pub fn with_unknown_symbol(message: &str, unknown: Option<&str>) -> String {
    match unknown {
        Some(symbol) => format!("{message}: no tile names `{symbol}`"),
        None => message.into(),
    }
}

impl Transcribed {
    /// Adds the transcript to the sources, and declares a level for each of its boards.
    pub fn into_levels(mut self, name: String, sources: &mut Sources) -> OtherLevels {
        let file = sources.add(name, self.text);
        self.origins.file = Some(file);
        OtherLevels {
            levels: self.boards.into_iter().map(|board| board.into_level(file)).collect(),
            origins: self.origins,
            diagnostics: [self.errors, self.warnings].concat(),
        }
    }
}

impl BoardEntry {
    /// The declaration `level "name" { grid ... }`, whose grid lies in the transcript's file.
    fn into_level(self, transcript: FileId) -> Decl {
        let Self { name, whole, head, form, bytes } = self;
        let grid = match bytes {
            Some(bytes) => {
                let body = Span::new(transcript, bytes);
                let indent = Span { end: body.start, ..body };
                DeclKind::Grid(Grid::Picture(Picture { form, body, indent }))
            }
            // The checker says nothing more of a grid that is marked as broken.
            None => DeclKind::Broken(Broken { kind: Some(DeclKeyword::Grid), words: Vec::new() }),
        };
        let decls = vec![Decl { kind: grid, span: whole, keyword: head }];
        let kind = DeclKind::Level { name: Word { text: name, span: head }, decls };
        Decl { kind, span: whole, keyword: head }
    }
}
