//! One level being played: the moves so far, and what the keys do.

use std::time::Duration;

use super::hand::{Hand, Tap};
use crate::base::diagnostic::{Diagnostic, grouped};
use crate::base::limits::{Limit, Limits, Timer};
use crate::front::clock;
use crate::language::eval::{Machine, Replay, World};
use crate::language::model::{Dir, Move, Route, State};
use crate::present::play::{Controller, Guide, Offer};
use crate::present::scene::{Scene, Stage, direction_in_words};
use crate::solve::{Outcome, Request, solve_from};

/// How many moves have a number at once.
pub const PAGE: usize = 9;
/// How long a search may take after a move, and for a hint unless `--timeout` is given.
const TIME_AFTER_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_HINT: Duration = Duration::from_secs(5);

/// A game on one level. It knows nothing of the terminal.
pub struct Session<'w> {
    pub world: &'w World<'w>,
    pub stage: &'w Stage<'w>,
    controller: Controller<'w>,
    pub guide: Guide,
    limits: &'w Limits,
    /// The start, and the state after each move.
    history: Vec<Step>,
    offers: Vec<Offer>,
    pub hand: Hand,
    pub page: usize,
    pub warns: bool,
    /// A search of this level once took too long, so only hints start another.
    is_too_deep: bool,
    hinted: Option<Move>,
    pub message: String,
    pub fault: Option<Diagnostic>,
    /// The least cost from the start, once the level is won, if it could be found.
    pub best: Option<u64>,
}

