//! Parts a picture into floors at its blank lines, and stacks their drawings.

use super::cells::{BLANKS, marks};
use super::posts::is_horizontal;
use super::rows::Blanks;
use super::size::too_large;
use super::text::{GridText, ReadGrid, span_of_slice};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Drawing, Sides, Symbol, number_in};
use crate::language::syntax::ast::{Picture, PictureForm};

/// The runs of lines that are not blank.
pub fn paragraphs(sources: &Sources, body: Span) -> Vec<Span> {
    let text = sources.text(body);
    let lines: Vec<&str> = text.lines().collect();
    let span_of_run = |run: &[&str]| {
        let first = span_of_slice(body, text, run.first()?);
        let last = span_of_slice(body, text, run.last()?);
        Some(first.to(last))
    };
    let runs = lines.split(|line| line.trim_matches(BLANKS).is_empty());
    runs.filter_map(span_of_run).collect()
}

/// Makes one grid of several floors, the lowest first. Where blanks mean something, the smaller
/// floors are filled up with them.
pub fn stack(
    parts: &[ReadGrid],
    blanks: Blanks,
    keyword: Span,
    findings: &mut Findings,
) -> Option<ReadGrid> {
    let lowest = parts.first()?;
    if blanks == Blanks::Ignored
        && let Some(error) = unequal_floors(parts)
    {
        findings.report(error);
        return None;
    }
    let floors = parts.len();
    let rows = parts.iter().map(|part| part.drawing.rows).max()?;
    let cols = parts.iter().map(|part| part.drawing.cols).max()?;
    if floors.saturating_mul(rows).saturating_mul(cols) > Board::MAX_CELLS {
        findings.report(too_large(&[floors, rows, cols], keyword));
        return None;
    }
    let mut drawing = Drawing::unfinished(floors, rows, cols);
    let mut text = GridText { rows: Vec::new(), posts: Vec::new(), ..lowest.text };
    for part in parts {
        add_cells(&mut drawing, &part.drawing);
        add_text(&mut text, &part.text, rows);
    }
    Some(ReadGrid { drawing, text })
}

/// The error for the first floor that has another size than the lowest.
fn unequal_floors(parts: &[ReadGrid]) -> Option<Diagnostic> {
    let lowest = &parts[0].drawing;
    let differs =
        |part: &ReadGrid| part.drawing.rows != lowest.rows || part.drawing.cols != lowest.cols;
    let index = parts.iter().position(differs)?;
    let ReadGrid { drawing, text } = &parts[index];
    let message = format!(
        "floor {} is {} x {}, but floor 1 is {} x {}",
        index + 1,
        drawing.rows,
        drawing.cols,
        lowest.rows,
        lowest.cols
    );
    let help = "draw them the same size; or declare `tile ' ' wall`, and it fills the rest";
    Some(Diagnostic::error(Code::BadGrid, text.rows[0], message).help(help))
}

/// Appends the cells of one floor, with blanks to its right and below it.
fn add_cells(whole: &mut Drawing, floor: &Drawing) {
    let first = whole.map.len();
    for (&(index, side), &mark) in &floor.edge_marks {
        let index = first + index / floor.cols * whole.cols + index % floor.cols;
        whole.edge_marks.insert((index, side), mark);
    }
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

/// The same drawing, with blanks to its right up to so many columns.
pub fn widened(drawing: Drawing, cols: usize) -> Drawing {
    let Drawing { floors, rows, .. } = drawing;
    let mut whole = Drawing::unfinished(1, floors * rows, cols);
    add_cells(&mut whole, &Drawing { floors: 1, rows: floors * rows, ..drawing });
    Drawing { floors, rows, ..whole }
}

/// Appends the text of one floor, as `rows` rows. Those that it lacks are empty spans at its end.
fn add_text(whole: &mut GridText, floor: &GridText, rows: usize) {
    let last = floor.rows[floor.rows.len() - 1];
    let total = whole.rows.len() + rows;
    whole.rows.extend(&floor.rows);
    whole.rows.resize(total, Span { start: last.end, ..last });
    whole.posts.extend(floor.posts.iter().cycle().take(rows).cloned());
}

/// Warns of what looks like two floors, on a board that has one.
pub fn lint_fused(sources: &Sources, picture: Picture, blanks: Blanks, findings: &mut Findings) {
    if !findings.wants_warnings() {
        return;
    }
    let looks_parted = |pair: &&[Span]| match picture.form {
        // Here a blank line is a row with no walls, unless the picture closes on both sides of it.
        PictureForm::Walls => {
            let above = sources.text(pair[0]).lines().next_back();
            let below = sources.text(pair[1]).lines().next();
            above.is_some_and(is_unbroken_wall) && below.is_some_and(is_unbroken_wall)
        }
        _ => blanks != Blanks::Cells,
    };
    let paragraphs = paragraphs(sources, picture.body);
    let Some(&[_, below]) = paragraphs.windows(2).find(looks_parted) else { return };
    let text = sources.text(below);
    let first_row = text.lines().next().unwrap_or(text).trim_matches(BLANKS);
    let span = span_of_slice(below, text, first_row);
    let warning =
        Diagnostic::warning(Code::BlankLine, span, "a blank line does not part this grid")
            .label("this is on the same floor as the rows above")
            .help("for floors, declare `board floors`; otherwise remove the blank line");
    findings.report(warning);
}

/// Whether a line is like `+--+--+`, with no opening.
fn is_unbroken_wall(line: &str) -> bool {
    let after_corner = marks(line, &[]).nth(1);
    after_corner.is_some_and(|mark| is_horizontal(mark.text)) && !line.trim().contains(' ')
}
