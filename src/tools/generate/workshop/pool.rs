//! Changes the start values of some variables, among which items may pass.

use std::cmp::Ordering;

use fastrand::Rng;

use super::chance::{OFFERS, index_below, one_in};
use super::habits::{Habits, PoolItems};
use crate::language::check::Design;
use crate::language::model::{Scalar, Set, Value, VarKind};

/// Where items may change at all, one change in this many gives one a new value. The others only
/// rearrange them, which is less likely to put the goal out of reach.
const NEW_VALUE_ODDS: u32 = 3;
/// How far from the old one, in the order of the domain, half of the new values lie at most.
const NEARBY: u64 = 8;
/// A sample is made by so many changes for each item, after which little is left of the start.
const CHANGES_PER_ITEM: usize = 4;

/// Variables with one domain: a scalar, the values of a map, or lists or sets side by side.
pub struct VariablePool {
    pub domain: Set,
    pub members: Vec<PooledVariable>,
    pub habits: Habits,
}

/// One variable of a pool.
pub struct PooledVariable {
    /// Its start value, as an index into `Design::constants`.
    pub constant: usize,
    pub kind: VarKind,
    /// Its index in `Level::vars`, or that of some piece which has it.
    pub var: usize,
}

/// Finds an item, by its variable's place in the pool and its own place in that.
#[derive(Clone, Copy, PartialEq)]
struct ItemPlace {
    member: usize,
    place: usize,
}

impl VariablePool {
    pub fn items(&self, design: &Design) -> PoolItems {
        let value =
            |member: &PooledVariable| design.constants[member.constant].value.members().collect();
        self.members.iter().map(value).collect()
    }

    /// How many different changes there are, roughly. It is 0 if there can be none.
    pub fn weight(&self, design: &Design) -> usize {
        let count = self.items(design).concat().len();
        match self.domain.len() {
            0 => 0,
            _ if self.holds_sets() => count.max(1),
            1 if self.members.len() == 1 => 0,
            _ => count,
        }
    }

    pub fn change(&self, design: &mut Design, rng: &mut Rng) {
        self.change_often(1, design, rng);
    }

    pub fn sample(&self, design: &mut Design, rng: &mut Rng) {
        // Exchanges alone would give only permutations of one parity, if their number were fixed.
        let changes = CHANGES_PER_ITEM * self.weight(design) + usize::from(rng.bool());
        self.change_often(changes, design, rng);
    }

    fn change_often(&self, changes: usize, design: &mut Design, rng: &mut Rng) {
        let mut items = self.items(design);
        let keeps_items = self.keeps_items(&items);
        for _ in 0..changes {
            for _ in 0..OFFERS {
                if self.try_change(&mut items, keeps_items, rng) {
                    break;
                }
            }
        }
        for (member, mut own) in self.members.iter().zip(items) {
            if let Some(order) = self.habits.order {
                own.sort_unstable();
                if order == Ordering::Greater {
                    own.reverse();
                }
            }
            design.constants[member.constant].value = match member.kind {
                VarKind::Scalar => Value::Scalar(own[0]),
                VarKind::Set => Value::Set(own.into_iter().collect()),
                VarKind::List { .. } => Value::List(own.into()),
            };
        }
    }

    fn holds_sets(&self) -> bool {
        self.members[0].kind == VarKind::Set
    }

    /// Whether items are only rearranged. A permutation of the whole domain stays one, even if play
    /// uses it up or never touches it.
    fn keeps_items(&self, items: &PoolItems) -> bool {
        if self.habits.are_changed && self.habits.keep_items {
            return true;
        }
        let all = items.concat();
        let different: Set = all.iter().copied().collect();
        !self.holds_sets()
            && all.len() > 2
            && different.len() == all.len() as u64
            && different.len() == self.domain.len()
    }

    /// Says whether anything has changed.
    fn try_change(&self, items: &mut PoolItems, keeps_items: bool, rng: &mut Rng) -> bool {
        let count = items.iter().map(Vec::len).sum();
        if self.holds_sets() && !keeps_items && (count == 0 || one_in(NEW_VALUE_ODDS, rng)) {
            return self.toggle(items, rng);
        }
        if count == 0 {
            return false;
        }
        let first = index_below(count, rng);
        let second = index_below(count, rng);
        let from = place_of(items, first);
        let to = place_of(items, second);
        if let Some(ranges) = &self.habits.amounts {
            return from != to && pour(items, [from, to], [ranges[first], ranges[second]], rng);
        }
        if !keeps_items && (count == 1 || one_in(NEW_VALUE_ODDS, rng)) {
            let value = self.value_after(items[from.member][from.place], rng);
            return self.replace(items, from, value);
        }
        if self.members.len() > 1 && rng.bool() {
            return self.pass_on(items, from, rng);
        }
        self.exchange(items, from, to)
    }

