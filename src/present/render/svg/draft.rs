//! Pictures for an editor of boards: the board that is being drawn, and the swatches to draw with.

use super::atlas::Atlas;
use super::canvas::{INK, PLATE, label};
use super::geometry::BoardGeometry;
use super::legend::icon;
use super::lines::thin_walls;
use super::painter::Painter;
use super::point::{Point, Rectangle};
use super::signs;
use super::sprites::SpriteDefinitions;
use crate::compile::compact_world;
use crate::language::model::{Board, BodyId, Cell, Dir, Drawing, Level, Sides, Symbol};
use crate::present::scene::{Scene, Specimen, Stage};

/// The markup of a level's start, and the room that it takes. Each id begins with `prefix`.
pub fn start(level: &Level, prefix: &str) -> (String, Rectangle) {
    let world = compact_world(level);
    let stage = Stage::new(&world);
    let painter = Painter::new(&stage);
    let mut atlas = Atlas::new(&painter, prefix.into());
    let scene = atlas.scene(&Scene::start(&stage));
    (with_sprites(level, &(atlas.definitions() + &scene)), painter.bounds())
}

/// A drawing that makes no level yet. `link` gives the address of a symbol's swatch.
pub fn sketch(
    geometry: BoardGeometry,
    drawing: &Drawing,
    link: impl Fn(Symbol) -> Option<String>,
) -> String {
    let mut markup = String::new();
    for (index, cell) in geometry.topology.cells().enumerate() {
        if let Some(swatch) = link(drawing.symbol_at(index)) {
            let Point { x, y } = geometry.centre(cell);
            markup += &format!("<use href=\"{swatch}\" x=\"{x}\" y=\"{y}\"/>");
        }
    }
    let walls_of = |index: usize| drawing.thin_walls.get(index).copied().unwrap_or(Sides::NONE);
    markup + &thin_walls(geometry, walls_of)
}

/// The arrows of the turn lists that a picture leaves out: those that forbid only turning back, or
/// all if it is just a sketch. Whoever draws arrows must see each one.
pub fn unshown_turns(board: &Board, is_sketch: bool) -> String {
    let lattice = board.lattice();
    let geometry = BoardGeometry::new(board.topology);
    let mut markup = String::new();
    for (index, cell) in board.cells() {
        let tile = board.tile_at(index);
        let is_way = |&side: &Dir| {
            !tile.thin_walls.has(side) && !board.is_wall(board.topology.neighbour(cell, side))
        };
        let ways = lattice.headings().iter().filter(is_way).collect();
        let is_shown = !is_sketch && signs::has_arrows(lattice, tile, ways);
        if !tile.wall && board.limits_turns(tile) && !is_shown {
            let arrows = signs::arrows(lattice, tile, ways);
            markup +=
                &format!("<g transform=\"translate({})\">{arrows}</g>", geometry.centre(cell));
        }
    }
    markup
}

/// One cell at the start, with the pieces that its symbol holds, centred on the origin.
pub fn swatch(level: &Level, cell: Cell) -> String {
    let world = compact_world(level);
    let stage = Stage::new(&world);
    let painter = Painter::new(&stage);
    let mut markup = String::new();
    if let Some(tile) = Scene::start(&stage).tile(cell) {
        markup += &icon(&painter, &Specimen::Tile(tile));
    }
    if level.board.tile(cell).is_some_and(|tile| tile.holds) {
        for body in 0..level.bodies.len() {
            if level.start_cells(body).any(|covered| covered == cell) {
                markup += &icon(&painter, &Specimen::Piece(body));
            }
        }
    }
    with_sprites(level, &markup)
}

/// One piece as it starts, centred on the origin.
pub fn piece_swatch(level: &Level, body: BodyId) -> String {
    let world = compact_world(level);
    let stage = Stage::new(&world);
    with_sprites(level, &icon(&Painter::new(&stage), &Specimen::Piece(body)))
}

fn with_sprites(level: &Level, markup: &str) -> String {
    SpriteDefinitions::of(level).used_in(markup).markup() + markup
}

/// The swatch of a symbol whose look is not known.
pub fn plain_swatch(geometry: BoardGeometry, symbol: Symbol) -> String {
    let cell = format!("<path d=\"{}\" {PLATE}/>", geometry.outline());
    cell + &label(&symbol.to_string(), Point::ORIGIN, 28, INK)
}
