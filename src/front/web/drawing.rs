//! What the page needs for drawing a level with a pointer, and the edits that come of it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, reply};
use super::project::{CheckedProject, Edit, Project};
use crate::base::diagnostic::grouped;
use crate::ide::canvas::{self, DrawingChange, MOST_CELLS};
use crate::language::check::CheckedLevel;
use crate::language::model::{Dir, Pattern, Symbol};
use crate::present::render::svg::{BoardGeometry, CELL, Point, Rectangle, draft};

/// Each swatch costs a level of its own, so only so many cells are built for them all.
const MOST_CELLS_FOR_SWATCHES: usize = 1 << 18;

/// A level as the page draws on it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Canvas {
    /// Floors, rows and columns.
    size: [usize; 3],
    has_floors: bool,
    takes_walls: bool,
    /// The marks that `edge` lines name. Each draws a thin wall that opens.
    marks: Vec<String>,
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

/// A symbol that can be painted. The page is to define each swatch as `#swatch` and its number.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Brush {
    symbol: String,
    words: String,
    /// How the symbol looks in this level, as SVG. It is known only while the level has no errors.
    swatch: Option<String>,
    /// The symbol as a letter, for when there is no `swatch`.
    plain_swatch: String,
}

/// What the user has drawn. `canvas::DrawingChange` says what each means.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Stroke {
    Paint { cells: Vec<usize>, symbol: String },
    Walls(Vec<(usize, Side)>),
    Gates { edges: Vec<(usize, Side)>, mark: String },
    Resize([usize; 3]),
}

/// The side of a cell on which a thin wall is drawn.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub enum Side {
    N,
    E,
    S,
    W,
}

impl Side {
    fn dir(self) -> Dir {
        match self {
            Side::N => Dir::N,
            Side::E => Dir::E,
            Side::S => Dir::S,
            Side::W => Dir::W,
        }
    }
}

/// All that the page needs to let a level be drawn on, even one that has errors.
#[wasm_bindgen]
pub fn canvas(project: &Ts<Project>, level: usize) -> Reply<Canvas> {
    let checked = CheckedProject::of(project)?;
    let level = checked
        .levels()
        .get(level)
        .ok_or("There is no level to draw on yet.")?;
    let level_draft = level
        .draft
        .as_deref()
        .ok_or("This level has no grid that can be read.")?;
    let topology = level_draft.topology();
    let geometry = BoardGeometry::new(topology);
    if topology.area() == 0 {
        return Err("This level has no board to draw on.".into());
    }
    if topology.area() > MOST_CELLS {
        return Err(format!("A board that is drawn here may have {} cells.", grouped(MOST_CELLS)));
    }
    let brushes = canvas::brushes(level_draft);
    let is_gap = |symbol: Symbol| symbol.is_gap_in(topology.lattice);
    let (markup, bounds) = match &level.level {
        Some(level) => draft::start(level, "drawn"),
        // A level with errors has no looks, so each cell shows the swatch of its symbol.
        None => {
            let swatch_link = |symbol| {
                if is_gap(symbol) {
                    return None;
                }
                let number = brushes.iter().position(|brush| brush.symbol == symbol)?;
                Some(format!("#swatch{number}"))
            };
            let markup = draft::sketch(geometry, &canvas::flattened(level_draft), swatch_link);
            (markup, Rectangle::at_origin(geometry.size()))
        }
    };
    let brush = |number: usize, brush: &canvas::Brush| {
        let is_affordable = number * topology.area() < MOST_CELLS_FOR_SWATCHES;
        let has_swatch = is_affordable && !is_gap(brush.symbol);
        Brush {
            symbol: brush.symbol.to_string(),
            words: brush.words.clone(),
            swatch: if has_swatch { swatch(level, brush.symbol) } else { None },
            plain_swatch: draft::plain_swatch(geometry, brush.symbol),
        }
    };
    let is_paintable = canvas::is_paintable(level_draft, &level_draft.drawing);
    reply(Canvas {
        size: [topology.floors, topology.rows, topology.cols],
        has_floors: topology.lattice.has_floors,
        takes_walls: topology.lattice.pattern == Pattern::Square,
        marks: canvas::edge_brushes(level_draft)
            .iter()
            .map(Symbol::to_string)
            .collect(),
        cell: CELL,
        outline: geometry.outline(),
        cells: topology
            .cells()
            .zip(0..)
            .map(|(cell, index)| is_paintable(index).then(|| geometry.centre(cell)))
            .collect(),
        brushes: brushes
            .iter()
            .enumerate()
            .map(|(number, each)| brush(number, each))
            .collect(),
        picture: Picture { markup, bounds },
    })
}

/// How a cell with this symbol looks in a level, unless it shows nothing.
fn swatch(level: &CheckedLevel, symbol: Symbol) -> Option<String> {
    let (sample, cell) = canvas::sample(level, symbol)?;
    let markup = draft::swatch(&sample, cell);
    (!markup.is_empty()).then_some(markup)
}

/// The edit of the puzzle's text that a stroke comes to.
#[wasm_bindgen]
pub fn redraw(project: &Ts<Project>, level: usize, stroke: &Ts<Stroke>) -> Reply<Edit> {
    let checked = CheckedProject::of(project)?;
    let change = match argument(stroke)? {
        Stroke::Paint { cells, symbol } => DrawingChange::Paint(cells, Symbol::new(&symbol)),
        Stroke::Walls(edges) => DrawingChange::Walls(directed(edges)),
        Stroke::Gates { edges, mark } => DrawingChange::Gates(directed(edges), Symbol::new(&mark)),
        Stroke::Resize(size) => DrawingChange::Resize(size),
    };
    let edit = canvas::redraw(&checked, level, &change, &mut &checked.project)?;
    reply(checked.edit(edit))
}

fn directed(edges: Vec<(usize, Side)>) -> Vec<(usize, Dir)> {
    edges.into_iter().map(|(cell, side)| (cell, side.dir())).collect()
}
