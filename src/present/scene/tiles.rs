//! What each tile looks like.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::names::{spaced, value_in_words};
use super::palette;
use super::symbols::Symbols;
use crate::language::model::{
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
    open_tiles: usize,
    /// By tag, for those that some tile has.
    carriers: HashMap<usize, Carriers>,
}

/// The tiles that have one tag.
#[derive(Default)]
struct Carriers {
    open_tiles: usize,
    /// Of those that hold nothing: the first one's symbol, and whether any has another.
    symbol: Option<Symbol>,
    has_other_symbols: bool,
}

impl<'l> Tiles<'l> {
    pub fn new(level: &'l Level) -> Self {
        let board = &level.board;
        let mut carriers: HashMap<usize, Carriers> = HashMap::default();
        for tile in &board.tiles {
            for tag in board.traits_of(tile).tags() {
                let own = carriers.entry(tag).or_default();
                own.open_tiles += usize::from(!tile.wall);
                if !tile.holds {
                    own.has_other_symbols |= *own.symbol.get_or_insert(tile.symbol) != tile.symbol;
                }
            }
        }
        let open_tiles = board.tiles.iter().filter(|tile| !tile.wall).count();
        Self { level, figures: vec![OnceCell::new(); board.tiles.len()], open_tiles, carriers }
    }

    /// Whether some open tile lacks a tag.
    pub fn is_rare(&self, tag: usize) -> bool {
        self.carriers.get(&tag).map_or(0, |own| own.open_tiles) < self.open_tiles
    }

    /// Whether one symbol alone has a tag.
    fn is_alone(&self, tag: usize) -> bool {
        self.carriers.get(&tag).is_none_or(|own| !own.has_other_symbols)
    }

    pub fn figure(&self, number: usize, symbols: &Symbols) -> &TileFigure {
        self.figures[number].get_or_init(|| self.work_out(number, symbols).into())
    }

    fn work_out(&self, number: usize, symbols: &Symbols) -> TileFigure {
        let board = &self.level.board;
        let tile = &board.tiles[number];
        let mut look = self.look(number, symbols);
        let traits = board.traits_of(tile);
        let named_colour = |tag: usize| palette::named(&self.level.rules.tags[tag].text);
        look.colour = look.colour.or_else(|| traits.tags().find_map(named_colour));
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
        let board = &self.level.board;
        let looks = &self.level.rules.looks;
        if looks.lines().is_empty() {
            return Look::default();
        }
        let tile = &board.tiles[number];
        let bare = match tile.holds {
            true if symbols.is_holder(tile.symbol) => symbols.twin(number, 0),
            true => None,
            false => Some(number),
        };
        let traits = board.traits_of(tile);
        let named = traits
            .tags()
            .map(Subject::Tag)
            .chain(values(traits).map(Subject::EnumValue));
        looks.of_all(bare.map(|bare| board.tiles[bare].symbol), named)
    }

    /// Whether a tile's symbol says something that its drawing does not.
    fn is_telling(&self, tile: &Tile) -> bool {
        let level = self.level;
        let board = &self.level.board;
        let has_passages = !board.lattice().headings().iter().all(|side| tile.doors.has(side));
        let is_word = tile.symbol.to_string().chars().all(char::is_alphanumeric);
        let is_stairs = board.lacks_a_door(tile) && tile.doors.iter().any(Dir::is_vertical);
        !(has_passages || is_stairs || [Symbol::BLANK, '.'.into()].contains(&tile.symbol))
            && (!board.traits_of(tile).is_empty()
                || !tile.wall && (is_word || level.rules.assigns_symbols))
    }

    /// By the first tag that is no attribute and that not every open tile has; or by an enum's value.
    fn tint(&self, traits: &Traits) -> Option<Colour> {
        let tag = traits
            .tags()
            .find(|&tag| traits.attribute(tag).is_none() && self.is_rare(tag));
        let value = values(traits).find_map(|value| match value {
            Scalar::Enum(kind, value) => Some(palette::of_value(self.level, kind, value)),
            _ => None,
        });
        value.or(tag.map(palette::nth))
    }

    /// "wall", "key a", "heat 3": for someone who cannot see it.
    pub fn name(&self, number: usize, symbols: &Symbols) -> String {
        let level = self.level;
        let figure = self.figure(number, symbols);
        let tile = &level.board.tiles[number];
        let traits = level.board.traits_of(tile);
        let tags = traits.tags().map(|tag| (tag, &level.rules.tags[tag]));
        let tag = |(tag, name): (usize, &crate::language::model::Name)| match traits.attribute(tag)
        {
            Some(value) if matches!(value.members().next(), Some(Scalar::Dir(_)) | None) => None,
            Some(value) => Some(format!("{} {}", spaced(&name.text), value_in_words(level, value))),
            None => Some(spaced(&name.text)),
        };
        let mut words: Vec<String> = tags.filter_map(tag).collect();
        words.extend(tile.wall.then(|| "wall".into()));
        let needs_symbol =
            (figure.paint.is_some() || figure.emblem.is_some() || !figure.label.is_empty())
                && !symbols.is_holder(tile.symbol)
                && !traits.tags().any(|tag| self.is_alone(tag))
                && !words.iter().any(|word| word.ends_with(&format!(" {}", tile.symbol)));
        words.extend(needs_symbol.then(|| tile.symbol.to_string()));
        if words.is_empty() { "floor".into() } else { words.join(" ") }
    }
}

fn values(traits: &Traits) -> impl Iterator<Item = Scalar> {
    traits.values().flat_map(Value::members)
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
