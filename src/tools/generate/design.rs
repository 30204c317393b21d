//! What may be changed in a level, and the small changes that are tried.

use fastrand::Rng;

use super::pieces::Mover;
use crate::base::diagnostic::Span;
use crate::language::check::Draft;
use crate::language::model::{
    Cell, Dir, Drawing, Lattice, Level, Owner, Place, Symbol, Turn, TurnList, number_in,
};

/// One change of symbols in this many swaps two cells, which can move a piece or a goal.
const SWAP_ODDS: u32 = 6;
/// One try in this many makes a further change, to get past a level that no single one improves.
const FURTHER_ODDS: u32 = 4;

/// What the user lets change: the `--vary` options.
#[derive(Default)]
pub struct Variety {
    pub symbols: Vec<Symbol>,
    pub turns: bool,
    pub walls: bool,
    /// The pieces that may start elsewhere.
    pub pieces: Vec<Owner>,
    /// Whether the file is one level, all of whose lines will be written anew.
    pub is_whole_file: bool,
}

/// One candidate: all of a level that may change.
#[derive(Clone, PartialEq)]
pub struct Design {
    pub drawing: Drawing,
    /// Each cell's turn list, if they may change.
    pub signs: Vec<(Cell, TurnList)>,
    /// The `start` lines that may change, each with its cell.
    pub starts: Vec<(Span, Cell)>,
}

/// One thing that a try may alter. Cells are given by index.
#[derive(Clone, Copy)]
enum Change {
    Symbol(usize),
    /// This one has a place in `Design::signs`.
    Sign(usize, Dir, Turn),
    /// The cell, its side, and the cell on that side.
    Wall(usize, Dir, usize),
    /// Some piece goes elsewhere.
    Piece,
}

/// Makes candidates from one level by small changes, and levels from candidates.
pub struct Workshop<'d> {
    draft: &'d Draft,
    lattice: Lattice,
    first: Design,
    /// The numbers in the drawing of the symbols to choose among.
    palette: Vec<usize>,
    /// Those whose symbol may change.
    cells: Vec<usize>,
    changes: Vec<Change>,
    mover: Mover,
}

impl<'d> Workshop<'d> {
    /// `None` if nothing can change.
    pub fn new(draft: &'d Draft, level: &Level, variety: &Variety) -> Option<Self> {
        let board = &level.board;
        let mut drawing = draft.drawing.clone();
        let number = |&symbol: &Symbol| number_in(&mut drawing.symbols, symbol);
        let mut palette: Vec<usize> = variety.symbols.iter().map(number).collect();
        let (mover, starts) = Mover::new(
            (&draft.blueprint, level),
            &mut drawing,
            &variety.pieces,
            variety.is_whole_file,
        );
        palette.retain(|&symbol| !mover.moves(symbol));
        let drawn_as = |symbols: &[usize]| -> Vec<usize> {
            let indexes = board.cells().map(|(index, _)| index);
            indexes
                .filter(|&index| symbols.contains(&drawing.map.get(index)))
                .collect()
        };
        let mut cells = drawn_as(&palette);
        if cells.is_empty() && !palette.is_empty() {
            // None of the symbols is drawn yet, so they may replace the commonest one.
            cells = (0..drawing.symbols.len())
                .map(|symbol| drawn_as(&[symbol]))
                .max_by_key(Vec::len)?;
        }
        // A cell that a piece leaves may change like the others.
        let vacated = (0..drawing.symbols.len())
            .filter(|&symbol| mover.ground_of(symbol).is_some_and(|bare| palette.contains(&bare)));
        cells.extend(drawn_as(&vacated.collect::<Vec<_>>()));
        let mut changes: Vec<Change> = cells.iter().map(|&cell| Change::Symbol(cell)).collect();
        let mut signs = Vec::new();
        for (index, cell) in board.cells() {
            let neighbour = |side: Dir| board.topology.index(board.topology.neighbour(cell, side));
            if variety.walls {
                changes.extend(
                    [Dir::E, Dir::S]
                        .into_iter()
                        .filter_map(|side| Some(Change::Wall(index, side, neighbour(side)?))),
                );
            }
            if variety.turns {
                let mut list = TurnList::NONE;
                for (heading, turn) in sensible_turns(level, cell) {
                    changes.push(Change::Sign(signs.len(), heading, turn));
                    if board.tile_at(index).turns.allows(heading, turn) {
                        list = list.with(heading, turn);
                    }
                }
                signs.push((cell, list));
            }
        }
        if variety.walls && drawing.thin_walls.is_empty() {
            drawing.thin_walls =
                board.topology.cells().map(|cell| board.topology.rim(cell)).collect();
        }
        let pieces = mover.count(&drawing) + starts.len();
        changes.extend(std::iter::repeat_n(
            Change::Piece,
            if pieces == 0 { 0 } else { pieces.max(changes.len() / 3) },
        ));
        (!changes.is_empty()).then_some(Self {
            draft,
            lattice: board.lattice(),
            first: Design { drawing, signs, starts },
            palette,
            cells,
            changes,
            mover,
        })
    }

