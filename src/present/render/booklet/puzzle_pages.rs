//! Shares the puzzles out among pages, and sets each page's boards as large as they will go.

use super::heading::PuzzleHeading;
use super::legend::legend_markup;
use super::paper::{LINE_HEIGHT, PAGE_HEIGHT, PAGE_WIDTH, PaperSize, elements, line_count, sized};
use super::puzzle::BookletPuzzle;
use super::rules::SharedRules;
use crate::present::render::svg::LegendEntry;

/// More would leave no room for a pencil's notes.
const MOST_ON_A_PAGE: usize = 6;

/// A pencil is at ease in cells of the first size, and cells beyond the second only cost ink.
const LEAST_CELL: f64 = 7.5;
const MOST_CELL: f64 = 15.0;
const CELL_STEP: f64 = 0.5;
/// A board of more cells than this along a side has smaller ones, down to a share of the others'.
const MOST_SIDE_AT_FULL_SCALE: f64 = 11.0;
const LEAST_SCALE: f64 = 0.64;
/// The arrows of a turn list are fine, so such a board's cells are this many times larger.
const SCALE_WITH_SIGNS: f64 = 1.6;
/// A goal's picture is only looked at, so it can be smaller than the board.
const GOAL_SCALE: f64 = 0.55;
/// However long its notes are, a board may be this tall.
const LEAST_BOARD_ROOM: f64 = 100.0;
/// Two rows stand at least and at most this far apart.
const ROW_GAP: f64 = 7.0;
const MOST_ROW_GAP: f64 = 24.0;

// These lengths are those of the style sheet.
const COLUMN_WIDTH: f64 = 85.0;
const GOAL_GAP: f64 = 4.0;
const GOAL_CAPTION_HEIGHT: f64 = 9.0;
const PARAGRAPH_GAP: f64 = 2.0;
const LEGEND_LINE: f64 = 9.0;

/// A puzzle with the words that stand by it.
struct PuzzleBlock<'p> {
    puzzle: &'p BookletPuzzle,
    heading: PuzzleHeading,
    notes: Vec<String>,
    legend: Vec<&'p LegendEntry>,
}

/// Two blocks side by side, or one that has the page's width to itself.
type BlockRow<'b> = &'b [PuzzleBlock<'b>];

/// Some blocks that fit on a page.
struct PuzzlePage<'b> {
    rows: Vec<BlockRow<'b>>,
    /// The size of a cell, from which that of each board's own follows.
    cell: f64,
}

pub fn pages(puzzles: &[BookletPuzzle], rules: &SharedRules) -> String {
    let mut blocks = Vec::new();
    for (puzzle, number) in puzzles.iter().zip(1..) {
        blocks.push(PuzzleBlock {
            puzzle,
            heading: puzzle.heading(number),
            notes: rules.notes_of(puzzle),
            legend: rules.legend_of(puzzle),
        });
    }
    let mut markup = String::new();
    let mut rest = blocks.as_slice();
    while !rest.is_empty() {
        let page = PuzzlePage::first_of(rest);
        markup += &page.markup();
        rest = &rest[page.rows.iter().map(|row| row.len()).sum()..];
    }
    markup
}

