//! What the player sees.

use super::session::{PAGE, Session};
use crate::diagnostic::{counted, grouped};
use crate::model::{Cell, Dir};
use crate::render::board::{ARROWS, FLOOR_GAP, Scene, WIDTH, indented};
use crate::render::{Ink, Style, answer, clean, moves, piece_label, signs, variables, wrap};

/// The lines that the board must leave for everything else.
const OTHER_LINES: usize = 12;
/// The room that a floor's label may need.
const LABEL_WIDTH: usize = 9;

/// `place` is the level's number and how many there are; `size` is the terminal's columns and rows.
pub fn lines(
    session: &Session,
    place: (usize, usize),
    size: (usize, usize),
    style: Style,
) -> Vec<String> {
    let (world, state, (count, cost)) = (session.world, session.state(), session.score());
    let place = if place.1 > 1 { format!(" ({} of {})", place.0, place.1) } else { String::new() };
    let mut text = answer::heading(
        &world.level.name,
        &format!("{}, cost {}{place}", counted(count, "move"), grouped(cost)),
        style,
    );

    if !world.level.rules.is_boardless {
        let (marked, goals) = (variables::marked_indexes(world, state), world.target_cells());
        let scene = Scene {
            goals: &goals,
            reached: Some(&marked),
            chosen: session.chosen,
            shows_doors: true,
            window: Some(window(session, size)),
            ..Scene::new(world, state)
        };
        text += &format!("\n{}", indented(&scene.draw(style).0));
    }
    text += "\n";

    let heading = world
        .level
        .player()
        .and_then(|player| state.place(player).heading)
        .filter(|_| world.level.heading_matters(0));
    let chosen = session.chosen.map(|piece| format!("chosen: {}", piece_label(world.level, piece)));
    let facts = [
        heading.map(|dir| format!("heading {dir}")),
        chosen,
        Some(variables::written(world, state)),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
    text += &format!("  {}\n", clean(&facts.join(", ")));

    let fill = |words: &[String]| wrap(words.iter().map(String::as_str), "  ", size.0);
    let keys = if session.has_won() {
        text += &format!(
            "  {}\n{}",
            verdict(session, style),
            moves::list(world.level, &session.route(), "    ", style)
        );
        vec!["Enter go on", "u undo", "r restart", "q quit"]
    } else {
        text += &fill(&menu(session));
        let notice = session.is_warned().then(|| style.paint(Ink::Bad, "You can no longer win. "));
        text += &format!("  {}{}\n", notice.unwrap_or_default(), clean(&session.message));
        let lattice = world.level.board.lattice();
        let slanting = lattice.headings().has(Dir::NE).then_some("Home PgUp End PgDn ↖ ↗ ↙ ↘");
        let vertical = lattice.has_floors.then_some("< > up, down");
        let others = [
            "1-9 pick",
            "Space act",
            "Tab piece",
            "u undo",
            "r restart",
            "h hint",
            "w notice",
            "n/p level",
            "q quit",
        ];
        [Some("arrows move"), slanting, vertical].into_iter().flatten().chain(others).collect()
    };
    let keys = fill(&keys.iter().map(|key| format!("{key}  ")).collect::<Vec<_>>());
    let room = size.1.saturating_sub(text.lines().count() + keys.lines().count() + 1);
    text.extend(nearest_signs(session, room));
    let keys = keys.lines().map(|line| style.paint(Ink::Faint, line));
    text.lines().map(String::from).chain([String::new()]).chain(keys).collect()
}

/// As many as there is room for, in reading order.
fn nearest_signs(session: &Session, room: usize) -> impl Iterator<Item = String> {
    let (mut signs, here) = (signs::lines(session.world, session.state()), focus(session));
    let topology = session.world.level.board.topology;
    signs.sort_by_key(|(cell, _)| topology.distance(*cell, here));
    signs.truncate(room);
    signs.sort();
    signs.into_iter().map(|(_, line)| line)
}

/// Where the piece that moves stands.
fn focus(session: &Session) -> Cell {
    let piece = session.chosen.or(session.world.level.player());
    piece.map_or(Cell::new(1, 1), |piece| session.state().cell(piece))
}

fn menu(session: &Session) -> Vec<String> {
    let shown = session.offered().skip(session.page * PAGE).take(PAGE).zip(1..);
    let entry = |(control, number): (&crate::analysis::Control, u32)| {
        format!(
            "{number}: {}{}  ",
            control.dir.map_or(String::new(), |dir| format!("{} ", ARROWS[dir as usize])),
            clean(&control.text)
        )
    };
    shown.map(entry).chain((session.offered().count() > PAGE).then(|| "m: more".into())).collect()
}

/// As much of the board as fits, round the piece that moves.
fn window(session: &Session, (cols, rows): (usize, usize)) -> (Cell, Cell) {
    let (board, focus) = (&session.world.level.board, focus(session));
    let (topology, is_walled) = (board.topology, usize::from(board.has_thin_walls()));
    let lines = rows.saturating_sub(OTHER_LINES + usize::from(topology.lattice.has_floors));
    let room = cols.saturating_sub(4);
    let col_width = if topology.lattice.is_hex() { 2 } else { 3 + is_walled };
    let rows = (lines / (1 + is_walled)).max(5).min(topology.rows);
    let cols = (room / col_width).clamp(5, 48).min(topology.cols);
    let floor_width = (cols * col_width + 1).max(LABEL_WIDTH) + FLOOR_GAP;
    let floors = (room.min(WIDTH) / floor_width).clamp(1, topology.floors);
    let around = |middle: i64, shown: usize, all: usize, least: i64| {
        let first = (middle - shown as i64 / 2).clamp(least, least + (all - shown) as i64);
        [first, first + shown as i64 - 1]
    };
    let floor = around(focus.floor, floors, topology.floors, topology.lowest_floor());
    let row = around(focus.row, rows, topology.rows, 1);
    let col = around(focus.col, cols, topology.cols, 1);
    [0, 1].map(|end| Cell { floor: floor[end], row: row[end], col: col[end] }).into()
}

fn verdict(session: &Session, style: Style) -> String {
    let (count, cost) = session.score();
    let best = session.best.map_or(String::new(), |best| {
        if best == cost {
            ", the best there is".into()
        } else {
            format!("; the best is {}", grouped(best))
        }
    });
    format!(
        "{} in {} at cost {}{best}.",
        style.paint(Ink::Good, "You win"),
        counted(count, "move"),
        grouped(cost)
    )
}

/// What stays on the screen after the game.
pub fn victory(session: &Session, style: Style) -> String {
    let level = session.world.level;
    answer::heading(&level.name, &verdict(session, style), style)
        + "  moves:\n"
        + &moves::list(level, &session.route(), "    ", style)
}
