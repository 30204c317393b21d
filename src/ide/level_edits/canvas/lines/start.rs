//! Places pieces by `start` lines, and turns them.

use crate::ide::edit::Edit;
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::canvas::tool::{BoardMark, Tool, ToolChoice, Toolset};
use crate::ide::level_edits::rewrite::Section;
use crate::language::model::{Cell, Dir, Owner, Scalar};
use crate::language::syntax::ast::{Decl, DeclKind, Expr, Prop, PropKind, Start, StartHeading};

const PLAYER: Owner = Owner::Single(0);

/// A brush for each piece and group that a `start` line places, or that nothing else can.
pub fn toolsets(sheet: &LevelSheet) -> Vec<Toolset> {
    let blueprint = &sheet.draft().blueprint;
    let mut toolsets = Vec::new();
    for (name, owner) in blueprint.rules().owners() {
        let starter = Starter::new(sheet, owner);
        let fills_itself = matches!(owner, Owner::Group(group) if blueprint.fills_itself(group));
        if !starter.lines.is_empty() || !(fills_itself || is_held(sheet, name)) {
            toolsets.push(starter.toolset(sheet));
        }
    }
    toolsets
}

fn holds(props: &[Prop], piece: &str) -> bool {
    props
        .iter()
        .any(|prop| matches!(&prop.kind, PropKind::Holds { name, .. } if name.text == piece))
}

/// Whether a `tile` holds a piece, or an `at` line of any level does.
fn is_held(sheet: &LevelSheet, piece: &str) -> bool {
    let by_tile =
        |decl: &&Decl| matches!(&decl.kind, DeclKind::Tile { props, .. } if holds(props, piece));
    let by_at =
        |decl: &Decl| matches!(&decl.kind, DeclKind::At { props, .. } if holds(props, piece));
    sheet.decls.iter().any(by_tile) || sheet.precedents().any(by_at)
}

/// Puts a piece on a cell, or turns it if it is there. A member that has faced every way goes.
pub fn place(
    sheet: &mut LevelSheet,
    owner: Owner,
    leaves: bool,
    cell: Cell,
) -> Result<(), EditObstacle> {
    if sheet.survey.board.is_wall(cell) {
        return Err("Nothing can start in a wall.".into());
    }
    let starter = Starter::new(sheet, owner);
    let ways = ways_from(sheet, cell, leaves);
    let needs_heading = leaves || starter.needs_heading;
    let is_member = matches!(owner, Owner::Group(_));
    let is_here = |start: &Start| sheet.cell_of(&start.cell) == Some(cell);
    let mut lines = starter.lines.iter().copied();
    let Some((decl, start)) = lines.find(|(_, start)| !is_member || is_here(start)) else {
        let who = if owner == PLAYER { String::new() } else { format!("{} at ", starter.name) };
        let heading = written_heading(ways.first().copied().filter(|_| needs_heading), leaves);
        sheet
            .revision
            .add_line(Section::Setup, format!("start {who}{cell}{heading}"));
        return Ok(());
    };

    let written = heading_of(start);
    let old = written
        .and_then(|dir| sheet.survey.value_at(dir.span))
        .map(Scalar::dir);
    let turns = is_here(start) && is_leaving(start) == leaves;
    let mut heading = match old {
        _ if !starter.can_turn => None,
        Some(old) if !turns && ways.contains(&old) => Some(old),
        Some(old) => ways.iter().copied().find(|&way| way > old),
        None => ways.first().copied().filter(|_| turns),
    };
    if is_member && heading.is_none() {
        sheet.claim(decl)?;
        sheet.revision.remove_code(decl.span);
        return Ok(());
    }
    if needs_heading {
        heading = heading.or(ways.first().copied());
    }
    let span = written.map_or(start.cell.span, |dir| start.cell.span.to(dir.span));
    let place = if is_here(start) { sheet.text(start.cell.span).into() } else { cell.to_string() };
    sheet.amend(decl, vec![Edit { span, text: place + &written_heading(heading, leaves) }])
}

