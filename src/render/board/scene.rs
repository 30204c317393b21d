//! A state to draw as text, and what to show on top of it.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::mark::{Mark, Spot, spot};
use super::trail::Trail;
use crate::eval::World;
use crate::model::{BodyId, Cell, State, Topology};
use crate::render::looks::Looks;
use crate::render::style::{Ink, clean};

/// The largest board that is drawn cell by cell.
const MOST_COLS: usize = 64;
const MOST_ROWS: usize = 100;
const MOST_CELLS: usize = 2 * MOST_COLS * MOST_ROWS;
const MOST_FLOORS: usize = 32;

#[derive(Clone, Copy)]
pub struct Scene<'s> {
    pub world: &'s World<'s>,
    pub state: &'s State,
    pub trail: Option<&'s Trail<'s>>,
    /// Whether to leave room for the trail but not draw it, so that two pictures line up.
    pub hides_trail: bool,
    /// Whether tiles that turn are drawn as their doors, and not as their symbols.
    pub shows_doors: bool,
    /// By cell index. These cells are bracketed.
    pub reached: Option<&'s FixedBitSet>,
    pub goals: &'s [Cell],
    /// Whether the player is shown by brackets round its cell, and not drawn over it.
    pub brackets_player: bool,
    pub chosen: Option<BodyId>,
    /// The first and the last cell of the part to show. All of it if `None`.
    pub window: Option<(Cell, Cell)>,
}

impl<'s> Scene<'s> {
    pub fn new(world: &'s World<'s>, state: &'s State) -> Self {
        Self {
            world,
            state,
            trail: None,
            hides_trail: false,
            shows_doors: false,
            reached: None,
            goals: &[],
            brackets_player: true,
            chosen: None,
            window: None,
        }
    }

    pub fn is_sketch(&self) -> bool {
        self.window.is_none() && is_too_large(self.world.level.board.topology)
    }

    /// The first and the last cell that are shown.
    pub(super) fn corners(&self) -> (Cell, Cell) {
        let topology = self.world.level.board.topology;
        self.window.unwrap_or((topology.cell(0), topology.last()))
    }

    pub(super) fn marks(&self) -> HashMap<Spot, Mark> {
        let (level, mut looks, mut marks) =
            (self.world.level, Looks::new(self.world), HashMap::default());
        let (first, last) = self.corners();
        let row_of = |floor, row| (first.col..=last.col).map(move |col| Cell { floor, row, col });
        let cells = (first.floor..=last.floor)
            .flat_map(|floor| (first.row..=last.row).flat_map(move |row| row_of(floor, row)));
        for (cell, index) in cells.filter_map(|cell| Some((cell, level.board.index(cell)?))) {
            let doors = self.shows_doors.then(|| looks.doors(self.state, index)).flatten();
            let text = doors.map_or_else(|| looks.floor_text(self.state, index), String::from);
            let is_wall = self.world.tile_at(self.state, index).tile.wall;
            let brackets = self
                .reached
                .filter(|reached| reached.contains(index))
                .map(|_| (["(", ")"], Ink::Route));
            let ink = if is_wall { Ink::Faint } else { Ink::Plain };
            marks.insert(spot(cell), Mark { text: clean(&text).into_owned(), ink, brackets });
        }
        for &goal in self.goals {
            marks
                .entry(spot(goal))
                .and_modify(|mark| mark.brackets = Some((["{", "}"], Ink::Good)));
        }
        for (id, place) in self.state.pieces().rev() {
            let is_bracketed =
                self.brackets_player && level.player() == Some(id) || self.chosen == Some(id);
            for cell in level.cells_of(id, place.cell) {
                let Some(mark) = marks.get_mut(&spot(cell)) else { continue };
                if looks.is_holder(level.bodies[id].name)
                    || !(is_bracketed && level.player() == Some(id))
                {
                    mark.text = clean(&looks.piece(id, cell).to_string()).into_owned();
                }
                mark.ink = if self.chosen == Some(id) { Ink::Chosen } else { Ink::Strong };
                mark.brackets = is_bracketed.then_some((["[", "]"], Ink::Notice)).or(mark.brackets);
            }
        }
        marks
    }
}

fn is_too_large(topology: Topology) -> bool {
    topology.cols > MOST_COLS * topology.lattice.pitch() as usize
        || topology.rows > MOST_ROWS
        || topology.floors > MOST_FLOORS
        || topology.area() > MOST_CELLS
}
