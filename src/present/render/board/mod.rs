//! A board as text. Cells stand apart, so that thin walls and the route fit between them and
//! the picture needs no colour.
//!
//! A [`BoardView`] says what to draw. `glyphs` chooses the text of each thing, `grid` sets those in
//! lines, and the result is a [`TextBlock`].

mod block;
mod gauges;
mod glyph;
mod glyphs;
mod grid;
mod legend;
mod sketch;
mod stacks;
mod trail;
mod view;

pub use block::{TextBlock, WIDTH, side_by_side};
pub use trail::{Trail, Whose};
pub use view::{BoardView, Viewport};

use super::style::Style;
use grid::TextGrid;

/// The characters between two floors.
pub const FLOOR_GAP: usize = 4;

impl BoardView<'_> {
    /// The board, and under it the values that have no place on it.
    pub fn draw(&self, style: Style) -> TextBlock {
        let mut block = self.draw_board(style);
        let gauges = gauges::draw(self.scene, style);
        if !block.lines.is_empty() && !gauges.lines.is_empty() {
            block.push(String::new(), 0);
        }
        block.append(gauges);
        block
    }

    /// The lines that those values take, with the blank one before them.
    pub fn height_of_gauges(&self) -> usize {
        match gauges::draw(self.scene, Style::default()).lines.len() {
            0 => 0,
            lines => lines + 1,
        }
    }

    fn draw_board(&self, style: Style) -> TextBlock {
        let level = self.scene.stage.level;
        if level.rules.is_boardless {
            return TextBlock::default();
        }
        if self.is_sketch() {
            return sketch::draw(self, style);
        }
        let grid = TextGrid::new(self, style);
        if !level.board.lattice().has_floors {
            return grid.floor(0, style);
        }
        let Viewport { first, last } = self.viewport();
        let captioned =
            |floor| grid.floor(floor, style).captioned(&format!("floor {floor}"), style);
        let floors: Vec<TextBlock> = (first.floor..=last.floor).map(captioned).collect();
        side_by_side(&floors, FLOOR_GAP)
    }
}
