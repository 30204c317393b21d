//! A collection of plain-text grids, with the titles and notes that people put between them.
//!
//! The rules' tiles tell rows from prose. A line that could be either is an error, never a guess.

use unicode_segmentation::UnicodeSegmentation;

use crate::check::Program;
use crate::diagnostic::{Code, Diagnostic, FileId, MAX_ERRORS, Sources, Span};
use crate::model::{Lattice, Symbol};
use crate::syntax::ast::{Broken, Decl, DeclKeyword, DeclKind, Grid, Picture, PictureForm, Word};
use crate::syntax::composed;

const NOTE_KEYS: [&str; 8] =
    ["title", "name", "author", "comment", "date", "copyright", "collection", "solution"];

/// What a line of the collection is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind<'t> {
    Blank,
    Row,
    /// Names the next grid.
    Title(&'t str),
    /// `Title: ...`, which names the grid right above it, or else the next.
    TitleNote(&'t str),
    Note,
    Unclear,
}

/// A line, with the measures by which a row is told from prose.
struct Line<'t> {
    text: &'t str,
    span: Span,
    kind: Kind<'t>,
    /// Its cells, blanks at its ends apart.
    width: usize,
    /// Its visible cells, and how many of those are tiles.
    visible: usize,
    known: usize,
    is_framed_by_tiles: bool,
    has_stray_blank: bool,
}

impl Line<'_> {
    fn is_drawn(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Unclear)
    }
}

/// The symbols that the rules have tiles for, and the form that their grids are drawn in.
struct Alphabet {
    form: PictureForm,
    lattice: Lattice,
    ranges: Vec<std::ops::RangeInclusive<u32>>,
    has_other: bool,
    ascii: [bool; 128],
}

/// A level for each grid, and what is wrong with the collection.
pub fn read_grids(
    sources: &Sources,
    file: FileId,
    program: &Program,
) -> (Vec<Decl>, Vec<Diagnostic>) {
    let (text, alphabet) = (&sources.get(file).text, Alphabet::new(program));
    let mut start = 0;
    let mut lines: Vec<Line> = (text.split_inclusive('\n'))
        .map(|line| {
            start += line.len();
            alphabet.measure(line.trim_end(), Span::new(file, start - line.len()..start))
        })
        .collect();
    hide_comment_blocks(&mut lines);
    let has_tall_grid = lines.windows(2).any(|pair| pair.iter().all(|line| line.kind == Kind::Row));
    for paragraph in lines.split_mut(|line| !line.is_drawn()) {
        match alphabet.form {
            PictureForm::Walls => settle_walls(paragraph),
            _ => settle(paragraph, &alphabet, has_tall_grid),
        }
    }
    let (levels, mut errors) = assemble(&lines, &alphabet);
    if levels.is_empty() {
        let error = Diagnostic::error(
            Code::MissingGrid,
            Span::new(file, 0..0),
            "this file has no grid that these rules can read",
        );
        errors.push(error.help("draw each grid with the symbols of the rules' `tile` lines"));
    }
    (levels, errors)
}

impl Alphabet {
    fn new(program: &Program) -> Self {
        let (ranges, has_other) = program.alphabet();
        let ascii =
            std::array::from_fn(|code| ranges.iter().any(|range| range.contains(&(code as u32))));
        Self { form: program.picture_form(), lattice: program.lattice(), ranges, has_other, ascii }
    }

    fn allows_blanks(&self) -> bool {
        self.ascii[usize::from(b' ')] || self.lattice.is_hex()
    }

    fn knows(&self, cell: &str) -> bool {
        self.has_other
            || self.ranges.iter().any(|range| range.contains(&Symbol::new(cell).number()))
    }

