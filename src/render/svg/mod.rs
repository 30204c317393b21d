//! Pictures for print: a panel for each level, with its boards and captions.

mod canvas;
mod legend;
mod overlay;
mod pieces;
mod plan;
mod route;
mod signs;
mod tiles;

use unicode_width::UnicodeWidthStr;

pub use canvas::escaped;
pub use pieces::anchors;
pub use plan::{Plan, Point, bearing};

use super::looks::{is_walk, telling_end};
use super::picture::unpictured;
use crate::diagnostic::counted;
use crate::eval::World;
use crate::model::{Route, State};
use canvas::{GREY, INK, label};
use plan::CELL;

/// A larger board makes a file that no viewer opens.
pub const MOST_CELLS: usize = 1 << 20;

const MARGIN: i64 = 24;
const LINE: i64 = 24;
/// The room for a character of a caption.
const LETTER: i64 = 8;
const LEAST_WIDTH: i64 = 420;
const MOST_COLS_IN_A_PAIR: i64 = 32;
const MOST_CAPTION_RUNS: usize = 120;

const FONT: &str = "font-family=\"'DejaVu Sans', Verdana, sans-serif\"";

/// One level's part of a picture.
pub struct Panel {
    markup: String,
    width: i64,
    height: i64,
}

/// The board in a state, with its top left corner at the origin. `id` must be unique in the file.
fn board(world: &World, state: &State, id: &str) -> String {
    tiles::draw(world, Some(state), id)
        + &overlay::draw(world, state, id)
        + &pieces::draw(world, state, false)
}

/// As in a puzzle book: the puzzle, and beside it the answer, whose route hides nothing that
/// cannot be read on the left.
fn boards(world: &World, route: Option<&Route>, number: usize) -> Vec<String> {
    if world.level.rules.is_boardless {
        return Vec::new();
    }
    let puzzle = board(world, &world.start(), &format!("b{number}"));
    let Some(route) = route.filter(|route| !route.steps.is_empty()) else { return vec![puzzle] };
    let end = board(
        world,
        &telling_end(world, route).unwrap_or_else(|| world.start()),
        &format!("e{number}"),
    );
    let answer = if is_walk(world.level) {
        format!("<g opacity=\".45\">{end}</g>\n{}", route::draw(world, route))
    } else {
        end
    };
    if Plan(world.level.board.topology).size().0 > MOST_COLS_IN_A_PAIR * CELL {
        vec![answer]
    } else {
        vec![puzzle, answer]
    }
}

/// The start of a level, for a page whose script moves the pieces and changes the tiles.
pub fn playable(world: &World, id: &str) -> String {
    if world.level.rules.is_boardless {
        return String::new();
    }
    let (topology, start) = (world.level.board.topology, world.start());
    let ((width, height), angles) = (Plan(topology).size(), topology.lattice.full_angle());
    let board = tiles::draw(world, None, id)
        + &overlay::draw(world, &start, id)
        + &pieces::draw(world, &start, true);
    format!(
        "<svg viewBox=\"-6 -6 {} {}\" data-cell=\"{CELL}\" data-angles=\"{angles}\" {FONT} role=\"img\" aria-label=\"The board\">{board}</svg>",
        width + 12,
        height + 12
    )
}

/// `number` must be different for each panel of a picture.
pub fn panel(world: &World, route: Option<&Route>, remark: &str, number: usize) -> Panel {
    let (level, boards) = (world.level, boards(world, route, number));
    // Signs have fine detail.
    let scale = if level.board.has_turn_lists() { 1.5 } else { 1.0 };
    let size = if boards.is_empty() { (0, 0) } else { Plan(level.board.topology).size() };
    let [board_width, board_height] = [size.0, size.1].map(|length| (length as f64 * scale) as i64);
    let boards_width = boards.len() as i64 * (board_width + CELL) - CELL;
    let title = format!("{}{}{remark}", level.name, if remark.is_empty() { "" } else { ": " });
    let mut captions = vec![legend::entries(world)];
    let words = |line: &String| line.split_whitespace().map(String::from).collect();
    captions.extend(unpictured(world, route).iter().map(words));
    captions.extend(
        route.into_iter().flat_map(|route| [route::legend(world, route), move_list(route)]),
    );
    captions.retain(|words| !words.is_empty());
    let least = if route.is_some() || !captions.is_empty() { LEAST_WIDTH } else { 0 };
    let width = boards_width.max(least).max(title.width().min(80) as i64 * 11);
    let mut markup = format!(
        "<text y=\"16\" font-size=\"18\" font-weight=\"bold\" fill=\"{INK}\">{}</text>\n",
        escaped(&title)
    );
    for (board, place) in boards.iter().zip(0..) {
        markup += &format!(
            "<g transform=\"translate({} {}) scale({scale})\">\n{board}</g>\n",
            place * (board_width + CELL),
            LINE + 10
        );
    }
    if boards.len() > 1 {
        markup += &label("⇒", (board_width + CELL / 2, LINE + 10 + board_height / 2), 28, INK);
    }
    let mut height = LINE + 16 + board_height;
    for words in &captions {
        for line in
            super::style::wrap(words.iter().map(String::as_str), "", (width / LETTER) as usize)
                .lines()
        {
            height += LINE;
            markup += &format!(
                "<text y=\"{height}\" font-size=\"15\" fill=\"{GREY}\" xml:space=\"preserve\">{}</text>\n",
                escaped(line)
            );
        }
    }
    Panel { markup, width, height }
}

fn move_list(route: &Route) -> Vec<String> {
    let mut runs: Vec<String> = route
        .runs()
        .take(MOST_CAPTION_RUNS + 1)
        .map(|(taken, count)| taken.repeated(count))
        .collect();
    if let Some(last) = runs.get_mut(MOST_CAPTION_RUNS) {
        *last = format!("... {} in all", counted(route.steps.len(), "move"));
    }
    runs
}

/// The panels, one below another.
pub fn picture(title: &str, panels: &[Panel]) -> String {
    let width = panels.iter().map(|panel| panel.width).max().unwrap_or(0) + 2 * MARGIN;
    let (mut body, mut height) = (String::new(), MARGIN);
    for panel in panels {
        body += &format!("<g transform=\"translate({MARGIN} {height})\">\n{}</g>\n", panel.markup);
        height += panel.height + MARGIN;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" {FONT}>\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escaped(title)
    )
}
