//! Visits the cells whose tile asks for more: a piece to stand there, or an attribute from `at`.

use super::builder::LevelBuilder;
use super::tiles::TileSpec;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{Properties, PropertyKind, winning};
use crate::language::model::{Cell, Expr, Owner};

/// How many cells all pieces of a level may cover between them. Each piece takes room in every
/// state.
pub const MAX_PIECE_CELLS: usize = 100_000;

/// One `holds` on one cell.
pub struct HeldPiece<'a> {
    pub owner: Owner,
    pub facing: Option<&'a Expr>,
    pub cell: Cell,
    /// Where the `holds` is written.
    pub span: Span,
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
            for &prop in &requests[self.level.board.map.get(index)] {
                let span = prop.span;
                match &prop.kind {
                    PropertyKind::Holds { owner, facing } if held.len() <= MAX_PIECE_CELLS => {
                        held.push(HeldPiece { owner: *owner, facing: facing.as_ref(), cell, span });
                    }
                    PropertyKind::Attribute { tag, .. } if !self.blueprint.excused.at => {
                        self.report(self.missing_attribute(cell, *tag, span));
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
