//! Finds the cells of a table within its header, its index and its empty margins.

use std::ops::Range;

use super::record::Record;
use crate::tools::import::collection::alphabet::Alphabet;
use crate::tools::import::collection::fields;
use crate::tools::import::collection::labels::{self, Edge, Side};
use crate::tools::import::collection::transcript::Transcript;

/// The part of a table that is one floor of a board.
pub struct Frame<'r, 't> {
    pub rows: &'r [Record<'t>],
    pub columns: Range<usize>,
}

impl<'r, 't> Frame<'r, 't> {
    /// `rows` is not empty. `has_blank_cells` if an empty field is a cell.
    pub fn of(
        rows: &'r [Record<'t>],
        has_blank_cells: bool,
        alphabet: &Alphabet,
        out: &mut Transcript,
    ) -> Self {
        let width = rows.iter().map(Record::len).max().unwrap_or(0);
        let mut frame = Self { rows, columns: 0..width };
        if !has_blank_cells {
            frame.drop_margins();
        }
        if frame.has_header_and_index(has_blank_cells, alphabet) {
            frame.rows = &rows[1..];
            frame.columns.start += 1;
            return frame;
        }
        if rows.len() > 1 {
            frame.drop_labels(alphabet, out);
        }
        // Among hexagons an empty field is off the board, so a margin changes nothing.
        if has_blank_cells && !alphabet.lattice.is_hex() {
            frame.warn_of_margin(out);
        }
        frame
    }

    fn drop_margins(&mut self) {
        let mut start = self.columns.end;
        let mut end = 0;
        for row in self.rows {
            let before = row.values().take_while(|value| value.is_empty()).count();
            let after = row.values().rev().take_while(|value| value.is_empty()).count();
            start = start.min(before);
            end = end.max(row.len() - after);
        }
        self.columns = start..end.max(start);
    }

    /// NumPy writes `# ` before a header.
    fn top(&self) -> Vec<&'r str> {
        let values = self.rows[0].values().take(self.columns.end).skip(self.columns.start);
        values
            .map(|value| value.strip_prefix("# ").unwrap_or(value))
            .collect()
    }

    fn left(&self) -> Vec<&'r str> {
        self.rows.iter().map(|row| row.get(self.columns.start)).collect()
    }

    /// Labels on both edges leave no doubt, as their corner is neither a cell nor one of them.
    fn has_header_and_index(&self, has_blank_cells: bool, alphabet: &Alphabet) -> bool {
        let top = self.top();
        let index = &self.left()[1..];
        let is_series = |labels: &[&str]| {
            labels::counts_from(labels).is_some() || labels::judge(labels, alphabet).is_labels()
        };
        // R leaves the corner out, and numbers the rows from 1.
        if top.len() + 1 == self.columns.len() {
            let is_row = top.iter().all(|label| fields::is_tile(label, alphabet));
            return !is_row && is_series(&top) && labels::counts_from(index) == Some(1);
        }
        let Some((corner, header)) = top.split_first() else { return false };
        if !is_series(header) || index.is_empty() || labels::counts_from(&top).is_some() {
            return false;
        }
        match *corner {
            "" if !has_blank_cells => labels::are_distinct(index.iter().copied()),
            "" => is_series(index) && header.len() + index.len() > 2,
            name if fields::is_cell(name, alphabet) && alphabet.knows(name) => false,
            _ => labels::counts_from(header).is_some() && is_series(index),
        }
    }

    /// Drops a header or an index that stands alone.
    fn drop_labels(&mut self, alphabet: &Alphabet, out: &mut Transcript) {
        // Where no symbol comes twice, as in a sliding puzzle, numbers in order are cells.
        let cells = self.rows.iter().flat_map(Record::filled);
        let is_permutation = labels::are_distinct(cells);
        let judge = |edge: &[&str]| match labels::judge(edge, alphabet) {
            Edge::LikelyCells if is_permutation => Edge::Cells,
            judged => judged,
        };

        let top = judge(&self.top());
        top.warn(Side::Top, self.rows[0].text, out);
        if top.is_labels() {
            self.rows = &self.rows[1..];
        }
        let left = match judge(&self.left()) {
            _ if self.columns.len() < 2 => Edge::Cells,
            // Every fourth board of two rows starts them with `0` and `1`.
            Edge::LikelyCells if self.rows.len() == 2 => Edge::Cells,
            // Words down the side of a table without a header could be anything.
            Edge::Labels if !top.is_labels() && labels::counts_from(&self.left()).is_none() => {
                Edge::Cells
            }
            judged => judged,
        };
        if let Some((_, published)) = self.rows[0].fields().nth(self.columns.start) {
            left.warn(Side::Left, published, out);
        }
        if left.is_labels() {
            self.columns.start += 1;
        }
    }

    /// A spreadsheet also saves the empty cells beside a board, if they were ever used.
    fn warn_of_margin(&self, out: &mut Transcript) {
        let first = &self.rows[0];
        let last = &self.rows[self.rows.len() - 1];
        let is_empty_row = |row: &Record| (0..row.len()).all(|column| row.is_untouched(column));
        let is_empty_column = |column| self.rows.iter().all(|row| row.is_untouched(column));
        let (edge, published) = if is_empty_row(first) {
            ("first row", first.text)
        } else if is_empty_row(last) {
            ("last row", last.text)
        } else if is_empty_column(self.columns.start) {
            ("first column", &first.text[..0])
        } else if is_empty_column(self.columns.end - 1) {
            ("last column", &first.text[first.text.len()..])
        } else {
            return;
        };
        let message = format!("the {edge} is empty, and is read as blank cells of the board");
        let help = "if it is a margin, remove it; if not, type a blank into one of its fields";
        out.warn(published, message, help);
    }
}
