//! The values that a formula may have, on a board whose cells may have any of their prospects.

use std::collections::BTreeSet;

use super::abstract_value::{AbstractValue, MOST_VALUES, Truths};
use super::formula::{Formula, FormulaId, Guard, Sites};
use super::holders::{Declared, Holder, holder_of_var};
use super::prospects::{CellLocation, PossibleTile, Prospects};
use crate::language::eval::{binary, unary};
use crate::language::model::{Binary, Board, Field, Level, LinkField, Scalar, Set, TileSet, Value};

/// After going through so many values, the interpreter widens. This trades the time that the
/// analysis may take against the size of states.
const MOST_WORK: u64 = 4_000_000;
/// How far into a formula it looks, which bounds its recursion. Operands are shared, so the work
/// can double with each level: once it widens, it looks only a little way.
const DEEPEST: u32 = 64;
const DEEPEST_WHEN_WIDENING: u32 = 4;
/// The most pairs of operands for which a function is worked out. Many pairs give the same result,
/// so there may be more of them than a result may have values.
const MOST_PAIRS: u64 = 8 * MOST_VALUES;

/// What a formula is taken to be, for a while.
#[derive(Clone, Copy)]
pub enum Assumed {
    Value(Scalar),
    /// One of the cells of a location.
    OneOf(CellLocation),
}

/// Some cells that a formula may be, and how to assume that it is one of them.
pub struct CellCandidate {
    pub location: CellLocation,
    pub assumed: Assumed,
}

/// All that has been found so far, and the means to work out formulas with it.
pub struct AbstractInterpreter<'l> {
    pub level: &'l Level,
    formulas: &'l [Formula],
    declared: &'l [Declared],
    pub prospects: Prospects,
    /// All that each holder has been given.
    pub held: Vec<AbstractValue>,
    /// How often something has been added to `held`.
    held_growth: usize,
    /// The innermost is last.
    assumptions: Vec<(FormulaId, Assumed)>,
    /// Whether it settles for coarser answers, so as to finish soon.
    pub is_widening: bool,
    work: u64,
    depth: u32,
}

/// What may lie under a formula that gives a cell.
struct TilesUnder {
    tiles: BTreeSet<PossibleTile>,
    may_be_off_board: bool,
}

impl<'l> AbstractInterpreter<'l> {
    /// Knows only the start.
    pub fn new(level: &'l Level, sites: &'l Sites) -> Self {
        let mut held: Vec<_> = sites.declared.iter().map(Declared::at_start).collect();
        held.resize(sites.holder_count, AbstractValue::NOTHING);
        Self {
            level,
            formulas: &sites.formulas,
            declared: &sites.declared,
            prospects: Prospects::as_drawn(&level.board),
            held,
            held_growth: 0,
            assumptions: Vec::new(),
            is_widening: false,
            work: 0,
            depth: 0,
        }
    }

    /// A count that goes up whenever anything new is found.
    pub fn growth(&self) -> usize {
        self.prospects.growth() + self.held_growth
    }

    pub fn assuming<T>(
        &mut self,
        id: FormulaId,
        assumed: Assumed,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.assumptions.push((id, assumed));
        let result = work(self);
        self.assumptions.pop();
        result
    }

    /// Whether all the guards may be as they were found, if a formula is as assumed.
    pub fn allows(&mut self, id: FormulaId, assumed: Assumed, guards: &[Guard]) -> bool {
        self.assuming(id, assumed, |this| {
            let mut guards = guards.iter();
            guards.all(|guard| this.values(guard.condition).may_be(Scalar::Bool(guard.holds)))
        })
    }

