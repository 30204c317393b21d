//! The states that a series of levels has met, and what each has led to on the boards so far.

use smallvec::SmallVec;

use super::facts::BoardFacts;
use crate::base::costs::Costs;
use crate::base::processor::prefetch;
use crate::compile::task::Layout;
use crate::compile::{costs, fixed_choices, roomy_layout};
use crate::language::eval::{Inquiry, Machine, World};
use crate::language::model::{Move, Numbering, State};
use crate::search::algorithm::StateId;

/// A state may have so many rulings for each that holds, since all are gone through whenever it is
/// expanded. Beyond that, the others are dropped.
const MOST_RULINGS_PER_HOLDING: usize = 8;
/// About the memory that a state takes, apart from its words and its rulings on moves.
const BYTES_PER_STATE: usize = 144;
const RULINGS_IN_A_CACHE_LINE: usize = 64 / size_of::<MoveRuling>();

/// A packed state. Its tiles are given by how they differ from those that are drawn, so that one
/// which has not changed is packed alike on every board.
type StateWords = SmallVec<[u64; 2]>;

/// What one move does in one state, on the boards where a condition holds.
///
/// The evaluator asks its next question by the answers so far. So two rulings on one move whose
/// conditions differ have different answers to some question, and never both hold.
#[derive(Clone, Copy)]
pub(super) struct MoveRuling {
    pub condition: u32,
    /// The state that it leads to, or `REFUSED`.
    pub target: StateId,
    /// The move's place among the state's choices. If those depend on the board, all the moves of a
    /// state are one *part*, with the number 0, and are ruled on together.
    pub part: u16,
    /// A number of `MoveMemory::move_costs`.
    pub cost: u16,
}

pub(super) const REFUSED: StateId = StateId::MAX;

/// Whether a state is a goal, on the boards where a condition holds.
#[derive(Clone, Copy)]
pub(super) struct GoalRuling {
    pub condition: u32,
    pub is_goal: bool,
}

/// All that is known of one state.
#[derive(Default)]
pub(super) struct Dossier {
    pub goal: SmallVec<[GoalRuling; 2]>,
    /// A move that is refused on every board has none.
    pub rulings: Vec<MoveRuling>,
    /// How many parts have rulings. It is `None` until the state has been expanded.
    pub parts: Option<u16>,
}

/// All that is kept from level to level. They must have one setting, and no tile may turn.
pub struct MoveMemory {
    layout: Layout,
    pub(super) costs: Costs,
    /// The moves to try, if they are the same in every state and on every board.
    pub(super) choices: Option<Vec<Move>>,
    /// It is lent to the evaluator during a search.
    pub(super) inquiry: Option<Inquiry>,
    pub(super) facts: BoardFacts,
    /// The letter that each cell of the latest board is drawn with, packed as a state's tiles are.
    drawn: StateWords,
    states: Numbering<StateWords>,
    /// By state.
    pub(super) dossiers: Vec<Dossier>,
    /// How many rulings on moves the dossiers have room for.
    ruling_room: usize,
    pub(super) move_costs: Numbering<u64>,
}

impl MoveMemory {
    /// An empty memory for the setting of a `roomy_world`, whose search begins at `start`.
    pub fn new(world: &World, start: &State) -> Self {
        let area = world.level.board.topology.area();
        let mut machine = Machine::new(world);
        machine.inquiry = Some(Inquiry::new(area));
        let choices = fixed_choices(&mut machine, start);
        let are_same_on_every_board = machine.inquiry.as_ref().is_some_and(Inquiry::is_empty);
        Self {
            layout: roomy_layout(world),
            costs: costs(&world.level.rules, None),
            choices: choices.filter(|_| are_same_on_every_board),
            inquiry: machine.inquiry,
            facts: BoardFacts::new(area),
            drawn: StateWords::new(),
            states: Numbering::default(),
            dossiers: Vec::new(),
            ruling_room: 0,
            move_costs: Numbering::default(),
        }
    }

    /// Whether it can take no further level.
    pub fn is_full(&self) -> bool {
        self.facts.is_full()
    }

    /// Goes on to another level, and gives the number of the state that its search begins at.
    pub fn turn_to(&mut self, world: &World, start: &State) -> StateId {
        self.facts.conditions.reviewed = 0;
        self.facts.turn_to(&world.level.board);
        // A forced first step may have changed some tiles already.
        let mut as_drawn = start.clone();
        for (tile, slot) in as_drawn.tile_slots_mut().iter_mut().zip(&world.tiling.slots) {
            *tile = slot.start;
        }
        let packed = self.layout.packed(&as_drawn);
        self.drawn = StateWords::from_elem(0, packed.len());
        for slot in &self.layout.slots[self.layout.tiles.clone()] {
            slot.field.set(&mut self.drawn, slot.field.get(&packed));
        }
        self.number(start)
    }

