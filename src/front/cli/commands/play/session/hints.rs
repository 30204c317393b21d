//! Asks for a hint, words it, and makes it.

use std::time::Duration;

use super::Session;
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::{Limit, Timer};
use crate::front::clock;
use crate::language::model::{Dir, Route};
use crate::present::play::Offer;
use crate::present::scene::arrow_of;
use crate::solve::{Found, Outcome};
use crate::tools::hints::hint;

/// For a hint, unless `--timeout` is given. The player has asked for it, and can stop it.
const TIME_FOR_A_HINT: Duration = Duration::from_secs(5);

impl Session<'_> {
    /// Looks for a move that leads to the goal. Fails with the limit that stopped the search.
    pub fn hint(&mut self) -> Result<(), Limit> {
        let time = self.limits.status.timer.timeout().unwrap_or(TIME_FOR_A_HINT);
        let limits = self.limits.timed(Timer::new(clock::now, Some(time)));
        let state = self.state().clone();
        match hint(self.world, &state, &mut self.plan, &limits) {
            Outcome::Solved(best) => {
                let prospect = format!("You can win {}.", self.price(best.cost));
                self.suggest_first_move(&best.route, &prospect);
            }
            Outcome::Found(Found { route, .. }) => {
                let prospect = format!("You can win {}, not proved best.", self.price(route.cost));
                self.suggest_first_move(&route, &prospect);
                // Ctrl-C may have ended the proof, and must not go on to end the game.
                if limits.is_interrupted() {
                    return Err(Limit::Interrupt);
                }
            }
            Outcome::Unsolvable(_) => {
                self.message = "No hint: the goal cannot be reached from here.".into();
            }
            Outcome::Stopped(stopped) => {
                self.message = format!("No hint: {stopped}.");
                return Err(stopped.limit);
            }
            Outcome::Error(error) => {
                self.message = format!("No hint, for an error in the rules: {}.", error.message);
                self.fault = Some(*error);
            }
        }
        Ok(())
    }

    fn suggest_first_move(&mut self, route: &Route, prospect: &str) {
        let Some(first) = route.moves().next() else { return self.message.clear() };
        let offer = self.offers.iter().find(|offer| offer.choice == first.choice);
        if let Some(grip) = offer.and_then(|offer| offer.gesture.grip.clone()) {
            self.hand.lend(grip);
        }
        self.hinted = Some(first.choice.clone());
        let words = offer.map_or(first.text.clone(), |offer| offer.words(self.stage));
        let key = offer
            .and_then(|offer| offer.key)
            .filter(|_| !self.hand.is_pointing(&self.offers));
        let keys = key.map_or("Enter".into(), |dir| format!("{} or Enter", key_name(dir)));
        self.message = format!("Hint: {words}. Press {keys}. {prospect}");
        self.was_steered = false;
    }

    /// "in 12 moves", or "at cost 12" where moves differ in their cost.
    fn price(&self, cost: u64) -> String {
        if self.world.level.rules.counts_moves() {
            format!("in {}", counted(cost, "move"))
        } else {
            format!("at cost {}", grouped(cost))
        }
    }

    /// Makes the move of a hint, or else taps the cursor's cell.
    pub fn confirm(&mut self) {
        if self.hinted.is_none() && self.hand.cursor.is_some() {
            return self.act();
        }
        let is_hinted = |offer: &Offer| self.hinted.as_ref() == Some(&offer.choice);
        self.make(self.offers.iter().position(is_hinted), "Press h for a hint first.");
    }
}

/// The key that goes in a direction, as a keyboard has it.
fn key_name(dir: Dir) -> &'static str {
    match dir {
        Dir::NE => "PgUp",
        Dir::SE => "PgDn",
        Dir::SW => "End",
        Dir::NW => "Home",
        Dir::U => "<",
        Dir::D => ">",
        Dir::N | Dir::E | Dir::S | Dir::W => arrow_of(dir),
    }
}
