//! Why a level is unsolvable.

use super::conserved;
use super::passage::Passage;
use crate::base::diagnostic::{Sources, counted, grouped};
use crate::language::eval::World;
use crate::language::model::{BodyId, Level};
use crate::solve::{DeadEnd, Impossible, NearestApproach, Refusal};

/// A picture of where the player can get to, the invariants that rule out the goal, and then each
/// thing that the search found in the way.
pub fn passages<'w>(world: &World, why: &'w DeadEnd, sources: &Sources) -> Vec<Passage<'w>> {
    let level = world.level;
    let mut passages = Vec::new();
    if !conserved::opens_with_picture(&why.invariants) {
        passages.push(Passage::Reach(why.reached.as_ref()));
        passages.extend(reach(world, why).map(Passage::Line));
    }
    if why.invariants.is_empty() {
        passages.push(Passage::Line(nearest(level, why)));
    }
    passages.extend(conserved::passages(&why.invariants));
    if let Some(body) = why.stranded {
        passages.push(Passage::Line(stranded(world, body)));
    }
    for Impossible { name, refusal } in &why.impossible {
        let never = format!("`{name}` is never possible");
        match refusal {
            Some(refusal) => {
                passages.extend(refused(&format!("{never}."), level, refusal, sources));
            }
            None => {
                passages
                    .push(Passage::Line(format!("{never}: its parameters never have a value.")));
            }
        }
    }
    for refusal in &why.unforeseen {
        passages.extend(refused("Perhaps not meant:", level, refusal, sources));
    }
    passages
}

/// A line on how many cells the player can reach.
fn reach(world: &World, why: &DeadEnd) -> Option<String> {
    let player = world.level.piece_name(0)?;
    let reached = why.reached.as_ref()?.count_ones(..);
    let cells = world.level.board.topology.cells();
    let open = counted(cells.filter(|&cell| world.may_be_open(cell)).count(), "open cell");
    Some(format!("`{player}` reaches {} of {open}.", grouped(reached)))
}

/// A line on how near the player comes to the goal.
fn nearest(level: &Level, why: &DeadEnd) -> String {
    let Some(NearestApproach { cell, goal }) = why.nearest else {
        return "No state that can be reached meets the goal.".into();
    };
    if cell == goal {
        return format!("It gets to {goal}, but never while the whole goal holds.");
    }
    let distance = counted(level.board.topology.distance(goal, cell), "cell");
    format!("The nearest it comes to the goal at {goal} is {cell}, {distance} away.")
}

fn stranded(world: &World, body: BodyId) -> String {
    let level = world.level;
    let piece = match level.piece_name(body) {
        Some(name) => format!("`{name}`"),
        None => {
            let group = level.bodies[body].group.unwrap_or(0);
            format!("One of `{}`", level.rules.groups[group].text)
        }
    };
    let cell = world.start().cell(body);
    format!("{piece}, at {cell}, can never reach a cell where the goal allows it.")
}

/// A line that goes on from its `opening`, and under it the statement that refuses.
fn refused(
    opening: &str,
    level: &Level,
    refusal: &Refusal,
    sources: &Sources,
) -> [Passage<'static>; 2] {
    let Refusal { attempt, stop } = refusal;
    let reason = stop.reason(level);
    let full_stop = if reason.ends_with(['.', '!', '?', '"']) { "" } else { "." };
    let sentence = format!("{opening} `{attempt}` is refused: {reason}{full_stop}");

    let source = sources.get(stop.span.file);
    let (line, _) = source.line_and_column(stop.span.start as usize);
    let place = format!("{}:{line}:", source.name);
    let text = sources.text(stop.span).lines().next().unwrap_or_default().into();
    [Passage::Line(sentence), Passage::Statement { place, text }]
}
