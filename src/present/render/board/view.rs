//! A scene to draw as text, and what to show on top of it.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use unicode_width::UnicodeWidthStr;

use super::glyph::{Brackets, FinePlace, GlyphMap, fine_place};
use super::glyphs::{self, GlyphChooser};
use super::trail::{Trail, Whose};
use crate::language::model::{Cell, Dir, Topology};
use crate::present::render::style::Style;
use crate::present::scene::{Joint, PlacedEdge, Scene};

// A board that is larger in any of these ways is only sketched, since cell by cell it would take
// several screens.
const MOST_COLS: usize = 64;
const MOST_ROWS: usize = 100;
const MOST_CELLS: usize = 2 * MOST_COLS * MOST_ROWS;
const MOST_FLOORS: usize = 32;

/// A pile's text widens every column, so it must not grow without end.
const MOST_WIDTH_UNDER: usize = 8;

/// A scene, and the choices about how to draw it as text.
#[derive(Clone, Copy)]
pub struct BoardView<'s> {
    pub scene: &'s Scene<'s>,
    /// Room is left for the arrows of every piece, so that two pictures of one trail line up.
    pub trail: Option<&'s Trail<'s>>,
    /// Whose part of the trail is drawn.
    pub whose_trail: Whose,
    /// Whether tiles that turn are drawn as their doors, and not as their symbols.
    pub shows_doors: bool,
    /// The indexes of cells to put in round brackets.
    pub reached: Option<&'s FixedBitSet>,
    pub goals: &'s [Cell],
    /// Whether the player is shown by brackets round its cell, and not drawn over it.
    pub brackets_player: bool,
    /// The cells of what a player has taken hold of.
    pub held: &'s [Cell],
    pub cursor: Option<Cell>,
    /// The part of the board to show, or `None` for all of it.
    pub window: Option<Viewport>,
}

/// A box of cells, from its top left on its lowest floor to its bottom right on its highest.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub first: Cell,
    pub last: Cell,
}

impl Viewport {
    fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        let row = move |floor, row| (first.col..=last.col).map(move |col| Cell { floor, row, col });
        let floor = move |floor| (first.row..=last.row).flat_map(move |number| row(floor, number));
        (first.floor..=last.floor).flat_map(floor)
    }
}

impl<'s> BoardView<'s> {
    /// The whole board, with nothing on top of it.
    pub fn new(scene: &'s Scene<'s>) -> Self {
        Self {
            scene,
            trail: None,
            whose_trail: Whose::Player,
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
        self.scene.topology()
    }

    /// Whether it is too large to draw cell by cell.
    pub fn is_sketch(&self) -> bool {
        self.window.is_none() && is_too_large(self.topology())
    }

    /// The cells that are shown.
    pub(super) fn viewport(&self) -> Viewport {
        let topology = self.topology();
        self.window
            .unwrap_or(Viewport { first: topology.cell(0), last: topology.last() })
    }

    pub(super) fn chooser(&self, style: Style) -> GlyphChooser<'s> {
        let stage = self.scene.stage;
        let can_change = !stage.world.tiling.slots.is_empty();
        let shows_doors = self.shows_doors && can_change && stage.level.board.has_doors();
        GlyphChooser { stage, has_colour: style.has_colour, shows_doors }
    }

    /// The glyph of each cell that is shown. They are laid from the bottom up, and a cell has room
    /// for just one pair of brackets, so the last pair wins.
    pub(super) fn glyphs(&self, style: Style) -> GlyphMap {
        let chooser = self.chooser(style);
        let mut glyphs = GlyphMap::default();
        for cell in self.viewport().cells().filter(|&cell| self.scene.contains(cell)) {
            let Some(index) = self.topology().index(cell) else { continue };
            let mut glyph = chooser.tile(self.scene.tile(cell));
            if self.reached.is_some_and(|reached| reached.contains(index)) {
                glyph.brackets = Some(Brackets::VISITED);
            }
            glyphs.insert(fine_place(cell), glyph);
        }
        for (overlay, marks) in self.scene.marks.iter().enumerate() {
            for mark in marks {
                if let Some(glyph) = glyphs.get_mut(&fine_place(mark.cell)) {
                    chooser.lay_overlay(overlay, &mark.figure, glyph);
                }
            }
        }
        self.lay_gaps(&mut glyphs);
        bracket(&mut glyphs, self.goals, Brackets::GOAL);
        self.lay_pieces(&chooser, &mut glyphs);
        bracket(&mut glyphs, self.held, Brackets::HELD);
        bracket(&mut glyphs, self.cursor.as_slice(), Brackets::CURSOR);
        glyphs
    }

    /// Adds the edges that open, and the joints.
    fn lay_gaps(&self, glyphs: &mut GlyphMap) {
        let topology = self.topology();
        let gap = |cell: Cell, side: Dir| -> FinePlace {
            fine_place(cell) + topology.lattice.offset(side)
        };
        for &PlacedEdge { cell, side, figure } in &self.scene.edges {
            glyphs.insert(gap(cell, side), glyphs::edge(side, figure));
        }
        for &Joint { cell, side, colour } in self.scene.joints.iter().flatten() {
            // These two gaps are one, unless the joint goes over joined edges.
            let other_end = gap(topology.neighbour(cell, side), topology.lattice.opposite(side));
            for place in [gap(cell, side), other_end] {
                glyphs.insert(place, glyphs::joint(side, colour));
            }
        }
    }

    fn lay_pieces(&self, chooser: &GlyphChooser, glyphs: &mut GlyphMap) {
        let stage = self.scene.stage;
        let mut occupied = HashSet::default();
        for piece in self.scene.pieces.iter().rev() {
            let is_bracketed = self.brackets_player && stage.level.avatar() == Some(piece.body);
            let is_visible = !piece.figure.look.is_hidden;
            for cell in self.scene.cells_of(piece) {
                let Some(glyph) = glyphs.get_mut(&fine_place(cell)) else { continue };
                let is_on_a_piece = is_visible && !occupied.insert(cell);
                let under = glyph.text.clone();
                chooser.lay_piece(piece.body, &piece.figure, cell, is_bracketed, glyph);
                if is_bracketed {
                    glyph.brackets = Some(Brackets::PLAYER);
                }
                // The player does not hide a piece that it stands on, nor a label that tells the state.
                let shows_both = is_bracketed && glyph.text != under || piece.figure.has_live_label;
                if is_on_a_piece && shows_both && under.width() <= MOST_WIDTH_UNDER {
                    glyph.text += &under;
                }
            }
        }
    }
}

fn bracket(glyphs: &mut GlyphMap, cells: &[Cell], brackets: Brackets) {
    for &cell in cells {
        if let Some(glyph) = glyphs.get_mut(&fine_place(cell)) {
            glyph.brackets = Some(brackets);
        }
    }
}

fn is_too_large(topology: Topology) -> bool {
    topology.cols > MOST_COLS * topology.lattice.pitch() as usize
        || topology.rows > MOST_ROWS
        || topology.floors > MOST_FLOORS
        || topology.area() > MOST_CELLS
}
