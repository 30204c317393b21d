//! Judges' layouts: a count of cases, a line of sizes before each grid, and zeros at the end.

use super::alphabet::Alphabet;
use super::lines::{Kind, Line};
use super::measure::{Measure, is_number};
use super::transcript::Transcript;
use crate::base::diagnostic::counted;

/// A row of tiles may be made of numbers too. With more than these it is never taken for sizes.
const MOST_NUMBERS_OF_A_ROW: usize = 4;
/// Room for three sizes and a few cells. It keeps a long row from being parsed as numbers.
const MOST_NUMBERS: usize = 16;

const IF_A_NOTE: &str =
    "if they give a size, check it against the grid; if not, start the line with `;`";

/// The lines of a text, with their measures.
struct Page<'p, 't> {
    lines: &'p mut [Line<'t>],
    measures: &'p [Measure],
    alphabet: &'p Alphabet,
    /// The grids that had a line of sizes so far, and how many numbers the last such line had.
    grids: usize,
    numbers_per_line: usize,
    /// The line that counts the cases.
    count: Option<usize>,
    /// Whether the grids are numbered, so that a `1` at the top is no count.
    is_numbered: bool,
}

/// The lines that a line of sizes promises.
struct SizedGrid {
    /// The indexes of each floor's rows.
    floors: Vec<Vec<usize>>,
    cols: usize,
    numbers_used: usize,
}

/// Those of a line that may give sizes.
pub fn numbers(line: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for word in line.split_whitespace() {
        // What counts as a number must not depend on the width of `usize`.
        match word.parse::<u64>() {
            Ok(number) if is_number(word) && numbers.len() < MOST_NUMBERS => {
                numbers.push(number.try_into().unwrap_or(usize::MAX));
            }
            _ => return Vec::new(),
        }
    }
    // `000` and `01` are rows.
    let is_padded = numbers.len() == 1 && line.trim().len() > 1 && line.trim().starts_with('0');
    if is_padded { Vec::new() } else { numbers }
}

