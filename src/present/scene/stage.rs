//! All of a level's appearance that is the same in every state.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::gauges::{self, Gauge};
use super::links::{self, Arrow};
use super::marks::{self, Layer};
use super::names::spaced;
use super::palette::{self, GOAL, Palette};
use super::pieces::{self, PieceFigure, joins};
use super::reading::readings;
use super::symbols::Symbols;
use super::tiles::{TileFigure, Tiles};
use crate::language::eval::{Face, Landmark, World};
use crate::language::model::{
    BodyId, Cell, Colour, Expr, ExprKind, Goal, Level, Node, Owner, Sides, State, Subject, Value,
};

pub struct Stage<'w> {
    pub world: &'w World<'w>,
    pub level: &'w Level,
    pub symbols: Symbols<'w>,
    tiles: Tiles<'w>,
    /// Indexed like `Level::bodies`.
    pub pieces: Vec<PieceFigure>,
    pub layers: Vec<Layer<'w>>,
    pub gauges: Vec<Gauge<'w>>,
    pub arrows: Vec<Arrow>,
    pub landmarks: Vec<Landmark>,
    /// Whether some open tile lacks a door within its floor; and one to another floor.
    pub has_passages: bool,
    pub has_stairs: bool,
    /// Whether the rules ask where a piece could walk, so that a jump may stand for a walk.
    pub(super) asks_reach: bool,
    commonest: OnceCell<HashMap<(TileFigure, Sides), u32>>,
    cells_by_slot: OnceCell<Vec<Vec<Cell>>>,
}

