//! The *projection* of an abstraction onto a pattern: its operators, as that pattern sees them.

use super::cost_partitioning::CostPartitioning;
use super::pattern::TokenPattern;
use crate::prove::abstraction::{AbstractOperator, Abstraction, TokenShift, merge_alike};
use crate::prove::tokens::PlaceId;

/// One way in which a pattern may see the shifts of an operator.
struct SeenShifts {
    /// In each, `kind` is the number of a part of the pattern, and `from` is known.
    shifts: Vec<TokenShift>,
    cost: u64,
}

/// The operators that shift any of a pattern's tokens. Their kinds are the pattern's parts, and
/// none of their shifts is from anywhere.
pub fn project(
    abstraction: &Abstraction,
    pattern: &TokenPattern,
    partitioning: CostPartitioning,
) -> Vec<AbstractOperator> {
    let mut projected = Vec::new();
    for operator in &abstraction.operators {
        for SeenShifts { shifts, cost } in ways_to_see(operator, abstraction, pattern, partitioning)
        {
            if !shifts.is_empty() {
                let allowed = pattern.parts.iter().map(|part| operator.allowed[part.kind].clone());
                projected.push(AbstractOperator { shifts, allowed: allowed.collect(), cost });
            }
        }
    }
    merge_alike(projected)
}

/// A pattern may have only some tokens of a kind. Each token that an operator shifts may then be
/// one of those or one of the others, and every choice is a way to see the operator.
fn ways_to_see(
    operator: &AbstractOperator,
    abstraction: &Abstraction,
    pattern: &TokenPattern,
    partitioning: CostPartitioning,
) -> Vec<SeenShifts> {
    // With a zero-one partitioning, the cost is paid only by a pattern that sees this shift.
    let is_of_follower = |shift: &TokenShift| abstraction.followers.contains(&shift.kind);
    let paying_shift = operator.shifts.iter().position(is_of_follower);
    let cost = match partitioning {
        CostPartitioning::Full => operator.cost,
        CostPartitioning::ZeroOne => 0,
    };

    let mut ways = vec![SeenShifts { shifts: Vec::new(), cost }];
    for (part_number, part) in pattern.parts.iter().enumerate() {
        let tokens_inside = part.tokens.len();
        let tokens_outside = abstraction.kinds[part.kind].count - tokens_inside;
        let is_live = |place: PlaceId| part.live_places.contains(place.into());
        let numbered_shifts = operator.shifts.iter().enumerate();
        let shifts_of_part = numbered_shifts.filter(|(_, shift)| shift.kind == part.kind);
        for (earlier_shifts, (index, shift)) in shifts_of_part.enumerate() {
            let origins = match shift.from {
                Some(from) => from..from + 1,
                None => 0..part.live_places.len() as PlaceId,
            };
            for way in std::mem::take(&mut ways) {
                let shifted_inside =
                    way.shifts.iter().filter(|seen| seen.kind == part_number).count();
                let shifted_outside = earlier_shifts - shifted_inside;

                // The shifted token may be one of the pattern's.
                if shifted_inside < tokens_inside && is_live(shift.to) {
                    let cost = if paying_shift == Some(index) { operator.cost } else { way.cost };
                    for from in origins.clone().filter(|&from| is_live(from)) {
                        let seen = TokenShift { kind: part_number, from: Some(from), to: shift.to };
                        ways.push(SeenShifts { shifts: [&way.shifts[..], &[seen]].concat(), cost });
                    }
                }
                // Or it may be one of the others, and go unseen.
                if shifted_outside < tokens_outside {
                    ways.push(way);
                }
            }
        }
    }
    ways
}
