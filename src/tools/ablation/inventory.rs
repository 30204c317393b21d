//! Lists the ingredients of which it is worth asking what they contribute.

use fixedbitset::FixedBitSet;

use super::ingredient::Ingredient;
use crate::language::model::{
    BodyId, ExprKind, Level, Node, Route, Scalar, Symbol, SymbolKind, SymbolKinds, TileSet, Type,
};

/// A level with more kinds of tile is a picture, or has words for cells. The rest are not listed.
const MOST_TILE_KINDS: usize = 64;

/// What the rules and the goal say of tiles.
struct TileMentions {
    tags: FixedBitSet,
    /// The symbols that they write out.
    symbols: Vec<Symbol>,
}

/// The groups, named pieces, tags and kinds of tile that a level has, in that order.
pub fn things(level: &Level) -> Vec<Ingredient> {
    let kinds = level.symbol_kinds();
    let mentions = TileMentions::of(level);
    let tags = tags(level, &kinds, &mentions);

    let has_members = |&group: &usize| unnamed_members(level, group).next().is_some();
    let groups = (0..level.rules.groups.len()).filter(has_members);
    let mut things: Vec<Ingredient> = groups.map(Ingredient::Group).collect();
    things.extend((1..level.rules.pieces.len()).map(Ingredient::Piece));
    things.extend(tags.ones().map(Ingredient::Tag));
    for symbols in tile_kinds(&kinds, &mentions) {
        // To take away all the tiles of a tag is to take away the tag.
        let mut own_tags = kinds.get(symbols[0]).into_iter().flat_map(|kind| kind.traits.tags());
        if !own_tags.any(|tag| tags.contains(tag) && kinds.having_only(tag) == symbols) {
            things.push(Ingredient::Tiles(symbols));
        }
    }
    things
}

/// Those of its `things` that a level may be said to need.
pub fn groups_and_tags(level: &Level) -> Vec<Ingredient> {
    let mut things = things(level);
    things.retain(|thing| matches!(thing, Ingredient::Group(_) | Ingredient::Tag(_)));
    things
}

/// The names of the groups and tags that a level has, and of which a variant of it has nothing.
pub fn lost_names(original: &Level, variant: &Level) -> Vec<String> {
    let left = groups_and_tags(variant);
    let lost = groups_and_tags(original)
        .into_iter()
        .filter(|thing| !left.contains(thing));
    lost.map(|thing| thing.name(original)).collect()
}

/// The members of each group that has several. Those that `route` never chooses come first, since
/// they are the likeliest to be idle.
pub fn members(level: &Level, route: &Route) -> Vec<Ingredient> {
    let mut chosen = FixedBitSet::with_capacity(level.bodies.len());
    chosen.extend(route.distinct.iter().filter_map(|taken| taken.choice.piece()));
    let mut members = Vec::new();
    for is_chosen in [false, true] {
        for group in 0..level.rules.groups.len() {
            if unnamed_members(level, group).nth(1).is_some() {
                let some = unnamed_members(level, group).filter(|&id| chosen[id] == is_chosen);
                members.extend(some.map(Ingredient::Member));
            }
        }
    }
    members
}

/// The members that a group starts with, and that can be taken away one by one.
pub fn unnamed_members(level: &Level, group: usize) -> impl Iterator<Item = BodyId> {
    let members = level.members(group);
    members.filter(|&id| level.piece_name(id).is_none() && level.bodies[id].start.is_some())
}

/// The tags that some tile has. One that only gives a look to floor is left out.
fn tags(level: &Level, kinds: &SymbolKinds, mentions: &TileMentions) -> FixedBitSet {
    let board = &level.board;
    let mut tags = FixedBitSet::with_capacity(level.rules.tags.len());
    for (tile, cells) in board.tiles.iter().zip(board.tile_counts()) {
        // The rules may lay a tile that is not drawn.
        if cells > 0 || level.rules.assigns_symbols {
            tags.extend(board.traits_of(tile).tags().filter(|&tag| mentions.tags[tag]));
        }
    }
    let ground = kinds.ground.as_ref();
    for kind in &kinds.all {
        if ground.is_some_and(|ground| !kind.passes_like(ground)) && kind.traits.tags().count() == 1
        {
            tags.extend(kind.traits.tags());
        }
    }
    tags
}

/// The symbols of each kind of tile but the ground. One that the rules write out is a kind by itself.
fn tile_kinds(kinds: &SymbolKinds, mentions: &TileMentions) -> Vec<Vec<Symbol>> {
    let is_written = |kind: &SymbolKind| mentions.symbols.contains(&kind.tile.symbol);
    let tags_read = |kind: &SymbolKind| kind.traits.keeping(&|tag| mentions.tags[tag]);
    let are_alike =
        |a: &SymbolKind, b: &SymbolKind| a.passes_like(b) && tags_read(a) == tags_read(b);
    let are_one = |a: &SymbolKind, b: &SymbolKind| {
        a.tile.symbol == b.tile.symbol || are_alike(a, b) && !is_written(a) && !is_written(b)
    };
    let is_ground = |kind: &SymbolKind| {
        kinds.ground.as_ref().is_some_and(|ground| {
            let is_its_own = is_written(kind) && !kind.tile.holds;
            kind.tile.symbol == ground.tile.symbol || are_alike(kind, ground) && !is_its_own
        })
    };
    let mut firsts: Vec<&SymbolKind> = Vec::new();
    let mut symbols: Vec<Vec<Symbol>> = Vec::new();
    for kind in kinds.all.iter().filter(|kind| !is_ground(kind)) {
        if let Some(place) = firsts.iter().position(|first| are_one(first, kind)) {
            symbols[place].push(kind.tile.symbol);
        } else if firsts.len() < MOST_TILE_KINDS {
            firsts.push(kind);
            symbols.push(vec![kind.tile.symbol]);
        }
    }
    symbols
}

impl TileMentions {
    fn of(level: &Level) -> Self {
        let mut tags = FixedBitSet::with_capacity(level.rules.tags.len());
        let mut symbols = Vec::new();
        let mut note = |node: Node| {
            let Node::Expr(expr) = node else { return };
            match &expr.kind {
                ExprKind::Tiles(TileSet::Tag(tag)) | ExprKind::Attribute { tag, .. } => {
                    tags.insert(*tag);
                }
                ExprKind::Constant(value) if *expr.ty.member() == Type::Symbol => {
                    symbols.extend(value.members().take(MOST_TILE_KINDS).map(Scalar::symbol));
                }
                _ => {}
            }
        };
        for expr in level.derived_expressions().chain(level.goal.expr()) {
            Node::Expr(expr).walk(&mut note);
        }
        level.rules.walk(&mut note);
        Self { tags, symbols }
    }
}
