//! What a designer wants to know about a level.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::decisions::decisions;
use super::difficulty::difficulty_of;
use super::distinct::{DistinctCount, distinct_solutions};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::limits::{Limits, Stopped};
use crate::language::eval::World;
use crate::language::model::{Cell, Route, State};
use crate::solve::{Answer, Explored, Outcome, Request, Stats, explore, solve};
use crate::tools::ablation::{Baseline, Contribution, Effect, contributions};

/// All that `analyze` found out about a level before it finished or met a limit.
pub struct Analysis {
    pub outcome: Outcome,
    pub stats: Stats,
    /// The limit that left some figure unknown.
    pub stopped: Option<Stopped>,
    /// This is `None` unless every reachable state was visited.
    pub survey: Option<StateFigures>,
    /// This and the next two need the survey, and the last two a solution.
    pub distinct: Option<DistinctCount>,
    /// About how many moves a wandering player takes.
    pub difficulty: Option<u64>,
    /// Those of the moves come first, in the order of the rules.
    pub contributions: Vec<Contribution>,
}

/// The figures that need every reachable state.
#[derive(Default)]
pub struct StateFigures {
    pub states: usize,
    /// How many reachable states have no way to the goal.
    pub traps: usize,
    pub way_into_trap: Option<Route>,
    /// How many moves the solution makes before its first decision.
    pub forced_moves: usize,
    /// How many states on the solution have several ways on to a state that it has not been in.
    pub decisions: usize,
    /// The cells that the solution comes back to.
    pub revisited: Vec<Cell>,
    /// The open cells that the player never stands on, or no piece if there is no player.
    pub unreached: Vec<Cell>,
    /// An error in a state that is too far to affect the best solution.
    pub warning: Option<Diagnostic>,
}

/// An analysis with no figures yet but those of the best solutions.
impl From<Answer> for Analysis {
    fn from(Answer { outcome, stats, .. }: Answer) -> Self {
        let stopped = if let Outcome::Stopped(stopped) = outcome { Some(stopped) } else { None };
        Self {
            outcome,
            stats,
            stopped,
            survey: None,
            distinct: None,
            difficulty: None,
            contributions: Vec::new(),
        }
    }
}

/// Solves a level, visits all its states, and solves it again without each ingredient in turn.
/// `list` is how many best solutions to list.
pub fn analyze(world: &World, list: usize, limits: &Limits) -> Analysis {
    analyze_watched(world, list, limits, &|_| {})
}

/// As `analyze`, and shows `on_figure` all that is known whenever that has grown.
pub fn analyze_watched(
    world: &World,
    list: usize,
    limits: &Limits,
    on_figure: &dyn Fn(&Analysis),
) -> Analysis {
    // Every state is to be looked at, so a bound would only hide errors.
    let blind = Limits { is_blind: true, ..limits.clone() };
    let request = Request { count: true, list, ..Request::ROUTE };
    let mut analysis = Analysis::from(solve(world, request, &blind));
    if !matches!(analysis.outcome, Outcome::Solved(_) | Outcome::Unsolvable(_)) {
        return analysis;
    }
    on_figure(&analysis);
    if let Err(stopped) = add_figures_of_graph(world, limits, &mut analysis, on_figure) {
        analysis.stopped = Some(stopped);
    }
    on_figure(&analysis);
    if let Some(route) = analysis.outcome.route().cloned()
        && let Some(survey) = &analysis.survey
    {
        let stats = &analysis.stats.clone();
        let baseline = Baseline { world, route: &route, states: survey.states as u64, stats };
        let stopped = contributions(baseline, limits, &mut |contribution| {
            // Thousands of members may go untried, one right after another.
            let is_news = contribution.effect != Effect::Untried;
            analysis.contributions.push(contribution);
            if is_news {
                on_figure(&analysis);
            }
        });
        analysis.stopped = analysis.stopped.or(stopped);
    }
    analysis
}

