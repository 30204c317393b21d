//! From a task to its sketch. Only what the goal asks about is followed, and what drives that.

use fixedbitset::FixedBitSet;

use super::gaps::{add_gaps, room_of};
use super::kind::{Fate, Kind, Source};
use super::kinds::candidates;
use super::sketch::{Rule, Shift, Sketch, merged};
use super::solids::{find_solids, keep_apart};
use crate::bounds::ground::{Case, Grounder, Spent};
use crate::eval::World;

/// The drivers of a pattern have at most this many combinations of places.
const MOST_DRIVER_PLACES: usize = 1 << 13;

/// `samples` are packed states, of which the first is the start. `None` if the goal asks nothing
/// of any token.
pub fn derive(
    world: &World,
    grounder: &Grounder,
    samples: &[u64],
) -> Result<Option<Sketch>, Spent> {
    let (task, mut kinds) = (grounder.task, candidates(world, grounder.task, samples));
    // A state whose moves are unknown counts as a goal: no move can make an estimate of 0 fall.
    let mut goal_cases = grounder.where_set(task.moves_fallback);
    let knows_all_moves = goal_cases.is_empty();
    goal_cases.extend(
        [task.goal, task.goal_fallback].into_iter().flat_map(|flag| grounder.where_set(flag)),
    );
    kinds.retain(|kind| knows_all_moves || matches!(kind.source, Source::Slots(_)));
    loop {
        match sketch_of(kinds.clone(), grounder, &goal_cases) {
            Err(Setback::Unbalanced(kind)) => _ = kinds.remove(kind),
            Err(Setback::Spent) => return Err(Spent),
            Ok((sketch, _))
                if sketch.goals.iter().any(|goal| goal.iter().all(FixedBitSet::is_full)) =>
            {
                return Ok(None);
            }
            Ok((mut sketch, observed)) => {
                sketch.knows_all_moves = knows_all_moves;
                find_solids(&mut sketch, &observed, &samples[..task.layout.words]);
                // A driver that is not solid may well be the gap itself.
                if sketch.drivers.iter().all(|&driver| sketch.kinds[driver].is_solid) {
                    keep_apart(&mut sketch);
                    add_gaps(&mut sketch);
                }
                keep_apart(&mut sketch);
                return Ok(Some(sketch));
            }
        }
    }
}

enum Setback {
    /// This kind's tokens change in number.
    Unbalanced(usize),
    Spent,
}

/// With the kinds whose every shift its rules show.
fn sketch_of(
    kinds: Vec<Kind>,
    grounder: &Grounder,
    goal_cases: &[Case],
) -> Result<(Sketch, Vec<usize>), Setback> {
    let goals: Vec<_> =
        rules_of(&kinds, goal_cases)?.into_iter().map(|rule| rule.allowed).collect();
    let is_wanted = |&kind: &usize| goals.iter().any(|goal| !goal[kind].is_full());
    let is_trivial = goals.iter().any(|goal| goal.iter().all(FixedBitSet::is_full));
    let wanted: Vec<usize> = (0..kinds.len()).filter(is_wanted).filter(|_| !is_trivial).collect();
    let observing = |observed: &[usize]| {
        let mut is_observed = vec![false; grounder.task.layout.slots.len()];
        observed
            .iter()
            .flat_map(|&kind| kinds[kind].slots())
            .for_each(|slot| is_observed[slot] = true);
        rules_of(&kinds, &grounder.moves(&is_observed).map_err(|Spent| Setback::Spent)?)
    };
    let mut rules = observing(&wanted)?;
    let drivers = drivers(&kinds, &rules);
    let is_crowded =
        room_of(&kinds.iter().filter(|kind| kind.is_solid).collect::<Vec<_>>()).is_some();
    let matters = |kind: &usize| {
        wanted.contains(kind)
            || drivers.contains(kind)
            || is_crowded && !is_trivial && kinds[*kind].is_solid
    };
    let observed: Vec<usize> = (0..kinds.len()).filter(matters).collect();
    if observed != wanted {
        rules = observing(&observed)?;
    }
    let followers = wanted.into_iter().filter(|kind| !drivers.contains(kind)).collect();
    Ok((
        Sketch { kinds, rules: merged(rules), goals, drivers, followers, knows_all_moves: false },
        observed,
    ))
}

fn rules_of(kinds: &[Kind], cases: &[Case]) -> Result<Vec<Rule>, Setback> {
    let mut rules = Vec::new();
    'cases: for case in cases {
        let mut rule = Rule { shifts: Vec::new(), allowed: Vec::new(), cost: case.cost };
        let mut unbalanced = None;
        for (kind, tokens) in kinds.iter().enumerate() {
            match tokens.fate_in(case) {
                Fate::Hops(hops, allowed) => {
                    rule.shifts.extend(hops.into_iter().map(|(from, to)| Shift { kind, from, to }));
                    rule.allowed.push(allowed);
                }
                Fate::Impossible => continue 'cases,
                Fate::Unbalanced => unbalanced = Some(kind),
            }
        }
        unbalanced.map_or(Ok(()), |kind| Err(Setback::Unbalanced(kind)))?;
        rule.shifts.sort_unstable();
        rules.push(rule);
    }
    Ok(rules)
}

/// The single tokens that must be at or near some place for most of these rules.
fn drivers(kinds: &[Kind], rules: &[Rule]) -> Vec<usize> {
    let mut places = 1;
    let is_driver = |&kind: &usize| {
        let own = kinds[kind].places();
        let ties_it = |rule: &&Rule| match rule.shifts.iter().find(|shift| shift.kind == kind) {
            Some(shift) => shift.from.is_some(),
            None => 2 * rule.allowed[kind].count_ones(..) <= own,
        };
        let drives = kinds[kind].count == 1
            && places * own <= MOST_DRIVER_PLACES
            && 3 * rules.iter().filter(ties_it).count() > 2 * rules.len();
        places *= if drives { own } else { 1 };
        drives
    };
    (0..kinds.len()).filter(is_driver).collect()
}
