//! The tile of each cell: its ground, its doors and its symbol.

use foldhash::HashMap;

use super::canvas::{INK, label};
use super::plan::{Plan, Point};
use super::signs;
use crate::eval::{Face, World};
use crate::model::{Board, Cell, Dir, Level, Sides, State, Symbol, Tile, Value};
use crate::render::looks::Looks;

const WALL: &str = "#3d444d";
const STONE: &str = "#b7bfc8";
const RULE: &str = "#d0d7de";
/// Pale forms of the palette, for tags.
pub const TINTS: [(&str, &str); 5] = [
    ("#fbefc9", "yellow"),
    ("#d9edf9", "blue"),
    ("#f6dfeb", "pink"),
    ("#d5f0e5", "green"),
    ("#fbe0cd", "orange"),
];

/// Draws cells, and defines each kind of tile once.
struct Tiler<'w> {
    world: &'w World<'w>,
    looks: Looks<'w>,
    id: &'w str,
    has_passages: bool,
    has_stairs: bool,
    kinds: HashMap<(u32, Sides), usize>,
    definitions: String,
}

/// Without a state, a cell has every tile that it can have, and a script must show the right one.
pub fn draw(world: &World, state: Option<&State>, id: &str) -> String {
    let (board, tiling) = (&world.level.board, &world.tiling);
    let (headings, directions) = (board.lattice().headings(), board.lattice().directions());
    let mut tiler = Tiler {
        world,
        looks: Looks::new(world),
        id,
        has_passages: lacks_any(board, headings),
        has_stairs: lacks_any(board, directions.iter().filter(|dir| dir.is_vertical()).collect()),
        kinds: HashMap::default(),
        definitions: String::new(),
    };
    let mut cells = String::new();
    for (index, cell) in board.cells() {
        let kind = tiling.kind_at(board, index);
        let faces = tiling.run(&kind.faces);
        match (kind.slot, state) {
            (None, _) => cells += &tiler.face(cell, faces[0]),
            (Some(slot), Some(state)) => {
                cells += &tiler.face(cell, faces[usize::from(state.tile_slots()[slot as usize])])
            }
            (Some(slot), None) => {
                for (rank, &face) in faces.iter().enumerate().filter(|(_, face)| face.angle == 0) {
                    let (period, markup) = (face.period, tiler.face(cell, face));
                    cells += &format!(
                        "<g data-slot=\"{slot}\" data-rank=\"{rank}\" data-period=\"{period}\">{markup}</g>"
                    );
                }
            }
        }
    }
    format!("<defs>\n{}</defs>\n{cells}", tiler.definitions)
}

/// Whether some open tile lacks one of these doors.
fn lacks_any(board: &Board, doors: Sides) -> bool {
    board.tiles.iter().any(|tile| !tile.wall && tile.doors.union(doors) != tile.doors)
}

impl Tiler<'_> {
    fn face(&mut self, cell: Cell, face: Face) -> String {
        let (board, id) = (&self.world.level.board, self.id);
        let (tile, lattice) = (&board.tiles[face.tile as usize], board.lattice());
        let ways = signs::ways(self.world, cell, tile, face.period > 1);
        let count = self.kinds.len();
        let kind = *self.kinds.entry((face.tile, ways)).or_insert(count);
        if kind == count {
            let shapes = self.shapes(tile) + &signs::draw(lattice, tile, ways);
            self.definitions += &format!("<g id=\"{id}-{kind}\">{shapes}</g>\n");
        }
        let (x, y) = Plan(board.topology).centre(cell);
        let ground = match face.period {
            1 => format!("<use href=\"#{id}-{kind}\" x=\"{x}\" y=\"{y}\"/>\n"),
            _ => format!(
                "<g transform=\"translate({x} {y})\"><use href=\"#{id}-{kind}\" class=\"rotor\" transform=\"rotate({})\"/></g>\n",
                360 / u32::from(lattice.full_angle()) * u32::from(face.angle)
            ),
        };
        ground + &self.words(tile, ways, (x, y))
    }

    /// What stays upright when a tile turns.
    fn words(&self, tile: &Tile, ways: Sides, (x, y): Point) -> String {
        let (level, mut markup) = (self.world.level, String::new());
        if is_telling(level, tile) && !self.looks.is_holder(tile.symbol) {
            let is_crowded =
                ways != Sides::NONE && signs::restricts(level.board.lattice(), tile, ways);
            let (place, size) = if is_crowded { ((x - 21, y - 21), 13) } else { ((x, y), 24) };
            markup +=
                &label(&tile.symbol.to_string(), place, size, if tile.wall { "#fff" } else { INK });
        }
        for (way, text, down) in [(Dir::U, "▲", -12), (Dir::D, "▼", 12)] {
            if self.has_stairs && !tile.wall && tile.doors.has(way) {
                markup += &label(text, (x + 19, y + down), 16, INK);
            }
        }
        markup
    }

    /// Centred on the origin. Where doors are shut, a tile is a block with passages.
    fn shapes(&self, tile: &Tile) -> String {
        let (level, plan) = (self.world.level, Plan(self.world.level.board.topology));
        let ground = |fill: &str, stroke: &str| {
            format!("<path d=\"{}\" fill=\"{fill}\" stroke=\"{stroke}\"/>", plan.outline())
        };
        match tile {
            Tile { wall: true, symbol: Symbol::BLANK, .. } => String::new(),
            Tile { wall: true, .. } => ground(WALL, WALL),
            _ if !self.has_passages => ground(tint(level, tile), RULE),
            _ => {
                let sides = tile.doors.iter().filter(|side| !side.is_vertical());
                let ends = sides.map(|side| plan.to_side(side));
                let arms: String = ends.map(|(x, y)| format!("M0 0L{x} {y}")).collect();
                let floor = tint(level, tile);
                let width = 104 / level.board.lattice().headings().iter().count();
                let passages = format!(
                    "<rect x=\"-19\" y=\"-19\" width=\"38\" height=\"38\" rx=\"9\" fill=\"{floor}\"/>\
                     <path d=\"{arms}\" stroke=\"{floor}\" stroke-width=\"{width}\"/>"
                );
                ground(STONE, "#9aa4af") + if tile.doors == Sides::NONE { "" } else { &passages }
            }
        }
    }
}

/// Whether a tile's symbol says something that its drawing does not.
pub fn is_telling(level: &Level, tile: &Tile) -> bool {
    let traits = level.board.traits_of(tile);
    let is_drawn =
        level.board.lacks_a_door(tile) || tile.symbol == Symbol::BLANK || tile.symbol == '.'.into();
    !is_drawn
        && (traits.tags.contains(&true)
            || tile.symbol.to_string().chars().all(char::is_alphanumeric) && !tile.wall)
}

/// Tiles that differ in their tags differ in tint, unless every open tile has that tag.
pub fn tinting_tag(level: &Level, tile: &Tile) -> Option<usize> {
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
