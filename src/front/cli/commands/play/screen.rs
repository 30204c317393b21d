//! What the player sees.

use super::session::{MOVES_ON_A_PAGE, Session};
use super::terminal::ScreenSize;
use super::window::window;
use crate::base::diagnostic::{counted, grouped};
use crate::language::model::{Cell, Dir};
use crate::present::render::board::{BoardView, FLOOR_GAP, WIDTH, side_by_side};
use crate::present::render::{Ink, Style, answer, clean, moves, picture, signs, wrap};
use crate::present::scene::{arrow_of, direction_in_words};

/// The blank lines under the board and over the keys.
const BLANK_LINES: usize = 2;

/// Which level of the file is being played.
#[derive(Clone, Copy)]
pub struct LevelNumber {
    /// It counts from 1.
    pub number: usize,
    pub total: usize,
}

/// The whole screen. The board gets the room that the text round it leaves, and signs the rest.
pub fn lines(session: &Session, level: LevelNumber, size: ScreenSize, style: Style) -> Vec<String> {
    let stage = session.stage;
    let scene = session.scene();
    let goals = picture::landmarks(stage);
    let held = session.hand.held_cells();
    let width = size.columns.min(WIDTH);
    let whole_view = BoardView {
        goals: &goals,
        held: &held,
        cursor: session.hand.cursor,
        shows_doors: true,
        ..BoardView::new(&scene)
    };
    let view_within = |lines: usize| {
        let window = window(stage.level, focus(session), ScreenSize { lines, ..size });
        BoardView { window: Some(window), ..whole_view }
    };

    let heading = heading(session, level, style);
    // The legend's height is needed before the board's is known, so it is of the smallest window.
    let least_view = view_within(0);
    let legend = least_view.legend(&picture::notes(&least_view, None), width, style);
    let status = status(session, size.columns, style);
    let keys = keys(session, size.columns, style);
    let text_height =
        height(&heading) + height(&legend) + height(&status) + height(&keys) + BLANK_LINES;

    // The rules give way to the board, once there has been time to read them.
    let has_moved = session.move_count() > 0;
    let mut briefing = picture::briefing(&stage.briefing(true), width);
    let briefing_height = if has_moved { 0 } else { height(&briefing) };
    let reserved = text_height + briefing_height + whole_view.height_of_gauges();
    let board = board(&view_within(size.lines.saturating_sub(reserved)), width, style);
    // The board ends with one of the blank lines, which has been counted.
    let spare = size.lines.saturating_sub(text_height + height(&board) - 1);
    if has_moved && height(&briefing) > spare {
        briefing.clear();
    }
    let signs = nearest_signs(session, spare.saturating_sub(height(&briefing)));

    let screen = format!("{heading}{briefing}{board}{legend}{status}{signs}\n{keys}");
    screen.lines().map(String::from).collect()
}

fn height(text: &str) -> usize {
    text.lines().count()
}

fn heading(session: &Session, level: LevelNumber, style: Style) -> String {
    let mut score = score(session, ",");
    if level.total > 1 {
        score += &format!(" ({} of {})", level.number, level.total);
    }
    answer::heading(&session.stage.level.name, &score, style) + "\n"
}

/// The moves so far. Where that is not their cost too, the cost follows after `joint`.
fn score(session: &Session, joint: &str) -> String {
    let moves = counted(session.move_count(), "move");
    if session.world.level.rules.counts_moves() {
        return moves;
    }
    format!("{moves}{joint} cost {}", grouped(session.cost()))
}

/// The board, with the goal's picture beside it if there is room.
fn board(view: &BoardView, width: usize, style: Style) -> String {
    let board = view.draw(style);
    let goal = picture::goal_picture(view.scene.stage, style);
    let goal = goal.filter(|goal| 2 * (goal.width.max(board.width) + FLOOR_GAP) < width);
    let mut blocks = vec![board];
    blocks.extend(goal);
    side_by_side(&blocks, FLOOR_GAP).indented() + "\n"
}

