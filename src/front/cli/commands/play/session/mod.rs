//! One level being played: the moves so far, and what the keys do.

mod hints;

use std::time::Duration;

use super::hand::Hand;
use super::tap::Tap;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{Limits, Timer};
use crate::front::clock;
use crate::language::eval::{Machine, Replay, World};
use crate::language::model::{Dir, Move, Route, State};
use crate::present::play::{Controller, Offer, Offers, PlayerGuide, joined};
use crate::present::scene::{Scene, Stage, direction_in_words};
use crate::solve::{Outcome, Request, solve_from};
use crate::tools::hints::HintPlan;

/// How many moves have a number at once: one for each digit but 0.
pub const MOVES_ON_A_PAGE: usize = 9;
/// For the search that tells whether the game is lost. The player waits for it after each move.
const TIME_AFTER_A_MOVE: Duration = Duration::from_millis(200);
/// For the search that tells a winner the best cost, which is waited for only once.
const TIME_AFTER_A_WIN: Duration = Duration::from_secs(1);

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
    /// Whether the latest move was made by an arrow key, so that the next may lengthen it.
    was_steered: bool,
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
            was_steered: false,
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
        self.was_steered = false;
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
            self.steer(dir);
        }
    }

    fn steer(&mut self, dir: Dir) {
        let mut index = self.hand.steer(&self.offers, dir);
        let is_legal = index.is_some_and(|index| self.offers[index].outcome.is_ok());
        if let Some(second) = index
            && is_legal
            && self.was_steered
        {
            index = self.step_back_to_join(second).or(index);
        }
        self.make(index, &format!("No move goes {} from here.", direction_in_words(dir)));
        self.was_steered |= is_legal;
    }

    /// If one move does the same as the latest and then this offer, it takes the latest back, and
    /// gives the index of that one.
    fn step_back_to_join(&mut self, second: usize) -> Option<usize> {
        let [.., before, now] = &self.history[..] else { return None };
        let earlier = self.controller.offers(&before.state).all;
        let whole = joined(&earlier, now.choice.as_ref()?, &self.offers[second])?;
        self.history.pop();
        self.offers = earlier;
        Some(whole)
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
                let grip = grip.clone();
                self.hand.take(grip);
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

    pub fn toggle_warnings(&mut self) {
        self.warns = !self.warns;
        self.is_too_deep = false;
        self.refresh();
        let setting = if self.warns { "on" } else { "off" };
        self.message = format!("The notice of a lost game is {setting}.");
    }
}
