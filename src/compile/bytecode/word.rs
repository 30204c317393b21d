//! Every scalar as one number. Words compare as their scalars do, but for pieces and for symbols of
//! several characters.

use std::hint::select_unpredictable;

use crate::language::model::{BodyId, Cell, Dir, Scalar, Symbol, Topology, Turn, Type};

/// What a register, or a place in a list, holds. A set or a list is the number of a list.
pub type DataWord = i64;

// A cell is three fields, with the floor highest. Each holds its coordinate plus a bias, and has a
// *guard* as its top bit, which is clear. So one addition adds two cells, and a coordinate that
// leaves its range shows in a guard.
const ROW_SHIFT: u32 = 24;
const FLOOR_SHIFT: u32 = 48;
const LINE_MASK: DataWord = (1 << ROW_SHIFT) - 1;
const LINE_BIAS: DataWord = 1 << (ROW_SHIFT - 2);
const FLOOR_BIAS: DataWord = 1 << (DataWord::BITS - FLOOR_SHIFT - 2);
const ORIGIN: DataWord = FLOOR_BIAS << FLOOR_SHIFT | LINE_BIAS << ROW_SHIFT | LINE_BIAS;
const GUARDS: DataWord = ORIGIN << 1;

/// No coordinate of a cell that has a word is further from 0.
pub const GREATEST_COORDINATE: u64 = LINE_BIAS as u64;

/// Stands for a cell that is so far off the board that no list has it.
pub const FAR_CELL: DataWord = -1;

/// A piece's generation lies above the number of its body.
const GENERATION_SHIFT: u32 = 32;

/// `None` for a cell that is too far off the board.
pub fn encode(scalar: Scalar) -> Option<DataWord> {
    Some(match scalar {
        Scalar::Int(number) => number,
        Scalar::Bool(truth) => truth.into(),
        Scalar::Dir(dir) => dir as DataWord,
        Scalar::Turn(turn) => turn as DataWord,
        Scalar::Cell(cell) => return pack_cell(cell),
        Scalar::Symbol(symbol) => symbol.number().into(),
        Scalar::Enum(_, value) => value.into(),
        Scalar::Piece(body, generation) => pack_piece(body, generation),
        Scalar::Link(link) => link as DataWord,
    })
}

/// The inverse of `encode`.
pub fn decode(ty: &Type, word: DataWord) -> Scalar {
    match *ty {
        Type::Int => Scalar::Int(word),
        Type::Bool => Scalar::Bool(word != 0),
        Type::Dir => Scalar::Dir(dir(word)),
        Type::Turn => Scalar::Turn(Turn::ALL[word as usize]),
        Type::Cell => Scalar::Cell(cell(word)),
        Type::Symbol => Scalar::Symbol(symbol(word)),
        Type::Enum(kind) => Scalar::Enum(kind as u32, word as u32),
        Type::Piece => Scalar::Piece(body(word), generation(word)),
        Type::Link => Scalar::Link(word as usize),
        Type::Set(_) | Type::List(_) | Type::Never => unreachable!("no scalar has this type"),
    }
}

/// The scalar that a word stands for, of the same type as a sample.
pub fn decode_like(sample: Scalar, word: DataWord) -> Scalar {
    let ty = match sample {
        Scalar::Int(_) => Type::Int,
        Scalar::Bool(_) => Type::Bool,
        Scalar::Dir(_) => Type::Dir,
        Scalar::Turn(_) => Type::Turn,
        Scalar::Cell(_) => Type::Cell,
        Scalar::Symbol(_) => Type::Symbol,
        Scalar::Enum(kind, _) => Type::Enum(kind as usize),
        Scalar::Piece(..) => Type::Piece,
        Scalar::Link(_) => Type::Link,
    };
    decode(&ty, word)
}

#[inline]
pub fn dir(word: DataWord) -> Dir {
    Dir::ALL[word as usize]
}

pub fn symbol(word: DataWord) -> Symbol {
    Symbol::numbered(word as u32).expect("the word was made of a symbol")
}

#[inline]
pub fn pack_piece(body: BodyId, generation: u32) -> DataWord {
    DataWord::from(generation) << GENERATION_SHIFT | body as DataWord
}

#[inline]
pub fn body(piece: DataWord) -> BodyId {
    piece as u32 as BodyId
}

#[inline]
pub fn generation(piece: DataWord) -> u32 {
    (piece >> GENERATION_SHIFT) as u32
}

/// Whether the cells of a board have words, with room to add the shape of any piece to them.
pub fn has_room_for(topology: Topology) -> bool {
    let last = topology.last();
    pack_cell(last + last + last).is_some()
}

#[inline]
pub fn pack_cell(cell: Cell) -> Option<DataWord> {
    let lines = -LINE_BIAS..LINE_BIAS;
    let fits = lines.contains(&cell.row)
        && lines.contains(&cell.col)
        && (-FLOOR_BIAS..FLOOR_BIAS).contains(&cell.floor);
    if fits { Some(near_cell(cell)) } else { None }
}

