//! Gives single cells their tags, pieces and attributes, by `at` lines.

use super::attributes::cell_attributes;
use super::sharing::is_same_property;
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::canvas::tool::{BoardMark, PointerKind, Tool, ToolChoice, Toolset};
use crate::ide::level_edits::rewrite::{CellChange, Section, reassign};
use crate::language::check::compact;
use crate::language::model::{Cell, Owner, Scalar, Value};
use crate::language::syntax::ast::{DeclKind, Prop, PropKind};

const TOGGLE_HINT: &str = "Tap a cell to give it this, and again to take it away.";
const POINTER_HINT: &str = "Drag from a cell to where it is to point. Again to remove that.";
/// More brushes for properties than this would crowd out the board.
const MOST_PROPERTIES: usize = 12;

/// A brush for each attribute, and for each other property that `at` gives in any level.
pub fn toolsets(sheet: &LevelSheet) -> Vec<Toolset> {
    let mut toolsets: Vec<Toolset> = Vec::new();
    for prop in props_of_at(sheet) {
        let text = sheet.text(prop.span);
        let name = match &prop.kind {
            PropKind::Is(tags) => &tags[0].text,
            PropKind::Holds { name, .. } => &name.text,
            PropKind::Wall => "wall here",
            PropKind::WallIf(_) => "door",
            PropKind::Doors(_) => "doors",
            _ => continue,
        };
        let choice = ToolChoice::new("at", text, Tool::Property(text.into()));
        let fresh = Toolset::new(name, TOGGLE_HINT, Vec::new());
        let place = toolsets
            .iter()
            .position(|set| set.name == fresh.name)
            .unwrap_or(toolsets.len());
        if place == toolsets.len() {
            let marks = marks(sheet, &|other| sheet.text(other.span) == text);
            toolsets.push(Toolset { marks, ..fresh });
        }
        let choices = &mut toolsets[place].choices;
        if choices.len() < MOST_PROPERTIES && choices.iter().all(|known| known.key != choice.key) {
            choices.push(choice);
        }
    }
    toolsets.truncate(MOST_PROPERTIES);
    for attribute in cell_attributes(sheet).into_iter().take(MOST_PROPERTIES) {
        let name = attribute.name;
        let toolset = if let Some(kind) = attribute.pointer {
            let tool = Tool::Pointer { name: name.into(), kind };
            let marks = if kind.is_cell { arrows(sheet, name) } else { Vec::new() };
            Toolset { marks, ..Toolset::single(name, POINTER_HINT, tool) }
        } else {
            let choice = |value: &String| {
                ToolChoice::new(name, value, Tool::Property(format!("{name} = {value}")))
            };
            let marks = marks(sheet, &|prop| is_attribute(prop, name));
            Toolset {
                marks,
                ..Toolset::new(name, TOGGLE_HINT, attribute.values.iter().map(choice).collect())
            }
        };
        toolsets.push(toolset);
    }
    toolsets
}

/// The properties of the `at` lines of all levels.
fn props_of_at<'d>(sheet: &LevelSheet<'d>) -> impl Iterator<Item = &'d Prop> + use<'d> {
    sheet.precedents().flat_map(|decl| match &decl.kind {
        DeclKind::At { props, .. } => &props[..],
        _ => &[],
    })
}

pub fn is_attribute(prop: &Prop, wanted: &str) -> bool {
    matches!(&prop.kind, PropKind::Attribute { name, .. } if name.text == wanted)
}

/// The cells to which `at` gives such a property.
fn cells_with(sheet: &LevelSheet, is_meant: &dyn Fn(&Prop) -> bool) -> Vec<Cell> {
    let mut found = Vec::new();
    for decl in &sheet.decls {
        if let DeclKind::At { cells, props } = &decl.kind
            && props.iter().any(is_meant)
        {
            found.extend(cells.iter().filter_map(|cell| sheet.cell_of(cell)));
        }
    }
    found
}

fn marks(sheet: &LevelSheet, is_meant: &dyn Fn(&Prop) -> bool) -> Vec<BoardMark> {
    let cells = cells_with(sheet, is_meant).into_iter();
    let indexes = cells.filter_map(|cell| sheet.survey.board.index(cell));
    indexes.map(|cell| BoardMark { cell, to: None }).collect()
}

/// An arrow from each cell to each that its attribute holds.
fn arrows(sheet: &LevelSheet, name: &str) -> Vec<BoardMark> {
    let board = &sheet.survey.board;
    let mut marks = Vec::new();
    for (cell, place) in board.cells() {
        for member in members(sheet, place, name) {
            if let Scalar::Cell(target) = member
                && let Some(to) = board.index(target)
            {
                marks.push(BoardMark { cell, to: (to != cell).then_some(to) });
            }
        }
    }
    marks
}

/// The value of a cell's attribute, or the members of it.
fn members(sheet: &LevelSheet, cell: Cell, name: &str) -> Vec<Scalar> {
    let board = &sheet.survey.board;
    let tag = sheet
        .draft()
        .blueprint
        .rules()
        .tags
        .iter()
        .position(|tag| tag.text == name);
    let value = board
        .tile(cell)
        .zip(tag)
        .and_then(|(tile, tag)| board.traits_of(tile).attribute(tag));
    value.into_iter().flat_map(Value::members).collect()
}

