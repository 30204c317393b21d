//! Decides which kinds drive and which follow, and writes the cases that change them as rules.
//! Only what the goal asks about is followed, and what drives that.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::gaps::room_of;
use super::kind::{Fate, Kind};
use super::sketch::{MOST_DRIVER_TOKENS, Rule, Shift, Sketch, merged};
use crate::prove::ground::{Case, Grounder, Moves, Spent};

/// The drivers of a pattern have at most this many combinations of places.
const MOST_DRIVER_PLACES: usize = 1 << 13;

/// A sketch in which it is not yet known what is solid.
pub struct Draft {
    pub sketch: Sketch,
    /// The kinds whose every shift its rules show, and the cases that those rules were made of.
    pub observed: Vec<usize>,
    pub moves: Rc<Moves>,
}

/// Why some kinds make no draft.
enum Setback {
    /// Some case does not show where this kind's tokens go.
    Unbalanced(usize),
    /// Some goal asks nothing of any token, so every estimate would be 0.
    NothingAsked,
    Spent,
}

/// The count of every kind must be proved. `None` if the goal asks nothing of any token.
pub fn draft(
    mut kinds: Vec<Kind>,
    goals: &[Case],
    grounder: &mut Grounder,
) -> Result<Option<Draft>, Spent> {
    loop {
        match draft_with_all(&kinds, goals, grounder) {
            Ok(draft) => return Ok(Some(draft)),
            Err(Setback::Unbalanced(kind)) => _ = kinds.remove(kind),
            Err(Setback::NothingAsked) => return Ok(None),
            Err(Setback::Spent) => return Err(Spent),
        }
    }
}

fn draft_with_all(
    kinds: &[Kind],
    goals: &[Case],
    grounder: &mut Grounder,
) -> Result<Draft, Setback> {
    let goals: Vec<_> = rules_of(kinds, goals)?.into_iter().map(|rule| rule.allowed).collect();
    if goals.iter().any(|goal| goal.iter().all(FixedBitSet::is_full)) {
        return Err(Setback::NothingAsked);
    }
    let mut observe = |observed: &[usize]| {
        let slots = observed.iter().flat_map(|&kind| kinds[kind].slots()).collect();
        grounder.moves(slots).map_err(|Spent| Setback::Spent)
    };

    let is_wanted = |&kind: &usize| goals.iter().any(|goal| !goal[kind].is_full());
    let wanted: Vec<usize> = (0..kinds.len()).filter(is_wanted).collect();
    let mut moves = observe(&wanted)?;
    let mut rules = rules_of(kinds, moves.cases())?;
    let drivers = drivers(kinds, &rules);

    // Where solid pieces leave few gaps, the gaps will drive, and those depend on every piece.
    let solids: Vec<&Kind> = kinds.iter().filter(|kind| kind.is_solid).collect();
    let is_crowded = room_of(&solids).is_some();
    let matters = |kind: &usize| {
        wanted.contains(kind) || drivers.contains(kind) || is_crowded && kinds[*kind].is_solid
    };
    let observed: Vec<usize> = (0..kinds.len()).filter(matters).collect();
    if observed != wanted {
        moves = observe(&observed)?;
        rules = rules_of(kinds, moves.cases())?;
    }

    let followers = wanted.into_iter().filter(|kind| !drivers.contains(kind)).collect();
    let sketch = Sketch {
        kinds: kinds.to_vec(),
        rules: merged(rules),
        goals,
        drivers,
        followers,
        knows_all_moves: false,
    };
    Ok(Draft { sketch, observed, moves })
}

fn rules_of(kinds: &[Kind], cases: &[Case]) -> Result<Vec<Rule>, Setback> {
    let mut rules = Vec::new();
    for case in cases {
        rules.extend(rule_of(kinds, case)?);
    }
    Ok(rules)
}

/// `None` if the case needs more tokens than there are.
fn rule_of(kinds: &[Kind], case: &Case) -> Result<Option<Rule>, Setback> {
    let mut rule = Rule { shifts: Vec::new(), allowed: Vec::new(), cost: case.cost };
    let mut unbalanced = None;
    for (kind, tokens) in kinds.iter().enumerate() {
        match tokens.fate_in(case) {
            Fate::Hops(hops, allowed) => {
                rule.shifts
                    .extend(hops.into_iter().map(|(from, to)| Shift { kind, from, to }));
                rule.allowed.push(allowed);
            }
            Fate::Impossible => return Ok(None),
            // A later kind may yet show that the case is impossible.
            Fate::Unbalanced => unbalanced = Some(kind),
        }
    }
    if let Some(kind) = unbalanced {
        return Err(Setback::Unbalanced(kind));
    }
    rule.shifts.sort_unstable();
    Ok(Some(rule))
}

/// The single tokens that must be at or near some place for more than two thirds of these rules.
fn drivers(kinds: &[Kind], rules: &[Rule]) -> Vec<usize> {
    let mut drivers = Vec::new();
    let mut combinations = 1;
    for (number, kind) in kinds.iter().enumerate() {
        let ties_it = |rule: &&Rule| match rule.shifts.iter().find(|shift| shift.kind == number) {
            Some(shift) => shift.from.is_some(),
            None => 2 * rule.allowed[number].count_ones(..) <= kind.places(),
        };
        let has_room = drivers.len() < MOST_DRIVER_TOKENS
            && combinations * kind.places() <= MOST_DRIVER_PLACES;
        if kind.count == 1 && has_room && 3 * rules.iter().filter(ties_it).count() > 2 * rules.len()
        {
            drivers.push(number);
            combinations *= kind.places();
        }
    }
    drivers
}
