//! A scene to draw as text, and what to show on top of it.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::glyphs::Glyphs;
use super::mark::{Mark, Spot, spot};
use super::trail::{Trail, Whose};
use crate::language::model::{Cell, Topology};
use crate::present::render::style::{Ink, Style};
use crate::present::scene::Scene;

/// The largest board that is drawn cell by cell.
const MOST_COLS: usize = 64;
const MOST_ROWS: usize = 100;
const MOST_CELLS: usize = 2 * MOST_COLS * MOST_ROWS;
const MOST_FLOORS: usize = 32;

#[derive(Clone, Copy)]
pub struct View<'s> {
    pub scene: &'s Scene<'s>,
    /// Room is left for all of it, so that two pictures line up.
    pub trail: Option<(&'s Trail<'s>, Whose)>,
    /// Whether tiles that turn are drawn as their doors, and not as their symbols.
    pub shows_doors: bool,
    /// By cell index. These cells are bracketed.
    pub reached: Option<&'s FixedBitSet>,
    pub goals: &'s [Cell],
    /// Whether the player is shown by brackets round its cell, and not drawn over it.
    pub brackets_player: bool,
    /// The cells of what a player has taken hold of.
    pub held: &'s [Cell],
    pub cursor: Option<Cell>,
    /// The first and the last cell of the part to show. All of it if `None`.
    pub window: Option<(Cell, Cell)>,
}

impl<'s> View<'s> {
    pub fn new(scene: &'s Scene<'s>) -> Self {
        Self {
            scene,
            trail: None,
            shows_doors: false,
            reached: None,
            goals: &[],
            brackets_player: true,
            held: &[],
            cursor: None,
            window: None,
        }
    }

    pub(super) fn topology(&self) -> Topology {
        self.scene.stage.level.board.topology
    }

    pub fn is_sketch(&self) -> bool {
        self.window.is_none() && is_too_large(self.topology())
    }

    /// The first and the last cell that are shown.
    pub(super) fn corners(&self) -> (Cell, Cell) {
        self.window
            .unwrap_or((self.topology().cell(0), self.topology().last()))
    }

    pub(super) fn glyphs(&self, style: Style) -> Glyphs<'s> {
        let stage = self.scene.stage;
        let shows_doors = self.shows_doors
            && !stage.world.tiling.slots.is_empty()
            && stage.level.board.has_doors();
        Glyphs { stage, has_colour: style.has_colour, shows_doors }
    }

    pub(super) fn marks(&self, style: Style) -> HashMap<Spot, Mark> {
        let scene = self.scene;
        let glyphs = self.glyphs(style);
        let mut marks = HashMap::default();
        let stage = scene.stage;
        let (first, last) = self.corners();
        let row_of = |floor, row| (first.col..=last.col).map(move |col| Cell { floor, row, col });
        let cells = (first.floor..=last.floor)
            .flat_map(|floor| (first.row..=last.row).flat_map(move |row| row_of(floor, row)));
        for (cell, index) in cells.filter_map(|cell| Some((cell, stage.level.board.index(cell)?))) {
            let is_reached = self.reached.is_some_and(|reached| reached.contains(index));
            let brackets = is_reached.then_some((["(", ")"], Ink::Route));
            marks.insert(spot(cell), Mark { brackets, ..glyphs.tile(scene.face(cell)) });
        }
        let mut change =
            |cell: Cell, change: &dyn Fn(&mut Mark)| marks.get_mut(&spot(cell)).map(change);
        for (layer, cells) in scene.overlay_cells.iter().enumerate() {
            for &cell in cells.iter() {
                _ = change(cell, &|mark| glyphs.overlay(layer, mark));
            }
        }
        for &goal in self.goals {
            change(goal, &|mark| mark.brackets = Some((["{", "}"], Ink::Good)));
        }
        // The player does not hide a piece that it stands on.
        let mut taken = HashSet::default();
        for piece in scene.pieces.iter().rev() {
            let is_bracketed = self.brackets_player && stage.level.avatar() == Some(piece.body);
            for cell in scene.cells_of(piece) {
                let is_taken = !stage.pieces[piece.body].look.is_hidden && !taken.insert(cell);
                change(cell, &|mark| {
                    let under =
                        if is_bracketed && is_taken { mark.text.clone() } else { String::new() };
                    glyphs.cover(piece.body, cell, is_bracketed, mark);
                    if mark.text != under {
                        mark.text += &under;
                    }
                    mark.brackets =
                        is_bracketed.then_some((["[", "]"], Ink::Notice)).or(mark.brackets);
                });
            }
        }
        for &cell in self.held {
            change(cell, &|mark| mark.brackets = Some((["[", "]"], Ink::Chosen)));
        }
        self.cursor
            .and_then(|cell| change(cell, &|mark| mark.brackets = Some((["»", "«"], Ink::Chosen))));
        marks
    }
}

fn is_too_large(topology: Topology) -> bool {
    topology.cols > MOST_COLS * topology.lattice.pitch() as usize
        || topology.rows > MOST_ROWS
        || topology.floors > MOST_FLOORS
        || topology.area() > MOST_CELLS
}
