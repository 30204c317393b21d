//! Finds the ends of each link, and works out its attributes.

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::model::{Cell, Expr, Link, Links, Scalar, Symbol};

/// The first two cells that are drawn with each symbol.
type Drawn = HashMap<Symbol, (Cell, Option<Cell>)>;

impl LevelBuilder<'_> {
    pub fn lay_links(&mut self) {
        let lines = &self.blueprint.links;
        if lines.is_empty() {
            return;
        }
        let board = &self.level.board;
        let mut drawn = Drawn::default();
        for (index, cell) in board.cells() {
            let known = drawn.entry(board.tile_at(index).symbol);
            known
                .and_modify(|(_, second)| _ = second.get_or_insert(cell))
                .or_insert((cell, None));
        }
        let (mut links, mut counts) = (Vec::new(), HashMap::<_, usize>::default());
        for line in lines {
            let value = |(tag, value): &(usize, Expr)| {
                Some((*tag, self.constant(value, &[], Known::Attributes, "a link's attribute")?))
            };
            let attributes: Vec<_> = line.attributes.iter().filter_map(value).collect();
            for ends in &line.ends {
                let ends = ends.each_ref().map(|end| self.end(end, &drawn));
                let [Some((from, start)), Some((to, end))] = ends else { continue };
                let count = counts.entry((from, to)).and_modify(|count| *count += 1).or_insert(1);
                let number = if *count > 1 { format!(" #{count}") } else { String::new() };
                let text =
                    format!("{} -> {}{number}", self.level.write(start), self.level.write(end));
                links.push(Link { from, to, text, attributes: attributes.clone() });
            }
        }
        self.parts().links = Links::new(links);
    }

    /// Where it is, and how it is written.
    fn end(&mut self, end: &Expr, drawn: &Drawn) -> Option<(Cell, Scalar)> {
        let written = self.scalar(end, Known::Attributes, "a link's end")?;
        let cell = match written {
            Scalar::Symbol(symbol) => self.only_cell(symbol, end.span, drawn)?,
            cell => self.on_board(cell.cell(), end.span).map(|_| cell.cell())?,
        };
        Some((cell, written))
    }

    fn only_cell(&mut self, symbol: Symbol, span: Span, drawn: &Drawn) -> Option<Cell> {
        let error = |how: &str| {
            Diagnostic::error(Code::BadLink, span, format!("{} {how}", symbol.quoted()))
        };
        self.report(match drawn.get(&symbol) {
            Some(&(only, None)) => return Some(only),
            Some(&(first, Some(second))) => error("is drawn more than once")
                .related(self.span_of(first), "here")
                .related(self.span_of(second), "and here")
                .help(format!("write the cell that you mean, such as `{first}`, or give it a symbol of its own")),
            None => error("is not drawn in the grid")
                .help("an end is a symbol that is drawn once, or a cell such as `(1, 2)`"),
        });
        None
    }
}
