//! One level being played: the moves so far, and what the keys do.

use std::time::Duration;

use super::hand::Hand;
use super::tap::Tap;
use crate::base::diagnostic::{Diagnostic, grouped};
use crate::base::limits::{Limit, Limits, Timer};
use crate::front::clock;
use crate::language::eval::{Machine, Replay, World};
use crate::language::model::{Dir, Move, Route, State};
use crate::present::play::{Controller, Offer, Offers, PlayerGuide};
use crate::present::scene::{Scene, Stage, direction_in_words};
use crate::solve::{Found, Outcome, Request, solve_from};
use crate::tools::hints::{HintPlan, hint};

/// How many moves have a number at once: one for each digit but 0.
pub const MOVES_ON_A_PAGE: usize = 9;
/// For the search that tells whether the game is lost. The player waits for it after each move.
const TIME_AFTER_A_MOVE: Duration = Duration::from_millis(200);
/// For the search that tells a winner the best cost, which is waited for only once.
const TIME_AFTER_A_WIN: Duration = Duration::from_secs(1);
/// For a hint, unless `--timeout` is given. The player has asked for it, and can stop it.
const TIME_FOR_A_HINT: Duration = Duration::from_secs(5);

/// A game on one level. It knows nothing of the terminal.
pub struct Session<'w> {
    pub world: &'w World<'w>,
    pub stage: &'w Stage<'w>,
    controller: Controller<'w>,
    pub guide: PlayerGuide,
    limits: &'w Limits,
    /// The start, and the state after each move. It is never empty.
    history: Vec<HistoryEntry>,
    /// The moves of the present state, legal or refused.
    offers: Vec<Offer>,
    pub hand: Hand,
    /// The page of the numbered list that is shown, from 0.
    pub page: usize,
    /// Whether the player wants to be told when the game is lost.
    pub warns: bool,
    /// A search of this level once took too long, so only hints start another.
    is_too_deep: bool,
    /// The move that Enter makes, right after a hint.
    hinted: Option<Move>,
    plan: Option<HintPlan>,
    /// The answer to the latest key.
    pub message: String,
    /// An error that was met in the rules, to be reported after the game.
    pub fault: Option<Diagnostic>,
    /// The least cost from the start, once the level is won, if it could be found.
    pub best: Option<u64>,
}

/// A state of the game, and the move that led to it.
struct HistoryEntry {
    choice: Option<Move>,
    state: State,
    /// The cost of all moves up to here.
    cost: u64,
    is_goal: bool,
    /// Whether it is known that the goal cannot be reached from here.
    is_lost: bool,
}

impl<'w> Session<'w> {
    pub fn new(stage: &'w Stage<'w>, limits: &'w Limits, warns: bool) -> Self {
        let world = stage.world;
        let controller = Controller::new(stage);
        let mut session = Self {
            world,
            stage,
            guide: controller.guide(),
            controller,
            limits,
            history: Vec::new(),
            offers: Vec::new(),
            hand: Hand::default(),
            page: 0,
            warns,
            is_too_deep: false,
            hinted: None,
            plan: None,
            message: String::new(),
            fault: None,
            best: None,
        };
        session.arrive(None, world.start(), 0);
        // Where all moves need the cursor, it is there from the start.
        if session.guide.needs_pointer && !session.guide.is_steered && session.hand.held.is_none() {
            session.toggle_cursor();
        }
        session
    }

    fn now(&self) -> &HistoryEntry {
        &self.history[self.move_count()]
    }

    pub fn state(&self) -> &State {
        &self.now().state
    }

