//! Names a state by the moves that lead to it, each as its place among the choices there. Unlike a
//! move's text, that tells apart two pieces on one cell; and unlike a state, it can be sent anywhere.

use foldhash::HashMap;

use crate::language::eval::{Machine, World};
use crate::language::model::{Move, Route, State};

/// The choices of a state, as far as an error in the rules lets them be listed.
fn choices(machine: &mut Machine, state: &State) -> Vec<Move> {
    let mut choices = Vec::new();
    _ = machine.choices(state, &mut choices);
    choices
}

/// The number that each of these moves has in a path. They must be among the state's choices.
pub fn numbers<'m>(
    world: &World,
    state: &State,
    moves: impl Iterator<Item = &'m Move>,
) -> Vec<u32> {
    let choices = choices(&mut Machine::new(world), state);
    let numbers: HashMap<Move, u32> = choices.into_iter().zip(0..).collect();
    moves.map(|choice| numbers[choice]).collect()
}

/// The move that has a number in a state, whether or not it can be made.
pub fn choice(world: &World, state: &State, number: u32) -> Option<Move> {
    choices(&mut Machine::new(world), state)
        .into_iter()
        .nth(number as usize)
}

/// The path of a route from a state, as far as its moves can be made.
pub fn of_route(world: &World, mut state: State, route: &Route) -> Vec<u32> {
    let mut machine = Machine::new(world);
    let mut path = Vec::new();
    for taken in route.moves() {
        let choices = choices(&mut machine, &state);
        let Some(number) = choices.iter().position(|choice| *choice == taken.choice) else { break };
        if machine.make(&taken.choice, &mut state).is_err() {
            break;
        }
        path.push(number as u32);
    }
    path
}

/// The state that a path leads to, or `None` if some move of it cannot be made.
pub fn follow(world: &World, mut state: State, path: &[u32]) -> Option<State> {
    make_moves(world, &mut state, path)?;
    Some(state)
}

/// Makes the moves of a path, and gives them, or `None` if some move of it cannot be made.
pub fn make_moves(world: &World, state: &mut State, path: &[u32]) -> Option<Vec<Move>> {
    let mut machine = Machine::new(world);
    let mut made = Vec::new();
    for &number in path {
        let choice = choices(&mut machine, state).into_iter().nth(number as usize)?;
        machine.make(&choice, state).ok()?;
        made.push(choice);
    }
    Some(made)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::Limits;
    use crate::compile::compact_world;
    use crate::language::check::{Detail, NoFiles};
    use crate::solve::{Request, solve};
    use crate::tools::import::example;
    use crate::tools::load::{Input, load};

    #[test]
    fn the_path_of_a_solution_leads_to_the_goal() {
        for name in ["abbott", "rush-hour", "holes", "jugs"] {
            let input = Input::new("a.maze", example(name).unwrap().text);
            let checked = load(input, &mut NoFiles, Detail::Running).checked;
            let world = compact_world(checked.levels[0].level.as_ref().unwrap());
            let outcome = solve(&world, Request::ROUTE, &Limits::default()).outcome;
            let path = of_route(&world, world.start(), outcome.route().unwrap());
            let end = follow(&world, world.start(), &path).unwrap();
            assert_eq!(Machine::new(&world).is_goal(&end), Ok(true), "{name}");
            assert_eq!(follow(&world, world.start(), &[u32::MAX]), None);
        }
    }
}