    pub fn first(&self) -> Design {
        self.first.clone()
    }

    pub(super) fn changed(&self, design: &Design, rng: &mut Rng) -> Design {
        // Indexes are drawn as `u32`, so that a seed means the same on every machine.
        let any = |rng: &mut Rng, count: usize| rng.u32(..count as u32) as usize;
        let mut design = design.clone();
        loop {
            let Drawing { map, thin_walls, .. } = &mut design.drawing;
            let signs = &mut design.signs;
            match self.changes[any(rng, self.changes.len())] {
                Change::Piece => {
                    self.mover
                        .move_one(&mut design.drawing, &mut design.starts, &mut |count| {
                            any(rng, count)
                        });
                }
                Change::Symbol(cell) if self.mover.moves(map.get(cell)) => {}
                Change::Symbol(cell) if rng.u32(..SWAP_ODDS) == 0 => {
                    let other = self.cells[any(rng, self.cells.len())];
                    let own = map.get(cell);
                    let others = map.get(other);
                    if !self.mover.moves(others) {
                        map.set(cell, others);
                        map.set(other, own);
                    }
                }
                Change::Symbol(cell) => map.set(cell, self.palette[any(rng, self.palette.len())]),
                Change::Sign(sign, heading, turn) => {
                    signs[sign].1 = signs[sign].1.toggled(heading, turn);
                }
                Change::Wall(cell, side, beyond) => {
                    for (cell, side) in [(cell, side), (beyond, self.lattice.opposite(side))] {
                        thin_walls[cell] = thin_walls[cell].toggled(side);
                    }
                }
            }
            if rng.u32(..FURTHER_ODDS) > 0 {
                return design;
            }
        }
    }

    /// `None` if the design has an error, such as two starts.
    pub(super) fn build(&self, design: &Design) -> Option<Level> {
        let drawing =
            can_be_written(&design.drawing, self.lattice).then(|| design.drawing.clone())?;
        self.draft
            .blueprint
            .build_varied(drawing, &design.signs, &design.starts)
    }
}

/// Blanks at a row's end never widen a board, so a last column of them needs a picture of walls,
/// or a board of nothing else. Among floors, a blank row would part them.
fn can_be_written(drawing: &Drawing, lattice: Lattice) -> bool {
    let is_blank = |cell| drawing.symbol_at(cell) == Symbol::BLANK;
    let rows = || {
        (0..drawing.area())
            .step_by(drawing.cols)
            .map(|first| first..first + drawing.cols)
    };
    let keeps_width = !rows().all(|row| is_blank(row.end - 1));
    let keeps_floors =
        !lattice.has_floors || lattice.is_hex() || !rows().any(|mut row| row.all(is_blank));
    !drawing.thin_walls.is_empty()
        || keeps_width && keeps_floors
        || (0..drawing.area()).all(is_blank)
}

/// The turns at a cell that come from somewhere and lead somewhere.
fn sensible_turns(level: &Level, cell: Cell) -> impl Iterator<Item = (Dir, Turn)> {
    let board = &level.board;
    let lattice = level.board.lattice();
    let leads =
        move |side| !board.is_wall(cell) && !board.is_wall(board.topology.neighbour(cell, side));
    let starts = move |heading| {
        level
            .bodies
            .iter()
            .any(|body| body.start == Some(Place { cell, heading: Some(heading) }))
    };
    let headings = lattice.headings().iter().filter(move |&heading| {
        leads(lattice.opposite(heading)) || level.leaving.is_none() && starts(heading)
    });
    headings
        .flat_map(|heading| Turn::ALL.map(|turn| (heading, turn)))
        .filter(move |&(heading, turn)| {
            turn != Turn::B && lattice.every_turn().allows(heading, turn)
        })
        .filter(move |&(heading, turn)| leads(lattice.turned(heading, turn)))
}
