//! What each tile looks like.

use std::cell::OnceCell;

use super::names::{spaced, value_in_words};
use super::palette;
use super::symbols::Symbols;
use crate::model::{
    Colour, Dir, Level, Look, Scalar, Shape, Sides, Subject, Symbol, Tile, Traits, Value,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// Nothing is drawn.
    Void,
    Floor,
    Wall,
}

/// Tiles with equal figures, doors and turn lists cannot be told apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileFigure {
    pub ground: Ground,
    /// The author's colour for the whole cell.
    pub paint: Option<Colour>,
    /// Without one, a hue that hints at its tag.
    pub tint: Option<Colour>,
    /// A shape that stands on the ground.
    pub emblem: Option<(Shape, Colour)>,
    pub label: String,
    /// Whether that is the author's, and not the symbol.
    pub is_labelled: bool,
    /// The directions that its attributes name, before it turns.
    pub pointers: Sides,
}

/// A level's figures, each worked out when it is first needed.
pub struct Tiles<'l> {
    level: &'l Level,
    figures: Vec<OnceCell<Box<TileFigure>>>,
    /// By tag: whether some open tile lacks it.
    pub is_rare: Vec<bool>,
    /// By tag: whether one symbol alone has it.
    is_alone: Vec<bool>,
}

impl<'l> Tiles<'l> {
    pub fn new(level: &'l Level) -> Self {
        let board = &level.board;
        let is_rare =
            |tag| board.tiles.iter().any(|tile| !tile.wall && !board.traits_of(tile).has(tag));
        let is_rare = (0..level.rules.tags.len()).map(is_rare).collect();
        let is_alone = |tag| {
            let mut tagged =
                board.tiles.iter().filter(|tile| !tile.holds && board.traits_of(tile).has(tag));
            tagged.next().is_none_or(|first| tagged.all(|tile| tile.symbol == first.symbol))
        };
        let is_alone = (0..level.rules.tags.len()).map(is_alone).collect();
        Self { level, figures: vec![OnceCell::new(); board.tiles.len()], is_rare, is_alone }
    }

    pub fn figure(&self, number: usize, symbols: &Symbols) -> &TileFigure {
        self.figures[number].get_or_init(|| self.work_out(number, symbols).into())
    }

    fn work_out(&self, number: usize, symbols: &Symbols) -> TileFigure {
        let board = &self.level.board;
        let (tile, mut look) = (&board.tiles[number], self.look(number, symbols));
        let traits = board.traits_of(tile);
        let mut tags = self.level.rules.tags.iter().enumerate().filter(|(tag, _)| traits.has(*tag));
        look.colour = look.colour.or_else(|| tags.find_map(|(_, name)| palette::named(&name.text)));
        let tint = self.tint(traits);
        let shape = look.shape.filter(|&shape| shape != Shape::Fill);
        let colour = look.colour.or(tint).unwrap_or_else(|| palette::nth(number));
        let ground = match tile.wall {
            _ if look.is_hidden => Ground::Void,
            true if tile.symbol == Symbol::BLANK && !look.is_given() => Ground::Void,
            true if shape.is_none() => Ground::Wall,
            _ => Ground::Floor,
        };
        let pointers = if look.label.is_some() { Sides::NONE } else { pointers(traits) };
        let is_telling = self.is_telling(tile) && !symbols.is_holder(tile.symbol);
        let label = match &look.label {
            _ if look.is_hidden => String::new(),
            Some(label) => label.to_string(),
            None if is_telling && !repeats_pointer(tile.symbol, pointers) => {
                tile.symbol.to_string()
            }
            None => String::new(),
        };
        let is_filled = shape.is_none() && (look.colour.is_some() || look.shape.is_some());
        let is_shown = ground != Ground::Void;
        TileFigure {
            ground,
            paint: Some(colour).filter(|_| is_filled && is_shown),
            tint: tint.filter(|_| !look.is_given() && is_shown),
            emblem: shape.filter(|_| is_shown).map(|shape| (shape, colour)),
            label,
            is_labelled: look.label.is_some(),
            pointers: if is_shown { pointers } else { Sides::NONE },
        }
    }

