//! Parts a picture into floors at its blank lines, and stacks their drawings.

use super::cells::{BLANKS, marks};
use super::posts::is_level;
use super::size::too_large;
use super::text::{GridText, part};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Drawing, Sides, Symbol, TileMap, number_in};
use crate::language::syntax::ast::{Picture, PictureForm};

fn is_blank(line: &str) -> bool {
    line.trim_matches(BLANKS).is_empty()
}

/// The runs of lines that are not blank.
pub fn paragraphs(sources: &Sources, body: Span) -> Vec<Span> {
    let text = sources.text(body);
    let lines: Vec<&str> = text.lines().collect();
    let whole =
        |run: &[&str]| Some(part(body, text, run.first()?).to(part(body, text, run.last()?)));
    lines.split(|line| is_blank(line)).filter_map(whole).collect()
}

/// The lowest first. If `may_fill`, blanks make them all one size.
pub fn stack(
    parts: Vec<(Drawing, GridText)>,
    may_fill: bool,
    head: Span,
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let (lowest, lowest_text) = parts.first()?;
    let is_odd = |floor: &Drawing| (floor.rows, floor.cols) != (lowest.rows, lowest.cols);
    if let Some(odd) = parts.iter().position(|(floor, _)| !may_fill && is_odd(floor)) {
        let (floor, text) = &parts[odd];
        let message = format!(
            "floor {} is {} x {}, but floor 1 is {} x {}",
            odd + 1,
            floor.rows,
            floor.cols,
            lowest.rows,
            lowest.cols
        );
        let help = "draw them the same size; or declare `tile ' ' wall`, and it fills the rest";
        findings.report(Diagnostic::error(Code::BadGrid, text.rows[0], message).help(help));
        return None;
    }
    let most = |size: fn(&Drawing) -> usize| parts.iter().map(|part| size(&part.0)).max();
    let floors = parts.len();
    let rows = most(|floor| floor.rows)?;
    let cols = most(|floor| floor.cols)?;
    if floors.saturating_mul(rows).saturating_mul(cols) > Board::MAX_CELLS {
        findings.report(too_large(&[floors, rows, cols], head));
        return None;
    }
    let map = TileMap::Narrow(Vec::with_capacity(floors * rows * cols));
    let mut whole =
        Drawing { floors, rows, cols, symbols: Vec::new(), map, thin_walls: Vec::new() };
    let mut text = GridText { rows: Vec::new(), posts: Vec::new(), ..*lowest_text };
    for (floor, own) in &parts {
        add_floor(&mut whole, floor);
        let last = own.rows[floor.rows - 1];
        let count = text.rows.len() + rows;
        text.rows.extend(&own.rows);
        text.rows.resize(count, Span { start: last.end, ..last });
        text.posts.extend(own.posts.iter().cycle().take(rows).cloned());
    }
    Some((whole, text))
}

fn add_floor(whole: &mut Drawing, floor: &Drawing) {
    let number = |&symbol: &Symbol| number_in(&mut whole.symbols, symbol);
    let numbers: Vec<usize> = floor.symbols.iter().map(number).collect();
    for row in 0..whole.rows {
        let drawn = if row < floor.rows { row * floor.cols..(row + 1) * floor.cols } else { 0..0 };
        let missing = whole.cols - drawn.len();
        for index in drawn.clone() {
            whole.map.push(numbers[floor.map.get(index)]);
        }
        for _ in 0..missing {
            whole.map.push(number_in(&mut whole.symbols, Symbol::BLANK));
        }
        if !floor.thin_walls.is_empty() {
            whole.thin_walls.extend(&floor.thin_walls[drawn]);
            whole.thin_walls.extend(std::iter::repeat_n(Sides::NONE, missing));
        }
    }
}

/// Warns of what looks like two floors, on a board that has one.
pub fn lint_fused(
    sources: &Sources,
    picture: Picture,
    blank_is_cell: bool,
    findings: &mut Findings,
) {
    if !findings.wants_warnings() {
        return;
    }
    // In a picture of walls a blank line is a row with no walls, unless the picture closes there.
    let is_shut = |line: Option<&str>| {
        line.is_some_and(|line| {
            let mut marks = marks(line, &[]).map(|(_, mark)| mark);
            marks.nth(1).is_some_and(is_level) && !line.trim().contains(' ')
        })
    };
    let looks_parted = |pair: &&[Span]| match picture.form {
        PictureForm::Walls => {
            is_shut(sources.text(pair[0]).lines().next_back())
                && is_shut(sources.text(pair[1]).lines().next())
        }
        _ => !blank_is_cell,
    };
    if let Some(&[_, below]) = paragraphs(sources, picture.body).windows(2).find(looks_parted) {
        let text = sources.text(below);
        let first = part(below, text, text.lines().next().unwrap_or(text).trim_matches(BLANKS));
        findings.report(
            Diagnostic::warning(Code::BlankLine, first, "a blank line does not part this grid")
                .label("this is on the same floor as the rows above")
                .help("for floors, declare `board floors`; otherwise remove the blank line"),
        );
    }
}
