//! Names a state by the moves that lead to it, each as its place among the choices there. Unlike a
//! move's text, that tells apart two pieces on one cell; and unlike a state, it can be sent anywhere.

use foldhash::HashMap;

use crate::language::eval::{Machine, World};
use crate::language::model::{Move, Route, State};

/// As far as an error in the rules lets them be listed.
fn choices(machine: &mut Machine, state: &State) -> Vec<Move> {
    let mut choices = Vec::new();
    _ = machine.choices(state, &mut choices);
    choices
}

/// Of some of a state's choices.
pub fn numbers<'m>(
    world: &World,
    state: &State,
    moves: impl Iterator<Item = &'m Move>,
) -> Vec<u32> {
    let all: HashMap<Move, u32> = choices(&mut Machine::new(world), state)
        .into_iter()
        .zip(0..)
        .collect();
    moves.map(|choice| all[choice]).collect()
}

/// `route` is from the start.
pub fn of_route(world: &World, route: &Route) -> Vec<u32> {
    let mut machine = Machine::new(world);
    let mut state = world.start();
    let number = |choice: &Move| {
        let number = choices(&mut machine, &state)
            .iter()
            .position(|other| other == choice)?;
        machine.make(choice, &mut state).ok().map(|_| number as u32)
    };
    route.moves().map(|taken| &taken.choice).map_while(number).collect()
}

/// `None` if some move cannot be made.
pub fn follow(world: &World, mut state: State, path: &[u32]) -> Option<State> {
    let mut machine = Machine::new(world);
    for &number in path {
        let choices = choices(&mut machine, &state);
        machine.make(choices.get(number as usize)?, &mut state).ok()?;
    }
    Some(state)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::Limits;
    use crate::language::check::{Detail, NoFiles};
    use crate::solve::{Request, solve};
    use crate::tools::import::EXAMPLES;
    use crate::tools::load::{Input, load};

    #[test]
    fn the_path_of_a_solution_leads_to_the_goal() {
        for example in EXAMPLES
            .iter()
            .filter(|example| ["abbott", "rush-hour", "holes", "jugs"].contains(&example.name))
        {
            let checked =
                load(Input::new("a.maze", example.text), &mut NoFiles, Detail::Running).checked;
            let world = World::new(checked.levels[0].level.as_ref().unwrap());
            let outcome = solve(&world, Request::ROUTE, &Limits::default()).outcome;
            let end =
                follow(&world, world.start(), &of_route(&world, outcome.route().unwrap())).unwrap();
            assert_eq!(Machine::new(&world).is_goal(&end), Ok(true), "{}", example.name);
            assert_eq!(follow(&world, world.start(), &[u32::MAX]), None);
        }
    }
}
