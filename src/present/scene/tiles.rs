//! Chooses what each tile looks like.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::looks::are_live;
use super::names::{spaced, value_in_words};
use super::palette::{self, ColourPicker};
use super::symbol_colours::symbol_colours;
use super::symbols::Symbols;
use super::tile_figure::{Emblem, Ground, TileFigure};
use crate::language::model::{
    Colour, Dir, It, Level, Look, LookLine, Scalar, Shape, Sides, Subject, Symbol, Tile, Traits,
    Value,
};

/// The figures of a level's tiles. A level may have very many tiles, so each figure is worked out
/// when it is first needed.
pub struct TileFigures<'l> {
    level: &'l Level,
    designs: Vec<OnceCell<Box<TileDesign>>>,
    symbol_colours: HashMap<Symbol, Colour>,
    /// How many tiles are not walls.
    open_tiles: usize,
    /// This has an entry for each tag that some tile has.
    carriers: HashMap<usize, Carriers>,
}

/// What is the same for one tile in every state.
#[derive(Clone)]
struct TileDesign {
    /// Its figure where it is open, and no look that reads the state has a say.
    figure: TileFigure,
    is_live: bool,
}

/// What is known of the tiles that have one tag.
#[derive(Default)]
struct Carriers {
    /// How many of them are not walls.
    open_tiles: usize,
    /// The symbol of the first of them that holds no piece.
    symbol: Option<Symbol>,
    /// Whether a later one that holds no piece has another symbol.
    has_other_symbols: bool,
}

impl<'l> TileFigures<'l> {
    pub fn new(level: &'l Level, symbols: &Symbols, picker: &mut ColourPicker) -> Self {
        let board = &level.board;
        let mut carriers: HashMap<usize, Carriers> = HashMap::default();
        for tile in &board.tiles {
            for tag in board.traits_of(tile).tags() {
                let of_tag = carriers.entry(tag).or_default();
                if !tile.wall {
                    of_tag.open_tiles += 1;
                }
                if !tile.holds {
                    let first = *of_tag.symbol.get_or_insert(tile.symbol);
                    of_tag.has_other_symbols |= first != tile.symbol;
                }
            }
        }
        let open_tiles = board.tiles.iter().filter(|tile| !tile.wall).count();
        let lettered = board.tiles.iter().filter(|tile| {
            !tile.wall && is_telling(level, tile) && !symbols.is_holder(tile.symbol)
        });
        Self {
            level,
            designs: vec![OnceCell::new(); board.tiles.len()],
            symbol_colours: symbol_colours(level, lettered, picker),
            open_tiles,
            carriers,
        }
    }

    /// Whether some open tile lacks this tag.
    pub fn is_rare(&self, tag: usize) -> bool {
        self.carriers.get(&tag).map_or(0, |carriers| carriers.open_tiles) < self.open_tiles
    }

    /// Whether one symbol alone has this tag.
    fn has_one_symbol(&self, tag: usize) -> bool {
        self.carriers
            .get(&tag)
            .is_none_or(|carriers| !carriers.has_other_symbols)
    }

    fn design(&self, number: usize, symbols: &Symbols) -> &TileDesign {
        self.designs[number].get_or_init(|| {
            let board = &self.level.board;
            let lines = self.lines(number, symbols);
            let figure = self.under(Look::unconditional(&lines), number, symbols);
            let is_live = are_live(&lines) || board.gate_of(&board.tiles[number]).is_some();
            TileDesign { figure, is_live }.into()
        })
    }

    /// A tile's figure where it is open, and no look that reads the state has a say.
    pub fn figure(&self, number: usize, symbols: &Symbols) -> &TileFigure {
        &self.design(number, symbols).figure
    }

    /// Whether a tile's figure may differ from cell to cell, or from state to state.
    pub fn is_live(&self, number: usize, symbols: &Symbols) -> bool {
        self.design(number, symbols).is_live
    }

