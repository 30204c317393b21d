//! A board as text. Cells stand apart, so that thin walls and the route fit between them and
//! the picture needs no colour.

mod grid;
mod mark;
mod scene;
mod sketch;
mod trail;

use unicode_width::UnicodeWidthStr;

pub use scene::Scene;
pub use trail::{ARROWS, Trail};

use super::style::{Ink, Style, clean};
use super::variables;
use grid::Grid;

/// Pictures stand side by side for as long as they fit in so many characters.
pub const WIDTH: usize = 100;
/// The characters between two floors.
pub const FLOOR_GAP: usize = 4;

impl Scene<'_> {
    /// The lines of the picture, all of one width, and that width. Without a board, it is the
    /// variables.
    pub fn draw(&self, style: Style) -> (Vec<String>, usize) {
        let level = self.world.level;
        if level.rules.is_boardless {
            let line = clean(&variables::written(self.world, self.state)).into_owned();
            let width = line.width();
            return (vec![line], width);
        } else if self.is_sketch() {
            return sketch::draw(self, style);
        }
        let grid = Grid::new(self);
        match level.board.lattice().has_floors {
            true => floors(&grid, style),
            false => (grid.lines(0, style), grid.width()),
        }
    }
}

/// Each under its number, in as many bands as they need.
fn floors(grid: &Grid, style: Style) -> (Vec<String>, usize) {
    let label = |floor: i64| format!("floor {floor}");
    let floors: Vec<i64> = grid.floors().collect();
    let room = grid.width().max(label(*grid.floors().end()).len());
    let across = ((WIDTH + FLOOR_GAP) / (room + FLOOR_GAP)).clamp(1, floors.len());
    let block = |&floor: &i64| -> Vec<String> {
        let padding = " ".repeat(room - grid.width());
        let lines = grid.lines(floor, style).into_iter().map(|line| line + &padding);
        [style.paint(Ink::Faint, format_args!("{:room$}", label(floor)))]
            .into_iter()
            .chain(lines)
            .collect()
    };
    let (width, mut lines) = (across * (room + FLOOR_GAP) - FLOOR_GAP, Vec::new());
    for band in floors.chunks(across) {
        let blocks: Vec<Vec<String>> = band.iter().map(block).collect();
        let padding = " ".repeat((across - band.len()) * (room + FLOOR_GAP));
        lines.extend((!lines.is_empty()).then(|| " ".repeat(width)));
        lines.extend((0..blocks[0].len()).map(|row| {
            let parts: Vec<&str> = blocks.iter().map(|block| block[row].as_str()).collect();
            parts.join(&" ".repeat(FLOOR_GAP)) + &padding
        }));
    }
    (lines, width)
}

/// Indented, with no trailing blanks.
pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}
