//! The symbol that each colour stands for, by the rules' `tile` and `look` lines.
//!
//! This reads the syntax tree, since an image becomes a grid before the rules are checked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::language::check::Program;
use crate::language::model::{Colour, Symbol};
use crate::language::syntax::ast::{DeclKind, LookProp, LookTarget, Prop, PropKind, TileSymbols};
use crate::tools::import::collection::common::{Alphabet, numbers_of};

/// A range may span all of Unicode. This many of its symbols are more than any image tells apart.
const MOST_OF_A_RANGE: usize = 256;
/// Enough symbols of one colour to show why it is ambiguous.
const MOST_SHOWN: usize = 4;
const BLACK_AND_WHITE: [Colour; 2] = [Colour::hex(0x000000), Colour::hex(0xffffff)];

/// What the pixels of an image may stand for.
pub struct Legend {
    /// The first tile that is a wall.
    pub first_wall: Option<String>,
    /// The first tile that is never a wall and holds no piece.
    pub first_open: Option<String>,
    by_colour: HashMap<Colour, Vec<String>>,
}

/// What the rules say of one symbol.
#[derive(Default)]
struct DeclaredTile<'p> {
    /// How many other symbols were named before it.
    order: usize,
    /// The properties from all its `tile` lines.
    props: Vec<&'p Prop>,
    /// The colour of its own `look`.
    colour: Option<Colour>,
}

/// All that the rules say of symbols and of colours.
#[derive(Default)]
struct DeclaredLooks<'p> {
    tiles: BTreeMap<Symbol, DeclaredTile<'p>>,
    /// The colours of pieces, groups and tags.
    named_colours: HashMap<&'p str, Colour>,
}

impl Legend {
    pub fn of(program: &Program, alphabet: &Alphabet) -> Self {
        let declared = DeclaredLooks::of(program, alphabet);
        let mut tiles: Vec<(&Symbol, &DeclaredTile)> = declared.tiles.iter().collect();
        tiles.sort_by_key(|(_, tile)| tile.order);
        let first = |is_wanted: fn(&DeclaredTile) -> bool| {
            let (symbol, _) = tiles.iter().find(|(_, tile)| is_wanted(tile))?;
            Some(symbol.to_string())
        };

        let mut claims: HashMap<Colour, Vec<(&Symbol, &DeclaredTile)>> = HashMap::default();
        for &(symbol, tile) in &tiles {
            if let Some(colour) = tile.colour.or_else(|| declared.borrowed_colour(tile)) {
                claims.entry(colour).or_default().push((symbol, tile));
            }
        }
        let mut by_colour = HashMap::default();
        for (colour, mut claimants) in claims {
            // A symbol's own look wins over one that it has from a piece or a tag.
            if claimants.iter().any(|(_, tile)| tile.colour.is_some()) {
                claimants.retain(|(_, tile)| tile.colour.is_some());
            }
            claimants.dedup_by(|(_, later), (_, earlier)| later.is_synonym_of(earlier));
            let shown = claimants.iter().take(MOST_SHOWN);
            by_colour.insert(colour, shown.map(|(symbol, _)| symbol.to_string()).collect());
        }
        Self {
            first_wall: first(|tile| tile.is_wall()),
            first_open: first(|tile| !tile.may_be_wall() && tile.held().next().is_none()),
            by_colour,
        }
    }

    /// The symbols that look like this. Only one is an answer.
    pub fn with_colour(&self, colour: Colour) -> &[String] {
        self.by_colour.get(&colour).map_or(&[], Vec::as_slice)
    }
}

impl<'p> DeclaredTile<'p> {
    fn is_wall(&self) -> bool {
        self.props.iter().any(|prop| matches!(prop.kind, PropKind::Wall))
    }

    fn may_be_wall(&self) -> bool {
        self.props
            .iter()
            .any(|prop| matches!(prop.kind, PropKind::Wall | PropKind::WallIf(_)))
    }