impl<'w> Stage<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        let level = world.level;
        let symbols = Symbols::new(world.level);
        let is_of_a_figure = |subject: &Subject| !matches!(subject, Subject::Tag(_));
        let taken = level
            .rules
            .looks
            .lines()
            .iter()
            .filter(|(subject, _)| is_of_a_figure(subject));
        let named = level
            .rules
            .pieces
            .iter()
            .filter_map(|name| palette::named(&name.text));
        let mut palette = Palette::avoiding(taken.filter_map(|(_, look)| look.colour).chain(named));
        let (of_cells, others) = readings(level).partition(|reading| reading.is_of_cells(level));
        let lacks = |is_vertical: bool| {
            let sides = level
                .board
                .lattice()
                .directions()
                .iter()
                .filter(|side| side.is_vertical() == is_vertical);
            level
                .board
                .tiles
                .iter()
                .any(|tile| !tile.wall && sides.clone().any(|side| !tile.doors.has(side)))
        };
        let mut asks_reach = false;
        level.rules.walk(&mut |node| {
            asks_reach |= matches!(node, Node::Expr(Expr { kind: ExprKind::Reach(_), .. }));
        });
        Self {
            world,
            level,
            pieces: pieces::figures(level, &symbols, &mut palette),
            symbols,
            tiles: Tiles::new(level),
            layers: marks::layers(world, of_cells, &mut palette),
            gauges: gauges::gauges(world, others),
            arrows: links::arrows(level),
            landmarks: world.landmarks(),
            has_passages: lacks(false),
            has_stairs: lacks(true),
            asks_reach,
            commonest: OnceCell::new(),
            cells_by_slot: OnceCell::new(),
        }
    }

    pub fn tile(&self, face: Face) -> &TileFigure {
        self.tiles.figure(face.tile as usize, &self.symbols)
    }

    /// Of the tiles that the author made look just like this one, that with the most cells.
    pub fn commonest_alike(&self, face: Face) -> Face {
        let commonest = self.commonest.get_or_init(|| {
            let mut tiles: Vec<u32> = (0..self.level.board.tiles.len() as u32).rev().collect();
            tiles.sort_by_key(|&tile| self.symbols.count(tile as usize));
            let look = |tile: u32| {
                (
                    self.tile(Face { tile, ..face }).clone(),
                    self.level.board.tiles[tile as usize].doors,
                )
            };
            tiles.into_iter().map(|tile| (look(tile), tile)).collect()
        });
        Face {
            tile: commonest
                [&(self.tile(face).clone(), self.level.board.tiles[face.tile as usize].doors)],
            ..face
        }
    }

    pub(super) fn is_rare(&self, tag: usize) -> bool {
        self.tiles.is_rare(tag)
    }

    pub fn tile_name(&self, face: Face) -> String {
        self.tiles.name(face.tile as usize, &self.symbols)
    }

    /// A cell's word or letter if it has one of its own, or else where it is.
    pub fn place_name(&self, cell: Cell) -> String {
        let board = &self.level.board;
        let own = board.index(cell).map(|index| board.map.get(index));
        let symbol = own
            .filter(|&tile| self.symbols.count(tile) == 1)
            .map(|tile| board.tiles[tile].symbol);
        let name = symbol
            .filter(|&symbol| !self.symbols.is_holder(symbol))
            .map(|own| own.to_string());
        name.filter(|name| name.chars().all(char::is_alphanumeric))
            .unwrap_or_else(|| cell.to_string())
    }

    pub fn colour_of(&self, value: &Value) -> Option<Colour> {
        gauges::colour_of(self.level, value)
    }

    /// For each slot of tiles, the cells that it changes.
    pub fn cells_by_slot(&self) -> &[Vec<Cell>] {
        self.cells_by_slot.get_or_init(|| {
            let board = &self.level.board;
            let tiling = &self.world.tiling;
            let mut cells = vec![Vec::new(); tiling.slots.len()];
            for (index, cell) in board.cells() {
                let slot = tiling.kind_at(board, index).slot;
                if let Some(slot) = slot {
                    cells[slot as usize].push(cell);
                }
            }
            cells
        })
    }

    /// Where the player is; without one, the first cell that a variable holds, like a snake's head.
    pub fn focus(&self, state: &State) -> Option<Cell> {
        if let Some(player) = self.level.player() {
            return Some(state.cell(player));
        }
        self.focal_layer()?.cells(self.world, state).first().copied()
    }

    pub fn focal_layer(&self) -> Option<&Layer<'w>> {
        let layer = self
            .layers
            .iter()
            .find(|layer| layer.is_variable() && layer.is_ordered);
        layer.filter(|_| self.level.player().is_none())
    }

    /// The piece whose outline stands for a landmark, and its colour. The player's is a plain ring.
    pub fn awaited(&self, wanted: Owner) -> (Option<BodyId>, Colour) {
        let members = || self.level.owned_by(wanted);
        let body = members()
            .find(|&body| self.level.piece_name(body).is_none())
            .or(members().next());
        match body {
            Some(body)
                if self.level.avatar() != Some(body) || self.level.bodies[body].shape.len() > 1 =>
            {
                (Some(body), self.pieces[body].colour)
            }
            _ => (None, GOAL),
        }
    }

    /// Each cell that a piece covers at a landmark, and the sides on which that piece goes on.
    pub fn goal_marks(&self) -> Vec<(Owner, Cell, Sides)> {
        let topology = self.level.board.topology;
        let mut marks = Vec::new();
        for &Landmark { cell, wanted } in &self.landmarks {
            let shape = self
                .awaited(wanted)
                .0
                .map_or(&[Cell::default()][..], |body| &self.level.bodies[body].shape)
                .to_vec();
            marks.extend(shape.iter().map(|&part| {
                (wanted, topology.shifted(cell, part), joins(topology.lattice, &shape, part))
            }));
        }
        marks.retain(|&(_, cell, _)| self.level.board.contains(cell));
        marks
    }

    /// The paragraphs that tell a player the rules: the level's own, and perhaps the file's.
    pub fn briefing(&self, has_files: bool) -> Vec<String> {
        let words = &self.level.words;
        if words.rules.is_some() || words.level.is_some() {
            let texts = words.rules.iter().filter(|_| has_files).chain(&words.level);
            return texts.flat_map(|text| text.lines().map(String::from)).collect();
        }
        let goal = match (&self.level.goal, self.level.piece_name(0)) {
            (Goal::Picture(_), _) => Some("Make the board match the goal's picture.".into()),
            (Goal::Arrive(_), Some(player)) if !self.landmarks.is_empty() => {
                Some(if player == "you" {
                    "Get to the goal.".into()
                } else {
                    format!("Get {} to the goal.", spaced(player))
                })
            }
            _ => words.goal.as_ref().map(|goal| format!("The goal: {goal}")),
        };
        Vec::from_iter(goal)
    }
}
