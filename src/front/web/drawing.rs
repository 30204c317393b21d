//! What the page needs for drawing a level with a pointer, and the edits that come of it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::brushes::{Brush, BrushChoice, SwatchMaker};
use super::host::{Reply, reply};
use super::project::{CheckedProject, Edit, Project};
use crate::base::diagnostic::grouped;
use crate::ide::canvas::{
    self, DrawingChange, DrawingTarget, GoalDrawing, LevelSheet, MOST_CELLS, PointerStroke,
    Redrawn, Tool, ToolChoice,
};
use crate::language::model::{Dir, Drawing, Symbol};
use crate::present::render::svg::{BoardGeometry, CELL, Point, Rectangle, draft};
use crate::tools::redrawing::is_paintable_like;

/// A level as the page draws on it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Canvas {
    /// Floors, rows and columns.
    size: [usize; 3],
    has_floors: bool,
    /// Whether the level's goal is a picture, or may be one; and whether this is that picture.
    has_goal: bool,
    is_goal: bool,
    /// The width of a cell, and the path round one.
    cell: i64,
    outline: String,
    /// By index, the middle of each cell that can be painted.
    #[tsify(type = "([number, number] | null)[]")]
    cells: Vec<Option<Point>>,
    brushes: Vec<Brush>,
    numbers: Vec<NumberField>,
    /// The symbols that are drawn. The page is to define the swatch of each, as `#swatch` and its
    /// place here.
    drawn: Vec<BrushChoice>,
    picture: Picture,
    /// The first error that touches this level.
    error: Option<String>,
}

/// SVG, with its top left corner and its size.
#[derive(Serialize, Tsify)]
pub struct Picture {
    pub markup: String,
    #[tsify(type = "[[number, number], [number, number]]")]
    pub bounds: Rectangle,
}

/// A number of the level, or a list of them.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NumberField {
    name: String,
    values: Vec<i32>,
    is_list: bool,
}

/// What has come of a stroke. `canvas::Redrawn` says what each part means.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StrokeOutcome {
    edit: Edit,
    note: String,
    next_tool: Option<String>,
}

/// All that the page needs to let a level be drawn on, even one that has errors.
#[wasm_bindgen]
pub fn canvas(project: &Ts<Project>, level: usize, wants_goal: bool) -> Reply<Canvas> {
    let checked = CheckedProject::of(project)?;
    let built = &checked
        .levels()
        .get(level)
        .ok_or("There is no level to draw on yet.")?
        .level;
    let sheet = LevelSheet::new(&checked, level)?;
    let level_draft = sheet.draft();
    let goal = GoalDrawing::of(&sheet);
    let has_goal = goal.is_some();
    let goal = goal.filter(|_| wants_goal);
    let topology = goal
        .as_ref()
        .map_or(level_draft.topology(), |goal| goal.topology(level_draft));
    let numbers = canvas::level_numbers(&sheet);
    if topology.area() == 0 && numbers.is_empty() {
        return Err("This level has no board to draw on, and no numbers to set.".into());
    }
    if topology.area() > MOST_CELLS {
        return Err(format!("A board that is drawn here may have {} cells.", grouped(MOST_CELLS)));
    }
    let geometry = BoardGeometry::new(topology);
    let seen = goal
        .as_ref()
        .map_or_else(|| canvas::flattened(level_draft), |goal| goal.drawing.clone());
    let mut swatches = SwatchMaker::new(&checked, level, geometry);
    let toolsets = canvas::toolbox(&sheet, goal.as_ref());
    let brushes = toolsets.iter().map(|set| swatches.brush(set)).collect();

    // A goal, or a level with errors, has no looks of its own, so each cell shows a swatch.
    let mut picture = match built {
        Some(level) if goal.is_none() => {
            let (markup, bounds) = draft::start(level, "drawn");
            Picture { markup, bounds }
        }
        _ => sketch(geometry, &seen),
    };
    if toolsets.iter().any(|set| set.choices[0].tool == Tool::Turns) {
        picture.markup += &draft::unshown_turns(sheet.board(), built.is_none());
    }
    let drawn = seen
        .symbols
        .iter()
        .map(|&symbol| swatches.choice(&ToolChoice::of_symbol(symbol)));
    let drawn = drawn.collect();
    let is_paintable = is_paintable_like(topology.lattice, &seen, &seen);
    let field = |number: canvas::AdjustableNumber| NumberField {
        name: number.name.into(),
        values: number.values,
        is_list: number.is_list,
    };
    reply(Canvas {
        size: seen.size(),
        has_floors: topology.lattice.has_floors,
        has_goal,
        is_goal: goal.is_some(),
        cell: CELL,
        outline: geometry.outline(),
        cells: topology
            .cells()
            .zip(0..)
            .map(|(cell, index)| is_paintable(index).then(|| geometry.centre(cell)))
            .collect(),
        brushes,
        numbers: numbers.into_iter().map(field).collect(),
        drawn,
        picture,
        error: level_draft.error.clone(),
    })
}

fn sketch(geometry: BoardGeometry, drawing: &Drawing) -> Picture {
    let link = |symbol: Symbol| {
        let number = drawing.symbols.iter().position(|&known| known == symbol)?;
        (!symbol.is_gap_in(geometry.lattice())).then(|| format!("#swatch{number}"))
    };
    let markup = draft::sketch(geometry, drawing, link);
    Picture { markup, bounds: Rectangle::at_origin(geometry.size()) }
}

/// Uses the tool with this key on some cells. For thin walls, `sides` has a letter for each cell.
#[wasm_bindgen]
pub fn stroke(
    project: &Ts<Project>,
    level: usize,
    is_goal: bool,
    tool: &str,
    cells: Vec<usize>,
    sides: &str,
) -> Reply<StrokeOutcome> {
    let checked = CheckedProject::of(project)?;
    let sides = sides.split("").filter_map(Dir::from_name).collect();
    let target = DrawingTarget { document: &checked, level, is_goal };
    let stroke = PointerStroke { tool, cells, sides };
    outcome(&checked, target.stroke(&stroke, &mut &checked.project)?)
}

#[wasm_bindgen]
pub fn resize(
    project: &Ts<Project>,
    level: usize,
    is_goal: bool,
    floors: usize,
    rows: usize,
    cols: usize,
) -> Reply<StrokeOutcome> {
    let checked = CheckedProject::of(project)?;
    let target = DrawingTarget { document: &checked, level, is_goal };
    let change = DrawingChange::Resize([floors, rows, cols]);
    outcome(&checked, target.change(&change, &mut &checked.project)?)
}

#[wasm_bindgen(js_name = setNumber)]
pub fn set_number(
    project: &Ts<Project>,
    level: usize,
    name: &str,
    values: &[i32],
) -> Reply<StrokeOutcome> {
    let checked = CheckedProject::of(project)?;
    let target = DrawingTarget { document: &checked, level, is_goal: false };
    outcome(&checked, target.set_number(name, values, &mut &checked.project)?)
}

fn outcome(checked: &CheckedProject, redrawn: Redrawn) -> Reply<StrokeOutcome> {
    let Redrawn { edit, note, next_tool } = redrawn;
    reply(StrokeOutcome { edit: checked.edit(edit), note, next_tool })
}
