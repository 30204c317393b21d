//! Which tokens never share a cell. Without knowing that, a pattern lets the player walk through a
//! known box, by pushing an unknown one that lies on top of it.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::kind::Source;
use super::sketch::{Rule, Shift, Sketch};

/// For each cell, every kind and place at which a token of some kinds covers it.
struct Coverers(HashMap<u32, Vec<(usize, usize)>>);

impl Coverers {
    fn new(sketch: &Sketch, kinds: &[usize]) -> Self {
        let mut all = HashMap::<_, Vec<_>>::default();
        for &kind in kinds {
            for (place, cells) in sketch.kinds[kind].cells.iter().enumerate() {
                cells.iter().for_each(|&cell| all.entry(cell).or_default().push((kind, place)));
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

fn are_apart_in(sketch: &Sketch, kinds: &[usize], state: &[u64]) -> bool {
    let covers = kinds.iter().flat_map(|&kind| {
        let mut places = Vec::new();
        sketch.kinds[kind].read(state, &mut places);
        places.into_iter().map(move |place| sketch.cells(kind, place))
    });
    apart(covers).is_some()
}

/// Whether no rule can bring together tokens of these kinds that were apart.
fn stay_apart(sketch: &Sketch, kinds: &[usize]) -> bool {
    let coverers = Coverers::new(sketch, kinds);
    sketch.rules.iter().all(|rule| {
        let [Some(before), after] = ends(sketch, rule, kinds) else { return true };
        let mut staying = rule.allowed.clone();
        coverers.keep_off(&before, &mut staying);
        let mut unharmed = staying.clone();
        after.is_some_and(|after| {
            coverers.keep_off(&after, &mut unharmed);
            unharmed == staying
        })
    })
}

/// Finds the solid kinds: as many of the `observed` pieces as the rules keep apart, declared so or not.
pub fn find_solids(sketch: &mut Sketch, observed: &[usize], start: &[u64]) {
    let is_piece = |kind: &usize| matches!(sketch.kinds[*kind].source, Source::Slots(_));
    let pieces = |kinds: &[usize]| kinds.iter().copied().filter(is_piece).collect::<Vec<_>>();
    let declared: Vec<_> =
        observed.iter().copied().filter(|&kind| sketch.kinds[kind].is_solid).collect();
    let holds = |kinds: &Vec<usize>| {
        are_apart_in(sketch, kinds, start)
            && (kinds.iter().all(|kind| declared.contains(kind))
                || sketch.knows_all_moves && stay_apart(sketch, kinds))
    };
    let mut more = [pieces(&sketch.followers), declared.clone()].concat();
    more.sort_unstable();
    more.dedup();
    let solids =
        [pieces(observed), more, declared.clone()].into_iter().find(holds).unwrap_or_default();
    sketch
        .kinds
        .iter_mut()
        .enumerate()
        .for_each(|(number, kind)| kind.is_solid = solids.contains(&number));
}

/// Takes from the rules what cannot be, since solid tokens are apart before and after each move.
pub fn keep_apart(sketch: &mut Sketch) {
    let solids: Vec<_> =
        (0..sketch.kinds.len()).filter(|&kind| sketch.kinds[kind].is_solid).collect();
    let (coverers, mut rules) = (Coverers::new(sketch, &solids), std::mem::take(&mut sketch.rules));
    rules.retain_mut(|rule| {
        let ends = ends(sketch, rule, &solids);
        ends.iter().flatten().for_each(|cells| coverers.keep_off(cells, &mut rule.allowed));
        ends.iter().all(Option::is_some)
    });
    sketch.rules = rules;
}