    fn measure<'t>(&self, text: &'t str, span: Span) -> Line<'t> {
        let drawn = text.trim_start();
        // For each cell, `None` for a blank, or else whether it is a tile.
        match self.form {
            PictureForm::Words => {
                self.tally(text, span, drawn.split_whitespace().map(|word| Some(self.knows(word))))
            }
            _ if drawn.is_ascii() => {
                let cell = |byte: u8| {
                    (byte != b' ').then_some(self.has_other || self.ascii[usize::from(byte)])
                };
                self.tally(text, span, drawn.bytes().map(cell))
            }
            _ => self.tally(
                text,
                span,
                drawn.graphemes(true).map(|cell| (cell != " ").then(|| self.knows(cell))),
            ),
        }
    }

    fn tally<'t>(
        &self,
        text: &'t str,
        span: Span,
        cells: impl DoubleEndedIterator<Item = Option<bool>> + Clone,
    ) -> Line<'t> {
        let (width, visible, known) =
            cells.clone().fold((0, 0, 0), |(width, visible, known), cell| {
                (
                    width + 1,
                    visible + usize::from(cell.is_some()),
                    known + usize::from(cell == Some(true)),
                )
            });
        let is_framed_by_tiles =
            [cells.clone().next(), cells.clone().next_back()] == [Some(Some(true)); 2];
        let has_stray_blank = visible < width && !self.allows_blanks();
        let is_all_tiles = known == visible && !has_stray_blank;
        let is_staggered = !(self.lattice.is_hex() && self.has_other) || 2 * visible <= width + 1;
        let note = text.split_once(':').filter(|(key, _)| {
            key.trim().chars().all(|char| char.is_alphabetic() || " -".contains(char))
        });
        let note = note.map(|(key, value)| (key.trim().to_lowercase(), value.trim()));
        let kind = match (text.trim_start().strip_prefix(';'), note) {
            _ if width == 0 => Kind::Blank,
            (Some(name), _) if !(self.ascii[usize::from(b';')] && is_all_tiles) => {
                Kind::Title(name.trim_matches([';', ' ', '\t']))
            }
            (_, Some((key, value))) if key == "title" || key == "name" => Kind::TitleNote(value),
            (_, Some((key, _)))
                if NOTE_KEYS.contains(&key.as_str()) || key.len() > 2 && 3 * known < visible =>
            {
                Kind::Note
            }
            _ if is_all_tiles && is_staggered => Kind::Row,
            _ => Kind::Unclear,
        };
        Line { text, span, kind, width, visible, known, is_framed_by_tiles, has_stray_blank }
    }
}

/// From a bare `Comment:` to its `Comment-End:`, anything goes.
fn hide_comment_blocks(lines: &mut [Line]) {
    let mut opened = None;
    for index in 0..lines.len() {
        let is = |text: &str| lines[index].text.trim().eq_ignore_ascii_case(text);
        if is("comment:") {
            opened = Some(index);
        } else if let Some(first) = opened.take_if(|_| is("comment-end:") || is("comment_end:")) {
            lines[first..=index].iter_mut().for_each(|line| line.kind = Kind::Note);
        }
    }
}

/// Decides what each line is, among lines that follow one another.
fn settle(lines: &mut [Line], alphabet: &Alphabet, has_tall_grid: bool) {
    let is_rectangle = !alphabet.allows_blanks() || alphabet.form == PictureForm::Words;
    let has_rows = lines.iter().any(|line| line.kind == Kind::Row);
    for index in 0..lines.len() {
        let line = &lines[index];
        let neighbours =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|index| lines.get(index));
        let fits_grid = is_rectangle
            && neighbours
                .filter(|other| other.kind == Kind::Row)
                .any(|row| row.width == line.width);
        let is_mostly_tiles = 2 * line.known > line.visible;
        let is_prose = match has_rows {
            _ if alphabet.has_other => {
                (line.has_stray_blank || alphabet.lattice.is_hex())
                    && line.text.split_whitespace().any(|word| word.len() > 2)
            }
            true => 4 * line.known <= line.visible && !line.is_framed_by_tiles,
            false => !is_mostly_tiles,
        };
        lines[index].kind = match line.kind {
            Kind::Row if lines.len() == 1 && has_tall_grid && line.width <= 2 => Kind::Unclear,
            Kind::Row if index == 0 && is_rectangle && heads_a_rectangle(lines) => Kind::Unclear,
            Kind::Row => Kind::Row,
            _ if is_prose && !fits_grid => Kind::Title(line.text.trim()),
            // The checker will point at the very cell.
            _ if is_mostly_tiles
                && lines.len() > 1
                && !(index == 0 && line.has_stray_blank)
                && (fits_grid || !is_rectangle || !has_rows) =>
            {
                Kind::Row
            }
            _ => Kind::Unclear,
        };
    }
}

/// Whether the first line alone is not as wide as the rest.
fn heads_a_rectangle(lines: &[Line]) -> bool {
    matches!(lines, [first, second, rest @ ..] if first.width != second.width
        && !rest.is_empty() && rest.iter().all(|line| line.width == second.width))
}

