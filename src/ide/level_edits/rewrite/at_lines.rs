//! Changes one property of single cells in a level's own `at` lines.

use super::revision::{Revision, Section};
use crate::language::model::Cell;
use crate::language::syntax::ast::{DeclKind, Expr, Prop};

/// What `at` is to say of a cell.
pub struct CellChange {
    pub cell: Cell,
    /// Such as `turns N: L`. It is `None` if the cell is to lose the property.
    pub property: Option<String>,
}

/// Takes the properties that `is_meant` from some cells. A line that is left with no cell goes on
/// with the first one's new property. The others are returned, and need new lines.
pub fn reassign(
    revision: &mut Revision,
    cell_of: &dyn Fn(&Expr) -> Option<Cell>,
    is_meant: &dyn Fn(&Prop) -> bool,
    mut changes: Vec<CellChange>,
) -> Vec<(Cell, String)> {
    for decl in revision.own_decls() {
        let DeclKind::At { cells, props } = &decl.kind else { continue };
        let Some(meant) = props.iter().find(|prop| is_meant(prop)) else { continue };
        let mut leaving = Vec::new();
        let mut staying = Vec::new();
        for written in cells {
            let cell = cell_of(written);
            match changes.iter().position(|change| Some(change.cell) == cell) {
                Some(change) => leaving.push((revision.text(written.span), change)),
                None => staying.push(revision.text(written.span)),
            }
        }
        if staying.is_empty()
            && let Some(&(first, change)) = leaving.first()
            && let Some(property) = changes[change].property.take()
        {
            revision.replace(meant.span, property);
            leaving.remove(0);
            staying.push(first);
        }
        if staying.is_empty() {
            revision.remove_code(decl.span);
        } else if !leaving.is_empty() {
            revision.replace_list(cells[0].span.to(cells[cells.len() - 1].span), &staying);
        }
        // A cell that leaves the line keeps the line's other properties.
        for (written, _) in leaving {
            for prop in props.iter().filter(|prop| !is_meant(prop)) {
                let line = format!("at {written} {}", revision.text(prop.span));
                revision.add_line(Section::Setup, line);
            }
        }
    }
    changes
        .into_iter()
        .filter_map(|change| Some((change.cell, change.property?)))
        .collect()
}
