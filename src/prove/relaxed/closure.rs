//! Draws every conclusion from what a state has, for up to 64 states at once: each atom has a bit
//! for each of them.

use std::sync::Arc;

use super::implications::{AtomId, END, ImplicationSet};
use crate::compile::task::BitField;
use crate::prove::counts::is_anything_used_up;
use crate::prove::ground::{CoarseGrounder, Fineness, OutOfSteps, StepBudget};
use crate::prove::source::{Occasion, OfferedBound};
use crate::search::{DEAD, Estimator};

/// With a few states in a batch, about so many mentions of atoms take one unit of effort for each.
const MENTIONS_PER_EFFORT: usize = 512;

/// Gives a dead state `DEAD`, and any other 0.
struct DeadStateTest {
    /// Each slot whose values are listed, and the atom of its value 0.
    fields: Vec<(BitField, AtomId)>,
    /// The atoms of all implications, one after another.
    mentioned: Vec<AtomId>,
    /// The implications of moves and of choices.
    steps: Vec<ImplicationSpan>,
    /// Those of ends, which have many atoms and lead no further, so that they are tried only last.
    ends: Vec<ImplicationSpan>,
    /// By atom, the steps that it is given in.
    readers: Vec<Vec<ImplicationSpan>>,
    words: usize,
}

/// Where one implication lies in `DeadStateTest::mentioned`.
#[derive(Clone, Copy)]
struct ImplicationSpan {
    given: u32,
    implied: u32,
    end: u32,
}

/// What has been concluded so far.
struct Conclusions {
    /// By atom, the states in which it holds.
    lanes: Vec<u64>,
    /// The atoms that have come to hold in more states, oldest first.
    grown: Vec<AtomId>,
}

/// The test for dead states, where moves use something up. Elsewhere it seldom finds any.
pub fn dead_state_bound(
    occasion: &Occasion,
    budget: &StepBudget,
) -> Result<Option<OfferedBound>, OutOfSteps> {
    if !occasion.is_eager && !is_anything_used_up(occasion.task, occasion.samples) {
        return Ok(None);
    }
    let task = &occasion.task.task;
    let layout = &task.layout;
    let grounder = CoarseGrounder::new(occasion.task, occasion.samples, budget);
    let ends = grounder.ends()?;
    let moves = grounder.transitions(Fineness::Values)?;
    let Some(implications) = ImplicationSet::new(layout, &moves, &ends) else { return Ok(None) };

    let mut test = DeadStateTest {
        fields: Vec::new(),
        mentioned: Vec::new(),
        steps: Vec::new(),
        ends: Vec::new(),
        readers: vec![Vec::new(); implications.atoms],
        words: layout.words,
    };
    for (slot, first_atom) in layout.slots.iter().zip(&implications.first_atoms) {
        test.fields.extend(first_atom.map(|atom| (slot.field, atom)));
    }
    for implication in &implications.all {
        let given = test.mentioned.len() as u32;
        let implied = given + implication.given.len() as u32;
        let span =
            ImplicationSpan { given, implied, end: implied + implication.implied.len() as u32 };
        test.mentioned
            .extend(implication.given.iter().chain(&implication.implied));
        if implication.implied == [END] {
            test.ends.push(span);
            continue;
        }
        test.steps.push(span);
        for &atom in &implication.given {
            test.readers[atom as usize].push(span);
        }
    }
    let summary = "a test of what is still in reach".into();
    Ok(Some(OfferedBound { estimator: Arc::new(test), summary, tables: 0 }))
}

impl DeadStateTest {
    #[inline(always)]
    fn apply(&self, span: ImplicationSpan, mut lanes: u64, known: &mut Conclusions) {
        for &atom in &self.mentioned[span.given as usize..span.implied as usize] {
            lanes &= known.lanes[atom as usize];
        }
        if lanes == 0 {
            return;
        }
        for &atom in &self.mentioned[span.implied as usize..span.end as usize] {
            let holds = &mut known.lanes[atom as usize];
            if lanes & !*holds != 0 {
                *holds |= lanes;
                known.grown.push(atom);
            }
        }
    }

    /// A bit for each of up to 64 states, which is set if it may reach an end.
    fn live_lanes(&self, states: &[u64], known: &mut Conclusions) -> u64 {
        known.lanes.fill(0);
        known.grown.clear();
        let mut all_lanes = 0;
        for (lane, state) in states.chunks_exact(self.words).enumerate() {
            all_lanes |= 1 << lane;
            for (field, first_atom) in &self.fields {
                known.lanes[*first_atom as usize + field.get(state) as usize] |= 1 << lane;
            }
        }
        for &span in &self.steps {
            self.apply(span, all_lanes, known);
        }
        let mut next = 0;
        while let Some(&atom) = known.grown.get(next) {
            next += 1;
            for &span in &self.readers[atom as usize] {
                self.apply(span, all_lanes, known);
            }
        }
        for &span in &self.ends {
            self.apply(span, all_lanes, known);
        }
        known.lanes[END as usize]
    }
}

impl Estimator for DeadStateTest {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let atoms = self.readers.len();
        let mut known = Conclusions { lanes: vec![0; atoms], grown: Vec::with_capacity(atoms) };
        for batch in states.chunks(64 * self.words) {
            let live = self.live_lanes(batch, &mut known);
            let lanes = 0..batch.len() / self.words;
            estimates.extend(lanes.map(|lane| if live >> lane & 1 == 1 { 0 } else { DEAD }));
        }
    }

    fn effort(&self) -> u64 {
        self.mentioned.len().div_ceil(MENTIONS_PER_EFFORT) as u64
    }

    fn bytes(&self) -> u64 {
        (self.mentioned.len() * (size_of::<AtomId>() + size_of::<ImplicationSpan>())) as u64
    }
}