impl<'b> PuzzlePage<'b> {
    /// A page with as many of the first blocks as fit, and with one in any case.
    fn first_of(blocks: &'b [PuzzleBlock<'b>]) -> Self {
        // A full page and then a lone puzzle look worse than two pages that share them evenly.
        let is_second_last = (MOST_ON_A_PAGE + 1..=MOST_ON_A_PAGE + 2).contains(&blocks.len());
        let most = if is_second_last { MOST_ON_A_PAGE - 2 } else { MOST_ON_A_PAGE };
        for count in (1..=most.min(blocks.len())).rev() {
            let mut cell = MOST_CELL;
            while cell >= LEAST_CELL {
                let page = Self::new(&blocks[..count], cell);
                if page.height() <= PAGE_HEIGHT {
                    return page;
                }
                cell -= CELL_STEP;
            }
        }
        Self::new(&blocks[..1], MOST_CELL)
    }

    fn new(mut blocks: &'b [PuzzleBlock<'b>], cell: f64) -> Self {
        let is_narrow = |block: &PuzzleBlock| block.boards_size(cell).width <= COLUMN_WIDTH;
        let mut rows = Vec::new();
        while !blocks.is_empty() {
            let is_pair = blocks.get(..2).is_some_and(|pair| pair.iter().all(is_narrow));
            let (row, rest) = blocks.split_at(if is_pair { 2 } else { 1 });
            rows.push(row);
            blocks = rest;
        }
        Self { rows, cell }
    }

    fn height(&self) -> f64 {
        let mut height = -ROW_GAP;
        for row in &self.rows {
            let width = if row.len() == 1 { PAGE_WIDTH } else { COLUMN_WIDTH };
            let of_block = |block: &PuzzleBlock| {
                block.text_height(width) + block.boards_size(self.cell).height
            };
            height += ROW_GAP + row.iter().map(of_block).fold(0.0, f64::max);
        }
        height
    }

    fn markup(&self) -> String {
        // The rows spread out into what is left of the page.
        let spare = (PAGE_HEIGHT - self.height()) / self.rows.len() as f64;
        let gap = (ROW_GAP + spare).clamp(ROW_GAP, MOST_ROW_GAP);
        let mut markup = format!("<section class=\"puzzles\" style=\"--row-gap:{gap:.1}mm\">\n");
        for row in &self.rows {
            let blocks: String = row.iter().map(|block| block.markup(self.cell)).collect();
            markup += &format!("<div class=\"row\">\n{blocks}</div>\n");
        }
        markup + "</section>\n"
    }
}

impl PuzzleBlock<'_> {
    /// About the height of all that stands over its board, in a column of this width.
    fn text_height(&self, width: f64) -> f64 {
        let mut height = self.heading.height(width);
        for note in &self.notes {
            height += line_count(note, width) * LINE_HEIGHT + PARAGRAPH_GAP;
        }
        height + self.legend.len() as f64 * LEGEND_LINE
    }

    /// The size of its board and the goal's picture, side by side, on a page with such cells.
    fn boards_size(&self, page_cell: f64) -> PaperSize {
        let mut size = self.figures_size().scaled(self.cell(page_cell));
        if self.puzzle.printed.goal.is_some() {
            size.width += GOAL_GAP;
            size.height += GOAL_CAPTION_HEIGHT;
        }
        size
    }

    /// The size of those pictures alone, if a cell of the board were a millimetre wide.
    fn figures_size(&self) -> PaperSize {
        let printed = &self.puzzle.printed;
        let board = PaperSize::of(&printed.puzzle, 1.0);
        let Some(goal) = &printed.goal else { return board };
        let goal = PaperSize::of(goal, GOAL_SCALE);
        PaperSize { width: board.width + goal.width, height: board.height.max(goal.height) }
    }

    /// The width of its own cells, on a page with such cells.
    fn cell(&self, page_cell: f64) -> f64 {
        let height = PAGE_HEIGHT - self.text_height(PAGE_WIDTH) - GOAL_CAPTION_HEIGHT;
        let room = PaperSize { width: PAGE_WIDTH - GOAL_GAP, height: height.max(LEAST_BOARD_ROOM) };
        self.figures_size().factor_to_fill(room).min(page_cell * self.scale())
    }

    /// How its cells compare with those of a plain, small board on the same page.
    fn scale(&self) -> f64 {
        if self.puzzle.has_signs {
            return SCALE_WITH_SIGNS;
        }
        let board = PaperSize::of(&self.puzzle.printed.puzzle, 1.0);
        (MOST_SIDE_AT_FULL_SCALE / board.width.max(board.height)).clamp(LEAST_SCALE, 1.0)
    }

    fn markup(&self, page_cell: f64) -> String {
        let printed = &self.puzzle.printed;
        let cell = self.cell(page_cell);
        let mut markup = format!("<article class=\"puzzle\">\n{}", self.heading.markup());
        markup += &elements("p", &self.notes);
        markup += &legend_markup(self.legend.iter().copied());
        markup += &format!("<div class=\"boards\">{}", sized(&printed.puzzle, cell));
        if let Some(goal) = &printed.goal {
            let caption = if printed.is_goal_anywhere { "The goal, anywhere" } else { "The goal" };
            let goal = sized(goal, cell * GOAL_SCALE);
            markup += &format!("<figure>{goal}<figcaption>{caption}</figcaption></figure>");
        }
        markup + "</div>\n</article>\n"
    }
}
