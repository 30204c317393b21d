//! Symbolic sets. Each can say whether it has a member, and name all that it may have.

use std::rc::Rc;

use super::translator::{Reachable, Translator};
use super::value::{Members, Point, SetVal, Val, decode};
use crate::compile::task::interval;
use crate::compile::task::{Arith, Term};
use crate::language::eval::symbol_range;
use crate::language::model::{BodyId, Cell, Expr, Scalar, Set, TileSet, Type};

/// The most members that are ever listed.
pub const MOST_MEMBERS: u64 = 1 << 17;

impl Translator<'_> {
    pub fn places_of(&mut self, pieces: &SetVal) -> Reachable<SetVal> {
        let pieces = self.listing(pieces, &Type::Piece)?.into_iter();
        let place = |(lanes, piece): (Term, Val)| (lanes, Val::Point(self.cell_of(&piece.piece())));
        Ok(SetVal::Few(pieces.map(place).collect()))
    }

    pub fn range(&mut self, low: Term, high: Term, ty: &Type) -> Reachable<SetVal> {
        Ok(match (low, high) {
            _ if *ty == Type::Symbol => self.symbol_range(low, high)?,
            (Term::Const(low), Term::Const(high)) => SetVal::Known(Set::ints(low, high)),
            _ => SetVal::Range(low, high),
        })
    }

    /// A set that is joined to another, or that has members taken away. To list the result, the
    /// evaluator lists this first, which is an error if it is too large. The circuit would not notice.
    pub fn operand_set(&mut self, set: &Expr) -> Reachable<Rc<SetVal>> {
        let operand = self.set(set)?;
        if *set.ty.member() == Type::Int && self.most_numbers(&operand)? > Set::MAX_LISTED / 2 {
            return self.give_up();
        }
        Ok(operand)
    }

    /// The most members that a set of numbers may have, apart from the few that are given one by one.
    fn most_numbers(&mut self, set: &SetVal) -> Reachable<u64> {
        self.count_round()?;
        Ok(match set {
            SetVal::Known(set) | SetVal::Bits(set, _) => set.len(),
            SetVal::OneOf(_, sets) => sets.iter().map(Set::len).max().unwrap_or(0),
            SetVal::Range(low, high) => {
                let lowest = self.circuit.interval(*low).0;
                let highest = self.circuit.interval(*high).1;
                Set::ints(lowest, highest).len()
            }
            SetVal::Difference(a, _) => self.most_numbers(a)?,
            SetVal::Union(a, b) | SetVal::Either(_, a, b) => {
                self.most_numbers(a)?.saturating_add(self.most_numbers(b)?)
            }
            SetVal::Few(_)
            | SetVal::Tiles(..)
            | SetVal::Outside
            | SetVal::Leaving(_)
            | SetVal::Reached(..) => 0,
        })
    }

    pub fn covered(&mut self, pieces: &[(Term, BodyId)]) -> SetVal {
        let mut cells = Vec::new();
        for &(lanes, body) in pieces {
            let first = self.first_number(body);
            let is_placed = self.is_placed(body);
            let lanes = self.circuit.and(lanes, is_placed);
            for &offset in &self.level.bodies[body].shape {
                cells.push((
                    lanes,
                    Val::Point(Point::at(self.shifted(first, Point::fixed(offset)))),
                ));
            }
        }
        SetVal::Few(cells)
    }

    fn symbol_range(&mut self, low: Term, high: Term) -> Reachable<SetVal> {
        let Term::Const(low) = low else { return self.give_up() };
        let (first, last) = self.circuit.interval(high);
        let range = |high: i64| {
            symbol_range(self.symbols[low as usize], *self.symbols.get(high as usize)?).ok()
        };
        match (first..=last).map(range).collect::<Option<Vec<Set>>>() {
            Some(sets) => {
                Ok(SetVal::OneOf(self.circuit.arith_by(Arith::Subtract, high, first), sets))
            }
            None => self.give_up(),
        }
    }

    pub fn contains(&mut self, set: &SetVal, member: &Val, ty: &Type) -> Term {
        self.is_member(set, member, ty, false)
    }

    /// When a set `is_listed`, `wall` has only the cells on the board.
    pub fn is_member(&mut self, set: &SetVal, member: &Val, ty: &Type, is_listed: bool) -> Term {
        if self.count_round().is_err() {
            return Term::FALSE;
        }
        match set {
            SetVal::Known(set) => self.is_in(set, member, ty),
            SetVal::Tiles(set, chunks) => {
                let at = self.padded_number(member.point());
                let board = &self.level.board;
                self.tile_was((chunks, at), |tile| {
                    board.is_in(*set, tile) && !(is_listed && tile.is_none())
                })
            }
            SetVal::Outside => {
                let at = self.padded_number(member.point());
                self.tile_is(at, |tile| tile.is_none() && !is_listed)
            }
            SetVal::Leaving(at) => {
                let links = &self.level.links.all;
                let padded = &self.layout.padded;
                let from =
                    |link| links.get(link as usize).map_or(-1, |link| padded.number(link.from));
                let from = self.circuit.map(member.term(), from);
                self.circuit.equal(from, *at)
            }
            SetVal::Bits(domain, chunks) => {
                let rank = self.rank(domain, member, ty);
                self.has_timed_rank(chunks, rank)
                    .unwrap_or_else(|| self.has_rank(chunks, rank))
            }
            SetVal::Reached(body, flood) => self.has_reached(*body, *flood, member.point()),
            SetVal::Few(values) => self.has_timed_cell(values, member).unwrap_or_else(|| {
                values.iter().fold(Term::FALSE, |any, (lanes, value)| {
                    let is_it = self.equal(member, value);
                    let is_it = self.circuit.and(is_it, *lanes);
                    self.circuit.or(any, is_it)
                })
            }),
            SetVal::Range(low, high) => self.circuit.between(member.term(), *low, *high),
            SetVal::OneOf(index, sets) => {
                sets.iter().zip(0..).fold(Term::FALSE, |any, (set, number)| {
                    let is_chosen = self.circuit.equal(*index, Term::Const(number));
                    let has = self.is_in(set, member, ty);
                    let has = self.circuit.and(is_chosen, has);
                    self.circuit.or(any, has)
                })
            }
            SetVal::Union(a, b) | SetVal::Difference(a, b) | SetVal::Either(_, a, b) => {
                let a = self.is_member(a, member, ty, is_listed);
                let b = self.is_member(b, member, ty, is_listed);
                match set {
                    SetVal::Union(..) => self.circuit.or(a, b),
                    SetVal::Either(flag, ..) => self.circuit.select_flag(*flag, a, b),
                    _ => self.circuit.and_not(a, b),
                }
            }
        }
    }

    fn is_in(&mut self, set: &Set, member: &Val, ty: &Type) -> Term {
        if let Some((low, high)) = set.as_ints() {
            return self
                .circuit
                .between(member.term(), Term::Const(low), Term::Const(high));
        }
        let rank = self.rank(set, member, ty);
        self.circuit.less(Term::Const(-1), rank)
    }

    /// Adds every value that the set may have.
    fn candidates(&mut self, set: &SetVal, ty: &Type, all: &mut Vec<Scalar>) -> Reachable<()> {
        self.count_round()?;
        let mut add = |values: &mut dyn Iterator<Item = Scalar>| {
            all.extend(values.take(MOST_MEMBERS as usize + 1));
        };
        match set {
            SetVal::Known(set) | SetVal::Bits(set, _) => add(&mut set.iter()),
            SetVal::Tiles(set, _) => add(&mut self.cells_that_may_be_in(*set)),
            SetVal::Outside => {}
            SetVal::Leaving(_) => add(&mut (0..self.level.links.all.len()).map(Scalar::Link)),
            SetVal::Reached(body, _) => add(&mut self
                .place_cells(*body)
                .into_iter()
                .map(|(_, cell)| Scalar::Cell(cell))),
            SetVal::Range(low, high) => add(&mut (self.circuit.interval(*low).0
                ..=self.circuit.interval(*high).1)
                .map(Scalar::Int)),
            SetVal::OneOf(_, sets) => add(&mut sets.iter().flat_map(Set::iter)),
            SetVal::Few(values) => {
                for (_, value) in values {
                    all.extend(self.possible(value, ty).take(MOST_MEMBERS as usize + 1));
                    self.keep_few(all)?;
                }
            }
            SetVal::Difference(a, _) => self.candidates(a, ty, all)?,
            SetVal::Union(a, b) | SetVal::Either(_, a, b) => {
                self.candidates(a, ty, all)?;
                self.candidates(b, ty, all)?;
            }
        }
        self.keep_few(all)
    }

    fn keep_few(&mut self, all: &mut Vec<Scalar>) -> Reachable<()> {
        if all.len() as u64 > MOST_MEMBERS {
            all.sort();
            all.dedup();
        }
        if all.len() as u64 > MOST_MEMBERS { self.give_up() } else { Ok(()) }
    }

    fn cells_that_may_be_in(&self, set: TileSet) -> impl Iterator<Item = Scalar> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let may_be_in = move |&(index, _): &(usize, Cell)| {
            let faces = tiling.run(&tiling.kind_at(board, index).faces);
            faces
                .iter()
                .any(|face| board.is_in(set, Some(&board.tiles[face.tile as usize])))
        };
        board.cells().filter(may_be_in).map(|(_, cell)| Scalar::Cell(cell))
    }

    /// Every value that a symbolic one may have, and maybe more.
    fn possible<'a>(
        &'a mut self,
        value: &'a Val,
        ty: &'a Type,
    ) -> Box<dyn Iterator<Item = Scalar> + 'a> {
        let values = |(low, high): interval::Interval| low..=high;
        match value {
            Val::Piece(piece, _) => Box::new(piece.iter().map(|&(_, body)| Scalar::Piece(body, 0))),
            Val::Point(cell) => {
                let [floors, rows, cols] =
                    self.absolute(*cell).parts().map(|part| self.circuit.interval(part));
                let row_of = move |floor, row| {
                    values(cols).map(move |col| Scalar::Cell(Cell { floor, row, col }))
                };
                Box::new(
                    values(floors).flat_map(move |floor| {
                        values(rows).flat_map(move |row| row_of(floor, row))
                    }),
                )
            }
            _ => Box::new(
                values(self.circuit.interval(value.term()))
                    .map(|number| decode(&self.symbols, ty, number)),
            ),
        }
    }

    /// What a set may have, in domain order, each with the lanes where it does.
    pub fn listing(&mut self, set: &SetVal, ty: &Type) -> Reachable<Members> {
        let mut candidates = Vec::new();
        self.candidates(set, ty, &mut candidates)?;
        candidates.sort();
        candidates.dedup();
        let is_sure = match set {
            SetVal::Tiles(..) => !self.level.rules.assigns_symbols,
            _ => matches!(set, SetVal::Known(_)),
        };
        let member = |candidate| {
            let member = self.constant(candidate);
            let lanes = if is_sure { Term::TRUE } else { self.is_member(set, &member, ty, true) };
            let is_present = self.is_present(&member);
            (self.circuit.and(lanes, is_present), member)
        };
        Ok(candidates
            .into_iter()
            .map(member)
            .filter(|(lanes, _)| *lanes != Term::FALSE)
            .collect())
    }

    pub fn size(&mut self, set: &SetVal, ty: &Type) -> Reachable<Term> {
        let parts = match set {
            SetVal::Bits(_, chunks) => chunks
                .iter()
                .map(|&chunk| self.circuit.arith(Arith::CountCommon, chunk, chunk))
                .collect(),
            SetVal::OneOf(index, sets) if sets.iter().all(|set| set.len() <= Set::MAX_LISTED) => {
                vec![
                    self.circuit
                        .map(*index, |index| sets.get(index as usize).map_or(0, Set::len) as i64),
                ]
            }
            _ => self
                .listing(set, ty)?
                .into_iter()
                .map(|(lanes, _)| self.circuit.number(lanes))
                .collect(),
        };
        Ok(parts
            .into_iter()
            .fold(Term::ZERO, |sum, part| self.circuit.arith(Arith::Add, sum, part)))
    }

    pub fn are_same(&mut self, a: Rc<SetVal>, b: Rc<SetVal>, ty: &Type) -> Reachable<Term> {
        if let (SetVal::Bits(domain, _), _) | (_, SetVal::Bits(domain, _)) = (&*a, &*b)
            && let Some((a, b)) = self.as_chunks(&a, domain).zip(self.as_chunks(&b, domain))
        {
            return Ok(a.into_iter().zip(b).fold(Term::TRUE, |all, (a, b)| {
                let same = self.circuit.equal(a, b);
                self.circuit.and(all, same)
            }));
        }
        let odd = SetVal::Union(
            SetVal::Difference(a.clone(), b.clone()).into(),
            SetVal::Difference(b, a).into(),
        );
        let odd = self.listing(&odd, ty)?;
        Ok(odd
            .into_iter()
            .fold(Term::TRUE, |all, (lanes, _)| self.circuit.and_not(all, lanes)))
    }
}
