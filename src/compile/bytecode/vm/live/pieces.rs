//! Where each piece is, and who is on each cell.

use std::ops::Range;

use crate::compile::bytecode::watch::Watch;
use crate::compile::bytecode::word::{self, DataWord, WordBox};
use crate::language::model::{BodyId, Dir, Level, Place, Reduction, Topology};

/// The cell of a piece that is not on the board. No cell has this word.
const ABSENT: DataWord = DataWord::MIN;
/// The end of a chain.
const NO_PART: u32 = u32::MAX;
/// With so many chains for each part, most of those that are asked about are empty.
const CHAINS_PER_PART: usize = 16;

/// All that a move can change of a piece.
#[derive(Clone, Copy, PartialEq)]
pub struct Stance {
    /// Its first cell.
    pub cell: DataWord,
    pub heading: Option<Dir>,
    /// How often the running move has added it.
    pub generation: u32,
}

impl Stance {
    pub const OFF_BOARD: Stance = Stance { cell: ABSENT, heading: None, generation: 0 };

    pub fn at(place: Option<Place>) -> Stance {
        let Some(Place { cell, heading }) = place else { return Stance::OFF_BOARD };
        Stance { cell: word::near_cell(cell), heading, generation: 0 }
    }

    #[inline]
    pub fn is_on_board(self) -> bool {
        self.cell != ABSENT
    }

    #[inline]
    pub fn place(self) -> Option<Place> {
        self.is_on_board()
            .then(|| Place { cell: word::cell(self.cell), heading: self.heading })
    }

    pub fn removed(self) -> Stance {
        Stance { generation: self.generation, ..Stance::OFF_BOARD }
    }
}

/// One cell of a piece's shape.
#[derive(Clone, Copy)]
pub struct PiecePart {
    /// The cell that it covers, while the piece is on the board.
    pub cell: DataWord,
    /// What that is past the piece's first cell, where no edges are joined.
    pub shift: DataWord,
    pub body: u32,
    pub is_solid: bool,
    /// The next part in the same chain.
    next: u32,
}

/// The pieces, with a hash table from cells to the parts that cover them. Its size follows the
/// number of pieces, and not that of the board.
pub struct PieceTable {
    pub stances: Vec<Stance>,
    /// By body, the part of the state that it is in.
    pub watches: Vec<Watch>,
    parts: Vec<PiecePart>,
    /// By body, which of `parts` are its own.
    part_ranges: Vec<Range<u32>>,
    /// The first part of each chain. Their number is a power of two.
    chains: Vec<u32>,
    /// By direction, what a step adds to a cell.
    steps: [DataWord; Dir::ALL.len()],
    topology: Topology,
    board: WordBox,
}

impl PieceTable {
    /// No piece is on the board at first.
    pub fn new(level: &Level) -> Self {
        let mut parts = Vec::new();
        let mut part_ranges = Vec::new();
        for (body, number) in level.bodies.iter().zip(0..) {
            let first = parts.len() as u32;
            for &offset in &body.shape {
                let shift = word::shift_by(offset);
                parts.push(PiecePart {
                    cell: ABSENT,
                    shift,
                    body: number,
                    is_solid: body.solid,
                    next: NO_PART,
                });
            }
            part_ranges.push(first..parts.len() as u32);
        }
        let topology = level.board.topology;
        Self {
            stances: vec![Stance::OFF_BOARD; level.bodies.len()],
            watches: (0..level.bodies.len())
                .map(|body| Watch::of_body(level, body))
                .collect(),
            chains: vec![NO_PART; (parts.len() * CHAINS_PER_PART).next_power_of_two()],
            parts,
            part_ranges,
            steps: Dir::ALL.map(|dir| word::shift_by(topology.lattice.offset(dir))),
            topology,
            board: WordBox::of(topology),
        }
    }

    /// Whether a piece has not been removed.
    #[inline]
    pub fn is_present(&self, piece: DataWord) -> bool {
        let stance = self.stances[word::body(piece)];
        stance.is_on_board() && stance.generation == word::generation(piece)
    }

    /// The word of the piece that a body is now.
    #[inline]
    pub fn piece(&self, body: BodyId) -> DataWord {
        word::pack_piece(body, self.stances[body].generation)
    }

    #[inline]
    pub fn parts_of(&self, body: BodyId) -> &[PiecePart] {
        let Range { start, end } = self.part_ranges[body];
        &self.parts[start as usize..end as usize]
    }

    /// The cells that a piece would cover with its first on a cell of the board.
    #[inline]
    pub fn cells_from(&self, body: BodyId, first: DataWord) -> impl Iterator<Item = DataWord> {
        self.parts_of(body)
            .iter()
            .map(move |part| self.shifted(first, part.shift))
    }

    /// As `Topology::shifted`, from a cell of the board by a short offset.
    #[inline(always)]
    pub fn shifted(&self, cell: DataWord, shift: DataWord) -> DataWord {
        self.reduced(cell + shift, Reduction::OntoBoard)
    }

    /// As `Topology::neighbour`, of a cell of the board.
    #[inline(always)]
    pub fn neighbour(&self, cell: DataWord, dir: Dir) -> DataWord {
        self.shifted(cell, self.steps[dir as usize])
    }

    /// As `Topology::reduced`.
    #[inline(always)]
    pub fn reduced(&self, cell: DataWord, how: Reduction) -> DataWord {
        let is_reduced = !self.topology.wrap.joins_edges()
            || how == Reduction::OntoBoard && self.board.index(cell).is_some();
        if is_reduced {
            cell
        } else {
            word::near_cell(self.topology.reduced(word::cell(cell), how))
        }
    }

    #[inline(always)]
    fn chain_of(&self, cell: DataWord) -> usize {
        // The product mixes the row and the column into its high half.
        const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
        let folded = (cell ^ cell >> 32) as u32;
        (u64::from(folded).wrapping_mul(MIXER) >> 32) as usize & (self.chains.len() - 1)
    }

    /// The parts that cover a cell, in no fixed order.
    #[inline(always)]
    pub fn on(&self, cell: DataWord) -> impl Iterator<Item = &PiecePart> {
        let first = self.parts.get(self.chains[self.chain_of(cell)] as usize);
        let chain = std::iter::successors(first, |part| self.parts.get(part.next as usize));
        chain.filter(move |part| part.cell == cell)
    }

    /// Gives a piece another stance, and returns the one that it had.
    #[inline]
    pub fn set(&mut self, body: BodyId, stance: Stance) -> Stance {
        let old = std::mem::replace(&mut self.stances[body], stance);
        if old.cell != stance.cell {
            for part in self.part_ranges[body].clone() {
                if old.is_on_board() {
                    self.unlink(part);
                }
                if stance.is_on_board() {
                    self.link(part, stance.cell);
                }
            }
        }
        old
    }

    #[inline]
    fn link(&mut self, number: u32, first_cell: DataWord) {
        let cell = self.shifted(first_cell, self.parts[number as usize].shift);
        let chain = self.chain_of(cell);
        let part = &mut self.parts[number as usize];
        part.cell = cell;
        part.next = std::mem::replace(&mut self.chains[chain], number);
    }

    #[inline]
    fn unlink(&mut self, number: u32) {
        let PiecePart { cell, next, .. } = self.parts[number as usize];
        let chain = self.chain_of(cell);
        let mut earlier = self.chains[chain];
        if earlier == number {
            self.chains[chain] = next;
            return;
        }
        while self.parts[earlier as usize].next != number {
            earlier = self.parts[earlier as usize].next;
        }
        self.parts[earlier as usize].next = next;
    }
}
