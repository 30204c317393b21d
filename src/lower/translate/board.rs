//! Symbolic cells, and what the board has there.

use super::translator::{Reachable, Translator, Unreachable};
use super::value::{Point, SetVal, Val};
use crate::model::{Angle, Cell, Lattice, Oriented, Scalar, Tile, TileMap, Value};
use crate::task::ROTORS_PER_CHUNK;
use crate::task::{Arith, Op, Term};

/// The low bit of each angle in a field of rotors.
const LOW_BITS: i64 = 0x5555_5555;

impl<'c> Translator<'c> {
    /// The same cell, counted from `(0, 0)`.
    pub fn absolute(&mut self, point: Point) -> Point {
        let Some(base) = point.base else { return point };
        let stride = self.layout.padded.stride;
        let row = self.circuit.arith_by(Arith::Divide, base, stride);
        let col = self.circuit.arith_by(Arith::Remainder, base, stride);
        let (row, col) = (
            self.circuit.arith(Arith::Add, row, point.row),
            self.circuit.arith(Arith::Add, col, point.col),
        );
        Point { base: None, row, col }
    }

    /// Whether that is so in every lane.
    pub fn is_on_board(&self, point: Point) -> bool {
        match point {
            Point { base: Some(_), row, col } => row == Term::ZERO && col == Term::ZERO,
            Point { row: Term::Const(row), col: Term::Const(col), .. } => {
                self.level.board.topology.contains(Cell::new(row, col))
            }
            _ => false,
        }
    }

    /// Some cell of the border, for any cell off the board.
    pub fn padded_number(&mut self, point: Point) -> Term {
        let is_short = |by| matches!(self.circuit.interval(by), (-1.., ..=1));
        if let Some(base) = point.base.filter(|_| is_short(point.row) && is_short(point.col)) {
            let offset = self.linear(point);
            return self.circuit.arith(Arith::Add, base, offset);
        }
        let (point, board) = (self.absolute(point), &self.level.board);
        let mut clamp = |line, count: usize| {
            let line = self.circuit.arith_by(Arith::Max, line, 0);
            self.circuit.arith_by(Arith::Min, line, count as i64 + 1)
        };
        let point = Point {
            base: None,
            row: clamp(point.row, board.topology.rows),
            col: clamp(point.col, board.topology.cols),
        };
        self.linear(point)
    }

    fn linear(&mut self, point: Point) -> Term {
        let rows = self.circuit.arith_by(Arith::Multiply, point.row, self.layout.padded.stride);
        self.circuit.arith(Arith::Add, rows, point.col)
    }

