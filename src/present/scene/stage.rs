//! All of a level's appearance that is the same in every state.

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::HashMap;

use super::gauges::{self, Gauge};
use super::links::{self, Arrow};
use super::looks::LookReader;
use super::observable::{Observable, observables};
use super::overlays::{self, Overlay};
use super::palette::{self, ColourPicker};
use super::pieces::{self, PieceDesign, PieceFigure};
use super::scenery::Scenery;
use super::symbols::Symbols;
use super::tile_figure::TileFigure;
use super::tiles::TileFigures;
use crate::language::eval::{Face, Landmark, Machine, World};
use crate::language::model::{
    BodyId, Cell, Colour, Expr, ExprKind, Level, Look, LookLine, Node, Scalar, Shape, Sides, State,
    Subject, Tile,
};

/// How each thing in a level looks. It is made once, and serves every scene of that level.
pub struct Stage<'w> {
    pub world: &'w World<'w>,
    pub level: &'w Level,
    pub symbols: Symbols<'w>,
    pub reader: LookReader<'w>,
    pub(super) tiles: TileFigures<'w>,
    /// These are indexed like `Level::bodies`.
    pub pieces: Vec<PieceDesign<'w>>,
    pub overlays: Vec<Overlay<'w>>,
    pub gauges: Vec<Gauge<'w>>,
    /// The `def`s that are drawn as joints.
    pub jointings: Vec<Observable<'w>>,
    /// The links, where no look that reads the state has a say.
    pub arrows: Vec<Arrow>,
    /// Whether such a look may have a say.
    pub has_live_arrows: bool,
    /// The cells where the goal wants a piece.
    pub landmarks: Vec<Landmark>,
    pub scenery: Scenery,
    /// Whether some open tile lacks a door within its floor, so that doors must be drawn.
    pub has_passages: bool,
    /// Whether some open tile lacks a door to another floor, so that stairs must be drawn.
    pub has_stairs: bool,
    /// Whether the rules ask where a piece could walk, so that a jump may stand for a walk.
    pub(super) asks_reach: bool,
    /// For each figure and set of doors, the tile that has them on the most cells.
    commonest: OnceCell<HashMap<(TileFigure, Sides), u32>>,
    cells_by_slot: OnceCell<Vec<Vec<Cell>>>,
    live_cells: OnceCell<Vec<Cell>>,
    start: OnceCell<State>,
}

