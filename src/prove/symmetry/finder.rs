//! Takes guesses through ever dearer tests, so that a level with no symmetry pays only for the first.

use std::cmp::Reverse;
use std::sync::Arc;

use super::checker::{Interrupted, with_cofactors};
use super::examiner::Examiner;
use super::family::SymmetryFamily;
use super::group::SymmetryGroup;
use super::guess::{likely_families, likely_reflections};
use super::renaming::{Renaming, sort_pieces};
use super::selection::{GroupSelector, ProvedSymmetries};
use super::trial::Trials;
use crate::base::limits::Limit;
use crate::compile::FactoredSlots;
use crate::compile::task::{FactoredTask, Layout, Op, needed_by};
use crate::search::algorithm::SearchBudget;

/// Guesses are tried on so many states. With fewer, more operators would be allowed in none.
const SAMPLES_TRIED: usize = 24;
/// A guess is promising if it maps one in so many samples onto another state that has been seen.
const SAMPLES_PER_TWIN: usize = 6;
/// The steps that the search earns for trials with each unit of work. They take a few times as long
/// as it did, but are spent only on a level that has shown twins.
const STEPS_PER_WORK: u64 = 4;
/// Each op of the circuit adds so many, which take a few times as long as its translation did.
const STEPS_PER_OP: u64 = 32;
/// A proof may take so many times as much, since a saving has by then been forecast.
const PROOF_FACTOR: u64 = 8;
/// After so many looks that ran out of steps, the proof is taken to be beyond the checker.
const MOST_OVERRUNS: u32 = 3;
/// Only so many families are judged, the largest, since each takes a key for every state.
const MOST_FAMILIES_JUDGED: usize = 4;
/// Once they have been judged to save too little, they are judged again only when the work has grown
/// by this factor. Judging takes about as long as the search had by the first time.
const GROWTH_BETWEEN_JUDGEMENTS: u64 = 64;
/// For tests: enough steps for their levels.
const EAGER_STEPS: u64 = 1 << 22;

/// What a paused search has seen.
pub trait SeenStates {
    /// What it has cost, in tenths of a microsecond.
    fn work(&self) -> u64;

    /// Packed states that it has reached lately.
    fn samples(&self) -> Vec<u64>;

    fn contains(&self, state: &[u64]) -> bool;

    /// All of them, packed, or as many as there is room for.
    fn all(&self) -> Vec<u64>;
}

/// Makes the task on which symmetries are proved. `None` if the search has not yet paid for it.
pub type TaskSupply<'t> = &'t mut dyn FnMut() -> Option<FactoredTask>;

/// Looks for the symmetries of one level.
pub struct SymmetryFinder {
    layout: Arc<Layout>,
    /// For tests: every symmetry that can be proved is used.
    is_eager: bool,
    task: Option<Arc<FactoredTask>>,
    /// The guesses that have not been refuted.
    families: Vec<SymmetryFamily>,
    images: Vec<Renaming>,
    /// Whether those have passed their trials.
    are_tried: bool,
    /// How many looks have run out of steps.
    overruns: u32,
    last_judgement: Option<PoorJudgement>,
    proved_families: Vec<SymmetryFamily>,
    proved_images: Vec<Renaming>,
}

/// A look at which the best group was likely to save too little.
#[derive(Clone, Copy)]
struct PoorJudgement {
    likely_saving: f64,
    work: u64,
}

impl SymmetryFinder {
    pub fn new(slots: FactoredSlots, is_eager: bool) -> Self {
        let FactoredSlots { layout, meanings } = slots;
        Self {
            families: likely_families(&layout, &meanings),
            images: likely_reflections(&layout, &meanings),
            layout,
            is_eager,
            task: None,
            are_tried: false,
            overruns: 0,
            last_judgement: None,
            proved_families: Vec::new(),
            proved_images: Vec::new(),
        }
    }

    /// Whether it has no guess left that it could prove.
    pub fn is_spent(&self) -> bool {
        self.families.is_empty() && self.images.is_empty() || self.overruns == MOST_OVERRUNS
    }

    /// Proved symmetries that are likely to divide the states of the search by `least_saving` or more.
    pub fn find(
        &mut self,
        seen: &impl SeenStates,
        supply: TaskSupply,
        least_saving: f64,
        budget: &mut SearchBudget,
    ) -> Result<Option<ProvedSymmetries>, Limit> {
        if let Some(last) = self.last_judgement
            && last.likely_saving < least_saving
            && seen.work() / GROWTH_BETWEEN_JUDGEMENTS < last.work
        {
            return Ok(None);
        }
        let samples = self.few_of(&seen.samples());
        if !self.is_eager && self.most_saving(seen, &samples) < least_saving {
            return Ok(None);
        }
        if self.task.is_none()
            && let Some(task) = supply()
        {
            self.accept(task);
        }
        let Some(task) = self.task.clone() else { return Ok(None) };
        let mut trials = Trials::new(task.clone(), &samples);
        match self.find_on(&task, &mut trials, seen, least_saving, budget) {
            Ok(found) => Ok(found),
            Err(Interrupted::Unaffordable) => {
                self.overruns += 1;
                Ok(None)
            }
            Err(Interrupted::Limit(limit)) => Err(limit),
        }
    }

    fn accept(&mut self, factored: FactoredTask) {
        if has_flood(&factored) {
            self.families.clear();
            self.images.clear();
            return;
        }
        self.task =
            Some(Arc::new(FactoredTask { task: with_cofactors(factored.task), ..factored }));
    }

    fn few_of(&self, states: &[u64]) -> Vec<u64> {
        let states = states.chunks_exact(self.layout.words);
        let spacing = states.len().div_ceil(SAMPLES_TRIED).max(1);
        states.step_by(spacing).flatten().copied().collect()
    }

