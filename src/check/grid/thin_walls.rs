//! Reads a `+--+--+` picture: lines of edges and lines of cells in turn.

use super::cells::{BLANKS, invisible, marks};
use super::size::too_large;
use super::text::{GridText, part};
use crate::check::findings::Findings;
use crate::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::model::{Board, Dir, Drawing, Pen, Sides, Symbol};
use crate::syntax::ast::{Picture, PictureForm};

pub fn read(
    sources: &Sources,
    picture: Picture,
    head: Span,
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let body = sources.text(picture.body);
    let span = |text: &str| part(picture.body, body, text);
    let outcome = lines(body, sources.text(picture.indent)).and_then(|lines| {
        let posts: Vec<usize> = marks(lines[0], &[])
            .filter(|(_, mark)| *mark == "+")
            .map(|(column, _)| column)
            .collect();
        if posts.len() < 2 || posts.windows(2).any(|pair| pair[1] == pair[0] + 1) {
            let help =
                "start with a line such as `+---+---+`, with room for a cell between each two `+`";
            return Err(Flaw(
                lines[0],
                "the first line does not mark out any columns".into(),
                help,
            ));
        }
        Ok((lines, posts))
    });
    let outcome = match outcome {
        Ok((lines, posts)) if lines.len() / 2 * (posts.len() - 1) > Board::MAX_CELLS => {
            findings.report(too_large(&[lines.len() / 2, posts.len() - 1], head));
            return None;
        }
        Ok((lines, posts)) => draw(&lines, &posts).map(|drawing| {
            let rows = lines.iter().skip(1).step_by(2).map(|line| span(line)).collect();
            let posts = vec![posts.into(); drawing.rows];
            (drawing, GridText { form: PictureForm::Walls, rows, posts, trailing_blanks: None })
        }),
        Err(flaw) => Err(flaw),
    };
    let report = |Flaw(text, message, help)| {
        findings.report(Diagnostic::error(Code::BadGrid, span(text), message).help(help))
    };
    outcome.map_err(report).ok()
}

/// The text at fault, the message and the help.
struct Flaw<'t>(&'t str, String, &'static str);

fn lines<'t>(body: &'t str, indent: &str) -> Result<Vec<&'t str>, Flaw<'t>> {
    let mut lines: Vec<&str> = body
        .lines()
        .map(|line| line.trim_end_matches(BLANKS))
        .skip_while(|line| line.is_empty())
        .collect();
    if lines.iter().all(|line| line.is_empty() || line.starts_with(indent)) {
        lines.iter_mut().for_each(|line| *line = line.strip_prefix(indent).unwrap_or(line));
    }
    let drawn = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0) + 1;
    lines.truncate(drawn | 1);
    if lines.len() < 3 || lines.len().is_multiple_of(2) {
        let help = "lines of edges and lines of cells take turns; end with one such as `+---+---+`";
        return Err(Flaw(
            lines[lines.len() - 1],
            "this picture does not end with a line of edges".into(),
            help,
        ));
    }
    Ok(lines)
}

fn draw<'t>(lines: &[&'t str], posts: &[usize]) -> Result<Drawing, Flaw<'t>> {
    let (rows, cols) = (lines.len() / 2, posts.len() - 1);
    let (mut pen, mut walls) = (Pen::new([1, rows, cols]), vec![Sides::NONE; rows * cols]);
    let mut build = |row: usize, col: usize, side: Dir| {
        if row < rows && col < cols {
            walls[row * cols + col] = walls[row * cols + col].with(side);
        }
    };
    for (index, line) in lines.iter().enumerate() {
        let (row, has_cells) = (index / 2, index % 2 == 1);
        let mut symbols = vec![Symbol::BLANK; if has_cells { cols } else { 0 }];
        for (column, mark) in marks(line, posts) {
            if let Some(what) = mark.chars().next().and_then(invisible) {
                return Err(Flaw(
                    mark,
                    format!("this is {what}, so the columns cannot be told"),
                    "use ordinary blanks inside a picture",
                ));
            }
            match posts.binary_search(&column) {
                Err(after) if after == 0 || after > cols => {
                    return Err(Flaw(
                        mark,
                        "this is outside the picture".into(),
                        "line it up with the `+` marks of the first line",
                    ));
                }
                Ok(_) if has_cells && mark == "+" && line.contains("+-") => {
                    return Err(Flaw(
                        mark,
                        "this line should hold cells, not edges".into(),
                        "lines of edges and lines of cells take turns",
                    ));
                }
                Ok(post) if has_cells => {
                    build(row, post, Dir::W);
                    build(row, post.wrapping_sub(1), Dir::E);
                }
                Ok(_) => {}
                Err(after) if !has_cells => {
                    build(row, after - 1, Dir::N);
                    build(row.wrapping_sub(1), after - 1, Dir::S);
                }
                Err(after) if symbols[after - 1] != Symbol::BLANK => {
                    let help = "a cell holds one character; line its walls up with the `+` marks of the first line";
                    return Err(Flaw(
                        mark,
                        format!("the cell ({}, {after}) has a second symbol", row + 1),
                        help,
                    ));
                }
                Err(after) => symbols[after - 1] = Symbol::new(mark),
            }
        }
        symbols.into_iter().for_each(|symbol| pen.put(symbol));
    }
    Ok(Drawing { thin_walls: walls, ..pen.finish() })
}
