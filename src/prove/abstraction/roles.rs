//! Decides which kinds of token are *drivers*: those that the others cannot move without.
//!
//! Any choice is sound. A driver makes every pattern database larger, and much better informed.

use super::operator::AbstractOperator;
use super::token_puzzle::MOST_DRIVER_TOKENS;
use crate::prove::tokens::{KindId, KindOfToken};

/// The drivers have at most this many combinations of places, since that multiplies the size of
/// every pattern database.
const MOST_DRIVER_PLACES: usize = 1 << 13;

/// The single tokens that must be at or near some place for more than two thirds of the operators.
pub fn choose_drivers(kinds: &[KindOfToken], operators: &[AbstractOperator]) -> Vec<KindId> {
    let mut drivers = Vec::new();
    let mut combinations = 1;
    for (id, kind) in kinds.iter().enumerate() {
        let has_room = drivers.len() < MOST_DRIVER_TOKENS
            && combinations * kind.places() <= MOST_DRIVER_PLACES;
        if kind.count != 1 || !has_room {
            continue;
        }
        let confining = operators.iter().filter(|operator| confines(operator, id, kind));
        if 3 * confining.count() > 2 * operators.len() {
            drivers.push(id);
            combinations *= kind.places();
        }
    }
    drivers
}

/// Whether an operator shifts a token from one certain place, or keeps it to half of its places.
fn confines(operator: &AbstractOperator, id: KindId, kind: &KindOfToken) -> bool {
    match operator.shifts.iter().find(|shift| shift.kind == id) {
        Some(shift) => shift.from.is_some(),
        None => 2 * operator.allowed[id].count_ones(..) <= kind.places(),
    }
}
