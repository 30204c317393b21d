//! What each piece looks like.

use foldhash::{HashMap, HashSet};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::names::{noun, piece_label, spaced};
use super::palette::{self, ColourPicker, PLAYER};
use super::symbols::Symbols;
use crate::language::model::{
    BodyId, Cell, Colour, Lattice, Level, Look, Shape, Sides, Subject, Symbol,
};

/// The appearance of one piece, with every choice made that its author left open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceFigure {
    /// What a player calls it: "box", "car B".
    pub name: String,
    /// This is `None` if the label is a picture by itself.
    pub shape: Option<Shape>,
    pub colour: Colour,
    pub label: String,
    /// Whether its heading is shown.
    pub has_nose: bool,
    /// What the author did choose.
    pub look: Look,
}

/// The figure of each piece, indexed like `Level::bodies`.
pub fn figures(level: &Level, symbols: &Symbols, picker: &mut ColourPicker) -> Vec<PieceFigure> {
    let mut designer = PieceDesigner::new(level, symbols, picker);
    (0..level.bodies.len()).map(|id| designer.figure(id)).collect()
}

/// Chooses the figures of a level's pieces, so that pieces of different names can be told apart.
struct PieceDesigner<'a> {
    level: &'a Level,
    symbols: &'a Symbols<'a>,
    picker: &'a mut ColourPicker,
    /// The symbols of tiles that hold no piece. The look of such a symbol belongs to the tile.
    tile_symbols: HashSet<Symbol>,
    /// For each group, the different symbols of its members.
    member_symbols: HashMap<Option<usize>, HashSet<Symbol>>,
    /// The colours that have been picked so far.
    colours: HashMap<Namesakes<'a>, Colour>,
    /// Whether turn lists are drawn on the board, which a piece must not hide.
    has_signs: bool,
}

/// Pieces that agree in all of this share a colour.
#[derive(PartialEq, Eq, Hash)]
struct Namesakes<'a> {
    declared_name: Option<&'a str>,
    group: Option<usize>,
    symbol: Option<Symbol>,
}

impl<'a> PieceDesigner<'a> {
    fn new(level: &'a Level, symbols: &'a Symbols<'a>, picker: &'a mut ColourPicker) -> Self {
        let bare_tiles = level.board.tiles.iter().filter(|tile| !tile.holds);
        let mut member_symbols: HashMap<_, HashSet<Symbol>> = HashMap::default();
        for member in level.bodies.iter().skip(level.rules.pieces.len()) {
            member_symbols.entry(member.group).or_default().insert(member.name);
        }
        Self {
            level,
            symbols,
            picker,
            tile_symbols: bare_tiles.map(|tile| tile.symbol).collect(),
            member_symbols,
            colours: HashMap::default(),
            has_signs: level.board.has_turn_lists(),
        }
    }

    fn figure(&mut self, id: BodyId) -> PieceFigure {
        let look = self.look(id);
        let label = match &look.label {
            Some(label) => label.to_string(),
            None if self.symbols.has_own_name(id) && !self.has_signs => {
                self.level.bodies[id].name.to_string()
            }
            None => String::new(),
        };
        PieceFigure {
            name: self.name(id),
            shape: look.shape.or(self.default_shape(id, &look, &label)),
            colour: look.colour.unwrap_or_else(|| self.default_colour(id)),
            label,
            has_nose: self.level.heading_matters(id),
            look,
        }
    }

    /// A symbol's look wins over a piece's, and a piece's over its group's.
    fn look(&self, id: BodyId) -> Look {
        let looks = &self.level.rules.looks;
        let body = &self.level.bodies[id];
        let of_group = looks.of_all(None, body.group.map(Subject::Group));
        let of_piece = looks.of(Subject::Piece(id));
        let of_symbol = if self.tile_symbols.contains(&body.name) {
            Look::default()
        } else {
            looks.of_symbol(body.name)
        };
        of_group.under(&of_piece).under(&of_symbol)
    }

    /// A member's symbol is part of its name only if that tells it from other members.
    fn name(&self, id: BodyId) -> String {
        if let Some(name) = self.level.piece_name(id) {
            return spaced(name);
        }
        let group = self.level.bodies[id].group;
        if self.symbols.has_own_name(id) && self.member_symbols[&group].len() > 1 {
            piece_label(self.level, id)
        } else {
            noun(self.level, id)
        }
    }

    fn default_colour(&mut self, id: BodyId) -> Colour {
        let declared_name = self.level.piece_name(id);
        if let Some(colour) = declared_name.and_then(palette::named) {
            return colour;
        }
        if self.level.player() == Some(id) {
            return PLAYER;
        }
        let body = &self.level.bodies[id];
        let symbol = self.symbols.has_own_name(id).then_some(body.name);
        let namesakes = Namesakes { declared_name, group: body.group, symbol };
        *self.colours.entry(namesakes).or_insert_with(|| self.picker.fresh())
    }

    fn default_shape(&self, id: BodyId, look: &Look, label: &str) -> Option<Shape> {
        let body = &self.level.bodies[id];
        if body.shape.len() > 1 {
            Some(Shape::Square)
        } else if look.colour.is_none() && is_picture(label) {
            None
        } else if body.group.is_some() {
            Some(Shape::Square)
        } else if self.has_signs {
            Some(Shape::Ring)
        } else {
            Some(Shape::Disc)
        }
    }
}

/// The sides on which a cell of a shape touches another of its cells.
pub fn joins(lattice: Lattice, shape: &[Cell], cell: Cell) -> Sides {
    let has_neighbour = |side| shape.contains(&(cell + lattice.offset(side)));
    lattice.compass().iter().filter(|&side| has_neighbour(side)).collect()
}

/// Whether a label is one emoji.
fn is_picture(label: &str) -> bool {
    label.graphemes(true).count() == 1
        && label.width() == 2
        && !label.starts_with(char::is_alphanumeric)
}
