//! Searches a candidate, the cheapest question first, for as long as it is of interest.

use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;

use super::commission::Commission;
use super::merit::{Figures, Merit};
use crate::base::limits::{Limit, Limits};
use crate::language::check::Design;
use crate::language::eval::World;
use crate::language::model::{Level, Place, Route, State};
use crate::solve::{Answer, Approach, Outcome, Request, Series, explore_with, solve};
use crate::tools::analysis::{decisions, difficulty_of};
use crate::tools::generate::aim::Yardstick;

/// The least flaw of a level that can be won without something that it should need. It is a whole
/// score, so that no gain in cost makes a run give the need up.
const FLAW_OF_A_WAY_ROUND: f64 = 1.0;
/// A smaller board counts as this large, or one thing on it would weigh more than a move.
const LEAST_AREA: usize = 25;
/// The memory that all runs together keep from one candidate to the next, and that one series does.
/// The moves of a Sokoban room with three boxes fit in the second.
const MOST_KEPT_BYTES: usize = 256 << 20;
const MOST_BYTES_OF_A_SERIES: usize = 64 << 20;
/// The dropped designs take one part in so many of what a series may. They have about so many bytes
/// for each cell.
const SHARE_OF_DROPPED: usize = 32;
const BYTES_PER_CELL: usize = 16;

/// A design whose level has been searched.
#[derive(Clone)]
pub struct AppraisedDesign {
    pub design: Design,
    pub level: Level,
    pub merit: Merit,
}

/// What became of a design.
pub enum Appraisal {
    Examined(Box<AppraisedDesign>),
    /// It makes no level, or its rules meet an error, or it ceased to be of interest.
    Dropped,
    /// One of its searches had more states than the scrutiny allows.
    TooLarge,
    /// One of its searches had more states than the user allows.
    AtStateLimit,
}

/// How much trouble to take over a design.
#[derive(Clone, Copy)]
pub struct Scrutiny {
    /// It holds for each search.
    pub most_states: Option<u64>,
    /// A design that fails more of the user's conditions is not searched at all.
    pub most_broken_conditions: usize,
    /// Whether the decisions or the difficulty are wanted, if one of those is the measure.
    pub measures: bool,
}

/// Makes the searches of one run, and keeps from each what may serve the next.
pub struct Appraiser<'g> {
    commission: &'g Commission<'g>,
    /// They have the most states that are allowed for the present candidate.
    limits: Limits,
    levels: Series,
    /// One for each need, for the levels that lack it.
    lesser_levels: Vec<Series>,
    /// The latest designs that ceased to be of interest, each with the best that its merit can be. A
    /// run that is stuck tries the same few again and again.
    dropped: HashMap<Design, Merit>,
    /// The memory that each series may keep.
    most_bytes: usize,
}

impl<'g> Appraiser<'g> {
    /// `runs` is how many appraisers are at work at once.
    pub fn new(commission: &'g Commission<'g>, runs: usize) -> Self {
        let series = runs * (1 + commission.aim.needs.len());
        Self::keeping(commission, (MOST_KEPT_BYTES / series).min(MOST_BYTES_OF_A_SERIES))
    }

    /// For a design that is like no other, where filling a memory would only take time.
    pub fn without_memory(commission: &'g Commission<'g>) -> Self {
        Self::keeping(commission, 0)
    }

    fn keeping(commission: &'g Commission<'g>, most_bytes: usize) -> Self {
        let needs = &commission.aim.needs;
        Self {
            commission,
            limits: commission.repeatable_limits(),
            levels: Series::new(most_bytes),
            lesser_levels: needs.iter().map(|_| Series::new(most_bytes)).collect(),
            dropped: HashMap::default(),
            most_bytes,
        }
    }

    /// Gives back the memory of all that it has kept.
    pub fn forget(&mut self) {
        for series in self.lesser_levels.iter_mut().chain([&mut self.levels]) {
            *series = Series::new(self.most_bytes);
        }
        self.dropped = HashMap::default();
    }