    /// The look of a symbol that holds something is the piece's, so its cell looks like its twin.
    fn look(&self, number: usize, symbols: &Symbols) -> Look {
        let (board, looks) = (&self.level.board, &self.level.rules.looks);
        if looks.0.is_empty() {
            return Look::default();
        }
        let tile = &board.tiles[number];
        let bare = match tile.holds {
            true if symbols.is_holder(tile.symbol) => symbols.twin(number, 0),
            true => None,
            false => Some(number),
        };
        let traits = board.traits_of(tile);
        looks.matching(|subject| match *subject {
            Subject::Tag(tag) => traits.has(tag),
            Subject::EnumValue(value) => values(traits).any(|own| own == value),
            _ => bare.is_some_and(|bare| subject.has_symbol(board.tiles[bare].symbol)),
        })
    }

    /// Whether a tile's symbol says something that its drawing does not.
    fn is_telling(&self, tile: &Tile) -> bool {
        let (level, board) = (self.level, &self.level.board);
        let has_passages = !board.lattice().headings().iter().all(|side| tile.doors.has(side));
        let is_word = tile.symbol.to_string().chars().all(char::is_alphanumeric);
        let is_stairs = board.lacks_a_door(tile) && tile.doors.iter().any(Dir::is_vertical);
        !(has_passages || is_stairs || [Symbol::BLANK, '.'.into()].contains(&tile.symbol))
            && (board.traits_of(tile).tags.contains(&true)
                || !tile.wall && (is_word || level.rules.assigns_symbols))
    }

    /// By the first tag that is no attribute and that not every open tile has; or by an enum's value.
    fn tint(&self, traits: &Traits) -> Option<Colour> {
        let is_flag = |&tag: &usize| traits.has(tag) && traits.attribute(tag).is_none();
        let tag = (0..self.is_rare.len()).filter(is_flag).find(|&tag| self.is_rare[tag]);
        let value = values(traits).find_map(|value| match value {
            Scalar::Enum(kind, value) => Some(palette::of_value(self.level, kind, value)),
            _ => None,
        });
        value.or(tag.map(palette::nth))
    }

    /// "wall", "key a", "heat 3": for someone who cannot see it.
    pub fn name(&self, number: usize, symbols: &Symbols) -> String {
        let (level, figure) = (self.level, self.figure(number, symbols));
        let tile = &level.board.tiles[number];
        let traits = level.board.traits_of(tile);
        let tags = level.rules.tags.iter().enumerate().filter(|(tag, _)| traits.has(*tag));
        let tag = |(tag, name): (usize, &crate::model::Name)| match traits.attribute(tag) {
            Some(value) if matches!(value.members().next(), Some(Scalar::Dir(_)) | None) => None,
            Some(value) => Some(format!("{} {}", spaced(&name.text), value_in_words(level, value))),
            None => Some(spaced(&name.text)),
        };
        let mut words: Vec<String> = tags.filter_map(tag).collect();
        words.extend(tile.wall.then(|| "wall".into()));
        let needs_symbol =
            (figure.paint.is_some() || figure.emblem.is_some() || !figure.label.is_empty())
                && !symbols.is_holder(tile.symbol)
                && !(0..level.rules.tags.len()).any(|tag| traits.has(tag) && self.is_alone[tag])
                && !words.iter().any(|word| word.ends_with(&format!(" {}", tile.symbol)));
        words.extend(needs_symbol.then(|| tile.symbol.to_string()));
        if words.is_empty() { "floor".into() } else { words.join(" ") }
    }
}

fn values(traits: &Traits) -> impl Iterator<Item = Scalar> {
    traits.attributes.iter().flatten().flat_map(Value::members)
}

fn pointers(traits: &Traits) -> Sides {
    values(traits)
        .filter_map(|value| if let Scalar::Dir(dir) = value { Some(dir) } else { None })
        .collect()
}

/// Whether a symbol is only a way to type an arrow.
fn repeats_pointer(symbol: Symbol, pointers: Sides) -> bool {
    let is_arrow = |char| "<>^v".contains(char) || ('←'..='⇿').contains(&char);
    pointers != Sides::NONE && symbol.as_char().is_some_and(is_arrow)
}
