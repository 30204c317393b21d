//! Reads a grid of characters, words or fields: one line of text for each row.

use foldhash::HashMap;

use super::cells::{BLANKS, cut, invisible};
use super::indentation;
use super::size::too_large;
use super::text::{GridText, part};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span, counted, grouped};
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Drawing, Pen, Symbol};
use crate::language::syntax::ast::{Picture, PictureForm};

/// What the blanks in and around a row are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    Ignored,
    /// A tile names `' '`.
    Cells,
    /// On a hex board, whose first column comes after `margin` of them.
    Gaps {
        margin: usize,
    },
}

pub fn read(
    sources: &Sources,
    picture: Picture,
    head: Span,
    blanks: Blanks,
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let body = sources.text(picture.body);
    let form = picture.form;
    let blank_is_cell = blanks == Blanks::Cells;
    let rows = match blanks {
        _ if form == PictureForm::Fields => body.lines().filter(|row| !row.is_empty()).collect(),
        Blanks::Cells if form == PictureForm::Characters => dedented(sources, picture, findings)?,
        Blanks::Gaps { margin } => {
            let rows = body
                .lines()
                .filter_map(|row| row.trim_end_matches(BLANKS).get(margin..));
            rows.filter(|row| !row.is_empty()).collect()
        }
        _ => body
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
    if blanks == Blanks::Ignored && widths.iter().any(|&width| width != cols) {
        report_ragged(sources, &text, &widths, findings);
        return None;
    }
    if rows.len().saturating_mul(cols) > Board::MAX_CELLS {
        findings.report(too_large(&[rows.len(), cols], head));
        return None;
    }
    if blanks == Blanks::Ignored && form == PictureForm::Characters {
        indentation::lint(sources, picture.body, findings);
    }

    let mut pen = Pen::new([1, rows.len(), cols]);
    for ((row, &width), span) in rows.iter().zip(&widths).zip(&text.rows) {
        if is_plain(row) {
            pen.put_ascii(row.as_bytes())
        } else {
            cut(row, form).for_each(|cell| pen.put(Symbol::new(cell)))
        }
        for _ in width..cols {
            pen.put(Symbol::BLANK);
        }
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
    let body = sources.text(picture.body);
    let indent = sources.text(picture.indent);
    let rows = body.lines().map(|line| match line.trim_end_matches(BLANKS) {
        "" => Ok(&line[line.len().min(indent.len())..][..0]),
        row => row.strip_prefix(indent).ok_or(row),
    });
    let report = |row| findings.report(badly_indented(part(picture.body, body, row), picture));
    rows.collect::<Result<_, _>>().map_err(report).ok()
}

fn badly_indented(row: Span, picture: Picture) -> Diagnostic {
    let fence = Span { start: picture.indent.end, end: picture.indent.end + 3, ..picture.indent };
    Diagnostic::error(Code::BadGrid, row, "this row is not indented like its closing fence")
        .related(fence, "the rows start in this column")
        .help("a blank is a cell here, so start each row with the same blanks or tabs as the fence")
}

/// Blames each row that is not as wide as most are.
fn report_ragged(sources: &Sources, text: &GridText, widths: &[usize], findings: &mut Findings) {
    let mut tally: HashMap<usize, (usize, usize)> = HashMap::default();
    for (row, &width) in widths.iter().enumerate() {
        tally.entry(width).or_insert((0, row)).0 += 1;
    }
    let commonest = tally
        .iter()
        .max_by_key(|(_, (count, first))| (*count, std::cmp::Reverse(*first)));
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
        let mut chars = cut(written, text.form).flat_map(str::chars);
        let odd = chars.find_map(|char| Some((char, invisible(char)?)));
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
