//! Has the checker prove the counts that were guessed from samples.

use std::rc::Rc;

use super::kind::{Kind, Source};
use crate::prove::ground::{Case, Grounder, Spent};
use crate::prove::proof::{Checker, Count, Guess, Mark};

/// Those of some candidates whose number of tokens is proved never to change.
pub fn keep_proved(
    candidates: Vec<Kind>,
    goals: &[Case],
    grounder: &mut Grounder,
    checker: &mut Checker,
) -> Result<Vec<Kind>, Spent> {
    let mut kept = Vec::new();
    let mut asked_for = Vec::new();
    let mut possible_drivers = Vec::new();
    for kind in candidates {
        match kind.source {
            // Each of its tokens is a slot, so there is nothing to prove.
            Source::Slots(_) => kept.push(kind),
            _ if kind.is_constrained_by(goals) => asked_for.push(kind),
            _ if kind.count == 1 => possible_drivers.push(kind),
            // No pattern would know it.
            _ => {}
        }
    }

    // A bound is worth waiting for until it knows what the goal asks for, but can do without a driver.
    let drivers = proved(possible_drivers, grounder, checker).unwrap_or_default();
    kept.extend(proved(asked_for, grounder, checker)?);
    kept.extend(drivers);
    Ok(kept)
}

fn proved(
    kinds: Vec<Kind>,
    grounder: &mut Grounder,
    checker: &mut Checker,
) -> Result<Vec<Kind>, Spent> {
    let moves = grounder.moves(kinds.iter().flat_map(Kind::slots).collect())?;
    let guess = |kind: &Kind| Guess { fact: Rc::new(count_of(kind)), moves: &moves };
    let guesses: Vec<Guess> = kinds.iter().map(guess).collect();
    let verdicts = checker.prove(&guesses);
    let judged = kinds.into_iter().zip(verdicts);
    Ok(judged
        .filter_map(|(kind, is_proved)| is_proved.then_some(kind))
        .collect())
}

fn count_of(kind: &Kind) -> Count {
    let marks = match &kind.source {
        Source::Marks(marks) => &marks[..],
        Source::Slots(_) | Source::Gaps(_) => unreachable!("only the count of marks is guessed"),
    };
    let marks = marks.iter().map(|&(slot, _, values)| Mark { slot, values }).collect();
    Count { marks, count: kind.count }
}
