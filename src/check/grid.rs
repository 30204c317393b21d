//! Cuts the text of a grid into rows and cells.

use foldhash::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::findings::Findings;
use super::thin_walls;
use crate::diagnostic::{Code, Diagnostic, Sources, Span, counted, grouped};
use crate::model::{Board, Drawing, Pen, Symbol};
use crate::syntax::ast::{Picture, PictureForm};

pub const BLANKS: [char; 2] = [' ', '\t'];

/// Where the cells of a drawing are written.
pub struct GridText {
    pub form: PictureForm,
    /// The text of each row of cells.
    pub(super) rows: Vec<Span>,
    /// The columns of the `+` marks, in a picture of walls.
    pub(super) posts: Vec<usize>,
    /// Blanks that would have made the board wider, had they counted.
    pub(super) trailing_blanks: Option<Span>,
}

impl GridText {
    /// The written cells of a row, counted from 0. A short row has fewer than the board.
    pub fn cells(&self, sources: &Sources, row: usize) -> Vec<Span> {
        let (span, text) = (self.rows[row], sources.text(self.rows[row]));
        match self.form {
            PictureForm::Walls => thin_walls::cells(text, &self.posts)
                .into_iter()
                .map(|cell| part(span, text, cell))
                .collect(),
            form => cut(text, form).map(|cell| part(span, text, cell)).collect(),
        }
    }

    pub(super) fn span_of(&self, sources: &Sources, row: usize, col: usize) -> Span {
        let (span, text) = (self.rows[row], sources.text(self.rows[row]));
        match self.form {
            PictureForm::Walls => self.cells(sources, row).get(col).copied(),
            form => cut(text, form).nth(col).map(|cell| part(span, text, cell)),
        }
        .unwrap_or(Span { start: span.end, ..span })
    }

    /// The row whose text holds this place.
    pub fn row_at(&self, place: Span) -> Option<usize> {
        self.rows.iter().position(|row| row.contains(place))
    }
}

/// The span of `inner`, which is a slice of `text`, whose span is `whole`.
pub fn part(whole: Span, text: &str, inner: &str) -> Span {
    let start = whole.start as usize + (inner.as_ptr().addr() - text.as_ptr().addr());
    Span::new(whole.file, start..start + inner.len())
}

fn cut(row: &str, form: PictureForm) -> Box<dyn Iterator<Item = &str> + '_> {
    match form {
        PictureForm::Words => Box::new(row.split(BLANKS).filter(|word| !word.is_empty())),
        _ => Box::new(row.graphemes(true)),
    }
}

pub fn too_large(rows: impl ToString, cols: impl ToString, span: Span) -> Diagnostic {
    let message =
        format!("a board of {} x {} cells is too large", rows.to_string(), cols.to_string());
    Diagnostic::error(Code::TooLarge, span, message)
        .help(format!("a board may have {} cells", grouped(Board::MAX_CELLS)))
}