    /// The cells that a formula may be where the guards hold.
    pub fn candidates(&mut self, cell: FormulaId, guards: &[Guard]) -> Vec<CellCandidate> {
        let mut candidates = Vec::new();
        if let AbstractValue::Among(cells) = self.values(cell) {
            for cell in cells.iter() {
                if let Some(index) = self.level.board.index(cell.cell()) {
                    let location = CellLocation::Cell(index);
                    candidates.push(CellCandidate { location, assumed: Assumed::Value(cell) });
                }
            }
        } else {
            for location in self.prospects.groups() {
                candidates.push(CellCandidate { location, assumed: Assumed::OneOf(location) });
            }
        }
        candidates.retain(|candidate| self.allows(cell, candidate.assumed, guards));
        candidates
    }

    /// Notes that a holder may be given some values.
    pub fn hold(&mut self, holder: Holder, values: AbstractValue) {
        let old = self.held[holder].clone();
        let grown = match (self.declared.get(holder), values) {
            // A value outside a variable's domain refuses the move.
            (Some(declared), AbstractValue::Among(values)) if !self.is_widening => {
                old.join(declared.allowed(&values))
            }
            (Some(declared), _) => declared.everything(),
            // A local's cell that has left the board may go on for ever.
            (None, values) if self.is_widening || may_be_off(&self.level.board, &values) => {
                AbstractValue::Any
            }
            (None, values) => old.join(values),
        };
        if grown != self.held[holder] {
            self.held_growth += 1;
            self.held[holder] = grown;
        }
    }

    fn assumption(&self, id: FormulaId) -> Option<Assumed> {
        let &(_, assumed) = self.assumptions.iter().rfind(|(known, _)| *known == id)?;
        Some(assumed)
    }

