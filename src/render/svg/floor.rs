//! Everything of a board but its pieces: tiles, doors, thin walls and the goal.

use foldhash::{HashMap, HashSet};

use super::canvas::{CELL, GREEN, INK, VERMILION, centre, label};
use super::signs;
use crate::eval::World;
use crate::model::{Cell, Dir, Goal, Level, Sides, State, Symbol, Tile, Value};
use crate::render::looks::Looks;
use crate::render::variables::cell_sets;

const HALF: i64 = CELL / 2;
const WALL: &str = "#3d444d";
const STONE: &str = "#b7bfc8";
const RULE: &str = "#d0d7de";
/// Pale forms of the palette, for tags.
const TINTS: [(&str, &str); 5] = [
    ("#fbefc9", "yellow"),
    ("#d9edf9", "blue"),
    ("#f6dfeb", "pink"),
    ("#d5f0e5", "green"),
    ("#fbe0cd", "orange"),
];

pub fn draw(world: &World, state: &State, id: &str) -> String {
    let (level, board, looks) = (world.level, &world.level.board, Looks::new(world));
    let (has_doors, lattice) = (board.has_doors(), board.lattice());
    let (mut defs, mut cells, mut kinds) = (String::new(), String::new(), HashMap::default());
    for (index, cell) in board.topology.cells().enumerate() {
        let (tile, rotor) = (
            board.tile_at(index),
            world.tiling.kind_at(board, index).slot.map(|slot| slot as usize),
        );
        let (ways, count) = (signs::ways(world, cell, rotor.is_some()), kinds.len());
        let kind = *kinds.entry((board.map.get(index), ways)).or_insert_with(|| {
            let shapes = shapes(level, tile, has_doors) + &signs::draw(lattice, tile, ways);
            defs += &format!("<g id=\"{id}-{count}\">{shapes}</g>\n");
            count
        });
        let (x, y) = centre(level, cell);
        cells += &match rotor {
            Some(rotor) => format!(
                "<g transform=\"translate({x} {y})\"><use href=\"#{id}-{kind}\" data-rotor=\"{rotor}\" transform=\"rotate({})\"/></g>\n",
                360 / u32::from(lattice.full_angle()) * u32::from(state.tile_slots()[rotor])
            ),
            None => format!("<use href=\"#{id}-{kind}\" x=\"{x}\" y=\"{y}\"/>\n"),
        };
        if is_telling(level, tile) && !looks.is_holder(tile.symbol) {
            let is_crowded = ways != Sides::NONE && signs::restricts(lattice, tile, ways);
            let (place, size) = if is_crowded { ((x - 21, y - 21), 13) } else { ((x, y), 24) };
            cells +=
                &label(&tile.symbol.to_string(), place, size, if tile.wall { "#fff" } else { INK });
        }
    }
    let hatching = format!(
        "<pattern id=\"hatch\" width=\"10\" height=\"10\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
         <rect width=\"3\" height=\"10\" fill=\"{VERMILION}\" opacity=\".55\"/></pattern>\n"
    );
    let hatching = if cell_sets(level).next().is_some() { &hatching } else { "" };
    format!("<defs>\n{hatching}{defs}</defs>\n{cells}{}{}", thin_walls(level), goals(world))
}

/// Whether a tile's symbol says something that its drawing does not.
fn is_telling(level: &Level, tile: &Tile) -> bool {
    let traits = level.board.traits_of(tile);
    let is_drawn =
        level.board.lacks_a_door(tile) || tile.symbol == Symbol::BLANK || tile.symbol == '.'.into();
    !is_drawn
        && (traits.tags.contains(&true)
            || tile.symbol.to_string().chars().all(char::is_alphanumeric) && !tile.wall)
}

/// Tiles that differ in their tags differ in tint, unless every open tile has that tag.
fn tinting_tag(level: &Level, tile: &Tile) -> Option<usize> {
    let board = &level.board;
    let is_rare = |&tag: &usize| {
        board.tiles.iter().any(|other| !other.wall && !board.traits_of(other).has(tag))
    };
    let is_flag = |&tag: &usize| {
        board.traits_of(tile).has(tag)
            && !matches!(board.traits_of(tile).attribute(tag), Some(Value::Scalar(_)))
    };
    (0..level.rules.tags.len()).filter(is_flag).find(is_rare)
}

fn tint(level: &Level, tile: &Tile) -> &'static str {
    // A floor among gaps must stand out from the paper.
    let has_gaps = level.board.tiles.iter().any(|tile| tile.wall && tile.symbol == Symbol::BLANK)
        && !level.board.has_doors();
    tinting_tag(level, tile)
        .map_or(if has_gaps { "#eaeef2" } else { "#fff" }, |tag| TINTS[tag % TINTS.len()].0)
}

