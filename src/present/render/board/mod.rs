//! A board as text. Cells stand apart, so that thin walls and the route fit between them and
//! the picture needs no colour.

mod gauges;
mod glyphs;
mod grid;
mod legend;
mod mark;
mod sketch;
mod trail;
mod view;

pub use trail::{Trail, Whose};
pub use view::View;

use unicode_width::UnicodeWidthStr;

use super::style::{Ink, Style};
use grid::Grid;

/// Pictures stand side by side for as long as they fit in so many characters.
pub const WIDTH: usize = 100;
/// The characters between two floors.
pub const FLOOR_GAP: usize = 4;

/// Lines that are all of one width, and that width.
pub type Block = (Vec<String>, usize);

impl View<'_> {
    /// The board, and under it the values that have no place on it.
    pub fn draw(&self, style: Style) -> Block {
        let level = self.scene.stage.level;
        let (board, width) = match level.board.lattice().has_floors {
            _ if level.rules.is_boardless => Block::default(),
            _ if self.is_sketch() => sketch::draw(self, style),
            true => floors(&Grid::new(self, style), style),
            false => {
                let grid = Grid::new(self, style);
                (grid.lines(0, style), grid.width())
            }
        };
        let gauges = gauges::lines(self.scene, style);
        let space = (!board.is_empty() && !gauges.is_empty()).then(|| (String::new(), 0));
        let room = gauges.iter().fold(width, |room, (_, width)| room.max(*width));
        let lines = board.into_iter().map(|line| (line, width)).chain(space).chain(gauges);
        (lines.map(|(line, width)| line + &" ".repeat(room - width)).collect(), room)
    }
}

/// Each under its number.
fn floors(grid: &Grid, style: Style) -> Block {
    let block = |floor: i64| {
        captioned(&format!("floor {floor}"), (grid.lines(floor, style), grid.width()), style)
    };
    side_by_side(&grid.floors().map(block).collect::<Vec<_>>(), FLOOR_GAP)
}

pub fn captioned(caption: &str, (lines, width): Block, style: Style) -> Block {
    let room = width.max(caption.width());
    let heading = style.paint(Ink::Faint, caption) + &" ".repeat(room - caption.width());
    let lines = lines.into_iter().map(|line| line + &" ".repeat(room - width));
    ([heading].into_iter().chain(lines).collect(), room)
}

/// In columns of one width, and in as many bands as they need.
pub fn side_by_side(blocks: &[Block], gap: usize) -> Block {
    let room = blocks.iter().map(|(_, width)| *width).max().unwrap_or(0);
    let across = ((WIDTH + gap) / (room + gap)).clamp(1, blocks.len().max(1));
    let width = across * (room + gap) - gap;
    let mut lines = Vec::new();
    for band in blocks.chunks(across) {
        let padding = " ".repeat((across - band.len()) * (room + gap));
        lines.extend((!lines.is_empty()).then(|| " ".repeat(width)));
        lines.extend((0..band.iter().map(|(own, _)| own.len()).max().unwrap_or(0)).map(|row| {
            let part = |(own, used): &Block| match own.get(row) {
                Some(line) => line.clone() + &" ".repeat(room - used),
                None => " ".repeat(room),
            };
            band.iter().map(part).collect::<Vec<_>>().join(&" ".repeat(gap)) + &padding
        }));
    }
    (lines, width)
}

/// Indented, with no trailing blanks.
pub fn indented(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
        .collect()
}
