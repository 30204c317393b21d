//! The states that a series of levels has met, and what each has led to on the boards so far.

use std::ops::Range;

use smallvec::SmallVec;

use super::facts::{BoardFacts, Premise};
use crate::base::costs::Costs;
use crate::compile::task::Layout;
use crate::compile::{costs, fixed_choices, roomy_layout};
use crate::language::eval::{Inquiry, Machine, World};
use crate::language::model::{Move, Numbering, State};
use crate::search::algorithm::StateId;

/// So many of a state's findings are tried before the evaluator is asked again. Four cells that may
/// each be a wall make this many, and to try them all takes about as long as the evaluator does.
const MOST_FINDINGS_TRIED: usize = 16;

/// A packed state. Its tiles are given by how they differ from those that are drawn, so that one
/// which has not changed is packed alike on every board.
type StateWords = SmallVec<[u64; 2]>;

/// What the evaluator has made of one state on some board.
#[derive(Clone)]
struct Finding {
    /// A run of `MoveMemory::premises`.
    premises: Range<u32>,
    /// A run of `MoveMemory::targets`. A goal has none.
    moves: Range<u32>,
    is_goal: bool,
    /// The next of this state's findings, in `MoveMemory::older`.
    older: Option<u32>,
}

/// All that is kept from level to level. They must have one setting, and no tile may turn.
pub struct MoveMemory {
    layout: Layout,
    pub(super) costs: Costs,
    /// The moves to try, if they are the same in every state and on every board.
    pub(super) choices: Option<Vec<Move>>,
    /// It is lent to the evaluator during a search.
    pub(super) inquiry: Inquiry,
    facts: BoardFacts,
    /// The letter that each cell of the latest board is drawn with, packed as a state's tiles are.
    drawn: StateWords,
    states: Numbering<StateWords>,
    /// By state, the finding that has served last. It is tried first.
    latest: Vec<Option<Finding>>,
    older: Vec<Finding>,
    premises: Vec<Premise>,
    targets: Vec<StateId>,
    /// The cost of the move to each of `targets`. It is empty if all moves cost 1.
    move_costs: Vec<u64>,
    /// Where the moves of the next finding start in `targets`.
    first_new_move: u32,
}

impl MoveMemory {
    /// An empty memory for the setting of a `roomy_world`, whose search begins at `start`.
    pub fn new(world: &World, start: &State) -> Self {
        let area = world.level.board.topology.area();
        let mut machine = Machine::new(world);
        machine.inquiry = Some(Inquiry::new(area));
        let choices = fixed_choices(&mut machine, start);
        let are_same_on_every_board = machine.inquiry.is_some_and(|inquiry| inquiry.looks == 0);
        Self {
            layout: roomy_layout(world, start),
            costs: costs(&world.level.rules, None),
            choices: choices.filter(|_| are_same_on_every_board),
            inquiry: Inquiry::new(area),
            facts: BoardFacts::new(area),
            drawn: StateWords::new(),
            states: Numbering::default(),
            latest: Vec::new(),
            older: Vec::new(),
            premises: Vec::new(),
            targets: Vec::new(),
            move_costs: Vec::new(),
            first_new_move: 0,
        }
    }

    /// Whether it can take no further level.
    pub fn is_full(&self) -> bool {
        self.facts.is_full()
    }

    /// Goes on to another level, and gives the number of the state that its search begins at.
    /// No tile may have changed in that state.
    pub fn turn_to(&mut self, world: &World, start: &State) -> StateId {
        self.facts.turn_to(&world.level.board);
        let packed = self.pack(start);
        self.drawn = StateWords::from_elem(0, packed.len());
        for slot in &self.layout.slots[self.layout.tiles.clone()] {
            slot.field.set(&mut self.drawn, slot.field.get(&packed));
        }
        self.number(packed)
    }

    /// A number for each cell of the latest board. Two boards with the same numbers are the same.
    pub fn cell_numbers(&self) -> impl Iterator<Item = u16> {
        self.facts.cell_numbers()
    }

    pub(super) fn count_states(&self) -> usize {
        self.latest.len()
    }

    fn pack(&self, state: &State) -> StateWords {
        let mut words = StateWords::from_elem(0, self.layout.words);
        self.layout.pack(state, &mut words);
        words
    }

