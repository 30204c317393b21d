//! Which tokens never share a cell. Without knowing that, a pattern lets the player walk through a
//! known box, by pushing an unknown one that lies on top of it.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::kind::{Cells, Kind, Source};
use super::sketch::{Rule, Shift, Sketch};
use crate::prove::ground::Moves;
use crate::prove::proof::{Apart, Checker, Footprint, Guess};

/// For each cell, every kind and place at which a token of some kinds covers it.
struct Coverers(HashMap<u32, Vec<(usize, usize)>>);

impl Coverers {
    fn new(sketch: &Sketch, kinds: &[usize]) -> Self {
        let mut all = HashMap::<_, Vec<_>>::default();
        for &kind in kinds {
            for (place, cells) in sketch.kinds[kind].cells.iter().enumerate() {
                for &cell in cells.iter() {
                    all.entry(cell).or_default().push((kind, place));
                }
            }
        }
        Self(all)
    }

    fn keep_off(&self, cells: &HashSet<u32>, allowed: &mut [FixedBitSet]) {
        for &(kind, place) in cells.iter().filter_map(|cell| self.0.get(cell)).flatten() {
            allowed[kind].remove(place);
        }
    }
}

/// `None` if two of them share one.
fn apart<'c>(covers: impl Iterator<Item = &'c [u32]>) -> Option<HashSet<u32>> {
    let mut all = HashSet::default();
    covers.flatten().all(|&cell| all.insert(cell)).then_some(all)
}

/// The cells that the shifted tokens of some kinds cover, before a move and after it.
fn ends(sketch: &Sketch, rule: &Rule, kinds: &[usize]) -> [Option<HashSet<u32>>; 2] {
    let shifts = || rule.shifts.iter().filter(|shift| kinds.contains(&shift.kind));
    let before = shifts().map(|&Shift { kind, from, .. }| sketch.cells(kind, from));
    [apart(before), apart(shifts().map(|&Shift { kind, to, .. }| sketch.cells(kind, to)))]
}

/// The fact that no two tokens of some kinds share a cell. `Kind::is_solid` must be as declared.
fn apart_fact<'k>(kinds: impl Iterator<Item = &'k Kind>) -> Rc<Apart> {
    let mut pieces = Vec::new();
    for kind in kinds {
        let cells: Rc<[Cells]> = kind.cells.as_slice().into();
        for slot in kind.slots() {
            pieces.push(Footprint { slot, cells: cells.clone(), is_declared_solid: kind.is_solid });
        }
    }
    Rc::new(Apart { pieces })
}

/// Lets the checker know that the pieces which are declared solid keep apart. That takes no cases.
pub fn prove_declared_solids(kinds: &[Kind], checker: &mut Checker) {
    let fact = apart_fact(kinds.iter().filter(|kind| kind.is_solid));
    checker.prove(&[Guess { fact, moves: &Moves::default() }]);
}

/// Marks as solid as many of the `observed` kinds as are proved to keep apart, declared so or not.
pub fn find_solids(sketch: &mut Sketch, observed: &[usize], moves: &Moves, checker: &mut Checker) {
    let kinds = &sketch.kinds;
    let mut all = observed.to_vec();
    all.retain(|&kind| matches!(kinds[kind].source, Source::Slots(_)));
    let mut without_drivers = all.clone();
    without_drivers.retain(|&kind| kinds[kind].is_solid || sketch.followers.contains(&kind));
    let mut declared = all.clone();
    declared.retain(|&kind| kinds[kind].is_solid);

    let keep_apart = |guess: &Vec<usize>| {
        let fact = apart_fact(guess.iter().map(|&kind| &kinds[kind]));
        checker.prove(&[Guess { fact, moves }]) == [true]
    };
    let solids = [all, without_drivers, declared]
        .into_iter()
        .find(keep_apart)
        .unwrap_or_default();
    for (number, kind) in sketch.kinds.iter_mut().enumerate() {
        kind.is_solid = solids.contains(&number);
    }
}

/// Takes from the rules what cannot be, since solid tokens are apart before and after each move.
pub fn keep_apart(sketch: &mut Sketch) {
    let solids: Vec<_> = (0..sketch.kinds.len())
        .filter(|&kind| sketch.kinds[kind].is_solid)
        .collect();
    let coverers = Coverers::new(sketch, &solids);
    let mut rules = std::mem::take(&mut sketch.rules);
    rules.retain_mut(|rule| {
        let ends = ends(sketch, rule, &solids);
        for cells in ends.iter().flatten() {
            coverers.keep_off(cells, &mut rule.allowed);
        }
        ends.iter().all(Option::is_some)
    });
    sketch.rules = rules;
}
