//! What the page needs for drawing a level with a pointer, and the edits that come of it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, reply};
use super::project::{Checked, Edit, Project};
use crate::base::diagnostic::grouped;
use crate::ide::canvas::{self, DrawingChange, MOST_CELLS};
use crate::language::model::{Dir, Pattern, Symbol};
use crate::present::render::svg::{BoardGeometry, CELL, Point, Rectangle, draft};

/// Each swatch costs a level of its own, so only so many cells are built for them all.
const MOST_CELLS_FOR_SWATCHES: usize = 1 << 18;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Canvas {
    /// Floors, rows and columns.
    size: [usize; 3],
    has_floors: bool,
    takes_walls: bool,
    /// The width of a cell, and the path round one.
    cell: i64,
    outline: String,
    /// By index, the middle of each cell that can be painted.
    #[tsify(type = "([number, number] | null)[]")]
    cells: Vec<Option<Point>>,
    brushes: Vec<Brush>,
    picture: Picture,
}

/// SVG, with its top left corner and its size.
#[derive(Serialize, Tsify)]
pub struct Picture {
    pub markup: String,
    #[tsify(type = "[[number, number], [number, number]]")]
    pub bounds: Rectangle,
}

/// The page is to define each swatch as `#swatch` and its number.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Brush {
    symbol: String,
    words: String,
    /// Known only while the level has no errors.
    swatch: Option<String>,
    plain_swatch: String,
}

/// `canvas::Change` says what each means.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Stroke {
    Paint { cells: Vec<usize>, symbol: String },
    Walls(Vec<(usize, Side)>),
    Resize([usize; 3]),
}

#[derive(Clone, Copy, Deserialize, Tsify)]
pub enum Side {
    N,
    E,
    S,
    W,
}

#[wasm_bindgen]
pub fn canvas(project: &Ts<Project>, level: usize) -> Reply<Canvas> {
    let checked = Checked::of(project)?;
    let level = checked
        .levels()
        .get(level)
        .ok_or("There is no level to draw on yet.")?;
    let own = level
        .draft
        .as_deref()
        .ok_or("This level has no grid that can be read.")?;
    let topology = own.topology();
    let geometry = BoardGeometry::new(topology);
    match topology.area() {
        0 => return Err("This level has no board to draw on.".into()),
        1..=MOST_CELLS => {}
        _ => {
            return Err(format!(
                "A board that is drawn here may have {} cells.",
                grouped(MOST_CELLS)
            ));
        }
    }
    let brushes = canvas::brushes(own);
    let link = |symbol| {
        Some(format!("#swatch{}", brushes.iter().position(|brush| brush.symbol == symbol)?))
    };
    let is_gap = |symbol: Symbol| symbol.is_gap_in(topology.lattice);
    let (markup, bounds) = match &level.level {
        Some(level) => draft::start(level, "drawn"),
        None => (
            draft::sketch(geometry, &own.drawing, |symbol| {
                link(symbol).filter(|_| !is_gap(symbol))
            }),
            Rectangle::at_origin(geometry.size()),
        ),
    };
    let brush = |(number, brush): (usize, &canvas::Brush)| {
        let is_affordable = number * topology.area() < MOST_CELLS_FOR_SWATCHES;
        let sample = (is_affordable && !is_gap(brush.symbol))
            .then(|| canvas::sample(level, brush.symbol))
            .flatten();
        Brush {
            symbol: brush.symbol.to_string(),
            words: brush.words.clone(),
            swatch: sample
                .map(|(level, cell)| draft::swatch(&level, cell))
                .filter(|markup| !markup.is_empty()),
            plain_swatch: draft::plain_swatch(geometry, brush.symbol),
        }
    };
    let is_paintable = canvas::is_paintable(own, &own.drawing);
    reply(Canvas {
        size: [topology.floors, topology.rows, topology.cols],
        has_floors: topology.lattice.has_floors,
        takes_walls: topology.lattice.pattern == Pattern::Square,
        cell: CELL,
        outline: geometry.outline(),
        cells: topology
            .cells()
            .zip(0..)
            .map(|(cell, index)| is_paintable(index).then(|| geometry.centre(cell)))
            .collect(),
        brushes: brushes.iter().enumerate().map(brush).collect(),
        picture: Picture { markup, bounds },
    })
}

#[wasm_bindgen]
pub fn redraw(project: &Ts<Project>, level: usize, stroke: &Ts<Stroke>) -> Reply<Edit> {
    let checked = Checked::of(project)?;
    let edge =
        |(cell, side): (usize, Side)| (cell, [Dir::N, Dir::E, Dir::S, Dir::W][side as usize]);
    let change = match argument(stroke)? {
        Stroke::Paint { cells, symbol } => DrawingChange::Paint(cells, Symbol::new(&symbol)),
        Stroke::Walls(edges) => DrawingChange::Walls(edges.into_iter().map(edge).collect()),
        Stroke::Resize(size) => DrawingChange::Resize(size),
    };
    reply(checked.edit(canvas::redraw(&checked, level, &change, &mut &checked.project)?))
}