    /// Whether a symbol is coloured so as to tell it from others like it.
    pub fn has_own_colour(&self, symbol: Symbol) -> bool {
        self.symbol_colours.contains_key(&symbol)
    }

    /// The colour of a tile whose look gives none.
    fn implied_colour(&self, look: &Look, tile: &Tile) -> Option<Colour> {
        let traits = self.level.board.traits_of(tile);
        let named_colour = |tag: usize| palette::named(&self.level.rules.tags[tag].text);
        let of_symbol = self.symbol_colours.get(&tile.symbol).copied();
        let unnamed = match look.label.as_deref() {
            None => of_symbol,
            _ if look.shape.is_some() => of_symbol,
            // An empty label is meant to make tiles look alike.
            Some("") => None,
            // One label for all values of an attribute, such as a key, must not hide which it is.
            Some(_) => self.colour_of_value(traits).map(Colour::paler),
        };
        traits.tags().find_map(named_colour).or(unnamed)
    }

    /// A tile's figure under some look.
    pub fn under(&self, mut look: Look, number: usize, symbols: &Symbols) -> TileFigure {
        let tile = &self.level.board.tiles[number];
        let traits = self.level.board.traits_of(tile);
        if look.main_colour().is_none() {
            look.colour = self.implied_colour(&look, tile);
        }
        // A place in a graph of links has no square of its own, so its sprite stands on its shape.
        if look.sprite.is_some() && self.level.links.all.is_empty() {
            look.shape = None;
        }
        let emblem_shape = look.shape.filter(|&shape| shape != Shape::Fill);

        let is_blank = tile.wall && tile.symbol == Symbol::BLANK && !look.is_given();
        let ground = if look.is_hidden || is_blank {
            Ground::Void
        } else if tile.wall && emblem_shape.is_none() && look.sprite.is_none() {
            Ground::Wall
        } else {
            Ground::Floor
        };

        // The author's label or sprite replaces both the arrows and the symbol.
        let is_drawn_over = look.label.is_some() || look.sprite.is_some();
        let pointers = if is_drawn_over { Sides::NONE } else { pointers(traits) };
        let shows_symbol = is_telling(self.level, tile)
            && !is_drawn_over
            && !symbols.is_holder(tile.symbol)
            && !repeats_pointer(tile.symbol, pointers);
        let label = match &look.label {
            Some(label) if !look.is_hidden => label.to_string(),
            None if !look.is_hidden && shows_symbol => tile.symbol.to_string(),
            _ => String::new(),
        };

        let mut figure = TileFigure {
            ground,
            paint: None,
            tint: None,
            emblem: None,
            sprite: None,
            is_barred: false,
            label,
            is_labelled: look.label.is_some(),
            pointers: Sides::NONE,
        };
        if ground == Ground::Void {
            return figure;
        }
        figure.pointers = pointers;
        figure.sprite = look.sprite.clone();
        let tint = self.tint(traits);
        if !look.is_given() {
            figure.tint = tint;
        }
        let colour = look.colour.or(tint).unwrap_or_else(|| palette::nth(number));
        if let Some(shape) = emblem_shape {
            figure.emblem = Some(Emblem { shape, colour });
        } else if look.colour.is_some() || look.shape.is_some() {
            figure.paint = Some(colour);
        }
        figure
    }

