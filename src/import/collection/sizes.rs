//! Judges' layouts: a count of cases, a line of sizes before each grid, and zeros at the end.

use super::alphabet::Alphabet;
use super::lines::{Kind, Line};
use super::measure::{Measure, is_number};
use super::transcript::Transcript;
use crate::diagnostic::{Code, Diagnostic};

/// More numbers than these are not sizes. Those that the board does not need are passed over.
const MOST_NUMBERS: usize = 4;

/// The lines of a text, with their measures.
struct Page<'p, 't> {
    lines: &'p mut [Line<'t>],
    measures: &'p [Measure],
    alphabet: &'p Alphabet,
}

/// Those of a line that may give sizes.
pub fn numbers(line: &str) -> Vec<usize> {
    let words = line.split_whitespace().take(MOST_NUMBERS + 1);
    // What counts as a number must not depend on the width of `usize`.
    let parse = |word: &str| Some(word.parse::<u64>().ok()?.try_into().unwrap_or(usize::MAX));
    let numbers: Option<Vec<usize>> =
        words.map(|word| parse(word).filter(|_| is_number(word))).collect();
    numbers.filter(|numbers| numbers.len() <= MOST_NUMBERS).unwrap_or_default()
}

/// Makes notes of the lines that give sizes, and rows of the lines that they promise.
/// False if there are none.
pub fn mark(
    lines: &mut [Line],
    measures: &[Measure],
    alphabet: &Alphabet,
    out: &mut Transcript,
) -> bool {
    let mut page = Page { lines, measures, alphabet };
    let (mut index, mut has_rows, mut has_sizes) = (0, false, false);
    while index < page.lines.len() {
        let numbers = numbers(page.lines[index].text);
        // One number may be a title, unless the first grid has its size too.
        let may_be_size =
            page.lines[index].is_drawn() && (numbers.len() > 1 || has_sizes || !has_rows);
        let grid = may_be_size.then(|| page.grid_after(index, &numbers)).flatten();
        if let Some(floors) =
            grid.filter(|floors| has_sizes || !page.is_row_of(index, floors[0][0], out))
        {
            if !has_sizes {
                page.drop_count_before(index);
            }
            page.lines[index].kind = Kind::Note;
            for (floor, rows) in floors.iter().enumerate() {
                rows.iter().for_each(|&row| page.lines[row].kind = Kind::Row);
                page.lines[rows[0]].kind = if floor == 0 { Kind::Row } else { Kind::FloorRow };
                index = rows[rows.len() - 1];
            }
            has_sizes = true;
        } else if has_sizes && !numbers.is_empty() && numbers.iter().all(|&number| number == 0) {
            page.lines[index].kind = Kind::Note;
        } else if numbers.len() > 1 && page.lines[index].is_drawn() {
            page.doubt(index, has_sizes, out);
        }
        has_rows |= page.lines[index].kind == Kind::Row && numbers.len() != 1;
        index += 1;
    }
    has_sizes
}

impl Page<'_, '_> {
    /// The rows of each floor, if the lines after this one are as many and as wide as it says.
    fn grid_after(&self, index: usize, numbers: &[usize]) -> Option<Vec<Vec<usize>>> {
        let readings = match *numbers {
            [a, b, c, ..] if self.alphabet.lattice.has_floors => {
                vec![[a, b, c], [c, b, a], [c, a, b], [a, c, b]]
            }
            [a, b, ..] => vec![[1, a, b], [1, b, a]],
            [side] => vec![[1, side, side]],
            [] => Vec::new(),
        };
        readings
            .into_iter()
            .filter(|size| !size.contains(&0))
            .find_map(|size| self.grid_of(index + 1, size))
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
            next += self.lines[next..].iter().take_while(|line| line.kind == Kind::Blank).count();
            grid.push(
                (next..next.saturating_add(rows))
                    .map(|row| fits(row).then_some(row))
                    .collect::<Option<_>>()?,
            );
            next += rows;
        }
        let goes_on = fits(next) && self.lines[next].kind == Kind::Row;
        // The next line of sizes may be as wide as a row.
        (!goes_on || numbers(self.lines[next].text).len() > 1 && cols <= MOST_NUMBERS)
            .then_some(grid)
    }

    /// Whether a line of numbers would do as one more row of the grid that it seems to measure.
    fn is_row_of(&self, index: usize, first_row: usize, out: &mut Transcript) -> bool {
        let (own, row) = (&self.measures[index], &self.measures[first_row]);
        let is_alike = (own.width, own.is_spaced) == (row.width, row.is_spaced);
        let is_row = self.lines[index].kind == Kind::Row && first_row == index + 1 && is_alike;
        // Within a grid, such a line is no more than a coincidence.
        let is_first = index == 0 || self.lines[index - 1].kind != Kind::Row;
        if is_row && is_first {
            let message = "this line is read as a row, but it could be the size of the grid";
            self.warn(index, message, "if it is a size, put a blank line after it", out);
        }
        is_row || !is_first && numbers(self.lines[index - 1].text).len() != 1
    }

    /// One number before the first line of sizes counts the cases.
    fn drop_count_before(&mut self, index: usize) {
        let mut before =
            self.lines[..index].iter_mut().rev().filter(|line| line.kind != Kind::Blank);
        if let Some(line) =
            before.next().filter(|line| line.is_drawn() && numbers(line.text).len() == 1)
        {
            line.kind = Kind::Note;
        }
    }

    /// Numbers that are neither a size nor a row are passed over, but not in silence.
    fn doubt(&mut self, index: usize, has_sizes: bool, out: &mut Transcript) {
        if has_sizes || self.lines[index].kind == Kind::Unclear && self.measures[index].known == 0 {
            self.lines[index].kind = Kind::Note;
            let help =
                "if they give a size, check it against the grid; if not, start the line with `;`";
            self.warn(index, "these numbers are not the size of a grid below them", help, out);
        }
    }

    fn warn(&self, index: usize, message: &str, help: &str, out: &mut Transcript) {
        let span = out.span(self.lines[index].text);
        out.report(Diagnostic::warning(Code::AmbiguousLine, span, message).help(help));
    }
}