    /// How many premises the latest level has made it look at again.
    pub fn reviewed_premises(&self) -> u64 {
        self.facts.conditions.reviewed
    }

    /// A number for each cell of the latest board. Two boards with the same numbers are the same.
    pub fn cell_numbers(&self) -> impl Iterator<Item = u16> {
        self.facts.cell_numbers()
    }

    pub(super) fn number(&mut self, state: &State) -> StateId {
        let mut words = StateWords::from_elem(0, self.layout.words);
        self.layout.pack(state, &mut words);
        self.toggle_drawn(&mut words);
        let number = self.states.number(words);
        if number == self.dossiers.len() {
            self.dossiers.push(Dossier::default());
        }
        number as StateId
    }

    pub(super) fn unpack(&self, id: StateId, state: &mut State) {
        let mut words = StateWords::from_slice(&self.states.items[id as usize]);
        self.toggle_drawn(&mut words);
        self.layout.unpack(&words, state);
    }

    /// Turns a state's tiles into their differences from the drawn ones, or back.
    fn toggle_drawn(&self, words: &mut [u64]) {
        for (word, drawn) in words.iter_mut().zip(&self.drawn) {
            *word ^= drawn;
        }
    }

    /// Starts to fetch a state's dossier. A search waits for memory more than for anything else.
    #[inline]
    pub(super) fn prefetch_dossier(&self, id: StateId) {
        prefetch(&self.dossiers, id as usize);
        // A dossier may lie in two lines of the cache.
        prefetch(&self.dossiers, id as usize + 1);
    }

    #[inline]
    pub(super) fn prefetch_rulings(&self, id: StateId) {
        let rulings = &self.dossiers[id as usize].rulings;
        for first in [0, RULINGS_IN_A_CACHE_LINE, 2 * RULINGS_IN_A_CACHE_LINE] {
            prefetch(rulings, first);
        }
    }

    /// Whether a state is a goal of the latest level, if that is known.
    #[inline]
    pub(super) fn is_goal(&self, id: StateId) -> Option<bool> {
        let mut rulings = self.dossiers[id as usize].goal.iter();
        Some(
            rulings
                .find(|ruling| self.facts.conditions.holds(ruling.condition))?
                .is_goal,
        )
    }

    pub(super) fn add_goal_ruling(&mut self, id: StateId, ruling: GoalRuling) {
        let rulings = &mut self.dossiers[id as usize].goal;
        rulings.truncate(MOST_RULINGS_PER_HOLDING - 1);
        rulings.insert(0, ruling);
    }

    /// Lists the parts of an expanded state that have rulings, none of which holds.
    pub(super) fn list_open_parts(&self, id: StateId, open: &mut Vec<u16>) {
        let rulings = &self.dossiers[id as usize].rulings;
        let holds = |ruling: &MoveRuling| self.facts.conditions.holds(ruling.condition);
        open.clear();
        for of_one_part in rulings.chunk_by(|a, b| a.part == b.part) {
            if !of_one_part.iter().any(holds) {
                open.push(of_one_part[0].part);
            }
        }
    }

    /// Gives a state the rulings on all its open parts, or its first ones. They must be in the
    /// order of their parts, as they are kept.
    pub(super) fn add_rulings(&mut self, id: StateId, new: &[MoveRuling]) {
        let Dossier { rulings, parts, .. } = &mut self.dossiers[id as usize];
        self.ruling_room -= rulings.capacity();
        if parts.is_none() {
            *parts = Some(new.chunk_by(|a, b| a.part == b.part).count() as u16);
            // Most moves come to have a second ruling.
            rulings.reserve_exact(2 * new.len());
        }
        let holds = |ruling: &MoveRuling| self.facts.conditions.holds(ruling.condition);
        let holding = new.len() + rulings.iter().filter(|ruling| holds(ruling)).count();
        if rulings.len() >= MOST_RULINGS_PER_HOLDING * holding {
            rulings.retain(holds);
        }
        rulings.reserve_exact(new.len());
        for &ruling in new {
            rulings.insert(rulings.partition_point(|other| other.part <= ruling.part), ruling);
        }
        self.ruling_room += rulings.capacity();
    }

    /// About the memory that it holds. The figure is the same on every machine.
    pub fn bytes(&self) -> usize {
        let state_bytes = 2 * self.layout.words * size_of::<u64>() + BYTES_PER_STATE;
        self.dossiers.len() * state_bytes
            + self.ruling_room * size_of::<MoveRuling>()
            + self.facts.bytes()
    }
}