    fn number(&mut self, mut words: StateWords) -> StateId {
        self.toggle_drawn(&mut words);
        let number = self.states.number(words);
        if number == self.latest.len() {
            self.latest.push(None);
        }
        number as StateId
    }

    pub(super) fn unpack(&self, id: StateId, state: &mut State) {
        let mut words = self.states.items[id as usize].clone();
        self.toggle_drawn(&mut words);
        self.layout.unpack(&words, state);
    }

    /// Turns a state's tiles into their differences from the drawn ones, or back.
    fn toggle_drawn(&self, words: &mut [u64]) {
        for (word, drawn) in words.iter_mut().zip(&self.drawn) {
            *word ^= drawn;
        }
    }

    /// Whether a state is a goal, if one of its findings holds on the latest board. That is then the
    /// one whose `moves` are given.
    #[inline]
    pub(super) fn recall(&mut self, id: StateId) -> Option<bool> {
        let latest = self.latest[id as usize].as_ref()?;
        if self.holds(latest) { Some(latest.is_goal) } else { self.recall_older(id) }
    }

    #[inline]
    fn holds(&self, finding: &Finding) -> bool {
        self.facts.bear_out(run(&self.premises, &finding.premises))
    }

    fn recall_older(&mut self, id: StateId) -> Option<bool> {
        let first = self.latest[id as usize].as_ref()?.older;
        let chain = std::iter::successors(first, |&place| self.older[place as usize].older);
        let place = chain
            .take(MOST_FINDINGS_TRIED)
            .find(|&place| self.holds(&self.older[place as usize]))?;

        // The two findings change places, and the chain stays as it is.
        let latest = self.latest[id as usize].as_mut()?;
        let found = &mut self.older[place as usize];
        std::mem::swap(latest, found);
        std::mem::swap(&mut latest.older, &mut found.older);
        Some(latest.is_goal)
    }

    /// The states that a state leads to by its latest finding, and the costs unless all are 1.
    #[inline]
    pub(super) fn moves(&self, id: StateId) -> (&[StateId], &[u64]) {
        let finding = self.latest[id as usize].as_ref().expect("a state is tested first");
        let costs = match self.costs {
            Costs::AllOne => &[],
            Costs::AtLeast(_) => run(&self.move_costs, &finding.moves),
        };
        (run(&self.targets, &finding.moves), costs)
    }

    /// Drops all that an unfinished finding has left.
    pub(super) fn begin_finding(&mut self, inquiry: &mut Inquiry) {
        inquiry.drain(|_, _| {});
        self.first_new_move = self.targets.len() as u32;
    }

    /// Adds a move to the finding that was begun last.
    pub(super) fn add_move(&mut self, to: &State, cost: u64) {
        let to = self.number(self.pack(to));
        self.targets.push(to);
        if self.costs != Costs::AllOne {
            self.move_costs.push(cost);
        }
    }

    /// Makes that finding a state's latest. `inquiry` has all that was asked for it.
    pub(super) fn end_finding(&mut self, id: StateId, is_goal: bool, inquiry: &mut Inquiry) {
        let first_premise = self.premises.len() as u32;
        inquiry.drain(|word, mask| self.premises.push(self.facts.premise(word, mask)));
        let latest = &mut self.latest[id as usize];
        let older = latest.take().map(|finding| {
            self.older.push(finding);
            self.older.len() as u32 - 1
        });
        *latest = Some(Finding {
            premises: first_premise..self.premises.len() as u32,
            moves: self.first_new_move..self.targets.len() as u32,
            is_goal,
            older,
        });
    }

    /// About the memory that it holds. The figure is the same on every machine.
    pub fn bytes(&self) -> usize {
        // A state's words are in a list and in a table, each time with their length.
        let state_bytes = 2 * (self.layout.words + 3) * size_of::<u64>();
        self.latest.len() * (state_bytes + size_of::<Finding>())
            + size_of_val(&self.older[..])
            + size_of_val(&self.premises[..])
            + size_of_val(&self.targets[..])
            + size_of_val(&self.move_costs[..])
            + self.facts.bytes()
    }
}

#[inline]
fn run<'i, T>(items: &'i [T], places: &Range<u32>) -> &'i [T] {
    &items[places.start as usize..places.end as usize]
}
