//! The cost of the cheapest set of presses that puts all switches right, by elimination modulo 2.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::switches::{Switch, SwitchSystem};
use crate::prove::ground::{OutOfSteps, StepBudget};
use crate::prove::source::{Occasion, OfferedBound};
use crate::search::{DEAD, Estimator};

/// An estimate tries every sum of the sets of presses that change nothing, so there may be no more
/// independent ones than this. Lights Out has 8 on 9 x 9 cells, and 4 on 4 x 4.
const MOST_IDLE_SETS: usize = 10;
/// An estimate may add a vector for each switch, so it takes time by the square of their number.
const MOST_SWITCHES: usize = 1024;
/// About so many operations on words take one unit of effort.
const WORDS_PER_EFFORT: usize = 128;

/// A bit for each press, and from `ToggleDistance::press_words` on, one for each switch.
type Combination = Vec<u64>;

struct ToggleDistance {
    /// For each switch, some presses, and the switches that are wrong if those are made with only
    /// that switch wrong before. No presses can put such a remainder right, nor any sum of them.
    remedies: Vec<(Switch, Combination)>,
    /// Independent sets of presses that change nothing.
    idle_sets: Vec<Combination>,
    /// Each cost, and a bit for each press that has it.
    by_cost: Vec<(u64, Combination)>,
    press_words: usize,
    width: usize,
    state_words: usize,
}

/// The distance of the level's switches, if it has any and that is quick to work out.
pub fn toggle_bound(
    occasion: &Occasion,
    budget: &StepBudget,
) -> Result<Option<OfferedBound>, OutOfSteps> {
    let task = &occasion.task.task;
    let Some(system) = SwitchSystem::find(occasion.task, occasion.samples, budget)? else {
        return Ok(None);
    };
    let switches = system.switches.len();
    if switches > MOST_SWITCHES || system.presses.len() > switches + MOST_IDLE_SETS {
        return Ok(None);
    }
    let distance = ToggleDistance::new(system, task.layout.words);
    if distance.idle_sets.len() > MOST_IDLE_SETS {
        return Ok(None);
    }
    let summary = format!("the equations of {switches} switches");
    Ok(Some(OfferedBound { estimator: Arc::new(distance), summary, tables: 0 }))
}

fn flip(bits: &mut [u64], at: usize) {
    bits[at / 64] ^= 1 << (at % 64);
}

fn has(bits: &[u64], at: usize) -> bool {
    bits[at / 64] >> (at % 64) & 1 == 1
}

#[inline]
fn add(sum: &mut [u64], other: &[u64]) {
    for (word, other) in sum.iter_mut().zip(other) {
        *word ^= other;
    }
}

/// Clears each pivot's bit. A pivot has the bit of no earlier one, so none comes back.
fn reduce(combination: &mut Combination, pivots: &[(usize, Combination)]) {
    for (bit, pivot) in pivots {
        if has(combination, *bit) {
            add(combination, pivot);
        }
    }
}

impl ToggleDistance {
    fn new(system: SwitchSystem, state_words: usize) -> Self {
        let press_words = system.presses.len().div_ceil(64);
        let width = press_words + system.switches.len().div_ceil(64);
        let first_switch = 64 * press_words;
        let mut pivots = Vec::new();
        let mut idle_sets = Vec::new();
        let mut by_cost = BTreeMap::new();
        for (index, press) in system.presses.iter().enumerate() {
            flip(by_cost.entry(press.cost).or_insert_with(|| vec![0; press_words]), index);
            let mut combination = vec![0; width];
            flip(&mut combination, index);
            for &switch in &press.switched {
                flip(&mut combination, first_switch + switch);
            }
            reduce(&mut combination, &pivots);
            match (first_switch..64 * width).find(|&bit| has(&combination, bit)) {
                Some(bit) => pivots.push((bit, combination)),
                None => idle_sets.push(combination),
            }
        }

        let mut remedies = Vec::new();
        for (index, switch) in system.switches.into_iter().enumerate() {
            let mut combination = vec![0; width];
            flip(&mut combination, first_switch + index);
            reduce(&mut combination, &pivots);
            remedies.push((switch, combination));
        }
        let by_cost = by_cost.into_iter().collect();
        Self { remedies, idle_sets, by_cost, press_words, width, state_words }
    }

    fn cost_of(&self, presses: &[u64]) -> u64 {
        let mut total: u64 = 0;
        for (cost, mask) in &self.by_cost {
            let made = mask
                .iter()
                .zip(presses)
                .map(|(mask, made)| (mask & made).count_ones());
            total = total.saturating_add(cost.saturating_mul(made.sum::<u32>().into()));
        }
        total
    }

    /// `sum` is only room to work in.
    fn distance(&self, state: &[u64], sum: &mut [u64]) -> u32 {
        sum.fill(0);
        for (switch, remedy) in &self.remedies {
            if switch.field.get(state) != switch.wanted {
                add(sum, remedy);
            }
        }
        let (presses, still_wrong) = sum.split_at_mut(self.press_words);
        if still_wrong.iter().any(|&word| word != 0) {
            return DEAD;
        }
        // In the order of a Gray code, each solution differs from the last by one idle set.
        let mut least = self.cost_of(presses);
        for step in 1..1_usize << self.idle_sets.len() {
            add(presses, &self.idle_sets[step.trailing_zeros() as usize]);
            least = least.min(self.cost_of(presses));
        }
        least.min((DEAD - 1).into()) as u32
    }
}

impl Estimator for ToggleDistance {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let mut sum = vec![0; self.width];
        for state in states.chunks_exact(self.state_words) {
            estimates.push(self.distance(state, &mut sum));
        }
    }

    fn effort(&self) -> u64 {
        let vectors = self.remedies.len() + (self.by_cost.len() << self.idle_sets.len());
        (vectors * self.width).div_ceil(WORDS_PER_EFFORT) as u64
    }

    fn bytes(&self) -> u64 {
        (self.remedies.len() * self.width * size_of::<u64>()) as u64
    }
}
