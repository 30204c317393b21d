//! Gives the moves of a state from memory, and has the evaluator rule on those that it lacks.

use super::memory::{GoalRuling, MoveMemory, MoveRuling, REFUSED};
use crate::base::costs::Costs;
use crate::base::limits::{Limit, Limits};
use crate::language::eval::{Inquiry, Machine, Stop, Why, World};
use crate::language::model::{Move, State};
use crate::search::algorithm::{BatchMoves, StateId, Worker};

/// What a search has needed of the evaluator.
#[derive(Clone, Copy, Default)]
pub struct Toil {
    /// How many moves, rounds and looks at a cell it has taken.
    pub steps: u64,
    /// How many states it has expanded for the first time, and how many of the steps that took.
    pub new_states: u64,
    pub steps_for_new_states: u64,
    /// Whether it has stopped the search as if at the state limit, since the rules have an error
    /// somewhere, or it has done as much as it may. That proves nothing.
    pub has_given_up: bool,
}

/// Where a search begins, and how much it may ask of the evaluator.
pub struct Outset {
    pub state: State,
    /// What `MoveMemory::turn_to` has given for that state.
    pub id: StateId,
    /// It gives up once `Toil::steps` is past this, or the memory holds more than `most_bytes`.
    pub most_steps: u64,
    pub most_bytes: usize,
}

/// The memory, with the evaluator that fills it, and the moves of the latest batch.
pub struct Recaller<'r> {
    pub(super) memory: &'r mut MoveMemory,
    machine: Machine<'r, 'r>,
    toil: &'r mut Toil,
    most_steps: u64,
    most_bytes: usize,
    /// The state that the evaluator works on, and the copy of it on which a move is made.
    state: State,
    next: State,
    choices: Vec<Move>,
    open_parts: Vec<u16>,
    new_rulings: Vec<MoveRuling>,
    /// The batch has so many moves. The lists that follow are longer, so that a move can be written
    /// before it is known whether it counts.
    pub(super) move_count: usize,
    lanes: Vec<u8>,
    targets: Vec<StateId>,
    costs: Vec<u64>,
}

/// Why the evaluator has given no ruling.
enum NoRuling {
    Stopped(Stop),
    /// A number does not fit in a `MoveRuling`.
    TooMany,
}

impl From<Stop> for NoRuling {
    fn from(stop: Stop) -> Self {
        NoRuling::Stopped(stop)
    }
}

impl<'r> Recaller<'r> {
    pub(super) fn new(
        world: &'r World<'r>,
        memory: &'r mut MoveMemory,
        outset: Outset,
        toil: &'r mut Toil,
        limits: &'r Limits,
    ) -> Self {
        Self {
            memory,
            machine: Machine::within(world, limits),
            toil,
            most_steps: outset.most_steps,
            most_bytes: outset.most_bytes,
            state: outset.state,
            next: State::default(),
            choices: Vec::new(),
            open_parts: Vec::new(),
            new_rulings: Vec::new(),
            move_count: 0,
            lanes: Vec::new(),
            targets: Vec::new(),
            costs: Vec::new(),
        }
    }

    /// Adds the moves of a state to the batch, if all its parts have a ruling that holds. Says whether
    /// they have.
    #[inline]
    pub(super) fn recall_moves(&mut self, id: StateId, lane: u8) -> bool {
        let dossier = &self.memory.dossiers[id as usize];
        let Some(parts) = dossier.parts else { return false };
        let most_moves = self.move_count + dossier.rulings.len();
        if self.targets.len() < most_moves {
            let room = 2 * most_moves.max(u64::BITS as usize);
            self.lanes.resize(room, 0);
            self.targets.resize(room, 0);
            self.costs.resize(room, 1);
        }

        // No branch depends on a ruling, since it could not be guessed.
        let conditions = &self.memory.facts.conditions;
        let has_costs = self.memory.costs != Costs::AllOne;
        let lanes = &mut self.lanes[..most_moves];
        let targets = &mut self.targets[..most_moves];
        let mut count = self.move_count;
        let mut holding = 0;
        for ruling in &dossier.rulings {
            let holds = conditions.holds(ruling.condition);
            targets[count] = ruling.target;
            lanes[count] = lane;
            if has_costs {
                self.costs[count] = self.memory.move_costs.items[usize::from(ruling.cost)];
            }
            holding += usize::from(holds);
            count += usize::from(holds & (ruling.target != REFUSED));
        }
        let is_complete = holding >= parts.into();
        if is_complete {
            self.move_count = count;
        }
        is_complete
    }

    /// Has the evaluator say whether a state is a goal.
    #[inline(never)]
    pub(super) fn rule_on_goal(&mut self, id: StateId) -> Result<bool, Limit> {
        self.consult(id, |this| {
            let is_goal = this.machine.is_goal(&this.state)?;
            this.toil.steps += 1 + this.machine.rounds();
            let condition = this.end_inquiry();
            this.memory.add_goal_ruling(id, GoalRuling { condition, is_goal });
            Ok(is_goal)
        })
    }