    /// Learns a design's merit. Before each further search, `is_of_interest` sees the best that the
    /// merit can still turn out to be, but for its measure.
    pub fn examine(
        &mut self,
        design: Design,
        scrutiny: Scrutiny,
        is_of_interest: impl Fn(&Merit) -> bool,
    ) -> Result<Appraisal, Limit> {
        if self.dropped.get(&design).is_some_and(|merit| !is_of_interest(merit)) {
            return Ok(Appraisal::Dropped);
        }
        let workshop = self.commission.workshop;
        let Some(level) = workshop.build(&design) else { return Ok(Appraisal::Dropped) };
        let broken_conditions = workshop.broken_conditions(&level);
        if broken_conditions > scrutiny.most_broken_conditions {
            return Ok(Appraisal::Dropped);
        }

        let state_limit = self.commission.limits.states;
        self.limits.states = scrutiny.most_states.into_iter().chain(state_limit).min();
        let merit = Merit { broken_conditions, ..Merit::default() };
        let mut candidate = AppraisedDesign { design, level, merit };
        let mut outcome = self.fill_in_merit(&mut candidate, is_of_interest);
        if scrutiny.measures && outcome == Ok(true) {
            outcome = self.measure(&mut candidate).map(|()| true);
        }
        match outcome {
            Ok(true) => Ok(Appraisal::Examined(Box::new(candidate))),
            Ok(false) => {
                self.note_dropped(candidate);
                Ok(Appraisal::Dropped)
            }
            Err(Limit::States) if self.limits.states == state_limit => Ok(Appraisal::AtStateLimit),
            Err(Limit::States) => Ok(Appraisal::TooLarge),
            Err(limit) => Err(limit),
        }
    }

    fn note_dropped(&mut self, candidate: AppraisedDesign) {
        let bytes_each = candidate.level.board.topology.area().max(LEAST_AREA) * BYTES_PER_CELL;
        if self.dropped.len() >= self.most_bytes / SHARE_OF_DROPPED / bytes_each {
            self.dropped.clear();
        }
        self.dropped.insert(candidate.design, candidate.merit);
    }

    /// Says whether the candidate was of interest to the end.
    fn fill_in_merit(
        &mut self,
        candidate: &mut AppraisedDesign,
        is_of_interest: impl Fn(&Merit) -> bool,
    ) -> Result<bool, Limit> {
        let AppraisedDesign { design, level, merit } = candidate;
        let aim = self.commission.aim;
        let request = Request { count: true, ..Request::COST };
        let Answer { outcome, stats, .. } = self.levels.solve(level, request, &self.limits);
        merit.states = stats.states;
        let solution = match outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable(_) => return Ok(is_of_interest(merit)),
            Outcome::Stopped(stopped) => return Err(stopped.limit),
            Outcome::Found(_) | Outcome::Error(_) => return Ok(false),
        };
        let mut figures = Figures {
            cost: solution.cost,
            doublings: doublings(&solution.count),
            clutter: self.clutter(design, level),
            flaws: 0.0,
            measured: 0.0,
        };
        merit.figures = Some(figures);

        for (need, lesser_levels) in aim.needs.iter().zip(&mut self.lesser_levels) {
            if !is_of_interest(merit) {
                return Ok(false);
            }
            let Some(lesser) = need.ingredient.taken_from(level) else { return Ok(false) };
            let answer = lesser_levels.solve(&lesser, Request::COST, &self.limits);
            figures.flaws += flaw_of_a_need(solution.cost, &answer.outcome)?;
            merit.states = merit.states.max(answer.stats.states);
            merit.figures = Some(figures);
        }