/// Gives some cells a property or, if the first has it, takes it from them all.
pub fn toggle(sheet: &mut LevelSheet, property: &str, cells: &[Cell]) -> Result<(), EditObstacle> {
    let sources = &sheet.revision.document.sources;
    let wanted = compact(property);
    let is_it = |prop: &Prop| compact(sources.text(prop.span)) == wanted;
    let model = props_of_at(sheet).find(|prop| is_it(prop));
    let single = model.and_then(|model| single_piece_in(sheet, model));
    let is_rival = |prop: &Prop| match model {
        _ if is_it(prop) => true,
        Some(_) if single.is_some() => {
            matches!(&prop.kind, PropKind::Holds { name, .. } if Some(name.text.as_str()) == single)
        }
        Some(model) => is_same_property(model, prop),
        None => property
            .split_once(" = ")
            .is_some_and(|(name, _)| is_attribute(prop, name)),
    };
    let is_to_have = single.is_some() || !cells_with(sheet, &is_it).contains(&cells[0]);
    let mut changes: Vec<CellChange> = Vec::new();
    let mut painted = cells;
    if single.is_some() {
        // A single piece moves to where the stroke ends.
        painted = &cells[cells.len() - 1..];
        let left = cells_with(sheet, &is_rival)
            .into_iter()
            .filter(|cell| !painted.contains(cell));
        changes.extend(left.map(|cell| CellChange { cell, property: None }));
    }
    for &cell in painted {
        if changes.iter().all(|change| change.cell != cell) {
            changes.push(CellChange { cell, property: is_to_have.then(|| property.into()) });
        }
    }
    assign(sheet, &is_rival, changes)
}

/// The name of the single piece that a property holds.
fn single_piece_in<'d>(sheet: &LevelSheet, prop: &'d Prop) -> Option<&'d str> {
    let PropKind::Holds { name, .. } = &prop.kind else { return None };
    let blueprint = &sheet.draft().blueprint;
    let (_, owner) = blueprint.rules().owners().find(|(piece, _)| *piece == name.text)?;
    (matches!(owner, Owner::Single(_)) && !blueprint.is_joined(owner)).then_some(&name.text)
}

/// Makes an attribute of one cell point at another or, if it does, no longer.
pub fn point(
    sheet: &mut LevelSheet,
    name: &str,
    kind: PointerKind,
    from: Cell,
    to: Cell,
) -> Result<(), EditObstacle> {
    let lattice = sheet.draft().blueprint.lattice();
    let offset = to - from;
    let rough = Cell::new(offset.row.signum(), offset.col.signum()).on_floor(offset.floor.signum());
    let target = if kind.is_cell {
        Scalar::Cell(to)
    } else {
        let way = lattice.along(offset).or(lattice.along(rough));
        Scalar::Dir(way.ok_or("No direction leads that way.")?)
    };
    let mut members = members(sheet, from, name);
    let had = members.contains(&target);
    members.retain(|&member| kind.is_set && member != target);
    if !had {
        members.insert(members.partition_point(|&member| member < target), target);
    }
    let written = |member: &Scalar| match member {
        Scalar::Dir(way) => way.to_string(),
        Scalar::Cell(cell) => cell.to_string(),
        _ => String::new(),
    };
    let value = members.iter().map(written).collect::<Vec<_>>().join(", ");
    let property = if kind.is_set {
        Some(format!("{name} = {{{value}}}"))
    } else {
        (!had).then(|| format!("{name} = {value}"))
    };
    assign(sheet, &|prop| is_attribute(prop, name), vec![CellChange { cell: from, property }])
}

/// Makes changes to the properties that `is_meant`. All new ones must be the same.
pub fn assign(
    sheet: &mut LevelSheet,
    is_meant: &dyn Fn(&Prop) -> bool,
    changes: Vec<CellChange>,
) -> Result<(), EditObstacle> {
    // A line of the level can give a cell another value, but cannot take one away.
    let loses = |cell| {
        changes
            .iter()
            .any(|change| Some(change.cell) == cell && change.property.is_none())
    };
    for decl in sheet.decls.iter().filter(|decl| !sheet.revision.owns(decl.span)) {
        if let DeclKind::At { cells, props } = &decl.kind
            && props.iter().any(is_meant)
            && cells.iter().any(|cell| loses(sheet.cell_of(cell)))
        {
            return Err(EditObstacle::Shared(decl.span));
        }
    }
    let mut revision = sheet.revision.clone();
    let unwritten = reassign(&mut revision, &|cell| sheet.cell_of(cell), is_meant, changes);
    sheet.revision = revision;
    if let Some((_, property)) = unwritten.first() {
        let cells: Vec<Cell> = unwritten.iter().map(|&(cell, _)| cell).collect();
        add_line(sheet, &cells, property);
    }
    Ok(())
}

pub fn add_line(sheet: &mut LevelSheet, cells: &[Cell], property: &str) {
    let cells: Vec<String> = cells.iter().map(Cell::to_string).collect();
    sheet
        .revision
        .add_line(Section::Setup, format!("at {} {property}", cells.join(", ")));
}
