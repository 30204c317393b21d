//! What the player sees.

use super::session::{PAGE, Session};
use crate::diagnostic::{counted, grouped};
use crate::model::Cell;
use crate::render::board::{ARROWS, Scene, indented};
use crate::render::{Ink, Style, answer, clean, moves, piece_label, signs, variables, wrap};

/// The lines that the board must leave for everything else.
const OTHER_LINES: usize = 12;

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

    let mut marked = fixedbitset::FixedBitSet::with_capacity(world.level.board.topology.area());
    marked.extend(
        variables::marked_cells(world, state)
            .into_iter()
            .filter_map(|cell| world.level.board.topology.index(cell)),
    );
    let (goals, window) = (world.target_cells(), Some(window(session, size)));
    let scene = Scene {
        goals: &goals,
        reached: Some(&marked),
        chosen: session.chosen,
        shows_doors: true,
        window,
        ..Scene::new(world, state)
    };
    text += &format!("\n{}\n", indented(&scene.draw(style).0));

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
        &["Enter go on", "u undo", "r restart", "q quit"][..]
    } else {
        text += &fill(&menu(session));
        let notice = session.is_warned().then(|| style.paint(Ink::Bad, "You can no longer win. "));
        text += &format!("  {}{}\n", notice.unwrap_or_default(), clean(&session.message));
        &[
            "arrows move",
            "1-9 pick",
            "Space act",
            "Tab piece",
            "u undo",
            "r restart",
            "h hint",
            "w notice",
            "n/p level",
            "q quit",
        ]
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
    let lattice = session.world.level.board.lattice();
    signs.sort_by_key(|(cell, _)| lattice.distance(*cell, here));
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
    let board = &session.world.level.board;
    let is_walled = usize::from(board.has_thin_walls());
    let rows =
        (rows.saturating_sub(OTHER_LINES) / (1 + is_walled)).max(5).min(board.topology.rows) as i64;
    let cols =
        (cols.saturating_sub(4) / (3 + is_walled)).clamp(5, 48).min(board.topology.cols) as i64;
    let focus = focus(session);
    let first =
        |middle: i64, shown: i64, all: usize| (middle - shown / 2).clamp(1, all as i64 - shown + 1);
    (
        Cell::new(
            first(focus.row, rows, board.topology.rows),
            first(focus.col, cols, board.topology.cols),
        ),
        Cell::new(rows, cols),
    )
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
