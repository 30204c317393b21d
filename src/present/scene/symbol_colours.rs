//! A colour for each symbol that the rules tell from others like it, where no look does that.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::palette::ColourPicker;
use crate::language::model::{Colour, Expr, ExprKind, Level, Node, Scalar, Symbol, Tile, Value};

/// `tiles` are those that show their symbols. Symbols with different tags differ in their tints
/// already, so only those that share their tags get colours.
pub fn symbol_colours<'l>(
    level: &'l Level,
    tiles: impl Iterator<Item = &'l Tile>,
    picker: &mut ColourPicker,
) -> HashMap<Symbol, Colour> {
    let reads_symbols = reads_symbols(level);
    let mut by_tags: BTreeMap<Vec<usize>, BTreeSet<Symbol>> = BTreeMap::new();
    for tile in tiles {
        let traits = level.board.traits_of(tile);
        let has_value =
            |test: fn(Scalar) -> bool| traits.values().flat_map(Value::members).any(test);
        // An enum's value has a colour of its own, and a direction has an arrow.
        let is_shown = has_value(|value| matches!(value, Scalar::Enum(..) | Scalar::Dir(_)));
        let is_told = has_value(|value| matches!(value, Scalar::Symbol(_) | Scalar::Int(_)));
        if !is_shown && (reads_symbols || is_told) {
            by_tags
                .entry(traits.tags().collect())
                .or_default()
                .insert(tile.symbol);
        }
    }
    let rivals = by_tags.into_values().filter(|symbols| symbols.len() > 1);
    let symbols: BTreeSet<Symbol> = rivals.flatten().collect();

    // A capital often belongs with its small letter, as a door with its key, and so shares its hue.
    let small_letter = |symbol: Symbol| {
        let small = Symbol::from(symbol.as_char()?.to_ascii_lowercase());
        (small != symbol && symbols.contains(&small)).then_some(small)
    };
    let mut colours = HashMap::default();
    for &symbol in symbols.iter().filter(|&&symbol| small_letter(symbol).is_none()) {
        colours.insert(symbol, picker.fresh());
    }
    for &symbol in &symbols {
        if let Some(small) = small_letter(symbol) {
            colours.insert(symbol, colours[&small].darker());
        }
    }
    // Tiles that stay put are the ground for pieces and routes, which strong colours would drown.
    if !level.rules.assigns_symbols {
        for colour in colours.values_mut() {
            *colour = colour.paler();
        }
    }
    colours
}

fn reads_symbols(level: &Level) -> bool {
    let is_reading =
        |node: Node| matches!(node, Node::Expr(Expr { kind: ExprKind::SymbolAt(_), .. }));
    let mut reads = level.goal.picture().is_some_and(|picture| !picture.tiles.is_empty());
    level.rules.walk(&mut |node| reads |= is_reading(node));
    if let Some(goal) = level.goal.expr() {
        Node::Expr(goal).walk(&mut |node| reads |= is_reading(node));
    }
    reads
}