    fn any_value(&self, rng: &mut Rng) -> Scalar {
        self.domain.nth(rng.u64(..self.domain.len()))
    }

    /// A value for an item that has this one. Of a vast domain, hardly any value would make a puzzle
    /// but those near the author's.
    fn value_after(&self, old: Scalar, rng: &mut Rng) -> Scalar {
        match self.domain.rank(old) {
            Some(rank) if rng.bool() => {
                let highest = rank.saturating_add(NEARBY).min(self.domain.len() - 1);
                self.domain.nth(rng.u64(rank.saturating_sub(NEARBY)..=highest))
            }
            _ => self.any_value(rng),
        }
    }

    /// Whether a variable can take another item with this value. A set has each just once.
    fn accepts(&self, own: &[Scalar], value: Scalar) -> bool {
        !self.holds_sets() || !own.contains(&value)
    }

    /// Adds a random value to a set, or takes it out.
    fn toggle(&self, items: &mut PoolItems, rng: &mut Rng) -> bool {
        let own = &mut items[index_below(self.members.len(), rng)];
        // In a large domain nearly every value is a new one, so that the set would only grow.
        if !own.is_empty() && rng.bool() {
            own.remove(index_below(own.len(), rng));
            return true;
        }
        let value = self.any_value(rng);
        let is_new = self.accepts(own, value);
        own.extend(is_new.then_some(value));
        is_new
    }

    fn replace(&self, items: &mut PoolItems, at: ItemPlace, value: Scalar) -> bool {
        let own = &mut items[at.member];
        let is_new = own[at.place] != value && self.accepts(own, value);
        if is_new {
            own[at.place] = value;
        }
        is_new
    }

    fn exchange(&self, items: &mut PoolItems, a: ItemPlace, b: ItemPlace) -> bool {
        let of_a = items[a.member][a.place];
        let of_b = items[b.member][b.place];
        let is_undone_by_order = a.member == b.member && self.habits.order.is_some();
        !is_undone_by_order
            && self.accepts(&items[b.member], of_a)
            && self.replace(items, a, of_b)
            && self.replace(items, b, of_a)
    }

    /// Moves an item to a random place in another variable, if their lengths may change.
    fn pass_on(&self, items: &mut PoolItems, from: ItemPlace, rng: &mut Rng) -> bool {
        let to = index_below(self.members.len(), rng);
        let value = items[from.member][from.place];
        let may_have = |member: usize, length: usize| match self.members[member].kind {
            VarKind::Scalar => false,
            VarKind::Set => true,
            VarKind::List { shortest, longest } => (shortest..=longest).contains(&length),
        };
        let fits = to != from.member
            && may_have(from.member, items[from.member].len() - 1)
            && may_have(to, items[to].len() + 1)
            && self.accepts(&items[to], value);
        if fits {
            items[from.member].remove(from.place);
            let place = index_below(items[to].len() + 1, rng);
            items[to].insert(place, value);
        }
        fits
    }
}

/// Where an item is, by its number among those of all variables.
fn place_of(items: &PoolItems, number: usize) -> ItemPlace {
    let mut at = ItemPlace { member: 0, place: number };
    while at.place >= items[at.member].len() {
        at.place -= items[at.member].len();
        at.member += 1;
    }
    at
}

/// Takes a random amount from the first number and adds it to the second, each within its range.
fn pour(
    items: &mut PoolItems,
    places: [ItemPlace; 2],
    ranges: [(i64, i64); 2],
    rng: &mut Rng,
) -> bool {
    let [from, to] = places;
    let [(least, _), (_, most)] = ranges;
    let source = items[from.member][from.place].int();
    let sink = items[to.member][to.place].int();
    let room = source.saturating_sub(least).min(most.saturating_sub(sink));
    if room < 1 {
        return false;
    }
    let amount = rng.i64(1..=room);
    items[from.member][from.place] = Scalar::Int(source - amount);
    items[to.member][to.place] = Scalar::Int(sink + amount);
    true
}
