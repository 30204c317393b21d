//! What the player sees.

use super::session::{PAGE, Session};
use crate::base::diagnostic::{counted, grouped};
use crate::language::model::{Cell, Dir};
use crate::present::play::Offer;
use crate::present::render::board::{FLOOR_GAP, View, WIDTH, indented, side_by_side};
use crate::present::render::{Ink, Style, answer, clean, moves, picture, signs, wrap};
use crate::present::scene::{Stage, arrow_of, direction_in_words};

/// The room that a floor's label may need.
const LABEL_WIDTH: usize = 9;

/// `place` is the level's number and how many there are; `size` is the terminal's columns and rows.
pub fn lines(
    session: &Session,
    place: (usize, usize),
    size: (usize, usize),
    style: Style,
) -> Vec<String> {
    let stage = session.stage;
    let scene = session.scene();
    let (count, cost) = session.score();
    let place = if place.1 > 1 { format!(" ({} of {})", place.0, place.1) } else { String::new() };
    let score = format!("{}, cost {}{place}", counted(count, "move"), grouped(cost));
    let goals = picture::landmarks(stage);
    let held = session.hand.held_cells();
    let width = size.0.min(WIDTH);
    let view = View {
        goals: &goals,
        held: &held,
        cursor: session.hand.cursor,
        shows_doors: true,
        ..View::new(&scene)
    };
    let view = |lines: usize| View { window: Some(window(session, (size.0, lines))), ..view };

    let heading = answer::heading(&stage.level.name, &score, style) + "\n";
    let legend = view(0).legend(&picture::notes(&view(0), None), width, style);
    let status = status(session, size.0, style);
    let keys = keys(session, size.0, style);
    let around = [&heading, &legend, &status, &keys]
        .iter()
        .map(|part| part.lines().count())
        .sum::<usize>()
        + 2;
    // The rules give way to the board, once there has been time to read them.
    let mut briefing = picture::briefing(&stage.briefing(true), width);
    let kept = around + if count == 0 { briefing.lines().count() } else { 0 };
    let board = board(&view(size.1.saturating_sub(kept + lines_of_gauges(stage))), width, style);
    let room = size.1.saturating_sub(around + board.lines().count() - 1);
    if count > 0 && briefing.lines().count() > room {
        briefing.clear();
    }
    let signs: String =
        nearest_signs(session, room.saturating_sub(briefing.lines().count())).collect();
    [heading, briefing, board, legend, status, signs, "\n".into(), keys]
        .concat()
        .lines()
        .map(String::from)
        .collect()
}

/// With the goal's picture beside it, if there is room.
fn board(view: &View, width: usize, style: Style) -> String {
    let board = view.draw(style);
    let goal = picture::goal_picture(view.scene.stage, style);
    let goal = goal.filter(|goal| 2 * (goal.1.max(board.1) + FLOOR_GAP) < width);
    indented(&side_by_side(&[board].into_iter().chain(goal).collect::<Vec<_>>(), FLOOR_GAP).0)
        + "\n"
}

fn lines_of_gauges(stage: &Stage) -> usize {
    let bars = stage.gauges.iter().filter_map(|gauge| gauge.bars.as_ref());
    bars.map(|bars| bars.count).sum::<usize>() + if stage.gauges.is_empty() { 0 } else { 2 }
}

