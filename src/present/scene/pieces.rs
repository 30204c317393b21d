//! What each piece looks like.

use foldhash::{HashMap, HashSet};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::names::{noun, piece_label, spaced};
use super::palette::{self, PLAYER, Palette};
use super::symbols::Symbols;
use crate::language::model::{
    BodyId, Cell, Colour, Lattice, Level, Look, Shape, Sides, Subject, Symbol,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceFigure {
    /// "box", "car B".
    pub name: String,
    /// `None` if its label is a picture by itself.
    pub shape: Option<Shape>,
    pub colour: Colour,
    pub label: String,
    /// Whether its heading is shown.
    pub has_nose: bool,
    pub look: Look,
}

/// By piece. Each name gets a colour of its own.
pub fn figures(level: &Level, symbols: &Symbols, palette: &mut Palette) -> Vec<PieceFigure> {
    let unheld: HashSet<Symbol> = level
        .board
        .tiles
        .iter()
        .filter(|tile| !tile.holds)
        .map(|tile| tile.symbol)
        .collect();
    let mut names: HashMap<Option<usize>, HashSet<Symbol>> = HashMap::default();
    let members = level.bodies.iter().skip(level.rules.pieces.len());
    for body in members {
        _ = names.entry(body.group).or_default().insert(body.name);
    }
    let has_signs = level.board.has_turn_lists();
    let mut colours = HashMap::default();
    let figure = |id: BodyId| {
        let body = &level.bodies[id];
        let look = look(level, id, !unheld.contains(&body.name));
        let is_named = symbols.has_own_name(id);
        let name = match level.piece_name(id) {
            Some(name) => spaced(name),
            None if is_named && names[&body.group].len() > 1 => piece_label(level, id),
            None => noun(level, id),
        };
        let kind = (level.piece_name(id), body.group, is_named.then_some(body.name));
        let by_name = level.piece_name(id).and_then(palette::named);
        let colour = look.colour.or(by_name).unwrap_or_else(|| {
            if level.player() == Some(id) {
                PLAYER
            } else {
                *colours.entry(kind).or_insert_with(|| palette.fresh())
            }
        });
        let label = match &look.label {
            Some(label) => label.to_string(),
            None if is_named && !has_signs => body.name.to_string(),
            None => String::new(),
        };
        let usual = match body.group {
            _ if body.shape.len() > 1 => Some(Shape::Square),
            _ if look.colour.is_none() && is_picture(&label) => None,
            Some(_) => Some(Shape::Square),
            // A piece must not hide the signs of its cell.
            None if has_signs => Some(Shape::Ring),
            None => Some(Shape::Disc),
        };
        PieceFigure {
            name,
            shape: look.shape.or(usual),
            colour,
            label,
            has_nose: level.heading_matters(id),
            look,
        }
    };
    (0..level.bodies.len()).map(figure).collect()
}

/// The sides on which a cell of a shape has another.
pub fn joins(lattice: Lattice, shape: &[Cell], cell: Cell) -> Sides {
    lattice
        .compass()
        .iter()
        .filter(|&side| shape.contains(&(cell + lattice.offset(side))))
        .collect()
}

/// A symbol's look wins over a piece's, and a piece's over its group's.
fn look(level: &Level, id: BodyId, is_drawn: bool) -> Look {
    let looks = &level.rules.looks;
    let body = &level.bodies[id];
    let of_group = looks.of_all(None, body.group.map(Subject::Group));
    let of_symbol = if is_drawn { looks.of_symbol(body.name) } else { Look::default() };
    of_group.under(&looks.of(Subject::Piece(id))).under(&of_symbol)
}

/// Whether a label is one emoji.
fn is_picture(label: &str) -> bool {
    label.graphemes(true).count() == 1
        && label.width() == 2
        && !label.starts_with(char::is_alphanumeric)
}