/// The word of a cell that is on the board, or near it.
#[inline]
pub fn near_cell(cell: Cell) -> DataWord {
    ORIGIN + shift_by(cell)
}

/// What a short offset adds to the word of a cell.
#[inline]
pub fn shift_by(offset: Cell) -> DataWord {
    (offset.floor << FLOOR_SHIFT) + (offset.row << ROW_SHIFT) + offset.col
}

#[inline]
pub fn cell(word: DataWord) -> Cell {
    Cell { floor: floor(word), row: row(word), col: col(word) }
}

#[inline]
pub fn floor(cell: DataWord) -> i64 {
    (cell >> FLOOR_SHIFT) - FLOOR_BIAS
}

#[inline]
pub fn row(cell: DataWord) -> i64 {
    (cell >> ROW_SHIFT & LINE_MASK) - LINE_BIAS
}

#[inline]
pub fn col(cell: DataWord) -> i64 {
    (cell & LINE_MASK) - LINE_BIAS
}

#[inline]
pub fn add_cells(a: DataWord, b: DataWord) -> Option<DataWord> {
    within_guards(a.wrapping_add(b).wrapping_sub(ORIGIN))
}

#[inline]
pub fn subtract_cells(a: DataWord, b: DataWord) -> Option<DataWord> {
    within_guards(a.wrapping_sub(b).wrapping_add(ORIGIN))
}

#[inline]
fn within_guards(cell: DataWord) -> Option<DataWord> {
    if cell & GUARDS == 0 { Some(cell) } else { None }
}

/// The box of a board's cells, as words.
#[derive(Clone, Copy)]
pub struct WordBox {
    first: DataWord,
    last: DataWord,
    /// How many cells a floor has.
    storey: DataWord,
    cols: DataWord,
}

impl WordBox {
    pub fn of(topology: Topology) -> Self {
        Self {
            first: near_cell(Cell::new(1, 1).on_floor(topology.lowest_floor())),
            last: near_cell(topology.last()),
            storey: (topology.rows * topology.cols) as DataWord,
            cols: topology.cols as DataWord,
        }
    }

    /// As `Topology::index`.
    #[inline(always)]
    pub fn index(&self, cell: DataWord) -> Option<usize> {
        self.has(cell).then(|| self.unchecked_index(cell))
    }

    /// As `index`, with a number for all that is outside. It takes no branch, since a flood or a
    /// scan meets the edge where the processor does not expect it.
    #[inline(always)]
    pub fn index_or(&self, cell: DataWord, outside: usize) -> usize {
        select_unpredictable(self.has(cell), self.unchecked_index(cell), outside)
    }

    #[inline(always)]
    fn has(&self, cell: DataWord) -> bool {
        // A coordinate outside the box makes one of these differences borrow, which sets a guard.
        (cell.wrapping_sub(self.first) | self.last.wrapping_sub(cell)) & GUARDS == 0
    }

    /// It means nothing for a cell outside the box, but does not overflow.
    #[inline(always)]
    fn unchecked_index(&self, cell: DataWord) -> usize {
        let from_first = cell.wrapping_sub(self.first);
        let floors = from_first >> FLOOR_SHIFT;
        let rows = from_first >> ROW_SHIFT & LINE_MASK;
        (floors * self.storey + rows * self.cols + (from_first & LINE_MASK)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::model::{Lattice, Wrap};

    /// Cells whose coordinates are small, or at either end of their ranges.
    fn awkward_cells() -> Vec<Cell> {
        let around = |bias: DataWord| [-bias, -2, 0, 1, 3, 4, bias - 1];
        let mut cells = Vec::new();
        for floor in around(FLOOR_BIAS) {
            for row in around(LINE_BIAS) {
                cells.extend(around(LINE_BIAS).map(|col| Cell { floor, row, col }));
            }
        }
        cells
    }

    #[test]
    fn words_add_and_compare_as_cells_do_or_have_no_result() {
        for a in awkward_cells() {
            let first = pack_cell(a).unwrap();
            assert_eq!(cell(first), a);
            for b in awkward_cells() {
                let second = pack_cell(b).unwrap();
                assert_eq!(add_cells(first, second), pack_cell(a + b));
                assert_eq!(subtract_cells(first, second), pack_cell(a - b));
                assert_eq!(first.cmp(&second), a.cmp(&b));
            }
        }
    }

    #[test]
    fn a_box_of_words_has_the_cells_of_its_board() {
        for (has_floors, floors) in [(false, 1), (true, 3)] {
            let lattice = Lattice { has_floors, ..Lattice::SQUARE };
            let topology = Topology { lattice, wrap: Wrap::default(), floors, rows: 3, cols: 4 };
            let words = WordBox::of(topology);
            for cell in awkward_cells() {
                assert_eq!(words.index(pack_cell(cell).unwrap()), topology.index(cell));
            }
            assert_eq!(words.index(FAR_CELL), None);
        }
    }
}