/// Centred on the origin. A tile with doors is a block with passages.
fn shapes(level: &Level, tile: &Tile, has_doors: bool) -> String {
    let square = |fill: &str, stroke: &str| {
        format!(
            "<rect x=\"-{HALF}\" y=\"-{HALF}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"{fill}\" stroke=\"{stroke}\"/>"
        )
    };
    match tile {
        Tile { wall: true, symbol: Symbol::BLANK, .. } => String::new(),
        Tile { wall: true, .. } => square(WALL, WALL),
        _ if !has_doors => square(tint(level, tile), RULE),
        _ => {
            let arm = |side: Dir| {
                let offset = level.board.lattice().offset(side);
                format!("M0 0L{} {}", offset.col * HALF, offset.row * HALF)
            };
            let (arms, floor): (String, _) =
                (tile.doors.iter().map(arm).collect(), tint(level, tile));
            let room = format!(
                "<rect x=\"-19\" y=\"-19\" width=\"38\" height=\"38\" rx=\"9\" fill=\"{floor}\"/>"
            );
            let passages =
                format!("{room}<path d=\"{arms}\" stroke=\"{floor}\" stroke-width=\"26\"/>");
            square(STONE, "#9aa4af") + if tile.doors == Sides::NONE { "" } else { &passages }
        }
    }
}

fn thin_walls(level: &Level) -> String {
    let (board, mut path) = (&level.board, String::new());
    for (index, cell) in board.topology.cells().enumerate() {
        let is_own = |side: &Dir| {
            matches!(side, Dir::N | Dir::W)
                || !board.contains(board.topology.neighbour(cell, *side))
        };
        for side in board.tile_at(index).thin_walls.iter().filter(is_own) {
            let (x, y) = (
                (cell.col - i64::from(side != Dir::E)) * CELL,
                (cell.row - i64::from(side != Dir::S)) * CELL,
            );
            path += &format!(
                "M{x} {y}{}{CELL}",
                if matches!(side, Dir::N | Dir::S) { 'h' } else { 'v' }
            );
        }
    }
    if path.is_empty() {
        path
    } else {
        format!(
            "<path d=\"{path}\" stroke=\"{INK}\" stroke-width=\"5\" stroke-linecap=\"square\"/>\n"
        )
    }
}

fn goals(world: &World) -> String {
    let ring = |cell: Cell| {
        let (x, y) = centre(world.level, cell);
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"25\" fill=\"none\" stroke=\"{GREEN}\" stroke-width=\"4\"/>\n"
        )
    };
    world.target_cells().into_iter().map(ring).collect()
}

pub fn hatch(level: &Level, cell: Cell) -> String {
    let (x, y) = centre(level, cell);
    format!(
        "<rect x=\"{}\" y=\"{}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"url(#hatch)\"/>",
        x - HALF,
        y - HALF
    )
}

/// What the symbols and the hatching mean, and a goal that no ring can show.
pub fn legend(world: &World) -> Vec<String> {
    let (level, looks, targets) = (world.level, Looks::new(world), world.target_cells());
    let board = &level.board;
    let (mut entries, mut keys) = (Vec::new(), HashSet::default());
    for (tag, name) in level.rules.tags.iter().enumerate() {
        let has_it = |tile: &&Tile| {
            board.traits_of(tile).has(tag)
                && is_telling(level, tile)
                && !looks.is_holder(tile.symbol)
        };
        let mut symbols: Vec<String> =
            board.tiles.iter().filter(has_it).map(|tile| tile.symbol.to_string()).collect();
        symbols.sort();
        symbols.dedup();
        symbols.truncate(12);
        let is_tinted =
            |tile: &Tile| level.board.lacks_a_door(tile) && tinting_tag(level, tile) == Some(tag);
        let key = if board.tiles.iter().any(is_tinted) {
            TINTS[tag % TINTS.len()].1.into()
        } else {
            symbols.join(" ")
        };
        if !key.is_empty() && keys.insert(key.clone()) {
            entries.push(format!("{key}: {}  ", name.text));
        }
    }
    let hatched =
        cell_sets(level).filter(|&var| world.value(&world.start(), var).members().next().is_some());
    entries.extend(hatched.map(|var| format!("hatched: {}  ", level.rules.vars[var].text)));
    entries.extend((!targets.is_empty()).then(|| "ring: goal  ".into()));
    if let Goal::Picture(wanted) = &level.goal {
        let rows = wanted.pieces.chunk_by(|a, b| a.0.row == b.0.row).take(8);
        let rows: Vec<String> = rows
            .map(|row| row.iter().take(16).map(|(_, symbol)| symbol.to_string()).collect())
            .collect();
        entries.push(format!("goal: {}", rows.join(" / ")));
    }
    entries
}
