//! Rewrites grounded cases, which change slots, as operators, which shift tokens.

use fixedbitset::FixedBitSet;

use super::operator::{AbstractOperator, TokenShift};
use crate::prove::ground::GroundCase;
use crate::prove::tokens::{KindId, KindOfToken, PlaceId, PlaceSlot, TokenEncoding};

/// Some case does not show where each token of a kind goes, so the abstraction must do without it.
pub struct Untraceable {
    pub kind: KindId,
}

/// What a case does with the tokens of one kind.
enum TokenEffect {
    /// It shifts some of them, and allows the rest to be on certain places.
    Traced {
        shifts: Vec<TokenShift>,
        allowed: FixedBitSet,
    },
    /// It needs more tokens than there are. That says something only since their count is proved.
    Impossible,
    Untraceable,
}

/// An operator for each case that is possible. The count of every kind must be proved.
pub fn operators_of(
    cases: &[GroundCase],
    kinds: &[KindOfToken],
) -> Result<Vec<AbstractOperator>, Untraceable> {
    let mut operators = Vec::new();
    for case in cases {
        operators.extend(operator_of(case, kinds)?);
    }
    Ok(operators)
}

/// `None` if the case needs more tokens than there are.
fn operator_of(
    case: &GroundCase,
    kinds: &[KindOfToken],
) -> Result<Option<AbstractOperator>, Untraceable> {
    let mut operator =
        AbstractOperator { shifts: Vec::new(), allowed: Vec::new(), cost: case.cost };
    let mut untraceable = None;
    for (id, kind) in kinds.iter().enumerate() {
        let effect = match &kind.encoding {
            TokenEncoding::SlotPerToken { .. } => with_slot_per_token(case, id, kind),
            TokenEncoding::SlotPerPlace(places) => with_slot_per_place(case, id, kind, places),
            TokenEncoding::Gaps(_) => unreachable!("gaps are added to finished operators"),
        };
        match effect {
            TokenEffect::Traced { shifts, allowed } => {
                operator.shifts.extend(shifts);
                operator.allowed.push(allowed);
            }
            TokenEffect::Impossible => return Ok(None),
            // A later kind may yet show that the case is impossible.
            TokenEffect::Untraceable => untraceable = Some(id),
        }
    }
    if let Some(kind) = untraceable {
        return Err(Untraceable { kind });
    }
    operator.shifts.sort_unstable();
    Ok(Some(operator))
}

/// Each change of a slot is a shift. A token that stays may be wherever any that stays may be.
fn with_slot_per_token(case: &GroundCase, id: KindId, kind: &KindOfToken) -> TokenEffect {
    let mut shifts = Vec::new();
    let mut allowed = FixedBitSet::with_capacity(kind.places());
    for slot in kind.slots() {
        if let Some(change) = case.change_of(slot) {
            let from = change.from.map(|from| from as PlaceId);
            shifts.push(TokenShift { kind: id, from, to: change.to as PlaceId });
        } else if let Some(values) = case.values(slot) {
            allowed.union_with(values);
        }
    }
    TokenEffect::Traced { shifts, allowed }
}

/// The places that are emptied are paired with those that are filled. The tokens are all alike, so
/// any pairing will do.
fn with_slot_per_place(
    case: &GroundCase,
    id: KindId,
    kind: &KindOfToken,
    places: &[PlaceSlot],
) -> TokenEffect {
    let mut emptied = Vec::new();
    let mut filled = Vec::new();
    // These are the places on which a token may stay, and those on which one must.
    let mut allowed = FixedBitSet::with_capacity(places.len());
    let mut required = FixedBitSet::with_capacity(places.len());
    for (place, slot) in places.iter().enumerate() {
        let old_values = || case.values(slot.slot).into_iter().flat_map(FixedBitSet::ones);
        let may_be_occupied = old_values().any(|value| slot.is_occupied_at(value));
        let must_be_occupied = old_values().all(|value| slot.is_occupied_at(value));
        let ends_occupied = case.new_value(slot.slot).map(|value| slot.is_occupied_at(value));
        match ends_occupied {
            Some(_) if may_be_occupied != must_be_occupied => return TokenEffect::Untraceable,
            Some(false) if must_be_occupied => emptied.push(place as PlaceId),
            Some(true) if !must_be_occupied => filled.push(place as PlaceId),
            _ => {
                allowed.set(place, may_be_occupied);
                required.set(place, must_be_occupied);
            }
        }
    }

    let tokens_needed = emptied.len() + required.count_ones(..);
    if tokens_needed > kind.count {
        return TokenEffect::Impossible;
    }
    if emptied.len() != filled.len() {
        return TokenEffect::Untraceable;
    }
    // If the case accounts for every token, none is left over for the places that it leaves open.
    if tokens_needed == kind.count {
        allowed = required;
    }
    let pairs = emptied.into_iter().zip(filled);
    let shifts = pairs
        .map(|(from, to)| TokenShift { kind: id, from: Some(from), to })
        .collect();
    TokenEffect::Traced { shifts, allowed }
}