    /// The names of the pieces and groups that it holds.
    fn held(&self) -> impl Iterator<Item = &'p str> {
        self.props.iter().filter_map(|prop| match &prop.kind {
            PropKind::Holds { name, .. } => Some(name.text.as_str()),
            _ => None,
        })
    }

    /// The names of its tags and attributes.
    fn tags(&self) -> impl Iterator<Item = &'p str> {
        let names = self.props.iter().flat_map(|prop| match &prop.kind {
            PropKind::Is(names) => names.as_slice(),
            PropKind::Attribute { name, .. } => std::slice::from_ref(name),
            _ => &[],
        });
        names.map(|name| name.text.as_str())
    }

    /// Whether both are plain walls, or both plain ground, as `'#', '1' wall` makes them.
    fn is_synonym_of(&self, other: &DeclaredTile) -> bool {
        let mut props = self.props.iter().chain(&other.props);
        props.all(|prop| matches!(prop.kind, PropKind::Wall)) && self.is_wall() == other.is_wall()
    }
}

fn symbols_in(written: &TileSymbols) -> Vec<Symbol> {
    let numbers = numbers_of(written).into_iter().flatten();
    numbers.take(MOST_OF_A_RANGE).filter_map(Symbol::numbered).collect()
}

/// The colour that a property sets. One that does not exist is left for the checker to report.
fn colour_of(prop: &LookProp) -> Option<Colour> {
    let LookProp::Colour(word) = prop else { return None };
    let [red, green, blue, _] = csscolorparser::parse(&word.text).ok()?.to_rgba8();
    Some(Colour([red, green, blue]))
}

impl<'p> DeclaredLooks<'p> {
    fn of(program: &'p Program, alphabet: &Alphabet) -> Self {
        let mut declared = Self::default();
        let mut decls: Vec<_> = program.shared_decls().collect();
        for decl in decls.iter().map(|shared| shared.decl) {
            if let DeclKind::Tile { symbols, props } = &decl.kind {
                for symbol in symbols.iter().flat_map(symbols_in) {
                    declared.tile(symbol).props.extend(props);
                }
            }
        }

        // A file's look replaces that of a file which it uses.
        decls.sort_by_key(|shared| Reverse(shared.depth));
        for decl in decls.iter().map(|shared| shared.decl) {
            // A look with `when` is that of some states, and an image shows no state.
            if let DeclKind::Look { targets, when: None, props } = &decl.kind
                && let Some(colour) = props.iter().find_map(|prop| colour_of(&prop.value))
            {
                for target in targets {
                    declared.set_colour(target, colour, alphabet);
                }
            }
        }
        declared
    }

    fn tile(&mut self, symbol: Symbol) -> &mut DeclaredTile<'p> {
        let order = self.tiles.len();
        self.tiles
            .entry(symbol)
            .or_insert(DeclaredTile { order, ..DeclaredTile::default() })
    }

    fn set_colour(&mut self, target: &'p LookTarget, colour: Colour, alphabet: &Alphabet) {
        match target {
            LookTarget::Name(name) => {
                self.named_colours.insert(&name.text, colour);
            }
            LookTarget::Symbols(symbols) => {
                for symbol in symbols_in(symbols) {
                    if alphabet.accepts(&symbol.to_string()) {
                        self.tile(symbol).colour = Some(colour);
                    }
                }
            }
        }
    }

    /// The colour of a piece that the tile holds, or else of one of its tags. Black and white are
    /// never borrowed, so that a plain image of walls stays one under rules that draw their holes
    /// black.
    fn borrowed_colour(&self, tile: &DeclaredTile) -> Option<Colour> {
        let mut names = tile.held().chain(tile.tags());
        let colour = names.find_map(|name| self.named_colours.get(name))?;
        (!BLACK_AND_WHITE.contains(colour)).then_some(*colour)
    }
}