/// A state of the game, and the move that led to it.
struct Step {
    choice: Option<Move>,
    state: State,
    cost: u64,
    is_goal: bool,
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
            message: String::new(),
            fault: None,
            best: None,
        };
        session.arrive(None, world.start(), 0);
        if session.guide.needs_pointer && !session.guide.is_steered && session.hand.held.is_none() {
            session.toggle_cursor();
        }
        session
    }

    fn now(&self) -> &Step {
        &self.history[self.history.len() - 1]
    }

    pub fn state(&self) -> &State {
        &self.now().state
    }

    pub fn scene(&self) -> Scene<'w> {
        Scene::new(self.stage, self.state())
    }

    /// The number of moves, and their cost.
    pub fn score(&self) -> (usize, u64) {
        (self.history.len() - 1, self.now().cost)
    }

    pub fn has_won(&self) -> bool {
        self.now().is_goal
    }

    pub fn is_warned(&self) -> bool {
        self.warns && self.now().is_lost
    }

    pub fn route(&self) -> Route {
        let mut replay = Replay::new(self.world, self.world.start());
        for choice in self.history.iter().flat_map(|step| &step.choice) {
            _ = replay.make(choice);
        }
        replay.route
    }

    /// The legal moves that need nothing in hand, or what is there.
    pub fn listed(&self) -> impl Iterator<Item = &Offer> {
        self.hand.listed(&self.offers)
    }

    fn search(&self, from: &State, request: Request, time: Duration) -> Outcome {
        let limits = self.limits.timed(Timer::new(clock::now, Some(time)));
        solve_from(self.world, from, request, &limits).outcome
    }

    fn arrive(&mut self, choice: Option<Move>, state: State, cost: u64) {
        let is_goal = Machine::new(self.world).is_goal(&state) == Ok(true);
        let is_lost = self.history.last().is_some_and(|before| before.is_lost);
        self.history.push(Step { choice, state, cost, is_goal, is_lost });
        if is_goal {
            self.best = self.best.or_else(|| {
                self.search(&self.world.start(), Request::COST, 5 * TIME_AFTER_A_MOVE)
                    .cost()
            });
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        let (offers, fault) =
            if self.has_won() { Default::default() } else { self.controller.offers(self.state()) };
        let fault = fault.map(|stop| stop.diagnostic(self.world.level));
        self.message = fault.as_ref().map_or(String::new(), |fault| {
            format!("A move is left out for an error in the rules: {}.", fault.message)
        });
        self.offers = offers;
        self.page = 0;
        self.hinted = None;
        self.fault = self.fault.take().or(fault);
        self.hand.follow(&self.offers);
        if self.warns && !self.is_too_deep && !self.now().is_lost {
            let outcome = self.search(self.state(), Request::COST, TIME_AFTER_A_MOVE);
            let last = self.history.len() - 1;
            self.history[last].is_lost = matches!(outcome, Outcome::Unsolvable(_))
                || self.offers.iter().all(|offer| offer.outcome.is_err()) && !self.has_won();
            self.is_too_deep = matches!(outcome, Outcome::Stopped(_));
        }
    }

    fn make(&mut self, find: impl Fn(&Self) -> Option<&Offer>, otherwise: &str) {
        match find(self).map(|offer| (&offer.choice, &offer.outcome)) {
            Some((choice, Ok(made))) => self.arrive(
                Some(choice.clone()),
                made.next.clone(),
                self.now().cost.saturating_add(made.cost),
            ),
            Some((_, Err(refused))) => self.message = refused.reason.clone(),
            None if self.has_won() => {}
            None => self.message = otherwise.into(),
        }
    }

    /// Moves the cursor, if it is shown.
    pub fn go(&mut self, dir: Dir) {
        if self.hand.is_pointing(&self.offers) {
            self.hand.move_cursor(&self.scene(), dir);
            return self.foretell();
        }
        self.make(
            |this| {
                this.hand
                    .within_reach(&this.offers)
                    .find(|offer| offer.key == Some(dir))
            },
            &format!("No move goes {} from here.", direction_in_words(dir)),
        );
    }

    /// Taps the cursor's cell; without a cursor, makes the first move that has no direction.
    pub fn act(&mut self) {
        match self.hand.tap(&self.offers) {
            _ if self.hand.cursor.is_none() => self.make(
                |this| this.offers.iter().find(|offer| offer.needs_button()),
                "Every move here has a direction, or needs the cursor.",
            ),
            Tap::Hold(grip) => {
                self.hand.held =
                    Some(grip.clone()).filter(|grip| Some(grip) != self.hand.held.as_ref());
                self.page = 0;
                self.message = if self.hand.held.is_some() { "Where to?" } else { "" }.into();
            }
            _ => self.make(
                |this| {
                    if let Tap::Move(offer) = this.hand.tap(&this.offers) {
                        Some(offer)
                    } else {
                        None
                    }
                },
                "No move leads there.",
            ),
        }
    }

    pub fn toggle_cursor(&mut self) {
        self.hand.toggle_cursor(&self.scene());
        self.foretell();
    }

    /// Says what a tap on the cursor's cell would do.
    fn foretell(&mut self) {
        self.hinted = None;
        self.message = match self.hand.tap(&self.offers) {
            Tap::Move(offer) if offer.outcome.is_ok() => {
                format!("Enter: {}.", offer.words(self.stage))
            }
            Tap::Hold(_) => "Enter chooses this.".into(),
            Tap::Move(_) | Tap::Nothing => String::new(),
        };
    }

    pub fn pick(&mut self, index: usize) {
        self.make(|this| this.listed().nth(this.page * PAGE + index), "No move has that number.");
    }

    pub fn turn_page(&mut self) {
        self.page = (self.page + 1) % self.listed().count().div_ceil(PAGE).max(1);
    }

    pub fn choose_next(&mut self, forwards: bool) {
        self.hand.choose_next(&self.offers, forwards);
        self.page = 0;
    }

    pub fn undo(&mut self, moves: usize) {
        self.history.truncate(self.history.len().saturating_sub(moves).max(1));
        self.refresh();
    }

    /// Fails with the limit that stopped its search.
    pub fn hint(&mut self) -> Result<(), Limit> {
        let time = self.limits.status.timer.timeout().unwrap_or(TIME_FOR_A_HINT);
        self.message = match self.search(self.state(), Request::ROUTE, time) {
            Outcome::Solved(solution) => {
                self.message.clear();
                let Some(first) = solution.route.moves().next() else { return Ok(()) };
                let offer = self.offers.iter().find(|offer| offer.choice == first.choice);
                self.hand.held = offer
                    .and_then(|offer| offer.gesture.grip.clone())
                    .or(self.hand.held.take());
                self.hinted = Some(first.choice.clone());
                format!(
                    "Hint: {} (Enter makes it). The goal is at cost {} from here.",
                    offer.map_or(first.text.clone(), |offer| offer.words(self.stage)),
                    grouped(solution.cost)
                )
            }
            Outcome::Unsolvable(_) => "No hint: the goal cannot be reached from here.".into(),
            Outcome::Stopped(stopped) => {
                self.message = format!("No hint: {stopped}.");
                return Err(stopped.limit);
            }
            Outcome::Error(error) => format!(
                "No hint, for an error in the rules: {}.",
                self.fault.insert(*error).message
            ),
        };
        Ok(())
    }

    /// Makes the move of a hint, or else taps the cursor's cell.
    pub fn confirm(&mut self) {
        if self.hinted.is_none() && self.hand.cursor.is_some() {
            return self.act();
        }
        self.make(
            |this| {
                this.offers
                    .iter()
                    .find(|offer| this.hinted.as_ref() == Some(&offer.choice))
            },
            "Press h for a hint first.",
        );
    }

    pub fn toggle_warnings(&mut self) {
        self.warns = !self.warns;
        self.is_too_deep = false;
        self.refresh();
        self.message =
            format!("The notice of a lost game is {}.", if self.warns { "on" } else { "off" });
    }
}
