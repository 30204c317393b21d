//! A suggested route: where the tokens are after each move.

use std::sync::Arc;

use super::course::Course;
use super::from_abstraction::CourseNumbering;
use super::position::CoursePosition;
use super::walks::{Atom, Spot};

/// The places of the driver and the followers, move by move. Real moves are found by trying them.
pub struct TokenRoute {
    numbering: CourseNumbering,
    placements: Vec<TokenPlacement>,
}

struct TokenPlacement {
    driver: Spot,
    /// In ascending order. The steps of one walk share them.
    atoms: Arc<[Atom]>,
}

impl TokenRoute {
    /// Fills in the walks between some shoves. `None` if they do not lead to the finish.
    pub(super) fn new(course: &Course, shoves: &[u32], numbering: CourseNumbering) -> Option<Self> {
        let mut route = Self { numbering, placements: Vec::new() };
        let mut position =
            CoursePosition::new(course, &course.start.atoms, *course.start.spots.first()?);
        for &number in shoves {
            let shove = course.shove(number);
            if !position.allows(shove) {
                return None;
            }
            route
                .add(&position, course.walks.path(position.driver, shove.from, &position.regions)?);
            position.shift(&shove.takes, &shove.puts, shove.to);
            position.find_regions(course);
            route.add(&position, vec![shove.to]);
        }
        let end = position.winning_spot(course)?;
        route.add(&position, course.walks.path(position.driver, end, &position.regions)?);
        Some(route)
    }

    fn add(&mut self, position: &CoursePosition, spots: Vec<Spot>) {
        let mut atoms = position.tokens.clone();
        atoms.sort_unstable();
        let atoms: Arc<[Atom]> = atoms.into();
        for driver in spots {
            self.placements.push(TokenPlacement { driver, atoms: atoms.clone() });
        }
    }

    /// How many moves it has.
    pub fn steps(&self) -> usize {
        self.placements.len()
    }

    /// Whether a packed state is as it should be after the move with some index.
    pub fn fits(&self, step: usize, state: &[u64]) -> bool {
        let placement = &self.placements[step];
        self.numbering.spot_in(state) == Some(placement.driver)
            && self
                .numbering
                .atoms_in(state)
                .is_some_and(|atoms| *atoms == *placement.atoms)
    }
}
