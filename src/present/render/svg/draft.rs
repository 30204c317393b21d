//! A board that is being drawn, and what it is drawn with.

use super::atlas::Atlas;
use super::canvas::{INK, PLATE, label};
use super::legend::icon;
use super::lines::thin_walls;
use super::plan::{Plan, Point};
use super::sprites::Painter;
use crate::language::eval::World;
use crate::language::model::{Cell, Drawing, Level, Sides, Symbol};
use crate::present::scene::{Scene, Specimen, Stage};

/// A level's start, with its top left corner and its size. Each id begins with `prefix`.
pub fn start(level: &Level, prefix: &str) -> (String, [Point; 2]) {
    let world = World::new(level);
    let stage = Stage::new(&world);
    let painter = Painter::new(&stage);
    let mut atlas = Atlas::new(&painter, prefix.into());
    let scene = atlas.scene(&Scene::start(&stage));
    (atlas.definitions() + &scene, painter.bounds())
}

/// A drawing that makes no level. `link` gives the address of a symbol's swatch.
pub fn sketch(plan: Plan, drawing: &Drawing, link: impl Fn(Symbol) -> Option<String>) -> String {
    let place = |(index, cell): (usize, Cell)| {
        let (x, y) = plan.centre(cell);
        Some(format!("<use href=\"{}\" x=\"{x}\" y=\"{y}\"/>", link(drawing.symbol_at(index))?))
    };
    let walls =
        thin_walls(plan, |cell| drawing.thin_walls.get(cell).copied().unwrap_or(Sides::NONE));
    plan.0.cells().enumerate().filter_map(place).chain([walls]).collect()
}

/// One cell at the start, with the pieces that its symbol holds, centred on the origin.
pub fn swatch(level: &Level, cell: Cell) -> String {
    let world = World::new(level);
    let stage = Stage::new(&world);
    let painter = Painter::new(&stage);
    let scene = Scene::start(&stage);
    let holds = level.board.tile(cell).is_some_and(|tile| tile.holds);
    let held = (0..level.bodies.len())
        .filter(|&body| holds && level.start_cells(body).any(|own| own == cell));
    let samples = scene
        .face(cell)
        .map(Specimen::Tile)
        .into_iter()
        .chain(held.map(Specimen::Piece));
    samples.map(|sample| icon(&painter, sample)).collect()
}

/// For a symbol whose look is not known.
pub fn plain_swatch(plan: Plan, symbol: Symbol) -> String {
    format!(
        "<path d=\"{}\" {PLATE}/>{}",
        plan.outline(),
        label(&symbol.to_string(), (0, 0), 28, INK)
    )
}