    pub fn scene(&self) -> Scene<'w> {
        Scene::new(self.stage, self.state())
    }

    pub fn move_count(&self) -> usize {
        self.history.len() - 1
    }

    /// The cost of the moves so far.
    pub fn cost(&self) -> u64 {
        self.now().cost
    }

    pub fn has_won(&self) -> bool {
        self.now().is_goal
    }

    /// Whether the notice of a lost game is to be shown.
    pub fn is_warned(&self) -> bool {
        self.warns && self.now().is_lost
    }

    /// The moves so far.
    pub fn route(&self) -> Route {
        let mut replay = Replay::new(self.world, self.world.start());
        for choice in self.history.iter().flat_map(|entry| &entry.choice) {
            // Each has been made before, so it cannot fail.
            _ = replay.make(choice);
        }
        replay.route
    }

    /// The moves of the numbered list, on all its pages.
    pub fn listed(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(|offer| self.hand.lists(offer))
    }

    /// What the next tap of a series is for, if one is due.
    pub fn question(&self) -> Option<String> {
        match self.hand.sent(&self.offers) {
            Some((piece, _)) => Some(format!("{}: where to?", self.stage.piece(piece).name)),
            None => (!self.hand.tapped.is_empty()).then(|| "and where next?".into()),
        }
    }

    fn search(&self, from: &State, time: Duration) -> Outcome {
        let limits = self.limits.timed(Timer::new(clock::now, Some(time)));
        solve_from(self.world, from, Request::COST, &limits).outcome
    }

    /// Adds a state to the history.
    fn arrive(&mut self, choice: Option<Move>, state: State, cost: u64) {
        let is_goal = Machine::new(self.world).is_goal(&state) == Ok(true);
        let is_lost = self.history.last().is_some_and(|before| before.is_lost);
        self.history
            .push(HistoryEntry { choice, state, cost, is_goal, is_lost });
        if is_goal && self.best.is_none() {
            self.best = self.search(&self.world.start(), TIME_AFTER_A_WIN).cost();
        }
        self.refresh();
    }

    /// Works out again all that depends on the present state.
    fn refresh(&mut self) {
        self.offers.clear();
        self.message.clear();
        self.page = 0;
        self.hinted = None;
        if !self.has_won() {
            let Offers { all, fault } = self.controller.offers(self.state());
            self.offers = all;
            if let Some(stop) = fault {
                let fault = stop.diagnostic(self.world.level);
                self.message =
                    format!("A move is left out for an error in the rules: {}.", fault.message);
                self.fault.get_or_insert(fault);
            }
        }
        self.hand.follow(&self.offers);
        if self.warns && !self.is_too_deep && !self.now().is_lost {
            self.find_out_if_lost();
        }
    }

    fn find_out_if_lost(&mut self) {
        let outcome = self.search(self.state(), TIME_AFTER_A_MOVE);
        let is_stuck = !self.has_won() && self.offers.iter().all(|offer| offer.outcome.is_err());
        let now = self.move_count();
        self.history[now].is_lost = is_stuck || matches!(outcome, Outcome::Unsolvable(_));
        self.is_too_deep = matches!(outcome, Outcome::Stopped(_));
    }

    /// Makes the offer with this index, or says why it is refused. With no offer, says `otherwise`.
    fn make(&mut self, index: Option<usize>, otherwise: &str) {
        let Some(index) = index else {
            if !self.has_won() {
                self.message = otherwise.into();
            }
            return;
        };
        let offer = &self.offers[index];
        match &offer.outcome {
            Ok(made) => {
                let cost = self.cost().saturating_add(made.cost);
                self.arrive(Some(offer.choice.clone()), made.next.clone(), cost);
            }
            Err(refused) => self.message = refused.reason.clone(),
        }
    }

    /// Moves the cursor if it is in use, and otherwise makes the move in that direction.
    pub fn go(&mut self, dir: Dir) {
        if self.hand.is_pointing(&self.offers) {
            self.hand.move_cursor(&self.scene(), dir);
            self.foretell_tap();
        } else {
            let otherwise = format!("No move goes {} from here.", direction_in_words(dir));
            self.make(self.hand.steer(&self.offers, dir), &otherwise);
        }
    }

    /// Taps the cursor's cell; without a cursor, makes the first move that has no direction.
    pub fn act(&mut self) {
        if self.hand.cursor.is_none() {
            let index = self.offers.iter().position(Offer::needs_button);
            return self.make(index, "Every move here has a direction, or needs the cursor.");
        }
        match self.hand.tap(&self.offers, &self.scene()) {
            Tap::Move(index) => self.make(Some(index), ""),
            Tap::Hold(grip) => {
                self.hand.held = Some(grip.clone());
                self.page = 0;
                self.message = "Where to?".into();
            }
            Tap::GoOn => {
                self.hand.go_on(&self.offers);
                self.page = 0;
                self.message.clear();
            }
            Tap::LetGo => {
                self.hand.let_go();
                self.page = 0;
                self.message.clear();
            }
            Tap::Ambiguous => {
                self.make(None, "More than one thing can go there. Choose one first.");
            }
            Tap::Nothing => self.make(None, "No move leads there."),
        }
    }

    pub fn toggle_cursor(&mut self) {
        self.hand.toggle_cursor(&self.scene());
        self.foretell_tap();
    }

    /// Says what a tap on the cursor's cell would do.
    fn foretell_tap(&mut self) {
        self.hinted = None;
        self.message = match self.hand.tap(&self.offers, &self.scene()) {
            Tap::Move(index) if self.offers[index].outcome.is_ok() => {
                format!("Enter: {}.", self.offers[index].words(self.stage))
            }
            Tap::Hold(_) | Tap::GoOn => "Enter chooses this.".into(),
            Tap::LetGo => "Enter lets go.".into(),
            Tap::Move(_) | Tap::Ambiguous | Tap::Nothing => String::new(),
        };
    }

    /// Makes a move of the numbered list, by its place on the page, from 0.
    pub fn pick(&mut self, place: usize) {
        let index = (0..self.offers.len())
            .filter(|&index| self.hand.lists(&self.offers[index]))
            .nth(self.page * MOVES_ON_A_PAGE + place);
        self.make(index, "No move has that number.");
    }

    pub fn turn_page(&mut self) {
        let pages = self.listed().count().div_ceil(MOVES_ON_A_PAGE).max(1);
        self.page = (self.page + 1) % pages;
    }

    pub fn choose_next(&mut self, forwards: bool) {
        self.hand.choose_next(&self.offers, forwards);
        self.page = 0;
    }

    /// Takes back so many moves, or as many as there are.
    pub fn undo(&mut self, moves: usize) {
        self.history.truncate(1 + self.move_count().saturating_sub(moves));
        self.refresh();
    }

    /// Looks for a move that leads to the goal. Fails with the limit that stopped the search.
    pub fn hint(&mut self) -> Result<(), Limit> {
        let time = self.limits.status.timer.timeout().unwrap_or(TIME_FOR_A_HINT);
        let limits = self.limits.timed(Timer::new(clock::now, Some(time)));
        let state = self.state().clone();
        match hint(self.world, &state, &mut self.plan, &limits) {
            Outcome::Solved(best) => {
                let prospect = format!("The goal is at cost {} from here.", grouped(best.cost));
                self.suggest_first_move(&best.route, &prospect);
            }
            Outcome::Found(Found { route, .. }) => {
                let prospect = format!("It wins at cost {}, not proved best.", grouped(route.cost));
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
            self.hand.held = Some(grip);
        }
        self.hinted = Some(first.choice.clone());
        let words = offer.map_or(first.text.clone(), |offer| offer.words(self.stage));
        self.message = format!("Hint: {words} (Enter makes it). {prospect}");
    }

    /// Makes the move of a hint, or else taps the cursor's cell.
    pub fn confirm(&mut self) {
        if self.hinted.is_none() && self.hand.cursor.is_some() {
            return self.act();
        }
        let is_hinted = |offer: &Offer| self.hinted.as_ref() == Some(&offer.choice);
        self.make(self.offers.iter().position(is_hinted), "Press h for a hint first.");
    }

    pub fn toggle_warnings(&mut self) {
        self.warns = !self.warns;
        self.is_too_deep = false;
        self.refresh();
        let setting = if self.warns { "on" } else { "off" };
        self.message = format!("The notice of a lost game is {setting}.");
    }
}
