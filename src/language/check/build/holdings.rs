//! Visits the cells whose tile asks for more: a piece to stand there, or an attribute from `at`.

use super::builder::LevelBuilder;
use super::tiles::TileSpec;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{Properties, Property, PropertyKind, winning};
use crate::language::model::{Cell, Expr, Given, Owner, Symbol};

/// How many cells all pieces of a level may cover between them. Each piece takes room in every
/// state.
pub const MAX_PIECE_CELLS: usize = 100_000;

/// One `holds` on one cell.
#[derive(Clone, Copy)]
pub struct HeldPiece<'a> {
    pub owner: Owner,
    pub facing: Option<&'a Expr>,
    pub with: &'a [Given],
    pub drawn: DrawnCell,
    /// Where the `holds` is written.
    pub span: Span,
}

/// A cell of the `grid` or of the `start grid`.
#[derive(Clone, Copy)]
pub struct DrawnCell {
    pub cell: Cell,
    pub symbol: Symbol,
    pub is_in_start_grid: bool,
}

impl<'a> HeldPiece<'a> {
    /// Gives `None` for any other property than a `holds`.
    pub fn new(prop: &'a Property, drawn: DrawnCell) -> Option<Self> {
        let PropertyKind::Holds { owner, facing, with } = &prop.kind else { return None };
        Some(Self { owner: *owner, facing: facing.as_ref(), with, drawn, span: prop.span })
    }
}

impl<'a> LevelBuilder<'a> {
    /// What the cells hold, in reading order, up to one more than `MAX_PIECE_CELLS`. On the way it
    /// reports the cells that lack an attribute. `specs` has one for each of the board's tiles.
    pub fn held_pieces(&mut self, specs: &[TileSpec<'a>]) -> Vec<HeldPiece<'a>> {
        let requests: Vec<Properties> = specs.iter().map(requests_of).collect();
        let mut held = Vec::new();
        // This spares a large board a pass over its cells.
        if requests.iter().all(|props| props.is_empty()) {
            return held;
        }
        for (index, cell) in self.level.board.topology.cells().enumerate() {
            let spec = self.level.board.map.get(index);
            for &prop in &requests[spec] {
                match &prop.kind {
                    PropertyKind::Holds { .. } if held.len() <= MAX_PIECE_CELLS => {
                        let symbol = specs[spec].symbol;
                        let drawn = DrawnCell { cell, symbol, is_in_start_grid: false };
                        held.extend(HeldPiece::new(prop, drawn));
                    }
                    PropertyKind::Attribute { tag, .. } if !self.blueprint.excused.at => {
                        self.report(self.missing_attribute(cell, *tag, prop.span));
                        // Without a picture, the errors of all cells would point at one place.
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

/// The properties that ask something of each cell: `holds`, and attributes that have no value.
fn requests_of<'a>(spec: &TileSpec<'a>) -> Properties<'a> {
    let mut props = winning(&spec.props());
    props.retain(|prop| {
        matches!(
            prop.kind,
            PropertyKind::Holds { .. } | PropertyKind::Attribute { value: None, .. }
        )
    });
    props
}
