//! Where pieces fill all cells but a few, as in a sliding-tile puzzle, the gaps are what really
//! moves. A pattern that has them cannot let a piece step onto the cell of one that it lacks.

use fixedbitset::FixedBitSet;
use smallvec::smallvec;

use super::operator::{AbstractOperator, TokenShift};
use super::token_puzzle::{Abstraction, MOST_DRIVER_TOKENS};
use crate::prove::tokens::{CoveringPiece, KindOfToken, PlaceId, TokenEncoding};

/// Each gap is in every pattern, where it takes the room of a follower.
const MOST_GAPS: usize = 3;

/// The cells that solid tokens can cover. Each is a place of the gaps, and has a bit in a `u128`.
pub struct Room {
    /// In ascending order.
    cells: Vec<u32>,
    /// How many of them are free in every state.
    gaps: usize,
}

impl Room {
    /// The room of the solid ones among some kinds, if they always leave the same few cells' worth
    /// free.
    pub fn with_few_gaps(kinds: &[KindOfToken]) -> Option<Room> {
        let mut cells = Vec::new();
        let mut covered = 0;
        for kind in kinds.iter().filter(|kind| kind.is_solid) {
            // A piece that can leave the board, for one, does not always cover as many cells.
            let size = kind.cells[0].len();
            if kind.cells.iter().any(|cells| cells.len() != size) {
                return None;
            }
            covered += kind.count * size;
            cells.extend(kind.cells.iter().flatten());
        }
        cells.sort_unstable();
        cells.dedup();

        let gaps = cells.len().checked_sub(covered)?;
        let are_few = (1..=MOST_GAPS).contains(&gaps) && gaps < covered;
        (are_few && cells.len() <= u128::BITS as usize).then_some(Room { cells, gaps })
    }

    /// A bit for each of some of the room's cells.
    fn bits_of(&self, cells: &[u32]) -> u128 {
        cells
            .iter()
            .map(|cell| 1 << self.cells.partition_point(|other| other < cell))
            .sum()
    }

    /// The places whose bits are set.
    fn places_in(&self, bits: u128) -> impl Iterator<Item = PlaceId> {
        (0..self.cells.len() as PlaceId).filter(move |place| bits >> place & 1 == 1)
    }

    /// The same places, as a set.
    fn set_of(&self, bits: u128) -> FixedBitSet {
        let mut places = FixedBitSet::with_capacity(self.cells.len());
        places.extend(self.places_in(bits).map(usize::from));
        places
    }
}

/// Adds the gaps between the solid tokens as the first driver, if they are few.
pub fn add_gaps(abstraction: &mut Abstraction) {
    let Some(room) = Room::with_few_gaps(&abstraction.kinds) else { return };
    // If a piece may come from anywhere, nothing says which gap it leaves behind.
    let mut shifts = abstraction.operators.iter().flat_map(|operator| &operator.shifts);
    if shifts.any(|shift| abstraction.kinds[shift.kind].is_solid && shift.from.is_none()) {
        return;
    }
    if abstraction.count_tokens(&abstraction.drivers) + room.gaps > MOST_DRIVER_TOKENS {
        return;
    }

    for operator in std::mem::take(&mut abstraction.operators) {
        let with_gaps = with_shifts_of_gaps(operator, abstraction, &room);
        abstraction.operators.extend(with_gaps);
    }
    for goal in &mut abstraction.goals {
        let filled = surely_filled(goal, &abstraction.kinds, &room);
        goal.push(room.set_of(!filled));
    }
    let gaps = kind_of_gaps(&abstraction.kinds, &room);
    abstraction.drivers.insert(0, abstraction.kinds.len());
    abstraction.kinds.push(gaps);
}

fn kind_of_gaps(kinds: &[KindOfToken], room: &Room) -> KindOfToken {
    let mut pieces = Vec::new();
    for kind in kinds.iter().filter(|kind| kind.is_solid) {
        let TokenEncoding::SlotPerToken { fields, .. } = &kind.encoding else {
            unreachable!("only tokens with slots of their own are solid")
        };
        for &field in fields {
            let covers = kind.cells.iter().map(|cells| room.bits_of(cells)).collect();
            pieces.push(CoveringPiece { field, covers });
        }
    }
    KindOfToken {
        count: room.gaps,
        encoding: TokenEncoding::Gaps(pieces),
        cells: room.cells.iter().map(|&cell| smallvec![cell]).collect(),
        is_solid: true,
    }
}

/// A gap goes from each cell that the move fills to one that it empties. The gaps are to be the
/// next kind. `None` if the move fills more cells than are ever free.
fn with_shifts_of_gaps(
    mut operator: AbstractOperator,
    abstraction: &Abstraction,
    room: &Room,
) -> Option<AbstractOperator> {
    let mut before = 0;
    let mut after = 0;
    for shift in operator
        .shifts
        .iter()
        .filter(|shift| abstraction.kinds[shift.kind].is_solid)
    {
        before |= room.bits_of(abstraction.cells_before(shift));
        after |= room.bits_of(abstraction.cells_after(shift));
    }
    let filled = after & !before;
    let emptied = before & !after;
    if filled.count_ones() as usize > room.gaps {
        return None;
    }

    let kind = abstraction.kinds.len();
    for (from, to) in room.places_in(filled).zip(room.places_in(emptied)) {
        operator.shifts.push(TokenShift { kind, from: Some(from), to });
    }
    operator.allowed.push(room.set_of(u128::MAX));
    Some(operator)
}

/// The cells that are covered in every state of a goal, as bits.
fn surely_filled(goal: &[FixedBitSet], kinds: &[KindOfToken], room: &Room) -> u128 {
    let mut filled = 0;
    for (kind, places) in kinds.iter().zip(goal) {
        // A solid kind with no more places than tokens fills them all.
        if kind.is_solid && places.count_ones(..) == kind.count {
            for place in places.ones() {
                filled |= room.bits_of(&kind.cells[place]);
            }
        }
    }
    filled
}
