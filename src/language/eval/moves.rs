//! Whole moves: which there are, what each does, and whether the goal is met.

use smallvec::SmallVec;

use super::fault::{Fault, MAX_CHOICES};
use super::machine::{Leg, Machine};
use super::stop::{Stop, Why};
use crate::language::model::{Goal, GoalPicture, Lose, Move, Place, Scalar, State, Stmt};

impl Machine<'_, '_> {
    /// As `make`, with the steps and jumps of all pieces, as far as the move got.
    pub fn trace(&mut self, choice: &Move, state: &mut State) -> (Result<u64, Stop>, Vec<Leg>) {
        self.trail = Some(Vec::new());
        self.own_legs = usize::MAX;
        let made = self.make(choice, state);
        let mut legs = self.trail.take().unwrap_or_default();
        for leg in legs.iter_mut().skip(self.own_legs) {
            leg.is_reaction = true;
        }
        (made, legs)
    }

    /// Every move that may be tried in a state, in the order of the tie-break.
    pub fn choices(&mut self, state: &State, choices: &mut Vec<Move>) -> Result<(), Stop> {
        choices.clear();
        if state.leaving {
            choices.push(Move::Leave);
            return Ok(());
        }
        let mut allowance = MAX_CHOICES;
        (0..self.level.rules.moves.len()).try_for_each(|rule| {
            self.choose(rule, &mut SmallVec::new(), state, choices, &mut allowance)
        })
    }

    fn choose(
        &mut self,
        rule: usize,
        args: &mut SmallVec<[Scalar; 3]>,
        state: &State,
        choices: &mut Vec<Move>,
        allowance: &mut u64,
    ) -> Result<(), Stop> {
        let declared = &self.level.rules.moves[rule];
        let Some(domain) = declared.params.get(args.len()) else {
            choices.push(Move::Rule(rule, SmallVec::from_slice(args)));
            return Ok(());
        };
        self.begin(args);
        let members = match self.domain(domain, state) {
            Ok(members) => members,
            Err(stop) => return if stop.is_fault() { Err(stop) } else { Ok(()) },
        };
        *allowance = allowance
            .checked_sub(members.len())
            .ok_or(Fault::TooManyMoves.at(declared.name.span))?;
        for member in members.iter() {
            args.push(member);
            self.choose(rule, args, state, choices, allowance)?;
            args.pop();
        }
        Ok(())
    }

    /// Makes a move in place, and returns its cost. If it stops, `state` is of no further use.
    pub fn make(&mut self, choice: &Move, state: &mut State) -> Result<u64, Stop> {
        let rules = &*self.level.rules;
        let cost = match choice {
            Move::Leave => self.leave(state).map(|()| 1)?,
            Move::Rule(rule, args) => {
                let rule = &rules.moves[*rule];
                self.begin_move(args, state);
                let cost = match &rule.cost {
                    Some(expr) => {
                        let cost = self.scalar(expr, state)?.int();
                        cost.try_into().map_err(|_| Fault::NegativeCost(cost).at(expr.span))?
                    }
                    None => 1,
                };
                _ = self.block(&rule.body, state)?;
                cost
            }
        };
        self.locals.clear();
        if let Some(trail) = &self.trail {
            self.own_legs = trail.len();
        }
        for block in &rules.after {
            _ = self.block(block, state)?;
        }
        for Lose { condition, because } in &rules.lose {
            if self.holds(condition, state).map_err(Stop::into_fault)? {
                return Err(Why::Lost.at(condition.span).because(*because));
            }
        }
        Ok(cost)
    }

    /// Runs some parts of `after` blocks, by themselves.
    pub fn run(&mut self, parts: &[&[Stmt]], state: &mut State) -> Result<(), Stop> {
        self.begin_move(&[], state);
        parts.iter().try_for_each(|part| self.block(part, state).map(drop))
    }

    fn leave(&mut self, state: &mut State) -> Result<(), Stop> {
        let (dir, span) = self.level.leaving.expect("only such a level offers this move");
        let from = Place { heading: None, ..state.place(0) };
        self.begin_move(&[], state);
        let to = self.try_step(0, from, dir, state).map_err(|why| why.at(span))?;
        self.relocate(0, to, Some(dir), state);
        state.leaving = false;
        Ok(())
    }

    /// Each move that a state allows, with its cost and the state that it leads to.
    pub fn successors(&mut self, state: &State) -> Result<Vec<(Move, u64, State)>, Stop> {
        let mut choices = Vec::new();
        let mut successors = Vec::new();
        self.choices(state, &mut choices)?;
        for choice in choices {
            let mut next = state.clone();
            match self.make(&choice, &mut next) {
                Ok(cost) => successors.push((choice, cost, next)),
                Err(stop) if stop.is_fault() => return Err(stop),
                Err(_) => {}
            }
        }
        Ok(successors)
    }

    pub fn is_goal(&mut self, state: &State) -> Result<bool, Stop> {
        if state.leaving {
            return Ok(false);
        }
        self.begin(&[]);
        let player = || Scalar::Cell(state.cell(0));
        match &self.level.goal {
            Goal::Condition(condition) => self.holds(condition, state),
            Goal::Arrive(cells) if cells.ty.is_set() => self.contains(cells, player(), state),
            Goal::Arrive(cell) => self.scalar(cell, state).map(|cell| cell == player()),
            Goal::Picture(wanted) => Ok(self.shows(wanted, state)),
        }
        .map_err(Stop::into_fault)
    }

    fn shows(&self, wanted: &GoalPicture, state: &State) -> bool {
        let is_covered = |&(cell, name)| {
            let mut bodies = self.level.bodies.iter().enumerate();
            bodies.any(|(id, body)| body.name == name && self.world.covers(state, id, cell))
        };
        let has_symbol = |&(cell, symbol)| {
            self.world
                .tile(state, cell)
                .is_some_and(|here| here.tile.symbol == symbol || here.tile.holds)
        };
        wanted.pieces.iter().all(is_covered) && wanted.tiles.iter().all(has_symbol)
    }
}