/// A picture of walls runs from its first line of edges to its last.
fn settle_walls(lines: &mut [Line]) {
    let is_drawn = |line: &Line| {
        line.text.trim_start().starts_with(['+', '|']) || line.text.ends_with(['+', '|'])
    };
    let picture = lines.iter().position(is_drawn).zip(lines.iter().rposition(is_drawn));
    for (index, line) in lines.iter_mut().enumerate() {
        let is_row = picture.is_some_and(|(first, last)| (first..=last).contains(&index));
        line.kind = if is_row { Kind::Row } else { Kind::Title(line.text.trim()) };
    }
}

/// The lines of each grid together, and every other line alone. One blank line parts two floors.
fn runs<'l, 't>(lines: &'l [Line<'t>], has_floors: bool) -> Vec<&'l [Line<'t>]> {
    let (mut runs, mut rest) = (Vec::new(), lines);
    while let [first, ..] = rest {
        let goes_on = |length: &usize| match &rest[*length..] {
            [next, ..] if next.is_drawn() => true,
            [gap, next, ..] => has_floors && gap.kind == Kind::Blank && next.is_drawn(),
            _ => false,
        };
        let more = (1..).take_while(|length| first.is_drawn() && goes_on(length)).count();
        runs.extend(rest.split_off(..=more));
    }
    runs
}

fn assemble(
    lines: &[Line],
    &Alphabet { form, lattice, .. }: &Alphabet,
) -> (Vec<Decl>, Vec<Diagnostic>) {
    let (mut levels, mut errors): (Vec<Decl>, _) = (Vec::new(), Vec::new());
    let (mut next_name, mut follows_grid) = (None, false);
    let runs = runs(lines, lattice.has_floors);
    for (index, run) in runs.iter().enumerate() {
        let (first, body) = (&run[0], run[0].span.to(run[run.len() - 1].span));
        let head = Span { end: first.span.start + first.text.len() as u32, ..first.span };
        let word = |text: &str| Word { text: composed(text), span: head };
        match (first.kind, levels.last_mut().map(|level| &mut level.kind)) {
            (Kind::Blank, _) => follows_grid = false,
            (Kind::TitleNote(title), Some(DeclKind::Level { name, .. })) if follows_grid => {
                *name = word(title)
            }
            (Kind::Note | Kind::Title(""), _) => {}
            (Kind::TitleNote(title), _) => next_name = Some((word(title), true)),
            (Kind::Title(title), _) => {
                // Prose does not replace a name that was marked as one.
                let is_marked = first.text.trim_start().starts_with(';');
                let leads_grid = runs.get(index + 1).is_some_and(|next| next[0].is_drawn());
                if is_marked
                    || next_name.as_ref().is_none_or(|(_, was_marked)| {
                        !was_marked || leads_grid && runs[index - 1][0].kind == Kind::Blank
                    })
                {
                    next_name = Some((word(title), is_marked));
                }
            }
            (Kind::Row | Kind::Unclear, _) => {
                let known = errors.len();
                errors.extend(
                    run.iter()
                        .filter(|line| line.kind == Kind::Unclear)
                        .take(MAX_ERRORS)
                        .map(unclear),
                );
                let kind = match errors.len() == known {
                    true => DeclKind::Grid(Grid::Picture(Picture {
                        form,
                        body,
                        indent: Span { end: body.start, ..body },
                    })),
                    false => DeclKind::Broken(Broken {
                        kind: Some(DeclKeyword::Grid),
                        words: Vec::new(),
                    }),
                };
                let name = next_name
                    .take()
                    .map_or_else(|| word(&(levels.len() + 1).to_string()), |(name, _)| name);
                let decls = vec![Decl { kind, span: body, keyword: head }];
                levels.push(Decl {
                    kind: DeclKind::Level { name, decls },
                    span: body,
                    keyword: head,
                });
                follows_grid = true;
            }
        }
    }
    (levels, errors)
}

fn unclear(line: &Line) -> Diagnostic {
    let span = Span { end: line.span.start + line.text.len() as u32, ..line.span };
    let as_row = match line.known < line.visible || line.has_stray_blank {
        true => "use only the symbols that the tiles name",
        false => "make it as long as the other rows",
    };
    Diagnostic::error(
        Code::AmbiguousLine,
        span,
        "this line could be a title, or a row with a mistake",
    )
    .help(format!("if it is a title, start it with `;`; if it is a row, {as_row}"))
}
