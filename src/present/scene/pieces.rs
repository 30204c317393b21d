//! What each piece looks like.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::looks::{LookReader, are_live};
use super::names::{noun, piece_label, spaced};
use super::palette::{self, ColourPicker, PLAYER};
use super::symbols::Symbols;
use crate::language::model::{
    BodyId, Cell, Colour, It, Lattice, Level, Look, LookLine, Scalar, Shape, Sides, State, Subject,
    Symbol,
};

/// The appearance of one piece, with every choice made that its author left open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceFigure {
    /// What a player calls it: "box", "car B".
    pub name: String,
    /// This is `None` if it has a sprite, or if the label is a picture by itself.
    pub shape: Option<Shape>,
    pub colour: Colour,
    pub label: String,
    /// Whether the label may be another in another state.
    pub has_live_label: bool,
    /// Whether its heading is shown.
    pub has_nose: bool,
    /// What the author did choose.
    pub look: Look,
}

impl PieceFigure {
    /// Whether it is drawn round its cell and not on it, so as to leave the cell's sign in view. A
    /// piece is a ring by default only for that purpose.
    pub fn is_frame(&self) -> bool {
        self.shape == Some(Shape::Ring) && self.look.shape.is_none()
    }
}

/// How one piece is drawn, under any look that it may come to have.
pub struct PieceDesign<'l> {
    /// The lines of its looks, with the weakest first.
    pub lines: Vec<&'l LookLine>,
    /// Its figure where no look that reads the state has a say.
    pub figure: Arc<PieceFigure>,
    defaults: PieceDefaults,
}

/// What is drawn of a piece where its look leaves the choice open.
struct PieceDefaults {
    name: String,
    shape: Shape,
    colour: Colour,
    label: String,
    has_nose: bool,
    has_live_label: bool,
    is_joined: bool,
}

impl PieceDefaults {
    fn under(&self, look: Look) -> PieceFigure {
        let label = match &look.label {
            Some(label) => label.to_string(),
            None if look.sprite.is_some() => String::new(),
            None => self.label.clone(),
        };
        let is_bare = !self.is_joined && look.colour.is_none() && is_picture(&label);
        let shape = look.shape.or((!is_bare).then_some(self.shape));
        PieceFigure {
            name: self.name.clone(),
            shape: shape.filter(|_| look.sprite.is_none()),
            colour: look.main_colour().unwrap_or(self.colour),
            label,
            has_live_label: self.has_live_label,
            has_nose: self.has_nose,
            look,
        }
    }
}

impl PieceDesign<'_> {
    /// Whether its figure may differ from state to state.
    pub fn is_live(&self) -> bool {
        are_live(&self.lines)
    }

    /// Its figure in a state. `body` is the piece that this design is for.
    pub fn figure_in(&self, reader: &LookReader, state: &State, body: BodyId) -> Arc<PieceFigure> {
        if !self.is_live() || state.find(body).is_none() {
            return self.figure.clone();
        }
        let look = reader.look(&self.lines, state, Some(Scalar::Piece(body, 0)));
        self.defaults.under(look).into()
    }
}

/// The design of each piece, indexed like `Level::bodies`.
pub fn designs<'l>(
    level: &'l Level,
    symbols: &Symbols,
    picker: &mut ColourPicker,
) -> Vec<PieceDesign<'l>> {
    let mut designer = PieceDesigner::new(level, symbols, picker);
    let mut designs = Vec::new();
    for id in 0..level.bodies.len() {
        let lines = lines_of(level, id, &designer.tile_symbols);
        let look = Look::unconditional(&lines);
        let defaults = designer.defaults(id, &look, &lines);
        designs.push(PieceDesign { lines, figure: defaults.under(look).into(), defaults });
    }
    designs
}

/// A symbol's look wins over a piece's, and a piece's over its group's.
fn lines_of<'l>(level: &'l Level, id: BodyId, tile_symbols: &HashSet<Symbol>) -> Vec<&'l LookLine> {
    let looks = &level.rules.looks;
    let body = &level.bodies[id];
    let mut lines = looks.about(None, body.group.map(Subject::Group));
    lines.extend(looks.about(None, [Subject::Piece(id)]));
    if !tile_symbols.contains(&body.name) {
        lines.extend(looks.about(Some(body.name), []));
    }
    lines.retain(|line| line.it != Some(It::Cell));
    lines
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

    fn defaults(&mut self, id: BodyId, look: &Look, lines: &[&LookLine]) -> PieceDefaults {
        let body = &self.level.bodies[id];
        let shows_symbol = self.symbols.has_own_name(id) && !self.has_signs;
        PieceDefaults {
            name: self.name(id),
            shape: self.default_shape(id),
            colour: look.main_colour().unwrap_or_else(|| self.default_colour(id)),
            label: if shows_symbol { body.name.to_string() } else { String::new() },
            has_nose: self.level.heading_matters(id),
            has_live_label: lines.iter().any(|line| {
                line.label.is_some() || line.when.is_some() && line.look.label.is_some()
            }),
            is_joined: body.shape.len() > 1,
        }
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

    fn default_shape(&self, id: BodyId) -> Shape {
        let body = &self.level.bodies[id];
        if body.shape.len() > 1 || body.group.is_some() {
            Shape::Square
        } else if self.has_signs {
            Shape::Ring
        } else {
            Shape::Disc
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
