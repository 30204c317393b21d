//! Symbolic `rotate` and `swap`, and the assignment of a symbol.

use std::collections::BTreeMap;

use super::translator::{Reachable, Translator};
use super::value::{Point, Val, decode};
use crate::compile::task::interval;
use crate::compile::task::{Arith, Term};
use crate::language::model::{Angle, Expr, Type, number_in};

impl Translator<'_> {
    pub fn rotate(
        &mut self,
        cells: Option<&Expr>,
        by: Angle,
        span: crate::base::diagnostic::Span,
    ) -> Reachable<()> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let everywhere = |slot| (slot, Term::TRUE);
        let slots: BTreeMap<usize, Term> =
            match cells.map(|cells| (cells, self.world.turned_by(span))) {
                None => (0..tiling.slots.len()).map(everywhere).collect(),
                Some((_, Some(known))) => known.iter().copied().map(everywhere).collect(),
                Some((cells, None)) => match self.value(cells)? {
                    Val::Set(set) => {
                        let mut slots = BTreeMap::new();
                        for (lanes, cell) in self.listing(&set, &Type::Cell)? {
                            self.only_where(lanes, |this| this.on_board(cell.point()))?;
                            let index = cell.point().known().and_then(|cell| board.index(cell));
                            if let Some(slot) =
                                index.and_then(|index| tiling.kind_at(board, index).slot)
                            {
                                let turned = slots.entry(slot as usize).or_insert(Term::FALSE);
                                *turned = self.circuit.or(*turned, lanes);
                            }
                        }
                        slots
                    }
                    cell => return self.rotate_one(cell.point(), by),
                },
            };
        for (slot, lanes) in slots {
            let faces = tiling.run(&tiling.slots[slot].faces);
            let rank = self.read_slot_of(&self.chunks(), slot);
            let turned = |rank| {
                faces
                    .get(rank as usize)
                    .map_or(0, |face| face.turned(rank as u16, by).into())
            };
            let turned = self.circuit.map(rank, turned);
            let rank = self.circuit.select(lanes, turned, rank);
            self.write_slot(slot, rank);
        }
        Ok(())
    }

    fn rotate_one(&mut self, cell: Point, by: Angle) -> Reachable<()> {
        let at = self.on_board(cell)?;
        let turned = self.of_face((&self.chunks(), at), false, |face| {
            face.map_or(0, |(face, rank)| face.turned(rank, by).into())
        });
        let kind = self.kind(at);
        self.write_rank(kind, turned);
        Ok(())
    }

    pub fn set_symbol(&mut self, cell: Point, symbol: Term) -> Reachable<()> {
        let at = self.on_board(cell)?;
        let board = &self.level.board;
        let angles = self.angles();
        let letter = |symbol| board.letter(decode(&self.symbols, &Type::Symbol, symbol).symbol());
        let code = self
            .circuit
            .map(symbol, |symbol| letter(symbol).map_or(-1, |letter| letter as i64 * angles));
        self.give_tile(at, code)
    }

    pub fn swap(&mut self, a: Point, b: Point) -> Reachable<()> {
        let [a, b] = [self.on_board(a)?, self.on_board(b)?];
        let board = &self.level.board;
        let angles = self.angles();
        let [of_a, of_b] = [a, b].map(|at| {
            self.of_face((&self.chunks(), at), false, |face| {
                face.map_or(0, |(face, _)| {
                    board.letter_of(face.tile as usize) as i64 * angles + i64::from(face.angle)
                })
            })
        });
        self.give_tile(a, of_b)?;
        self.give_tile(b, of_a)
    }

    /// How many angles a tile can have.
    fn angles(&self) -> i64 {
        self.world
            .tiling
            .faces
            .iter()
            .map(|face| face.period)
            .max()
            .unwrap_or(1)
            .into()
    }

    /// `code` is a letter times `angles`, plus an angle; or -1 for a symbol that has no tile.
    fn give_tile(&mut self, at: Term, code: Term) -> Reachable<()> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let angles = self.angles();
        let kind = self.kind(at);
        // One table has a part for each run of faces that the cell may have, with an entry for each code.
        let kinds = self.circuit.values(kind);
        let mut runs = Vec::new();
        let parts: Vec<_> = kinds
            .iter()
            .map(|&kind| number_in(&mut runs, self.faces_of(kind)) as i64)
            .collect();
        let codes = self.circuit.interval(code);
        let least = codes.0;
        let width = interval::len(codes) as i64;
        let part = self
            .circuit
            .map(kind, |kind| parts[kinds.binary_search(&kind).unwrap_or(0)] * width - least);
        let index = self.circuit.arith(Arith::Add, part, code);
        let given = |index: i64| {
            let run = runs.get((index / width) as usize)?;
            let code = index % width + least;
            let letter = usize::try_from(code.div_euclid(angles)).ok()?;
            let tile = board.with_letter(tiling.run(run).first()?.tile as usize, letter);
            Some((tiling.rank(run, tile, (code % angles) as Angle)?, board.tiles[tile].wall))
        };
        let is_known = self.circuit.test(index, |index| given(index).is_some());
        self.require_or_fall_back(is_known)?;
        let is_wall = self
            .circuit
            .test(index, |index| given(index).is_some_and(|(_, is_wall)| is_wall));
        if is_wall != Term::FALSE {
            let pieces: Vec<_> =
                (0..self.level.bodies.len()).map(|body| (Term::TRUE, body)).collect();
            let covered = self.covered(&pieces);
            let is_covered = self.contains(&covered, &Val::Point(Point::at(at)), &Type::Cell);
            let crushes = self.circuit.and(is_wall, is_covered);
            let is_clear = self.circuit.not(crushes);
            self.require(is_clear)?;
        }
        let rank = self
            .circuit
            .map(index, |index| given(index).map_or(0, |(rank, _)| rank.into()));
        self.write_rank(kind, rank);
        Ok(())
    }
}