/// What is chosen, the moves, and the latest message; or the victory.
fn status(session: &Session, width: usize, style: Style) -> String {
    let stage = session.stage;
    let state = session.state();
    if session.has_won() {
        return format!(
            "\n  {}\n{}",
            verdict(session, style),
            moves::list(stage.level, &session.route(), "    ", style)
        );
    }
    let heading = stage
        .level
        .avatar()
        .filter(|&player| stage.pieces[player].has_nose)
        .and_then(|player| state.place(player).heading);
    let chosen = session.hand.held.as_ref().and_then(|grip| grip.piece);
    let facts = [
        heading.map(|dir| format!("facing {}", direction_in_words(dir))),
        chosen.map(|piece| format!("chosen: {}", stage.pieces[piece].name)),
    ];
    let notice = match session.score().0 {
        _ if !session.is_warned() => String::new(),
        0 => style.paint(Ink::Bad, "This level cannot be won. "),
        _ => style.paint(Ink::Bad, "You can no longer win. "),
    };
    format!(
        "  {}\n{}  {notice}{}\n",
        clean(&facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        wrap(menu(session).iter().map(String::as_str), "  ", width),
        clean(&session.message)
    )
}

fn keys(session: &Session, width: usize, style: Style) -> String {
    let guide = &session.guide;
    let has_cursor = session.hand.cursor.is_some();
    let has_board = !session.stage.level.rules.is_boardless;
    let keys = if session.has_won() {
        vec!["Enter go on", "u undo", "r restart", "q quit"]
    } else {
        let particular = [
            (has_cursor, "arrows move the cursor   Enter tap"),
            (!has_cursor && guide.directions.iter().next().is_some(), "arrows move"),
            (
                guide.directions.has(Dir::NE) || guide.directions.has(Dir::SW),
                "Home PgUp End PgDn ↖ ↗ ↙ ↘",
            ),
            (session.stage.level.board.lattice().has_floors, "< > up, down"),
            (guide.needs_pointer && has_board, "c cursor"),
            (guide.needs_pointer && has_board, "Tab choose"),
            (!has_cursor && !guide.buttons.is_empty(), "Space act"),
        ];
        let always =
            ["1-9 pick", "u undo", "r restart", "h hint", "w notice", "n/p level", "q quit"];
        particular
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, keys)| keys)
            .chain(always)
            .collect()
    };
    let keys: Vec<String> = keys.iter().map(|key| format!("{key}  ")).collect();
    wrap(keys.iter().map(String::as_str), "  ", width)
        .lines()
        .map(|line| style.paint(Ink::Faint, line) + "\n")
        .collect()
}

/// As many as there is room for, in reading order.
fn nearest_signs(session: &Session, room: usize) -> impl Iterator<Item = String> {
    let mut signs = signs::lines(session.stage, session.state());
    let here = focus(session);
    let topology = session.world.level.board.topology;
    signs.sort_by_key(|(cell, _)| topology.distance(*cell, here));
    signs.truncate(room);
    signs.sort();
    signs.into_iter().map(|(_, line)| line)
}

/// The cursor, or else what moves.
fn focus(session: &Session) -> Cell {
    let held = session.hand.held_cells().first().copied();
    session
        .hand
        .cursor
        .or(held)
        .or(session.stage.focus(session.state()))
        .unwrap_or(Cell::new(1, 1))
}

fn menu(session: &Session) -> Vec<String> {
    let shown = session.listed().skip(session.page * PAGE).take(PAGE).zip(1..);
    let entry = |(offer, number): (&Offer, u32)| {
        let arrow = offer
            .gesture
            .dir
            .map_or(String::new(), |dir| format!("{} ", arrow_of(dir)));
        format!("{number}: {arrow}{}  ", clean(&offer.words(session.stage)))
    };
    shown
        .map(entry)
        .chain((session.listed().count() > PAGE).then(|| "m: more".into()))
        .collect()
}

/// As much of the board as fits in so many columns and lines, round the focus.
fn window(session: &Session, (cols, lines): (usize, usize)) -> (Cell, Cell) {
    let board = &session.world.level.board;
    let focus = focus(session);
    let topology = board.topology;
    let is_walled = usize::from(board.has_thin_walls());
    let lines = lines.saturating_sub(is_walled + usize::from(topology.lattice.has_floors));
    let room = cols.saturating_sub(4);
    let has_labels = session
        .stage
        .level
        .rules
        .looks
        .lines()
        .iter()
        .any(|(_, look)| look.label.as_ref().is_some_and(|label| !label.is_empty()));
    let col_width =
        usize::from(has_labels) + if topology.lattice.is_hex() { 2 } else { 3 + is_walled };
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
    [0, 1]
        .map(|end| Cell { floor: floor[end], row: row[end], col: col[end] })
        .into()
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
