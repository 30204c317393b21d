//! Finds the cells of a table within its header, its index and its empty margins.

use std::ops::Range;

use super::record::TableRecord;
use crate::tools::import::collection::common::labels::{self, EdgeRole, TableEdge};
use crate::tools::import::collection::common::{Alphabet, Transcript, fields};

/// The part of a table that is one floor of a board.
pub struct CellRegion<'r, 't> {
    pub rows: &'r [TableRecord<'t>],
    pub columns: Range<usize>,
}

impl<'r, 't> CellRegion<'r, 't> {
    /// Finds the cells among `rows`, of which there is at least one. `has_blank_cells` says whether
    /// an empty field is a cell.
    pub fn of(
        rows: &'r [TableRecord<'t>],
        has_blank_cells: bool,
        alphabet: &Alphabet,
        out: &mut Transcript,
    ) -> Self {
        let width = rows.iter().map(TableRecord::len).max().unwrap_or(0);
        let mut region = Self { rows, columns: 0..width };
        if !has_blank_cells {
            region.drop_margins();
        }
        if region.has_header_and_index(has_blank_cells, alphabet) {
            region.rows = &rows[1..];
            region.columns.start += 1;
            return region;
        }
        if rows.len() > 1 {
            region.drop_labels(alphabet, out);
        }
        // Among hexagons an empty field is off the board, so a margin changes nothing.
        if has_blank_cells && !alphabet.lattice.is_hex() {
            region.warn_of_margin(out);
        }
        region
    }

    /// Leaves out the columns at either side that are empty in every row.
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

    /// The first row, without the `# ` that NumPy writes before a header.
    fn top(&self) -> Vec<&'r str> {
        let values = self.rows[0].values().take(self.columns.end).skip(self.columns.start);
        values
            .map(|value| value.strip_prefix("# ").unwrap_or(value))
            .collect()
    }

    /// The first column.
    fn left(&self) -> Vec<&'r str> {
        self.rows.iter().map(|row| row.get(self.columns.start)).collect()
    }

    /// Whether there are labels on both edges. That leaves no doubt, as their corner is neither a
    /// cell nor one of them.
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
            // The corner could be a blank cell, so one label on each edge proves nothing.
            "" => is_series(index) && header.len() + index.len() > 2,
            name if fields::is_cell(name, alphabet) && alphabet.accepts(name) => false,
            _ => labels::counts_from(header).is_some() && is_series(index),
        }
    }

    /// Drops a header or an index that stands alone.
    fn drop_labels(&mut self, alphabet: &Alphabet, out: &mut Transcript) {
        // Where no symbol comes twice, as in a sliding puzzle, numbers in order are cells.
        let cells = self.rows.iter().flat_map(TableRecord::filled);
        let is_permutation = labels::are_distinct(cells);
        let judge = |edge: &[&str]| match labels::judge(edge, alphabet) {
            EdgeRole::LikelyCells if is_permutation => EdgeRole::Cells,
            judged => judged,
        };

        let top = judge(&self.top());
        top.warn(TableEdge::Top, self.rows[0].text, out);
        if top.is_labels() {
            self.rows = &self.rows[1..];
        }
        let left = match judge(&self.left()) {
            _ if self.columns.len() < 2 => EdgeRole::Cells,
            // Every fourth board of two rows starts them with `0` and `1`.
            EdgeRole::LikelyCells if self.rows.len() == 2 => EdgeRole::Cells,
            // Words down the side of a table without a header could be anything.
            EdgeRole::Labels if !top.is_labels() && labels::counts_from(&self.left()).is_none() => {
                EdgeRole::Cells
            }
            judged => judged,
        };
        if let Some(corner) = self.rows[0].fields().nth(self.columns.start) {
            left.warn(TableEdge::Left, corner.published, out);
        }
        if left.is_labels() {
            self.columns.start += 1;
        }
    }

    /// A spreadsheet also saves the empty cells beside a board, if they were ever used.
    fn warn_of_margin(&self, out: &mut Transcript) {
        let first = &self.rows[0];
        let last = &self.rows[self.rows.len() - 1];
        let is_empty_row =
            |row: &TableRecord| (0..row.len()).all(|column| row.is_untouched(column));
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