    /// The lines of a tile's looks, by its symbol, its tags and their values.
    pub fn lines(&self, number: usize, symbols: &Symbols) -> Vec<&'l LookLine> {
        let board = &self.level.board;
        let looks = &self.level.rules.looks;
        if looks.lines().is_empty() {
            return Vec::new();
        }
        // The look of a symbol that holds a piece is the piece's, so the cell looks like its twin.
        let tile = &board.tiles[number];
        let bare = if !tile.holds {
            Some(number)
        } else if symbols.is_holder(tile.symbol) {
            symbols.twin(number, 0)
        } else {
            None
        };
        let traits = board.traits_of(tile);
        let tags = traits.tags().map(Subject::Tag);
        let values = attribute_values(traits).map(Subject::EnumValue);
        let mut lines = looks.about(bare.map(|bare| board.tiles[bare].symbol), tags.chain(values));
        lines.retain(|line| line.it != Some(It::Piece));
        lines
    }

    /// The colour of a tile's first enum value.
    fn colour_of_value(&self, traits: &Traits) -> Option<Colour> {
        attribute_values(traits).find_map(|value| match value {
            Scalar::Enum(enum_id, value) => Some(palette::of_value(self.level, enum_id, value)),
            _ => None,
        })
    }

    /// That colour; or else that of its first rare tag with no value.
    fn tint(&self, traits: &Traits) -> Option<Colour> {
        let is_rare_flag = |&tag: &usize| traits.attribute(tag).is_none() && self.is_rare(tag);
        self.colour_of_value(traits)
            .or_else(|| traits.tags().find(is_rare_flag).map(palette::nth))
    }

    /// A tile in words, for someone who cannot see it: "wall", "key a", "heat 3".
    pub fn name(&self, number: usize, symbols: &Symbols) -> String {
        let level = self.level;
        let tile = &level.board.tiles[number];
        let traits = level.board.traits_of(tile);
        let mut words = Vec::new();
        for tag in traits.tags() {
            let name = spaced(&level.rules.tags[tag].text);
            match traits.attribute(tag) {
                // Directions are told as arrows, which turn with the tile.
                Some(value) if matches!(value.members().next(), Some(Scalar::Dir(_)) | None) => {}
                Some(value) => words.push(format!("{name} {}", value_in_words(level, value))),
                None => words.push(name),
            }
        }
        if tile.wall {
            words.push("wall".into());
        }

        // The symbol is added where the eye can tell tiles apart but these words cannot.
        let figure = self.figure(number, symbols);
        let is_marked = figure.sprite.is_some()
            || figure.paint.is_some()
            || figure.emblem.is_some()
            || !figure.label.is_empty();
        let is_told_apart = traits.tags().any(|tag| self.has_one_symbol(tag))
            || words.iter().any(|word| word.ends_with(&format!(" {}", tile.symbol)));
        if is_marked && !is_told_apart && !symbols.is_holder(tile.symbol) {
            words.push(tile.symbol.to_string());
        }
        if words.is_empty() { "floor".into() } else { words.join(" ") }
    }
}

/// Whether a tile's symbol says something that its drawing does not.
fn is_telling(level: &Level, tile: &Tile) -> bool {
    let board = &level.board;
    let has_passages = !board.lattice().headings().iter().all(|side| tile.doors.has(side));
    let is_stairs = board.lacks_a_door(tile) && tile.doors.iter().any(Dir::is_vertical);
    let is_plain = [Symbol::BLANK, '.'.into()].contains(&tile.symbol);
    if has_passages || is_stairs || is_plain {
        return false;
    }
    if !board.traits_of(tile).is_empty() {
        return true;
    }
    let is_word = tile.symbol.to_string().chars().all(char::is_alphanumeric);
    !tile.wall && (is_word || level.rules.assigns_symbols)
}

/// The values of a tile's attributes, with each set taken apart.
fn attribute_values(traits: &Traits) -> impl Iterator<Item = Scalar> {
    traits.values().flat_map(Value::members)
}

fn pointers(traits: &Traits) -> Sides {
    let mut pointers = Sides::NONE;
    for value in attribute_values(traits) {
        if let Scalar::Dir(dir) = value {
            pointers = pointers.with(dir);
        }
    }
    pointers
}

/// Whether a symbol is only a way to type an arrow that is drawn anyway.
fn repeats_pointer(symbol: Symbol, pointers: Sides) -> bool {
    let is_arrow = |char| "<>^v".contains(char) || ('←'..='⇿').contains(&char);
    pointers != Sides::NONE && symbol.as_char().is_some_and(is_arrow)
}
