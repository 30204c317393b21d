//! Makes candidates by small random changes to a level.

use fastrand::Rng;

use super::design::{Design, Variety, index_below};
use super::pieces::{PictureRole, PieceMover, movable_starts};
use crate::language::check::Draft;
use crate::language::model::{
    Cell, Dir, Drawing, Lattice, Level, Place, Symbol, Topology, Turn, TurnList, number_in,
};

/// One change of a symbol in this many swaps two cells, which can move a piece or a goal. The
/// others paint a cell, which is the only way to change how many of each symbol there are.
const SWAP_ODDS: u32 = 6;
/// One change in this many is followed by another, to get past a level that no single one improves.
/// More changes at once are more likely to spoil the level.
const FURTHER_ODDS: u32 = 4;
/// A piece is moved at least once for this many other changes. Pieces are few beside the cells, and
/// would otherwise hardly ever move.
const CHANGES_PER_PIECE_MOVE: usize = 3;

/// One thing that a try may alter. Cells are given by index.
#[derive(Clone, Copy)]
enum Mutation {
    /// The cell gets another symbol.
    Symbol { cell: usize },
    /// A turn is allowed or forbidden, in the list with this place in [`Design::signs`].
    Sign { sign: usize, heading: Dir, turn: Turn },
    /// The thin wall between two cells is built or taken down.
    Wall { cell: usize, side: Dir, beyond: usize },
    /// Some piece goes elsewhere.
    Piece,
    /// Some piece of the `start grid` does.
    PieceOfStartGrid,
}

/// Makes candidates from one level by small changes, and levels from candidates.
pub struct Workshop<'d> {
    draft: &'d Draft,
    lattice: Lattice,
    first: Design,
    /// The symbols to choose among, by their numbers in the drawing.
    palette: Vec<usize>,
    /// The cells whose symbol may change.
    cells: Vec<usize>,
    /// Each of these is chosen equally often.
    mutations: Vec<Mutation>,
    mover: PieceMover,
    /// It is `None` if the level has no `start grid`.
    start_mover: Option<PieceMover>,
}

impl<'d> Workshop<'d> {
    /// Gives `None` if nothing can change.
    pub fn new(draft: &'d Draft, level: &Level, variety: &Variety) -> Option<Self> {
        let board = &level.board;
        let topology = board.topology;
        let mut drawing = draft.drawing.clone();
        let mut palette: Vec<usize> = variety
            .symbols
            .iter()
            .map(|&symbol| number_in(&mut drawing.symbols, symbol))
            .collect();
        let mover =
            PieceMover::new(&draft.blueprint, level, &mut drawing, PictureRole::Board, variety);
        let starts = movable_starts(&draft.blueprint, level, variety);
        // Painting a piece that is to be moved would change how many there are.
        palette.retain(|&symbol| !mover.moves(symbol));

        let cells = changeable_cells(level, &drawing, &palette, &mover)?;
        let mut mutations: Vec<Mutation> =
            cells.iter().map(|&cell| Mutation::Symbol { cell }).collect();
        let mut signs = Vec::new();
        for (index, cell) in board.cells() {
            if variety.walls {
                mutations.extend(wall_mutations(&drawing, topology, index));
            }
            if variety.turns {
                let mut list = TurnList::NONE;
                for (heading, turn) in sensible_turns(level, cell) {
                    mutations.push(Mutation::Sign { sign: signs.len(), heading, turn });
                    if board.tile_at(index).turns.allows(heading, turn) {
                        list = list.with(heading, turn);
                    }
                }
                signs.push((cell, list));
            }
        }
        if variety.walls && drawing.thin_walls.is_empty() {
            drawing.thin_walls = topology.cells().map(|cell| topology.rim(cell)).collect();
        }
        let pieces = mover.count(&drawing) + starts.len();
        add_piece_moves(&mut mutations, Mutation::Piece, pieces);
        let mut start_grid = draft.start_grid.as_ref().map(|grid| grid.drawing.clone());
        let mut start_mover = None;
        if let Some(drawing) = &mut start_grid {
            let mover =
                PieceMover::new(&draft.blueprint, level, drawing, PictureRole::StartGrid, variety);
            add_piece_moves(&mut mutations, Mutation::PieceOfStartGrid, mover.count(drawing));
            start_mover = Some(mover);
        }
        if mutations.is_empty() {
            return None;
        }
        let first = Design { drawing, start_grid, signs, starts };
        Some(Self {
            draft,
            lattice: board.lattice(),
            first,
            palette,
            cells,
            mutations,
            mover,
            start_mover,
        })
    }

    /// The design of the author's own level.
    pub fn first(&self) -> Design {
        self.first.clone()
    }

    /// A design with one or a few random changes. They may leave it as it was.
    pub(super) fn mutated(&self, design: &Design, rng: &mut Rng) -> Design {
        let mut design = design.clone();
        loop {
            match self.mutations[index_below(self.mutations.len(), rng)] {
                Mutation::Symbol { cell } => self.change_symbol(&mut design.drawing, cell, rng),
                Mutation::Sign { sign, heading, turn } => {
                    let (_, list) = &mut design.signs[sign];
                    *list = list.toggled(heading, turn);
                }
                Mutation::Wall { cell, side, beyond } => {
                    let walls = &mut design.drawing.thin_walls;
                    walls[cell] = walls[cell].toggled(side);
                    walls[beyond] = walls[beyond].toggled(self.lattice.opposite(side));
                }
                Mutation::Piece => {
                    self.mover.move_one(&mut design.drawing, &mut design.starts, rng);
                }
                Mutation::PieceOfStartGrid => {
                    if let Some((mover, drawing)) =
                        self.start_mover.as_ref().zip(design.start_grid.as_mut())
                    {
                        mover.move_one(drawing, &mut [], rng);
                    }
                }
            }
            if rng.u32(..FURTHER_ODDS) > 0 {
                return design;
            }
        }
    }

