//! What each mark on a thin wall means: the typed `edge` lines of one level.

use super::lines::EdgeLine;
use crate::language::model::{Gate, RangeIndex, Symbol};

/// The `edge` lines, indexed by mark.
pub struct EdgeMarks<'b> {
    /// The outermost come first.
    lines: &'b [EdgeLine],
    /// Leads from a mark's number to indexes into `lines`.
    by_mark: RangeIndex,
}

impl<'b> EdgeMarks<'b> {
    pub fn new(lines: &'b [EdgeLine]) -> Self {
        let mut by_mark = RangeIndex::default();
        for (index, line) in lines.iter().enumerate() {
            for range in &line.marks {
                by_mark.insert(range, index);
            }
        }
        Self { lines, by_mark }
    }

    /// The gate that a mark draws, if an `edge` names it.
    pub fn gate(&self, mark: Symbol) -> Option<Gate> {
        let innermost = self.by_mark.containing(mark.number()).into_iter().max()?;
        Some(Gate { condition: self.lines[innermost].condition, symbol: mark })
    }

    /// The mark that a character of a picture is, if an `edge` names it.
    pub fn named(&self, text: &str) -> Option<Symbol> {
        // Most levels have no `edge`, and a large picture has millions of marks.
        if self.lines.is_empty() {
            return None;
        }
        self.gate(Symbol::new(text)).map(|gate| gate.symbol)
    }
}
