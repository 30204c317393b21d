//! Whole moves: which there are, what each does, and whether the goal is met.

use smallvec::SmallVec;

use super::fault::{Fault, MAX_CHOICES};
use super::leg::Leg;
use super::machine::Machine;
use super::record::MoveEvent;
use super::stop::{Stop, Why};
use crate::language::model::{Cell, ForcedStep, Goal, Lose, Move, Place, Scalar, State, Stmt};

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
        for rule in 0..self.level.rules.moves.len() {
            self.choose(rule, &mut SmallVec::new(), state, choices, &mut allowance)?;
        }
        Ok(())
    }

    /// Adds each move of a rule whose arguments begin with `args`. `allowance` is how many more
    /// values the parameters of this state may take in all.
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
            // A domain that refuses offers no moves.
            Err(stop) if stop.is_refusal() => return Ok(()),
            Err(stop) => return Err(stop),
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
            Move::Leave => {
                self.leave(state)?;
                self.note_changes(state);
                1
            }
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
        // `after` and `lose` do not see the move's parameters.
        self.locals.clear();
        if let Some(trail) = &self.trail {
            self.own_legs = trail.len();
        }
        for block in &rules.after {
            self.note_event(|| MoveEvent::Reaction);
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
        for part in parts {
            _ = self.block(part, state)?;
        }
        Ok(())
    }

    /// Makes the player's forced first step, which no turn list binds.
    fn leave(&mut self, state: &mut State) -> Result<(), Stop> {
        let ForcedStep { dir, span } =
            self.level.leaving.expect("only such a level offers this move");
        let from = Place { heading: None, ..state.place(0) };
        self.begin_move(&[], state);
        self.try_step(0, from, dir, state).map_err(|why| why.at(span))?;
        self.pass_gates(&[0], dir, span, state)?;
        self.relocate(0, self.after_step(state.place(0), dir), Some(dir), state);
        state.leaving = false;
        Ok(())
    }

    /// Whether a state meets the goal. Anything that would refuse a move is an error here.
    pub fn is_goal(&mut self, state: &State) -> Result<bool, Stop> {
        if state.leaving {
            return Ok(false);
        }
        self.begin(&[]);
        if self.inquiry.is_some() {
            self.note_picture();
        }
        let player = || Scalar::Cell(state.cell(0));
        let is_met = match &self.level.goal {
            Goal::Condition(condition) => self.holds(condition, state),
            Goal::Arrive(cells) if cells.ty.is_set() => self.contains(cells, player(), state),
            Goal::Arrive(cell) => self.scalar(cell, state).map(|cell| cell == player()),
            Goal::Picture(wanted) => Ok(self.world.shows(state, wanted, Cell::default())),
            Goal::Pattern(pattern) => Ok(self.world.find_pattern(state, pattern).is_some()),
        };
        is_met.map_err(Stop::into_fault)
    }
}