/// The headings that a piece may start with, clockwise. One that leaves needs somewhere to go.
fn ways_from(sheet: &LevelSheet, cell: Cell, leaves: bool) -> Vec<Dir> {
    let board = &sheet.survey.board;
    let all = board.lattice().headings().iter();
    let is_open = |&way: &Dir| !board.is_wall(board.topology.neighbour(cell, way));
    let can_leave = leaves && all.clone().any(|way| is_open(&way));
    all.filter(|way| !can_leave || is_open(way)).collect()
}

fn written_heading(heading: Option<Dir>, leaves: bool) -> String {
    let word = if leaves { "leaving" } else { "facing" };
    heading.map(|dir| format!(" {word} {dir}")).unwrap_or_default()
}

fn heading_of(start: &Start) -> Option<&Expr> {
    let (StartHeading::Facing(dir) | StartHeading::Leaving(dir)) = start.heading.as_ref()?;
    Some(dir)
}

fn is_leaving(start: &Start) -> bool {
    matches!(start.heading, Some(StartHeading::Leaving(_)))
}

/// How one piece or group starts in a level.
struct Starter<'d> {
    name: &'d str,
    owner: Owner,
    /// The lines that place it.
    lines: Vec<(&'d Decl, &'d Start)>,
    /// Whether its heading can matter.
    can_turn: bool,
    /// Whether it is an error for a line to give it none.
    needs_heading: bool,
    /// Whether it starts `leaving` here or, if it has no line yet, in another level.
    leaves: bool,
}

impl<'d> Starter<'d> {
    fn new(sheet: &LevelSheet<'d>, owner: Owner) -> Self {
        let blueprint = &sheet.draft().blueprint;
        let name = blueprint.name_of(owner);
        let start_in = |decl: &'d Decl| {
            let DeclKind::Start(start) = &decl.kind else { return None };
            let is_own = start
                .piece
                .as_ref()
                .map_or(owner == PLAYER, |piece| piece.text == name);
            is_own.then_some((decl, start))
        };
        let lines: Vec<_> = sheet.decls.iter().copied().filter_map(start_in).collect();
        let precedents: Vec<_> = sheet.precedents().filter_map(start_in).collect();
        let is_read = blueprint.reads_heading_of(owner);
        let has_headings = precedents.iter().any(|(_, start)| start.heading.is_some());
        let model = lines.first().or(precedents.first());
        Self {
            name,
            owner,
            can_turn: is_read || has_headings || sheet.survey.board.has_turn_lists(),
            needs_heading: is_read && !blueprint.gives_heading_to(owner),
            leaves: model.is_some_and(|(_, start)| is_leaving(start)),
            lines,
        }
    }

    fn toolset(&self, sheet: &LevelSheet) -> Toolset {
        let owner = self.owner;
        let name = if owner == PLAYER { "start" } else { self.name };
        let key = format!("start {}", self.name);
        let mut choices =
            vec![ToolChoice::new(&key, "facing", Tool::Start { owner, leaves: false })];
        if self.can_turn && owner == PLAYER {
            choices.push(ToolChoice::new(&key, "leaving", Tool::Start { owner, leaves: true }));
        }
        let hint = match owner {
            Owner::Single(_) if self.can_turn => "Tap a cell. Tap it again to turn.",
            Owner::Single(_) => "Tap the cell to start on.",
            Owner::Group(_) if self.can_turn => {
                "Tap to add one; again to turn it, and at last to remove it."
            }
            Owner::Group(_) => "Tap to add one, and again to remove it.",
        };
        let mut toolset = Toolset::new(name, hint, choices);
        toolset.usual = usize::from(self.leaves && toolset.choices.len() > 1);
        if sheet.draft().error.is_some() {
            let cells = self.lines.iter().filter_map(|(_, start)| sheet.index_of(&start.cell));
            toolset.marks.extend(cells.map(|cell| BoardMark { cell, to: None }));
        }
        toolset
    }
}
