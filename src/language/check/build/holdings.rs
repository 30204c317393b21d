//! Visits the cells whose tile asks for more: a piece to stand there, or an attribute from `at`.

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::palette::{Properties, Property, PropertyKind, winning};
use crate::language::model::{Cell, Expr, Owner};

/// The cells that all pieces of a level may cover between them.
pub const MAX_PIECE_CELLS: usize = 100_000;

/// One `holds` on one cell.
pub struct Held<'a> {
    pub owner: Owner,
    pub facing: Option<&'a Expr>,
    pub cell: Cell,
    /// The property itself, which tells two `holds` on one symbol apart.
    pub span: Span,
}

impl<'a> LevelBuilder<'a> {
    /// What the cells hold, in reading order. `by_tile` has the properties of each of the board's
    /// tiles. Stops collecting just past `MAX_PIECE_CELLS`.
    pub fn holdings(&mut self, by_tile: impl Iterator<Item = Properties<'a>>) -> Vec<Held<'a>> {
        let matters = |prop: &&Property| {
            matches!(prop.kind, PropertyKind::Holds(..) | PropertyKind::Attribute(_, None))
        };
        let notable: Vec<Properties> = by_tile
            .map(|props| winning(&props).into_iter().filter(matters).collect())
            .collect();
        let mut held = Vec::new();
        if notable.iter().all(|props| props.is_empty()) {
            return held;
        }
        for (index, cell) in self.level.board.topology.cells().enumerate() {
            for &Property { ref kind, span } in
                notable[self.level.board.map.get(index)].iter().copied()
            {
                match *kind {
                    PropertyKind::Holds(owner, ref facing) if held.len() <= MAX_PIECE_CELLS => {
                        held.push(Held { owner, facing: facing.as_ref(), cell, span });
                    }
                    PropertyKind::Attribute(tag, _) if !self.blueprint.excused.at => {
                        self.report(self.missing_attribute(cell, tag, span));
                        if self.findings.has_had_enough() || self.text.is_none() {
                            return held;
                        }
                    }
                    _ => {}
                }
            }
        }
        held
    }

    fn missing_attribute(&self, cell: Cell, tag: usize, required_at: Span) -> Diagnostic {
        let name = &self.blueprint.rules.tags[tag].text;
        let message = format!("the cell {cell} is given no `{name}`");
        Diagnostic::error(Code::MissingAttribute, self.span_of(cell), message)
            .related(required_at, "each such cell needs one")
            .help(format!("add `at {cell} {name} = ...`"))
    }
}
