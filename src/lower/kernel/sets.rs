//! Symbolic sets. Each can say whether it has a member, and name all that it may have.

use std::rc::Rc;

use super::compiler::{Alive, Compiler};
use super::interval;
use super::value::{Point, Val, decode};
use crate::eval::symbol_range;
use crate::graph::kernel::{Arith, Term};
use crate::graph::layout::CHUNK_BITS;
use crate::model::{Board, BodyId, Cell, Expr, ExprKind, Scalar, Set, Tile, Type};

/// The most members that are ever listed.
pub const MOST_MEMBERS: u64 = 1 << 12;

pub enum Shape {
    Known(Set),
    Tag(usize),
    Walls,
    Open,
    /// A domain, and a bit for each rank.
    Bits(Set, Vec<Term>),
    /// A piece, and a bit for each of its places.
    Reached(BodyId, Vec<Term>),
    /// Values, each with the lanes where it is a member.
    Few(Vec<(Term, Val)>),
    /// Numbers, both ends included.
    Range(Term, Term),
    /// An index into a list.
    OneOf(Term, Vec<Set>),
    Union(Rc<Shape>, Rc<Shape>),
    Difference(Rc<Shape>, Rc<Shape>),
    /// The first where the flag is set, else the second.
    Either(Term, Rc<Shape>, Rc<Shape>),
}

