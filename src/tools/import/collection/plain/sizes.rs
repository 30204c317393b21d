//! Judges' layouts: a count of cases, a line of sizes before each grid, and zeros at the end.

use crate::base::diagnostic::counted;
use crate::tools::import::collection::common::measure::possible_sizes;
use crate::tools::import::collection::common::{
    Alphabet, LineKind, Measure, TextLine, Transcript, lines,
};

/// A row of tiles may be made of numbers too. With more than these it is never taken for sizes.
const MOST_NUMBERS_OF_A_ROW: usize = 4;

const IF_A_NOTE: &str =
    "if they give a size, check it against the grid; if not, start the line with `;`";

/// Goes through the lines of a text, and keeps what the lines of sizes have shown so far.
struct SizeScanner<'s, 't> {
    lines: &'s mut [TextLine<'t>],
    measures: &'s [Measure],
    alphabet: &'s Alphabet,
    /// How many grids had a line of sizes.
    grids: usize,
    /// How many numbers the last line of sizes had.
    numbers_per_line: usize,
    /// The index of the line that counts the cases.
    count: Option<usize>,
    /// Whether the grids are numbered, so that a `1` at the top is no count.
    is_numbered: bool,
}

/// The lines that a line of sizes promises.
struct SizedGrid {
    /// The indexes of each floor's rows.
    floors: Vec<Vec<usize>>,
    cols: usize,
    /// How many of the line's numbers give the size.
    numbers_used: usize,
}

/// Makes notes of the lines that give sizes, and rows of the lines that they promise. It says
/// whether there are any.
pub fn mark(
    lines: &mut [TextLine],
    measures: &[Measure],
    alphabet: &Alphabet,
    out: &mut Transcript,
) -> bool {
    let last_drawn = lines.iter().rposition(TextLine::is_drawn);
    let mut scanner = SizeScanner {
        lines,
        measures,
        alphabet,
        grids: 0,
        numbers_per_line: 0,
        count: None,
        is_numbered: false,
    };
    let mut has_rows = false;
    let mut index = 0;
    while index < scanner.lines.len() {
        let numbers = scanner.numbers_at(index);
        let has_sizes = scanner.grids > 0;
        // One number may be a title, unless the first grid has its size too.
        let may_be_size = numbers.len() > 1 || has_sizes || !has_rows;
        if may_be_size
            && let Some(grid) = scanner.grid_after(index, &numbers)
            && (has_sizes || !scanner.is_row_of(index, grid.floors[0][0], out))
        {
            index = scanner.take_grid(index, &grid, out);
        } else if !numbers.is_empty() {
            if Some(index) == last_drawn && scanner.is_end_mark(index) {
                scanner.take_end_mark(index, out);
            } else {
                scanner.take_other_numbers(index, &numbers, out);
            }
        }
        has_rows |= scanner.lines[index].kind == LineKind::Row && numbers.len() != 1;
        index += 1;
    }
    scanner.check_count(out);
    scanner.grids > 0
}

impl SizeScanner<'_, '_> {
    /// The numbers of a line, if it could give sizes.
    fn numbers_at(&self, index: usize) -> Vec<usize> {
        let Some(line) = self.lines.get(index).filter(|line| line.is_drawn()) else {
            return Vec::new();
        };
        let numbers = possible_sizes(line.text);
        let is_long_row = line.kind == LineKind::Row && numbers.len() > MOST_NUMBERS_OF_A_ROW;
        if is_long_row { Vec::new() } else { numbers }
    }

    /// The lines after this one, if they are as many and as wide as it says.
    fn grid_after(&self, index: usize, numbers: &[usize]) -> Option<SizedGrid> {
        // Judges give sizes in several orders. Each is tried as floors, rows and columns.
        let (numbers_used, orders) = match *numbers {
            [a, b, c, ..] if self.alphabet.lattice.has_floors => {
                (3, vec![[a, b, c], [c, b, a], [c, a, b], [a, c, b]])
            }
            [a, b, ..] => (2, vec![[1, a, b], [1, b, a]]),
            [side] => (1, vec![[1, side, side]]),
            [] => return None,
        };
        for [floors, rows, cols] in orders.into_iter().filter(|size| !size.contains(&0)) {
            if let Some(floors) = self.floors_from(index + 1, floors, rows, cols) {
                return Some(SizedGrid { floors, cols, numbers_used });
            }
        }
        None
    }

    /// Marks a line of sizes and its grid, and gives the index of the last row.
    fn take_grid(&mut self, index: usize, grid: &SizedGrid, out: &mut Transcript) -> usize {
        if self.grids == 0 {
            self.take_count_before(index);
        }
        let text = self.lines[index].text;
        self.lines[index].kind = LineKind::Note;
        self.grids += 1;
        self.numbers_per_line = text.split_whitespace().count();
        if let Some(first) = text.split_whitespace().nth(grid.numbers_used) {
            let message = "these numbers are no part of the grid's size, and are not used";
            let help = "remove them; a start, a goal or a limit belongs in the rules";
            out.warn(out.stretch(first, text), message, help);
        }

        let mut last = index;
        let mut widest = 0;
        for (floor, rows) in grid.floors.iter().enumerate() {
            for &row in rows {
                let starts_floor = floor > 0 && row == rows[0];
                self.lines[row].kind =
                    if starts_floor { LineKind::FloorRow } else { LineKind::Row };
                let indentation = lines::indentation(self.lines[row].text);
                widest = widest.max(indentation.len() + self.measures[row].width);
                last = row;
            }
        }
        if self.alphabet.names_char(' ') && widest < grid.cols {
            let message = format!("the grid below is only {} wide", counted(widest, "cell"));
            let help = "blanks at the end of a row do not count; draw a cell of the last column";
            out.warn(text, message, help);
        }
        last
    }

