//! Symbolic sets. Each can say whether it has a member, and name all that it may have.

use std::rc::Rc;

use super::interval;
use super::translator::{Reachable, Translator};
use super::value::{Point, SetVal, Val, decode};
use crate::eval::symbol_range;
use crate::model::{Board, BodyId, Cell, Scalar, Set, Tile, Type};
use crate::task::CHUNK_BITS;
use crate::task::{Arith, Term};

/// The most members that are ever listed.
pub const MOST_MEMBERS: u64 = 1 << 12;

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

    pub fn covered(&mut self, pieces: &[(Term, BodyId)]) -> SetVal {
        let mut cells = Vec::new();
        for &(lanes, body) in pieces {
            let first = self.cell_of(&[(Term::TRUE, body)]);
            for &offset in &self.level.bodies[body].shape {
                let by = self.layout.padded.number(offset);
                let base = first.base.map(|base| self.circuit.arith_by(Arith::Add, base, by));
                cells.push((lanes, Val::Point(Point { base, ..first })));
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
    fn is_member(&mut self, set: &SetVal, member: &Val, ty: &Type, is_listed: bool) -> Term {
        if self.count_round().is_err() {
            return Term::FALSE;
        }
        match set {
            SetVal::Known(set) => self.is_in(set, member, ty),
            SetVal::Tag(_) | SetVal::Walls | SetVal::Open => {
                let (at, has_tile) =
                    (self.padded_number(member.point()), has_tile(&self.level.board, set));
                self.tile_is(at, |tile| has_tile(tile) && !(is_listed && tile.is_none()))
            }
            SetVal::Bits(domain, chunks) => {
                let rank = self.rank(domain, member, ty);
                self.has_rank(chunks, CHUNK_BITS, rank)
            }
            SetVal::Reached(body, words) => self.has_reached(*body, words, member.point()),
            SetVal::Few(values) => values.iter().fold(Term::FALSE, |any, (lanes, value)| {
                let is_it = self.equal(member, value);
                let is_it = self.circuit.and(is_it, *lanes);
                self.circuit.or(any, is_it)
            }),
            SetVal::Range(low, high) => self.circuit.between(member.term(), *low, *high),
            SetVal::OneOf(index, sets) => {
                sets.iter().zip(0..).fold(Term::FALSE, |any, (set, number)| {
                    let (is_chosen, has) = (
                        self.circuit.equal(*index, Term::Const(number)),
                        self.is_in(set, member, ty),
                    );
                    let has = self.circuit.and(is_chosen, has);
                    self.circuit.or(any, has)
                })
            }
            SetVal::Union(a, b) | SetVal::Difference(a, b) | SetVal::Either(_, a, b) => {
                let (a, b) = (
                    self.is_member(a, member, ty, is_listed),
                    self.is_member(b, member, ty, is_listed),
                );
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
            return self.circuit.between(member.term(), Term::Const(low), Term::Const(high));
        }
        let rank = self.rank(set, member, ty);
        self.circuit.less(Term::Const(-1), rank)
    }

    /// Adds every value that the set may have.
    fn candidates(&mut self, set: &SetVal, ty: &Type, all: &mut Vec<Scalar>) -> Reachable<()> {
        self.count_round()?;
        let mut add = |values: &mut dyn Iterator<Item = Scalar>| {
            all.extend(values.take(MOST_MEMBERS as usize + 1))
        };
        match set {
            SetVal::Known(set) | SetVal::Bits(set, _) => add(&mut set.iter()),
            SetVal::Tag(_) | SetVal::Walls | SetVal::Open => {
                let (board, has_tile) = (&self.level.board, has_tile(&self.level.board, set));
                add(&mut board
                    .topology
                    .cells()
                    .filter(|&cell| has_tile(board.tile(cell)))
                    .map(Scalar::Cell))
            }
            SetVal::Reached(body, _) => {
                add(&mut self.place_cells(*body).into_iter().map(Scalar::Cell))
            }
            SetVal::Range(low, high) => add(&mut (self.circuit.interval(*low).0
                ..=self.circuit.interval(*high).1)
                .map(Scalar::Int)),
            SetVal::OneOf(_, sets) => add(&mut sets.iter().flat_map(Set::iter)),
            SetVal::Few(values) => {
                values.iter().for_each(|(_, value)| add(&mut self.possible(value, ty)))
            }
            SetVal::Difference(a, _) => self.candidates(a, ty, all)?,
            SetVal::Union(a, b) | SetVal::Either(_, a, b) => {
                self.candidates(a, ty, all)?;
                self.candidates(b, ty, all)?
            }
        }
        if all.len() as u64 > MOST_MEMBERS { self.give_up() } else { Ok(()) }
    }

    /// Every value that a symbolic one may have, and maybe more.
    fn possible<'a>(
        &'a mut self,
        value: &'a Val,
        ty: &'a Type,
    ) -> Box<dyn Iterator<Item = Scalar> + 'a> {
        let values = |(low, high): interval::Interval| low..=high;
        match value {
            Val::Piece(piece) => Box::new(piece.iter().map(|&(_, body)| Scalar::Piece(body))),
            Val::Point(cell) => {
                let cell = self.absolute(*cell);
                let (rows, cols) =
                    (self.circuit.interval(cell.row), self.circuit.interval(cell.col));
                Box::new(values(rows).flat_map(move |row| {
                    values(cols).map(move |col| Scalar::Cell(Cell::new(row, col)))
                }))
            }
            _ => Box::new(
                values(self.circuit.interval(value.term()))
                    .map(|number| decode(&self.symbols, ty, number)),
            ),
        }
    }

    /// What a set may have, in domain order, each with the lanes where it does.
    pub fn listing(&mut self, set: &SetVal, ty: &Type) -> Reachable<Vec<(Term, Val)>> {
        let mut candidates = Vec::new();
        self.candidates(set, ty, &mut candidates)?;
        candidates.sort();
        candidates.dedup();
        let is_sure =
            matches!(set, SetVal::Known(_) | SetVal::Tag(_) | SetVal::Walls | SetVal::Open);
        let member = |candidate| {
            let member = self.constant(candidate);
            (if is_sure { Term::TRUE } else { self.is_member(set, &member, ty, true) }, member)
        };
        Ok(candidates.into_iter().map(member).filter(|(lanes, _)| *lanes != Term::FALSE).collect())
    }

    pub fn size(&mut self, set: &SetVal, ty: &Type) -> Reachable<Term> {
        let parts = match set {
            SetVal::Bits(_, chunks) | SetVal::Reached(_, chunks) => chunks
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
        Ok(odd.into_iter().fold(Term::TRUE, |all, (lanes, _)| self.circuit.and_not(all, lanes)))
    }
}

/// Whether a tile is in a set that is made of tiles. `None` is off the board.
fn has_tile<'b>(board: &'b Board, set: &SetVal) -> impl Fn(Option<&Tile>) -> bool + use<'b> {
    let tag = if let SetVal::Tag(tag) = set { Some(*tag) } else { None };
    let wants_walls = matches!(set, SetVal::Walls);
    move |tile| match tag {
        Some(tag) => tile.is_some_and(|tile| board.traits_of(tile).has(tag)),
        None => tile.is_none_or(|tile| tile.wall) == wants_walls,
    }
}
