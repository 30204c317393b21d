//! What filling a table would cost, worked out before it is begun.

use super::pattern::{Pattern, binomial};
use crate::prove::tokens::Sketch;

/// Making a step of a projection, and trying it on the states that it may fit, takes about as long
/// as so many entries. It need only be right within a small factor, since allowances keep doubling.
const ENTRIES_A_STEP: u64 = 64;

/// Counted in entries. That is usually just the table's length, but goals may overlap many times,
/// and one rule may stand for very many steps.
pub fn work_to_fill(sketch: &Sketch, pattern: &Pattern) -> u64 {
    let steps = steps_from_anywhere(sketch, pattern).saturating_mul(ENTRIES_A_STEP);
    pattern
        .len
        .max(goal_placements(sketch, pattern))
        .saturating_add(steps)
}

/// About how many ways to place its tokens `Pattern::visit_goals` goes through.
fn goal_placements(sketch: &Sketch, pattern: &Pattern) -> u64 {
    let mut all: u64 = 0;
    for goal in pattern.distinct_goals(sketch) {
        let mut ways: u64 = 1;
        for part in &pattern.parts {
            let places = part.live.intersection_count(&goal[part.kind]);
            ways = ways.saturating_mul(binomial(places, part.tokens.len()).max(1));
        }
        all = all.saturating_add(ways);
    }
    all
}

/// A rule that shifts tokens from anywhere becomes a step for each combination of their places.
fn steps_from_anywhere(sketch: &Sketch, pattern: &Pattern) -> u64 {
    let mut all: u64 = 0;
    for rule in &sketch.rules {
        let from_anywhere = rule.shifts.iter().filter(|shift| shift.from.is_none());
        let parts = from_anywhere
            .filter_map(|shift| pattern.parts.iter().find(|part| part.kind == shift.kind));
        let places = parts.map(|part| part.live.count_ones(..) as u64);
        all = all.saturating_add(places.reduce(u64::saturating_mul).unwrap_or(0));
    }
    all
}
