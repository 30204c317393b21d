//! What a designer wants to know about a level.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::decisions::decisions;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::limits::{Limits, Stopped};
use crate::language::eval::World;
use crate::language::model::{Cell, Route, State};
use crate::solve::{Answer, Explored, Outcome, Request, Stats, explore, solve};

pub struct Analysis {
    pub outcome: Outcome,
    pub stats: Stats,
    /// The limit that left some figure unknown.
    pub stopped: Option<Stopped>,
    pub survey: Option<StateFigures>,
    /// Each move's name, and how the level fares without it.
    pub needs: Vec<(String, Outcome)>,
}

/// The figures that need every reachable state.
#[derive(Default)]
pub struct StateFigures {
    pub states: usize,
    /// Reachable states from which the goal cannot be reached.
    pub traps: usize,
    pub way_into_trap: Option<Route>,
    /// The solution's moves before its first decision.
    pub forced_moves: usize,
    /// States on the solution with more than one way on to a state that it has not been in.
    pub decisions: usize,
    pub revisited: Vec<Cell>,
    pub unreached: Vec<Cell>,
    /// An error in a state that is too far to affect the best solution.
    pub warning: Option<Diagnostic>,
}

/// With no figures yet but those of the best solutions.
impl From<Answer> for Analysis {
    fn from(Answer { outcome, stats }: Answer) -> Self {
        let stopped = if let Outcome::Stopped(stopped) = outcome { Some(stopped) } else { None };
        Self { outcome, stats, stopped, survey: None, needs: Vec::new() }
    }
}

/// `list` is how many best solutions to list.
pub fn analyze(world: &World, list: usize, limits: &Limits) -> Analysis {
    // Every state is to be looked at, so a bound would only hide errors.
    let blind = &Limits { is_blind: true, ..limits.clone() };
    let request = Request { count: true, list, ..Request::ROUTE };
    let mut analysis = Analysis::from(solve(world, request, blind));
    let route = match &analysis.outcome {
        Outcome::Solved(solution) => Some(&solution.route),
        Outcome::Unsolvable(_) => None,
        Outcome::Stopped(_) | Outcome::Error(_) => return analysis,
    };
    match explore(world, limits) {
        Ok(explored) => analysis.survey = Some(survey(world, explored, route)),
        Err(stopped) => return Analysis { stopped: Some(stopped), ..analysis },
    }
    for (index, rule) in world.level.rules.moves.iter().enumerate().filter(|_| route.is_some()) {
        let lesser = world.level.without_move(index);
        let without = solve(&World::new(&lesser), Request::COST, limits).outcome;
        if let Outcome::Stopped(stopped) = without {
            analysis.stopped = Some(Stopped { ruled_out: None, ..stopped });
        }
        analysis.needs.push((rule.name.text.clone(), without));
        if analysis.stopped.is_some() && limits.look().is_err() {
            break;
        }
    }
    analysis
}

fn survey(world: &World, explored: Option<Explored>, route: Option<&Route>) -> StateFigures {
    let level = world.level;
    let board = &world.level.board;
    let walkers = level
        .player()
        .map_or(0..level.bodies.len(), |player| player..player + 1);
    let mut reached = FixedBitSet::with_capacity(board.topology.area());
    let way_into_trap = explored.as_ref().and_then(Explored::route_into_trap);
    let mut note = |state: &State| {
        let placed = state.pieces().filter(|(body, _)| walkers.contains(body));
        let cells = placed.flat_map(|(body, place)| level.cells_of(body, place.cell));
        reached.extend(cells.filter_map(|cell| board.topology.index(cell)));
    };
    note(&world.start());
    for explored in explored.iter() {
        explored.graph.visit_states(&mut note);
    }
    let unreached = reached
        .zeroes()
        .map(|index| board.topology.cell(index))
        .filter(|&cell| !board.is_wall(cell))
        .collect();
    let Some(Explored { graph, .. }) = &explored else {
        return StateFigures { states: 1, traps: 1, unreached, ..StateFigures::default() };
    };
    let is_decision =
        route.map_or(Vec::new(), |route| decisions(world, route, |state| graph.id_of(state)));
    let warning = graph.fault.map(|stop| {
        let note =
            "this happens only beyond the best solution; `analyze` takes such a move as refused";
        Diagnostic { severity: Severity::Warning, ..stop.diagnostic(level) }.note(note)
    });
    StateFigures {
        states: graph.count_states(),
        traps: graph.count_traps(),
        way_into_trap,
        forced_moves: is_decision.iter().take_while(|&&is_decision| !is_decision).count(),
        decisions: is_decision.iter().filter(|&&is_decision| is_decision).count(),
        revisited: route.map_or(Vec::new(), revisited),
        unreached,
        warning,
    }
}

/// Standing still is no new visit.
fn revisited(route: &Route) -> Vec<Cell> {
    let (mut stays, mut visits) =
        (route.cells().collect::<Vec<_>>(), HashMap::<Cell, u32>::default());
    stays.dedup();
    for cell in stays {
        *visits.entry(cell).or_default() += 1;
    }
    let mut cells: Vec<Cell> = visits
        .into_iter()
        .filter(|&(_, count)| count > 1)
        .map(|(cell, _)| cell)
        .collect();
    cells.sort();
    cells
}