/// Explores the level. Its graph is gone again before any lesser level needs the memory.
fn add_figures_of_graph(
    world: &World,
    limits: &Limits,
    analysis: &mut Analysis,
    on_figure: &dyn Fn(&Analysis),
) -> Result<(), Stopped> {
    let explored = explore(world, limits)?;
    let survey = state_figures(world, explored.as_ref(), analysis.outcome.route());
    let states = analysis.survey.insert(survey).states as u64;
    on_figure(analysis);
    let stopped = |limit| Stopped { limit, ruled_out: None, states };
    let (Outcome::Solved(solution), Some(explored)) = (&analysis.outcome, &explored) else {
        analysis.distinct = Some(DistinctCount { count: 0, is_exact: true });
        return Ok(());
    };
    analysis.distinct = Some(if solution.count == 1u8.into() {
        DistinctCount { count: 1, is_exact: true }
    } else {
        distinct_solutions(world, &explored.graph, limits).map_err(stopped)?
    });
    on_figure(analysis);
    let moves = difficulty_of(world, explored, limits).map_err(stopped)?;
    analysis.difficulty = moves.map(|moves| moves.round() as u64);
    Ok(())
}

/// `explored` is `None` for a level that cannot leave its start. `route` is a best solution.
fn state_figures(
    world: &World,
    explored: Option<&Explored>,
    route: Option<&Route>,
) -> StateFigures {
    let way_into_trap = explored.and_then(Explored::route_into_trap);
    let unreached = unreached_cells(world, explored);
    let Some(Explored { graph, .. }) = explored else {
        return StateFigures { states: 1, traps: 1, unreached, ..StateFigures::default() };
    };
    let is_decision = match route {
        Some(route) => decisions(world, route, |state| graph.id_of(state)),
        None => Vec::new(),
    };
    let warning = graph.fault.map(|stop| {
        let note =
            "this happens only beyond the best solution; `analyze` takes such a move as refused";
        Diagnostic { severity: Severity::Warning, ..stop.diagnostic(world.level) }.note(note)
    });
    StateFigures {
        states: graph.count_states(),
        traps: graph.count_traps(),
        way_into_trap,
        forced_moves: is_decision.iter().take_while(|&&is_decision| !is_decision).count(),
        decisions: is_decision.iter().filter(|&&is_decision| is_decision).count(),
        revisited: route.map_or(Vec::new(), revisited_cells),
        unreached,
        warning,
    }
}

fn unreached_cells(world: &World, explored: Option<&Explored>) -> Vec<Cell> {
    let level = world.level;
    let board = &level.board;
    let walkers = match level.player() {
        Some(player) => player..player + 1,
        None => 0..level.bodies.len(),
    };
    let mut reached = FixedBitSet::with_capacity(board.topology.area());
    let mut mark_reached = |state: &State| {
        let placed = state.pieces().filter(|(body, _)| walkers.contains(body));
        let cells = placed.flat_map(|(body, place)| level.cells_of(body, place.cell));
        reached.extend(cells.filter_map(|cell| board.topology.index(cell)));
    };
    // The start of `start ... leaving` is no state of the graph.
    mark_reached(&world.start());
    if let Some(explored) = explored {
        explored.graph.visit_states(&mut mark_reached);
    }
    reached
        .zeroes()
        .map(|index| board.topology.cell(index))
        .filter(|&cell| !board.is_wall(cell))
        .collect()
}

fn revisited_cells(route: &Route) -> Vec<Cell> {
    let mut stays: Vec<Cell> = route.cells().collect();
    // Standing still is no new visit.
    stays.dedup();
    let mut visits = HashMap::<Cell, u32>::default();
    for cell in stays {
        *visits.entry(cell).or_default() += 1;
    }
    visits.retain(|_, count| *count > 1);
    let mut cells: Vec<Cell> = visits.into_keys().collect();
    cells.sort();
    cells
}
