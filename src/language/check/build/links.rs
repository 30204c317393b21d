//! Finds the ends of each link, and works out its attributes.

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::LinkLine;
use crate::language::model::{Cell, Expr, Link, Links, Scalar, Symbol, Value};

/// The first two cells that are drawn with a symbol.
#[derive(Clone, Copy)]
struct Occurrences {
    first: Cell,
    second: Option<Cell>,
}

/// One end of a link.
struct LinkEnd {
    cell: Cell,
    /// The cell or the symbol that the line names it by.
    written: Scalar,
}

impl LevelBuilder<'_> {
    pub fn lay_links(&mut self) {
        let lines = &self.blueprint.links;
        if lines.is_empty() {
            return;
        }
        let drawn = self.occurrences();
        let mut links = Vec::new();
        let mut counts: HashMap<(Cell, Cell), usize> = HashMap::default();
        for line in lines {
            let attributes = self.link_attributes(line);
            for ends in &line.links {
                // Both ends are looked for, so that an error in either is reported.
                let from = self.link_end(&ends.from, &drawn);
                let to = self.link_end(&ends.to, &drawn);
                let Some((from, to)) = from.zip(to) else { continue };

                // Links with the same ends are told apart by a number, from the second on.
                let count = counts.entry((from.cell, to.cell)).or_default();
                *count += 1;
                let mut text = format!(
                    "{} -> {}",
                    self.level.write(from.written),
                    self.level.write(to.written)
                );
                if *count > 1 {
                    text += &format!(" #{count}");
                }
                links.push(Link {
                    from: from.cell,
                    to: to.cell,
                    text,
                    attributes: attributes.clone(),
                });
            }
        }
        self.parts().links = Links::new(links);
    }

    fn occurrences(&self) -> HashMap<Symbol, Occurrences> {
        let board = &self.level.board;
        let mut drawn = HashMap::default();
        for (index, cell) in board.cells() {
            let symbol = board.tile_at(index).symbol;
            let found = drawn
                .entry(symbol)
                .or_insert(Occurrences { first: cell, second: None });
            if found.first != cell && found.second.is_none() {
                found.second = Some(cell);
            }
        }
        drawn
    }

    /// Gives each value after its attribute's tag.
    fn link_attributes(&mut self, line: &LinkLine) -> Vec<(usize, Value)> {
        let mut attributes = Vec::new();
        for (tag, value) in &line.attributes {
            if let Some(value) =
                self.constants()
                    .value(value, &[], Built::Attributes, "a link's attribute")
            {
                attributes.push((*tag, value));
            }
        }
        attributes
    }

    fn link_end(&mut self, end: &Expr, drawn: &HashMap<Symbol, Occurrences>) -> Option<LinkEnd> {
        let written = self.scalar(end, Built::Attributes, "a link's end")?;
        let cell = if let Scalar::Symbol(symbol) = written {
            self.only_cell(symbol, end.span, drawn.get(&symbol).copied())?
        } else {
            self.index_on_board(written.cell(), end.span)?;
            written.cell()
        };
        Some(LinkEnd { cell, written })
    }

    /// The one cell that is drawn with a symbol. Reports the symbol if there is not just one.
    fn only_cell(
        &mut self,
        symbol: Symbol,
        span: Span,
        found: Option<Occurrences>,
    ) -> Option<Cell> {
        let error = |how: &str| {
            Diagnostic::error(Code::BadLink, span, format!("{} {how}", symbol.quoted()))
        };
        let Some(Occurrences { first, second }) = found else {
            let help = "an end is a symbol that is drawn once, or a cell such as `(1, 2)`";
            self.report(error("is not drawn in the grid").help(help));
            return None;
        };
        if let Some(second) = second {
            let help = format!(
                "write the cell that you mean, such as `{first}`, or give it a symbol of its own"
            );
            let error = error("is drawn more than once")
                .related(self.span_of(first), "here")
                .related(self.span_of(second), "and here");
            self.report(error.help(help));
            return None;
        }
        Some(first)
    }
}
