//! What filling a pattern database would cost, worked out before it is begun.

use super::pattern::{TokenPattern, binomial};
use crate::prove::abstraction::Abstraction;

/// Making a projected operator, and trying it on the states that it may fit, takes about as long as
/// so many entries. It need only be right within a small factor, since allowances keep growing.
const ENTRIES_PER_OPERATOR: u64 = 64;

/// The work, counted in entries. That is usually just the size of the database. But goals may
/// overlap many times, and one operator may be projected to very many.
pub fn work_to_fill(abstraction: &Abstraction, pattern: &TokenPattern) -> u64 {
    let on_states = pattern.entries.max(goal_placements(abstraction, pattern));
    let operators = operators_from_anywhere(abstraction, pattern);
    on_states.saturating_add(operators.saturating_mul(ENTRIES_PER_OPERATOR))
}

/// About how many ways to place its tokens `TokenPattern::visit_goals` goes through.
fn goal_placements(abstraction: &Abstraction, pattern: &TokenPattern) -> u64 {
    let mut total: u64 = 0;
    for goal in pattern.distinct_goals(abstraction) {
        let mut ways: u64 = 1;
        for part in &pattern.parts {
            let places = part.live_places.intersection_count(&goal[part.kind]);
            ways = ways.saturating_mul(binomial(places, part.tokens.len()).max(1));
        }
        total = total.saturating_add(ways);
    }
    total
}

/// An operator that shifts tokens from anywhere is projected once for each choice of their places.
fn operators_from_anywhere(abstraction: &Abstraction, pattern: &TokenPattern) -> u64 {
    let mut total: u64 = 0;
    for operator in &abstraction.operators {
        let from_anywhere = operator.shifts.iter().filter(|shift| shift.from.is_none());
        let parts = from_anywhere
            .filter_map(|shift| pattern.parts.iter().find(|part| part.kind == shift.kind));
        let origins = parts.map(|part| part.live_places.count_ones(..) as u64);
        total = total.saturating_add(origins.reduce(u64::saturating_mul).unwrap_or(0));
    }
    total
}
