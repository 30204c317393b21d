//! From a grounded task to its abstraction: guess, have the guesses proved, and build on those.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::from_cases::{Untraceable, operators_of};
use super::gaps::{Room, add_gaps};
use super::mutexes::keep_solids_apart;
use super::operator::merge_alike;
use super::roles::choose_drivers;
use super::token_puzzle::Abstraction;
use crate::prove::checker::Checker;
use crate::prove::ground::{GroundCase, GroundMoves, GroundedTask, MOST_GOAL_CASES, OutOfSteps};
use crate::prove::guess;
use crate::prove::tokens::{KindId, KindOfToken};

/// Why a level has no abstraction.
pub enum NoAbstraction {
    /// Some goal asks nothing of any token, so every estimate would be 0.
    NothingAsked,
    /// Grounding needs more steps than it was given.
    OutOfSteps,
}

/// An abstraction in which only the pieces that are declared so are solid, and which has no gaps.
struct Unrefined {
    abstraction: Abstraction,
    /// The kinds whose every shift its operators show.
    observed: Vec<KindId>,
    /// The cases that those operators were made of.
    moves: Rc<GroundMoves>,
}

/// Why some kinds of token make no abstraction.
enum Setback {
    /// It may be tried again without this kind.
    Without(KindId),
    Final(NoAbstraction),
}

impl From<OutOfSteps> for NoAbstraction {
    fn from(_: OutOfSteps) -> Self {
        NoAbstraction::OutOfSteps
    }
}

impl From<OutOfSteps> for Setback {
    fn from(_: OutOfSteps) -> Self {
        Setback::Final(NoAbstraction::OutOfSteps)
    }
}

impl From<Untraceable> for Setback {
    fn from(untraceable: Untraceable) -> Self {
        Setback::Without(untraceable.kind)
    }
}

/// `samples` are packed states, of which the first is the start. They only suggest what to prove.
pub fn derive(task: &GroundedTask, samples: &[u64]) -> Result<Abstraction, NoAbstraction> {
    // Each proof may use the facts of those before it.
    let mut checker = Checker::new(task);
    let candidates = guess::candidates(task, samples);
    guess::prove_declared_solids(&candidates, &mut checker);
    guess::prove_ranges(task, &mut checker);
    let mut kinds = guess::proved_kinds(candidates, task, &mut checker)?;

    // A hazard counts as a goal, so that its estimate is 0 and the search meets it in time.
    let mut goals = task.goal.clone();
    goals.extend(possible_hazards(task, &checker));

    let Unrefined { mut abstraction, observed, moves } = loop {
        match with_kinds(&kinds, &goals, task) {
            Ok(unrefined) => break unrefined,
            Err(Setback::Without(kind)) => kinds.remove(kind),
            Err(Setback::Final(reason)) => return Err(reason),
        };
    };
    abstraction.knows_all_moves = !task.unknown_moves.iter().any(|case| checker.allows(case));

    let solids =
        guess::proved_solids(&kinds, &observed, &abstraction.followers, &moves, &mut checker);
    for (id, kind) in abstraction.kinds.iter_mut().enumerate() {
        kind.is_solid = solids.contains(&id);
    }
    // A driver that is not solid may well be the gap itself.
    if abstraction
        .drivers
        .iter()
        .all(|&driver| abstraction.kinds[driver].is_solid)
    {
        // Gaps are worked out from operators in which no two tokens overlap.
        keep_solids_apart(&mut abstraction);
        add_gaps(&mut abstraction);
    }
    keep_solids_apart(&mut abstraction);
    Ok(abstraction)
}

/// Cases that cover every hazard which has not been proved impossible, and few enough for goals.
fn possible_hazards(task: &GroundedTask, checker: &Checker) -> Vec<GroundCase> {
    let hazards: Vec<_> = task
        .hazards()
        .filter(|hazard| checker.allows(hazard))
        .cloned()
        .collect();
    if hazards.len() <= MOST_GOAL_CASES {
        return hazards;
    }
    GroundCase::covering(hazards).into_iter().collect()
}

/// Follows only the kinds that the goal asks about, and those that drive them. The count of every
/// kind must be proved.
fn with_kinds(
    kinds: &[KindOfToken],
    goals: &[GroundCase],
    task: &GroundedTask,
) -> Result<Unrefined, Setback> {
    // A case of a condition makes an operator that shifts nothing.
    let goals: Vec<_> = operators_of(goals, kinds)?
        .into_iter()
        .map(|goal| goal.allowed)
        .collect();
    if goals.iter().any(|goal| goal.iter().all(FixedBitSet::is_full)) {
        return Err(Setback::Final(NoAbstraction::NothingAsked));
    }
    let moves_of = |observed: &[KindId]| {
        task.moves(observed.iter().flat_map(|&kind| kinds[kind].slots()).collect())
    };

    let is_in_the_goal = |&kind: &KindId| goals.iter().any(|goal| !goal[kind].is_full());
    let in_the_goal: Vec<KindId> = (0..kinds.len()).filter(is_in_the_goal).collect();
    let mut moves = moves_of(&in_the_goal)?;
    let mut operators = operators_of(moves.cases(), kinds)?;
    let drivers = choose_drivers(kinds, &operators);

    // Where solid pieces leave few gaps, the gaps will drive, and those depend on every piece.
    let has_gaps = Room::with_few_gaps(kinds).is_some();
    let matters = |kind: &KindId| {
        in_the_goal.contains(kind) || drivers.contains(kind) || has_gaps && kinds[*kind].is_solid
    };
    let observed: Vec<KindId> = (0..kinds.len()).filter(matters).collect();
    if observed != in_the_goal {
        moves = moves_of(&observed)?;
        operators = operators_of(moves.cases(), kinds)?;
    }

    let followers = in_the_goal
        .into_iter()
        .filter(|kind| !drivers.contains(kind))
        .collect();
    let abstraction = Abstraction {
        kinds: kinds.to_vec(),
        operators: merge_alike(operators),
        goals,
        drivers,
        followers,
        knows_all_moves: false,
        padded: task.layout.padded,
        state_words: task.layout.words,
    };
    Ok(Unrefined { abstraction, observed, moves })
}
