//! Watches some play, to see what it keeps true of variables. A new start keeps that too, and so
//! looks like a position of the same puzzle. These are guesses: they only narrow what is tried.

use std::cmp::Ordering;

use foldhash::HashSet;

use crate::compile::compact_world;
use crate::language::eval::Machine;
use crate::language::model::{Level, Scalar, Value};

/// How many moves are watched. That covers all of a small puzzle, such as three jugs, and takes a
/// few milliseconds.
const MOST_MOVES: usize = 3000;
/// Where a state is large, fewer are watched, so that all have about this many words.
const MOST_WORDS: usize = 1 << 18;
/// A shorter list is often in order by chance.
const LEAST_ORDERED: usize = 3;

/// The items of each variable of a pool. A scalar has one.
pub type PoolItems = Vec<Vec<Scalar>>;

/// What play keeps true of some variables that share a domain.
#[derive(Default)]
pub struct Habits {
    /// Whether play changes them at all.
    pub are_changed: bool,
    /// Whether they have the same items between them all the time, as in a permutation.
    pub keep_items: bool,
    /// If they are numbers with one sum, the least and the most that each item comes to be.
    pub amounts: Option<Vec<(i64, i64)>>,
    /// How each item compares with the next, if all lists stay in order, as discs on pegs do.
    pub order: Option<Ordering>,
}

/// The values of some variables in the states nearest to the start, which comes first.
pub fn watch_play(level: &Level, vars: &[usize]) -> Vec<Vec<Value>> {
    let world = compact_world(level);
    let mut machine = Machine::new(&world);
    let mut states = vec![world.start()];
    let mut seen = HashSet::from_iter(states.clone());
    let mut moves_left = MOST_MOVES.min(MOST_WORDS / states[0].var_words().len().max(1));
    let mut next = 0;
    while next < states.len() && moves_left > 0 {
        let from = states[next].clone();
        next += 1;
        let made = machine.attempts(&from).filter_map(|attempt| attempt.outcome.ok());
        for successor in made.take(moves_left) {
            moves_left -= 1;
            if seen.insert(successor.next.clone()) {
                states.push(successor.next);
            }
        }
    }
    states
        .iter()
        .map(|state| vars.iter().map(|&var| world.value(state, var)).collect())
        .collect()
}

impl Habits {
    /// `positions` has the start first.
    pub fn of(positions: &[PoolItems]) -> Self {
        let start = &positions[0];
        if positions.iter().all(|position| position == start) {
            return Self::default();
        }
        let sorted = |position: &PoolItems| {
            let mut items = position.concat();
            items.sort_unstable();
            items
        };
        let items = sorted(start);
        let keep_items = positions.iter().all(|position| sorted(position) == items);
        let amounts = if keep_items { None } else { amounts(positions) };
        Self { are_changed: true, keep_items, amounts, order: order(positions) }
    }
}

fn amounts(positions: &[PoolItems]) -> Option<Vec<(i64, i64)>> {
    let numbers = |position: &PoolItems| -> Option<Vec<i64>> {
        let number =
            |item: &Scalar| if let Scalar::Int(number) = item { Some(*number) } else { None };
        position.iter().flatten().map(number).collect()
    };
    let sum = |numbers: &[i64]| numbers.iter().copied().fold(0, i64::wrapping_add);
    let lengths = |position: &PoolItems| position.iter().map(Vec::len).collect::<Vec<_>>();
    let start = numbers(&positions[0])?;
    let mut ranges: Vec<(i64, i64)> = start.iter().map(|&number| (number, number)).collect();
    for position in positions {
        let own = numbers(position)?;
        if lengths(position) != lengths(&positions[0]) || sum(&own) != sum(&start) {
            return None;
        }
        for ((least, most), number) in ranges.iter_mut().zip(own) {
            *least = number.min(*least);
            *most = number.max(*most);
        }
    }
    Some(ranges)
}

fn order(positions: &[PoolItems]) -> Option<Ordering> {
    let lists = || positions.iter().flatten();
    let long = lists().find(|list| list.len() >= LEAST_ORDERED)?;
    let order = long[0].cmp(&long[1]);
    let is_in_order =
        |list: &Vec<Scalar>| list.windows(2).all(|pair| pair[0].cmp(&pair[1]) == order);
    (order.is_ne() && lists().all(is_in_order)).then_some(order)
}