/// Makes notes of the lines that give sizes, and rows of the lines that they promise.
/// False if there are none.
pub fn mark(
    lines: &mut [Line],
    measures: &[Measure],
    alphabet: &Alphabet,
    out: &mut Transcript,
) -> bool {
    let last_drawn = lines.iter().rposition(Line::is_drawn);
    let mut page = Page {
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
    while index < page.lines.len() {
        let numbers = page.numbers_at(index);
        let has_sizes = page.grids > 0;
        // One number may be a title, unless the first grid has its size too.
        let may_be_size = numbers.len() > 1 || has_sizes || !has_rows;
        let grid = may_be_size.then(|| page.grid_after(index, &numbers)).flatten();
        match grid.filter(|grid| has_sizes || !page.is_row_of(index, grid.floors[0][0], out)) {
            Some(grid) => index = page.take_grid(index, &grid, out),
            None if numbers.is_empty() => {}
            None if Some(index) == last_drawn && page.is_end_mark(index) => {
                page.take_end_mark(index, out);
            }
            None => page.doubt(index, &numbers, out),
        }
        has_rows |= page.lines[index].kind == Kind::Row && numbers.len() != 1;
        index += 1;
    }
    page.check_count(out);
    page.grids > 0
}

impl Page<'_, '_> {
    fn numbers_at(&self, index: usize) -> Vec<usize> {
        let Some(line) = self.lines.get(index).filter(|line| line.is_drawn()) else {
            return Vec::new();
        };
        let numbers = numbers(line.text);
        let is_long_row = line.kind == Kind::Row && numbers.len() > MOST_NUMBERS_OF_A_ROW;
        if is_long_row { Vec::new() } else { numbers }
    }

    /// The lines after this one, if they are as many and as wide as it says.
    fn grid_after(&self, index: usize, numbers: &[usize]) -> Option<SizedGrid> {
        let (numbers_used, readings) = match *numbers {
            [a, b, c, ..] if self.alphabet.lattice.has_floors => {
                (3, vec![[a, b, c], [c, b, a], [c, a, b], [a, c, b]])
            }
            [a, b, ..] => (2, vec![[1, a, b], [1, b, a]]),
            [side] => (1, vec![[1, side, side]]),
            [] => return None,
        };
        readings
            .into_iter()
            .filter(|size| !size.contains(&0))
            .find_map(|size| {
                let floors = self.grid_of(index + 1, size)?;
                Some(SizedGrid { floors, cols: size[2], numbers_used })
            })
    }

    /// Marks a line of sizes and its grid, and gives the index of the last row.
    fn take_grid(&mut self, index: usize, grid: &SizedGrid, out: &mut Transcript) -> usize {
        if self.grids == 0 {
            self.take_count_before(index);
        }
        let text = self.lines[index].text;
        self.lines[index].kind = Kind::Note;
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
                self.lines[row].kind = if starts_floor { Kind::FloorRow } else { Kind::Row };
                let text = self.lines[row].text;
                widest =
                    widest.max(text.len() - text.trim_start().len() + self.measures[row].width);
                last = row;
            }
        }
        if self.alphabet.names(' ') && widest < grid.cols {
            let message = format!("the grid below is only {} wide", counted(widest, "cell"));
            let help = "blanks at the end of a row do not count; draw a cell of the last column";
            out.warn(text, message, help);
        }
        last
    }

    fn grid_of(
        &self,
        mut next: usize,
        [floors, rows, cols]: [usize; 3],
    ) -> Option<Vec<Vec<usize>>> {
        let fits = |index: usize| {
            self.lines.get(index).is_some_and(Line::is_drawn) && {
                let Measure { width, visible, known, .. } = self.measures[index];
                2 * known > visible
                    && (width == cols || width < cols && self.alphabet.allows_blanks())
            }
        };
        let mut grid = Vec::new();
        for _ in 0..floors {
            next += self.lines[next..]
                .iter()
                .take_while(|line| line.kind == Kind::Blank)
                .count();
            grid.push(
                (next..next.saturating_add(rows))
                    .map(|row| fits(row).then_some(row))
                    .collect::<Option<_>>()?,
            );
            next += rows;
        }
        let goes_on = fits(next) && self.lines[next].kind == Kind::Row;
        // The next line of sizes may be as wide as a row.
        (!goes_on || self.numbers_at(next).len() > 1).then_some(grid)
    }

    /// Whether a line of numbers would do as one more row of the grid that it seems to measure.
    fn is_row_of(&self, index: usize, first_row: usize, out: &mut Transcript) -> bool {
        let own = &self.measures[index];
        let row = &self.measures[first_row];
        let is_alike = (own.width, own.is_spaced) == (row.width, row.is_spaced);
        let is_row = self.lines[index].kind == Kind::Row && first_row == index + 1 && is_alike;
        // Within a grid, such a line is no more than a coincidence.
        let is_first = index == 0 || self.lines[index - 1].kind != Kind::Row;
        if is_row && is_first {
            let message = "this line is read as a row, but it could be the size of the grid";
            out.warn(self.lines[index].text, message, "if it is a size, put a blank line after it");
        }
        is_row || !is_first && numbers(self.lines[index - 1].text).len() != 1
    }

    /// One number before the first line of sizes counts the cases.
    fn take_count_before(&mut self, index: usize) {
        let before = self.lines[..index].iter().rposition(|line| line.kind != Kind::Blank);
        if let Some(count) = before.filter(|&before| self.numbers_at(before).len() == 1) {
            self.lines[count].kind = Kind::Note;
            self.count = Some(count);
        }
    }

    fn check_count(&self, out: &mut Transcript) {
        let Some(text) = self.count.map(|index| self.lines[index].text) else { return };
        let count = numbers(text);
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
        let could_be_row = self.lines[index].kind == Kind::Row
            && self.lines[index - 1].is_drawn()
            && self.measures[index].width == self.measures[index - 1].width;
        if could_be_row {
            let message = "these zeros are read as the end of the input, but they could be a row";
            let help = "if they are a row, correct the grid's size; if not, put a blank line above";
            out.warn(self.lines[index].text, message, help);
        }
        self.lines[index].kind = Kind::Note;
    }

    /// Numbers that are neither a size nor a row are passed over, but not in silence.
    fn doubt(&mut self, index: usize, numbers: &[usize], out: &mut Transcript) {
        let line = &self.lines[index];
        let is_unclear = line.kind == Kind::Unclear;
        if self.grids > 0 && numbers == [self.grids + 1] && self.numbers_at(index + 1).len() > 1 {
            self.is_numbered = true;
            self.lines[index].kind = Kind::Note;
            return;
        }
        let is_stray = match numbers {
            [_] => self.grids > 0 && is_unclear,
            _ => self.grids > 0 || is_unclear && self.measures[index].known == 0,
        };
        if is_stray {
            out.warn(line.text, "these numbers are not the size of a grid below them", IF_A_NOTE);
            self.lines[index].kind = Kind::Note;
        }
    }
}
