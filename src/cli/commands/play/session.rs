//! One level being played: the moves so far, and what the keys do.

use std::time::Duration;

use crate::analysis::{Control, controls};
use crate::clock;
use crate::diagnostic::{Diagnostic, grouped};
use crate::eval::{Machine, Replay, World};
use crate::limits::{Limit, Limits, Timer};
use crate::model::{BodyId, Dir, Move, Route, State};
use crate::solve::{Outcome, Request, solve_from};

/// How many moves have a number at once.
pub const PAGE: usize = 9;
/// How long a search may take after a move, and for a hint unless `--timeout` is given.
const TIME_AFTER_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_HINT: Duration = Duration::from_secs(5);

/// A game on one level. It knows nothing of the terminal.
pub struct Session<'w> {
    pub world: &'w World<'w>,
    limits: &'w Limits,
    /// The start, and the state after each move.
    history: Vec<Step>,
    controls: Vec<Control>,
    pub chosen: Option<BodyId>,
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
    pub fn new(world: &'w World<'w>, limits: &'w Limits, warns: bool) -> Self {
        let mut session = Self {
            world,
            limits,
            history: Vec::new(),
            controls: Vec::new(),
            chosen: None,
            page: 0,
            warns,
            is_too_deep: false,
            hinted: None,
            message: String::new(),
            fault: None,
            best: None,
        };
        session.arrive(None, world.start(), 0);
        session
    }

    fn now(&self) -> &Step {
        &self.history[self.history.len() - 1]
    }

    pub fn state(&self) -> &State {
        &self.now().state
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
        self.history
            .iter()
            .flat_map(|step| &step.choice)
            .for_each(|choice| _ = replay.make(choice));
        replay.route
    }

    /// The legal moves that need no piece, or the chosen one.
    pub fn offered(&self) -> impl Iterator<Item = &Control> {
        self.controls
            .iter()
            .filter(|control| control.piece.is_none() || control.piece == self.chosen)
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
                self.search(&self.world.start(), Request::COST, 5 * TIME_AFTER_A_MOVE).cost()
            });
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        let (legal, fault) = if self.has_won() {
            Default::default()
        } else {
            controls(&mut Machine::new(self.world), self.state())
        };
        let fault = fault.map(|stop| stop.diagnostic(self.world.level));
        self.message = fault.as_ref().map_or(String::new(), |fault| {
            format!("A move is left out for an error in the rules: {}.", fault.message)
        });
        (self.controls, self.page, self.hinted, self.fault) =
            (legal, 0, None, self.fault.take().or(fault));
        if !self
            .controls
            .iter()
            .any(|control| control.piece.is_some() && control.piece == self.chosen)
        {
            self.chosen = self.controls.iter().find_map(|control| control.piece);
        }
        if self.warns && !self.is_too_deep && !self.now().is_lost {
            let (outcome, last) = (
                self.search(self.state(), Request::COST, TIME_AFTER_A_MOVE),
                self.history.len() - 1,
            );
            self.history[last].is_lost = matches!(outcome, Outcome::Unsolvable(_))
                || self.controls.is_empty() && !self.has_won();
            self.is_too_deep = matches!(outcome, Outcome::Stopped(_));
        }
    }

    fn make(&mut self, find: impl Fn(&Self) -> Option<&Control>, otherwise: &str) {
        match find(self).map(|control| (control.choice.clone(), control.next.clone(), control.cost))
        {
            Some((choice, next, cost)) => {
                self.arrive(Some(choice), next, self.now().cost.saturating_add(cost))
            }
            None if self.has_won() => {}
            None => self.message = otherwise.into(),
        }
    }

    pub fn go(&mut self, dir: Dir) {
        let goes = |control: &&Control| control.dir == Some(dir);
        self.make(
            |this| this.offered().filter(goes).min_by_key(|control| control.length),
            &format!("No move goes {dir} from here."),
        );
    }

    /// Makes the first move that has no direction.
    pub fn act(&mut self) {
        self.make(
            |this| this.offered().find(|control| control.dir.is_none()),
            "Every move here has a direction.",
        );
    }

    pub fn pick(&mut self, index: usize) {
        self.make(|this| this.offered().nth(this.page * PAGE + index), "No move has that number.");
    }

    pub fn turn_page(&mut self) {
        self.page = (self.page + 1) % self.offered().count().div_ceil(PAGE).max(1);
    }

    pub fn choose_next(&mut self, forwards: bool) {
        let mut pieces: Vec<BodyId> =
            self.controls.iter().filter_map(|control| control.piece).collect();
        pieces.sort_by_key(|&piece| (self.state().cell(piece), piece));
        pieces.dedup();
        if let Some(at) = pieces.iter().position(|&piece| Some(piece) == self.chosen) {
            (self.chosen, self.page) = (
                Some(pieces[(at + if forwards { 1 } else { pieces.len() - 1 }) % pieces.len()]),
                0,
            );
        }
    }

    pub fn undo(&mut self, moves: usize) {
        self.history.truncate(self.history.len().saturating_sub(moves).max(1));
        self.refresh();
    }

    /// Fails with the limit that stopped its search.
    pub fn hint(&mut self) -> Result<(), Limit> {
        let time = self.limits.watch.timer.timeout().unwrap_or(TIME_FOR_A_HINT);
        self.message = match self.search(self.state(), Request::ROUTE, time) {
            Outcome::Solved(solution) => {
                self.message.clear();
                let Some(first) = solution.route.moves().next() else { return Ok(()) };
                let control = self.controls.iter().find(|control| control.choice == first.choice);
                (self.chosen, self.hinted) = (
                    control.and_then(|control| control.piece).or(self.chosen),
                    Some(first.choice.clone()),
                );
                format!(
                    "Hint: {} (Enter makes it). The goal is at cost {} from here.",
                    first.text,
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

    pub fn take_hint(&mut self) {
        self.make(
            |this| {
                this.controls.iter().find(|control| this.hinted.as_ref() == Some(&control.choice))
            },
            "Press h for a hint first.",
        );
    }

    pub fn toggle_warnings(&mut self) {
        (self.warns, self.is_too_deep) = (!self.warns, false);
        self.refresh();
        self.message =
            format!("The notice of a lost game is {}.", if self.warns { "on" } else { "off" });
    }
}
