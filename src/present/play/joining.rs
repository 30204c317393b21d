//! Two presses of arrow keys, taken as the one move that the rules have for them.
//!
//! A key makes the shortest move in its direction, so a slide of three cells takes three presses.
//! The page does the same in `game.js`.

use super::offer::Offer;
use crate::language::model::Move;

/// Among the offers of an earlier state, the index of one that does the same as its move `first` and
/// then `second`, at no more cost.
pub fn joined(earlier: &[Offer], first: &Move, second: &Offer) -> Option<usize> {
    let first = earlier.iter().find(|offer| offer.choice == *first)?;
    let start = first.outcome.as_ref().ok()?;
    let end = second.outcome.as_ref().ok()?;
    let is_alike =
        |offer: &Offer| offer.piece == first.piece && offer.choice.rule() == first.choice.rule();
    if !is_alike(second) {
        return None;
    }
    earlier.iter().position(|offer| {
        // Whoever goes round by two keys where a third would do has made two moves.
        let needs_several_keys = offer.key.is_none() || first.key.is_none();
        let does_the_same = offer.outcome.as_ref().is_ok_and(|made| {
            made.next == end.next && made.cost <= start.cost.saturating_add(end.cost)
        });
        is_alike(offer) && offer.gesture.carry.is_some() && needs_several_keys && does_the_same
    })
}