/// What is chosen, the moves, and the latest message; or the victory.
fn status(session: &Session, width: usize, style: Style) -> String {
    let stage = session.stage;
    if session.has_won() {
        let moves = moves::list(stage.level, &session.route(), "    ", style);
        return format!("\n  {}\n{moves}", verdict(session, style));
    }
    let mut facts = Vec::new();
    if let Some(player) = stage.level.avatar()
        && stage.piece(player).has_nose
        && let Some(heading) = session.state().place(player).heading
    {
        facts.push(format!("facing {}", direction_in_words(heading)));
    }
    if let Some(piece) = session.hand.held.as_ref().and_then(|grip| grip.piece) {
        facts.push(format!("chosen: {}", stage.piece(piece).name));
    }
    facts.extend(session.question());
    let notice = if !session.is_warned() {
        String::new()
    } else if session.move_count() == 0 {
        style.paint(Ink::Bad, "This level cannot be won. ")
    } else {
        style.paint(Ink::Bad, "You can no longer win. ")
    };
    let menu = wrap(menu(session).iter().map(String::as_str), "  ", width);
    format!("  {}\n{menu}  {notice}{}\n", clean(&facts.join(", ")), clean(&session.message))
}

/// The present page of the numbered list of moves.
fn menu(session: &Session) -> Vec<String> {
    let shown = session
        .listed()
        .skip(session.page * MOVES_ON_A_PAGE)
        .take(MOVES_ON_A_PAGE);
    let mut entries = Vec::new();
    for (offer, number) in shown.zip(1..) {
        let arrow = offer
            .gesture
            .dir
            .map_or(String::new(), |dir| format!("{} ", arrow_of(dir)));
        entries.push(format!("{number}: {arrow}{}  ", clean(&offer.words(session.stage))));
    }
    if session.listed().count() > MOVES_ON_A_PAGE {
        entries.push("m: more".into());
    }
    entries
}

/// The lines of help at the foot of the screen.
fn keys(session: &Session, width: usize, style: Style) -> String {
    let keys: Vec<String> = useful_keys(session).iter().map(|key| format!("{key}  ")).collect();
    wrap(keys.iter().map(String::as_str), "  ", width)
        .lines()
        .map(|line| style.paint(Ink::Faint, line) + "\n")
        .collect()
}

fn useful_keys(session: &Session) -> Vec<&'static str> {
    if session.has_won() {
        return vec!["Enter go on", "u undo", "r restart", "q quit"];
    }
    let guide = &session.guide;
    let level = session.stage.level;
    let has_cursor = session.hand.cursor.is_some();
    let mut keys = Vec::new();
    if has_cursor {
        keys.push("arrows move the cursor   Enter tap");
    } else if guide.directions.iter().next().is_some() {
        keys.push("arrows move");
    }
    if guide.directions.has(Dir::NE) || guide.directions.has(Dir::SW) {
        keys.push("Home PgUp End PgDn ↖ ↗ ↙ ↘");
    }
    if level.board.lattice().has_floors {
        keys.push("< > up, down");
    }
    if guide.needs_pointer && !level.rules.is_boardless {
        keys.extend(["c cursor", "Tab choose"]);
    }
    if !has_cursor && !guide.buttons.is_empty() {
        keys.push("Space act");
    }
    keys.extend(["1-9 pick", "u undo", "r restart", "h hint", "w notice", "n/p level", "q quit"]);
    keys
}

/// The lines of the `most` signs that are nearest to the focus, in reading order.
fn nearest_signs(session: &Session, most: usize) -> String {
    let mut signs = signs::lines(session.stage, session.state());
    let here = focus(session);
    let topology = session.world.level.board.topology;
    signs.sort_by_key(|(cell, _)| topology.distance(*cell, here));
    signs.truncate(most);
    signs.sort();
    signs.into_iter().map(|(_, line)| line).collect()
}

/// The cell that must stay in sight: the cursor's, or else that of what is held or what moves.
fn focus(session: &Session) -> Cell {
    let hand = &session.hand;
    hand.cursor
        .or(hand.held_cells().first().copied())
        .or(session.stage.focus(session.state()))
        .unwrap_or(Cell::new(1, 1))
}

/// The sentence that tells a winner how good the win is.
fn verdict(session: &Session, style: Style) -> String {
    let comparison = match session.best {
        Some(best) if best == session.cost() => ", the best there is".into(),
        Some(best) => format!("; the best is {}", grouped(best)),
        None => String::new(),
    };
    let you_win = style.paint(Ink::Good, "You win");
    format!("{you_win} in {}{comparison}.", score(session, " at"))
}

/// What stays on the screen after the game.
pub fn victory(session: &Session, style: Style) -> String {
    let level = session.world.level;
    let heading = answer::heading(&level.name, &verdict(session, style), style);
    let moves = moves::list(level, &session.route(), "    ", style);
    format!("{heading}  moves:\n{moves}")
}
