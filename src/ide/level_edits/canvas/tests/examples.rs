//! Every brush and every change of size, on the first level of every bundled example.

use super::changes::redrawn;
use crate::ide::Document;
use crate::ide::canvas::DrawingChange;
use crate::language::check::Draft;
use crate::language::model::Symbol;
use crate::tools::import::EXAMPLES;
use crate::tools::redrawing::{drawable_symbols, is_paintable};

/// The names and documents of those that have a board.
fn examples() -> impl Iterator<Item = (&'static str, Document)> {
    let all = EXAMPLES
        .iter()
        .map(|example| (example.name, Document::of(example.text)));
    all.filter(|(_, document)| draft(document).drawing.area() > 0)
}

fn draft(document: &Document) -> &Draft {
    document.levels()[0].draft.as_deref().unwrap()
}

fn changed(document: &Document, change: DrawingChange) -> Result<Document, String> {
    redrawn(document, 0, &change)
}

fn symbols(draft: &Draft) -> Vec<Symbol> {
    (0..draft.drawing.area())
        .map(|cell| draft.drawing.symbol_at(cell))
        .collect()
}

/// The cells that hold a piece, are asked for by the goal, or are the ends of links.
fn things(draft: &Draft) -> Vec<Symbol> {
    let blueprint = &draft.blueprint;
    let mut things = symbols(draft);
    things.retain(|&symbol| {
        !blueprint.held_by(symbol).is_empty()
            || blueprint.goal_reads(symbol)
            || blueprint.is_end_of_link(symbol)
    });
    things
}

#[test]
fn growing_adds_no_piece_goal_or_place() {
    for (name, document) in examples() {
        let old = &draft(&document).drawing;
        for [rows, cols] in [[old.rows + 1, old.cols], [old.rows, old.cols + 2]] {
            let grown =
                changed(&document, DrawingChange::Resize([old.floors, rows, cols])).expect(name);
            assert_eq!(things(draft(&grown)), things(draft(&document)), "{name}");
        }
    }
}

#[test]
fn growing_and_shrinking_gives_back_the_same_text() {
    for (name, document) in examples() {
        let old = &draft(&document).drawing;
        let grown =
            changed(&document, DrawingChange::Resize([old.floors, old.rows + 2, old.cols + 2]));
        let back =
            changed(&grown.expect(name), DrawingChange::Resize([old.floors, old.rows, old.cols]));
        let back = back.expect(name);
        match &draft(&document).goal {
            // A level keeps its own copy of a picture that it shared.
            Some(goal) if !document.levels()[0].span.contains(goal.text.rows()[0]) => {
                assert!(draft(&back).goal.as_ref().unwrap().drawing.looks_like(&goal.drawing));
            }
            _ => assert_eq!(back.text(), document.text(), "{name}"),
        }
    }
}

#[test]
fn a_stroke_changes_only_its_own_cell_and_the_one_that_a_piece_leaves() {
    for (name, document) in examples() {
        let before = draft(&document);
        let is_paintable = is_paintable(before, &before.drawing);
        let mut cells: Vec<usize> = (0..before.drawing.area()).collect();
        cells.retain(|&cell| is_paintable(cell));

        // Each brush takes another cell, so that together they meet many kinds of ground.
        let mut strokes = 0;
        for (number, symbol) in drawable_symbols(before).into_iter().enumerate().take(12) {
            let cell = cells[(cells.len() / 2 + 5 * number) % cells.len()];
            if symbol.is_gap_in(before.blueprint.lattice()) {
                continue;
            }
            if let Ok(after) = changed(&document, DrawingChange::Paint(vec![cell], symbol)) {
                assert_restrained(&document, &after, cell, &format!("{name}, {symbol}"));
                strokes += 1;
            }
        }
        assert!(strokes > 0, "{name}");
    }
}

fn assert_restrained(before: &Document, after: &Document, painted: usize, what: &str) {
    let blueprint = &draft(before).blueprint;
    let old = symbols(draft(before));
    let new = symbols(draft(after));
    let others: Vec<usize> = (0..old.len())
        .filter(|&cell| cell != painted && old[cell] != new[cell])
        .collect();
    assert!(others.len() <= 1, "{what}");
    for &cell in &others {
        assert!(blueprint.held_by(new[cell]).is_empty(), "{what}");
        assert!(!blueprint.is_end_of_link(new[cell]), "{what}");
        assert!(!blueprint.goal_reads(new[cell]) || blueprint.goal_reads(old[cell]), "{what}");
    }

    // A filled grid has to become a picture, and some strokes add a `start grid` or change what
    // lines say of the cell. Any other keeps all its other lines.
    let has_cell_lines = blueprint.written_cells().len() > 2 || before.text().contains("link ");
    let is_as_long = before.text().lines().count() == after.text().lines().count();
    if is_as_long && !has_cell_lines {
        let lines = before.text().lines().zip(after.text().lines());
        // In a start grid, a piece may leave one row for another.
        let most = 1 + others.len() + if draft(before).start_grid.is_some() { 2 } else { 0 };
        assert!(lines.filter(|(old, new)| old != new).count() <= most, "{what}");
    }
}