    /// The rows of each floor, if a grid of just this size starts at the line `next`.
    fn floors_from(
        &self,
        mut next: usize,
        floors: usize,
        rows: usize,
        cols: usize,
    ) -> Option<Vec<Vec<usize>>> {
        let mut grid = Vec::new();
        for _ in 0..floors {
            while self.lines.get(next).is_some_and(|line| line.kind == LineKind::Blank) {
                next += 1;
            }
            let floor = next..next.saturating_add(rows);
            if !floor.clone().all(|row| self.could_be_row(row, cols)) {
                return None;
            }
            next = floor.end;
            grid.push(floor.collect());
        }
        let goes_on = self.could_be_row(next, cols) && self.lines[next].kind == LineKind::Row;
        // The next line of sizes may be as wide as a row.
        if goes_on && self.numbers_at(next).len() <= 1 {
            return None;
        }
        Some(grid)
    }

    /// Whether a line would do as a row of `cols` cells, perhaps with a mistake.
    fn could_be_row(&self, index: usize, cols: usize) -> bool {
        if !self.lines.get(index).is_some_and(TextLine::is_drawn) {
            return false;
        }
        let measure = &self.measures[index];
        let ends_in_blanks = measure.width < cols && self.alphabet.allows_blanks();
        measure.is_mostly_tiles() && (measure.width == cols || ends_in_blanks)
    }

    /// Whether a line of numbers would do as one more row of the grid that it seems to measure. If
    /// it would be the first, this warns of the doubt.
    fn is_row_of(&self, index: usize, first_row: usize, out: &mut Transcript) -> bool {
        let own = &self.measures[index];
        let row = &self.measures[first_row];
        let is_alike = own.width == row.width && own.is_spaced == row.is_spaced;
        let is_row = self.lines[index].kind == LineKind::Row && first_row == index + 1 && is_alike;
        // Within a grid, such a line is no more than a coincidence.
        let is_first = index == 0 || self.lines[index - 1].kind != LineKind::Row;
        if is_row && is_first {
            let message = "this line is read as a row, but it could be the size of the grid";
            out.warn(self.lines[index].text, message, "if it is a size, put a blank line after it");
        }
        is_row || !is_first && possible_sizes(self.lines[index - 1].text).len() != 1
    }

    /// One number before the first line of sizes counts the cases.
    fn take_count_before(&mut self, index: usize) {
        let before = self.lines[..index]
            .iter()
            .rposition(|line| line.kind != LineKind::Blank);
        if let Some(count) = before.filter(|&before| self.numbers_at(before).len() == 1) {
            self.lines[count].kind = LineKind::Note;
            self.count = Some(count);
        }
    }

    /// Warns if the count of cases is not the number of grids.
    fn check_count(&self, out: &mut Transcript) {
        let Some(index) = self.count else { return };
        let text = self.lines[index].text;
        let count = possible_sizes(text);
        if count != [self.grids] && !(self.is_numbered && count == [1]) {
            let message = format!(
                "this number should count the cases, but the file has {} with a size",
                counted(self.grids, "grid")
            );
            out.warn(text, message, "see whether the file is whole; or correct the count");
        }
    }

    /// Whether these are the zeros that stand in place of one more line of sizes.
    fn is_end_mark(&self, index: usize) -> bool {
        let words = || self.lines[index].text.split_whitespace();
        let fits = [1, self.numbers_per_line].contains(&words().count());
        self.grids > 0 && fits && words().all(|word| word == "0")
    }

    fn take_end_mark(&mut self, index: usize, out: &mut Transcript) {
        let could_be_row = self.lines[index].kind == LineKind::Row
            && self.lines[index - 1].is_drawn()
            && self.measures[index].width == self.measures[index - 1].width;
        if could_be_row {
            let message = "these zeros are read as the end of the input, but they could be a row";
            let help = "if they are a row, correct the grid's size; if not, put a blank line above";
            out.warn(self.lines[index].text, message, help);
        }
        self.lines[index].kind = LineKind::Note;
    }

    /// Numbers that are neither a size nor a row are passed over, but not in silence.
    fn take_other_numbers(&mut self, index: usize, numbers: &[usize], out: &mut Transcript) {
        let line = &self.lines[index];
        let is_unclear = line.kind == LineKind::Unclear;
        // Some judges put the number of each case before its sizes.
        if self.grids > 0 && numbers == [self.grids + 1] && self.numbers_at(index + 1).len() > 1 {
            self.is_numbered = true;
            self.lines[index].kind = LineKind::Note;
            return;
        }
        let is_stray = match numbers {
            [_] => self.grids > 0 && is_unclear,
            _ => self.grids > 0 || is_unclear && self.measures[index].known == 0,
        };
        if is_stray {
            out.warn(line.text, "these numbers are not the size of a grid below them", IF_A_NOTE);
            self.lines[index].kind = LineKind::Note;
        }
    }
}
