//! Where pieces fill all cells but a few, the gaps are what really moves. A pattern that knows
//! them cannot let a piece step onto the cell of an unknown one.

use fixedbitset::FixedBitSet;

use super::kind::{Cells, Kind, Place, Source};
use super::sketch::{MOST_DRIVER_TOKENS, Rule, Shift, Sketch};

const MOST_GAPS: usize = 3;

/// The cells that some kinds can cover, ascending, and how many of those are always left free.
/// `None` unless that is a few.
pub fn room_of(kinds: &[&Kind]) -> Option<(Vec<u32>, usize)> {
    let mut room: Vec<u32> = kinds
        .iter()
        .flat_map(|kind| kind.cells.iter().flatten())
        .copied()
        .collect();
    room.sort_unstable();
    room.dedup();
    let size = |kind: &&Kind| {
        let is_fixed = kind.cells.iter().all(|cells| cells.len() == kind.cells[0].len());
        is_fixed.then(|| kind.count * kind.cells[0].len())
    };
    let covered: usize = kinds.iter().map(size).sum::<Option<_>>()?;
    let gaps = room.len().checked_sub(covered)?;
    ((1..=MOST_GAPS).contains(&gaps) && gaps < covered && room.len() <= 128).then_some((room, gaps))
}

/// Adds the gaps between the solid kinds as a driver, if they are few.
pub fn add_gaps(sketch: &mut Sketch) {
    let solids: Vec<&Kind> = sketch.kinds.iter().filter(|kind| kind.is_solid).collect();
    let is_solid = |shift: &&Shift| sketch.kinds[shift.kind].is_solid;
    let mut shifts = sketch.rules.iter().flat_map(|rule| &rule.shifts).filter(is_solid);
    let Some((room, count)) = room_of(&solids).filter(|_| shifts.all(|shift| shift.from.is_some()))
    else {
        return;
    };
    // Each driver so far is one token.
    if sketch.drivers.len() + count > MOST_DRIVER_TOKENS {
        return;
    }
    let bits = |cells: &[u32]| {
        cells
            .iter()
            .map(|cell| 1 << room.partition_point(|other| other < cell))
            .sum::<u128>()
    };
    let pieces = solids.iter().flat_map(|kind| {
        let Source::Slots(slots) = &kind.source else { unreachable!("only pieces are solid") };
        slots
            .iter()
            .map(|&(_, field)| (field, kind.cells.iter().map(|cells| bits(cells)).collect()))
    });
    let cells = room.iter().map(|&cell| Cells::from_elem(cell, 1)).collect();
    let gaps = Kind { count, source: Source::Gaps(pieces.collect()), cells, is_solid: true };

    let kind = sketch.kinds.len();
    let mut anywhere = FixedBitSet::with_capacity(room.len());
    anywhere.insert_range(..);
    let with_gaps = |rule: &Rule| {
        let mut before = 0;
        let mut after = 0;
        for shift in rule.shifts.iter().filter(is_solid) {
            before |= bits(sketch.cells(shift.kind, shift.from));
            after |= bits(sketch.cells(shift.kind, shift.to));
        }
        let places =
            |bits: u128| (0..room.len() as Place).filter(move |place| bits >> place & 1 == 1);
        let hops = places(after & !before).zip(places(before & !after));
        let mut rule = rule.clone();
        rule.shifts
            .extend(hops.map(|(from, to)| Shift { kind, from: Some(from), to }));
        rule.allowed.push(anywhere.clone());
        ((after & !before).count_ones() as usize <= count).then_some(rule)
    };
    sketch.rules = sketch.rules.iter().filter_map(with_gaps).collect();
    for goal in &mut sketch.goals {
        // A kind with no more places than tokens fills them all.
        let full = sketch
            .kinds
            .iter()
            .zip(&*goal)
            .filter(|(kind, own)| kind.is_solid && own.count_ones(..) == kind.count);
        let filled = full
            .flat_map(|(kind, own)| own.ones().map(|place| bits(&kind.cells[place])))
            .fold(0, |all, own| all | own);
        let mut free = anywhere.clone();
        for place in 0..room.len() {
            free.set(place, filled >> place & 1 == 0);
        }
        goal.push(free);
    }
    sketch.kinds.push(gaps);
    sketch.drivers.insert(0, kind);
}