    /// The most that the promising guesses could save. This needs no task, but it too waits until
    /// the search has paid for it.
    fn most_saving(&self, seen: &impl SeenStates, samples: &[u64]) -> f64 {
        let layout = &self.layout;
        let members: usize = self.families.iter().map(|family| family.members.len()).sum();
        let tests = (members + self.images.len()) * SAMPLES_TRIED;
        // To rename a slot takes about a fiftieth of a unit of work, so this is that share of it.
        if tests as u64 * layout.slots.len() as u64 > seen.work() {
            return 1.0;
        }

        let samples = || samples.chunks_exact(layout.words);
        let is_promising = |renaming: &Renaming| {
            let has_twin = |&sample: &&[u64]| {
                let mut image = renaming.image(layout, sample);
                sort_pieces(layout, &mut image);
                image != sample && seen.contains(&image)
            };
            samples().filter(has_twin).count() * SAMPLES_PER_TWIN >= samples().len()
        };
        let mut most = (1 + self.images.iter().filter(|image| is_promising(image)).count()) as f64;
        for family in &self.families {
            if family.generators(layout).any(|exchange| is_promising(&exchange)) {
                most *= family.order();
            }
        }
        most
    }

    fn find_on(
        &mut self,
        task: &Arc<FactoredTask>,
        trials: &mut Trials,
        seen: &impl SeenStates,
        least_saving: f64,
        budget: &mut SearchBudget,
    ) -> Result<Option<ProvedSymmetries>, Interrupted> {
        let for_ops = task.task.circuit.len() as u64 * STEPS_PER_OP;
        let earned = seen.work().saturating_mul(STEPS_PER_WORK).saturating_add(for_ops);
        let steps = if self.is_eager { EAGER_STEPS } else { earned };
        if !self.are_tried {
            self.try_guesses(&mut Examiner::new(task, trials, steps, budget))?;
            // The guesses that seemed promising may be just those that have failed.
            let samples = self.few_of(&seen.samples());
            if !self.is_eager && self.most_saving(seen, &samples) < least_saving {
                return Ok(None);
            }
        }
        let of_families: f64 = self.families.iter().map(SymmetryFamily::order).product();
        if of_families * ((self.images.len() + 1) as f64) < least_saving || self.is_spent() {
            return Ok(None);
        }

        let states = seen.all();
        let selector = GroupSelector { task, states: &states, is_eager: self.is_eager };
        loop {
            let chosen = selector.choose(&self.families, &self.images, budget)?;
            let likely_saving = selector.likely_saving(&chosen);
            if chosen.group.order() == 1.0 || likely_saving < least_saving {
                self.last_judgement = Some(PoorJudgement { likely_saving, work: seen.work() });
                return Ok(None);
            }
            // What the checker refuses is dropped, so each round has fewer guesses.
            let mut examiner =
                Examiner::new(task, trials, steps.saturating_mul(PROOF_FACTOR), budget);
            if self.prove(&chosen.group, &mut examiner)? {
                return Ok(Some(selector.reduction(&chosen, budget)?));
            }
        }
    }

    /// Keeps the guesses, or the parts of them, that pass on the samples and may keep the goal.
    fn try_guesses(&mut self, examiner: &mut Examiner) -> Result<(), Interrupted> {
        let mut families: Vec<SymmetryFamily> = Vec::new();
        for family in &self.families {
            for part in examiner.split(family, Examiner::seems_a_symmetry)? {
                if !families.contains(&part) {
                    families.push(part);
                }
            }
        }
        families.sort_by_key(|family| Reverse(family.members.len()));
        families.truncate(MOST_FAMILIES_JUDGED);
        let mut images = Vec::new();
        for image in &self.images {
            if examiner.seems_a_symmetry(image)? {
                images.push(image.clone());
            }
        }
        self.families = families;
        self.images = images;
        self.are_tried = true;
        Ok(())
    }

    /// Whether all of a group is proved. If not, a guess is cut down to what is proved of it.
    fn prove(
        &mut self,
        group: &SymmetryGroup,
        examiner: &mut Examiner,
    ) -> Result<bool, Interrupted> {
        for family in &group.families {
            if self.proved_families.contains(family) {
                continue;
            }
            let parts = examiner.split(family, Examiner::proves)?;
            self.proved_families.extend(parts.iter().cloned());
            if !parts.contains(family) {
                self.families.retain(|other| other != family);
                self.families.extend(parts);
                return Ok(false);
            }
        }

        // A product of symmetries is one too, so only generators need a proof.
        let mut generated = SymmetryGroup::default();
        for image in self.images.clone() {
            if !group.images.contains(&image) || generated.images.contains(&image) {
                continue;
            }
            let is_proved = self.proved_images.contains(&image) || examiner.proves(&image)?;
            let larger = generated.with_image(&self.layout, &image).filter(|_| is_proved);
            let Some(larger) = larger else {
                self.images.retain(|other| *other != image);
                return Ok(false);
            };
            generated = larger;
            self.proved_images.push(image);
        }
        debug_assert_eq!(generated.images.len(), group.images.len());
        Ok(true)
    }
}

/// A flood reads the whole board at once, so no comparison of terms can see into it.
fn has_flood(task: &FactoredTask) -> bool {
    let circuit = &task.task.circuit;
    let is_needed = needed_by(circuit, task.task.results());
    let is_opaque = |op: &Op| op.is_opaque() && !matches!(op, Op::Read(_));
    circuit
        .iter()
        .zip(is_needed)
        .any(|(op, is_needed)| is_needed && is_opaque(op))
}
