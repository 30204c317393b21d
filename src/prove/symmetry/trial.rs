//! Tries a renaming on a few states. That refutes most wrong guesses at once, and shows which
//! operators a right one may map onto each other. It proves nothing.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::renaming::Renaming;
use super::simulator::Simulator;
use crate::compile::task::{ExplicitOperator, FactoredTask, SlotId};

/// So many partners are suggested for one operator. Each that is wrong costs a failed proof.
const MOST_PARTNERS: usize = 12;

/// A guess is first tried on only so many samples, since a wrong one nearly always fails at once.
const FIRST_SAMPLES: usize = 6;
/// So many ops are simulated in the time of one step of the checker.
const OPS_PER_STEP: u64 = 8;

pub struct Trials {
    task: Arc<FactoredTask>,
    simulator: Simulator,
    samples: Vec<TrialSample>,
}

struct TrialSample {
    state: Vec<u64>,
    moves: Vec<TrialMove>,
}

struct TrialMove {
    operator: usize,
    cost: i64,
    successor: Vec<u64>,
}

/// For each operator, a hash of what it has done in the states so far.
struct Fingerprints {
    /// In the samples, with each successor renamed.
    original: Vec<u64>,
    /// In the samples' images.
    image: Vec<u64>,
}

impl Trials {
    pub fn new(task: Arc<FactoredTask>, samples: &[u64]) -> Self {
        let width = task.task.layout.words;
        let mut trials =
            Self { simulator: Simulator::new(task.clone()), task, samples: Vec::new() };
        for state in samples.chunks_exact(width) {
            let moves = trials.moves_of(state);
            trials.samples.push(TrialSample { state: state.to_vec(), moves });
        }
        trials
    }

    /// The work that it has done since this was last asked.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.simulator.steps) / OPS_PER_STEP
    }

    /// Whether the images of a few samples have the images of their successors.
    pub fn passes(&mut self, renaming: &Renaming) -> bool {
        self.fingerprints(renaming, self.samples.len().div_ceil(FIRST_SAMPLES))
            .is_some()
    }

    /// For each operator, those that have done in the images what it has done in the samples.
    pub fn partners(&mut self, renaming: &Renaming) -> Vec<Vec<usize>> {
        let Some(Fingerprints { original, image }) = self.fingerprints(renaming, 1) else {
            return Vec::new();
        };
        // Many operators are allowed in no sample, and only the slots that they write tell them apart.
        let operators = &self.task.task.operators;
        let mut by_deeds: HashMap<u64, Vec<usize>> = HashMap::default();
        let mut by_writes: HashMap<(u64, Vec<SlotId>), Vec<usize>> = HashMap::default();
        for (index, operator) in operators.iter().enumerate() {
            by_deeds.entry(image[index]).or_default().push(index);
            let writes = written_slots(operator, |slot| slot);
            by_writes.entry((image[index], writes)).or_default().push(index);
        }
        let partners_of = |(operator, &deeds): (&ExplicitOperator, &u64)| {
            let writes = written_slots(operator, |slot| renaming.slots[slot]);
            let alike = by_writes.get(&(deeds, writes)).or(by_deeds.get(&deeds));
            alike.into_iter().flatten().copied().take(MOST_PARTNERS).collect()
        };
        operators.iter().zip(&original).map(partners_of).collect()
    }

    /// It takes one in `spacing` of the samples. `None` if one of those refutes the renaming.
    fn fingerprints(&mut self, renaming: &Renaming, spacing: usize) -> Option<Fingerprints> {
        let layout = self.task.task.layout.clone();
        let mut original = vec![0; self.task.task.operators.len()];
        let mut image = original.clone();
        for sample in (0..self.samples.len()).step_by(spacing.max(1)) {
            let hash =
                |cost, successor: &[u64]| FixedState::default().hash_one((sample, cost, successor));
            // Equal hashes on the two sides cancel out.
            let mut balance: u64 = 0;
            for made in self.moves_of(&renaming.image(&layout, &self.samples[sample].state)) {
                let deed = hash(made.cost, &made.successor);
                image[made.operator] ^= deed;
                balance = balance.wrapping_add(deed);
            }
            for made in &self.samples[sample].moves {
                let deed = hash(made.cost, &renaming.image(&layout, &made.successor));
                original[made.operator] ^= deed;
                balance = balance.wrapping_sub(deed);
            }
            if balance != 0 {
                return None;
            }
        }
        Some(Fingerprints { original, image })
    }

    fn moves_of(&mut self, state: &[u64]) -> Vec<TrialMove> {
        let task = &self.task.task;
        let simulator = &mut self.simulator;
        simulator.enter(state);
        let mut moves = Vec::new();
        for (index, operator) in task.operators.iter().enumerate() {
            if !simulator.holds(operator.when) {
                continue;
            }
            let mut successor = state.to_vec();
            for &(slot, value) in &operator.effects {
                let field = task.layout.slots[slot].field;
                field.set(&mut successor, simulator.value(value) as u64 & field.mask);
            }
            moves.push(TrialMove {
                operator: index,
                cost: simulator.value(operator.cost),
                successor,
            });
        }
        moves
    }
}

fn written_slots(operator: &ExplicitOperator, renamed: impl Fn(SlotId) -> SlotId) -> Vec<SlotId> {
    let mut slots: Vec<SlotId> = operator.effects.iter().map(|&(slot, _)| renamed(slot)).collect();
    slots.sort_unstable();
    slots
}