    /// Does some work one level further into a formula, or gives `unknown` if that is too deep.
    fn deeper<T>(&mut self, unknown: T, work: impl FnOnce(&mut Self) -> T) -> T {
        self.is_widening |= self.work > MOST_WORK;
        let deepest = if self.is_widening { DEEPEST_WHEN_WIDENING } else { DEEPEST };
        if self.depth >= deepest {
            return unknown;
        }
        self.depth += 1;
        self.work += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// The values that a formula may have, under the assumptions that are in force.
    pub fn values(&mut self, id: FormulaId) -> AbstractValue {
        let values = match self.assumption(id) {
            Some(Assumed::Value(value)) => AbstractValue::of([value]),
            Some(Assumed::OneOf(_)) => AbstractValue::Any,
            None => self.deeper(AbstractValue::Any, |this| this.values_of_formula(id)),
        };
        if let AbstractValue::Among(values) = &values {
            self.work += values.len();
        }
        values
    }

    fn values_of_any(&mut self, ids: &[FormulaId]) -> AbstractValue {
        let mut all = AbstractValue::NOTHING;
        for &id in ids {
            all = all.join(self.values(id));
        }
        all
    }

    fn values_of_formula(&mut self, id: FormulaId) -> AbstractValue {
        let board = &self.level.board;
        let lattice = board.lattice();
        match self.formulas[id] {
            Formula::Constant(ref value) => AbstractValue::of_value(value),
            Formula::Held(holder) => self.held[holder].clone(),
            Formula::Variable(var, _) => self.held[holder_of_var(self.level, var)].clone(),
            Formula::Member(set) | Formula::Difference(set, _) => self.values(set),
            Formula::Union(a, b) => self.values(a).join(self.values(b)),
            Formula::Holding(ref parts) => self.values_of_any(parts),
            Formula::Tiles(set, _) => self.cells_of(set),
            Formula::OfPiece(Field::Cell, ..) => self.cells_of(TileSet::Open),
            Formula::OfPiece(Field::Heading, ..) => {
                AbstractValue::of(lattice.compass().iter().map(Scalar::Dir))
            }
            Formula::Unknown | Formula::OfPiece(..) => AbstractValue::Any,
            Formula::OfLink(field, link) => self.link_field(field, link),
            Formula::SymbolAt(cell, _) => {
                let tiles = self.tiles_under(cell).tiles.into_iter();
                AbstractValue::of(tiles.map(|own| Scalar::Symbol(board.tiles[own.tile].symbol)))
            }
            Formula::Attribute { tag, cell, .. } => self.attribute(tag, cell),
            Formula::Unary(op, a) => self.values(a).filter_map(|a| unary(lattice, op, a).ok()),
            Formula::Binary(op, a, b) => self.binary(op, a, b),
            Formula::Reduce(how, cell) => self
                .values(cell)
                .filter_map(|cell| Some(Scalar::Cell(board.topology.reduced(cell.cell(), how)))),
            Formula::If { condition, then, otherwise } => {
                let condition = self.values(condition);
                let mut all = AbstractValue::NOTHING;
                if condition.may_be(Scalar::Bool(true)) {
                    all = all.join(self.values(then));
                }
                if condition.may_be(Scalar::Bool(false)) {
                    all = all.join(self.values(otherwise));
                }
                all
            }
            Formula::In { member, set } => self.membership(member, set).into(),
            Formula::Range(first, last) => self.range(first, last),
        }
    }

    fn attribute(&mut self, tag: usize, cell: FormulaId) -> AbstractValue {
        let board = &self.level.board;
        let mut all = AbstractValue::NOTHING;
        for PossibleTile { tile, may_turn } in self.tiles_under(cell).tiles {
            let angles = if may_turn { board.lattice().full_angle() } else { 1 };
            for angle in 0..angles {
                if let Some(value) = board.oriented(&board.tiles[tile], angle).attribute(tag) {
                    all = all.join(AbstractValue::of_value(&value));
                }
            }
        }
        all
    }

    fn binary(&mut self, op: Binary, a: FormulaId, b: FormulaId) -> AbstractValue {
        let a = self.values(a);
        let b = self.values(b);
        let AbstractValue::Among(a) = a else { return AbstractValue::Any };
        let AbstractValue::Among(b) = b else { return AbstractValue::Any };
        if a.len() * b.len() > MOST_PAIRS {
            return AbstractValue::Any;
        }
        self.work += a.len() * b.len();
        let lattice = self.level.board.lattice();
        let mut results = Vec::new();
        for a in a.iter() {
            results.extend(b.iter().filter_map(|b| binary(lattice, op, a, b).ok()));
        }
        AbstractValue::of(results)
    }

    /// All numbers from the least that `first` may be to the greatest that `last` may be.
    fn range(&mut self, first: FormulaId, last: FormulaId) -> AbstractValue {
        let first = self.values(first);
        let last = self.values(last);
        if let AbstractValue::Among(first) = first
            && let AbstractValue::Among(last) = last
            && let Some(Scalar::Int(low)) = first.iter().next()
            && let Some(Scalar::Int(high)) = last.iter().last()
        {
            return AbstractValue::among(Set::ints(low, high));
        }
        AbstractValue::Any
    }

    fn link_field(&mut self, field: LinkField, link: FormulaId) -> AbstractValue {
        let all = &self.level.links.all;
        let chosen = self.values(link);
        self.work += all.len() as u64;
        let numbers = (0..all.len()).filter(|&number| chosen.may_be(Scalar::Link(number)));
        let links = numbers.map(|number| &all[number]);
        match field {
            LinkField::From => AbstractValue::of(links.map(|link| Scalar::Cell(link.from))),
            LinkField::To => AbstractValue::of(links.map(|link| Scalar::Cell(link.to))),
            LinkField::Attribute(tag) => {
                let mut values = BTreeSet::new();
                for value in links.filter_map(|link| link.attribute(tag)) {
                    // One member too many is enough to make the result `Any`.
                    values.extend(value.members().take(MOST_VALUES as usize + 1));
                }
                AbstractValue::of(values)
            }
        }
    }

    /// The cells that may come to be in a set of tiles.
    fn cells_of(&mut self, set: TileSet) -> AbstractValue {
        let board = &self.level.board;
        let area = board.topology.area() as u64;
        if self.is_widening || area > MOST_VALUES {
            return AbstractValue::Any;
        }
        self.work += area;
        let may_be_in = |index| {
            let mut tiles = self.prospects.at(index).tiles.keys();
            tiles.any(|&tile| board.is_in(set, Some(&board.tiles[tile])))
        };
        let cells = board.cells().filter(|&(index, _)| may_be_in(index));
        AbstractValue::of(cells.map(|(_, cell)| Scalar::Cell(cell)))
    }

    fn tiles_under(&mut self, cell: FormulaId) -> TilesUnder {
        let board = &self.level.board;
        let mut locations = Vec::new();
        let mut may_be_off_board = false;
        match (self.assumption(cell), self.values(cell)) {
            (Some(Assumed::OneOf(location)), _) => locations.push(location),
            (_, AbstractValue::Among(cells)) => {
                let indexes = cells.iter().filter_map(|cell| board.index(cell.cell()));
                locations.extend(indexes.map(CellLocation::Cell));
                may_be_off_board = (locations.len() as u64) < cells.len();
            }
            (_, AbstractValue::Any) => {
                locations.extend(self.prospects.groups());
                may_be_off_board = true;
            }
        }
        self.work += locations.len() as u64;
        let prospects = locations.into_iter().map(|location| self.prospects.of(location));
        let tiles = prospects.flat_map(|prospect| prospect.possible_tiles()).collect();
        TilesUnder { tiles, may_be_off_board }
    }

    fn may_be_off_board(&mut self, member: FormulaId) -> bool {
        if let Some(Assumed::OneOf(_)) = self.assumption(member) {
            return false;
        }
        may_be_off(&self.level.board, &self.values(member))
    }

    /// The outcomes that `member in set` may have.
    fn membership(&mut self, member: FormulaId, set: FormulaId) -> Truths {
        let board = &self.level.board;
        let formula = &self.formulas[set];
        if let Formula::Tiles(set, _) = *formula {
            let under = self.tiles_under(member);
            let on_board = under.tiles.iter().map(|own| Some(&board.tiles[own.tile]));
            let tiles = on_board.chain(under.may_be_off_board.then_some(None));
            Truths::of(tiles.map(|tile| board.is_in(set, tile)))
        } else if let Formula::Union(a, b) = *formula {
            let a = self.membership_of_part(member, a);
            let b = self.membership_of_part(member, b);
            Truths { may_fail: a.may_fail && b.may_fail, may_hold: a.may_hold || b.may_hold }
        } else if let Formula::Difference(a, b) = *formula {
            let a = self.membership_of_part(member, a);
            let b = self.membership_of_part(member, b);
            // `wall` has the cells off the board for `in`, but not when it is listed. So taking it
            // away may or may not take those away.
            let may_hold = a.may_hold && (b.may_fail || self.may_be_off_board(member));
            Truths { may_fail: a.may_fail || b.may_hold, may_hold }
        } else if let Formula::Constant(Value::Set(set)) = formula {
            let values = self.values(member);
            let may_fail = values.may(|value| !set.contains(value));
            Truths { may_fail, may_hold: values.may(|value| set.contains(value)) }
        } else {
            // Whatever holds `wall` also has cells that are listed nowhere.
            let members = self.values(set);
            let may_be_in = |value| members.may_be(value) || is_off(board, value);
            Truths { may_fail: true, may_hold: self.values(member).may(may_be_in) }
        }
    }

    fn membership_of_part(&mut self, member: FormulaId, part: FormulaId) -> Truths {
        self.deeper(Truths::BOTH, |this| this.membership(member, part))
    }
}

/// Whether a value is a cell that is not on the board.
fn is_off(board: &Board, value: Scalar) -> bool {
    matches!(value, Scalar::Cell(cell) if !board.contains(cell))
}

fn may_be_off(board: &Board, values: &AbstractValue) -> bool {
    values.may(|value| is_off(board, value))
}
