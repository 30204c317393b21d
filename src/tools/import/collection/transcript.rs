//! Gathers the boards that a reader finds, drawn as a `grid` draws them, and what is wrong with them.

use crate::base::diagnostic::text::bytes_in;
use crate::base::diagnostic::{Code, Diagnostic, FileId, MAX_ERRORS, Origins, Sources, Span};
use crate::language::check::{END_OF_FIELD, OtherLevels};
use crate::language::syntax::ast::{
    Broken, Decl, DeclKeyword, DeclKind, Grid, Picture, PictureForm, Word,
};
use crate::language::syntax::{MAX_FILE_BYTES, composed};

/// Its methods take slices of `published`, which tell their own places.
pub struct Transcript<'t> {
    file: FileId,
    published: &'t str,
    /// The warning that some bytes were not text.
    damage: Option<Diagnostic>,
    /// Where the board that is being written starts, and whether it has an error.
    start: usize,
    is_broken: bool,
    done: Transcribed,
}

/// A transcript that no longer borrows what was published.
#[derive(Default)]
pub struct Transcribed {
    text: String,
    origins: Origins,
    boards: Vec<Board>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

struct Board {
    name: String,
    /// Where it is published, and the first line of that.
    whole: Span,
    head: Span,
    /// Its form and its bytes in the transcript. `None` if it could not be read.
    drawn: Option<(PictureForm, std::ops::Range<usize>)>,
}

impl<'t> Transcript<'t> {
    pub fn new(file: FileId, published: &'t str, damage: Option<Diagnostic>) -> Self {
        Self { file, published, damage, start: 0, is_broken: false, done: Transcribed::default() }
    }

    pub fn span(&self, slice: &str) -> Span {
        Span::new(self.file, bytes_in(self.published, slice))
    }

    /// From the start of one slice to the end of another.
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

    /// After an ended row, this ends a floor.
    pub fn end_row(&mut self) {
        self.done.text.push('\n');
    }

    /// Makes a board of the rows since the last. Without a name, it is called by its number.
    pub fn end_board(&mut self, name: Option<&str>, form: PictureForm, published: &str) {
        let drawn = self.start..self.done.text.len();
        if let Some(damage) = &self.damage
            && let Some(at) = published.find(char::REPLACEMENT_CHARACTER)
            && self.done.text[drawn.clone()].contains(char::REPLACEMENT_CHARACTER)
        {
            let span = self.span(&published[at..][..char::REPLACEMENT_CHARACTER.len_utf8()]);
            let error = Diagnostic::error(damage.code, span, "this cell is not saved as UTF-8");
            self.report(Diagnostic { help: damage.help.clone(), ..error });
        }
        self.start = drawn.end;
        self.done.boards.push(Board {
            name: name.map_or_else(|| (self.done.boards.len() + 1).to_string(), composed),
            whole: self.span(published),
            head: self.span(published.lines().next().unwrap_or(published)),
            drawn: (!std::mem::take(&mut self.is_broken)).then_some((form, drawn)),
        });
    }

    /// Each board that could be read: its first published line, its form and its drawing.
    pub fn boards(&self) -> impl Iterator<Item = (Span, PictureForm, &str)> {
        self.done.boards.iter().filter_map(|board| {
            let (form, drawn) = board.drawn.clone()?;
            Some((board.head, form, &self.done.text[drawn]))
        })
    }

    /// An error spoils the board that is being written.
    pub fn report(&mut self, found: Diagnostic) {
        self.is_broken |= found.is_error();
        let list = if found.is_error() { &mut self.done.errors } else { &mut self.done.warnings };
        if list.len() <= MAX_ERRORS {
            list.push(found);
        }
    }

    pub fn report_bad(&mut self, slice: &str, message: impl Into<String>, help: &str) {
        self.report(Diagnostic::error(Code::BadGrid, self.span(slice), message).help(help));
    }

    /// Says how something that could be read in two ways was read.
    pub fn warn(&mut self, slice: &str, message: impl Into<String>, help: &str) {
        self.report(Diagnostic::warning(Code::AmbiguousLine, self.span(slice), message).help(help));
    }

    /// If there is no board, says so. `stranger` is a symbol that may be the reason.
    pub fn demand_board(&mut self, stranger: impl FnOnce() -> Option<&'t str>) {
        if !self.done.boards.is_empty() || !self.done.errors.is_empty() {
            return;
        }
        let message = "this file has no grid that these rules can read";
        let stranger = stranger();
        let span = self.span(stranger.unwrap_or(&self.published[..0]));
        self.report(
            Diagnostic::error(Code::MissingGrid, span, naming(message, stranger))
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
pub fn naming(message: &str, stranger: Option<&str>) -> String {
    stranger.map_or(message.into(), |symbol| format!("{message}: no tile names `{symbol}`"))
}

impl Transcribed {
    pub fn into_levels(mut self, name: String, sources: &mut Sources) -> OtherLevels {
        let file = sources.add(name, self.text);
        self.origins.file = Some(file);
        let level = |Board { name, whole, head, drawn }| {
            let kind = match drawn {
                Some((form, bytes)) => {
                    let body = Span::new(file, bytes);
                    let indent = Span { end: body.start, ..body };
                    DeclKind::Grid(Grid::Picture(Picture { form, body, indent }))
                }
                None => {
                    DeclKind::Broken(Broken { kind: Some(DeclKeyword::Grid), words: Vec::new() })
                }
            };
            let decls = vec![Decl { kind, span: whole, keyword: head }];
            let kind = DeclKind::Level { name: Word { text: name, span: head }, decls };
            Decl { kind, span: whole, keyword: head }
        };
        OtherLevels {
            levels: self.boards.into_iter().map(level).collect(),
            origins: self.origins,
            diagnostics: [self.errors, self.warnings].concat(),
        }
    }
}
