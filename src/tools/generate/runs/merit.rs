//! How good a candidate is: as a score to climb by, and as a rank to choose the best by.
//!
//! Weights are shares of the best that a run has seen, so they suit levels of any size. They were
//! tuned on the examples `theseus`, `abbott`, `sokoban`, `holes` and `floes`.

use std::cmp::Reverse;

use crate::tools::generate::aim::{WantedCosts, Yardstick};

/// The most that many best solutions can take from a score. It has a bound, since a puzzle whose
/// moves commute has more of them with every move that it gains.
const AMBIGUITY_PENALTY: f64 = 0.25;
/// So many doublings of the best solutions take half of that. The first then takes less than the
/// first temperature, so that a run can pass through ambiguous levels on its way to a longer one.
const HALFWAY_DOUBLINGS: f64 = 5.0;
/// The penalty for a board that has a thing on every cell.
const CLUTTER_PENALTY: f64 = 0.3;
/// The weight of a cost that is above the wanted range, where there is also a measure to raise.
/// The measure grows with the cost, and must not draw a run out of the range.
const EXCESS_WEIGHT: f64 = 4.0;
/// The weight of the difficulty's logarithm. Difficulties span many orders of magnitude.
const DIFFICULTY_WEIGHT: f64 = 0.5;
/// A level with one best solution ranks above any other that is not worth so many times as much.
const WORTH_OF_UNIQUENESS: f64 = 2.0;
/// This puts every unsolvable level below every solvable one. It is still small enough that a float
/// tells two counts of states apart.
const UNSOLVABLE_SCORE: f64 = -1e15;

/// What the searches of one candidate have shown.
#[derive(Clone, Copy, Default)]
pub struct Merit {
    /// How many of the user's conditions its start fails.
    pub broken_conditions: usize,
    /// The states of its largest search.
    pub states: u64,
    /// It is `None` if the candidate is unsolvable.
    pub figures: Option<Figures>,
}

/// What is known of a solvable candidate.
#[derive(Clone, Copy)]
pub struct Figures {
    pub cost: u64,
    /// The logarithm to base 2 of the number of its best solutions.
    pub doublings: f64,
    /// The share of its cells that have a thing on them, if it is to be tidy.
    pub clutter: f64,
    /// How far it is from having no traps, and from needing what it should.
    pub flaws: f64,
    /// Its decisions or its difficulty, if one of those is the measure and has been taken.
    pub measured: f64,
}

/// What one run climbs towards.
pub struct Scoring {
    cost: Option<WantedCosts>,
    measure: Yardstick,
    /// The highest cost so far, but no more than is wanted.
    cost_scale: f64,
    /// The most that has been measured so far.
    measure_scale: f64,
}

/// Orders levels, the best last. An earlier field counts for more than all that follow it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Standing {
    has_moves: bool,
    distance: Reverse<u64>,
    worth: f64,
    doublings: Reverse<f64>,
    clutter: Reverse<f64>,
    /// Of two levels that measure the same, the shorter is the denser.
    cost: Reverse<u64>,
}

impl Standing {
    /// Whether it is higher for more than having fewer things, or fewer moves.
    pub fn is_better_than(self, other: Self) -> bool {
        Self { clutter: other.clutter, cost: other.cost, ..self } > other
    }
}

impl Merit {
    /// Its figures, if it is solvable and meets every demand.
    pub fn if_acceptable(&self) -> Option<Figures> {
        self.figures
            .filter(|figures| figures.flaws == 0.0 && self.broken_conditions == 0)
    }

    /// A score that only asks for a puzzle that meets the demands, however poor it is.
    pub fn bare_score(&self) -> f64 {
        let own = match self.figures {
            Some(figures) if figures.cost == 0 => -1.0 - figures.flaws,
            Some(figures) => -figures.flaws,
            // The more states, the nearer to being solvable.
            None => UNSOLVABLE_SCORE + self.states as f64,
        };
        own - self.broken_conditions as f64
    }
}

impl Scoring {
    pub fn new(cost: Option<WantedCosts>, measure: Yardstick) -> Self {
        Self { cost, measure, cost_scale: 1.0, measure_scale: 1.0 }
    }

    /// Lets the scales grow with a level that the run has come to.
    pub fn take_note_of(&mut self, figures: &Figures) {
        let wanted = self.cost.map_or(u64::MAX, |range| range.least);
        self.cost_scale = self.cost_scale.max(figures.cost.min(wanted) as f64);
        self.measure_scale = self.measure_scale.max(figures.measured);
    }

    /// What annealing tries to raise.
    pub fn score(&self, merit: &Merit) -> f64 {
        let Some(figures) = &merit.figures else { return merit.bare_score() };
        let ambiguity = figures.doublings / (figures.doublings + HALFWAY_DOUBLINGS);
        let penalty = AMBIGUITY_PENALTY * ambiguity + CLUTTER_PENALTY * figures.clutter;
        merit.bare_score() + self.gain(figures) - penalty
    }

    /// The most that a candidate can hope to score before it is measured. One small change seldom
    /// doubles the best so far.
    pub fn hoped_for_score(&self, merit: &Merit) -> f64 {
        let measured = 2.0 * self.measure_scale;
        let figures = merit.figures.map(|figures| Figures { measured, ..figures });
        self.score(&Merit { figures, ..*merit })
    }

    fn gain(&self, figures: &Figures) -> f64 {
        let straying = self.distance(figures) as f64 / self.cost_scale;
        let measure = match self.measure {
            Yardstick::Cost if self.cost.is_some() => return -straying,
            Yardstick::Cost => return figures.cost as f64 / self.cost_scale,
            Yardstick::Decisions => figures.measured / self.measure_scale,
            Yardstick::Difficulty => DIFFICULTY_WEIGHT * figures.measured.ln_1p(),
        };
        let is_too_dear = self.cost.is_some_and(|wanted| figures.cost > wanted.most);
        measure - if is_too_dear { EXCESS_WEIGHT * straying } else { straying }
    }

    fn distance(&self, figures: &Figures) -> u64 {
        self.cost.map_or(0, |range| range.distance(figures.cost))
    }

    pub fn rank(&self, figures: &Figures) -> Standing {
        let mut worth = match self.measure {
            Yardstick::Cost if self.cost.is_some() => 1.0,
            Yardstick::Cost => figures.cost as f64,
            Yardstick::Decisions | Yardstick::Difficulty => figures.measured,
        };
        if figures.doublings == 0.0 {
            worth *= WORTH_OF_UNIQUENESS;
        }
        Standing {
            has_moves: figures.cost > 0,
            distance: Reverse(self.distance(figures)),
            worth,
            doublings: Reverse(figures.doublings),
            clutter: Reverse(figures.clutter),
            cost: Reverse(figures.cost),
        }
    }

    /// Whether a level is all that was asked for, so that the run can end.
    pub fn is_met_by(&self, figures: &Figures) -> bool {
        let has_a_top = self.measure == Yardstick::Cost && self.cost.is_some();
        has_a_top && self.distance(figures) == 0 && figures.doublings == 0.0
    }
}