    /// The board's index of a padded number.
    pub fn indexer(&self) -> impl Fn(i64) -> Option<usize> + use<'c> {
        let (board, padded) = (&self.level.board, self.layout.padded);
        move |number| board.topology.index(padded.cell(number))
    }

    /// Past the last tile, off the board.
    fn tile(&mut self, at: Term) -> Term {
        let (board, index) = (&self.level.board, self.indexer());
        let border = board.tiles.len();
        if self.circuit.is_foldable(at) {
            return self
                .circuit
                .map(at, |at| index(at).map_or(border, |index| board.map.get(index)) as i64);
        }
        self.circuit.add(Op::Tile(at), (0, border as i64))
    }

    /// What `Op::Tile` reads. Empty if the circuit has none.
    pub fn padded_tiles(&self) -> TileMap {
        fn pad<T: Copy>(map: &[T], cols: usize, border: T) -> Vec<T> {
            let mut padded = Vec::with_capacity(map.len() / cols * (cols + 1) + 2 * cols + 3);
            padded.resize(cols + 2, border);
            for row in map.chunks_exact(cols) {
                padded.extend(row);
                padded.push(border);
            }
            padded.resize(padded.len() + cols + 1, border);
            padded
        }
        let board = &self.level.board;
        match (&board.map, u8::try_from(board.tiles.len())) {
            _ if !self.circuit.reads_tiles() => TileMap::Narrow(Vec::new()),
            (TileMap::Narrow(map), Ok(border)) => {
                TileMap::Narrow(pad(map, board.topology.cols, border))
            }
            (map, _) => {
                let wide: Vec<u32> =
                    (0..board.topology.area()).map(|index| map.get(index) as u32).collect();
                TileMap::Wide(pad(&wide, board.topology.cols, board.tiles.len() as u32))
            }
        }
    }

    /// The number of a cell's rotor, or one past the last.
    fn rotor(&mut self, at: Term) -> Term {
        let (board, rotors, index) = (&self.level.board, &self.world.rotors, self.indexer());
        let number = |rotor: Option<usize>| rotor.unwrap_or(rotors.periods.len()) as i64;
        if rotors.follow_tiles() {
            let tile = self.tile(at);
            let of_tile = |tile| board.tiles.get(tile).and_then(|_| rotors.of_tile(tile));
            return self.circuit.map(tile, |tile| number(of_tile(tile as usize)));
        }
        self.circuit.map(at, |at| number(index(at).and_then(|index| rotors.of_cell(board, index))))
    }

    /// Asks something of a cell's tile, whatever its angle. `None` is off the board.
    fn look(&mut self, at: Term, mut view: impl FnMut(Option<&'c Tile>) -> i64) -> Term {
        let (tiles, tile) = (&self.level.board.tiles, self.tile(at));
        self.circuit.map(tile, |tile| view(tiles.get(tile as usize)))
    }

    pub fn tile_is(&mut self, at: Term, test: impl Fn(Option<&'c Tile>) -> bool) -> Term {
        let (tiles, tile) = (&self.level.board.tiles, self.tile(at));
        self.circuit.test(tile, |tile| test(tiles.get(tile as usize)))
    }

    /// Asks something of a cell's tile as it now stands.
    pub fn look_turned(
        &mut self,
        at: Term,
        mut view: impl FnMut(Option<Oriented<'c>>) -> i64,
    ) -> Term {
        let board = &self.level.board;
        let mut view =
            |tile: Option<&'c Tile>, angle| view(tile.map(|tile| board.oriented(tile, angle)));
        if self.layout.rotors.is_empty() {
            return self.look(at, |tile| view(tile, 0));
        }
        let rotor = self.rotor(at);
        let mut angle = Term::ZERO;
        for (chunk, term) in self.rotor_terms().enumerate() {
            let shift = self.circuit.map(rotor, |rotor| shift_in(chunk, rotor).unwrap_or(63));
            let shifted = self.circuit.arith(Arith::ShiftRight, self.path.state[term], shift);
            angle = self.circuit.arith(Arith::Or, angle, shifted);
        }
        let angle = self.circuit.arith_by(Arith::And, angle, 3);
        let (tiles, tile) = (&self.level.board.tiles, self.tile(at));
        let tile = self.circuit.arith_by(Arith::ShiftLeft, tile, 2);
        let both = self.circuit.arith(Arith::Add, tile, angle);
        self.circuit.map(both, |both| view(tiles.get(both as usize / 4), both as u8 % 4))
    }

    /// The padded number of a cell, refusing the move if that is off the board.
    pub fn on_board(&mut self, cell: Point) -> Reachable<Term> {
        let at = self.padded_number(cell);
        if !self.is_on_board(cell) {
            let is_on = self.tile_is(at, |tile| tile.is_some());
            self.require(is_on)?;
        }
        Ok(at)
    }

    pub fn symbol_at(&mut self, cell: Point) -> Reachable<Val> {
        let at = self.on_board(cell)?;
        let symbols: Vec<_> =
            self.level.board.tiles.iter().map(|tile| Scalar::Symbol(tile.symbol)).collect();
        let tile = self.tile(at);
        Ok(self.pick(tile, &symbols))
    }

    pub fn attribute(&mut self, tag: usize, cell: Point) -> Reachable<Val> {
        let (board, at) = (&self.level.board, self.padded_number(cell));
        let of = move |tile: &'c Tile| board.traits_of(tile).attribute(tag);
        let has_or_is_open =
            self.tile_is(at, |tile| tile.is_some_and(|tile| !tile.wall || of(tile).is_some()));
        self.require(has_or_is_open)?;
        let has_or_is_wall =
            self.tile_is(at, |tile| tile.is_none_or(|tile| tile.wall || of(tile).is_some()));
        self.require_or_fall_back(has_or_is_wall)?;
        let mut values: Vec<Value> = Vec::new();
        let mut numbers = foldhash::HashMap::default();
        let index = self.look_turned(at, |here| {
            here.and_then(|here| here.attribute(tag)).map_or(0, |value| {
                *numbers.entry(value).or_insert_with_key(|value| {
                    values.push(value.clone());
                    values.len() as i64 - 1
                })
            })
        });
        let (mut scalars, mut sets) = (Vec::new(), Vec::new());
        for value in values {
            match value {
                Value::Scalar(scalar) => scalars.push(scalar),
                Value::Set(set) => sets.push(set),
            }
        }
        match (scalars.is_empty(), sets.is_empty()) {
            (true, true) => Err(Unreachable),
            (true, false) => Ok(Val::Set(SetVal::OneOf(index, sets).into())),
            _ => Ok(self.pick(index, &scalars)),
        }
    }

    /// Turns the rotors of some cells, each in the lanes of its flag.
    pub fn rotate_cells(&mut self, cells: &[(Term, Term)], angle: Angle) {
        let rotors: Vec<_> = cells.iter().map(|&(lanes, at)| (lanes, self.rotor(at))).collect();
        self.rotate(&rotors, angle);
    }

    /// Adds to two-bit angles side by side, with no carry from one into the next.
    pub fn rotate(&mut self, rotors: &[(Term, Term)], angle: Angle) {
        let Lattice::Square = self.lattice();
        let periods = self.world.rotors.periods.chunks(ROTORS_PER_CHUNK);
        for ((chunk, term), periods) in self.rotor_terms().enumerate().zip(periods) {
            let (circuit, angles) = (&mut self.circuit, self.path.state[term]);
            let by = rotors.iter().fold(Term::ZERO, |by, &(lanes, rotor)| {
                let turn = circuit.map(rotor, |rotor| {
                    shift_in(chunk, rotor).map_or(0, |shift| i64::from(angle) << shift)
                });
                let turn = circuit.select(lanes, turn, Term::ZERO);
                circuit.arith(Arith::Or, by, turn)
            });
            let low = circuit.arith_by(Arith::And, by, LOW_BITS);
            let carries = circuit.arith(Arith::And, angles, low);
            let carries = circuit.arith_by(Arith::ShiftLeft, carries, 1);
            let sum = circuit.arith(Arith::Xor, angles, by);
            let sum = circuit.arith(Arith::Xor, sum, carries);
            let valid = periods.iter().rfold(0, |bits, &period| bits << 2 | i64::from(period - 1));
            self.path.state[term] = circuit.arith_by(Arith::And, sum, valid);
        }
    }
}

/// Where a rotor's angle starts in a field, if it is in that one.
fn shift_in(chunk: usize, rotor: i64) -> Option<i64> {
    (rotor as usize / ROTORS_PER_CHUNK == chunk).then_some(2 * (rotor % ROTORS_PER_CHUNK as i64))
}