        if aim.forbids_traps && is_of_interest(merit) {
            let Approach { world, thresholds } = self.levels.approach(level, &self.limits);
            let explored = explore_with(&world, thresholds, &self.limits);
            if let Some(explored) = explored.map_err(|stopped| stopped.limit)? {
                let states = explored.graph.count_states();
                let share = explored.graph.count_traps() as f64 / states as f64;
                // The square root makes the last few traps worth removing.
                figures.flaws += share.sqrt();
                merit.states = merit.states.max(states as u64);
                merit.figures = Some(figures);
            }
        }
        Ok(is_of_interest(merit))
    }

    fn clutter(&self, design: &Design, level: &Level) -> f64 {
        if !self.commission.aim.is_tidy {
            return 0.0;
        }
        let area = level.board.topology.area().max(LEAST_AREA);
        self.commission.workshop.clutter(design) as f64 / area as f64
    }

    /// Adds the decisions or the difficulty to a solvable candidate's merit, if one is the measure.
    fn measure(&mut self, candidate: &mut AppraisedDesign) -> Result<(), Limit> {
        let AppraisedDesign { level, merit, .. } = candidate;
        let Some(figures) = &mut merit.figures else { return Ok(()) };
        match self.commission.aim.measure {
            Yardstick::Cost => {}
            Yardstick::Decisions => {
                let Approach { world, thresholds } = self.levels.approach(level, &self.limits);
                match solve(&world, Request { thresholds, ..Request::ROUTE }, &self.limits).outcome
                {
                    Outcome::Solved(solution) => {
                        figures.measured = places_of_decision(&world, &solution.route) as f64;
                    }
                    Outcome::Stopped(stopped) => return Err(stopped.limit),
                    Outcome::Found(_) | Outcome::Unsolvable(_) | Outcome::Error(_) => {}
                }
            }
            Yardstick::Difficulty => {
                let Approach { world, thresholds } = self.levels.approach(level, &self.limits);
                let explored = explore_with(&world, thresholds, &self.limits);
                if let Some(explored) = explored.map_err(|stopped| stopped.limit)? {
                    merit.states = merit.states.max(explored.graph.count_states() as u64);
                    let rating = difficulty_of(&world, &explored, &self.limits)?;
                    figures.measured = rating.unwrap_or(0.0);
                }
            }
        }
        Ok(())
    }
}

/// The logarithm to base 2 of a count. It is rounded up where the count is vast.
fn doublings(count: &BigUint) -> f64 {
    match u32::try_from(count) {
        Ok(count) => f64::from(count).log2(),
        Err(_) => count.bits() as f64,
    }
}

/// How far a level of this cost is from needing something, given how it fares `without` that.
fn flaw_of_a_need(cost: u64, without: &Outcome) -> Result<f64, Limit> {
    match without {
        Outcome::Unsolvable(_) => Ok(0.0),
        // The flaw shrinks as the way round gets dearer, which leads a run towards closing it.
        Outcome::Solved(way_round) if way_round.cost > cost => {
            Ok(FLAW_OF_A_WAY_ROUND + cost as f64 / way_round.cost as f64)
        }
        Outcome::Solved(_) | Outcome::Found(_) | Outcome::Error(_) => Ok(FLAW_OF_A_WAY_ROUND + 1.0),
        Outcome::Stopped(stopped) => Err(stopped.limit),
    }
}

/// Counts the decisions of a route. Each cell of the player counts once, so that pacing up and down
/// gains nothing. Where moves choose among pieces, or there is no player, every decision counts.
fn places_of_decision(world: &World, route: &Route) -> usize {
    let level = world.level;
    // Coming back to a cell with another heading leads nowhere new, unless the rules read it.
    let without_idle_headings = |state: &State| {
        let mut plain = state.clone();
        for (body, place) in state.pieces().filter(|&(body, _)| !level.heading_matters(body)) {
            plain.put(body, Place { heading: None, ..place });
        }
        Some(plain)
    };
    let all = decisions(world, route, without_idle_headings).into_iter().enumerate();
    let made = all.filter(|&(_, is_decision)| is_decision).map(|(step, _)| step);
    if level.avatar().is_some() {
        made.map(|step| route.path[step]).collect::<HashSet<_>>().len()
    } else {
        made.count()
    }
}
