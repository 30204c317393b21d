//! The values that a form may have, on a board whose cells may have any of their prospects.

use std::collections::BTreeSet;

use super::form::{Form, Guard, Id};
use super::prospects::{Prospects, Target};
use crate::language::eval::operator::{binary, unary};
use crate::language::model::{
    Field, Level, LinkField, Scalar, Set, TileSet, Value, VarKind, Variable,
};

/// With more, a form counts as having any value.
const MOST_VALUES: u64 = 1 << 12;
/// After going through so many values, the guesser gets hasty.
const MOST_WORK: u64 = 4_000_000;
/// How far into a form it looks, before and after that.
const DEEPEST: u32 = 64;
const DEEPEST_IN_HASTE: u32 = 4;

/// Of a set or a list, these are its members.
#[derive(Clone, PartialEq)]
pub enum Possible {
    Any,
    Among(Set),
}

/// What a form is taken to be.
#[derive(Clone, Copy)]
pub enum Assumed {
    Value(Scalar),
    /// One of the cells of a target.
    OneOf(Target),
}

/// Whether a condition may fail, and whether it may hold.
type Truths = [bool; 2];

pub struct Guesser<'l> {
    pub level: &'l Level,
    forms: &'l [Form],
    pub prospects: Prospects,
    /// All that each variable and each `var` local has been given.
    pub held: Vec<Possible>,
    /// Counts each addition to `held`.
    pub growth: usize,
    assumed: Vec<(Id, Assumed)>,
    /// Whether it settles for coarser answers, so as to finish soon.
    pub is_hasty: bool,
    work: u64,
    depth: u32,
}

impl Possible {
    pub fn of(values: impl Iterator<Item = Scalar>) -> Self {
        Self::among(values.collect())
    }

    fn among(values: Set) -> Self {
        if values.len() > MOST_VALUES { Possible::Any } else { Possible::Among(values) }
    }

    fn or(self, other: Possible) -> Self {
        match (self, other) {
            (Possible::Among(a), Possible::Among(b)) => Possible::of(a.iter().chain(b.iter())),
            _ => Possible::Any,
        }
    }

    fn flat_map<I: IntoIterator<Item = Scalar>>(self, function: impl FnMut(Scalar) -> I) -> Self {
        let Possible::Among(values) = self else { return self };
        Possible::of(values.iter().flat_map(function))
    }

    fn may(&self, test: impl Fn(Scalar) -> bool) -> bool {
        let Possible::Among(values) = self else { return true };
        values.iter().any(test)
    }

    fn has(&self, value: Scalar) -> bool {
        let Possible::Among(values) = self else { return true };
        values.contains(value)
    }

    fn of_value(value: &Value) -> Self {
        match value {
            Value::Set(set) => Possible::among(set.clone()),
            value => Possible::of(value.members()),
        }
    }
}

impl<'l> Guesser<'l> {
    pub fn new(level: &'l Level, forms: &'l [Form], holders: usize) -> Self {
        let at_start = |var: &Variable| match var.kind {
            VarKind::Set => Possible::of_value(&var.start),
            VarKind::Scalar | VarKind::List { .. } => Possible::among(var.domain.clone()),
        };
        let (prospects, mut held): (_, Vec<_>) =
            (Prospects::as_drawn(&level.board), level.vars.iter().map(at_start).collect());
        held.resize(holders, Possible::Among(Set::EMPTY));
        Self {
            level,
            forms,
            prospects,
            held,
            growth: 0,
            assumed: Vec::new(),
            is_hasty: false,
            work: 0,
            depth: 0,
        }
    }

    pub fn assuming<T>(
        &mut self,
        id: Id,
        assumed: Assumed,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.assumed.push((id, assumed));
        let result = work(self);
        self.assumed.pop();
        result
    }

    /// Whether all the guards may be as they were found, if a form is as assumed.
    pub fn allows(&mut self, id: Id, assumed: Assumed, guards: &[Guard]) -> bool {
        self.assuming(id, assumed, |this| {
            guards
                .iter()
                .all(|&(guard, truth)| this.values(guard).has(Scalar::Bool(truth)))
        })
    }

    /// The cells that a form may be where the guards hold, each with how to assume that it is.
    pub fn targets(&mut self, cell: Id, guards: &[Guard]) -> Vec<(Target, Assumed)> {
        let board = &self.level.board;
        let mut targets: Vec<_> = match self.values(cell) {
            Possible::Among(cells) => {
                let target = |cell: Scalar| {
                    Some((Target::Cell(board.index(cell.cell())?), Assumed::Value(cell)))
                };
                cells.iter().filter_map(target).collect()
            }
            Possible::Any => self
                .prospects
                .groups()
                .map(|group| (group, Assumed::OneOf(group)))
                .collect(),
        };
        targets.retain(|&(_, assumed)| self.allows(cell, assumed, guards));
        targets
    }