    /// Has the evaluator rule on the parts of a state that have no ruling that holds.
    #[inline(never)]
    pub(super) fn rule_on_moves(&mut self, id: StateId) -> Result<(), Limit> {
        let is_new = self.memory.dossiers[id as usize].parts.is_none();
        let earlier_steps = self.toil.steps;
        self.new_rulings.clear();
        self.consult(id, |this| {
            let fixed = this.memory.choices.take();
            let mut listed = std::mem::take(&mut this.choices);
            let ruled = match &fixed {
                Some(fixed) => this.rule_on_each(id, fixed),
                None => this.list_and_rule(id, &mut listed),
            };
            this.memory.choices = fixed;
            this.choices = listed;
            ruled
        })?;
        self.memory.add_rulings(id, &self.new_rulings);
        if is_new {
            self.toil.new_states += 1;
            self.toil.steps_for_new_states += self.toil.steps - earlier_steps;
        }
        Ok(())
    }

    /// Does some work with the evaluator on a state, unless it has done as much as it may.
    fn consult<T>(
        &mut self,
        id: StateId,
        work: impl FnOnce(&mut Self) -> Result<T, NoRuling>,
    ) -> Result<T, Limit> {
        if self.toil.steps > self.most_steps || self.memory.bytes() > self.most_bytes {
            return Err(self.give_up());
        }
        self.memory.unpack(id, &mut self.state);
        self.machine.inquiry = self.memory.inquiry.take();
        // Work that has failed may have left some questions.
        self.inquiry().drain(|_, _| {});
        let result = work(self);
        self.toil.steps += std::mem::take(&mut self.inquiry().looks);
        self.memory.inquiry = self.machine.inquiry.take();
        result.map_err(|why| match why {
            NoRuling::Stopped(Stop { why: Why::Limit(limit), .. }) => limit,
            NoRuling::Stopped(_) | NoRuling::TooMany => self.give_up(),
        })
    }

    fn give_up(&mut self) -> Limit {
        self.toil.has_given_up = true;
        Limit::States
    }

    fn inquiry(&mut self) -> &mut Inquiry {
        self.machine.inquiry.as_mut().expect("it has been lent")
    }

    /// The condition of all that has been asked since the last one.
    fn end_inquiry(&mut self) -> u32 {
        let inquiry = self.machine.inquiry.as_mut().expect("it has been lent");
        self.memory.facts.condition_of(inquiry)
    }

    fn list_and_rule(&mut self, id: StateId, choices: &mut Vec<Move>) -> Result<(), NoRuling> {
        self.machine.choices(&self.state, choices)?;
        self.toil.steps += choices.len() as u64;
        if self.inquiry().is_empty() {
            self.rule_on_each(id, choices)
        } else {
            self.rule_on_all(choices)
        }
    }

    /// Rules on moves one by one. The state must have these choices on every board.
    fn rule_on_each(&mut self, id: StateId, choices: &[Move]) -> Result<(), NoRuling> {
        let count = u16::try_from(choices.len()).map_err(|_| NoRuling::TooMany)?;
        if self.memory.dossiers[id as usize].parts.is_some() {
            self.memory.list_open_parts(id, &mut self.open_parts);
        } else {
            self.open_parts.clear();
            self.open_parts.extend(0..count);
        }
        for place in 0..self.open_parts.len() {
            let part = self.open_parts[place];
            let ruling = self.make(&choices[usize::from(part)])?;
            if ruling.target != REFUSED || !self.inquiry().is_empty() {
                let condition = self.end_inquiry();
                self.new_rulings.push(MoveRuling { condition, part, ..ruling });
            }
        }
        Ok(())
    }

    /// Rules on all the moves of a state as one part.
    fn rule_on_all(&mut self, choices: &[Move]) -> Result<(), NoRuling> {
        for choice in choices {
            let ruling = self.make(choice)?;
            if ruling.target != REFUSED {
                self.new_rulings.push(ruling);
            }
        }
        if self.new_rulings.is_empty() {
            let refusal = self.ruling(REFUSED, 0)?;
            self.new_rulings.push(refusal);
        }
        let condition = self.end_inquiry();
        for ruling in &mut self.new_rulings {
            ruling.condition = condition;
        }
        Ok(())
    }

    /// What a move does, as a ruling that still needs its condition and its part.
    fn make(&mut self, choice: &Move) -> Result<MoveRuling, NoRuling> {
        self.next.clone_from(&self.state);
        let made = self.machine.make(choice, &mut self.next);
        self.toil.steps += 1 + self.machine.rounds();
        match made {
            Ok(cost) => {
                let target = self.memory.number(&self.next);
                self.ruling(target, cost)
            }
            Err(stop) if stop.is_refusal() => self.ruling(REFUSED, 0),
            Err(stop) => Err(stop.into()),
        }
    }

    fn ruling(&mut self, target: StateId, cost: u64) -> Result<MoveRuling, NoRuling> {
        let cost = match self.memory.costs {
            Costs::AllOne => 0,
            Costs::AtLeast(_) => self.memory.move_costs.number(cost),
        };
        let cost = cost.try_into().map_err(|_| NoRuling::TooMany)?;
        Ok(MoveRuling { condition: 0, target, part: 0, cost })
    }
}

impl Worker for Recaller<'_> {
    #[inline]
    fn moves(&self) -> BatchMoves<'_> {
        let count = self.move_count;
        BatchMoves {
            from_lane: &self.lanes[..count],
            to: &self.targets[..count],
            cost: &self.costs[..count],
        }
    }
}
