//! Tells the labels of columns and of rows, which programs write around a table, from its cells.

use foldhash::HashSet;

use super::alphabet::Alphabet;
use super::fields;
use super::transcript::Transcript;

/// The most letters of a column's label. A spreadsheet's last column is `XFD`.
const MOST_LETTERS: usize = 3;

/// What the fields along one edge of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeRole {
    Cells,
    /// They count as labels do, but each is a tile too.
    LikelyCells,
    /// They count as labels do, and most but not all are tiles.
    LikelyLabels,
    Labels,
}

/// Where labels may stand: in the first row, or in the first column.
#[derive(Clone, Copy)]
pub enum TableEdge {
    Top,
    Left,
}

/// A label's stem, and its place in a series: `V3` is the third `V`, and `C` the third letter.
fn ordinal(label: &str) -> Option<(&str, u64)> {
    let stem = label.trim_end_matches(|char: char| char.is_ascii_digit());
    if stem.len() < label.len() {
        return Some((stem, label[stem.len()..].parse().ok()?));
    }
    if label.is_empty() || label.len() > MOST_LETTERS {
        return None;
    }
    // Letters count as the columns of a spreadsheet do: `Z` is 26, and `AA` is 27.
    let mut place = 0;
    for letter in label.bytes() {
        if !letter.is_ascii_alphabetic() {
            return None;
        }
        place = place * 26 + u64::from(letter.to_ascii_lowercase() - b'a' + 1);
    }
    Some(("", place))
}

/// The place at which these labels start, if each is the one after the last.
pub fn counts_from(labels: &[&str]) -> Option<u64> {
    let (stem, first) = ordinal(labels.first()?)?;
    for (step, label) in (0..).zip(labels) {
        let place = first.checked_add(step)?;
        if ordinal(label) != Some((stem, place)) {
            return None;
        }
    }
    Some(first)
}

pub fn are_distinct<'f>(mut fields: impl Iterator<Item = &'f str>) -> bool {
    let mut seen = HashSet::default();
    fields.all(|field| seen.insert(field))
}

/// Judges the first row or the first column by itself.
pub fn judge(edge: &[&str], alphabet: &Alphabet) -> EdgeRole {
    if edge.len() < 2 {
        return EdgeRole::Cells;
    }
    let tiles = edge.iter().filter(|field| fields::is_tile(field, alphabet)).count();
    let is_word = |field: &&str| !field.is_empty() && !fields::is_cell(field, alphabet);
    match counts_from(edge) {
        Some(0 | 1) if tiles == edge.len() => EdgeRole::LikelyCells,
        Some(0 | 1) if 2 * tiles > edge.len() => EdgeRole::LikelyLabels,
        Some(0 | 1) => EdgeRole::Labels,
        _ if edge.iter().all(is_word) && are_distinct(edge.iter().copied()) => EdgeRole::Labels,
        _ => EdgeRole::Cells,
    }
}

impl EdgeRole {
    /// Whether the edge is left out of the board.
    pub fn is_labels(self) -> bool {
        matches!(self, Self::Labels | Self::LikelyLabels)
    }

    /// Says how the edge was read, if it could be read in two ways.
    pub fn warn(self, side: TableEdge, published: &str, out: &mut Transcript) {
        let (this, others) = match side {
            TableEdge::Top => ("row", "columns"),
            TableEdge::Left => ("column", "rows"),
        };
        let message = match self {
            Self::Cells | Self::Labels => return,
            Self::LikelyCells => {
                format!("the first {this} is read as cells, but it could number the {others}")
            }
            Self::LikelyLabels => {
                format!("the first {this} is taken to number the {others}, but it could be cells")
            }
        };
        let help = format!(
            "if it numbers the {others}, remove it; if it is cells, save the board as CSV with \
             both a header and an index"
        );
        out.warn(published, message, &help);
    }
}