impl Compiler<'_> {
    /// The kinds of expression that only a set can be.
    pub fn shape(&mut self, expr: &Expr) -> Alive<Shape> {
        Ok(match &expr.kind {
            ExprKind::Tag(tag) => Shape::Tag(*tag),
            ExprKind::Walls => Shape::Walls,
            ExprKind::OpenCells => Shape::Open,
            ExprKind::Union(a, b) => Shape::Union(self.value(a)?.set(), self.value(b)?.set()),
            ExprKind::Difference(a, b) => {
                Shape::Difference(self.value(a)?.set(), self.value(b)?.set())
            }
            ExprKind::Covered(group) => {
                let members: Vec<_> =
                    self.level.members(*group).map(|body| (Term::TRUE, body)).collect();
                self.covered(&members)
            }
            ExprKind::CellsOf(piece) => {
                let piece = self.value(piece)?.piece();
                self.covered(&piece)
            }
            ExprKind::PlacesOf(pieces) => {
                let pieces = self.value(pieces)?.set();
                let pieces = self.listing(&pieces, &Type::Piece)?.into_iter();
                Shape::Few(
                    pieces
                        .map(|(lanes, piece)| (lanes, Val::Point(self.cell_of(&piece.piece()))))
                        .collect(),
                )
            }
            ExprKind::SetOf(members) => Shape::Few(
                members
                    .iter()
                    .map(|member| Ok((Term::TRUE, self.value(member)?)))
                    .collect::<Alive<_>>()?,
            ),
            ExprKind::Range(first, last) => {
                let (low, high) = (self.value(first)?.term(), self.value(last)?.term());
                match (low, high) {
                    _ if first.ty == Type::Symbol => self.symbol_range(low, high)?,
                    (Term::Const(low), Term::Const(high)) => Shape::Known(Set::ints(low, high)),
                    _ => Shape::Range(low, high),
                }
            }
            _ => unreachable!("`value` takes the other kinds"),
        })
    }

    pub fn covered(&mut self, pieces: &[(Term, BodyId)]) -> Shape {
        let mut cells = Vec::new();
        for &(lanes, body) in pieces {
            let first = self.cell_of(&[(Term::TRUE, body)]);
            for &offset in &self.level.bodies[body].shape {
                let by = self.layout.padded.number(offset);
                let base = first.base.map(|base| self.circuit.arith_by(Arith::Add, base, by));
                cells.push((lanes, Val::Point(Point { base, ..first })));
            }
        }
        Shape::Few(cells)
    }

    fn symbol_range(&mut self, low: Term, high: Term) -> Alive<Shape> {
        let Term::Const(low) = low else { return self.give_up() };
        let (first, last) = self.circuit.interval(high);
        let range = |high: i64| {
            symbol_range(self.symbols[low as usize], *self.symbols.get(high as usize)?).ok()
        };
        match (first..=last).map(range).collect::<Option<Vec<Set>>>() {
            Some(sets) => {
                Ok(Shape::OneOf(self.circuit.arith_by(Arith::Subtract, high, first), sets))
            }
            None => self.give_up(),
        }
    }

    pub fn contains(&mut self, set: &Shape, member: &Val, ty: &Type) -> Term {
        self.is_member(set, member, ty, false)
    }

    /// When a set `is_listed`, `wall` has only the cells on the board.
    fn is_member(&mut self, set: &Shape, member: &Val, ty: &Type, is_listed: bool) -> Term {
        if self.count_round().is_err() {
            return Term::FALSE;
        }
        match set {
            Shape::Known(set) => self.is_in(set, member, ty),
            Shape::Tag(_) | Shape::Walls | Shape::Open => {
                let (at, has_tile) =
                    (self.padded_number(member.point()), has_tile(&self.level.board, set));
                self.tile_is(at, |tile| has_tile(tile) && !(is_listed && tile.is_none()))
            }
            Shape::Bits(domain, chunks) => {
                let rank = self.rank(domain, member, ty);
                self.has_rank(chunks, CHUNK_BITS, rank)
            }
            Shape::Reached(body, words) => self.has_reached(*body, words, member.point()),
            Shape::Few(values) => values.iter().fold(Term::FALSE, |any, (lanes, value)| {
                let is_it = self.equal(member, value);
                let is_it = self.circuit.and(is_it, *lanes);
                self.circuit.or(any, is_it)
            }),
            Shape::Range(low, high) => self.circuit.between(member.term(), *low, *high),
            Shape::OneOf(index, sets) => {
                sets.iter().zip(0..).fold(Term::FALSE, |any, (set, number)| {
                    let (is_chosen, has) = (
                        self.circuit.equal(*index, Term::Const(number)),
                        self.is_in(set, member, ty),
                    );
                    let has = self.circuit.and(is_chosen, has);
                    self.circuit.or(any, has)
                })
            }
            Shape::Union(a, b) | Shape::Difference(a, b) | Shape::Either(_, a, b) => {
                let (a, b) = (
                    self.is_member(a, member, ty, is_listed),
                    self.is_member(b, member, ty, is_listed),
                );
                match set {
                    Shape::Union(..) => self.circuit.or(a, b),
                    Shape::Either(flag, ..) => self.circuit.select_flag(*flag, a, b),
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
    fn candidates(&mut self, set: &Shape, ty: &Type, all: &mut Vec<Scalar>) -> Alive<()> {
        self.count_round()?;
        let mut add = |values: &mut dyn Iterator<Item = Scalar>| {
            all.extend(values.take(MOST_MEMBERS as usize + 1))
        };
        match set {
            Shape::Known(set) | Shape::Bits(set, _) => add(&mut set.iter()),
            Shape::Tag(_) | Shape::Walls | Shape::Open => {
                let (board, has_tile) = (&self.level.board, has_tile(&self.level.board, set));
                add(&mut board.cells().filter(|&cell| has_tile(board.tile(cell))).map(Scalar::Cell))
            }
            Shape::Reached(body, _) => {
                add(&mut self.place_cells(*body).into_iter().map(Scalar::Cell))
            }
            Shape::Range(low, high) => add(&mut (self.circuit.interval(*low).0
                ..=self.circuit.interval(*high).1)
                .map(Scalar::Int)),
            Shape::OneOf(_, sets) => add(&mut sets.iter().flat_map(Set::iter)),
            Shape::Few(values) => {
                values.iter().for_each(|(_, value)| add(&mut self.possible(value, ty)))
            }
            Shape::Difference(a, _) => self.candidates(a, ty, all)?,
            Shape::Union(a, b) | Shape::Either(_, a, b) => {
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
    pub fn listing(&mut self, set: &Shape, ty: &Type) -> Alive<Vec<(Term, Val)>> {
        let mut candidates = Vec::new();
        self.candidates(set, ty, &mut candidates)?;
        candidates.sort();
        candidates.dedup();
        let is_sure = matches!(set, Shape::Known(_) | Shape::Tag(_) | Shape::Walls | Shape::Open);
        let member = |candidate| {
            let member = self.constant(candidate);
            (if is_sure { Term::TRUE } else { self.is_member(set, &member, ty, true) }, member)
        };
        Ok(candidates.into_iter().map(member).filter(|(lanes, _)| *lanes != Term::FALSE).collect())
    }

    pub fn size(&mut self, set: &Shape, ty: &Type) -> Alive<Term> {
        let parts = match set {
            Shape::Bits(_, chunks) | Shape::Reached(_, chunks) => chunks
                .iter()
                .map(|&chunk| self.circuit.arith(Arith::CountCommon, chunk, chunk))
                .collect(),
            Shape::OneOf(index, sets) if sets.iter().all(|set| set.len() <= Set::MAX_LISTED) => {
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

    pub fn are_same(&mut self, a: Rc<Shape>, b: Rc<Shape>, ty: &Type) -> Alive<Term> {
        if let (Shape::Bits(domain, _), _) | (_, Shape::Bits(domain, _)) = (&*a, &*b)
            && let Some((a, b)) = self.as_chunks(&a, domain).zip(self.as_chunks(&b, domain))
        {
            return Ok(a.into_iter().zip(b).fold(Term::TRUE, |all, (a, b)| {
                let same = self.circuit.equal(a, b);
                self.circuit.and(all, same)
            }));
        }
        let odd = Shape::Union(
            Shape::Difference(a.clone(), b.clone()).into(),
            Shape::Difference(b, a).into(),
        );
        let odd = self.listing(&odd, ty)?;
        Ok(odd.into_iter().fold(Term::TRUE, |all, (lanes, _)| self.circuit.and_not(all, lanes)))
    }
}

/// Whether a tile is in a set that is made of tiles. `None` is off the board.
fn has_tile<'b>(board: &'b Board, set: &Shape) -> impl Fn(Option<&Tile>) -> bool + use<'b> {
    let tag = if let Shape::Tag(tag) = set { Some(*tag) } else { None };
    let wants_walls = matches!(set, Shape::Walls);
    move |tile| match tag {
        Some(tag) => tile.is_some_and(|tile| board.traits_of(tile).has(tag)),
        None => tile.is_none_or(|tile| tile.wall) == wants_walls,
    }
}