    pub fn hold(&mut self, holder: usize, values: Possible) {
        // A cell that has left the board may go on for ever.
        let is_astray =
            |value| matches!(value, Scalar::Cell(cell) if !self.level.board.contains(cell));
        let grown = match (self.level.vars.get(holder), values) {
            (Some(var), Possible::Among(values)) if !self.is_hasty => self.held[holder]
                .clone()
                .or(Possible::of(values.iter().filter(|&value| var.domain.contains(value)))),
            (Some(var), _) => Possible::among(var.domain.clone()),
            (None, values) if self.is_hasty || values.may(is_astray) => Possible::Any,
            (None, values) => self.held[holder].clone().or(values),
        };
        self.growth += usize::from(grown != self.held[holder]);
        self.held[holder] = grown;
    }

    fn assumption(&self, id: Id) -> Option<Assumed> {
        self.assumed
            .iter()
            .rfind(|(known, _)| *known == id)
            .map(|(_, assumed)| *assumed)
    }

    fn deeper<T>(&mut self, unknown: T, work: impl FnOnce(&mut Self) -> T) -> T {
        self.is_hasty |= self.work > MOST_WORK;
        if self.depth >= if self.is_hasty { DEEPEST_IN_HASTE } else { DEEPEST } {
            return unknown;
        }
        self.depth += 1;
        self.work += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub fn values(&mut self, id: Id) -> Possible {
        let values = match self.assumption(id) {
            Some(Assumed::Value(value)) => Possible::of([value].into_iter()),
            Some(Assumed::OneOf(_)) => Possible::Any,
            None => self.deeper(Possible::Any, |this| this.values_of_form(id)),
        };
        self.work += if let Possible::Among(values) = &values { values.len() } else { 0 };
        values
    }

    fn values_of_form(&mut self, id: Id) -> Possible {
        let board = &self.level.board;
        let lattice = self.level.board.lattice();
        let nothing = Possible::Among(Set::EMPTY);
        match self.forms[id] {
            Form::Constant(ref value) => Possible::of_value(value),
            Form::Held(holder) | Form::Variable(holder, _) => self.held[holder].clone(),
            Form::Member(set) | Form::Difference(set, _) => self.values(set),
            Form::Union(a, b) => self.values(a).or(self.values(b)),
            Form::Holding(ref parts) => {
                parts.iter().fold(nothing, |all, &part| all.or(self.values(part)))
            }
            Form::Tiles(set, _) => self.cells_of(set),
            Form::OfPiece(Field::Cell, ..) => self.cells_of(TileSet::Open),
            Form::OfPiece(Field::Heading, ..) => {
                Possible::of(lattice.compass().iter().map(Scalar::Dir))
            }
            Form::Unknown | Form::OfPiece(..) => Possible::Any,
            Form::OfLink(field, link) => self.of_link(field, link),
            Form::SymbolAt(cell, _) => {
                let tiles = self.tiles_at(cell).0.into_iter();
                Possible::of(tiles.map(|(tile, _)| Scalar::Symbol(board.tiles[tile].symbol)))
            }
            Form::Attribute(tag, cell, _) => {
                let angles = |turns| 0..if turns { lattice.full_angle() } else { 1 };
                let tiles = self.tiles_at(cell).0.into_iter();
                let faces =
                    tiles.flat_map(|(tile, turns)| angles(turns).map(move |angle| (tile, angle)));
                let values = faces.filter_map(|(tile, angle)| {
                    board.oriented(&board.tiles[tile], angle).attribute(tag)
                });
                values.fold(nothing, |all, value| all.or(Possible::of_value(&value)))
            }
            Form::Unary(op, a) => self.values(a).flat_map(|a| unary(lattice, op, a).ok()),
            Form::Binary(op, a, b) => match (self.values(a), self.values(b)) {
                (Possible::Among(a), Possible::Among(b))
                    if a.len() * b.len() <= 8 * MOST_VALUES =>
                {
                    self.work += a.len() * b.len();
                    let pairs = a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
                    Possible::of(pairs.filter_map(|(a, b)| binary(lattice, op, a, b).ok()))
                }
                _ => Possible::Any,
            },
            Form::Reduce(how, cell) => self
                .values(cell)
                .flat_map(|cell| [Scalar::Cell(board.topology.reduced(cell.cell(), how))]),
            Form::If(condition, then, otherwise) => {
                let condition = self.values(condition);
                let arms = [(true, then), (false, otherwise)].into_iter();
                let taken = arms.filter(|&(truth, _)| condition.has(Scalar::Bool(truth)));
                taken.fold(nothing, |all, (_, arm)| all.or(self.values(arm)))
            }
            Form::In(member, set) => {
                let truths = self.membership(member, set);
                Possible::of(
                    [false, true]
                        .into_iter()
                        .filter(|&truth| truths[usize::from(truth)])
                        .map(Scalar::Bool),
                )
            }
            Form::Range(first, last) => match (self.values(first), self.values(last)) {
                (Possible::Among(first), Possible::Among(last)) => {
                    match (first.iter().next(), last.iter().last()) {
                        (Some(Scalar::Int(low)), Some(Scalar::Int(high))) => {
                            Possible::among(Set::ints(low, high))
                        }
                        _ => Possible::Any,
                    }
                }
                _ => Possible::Any,
            },
        }
    }

    fn of_link(&mut self, field: LinkField, link: Id) -> Possible {
        let links = self.level.links.all.iter().enumerate();
        let chosen = self.values(link);
        let links = links
            .filter(|&(number, _)| chosen.has(Scalar::Link(number)))
            .map(|(_, link)| link);
        self.work += self.level.links.all.len() as u64;
        match field {
            LinkField::From => Possible::of(links.map(|link| Scalar::Cell(link.from))),
            LinkField::To => Possible::of(links.map(|link| Scalar::Cell(link.to))),
            LinkField::Attribute(tag) => {
                let values: BTreeSet<_> = links
                    .filter_map(|link| link.attribute(tag))
                    .flat_map(|value| value.members().take(MOST_VALUES as usize + 1))
                    .collect();
                Possible::of(values.into_iter())
            }
        }
    }

    fn cells_of(&mut self, set: TileSet) -> Possible {
        let board = &self.level.board;
        if self.is_hasty || board.topology.area() as u64 > MOST_VALUES {
            return Possible::Any;
        }
        self.work += board.topology.area() as u64;
        let may_be_in = |&(index, _): &(usize, _)| {
            self.prospects
                .at(index)
                .tiles
                .keys()
                .any(|&tile| board.is_in(set, Some(&board.tiles[tile])))
        };
        Possible::of(board.cells().filter(may_be_in).map(|(_, cell)| Scalar::Cell(cell)))
    }

    /// The tiles that a cell may have, each with whether it may be turned; and whether the cell
    /// may be off the board.
    fn tiles_at(&mut self, cell: Id) -> (BTreeSet<(usize, bool)>, bool) {
        let board = &self.level.board;
        let (targets, may_be_off): (Vec<Target>, _) =
            match (self.assumption(cell), self.values(cell)) {
                (Some(Assumed::OneOf(target)), _) => (vec![target], false),
                (_, Possible::Among(cells)) => {
                    let on: Vec<_> = cells
                        .iter()
                        .filter_map(|cell| board.index(cell.cell()))
                        .map(Target::Cell)
                        .collect();
                    let may_be_off = (on.len() as u64) < cells.len();
                    (on, may_be_off)
                }
                (_, Possible::Any) => (self.prospects.groups().collect(), true),
            };
        self.work += targets.len() as u64;
        let tiles = targets
            .into_iter()
            .flat_map(|target| &self.prospects.of_target(target).tiles);
        (tiles.map(|(&tile, &turns)| (tile, turns)).collect(), may_be_off)
    }

    fn may_be_off(&mut self, member: Id) -> bool {
        let board = &self.level.board;
        let is_off = |value| matches!(value, Scalar::Cell(cell) if !board.contains(cell));
        !matches!(self.assumption(member), Some(Assumed::OneOf(_)))
            && self.values(member).may(is_off)
    }

    fn membership(&mut self, member: Id, set: Id) -> Truths {
        let board = &self.level.board;
        match self.forms[set] {
            Form::Tiles(set, _) => {
                let (tiles, may_be_off) = self.tiles_at(member);
                let tiles = tiles
                    .iter()
                    .map(|&(tile, _)| Some(&board.tiles[tile]))
                    .chain(may_be_off.then_some(None));
                [false, true].map(|truth| tiles.clone().any(|tile| board.is_in(set, tile) == truth))
            }
            Form::Union(a, b) | Form::Difference(a, b) => {
                let [a, b] =
                    [a, b].map(|part| self.deeper([true; 2], |this| this.membership(member, part)));
                match self.forms[set] {
                    Form::Union(..) => [a[0] && b[0], a[1] || b[1]],
                    // `wall` has the cells off the board for `in`, but not when it is listed. So
                    // taking it away may or may not take those away.
                    _ => [a[0] || b[1], a[1] && (b[0] || self.may_be_off(member))],
                }
            }
            Form::Constant(Value::Set(ref set)) => {
                let values = self.values(member);
                [false, true].map(|truth| values.may(|value| set.contains(value) == truth))
            }
            // Whatever holds `wall` also has cells that are listed nowhere.
            _ => {
                let members = self.values(set);
                let is_off = |value| matches!(value, Scalar::Cell(cell) if !board.contains(cell));
                [true, self.values(member).may(|value| members.has(value) || is_off(value))]
            }
        }
    }
}