    /// Paints a cell, or swaps it with another. A cell on which a movable piece stands is left
    /// alone.
    fn change_symbol(&self, drawing: &mut Drawing, cell: usize, rng: &mut Rng) {
        let map = &mut drawing.map;
        let symbol = map.get(cell);
        if self.mover.moves(symbol) {
            return;
        }
        if rng.u32(..SWAP_ODDS) == 0 {
            let other = self.cells[index_below(self.cells.len(), rng)];
            let other_symbol = map.get(other);
            if !self.mover.moves(other_symbol) {
                map.set(cell, other_symbol);
                map.set(other, symbol);
            }
        } else {
            map.set(cell, self.palette[index_below(self.palette.len(), rng)]);
        }
    }

    /// Gives `None` if the design has an error, such as two starts, or if no grid can draw it.
    pub(super) fn build(&self, design: &Design) -> Option<Level> {
        if !can_be_written(&design.drawing, self.lattice) {
            return None;
        }
        let blueprint = &self.draft.blueprint;
        blueprint.build_varied(
            design.drawing.clone(),
            design.start_grid.as_ref(),
            &design.signs,
            &design.starts,
        )
    }
}

/// Adds a mutation that moves one of so many pieces, as often as it should be chosen.
fn add_piece_moves(mutations: &mut Vec<Mutation>, moving: Mutation, pieces: usize) {
    if pieces > 0 {
        let weight = pieces.max(mutations.len() / CHANGES_PER_PIECE_MOVE);
        mutations.extend(std::iter::repeat_n(moving, weight));
    }
}

/// The cells whose symbols may change: those that are drawn with one of the palette.
fn changeable_cells(
    level: &Level,
    drawing: &Drawing,
    palette: &[usize],
    mover: &PieceMover,
) -> Option<Vec<usize>> {
    let drawn_as = |symbols: &[usize]| -> Vec<usize> {
        let indexes = level.board.cells().map(|(index, _)| index);
        indexes
            .filter(|&index| symbols.contains(&drawing.map.get(index)))
            .collect()
    };
    let all_symbols = 0..drawing.symbols.len();
    let mut cells = drawn_as(palette);
    if cells.is_empty() && !palette.is_empty() {
        // None of the symbols is drawn yet, so they may replace the commonest one.
        cells = all_symbols
            .clone()
            .map(|symbol| drawn_as(&[symbol]))
            .max_by_key(Vec::len)?;
    }
    // A cell that a piece leaves may change like the others.
    let vacated: Vec<usize> = all_symbols
        .filter(|&symbol| mover.ground_of(symbol).is_some_and(|bare| palette.contains(&bare)))
        .collect();
    cells.extend(drawn_as(&vacated));
    Some(cells)
}

/// The walls to the east and the south of a cell. Its other two are those of its neighbours. A
/// wall that opens stays where its author drew it.
fn wall_mutations(
    drawing: &Drawing,
    topology: Topology,
    cell: usize,
) -> impl Iterator<Item = Mutation> {
    [Dir::E, Dir::S].into_iter().filter_map(move |side| {
        let beyond = topology.index(topology.neighbour(topology.cell(cell), side))?;
        let back = topology.lattice.opposite(side);
        let mark = drawing.mark_on(cell, side).or(drawing.mark_on(beyond, back));
        mark.is_none().then_some(Mutation::Wall { cell, side, beyond })
    })
}

/// Whether a `grid` can draw this. Blanks at a row's end never widen a board, so a last column of
/// them needs a picture of walls, or a board of nothing else. Among floors, a blank row would part
/// them.
fn can_be_written(drawing: &Drawing, lattice: Lattice) -> bool {
    let is_blank = |cell| drawing.symbol_at(cell) == Symbol::BLANK;
    if !drawing.thin_walls.is_empty() || (0..drawing.area()).all(is_blank) {
        return true;
    }
    let rows = || {
        (0..drawing.area())
            .step_by(drawing.cols)
            .map(|first| first..first + drawing.cols)
    };
    let keeps_width = !rows().all(|row| is_blank(row.end - 1));
    let keeps_floors =
        !lattice.has_floors || lattice.is_hex() || !rows().any(|mut row| row.all(is_blank));
    keeps_width && keeps_floors
}

/// The turns at a cell that come from somewhere and lead somewhere, other than turning back.
fn sensible_turns(level: &Level, cell: Cell) -> Vec<(Dir, Turn)> {
    let board = &level.board;
    let lattice = board.lattice();
    let is_open =
        |side| !board.is_wall(cell) && !board.is_wall(board.topology.neighbour(cell, side));
    let mut turns = Vec::new();
    for heading in lattice.headings().iter() {
        let place = Some(Place { cell, heading: Some(heading) });
        let starts_here =
            level.leaving.is_none() && level.bodies.iter().any(|body| body.start == place);
        if !starts_here && !is_open(lattice.opposite(heading)) {
            continue;
        }
        for turn in Turn::ALL {
            let exists = turn != Turn::B && lattice.every_turn().allows(heading, turn);
            if exists && is_open(lattice.turned(heading, turn)) {
                turns.push((heading, turn));
            }
        }
    }
    turns
}
