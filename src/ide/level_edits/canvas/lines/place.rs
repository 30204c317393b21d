//! Moves a cell that the goal names, or a `def` or a variable that stands for a place.

use crate::ide::edit::Edit;
use crate::ide::level_edits::canvas::coordinates::Coordinates;
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::canvas::tool::{BoardMark, Tool, ToolChoice, Toolset};
use crate::ide::level_edits::rewrite::Section;
use crate::language::check::replaces;
use crate::language::model::{Cell, Scalar};
use crate::language::syntax::ast::{Collection, Decl, DeclKind, Expr, ExprKind};

const GOAL: &str = "goal";
/// A line that names more cells is a table, and not a few landmarks.
const MOST_PLACES_IN_A_LINE: usize = 8;

/// A line that names cells.
struct PlaceLine<'d> {
    name: &'d str,
    decl: &'d Decl,
    /// Its members, if its value is a written set of cells.
    set: Option<&'d Expr>,
    places: Vec<Coordinates>,
}

/// The lines that hold in the level, and those of other levels of which it has none.
fn place_lines<'d>(sheet: &LevelSheet<'d>) -> Vec<PlaceLine<'d>> {
    let mut lines: Vec<PlaceLine> = Vec::new();
    let is_lacking = |decl: &&Decl| {
        matches!(decl.kind, DeclKind::Goal(_)) && !sheet.decls.iter().any(|own| replaces(own, decl))
    };
    for decl in sheet
        .decls
        .iter()
        .copied()
        .chain(sheet.precedents().filter(is_lacking))
    {
        let (name, value) = match &decl.kind {
            DeclKind::Goal(value) => (GOAL, value),
            DeclKind::Var { name, value, keys: None, .. } => (name.text.as_str(), value),
            DeclKind::Def { name, body, .. } if matches!(body.kind, ExprKind::Cell(_)) => {
                (name.text.as_str(), body)
            }
            _ => continue,
        };
        let mut places = sheet.places.coordinates_in(decl);
        // A cell such as `(red.row, cols)` follows something else.
        places.retain(|place| place.is_place() && !sheet.text(place.span).contains('.'));
        let is_set = matches!(&value.kind,
            ExprKind::Members(Collection::Set, members) if members.len() == places.len());
        let is_new = lines.iter().all(|line| line.name != name);
        if is_new && !places.is_empty() && (is_set || places.len() <= MOST_PLACES_IN_A_LINE) {
            lines.push(PlaceLine { name, decl, set: is_set.then_some(value), places });
        }
    }
    lines
}

/// Whether the level has a player, but nothing that says what wins.
fn lacks_goal(sheet: &LevelSheet) -> bool {
    let is_goal = |decl: &&Decl| {
        matches!(decl.kind, DeclKind::Goal(_) | DeclKind::GoalGrid(_) | DeclKind::GoalPattern(_))
    };
    !sheet.decls.iter().any(is_goal) && !sheet.draft().blueprint.rules().pieces.is_empty()
}

pub fn toolsets(sheet: &LevelSheet) -> Vec<Toolset> {
    let lines = place_lines(sheet);
    let mut toolsets: Vec<Toolset> = lines.iter().map(|line| line.toolset(sheet)).collect();
    if lacks_goal(sheet) && lines.iter().all(|line| line.name != GOAL) {
        toolsets.push(Toolset::new(GOAL, "Tap the cell.", vec![choice(GOAL, 0)]));
    }
    toolsets
}

fn choice(name: &str, number: usize) -> ToolChoice {
    let tool = Tool::Place { name: name.into(), number };
    ToolChoice::new(&format!("place {name}"), &(number + 1).to_string(), tool)
}

/// Makes a cell the one of this number in the line of this name. A set gains or loses it.
pub fn place(
    sheet: &mut LevelSheet,
    name: &str,
    number: usize,
    cell: Cell,
) -> Result<(), EditObstacle> {
    let lines = place_lines(sheet);
    let Some(line) = lines.iter().find(|line| line.name == name) else {
        sheet.revision.add_line(Section::Setup, format!("{GOAL} {cell}"));
        return Ok(());
    };
    let Some(set) = line.set else {
        let edit = Edit { span: line.places[number].span, text: cell.to_string() };
        if is_in_force(sheet, line.decl) {
            return sheet.amend(line.decl, vec![edit]);
        }
        // Another level's line is copied even if it names this very cell.
        sheet.revision.add_override(line.decl, vec![edit]);
        return Ok(());
    };
    let others = line.places.iter().filter(|place| cell_at(sheet, place) != cell);
    let mut members: Vec<String> = others.map(|place| sheet.text(place.span).into()).collect();
    if members.len() == line.places.len() {
        members.push(cell.to_string());
    }
    if members.is_empty() {
        return Err("That is its last cell. Add another first.".into());
    }
    sheet.amend(
        line.decl,
        vec![Edit { span: set.span, text: format!("{{{}}}", members.join(", ")) }],
    )
}

fn is_in_force(sheet: &LevelSheet, line: &Decl) -> bool {
    sheet.decls.iter().any(|decl| decl.span == line.span)
}

/// The cell at a place. One that cannot be worked out is off the board.
fn cell_at(sheet: &LevelSheet, place: &Coordinates) -> Cell {
    match sheet.survey.value_at(place.span) {
        Some(Scalar::Cell(cell)) => cell,
        _ => place.cell_or(Cell::default()),
    }
}

impl PlaceLine<'_> {
    fn toolset(&self, sheet: &LevelSheet) -> Toolset {
        let (count, hint) = match self.set {
            Some(_) => (1, "Tap a cell to add it, and again to remove it."),
            None => (self.places.len(), "Tap the cell."),
        };
        let choices = (0..count).map(|number| choice(self.name, number)).collect();
        let mut toolset = Toolset::new(self.name, hint, choices);
        let draft = sheet.draft();
        let is_pictured = draft.error.is_none()
            && matches!(&self.decl.kind, DeclKind::Goal(goal) if goal.span == self.places[0].span);
        if is_in_force(sheet, self.decl) && !is_pictured {
            let cells = self.places.iter().map(|place| cell_at(sheet, place));
            let cells = cells.filter_map(|cell| draft.topology().index(cell));
            toolset.marks.extend(cells.map(|cell| BoardMark { cell, to: None }));
        }
        toolset
    }
}