/// `blank_is_cell` if a tile names `' '`. `head` is the declaration's keyword.
pub fn read(
    sources: &Sources,
    picture: Picture,
    head: Span,
    blank_is_cell: bool,
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let (body, form) = (sources.text(picture.body), picture.form);
    if body.trim().is_empty() {
        let help = "draw at least one row between the fences, or write `grid 3 x 3 of '.'`";
        findings
            .report(Diagnostic::error(Code::BadGrid, head, "this grid has no cells").help(help));
        return None;
    }
    if body.len() > Board::MAX_CELLS && body.lines().nth(Board::MAX_CELLS).is_some() {
        findings.report(too_large(body.lines().count(), 1, head));
        return None;
    }
    if form == PictureForm::Walls {
        return thin_walls::read(sources, picture, head, findings);
    }
    let rows = match blank_is_cell && form == PictureForm::Characters {
        true => dedented(sources, picture, findings)?,
        false => body
            .lines()
            .map(|row| row.trim_matches(BLANKS))
            .filter(|row| blank_is_cell || !row.is_empty())
            .collect(),
    };
    let is_plain = |row: &str| form == PictureForm::Characters && row.is_ascii();
    let widths: Vec<usize> = rows
        .iter()
        .map(|row| if is_plain(row) { row.len() } else { cut(row, form).count() })
        .collect();
    let cols = widths.iter().copied().max().unwrap_or(0);
    let mut text = GridText {
        form,
        rows: rows.iter().map(|row| part(picture.body, body, row)).collect(),
        posts: Vec::new(),
        trailing_blanks: None,
    };
    if !blank_is_cell && widths.iter().any(|&width| width != cols) {
        report_ragged(sources, &text, &widths, findings);
        return None;
    }
    if rows.len() * cols > Board::MAX_CELLS {
        findings.report(too_large(rows.len(), cols, head));
        return None;
    }

    let mut pen = Pen::new(rows.len(), cols);
    for ((row, &width), span) in rows.iter().zip(&widths).zip(&text.rows) {
        match is_plain(row) {
            true => pen.put_ascii(row.as_bytes()),
            false => cut(row, form).for_each(|cell| pen.put(Symbol::new(cell))),
        }
        (width..cols).for_each(|_| pen.put(Symbol::BLANK));
        let after = &sources.get(span.file).text.as_bytes()[span.end as usize..];
        let blanks = after.iter().take_while(|&&byte| byte == b' ').count();
        if blank_is_cell && form == PictureForm::Characters && width + blanks > cols {
            text.trailing_blanks.get_or_insert(Span {
                start: span.end,
                end: span.end + blanks as u32,
                ..*span
            });
        }
    }
    Some((pen.finish(), text))
}

/// The rows, less the closing fence's indentation and their trailing blanks.
fn dedented<'s>(
    sources: &'s Sources,
    picture: Picture,
    findings: &mut Findings,
) -> Option<Vec<&'s str>> {
    let (body, indent) = (sources.text(picture.body), sources.text(picture.indent));
    let rows = body.lines().map(|line| match line.trim_end_matches(BLANKS) {
        "" => Some(&line[line.len().min(indent.len())..][..0]),
        row => row.strip_prefix(indent).or_else(|| {
            let fence = Span { start: picture.indent.end, end: picture.indent.end + 3, ..picture.indent };
            findings.report(
                Diagnostic::error(Code::BadGrid, part(picture.body, body, row), "this row is not indented like its closing fence")
                    .related(fence, "the rows start in this column")
                    .help("a blank is a cell here, so start each row with the same blanks or tabs as the fence"),
            );
            None
        }),
    });
    rows.collect()
}

fn report_ragged(sources: &Sources, text: &GridText, widths: &[usize], findings: &mut Findings) {
    let mut tally: HashMap<usize, (usize, usize)> = HashMap::default();
    for (row, &width) in widths.iter().enumerate() {
        tally.entry(width).or_insert((0, row)).0 += 1;
    }
    let commonest =
        tally.iter().max_by_key(|(_, (count, first))| (*count, std::cmp::Reverse(*first)));
    let Some((&usual, &(_, model))) = commonest else { return };
    for (row, &width) in widths.iter().enumerate().filter(|(_, width)| **width != usual) {
        if findings.has_had_enough() {
            return;
        }
        let message = format!(
            "row {} has {}, but row {} has {}",
            row + 1,
            counted(width, "cell"),
            model + 1,
            grouped(usual)
        );
        let written = sources.text(text.rows[row]);
        let odd = written.chars().find_map(|char| Some((char, invisible(char)?)));
        let help = match odd {
            Some((char, what)) => {
                format!("it has {what} (U+{:04X}) in it; take that out", char as u32)
            }
            None if written.contains("//") => {
                "a grid has no comments; move this one out of it".into()
            }
            None if width < usual => format!(
                "add {}; or declare `tile ' '`, and short rows are filled with it",
                counted(usual - width, "cell")
            ),
            None => {
                format!("remove {}, or make the other rows as long", counted(width - usual, "cell"))
            }
        };
        findings.report(
            Diagnostic::error(Code::RaggedRow, text.rows[row], message)
                .label(counted(width, "cell"))
                .help(help),
        );
    }
}

/// What to call a character that looks like a blank or like nothing.
pub fn invisible(char: char) -> Option<&'static str> {
    match char {
        ' ' => None,
        '\t' => Some("a tab"),
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => Some("an invisible character"),
        _ if char.is_whitespace() => Some("an unusual space"),
        _ => char.is_control().then_some("a control character"),
    }
}