impl<'w> Stage<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        let level = world.level;
        let symbols = Symbols::new(level);
        let reader = LookReader::new(world);
        let (jointings, rest): (Vec<_>, Vec<_>) = observables(level)
            .into_iter()
            .partition(|observable| observable.shape() == Some(Shape::Joints));
        let (of_cells, of_values) =
            rest.into_iter().partition(|observable| observable.is_of_cells(level));

        // Pieces pick first, and so get the colours that are easiest to tell apart.
        let mut picker = ColourPicker::avoiding(authors_colours(level));
        let pieces = pieces::designs(level, &symbols, &mut picker);
        let overlays = overlays::overlays(&reader, of_cells, &mut picker);
        let tiles = TileFigures::new(level, &symbols, &mut picker);

        let mut gauges = gauges::gauges(&reader, of_values);
        gauges.extend(gauges::of_pieces(level, &pieces));
        let mut looks = level.rules.looks.lines().iter();
        let shut = shut_sides(level);
        let scenery = Scenery::of(level, &tiles, &symbols);
        Self {
            world,
            level,
            symbols,
            reader,
            tiles,
            pieces,
            overlays,
            gauges,
            jointings,
            arrows: links::arrows(level, Look::unconditional),
            has_live_arrows: looks
                .any(|line| line.is_live() && matches!(line.subject, Subject::EnumValue(_))),
            landmarks: world.landmarks(),
            scenery,
            has_passages: shut.iter().any(|side| !side.is_vertical()),
            has_stairs: shut.iter().any(|side| side.is_vertical()),
            asks_reach: asks_reach(level),
            commonest: OnceCell::new(),
            cells_by_slot: OnceCell::new(),
            live_cells: OnceCell::new(),
            start: OnceCell::new(),
        }
    }

    /// How a piece looks where no look that reads the state has a say.
    pub fn piece(&self, body: BodyId) -> &PieceFigure {
        &self.pieces[body].figure
    }

    /// How a piece looks at the start, and so in the legend.
    pub fn piece_at_start(&self, body: BodyId) -> Arc<PieceFigure> {
        let start = self.start.get_or_init(|| self.world.start());
        self.pieces[body].figure_in(&self.reader, start, body)
    }

    /// The links as they look in a state.
    pub fn arrows_in(&self, state: &State) -> Vec<Arrow> {
        links::arrows(self.level, |lines| self.reader.look(lines, state, None))
    }

    /// How a cell looks in a state, unless its tile looks the same everywhere and always.
    pub(super) fn live_tile(&self, state: &State, cell: Cell, face: Face) -> Option<TileFigure> {
        let number = face.tile as usize;
        if !self.tiles.is_live(number, &self.symbols) {
            return None;
        }
        let lines = self.tiles.lines(number, &self.symbols);
        let look = self.reader.look(&lines, state, Some(Scalar::Cell(cell)));
        let figure = self.tiles.under(look, number, &self.symbols);
        if self.is_gate(face) && Machine::new(self.world).is_wall(state, cell) {
            return Some(figure.shut(lines.iter().any(|line| line.when.is_some())));
        }
        Some(figure)
    }

    /// Whether the board has gates, or anything that a look draws by the state.
    pub fn has_live_board(&self) -> bool {
        let rules = &self.level.rules;
        !rules.gates.is_empty()
            || !self.jointings.is_empty()
            || rules.looks.lines().iter().any(LookLine::is_live)
    }

    /// Whether a tile has a `wall if`.
    pub fn is_gate(&self, face: Face) -> bool {
        self.level.board.gate_of(self.declared_tile(face)).is_some()
    }

    /// The cells that may look different in two states where they have the same tile, ascending.
    pub fn live_cells(&self) -> &[Cell] {
        self.live_cells.get_or_init(|| {
            let board = &self.level.board;
            let tiling = &self.world.tiling;
            let is_live = |face: &Face| self.tiles.is_live(face.tile as usize, &self.symbols);
            let kinds = tiling.kinds.iter();
            let live_kinds: Vec<bool> = kinds
                .map(|kind| tiling.run(&kind.faces).iter().any(is_live))
                .collect();
            let cells = board
                .cells()
                .filter(|&(index, _)| live_kinds[tiling.map(board).get(index)]);
            cells.map(|(_, cell)| cell).collect()
        })
    }

    /// How a tile looks before it turns, where it is open and no look that reads the state has a say.
    pub fn tile(&self, face: Face) -> &TileFigure {
        self.tiles.figure(face.tile as usize, &self.symbols)
    }

    /// A tile as the rules declare it, before it turns.
    pub fn declared_tile(&self, face: Face) -> &'w Tile {
        &self.level.board.tiles[face.tile as usize]
    }

    /// Of the tiles that the author made look just like this one, that with the most cells.
    pub fn commonest_alike(&self, face: Face) -> Face {
        let appearance = |face: Face| (self.tile(face).clone(), self.declared_tile(face).doors);
        let commonest = self.commonest.get_or_init(|| {
            // A later entry replaces an earlier one, so the commonest tile goes last; and of equally
            // common ones, the first that was declared.
            let mut tiles: Vec<u32> = (0..self.level.board.tiles.len() as u32).rev().collect();
            tiles.sort_by_key(|&tile| self.symbols.count(tile as usize));
            tiles
                .into_iter()
                .map(|tile| (appearance(Face { tile, ..face }), tile))
                .collect()
        });
        Face { tile: commonest[&appearance(face)], ..face }
    }

    /// Whether some open tile lacks this tag.
    pub(super) fn is_rare(&self, tag: usize) -> bool {
        self.tiles.is_rare(tag)
    }

    /// A tile in words, for someone who cannot see it.
    pub fn tile_name(&self, face: Face) -> String {
        self.tiles.name(face.tile as usize, &self.symbols)
    }

    /// A cell's word or letter if it has one of its own, or else where it is.
    pub fn place_name(&self, cell: Cell) -> String {
        let board = &self.level.board;
        if let Some(index) = board.index(cell) {
            let tile = board.map.get(index);
            let symbol = board.tiles[tile].symbol;
            let name = symbol.to_string();
            let is_own = self.symbols.count(tile) == 1 && !self.symbols.is_holder(symbol);
            if is_own && name.chars().all(char::is_alphanumeric) {
                return name;
            }
        }
        cell.to_string()
    }

    /// For each of a state's slots of tiles, the cells whose tile it decides.
    pub fn cells_by_slot(&self) -> &[Vec<Cell>] {
        self.cells_by_slot.get_or_init(|| {
            let board = &self.level.board;
            let tiling = &self.world.tiling;
            let mut cells = vec![Vec::new(); tiling.slots.len()];
            for (index, cell) in board.cells() {
                if let Some(slot) = tiling.kind_at(board, index).slot {
                    cells[slot as usize].push(cell);
                }
            }
            cells
        })
    }

    /// The cell that a player watches. That is where the player's piece is; or, without one, the
    /// first cell that a variable holds, like a snake's head.
    pub fn focus(&self, state: &State) -> Option<Cell> {
        if let Some(player) = self.level.player() {
            return Some(state.cell(player));
        }
        self.focal_overlay()?.cells(&self.reader, state).first().copied()
    }

    /// The variable that stands in for the player's piece, in a level that has none; or else a `def`
    /// of one cell, such as the head of a snake that is kept in a map.
    pub fn focal_overlay(&self) -> Option<&Overlay<'w>> {
        if self.level.player().is_some() {
            return None;
        }
        let overlays = || self.overlays.iter();
        let variable = overlays().find(|overlay| overlay.is_variable() && overlay.is_ordered);
        variable.or_else(|| overlays().find(|overlay| overlay.is_one_cell))
    }
}

/// The colours that the author gave to anything but a tag, and those that pieces are named after.
fn authors_colours(level: &Level) -> impl Iterator<Item = Colour> {
    let looks = level.rules.looks.lines().iter();
    let given = looks
        .filter(|line| !matches!(line.subject, Subject::Tag(_)))
        .filter_map(|line| line.look.colour);
    let named = level
        .rules
        .pieces
        .iter()
        .filter_map(|name| palette::named(&name.text));
    given.chain(named)
}

/// The sides on which some open tile has no door.
fn shut_sides(level: &Level) -> Sides {
    let board = &level.board;
    let is_shut = |side| board.tiles.iter().any(|tile| !tile.wall && !tile.doors.has(side));
    board
        .lattice()
        .directions()
        .iter()
        .filter(|&side| is_shut(side))
        .collect()
}

fn asks_reach(level: &Level) -> bool {
    let mut asks = false;
    level.rules.walk(&mut |node| {
        asks |= matches!(node, Node::Expr(Expr { kind: ExprKind::Reach(_), .. }));
    });
    asks
}
