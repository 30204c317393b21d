//! Solves many levels that are nearly alike, such as the generator's candidates, and spends on each
//! much less than `solve` would.
//!
//! | A level is answered | When |
//! |---|---|
//! | From `answers` | The very same level has been solved before. |
//! | On `search::recalled` | Most of its states have moves that are known from earlier levels. |
//! | By bytecode | Its search is likely to be over before a kernel would be ready. |
//! | As any other level is | Otherwise. |
//!
//! The `ledger` chooses by counts, so a series goes the same way on every machine.

mod answers;
mod ledger;

use super::answer::{Answer, Demand, Outcome, Request, Solution, Stats};
use super::solve;
use crate::base::limits::{Limit, Limits, Stopped};
use crate::compile::{Thresholds, compact_world, roomy_world, rotates};
use crate::language::eval::{Machine, World};
use crate::language::model::{Level, Move, State, VarKind};
use crate::search::algorithm::{Frontier, SearchBudget, Verdict, search};
use crate::search::recalled::{MoveMemory, Outset, Recalled, Toil};
use answers::KnownAnswers;
use ledger::Ledger;

/// On a larger board, the work for each of its cells would outweigh what is saved.
const LARGEST_AREA: usize = 64 * 64;
/// Where tiles change, each cell has a slot in every state, which is copied for every move.
const LARGEST_AREA_OF_CHANGING_TILES: usize = 16 * 16;
/// A level with more variables, or with more members in their sets, is left to the analyses that
/// make states small.
const MOST_VARIABLE_BITS: u64 = 1 << 12;
/// How many settings are kept. The levels of a series have a few if the number of pieces varies.
const MOST_SETTINGS: usize = 8;

/// What earlier levels have shown. The outcomes are those of `solve`, whatever has come before.
pub struct Series {
    /// About the most memory that it keeps. It forgets everything once it holds more.
    most_bytes: usize,
    /// The latest is first.
    settings: Vec<KnownSetting>,
    ledger: Ledger,
}

/// What is known of the levels that have one setting.
struct KnownSetting {
    /// The first of them.
    level: Level,
    rotates: bool,
    moves: MoveMemory,
    answers: KnownAnswers,
}

/// How to search a level for more than a series remembers, such as a route or the whole graph.
pub struct Approach<'l> {
    pub world: World<'l>,
    pub thresholds: Thresholds,
}

/// One level of a series, and what is asked of it.
struct Query<'q> {
    /// It is a `roomy_world`.
    world: &'q World<'q>,
    request: Request,
    limits: &'q Limits,
}

impl Series {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, settings: Vec::new(), ledger: Ledger::new(most_bytes) }
    }

    /// Solves a level. Only a request for no more than the cost and the count gains anything.
    pub fn solve(&mut self, level: &Level, request: Request, limits: &Limits) -> Answer {
        let in_full = || solve(&compact_world(level), request, limits);
        if !is_for_numbers(request) || !is_small(level) {
            return in_full();
        }
        let world = roomy_world(level);
        let mut start = world.start();
        if start.leaving && Machine::new(&world).make(&Move::Leave, &mut start).is_err() {
            return in_full();
        }
        let most_bytes = self.put_setting_first(&world, &start);
        let Self { settings, ledger, .. } = self;
        let setting = &mut settings[0];
        let id = setting.moves.turn_to(&world, &start);
        setting.answers.turn_to(id, setting.moves.cell_numbers());
        if let Some(answer) = setting.answers.recall(request, limits) {
            return answer;
        }

        let query = Query { world: &world, request, limits };
        if !setting.rotates
            && let Some(most_steps) = ledger.steps_to_spare()
            && let outset = (Outset { state: start, id, most_steps, most_bytes })
            && let Some(answer) = query.by_memory(&mut setting.moves, outset, ledger)
        {
            if Ledger::is_worth_keeping(answer.stats.states) {
                setting.answers.keep(&answer, request, limits);
            }
            return answer;
        }
        let answer = query.afresh(setting.rotates, ledger);
        setting.answers.keep(&answer, request, limits);
        answer
    }

    /// The approach that is likely to be the quickest for a level like the latest ones.
    pub fn approach<'l>(&mut self, level: &'l Level, limits: &Limits) -> Approach<'l> {
        if is_small(level) {
            if !self.ledger.has_seen_compiling() {
                self.ledger.solve_in_full(level, Request::COST, limits);
            }
            if self.ledger.states_for_bytecode().is_some() {
                let world =
                    if rotates(&level.rules) { compact_world(level) } else { roomy_world(level) };
                return Approach { world, thresholds: without_kernel(Thresholds::USUAL) };
            }
        }
        Approach { world: compact_world(level), thresholds: Thresholds::USUAL }
    }

    /// Finds a level's setting, or adds it. Returns how much memory its moves may come to hold.
    fn put_setting_first(&mut self, world: &World, start: &State) -> usize {
        let level = world.level;
        let settings = &mut self.settings;
        let bytes: usize = settings.iter().map(KnownSetting::bytes).sum();
        if bytes > self.most_bytes || settings.iter().any(|setting| setting.moves.is_full()) {
            settings.clear();
        }
        let found = settings
            .iter()
            .position(|setting| level.has_setting_of(&setting.level));
        let place = found.unwrap_or_else(|| {
            settings.truncate(MOST_SETTINGS - 1);
            settings.push(KnownSetting {
                level: level.clone(),
                rotates: rotates(&level.rules),
                moves: MoveMemory::new(world, start),
                answers: KnownAnswers::default(),
            });
            settings.len() - 1
        });
        for later in (0..place).rev() {
            settings.swap(later, later + 1);
        }
        self.most_bytes
            .saturating_sub(settings[1..].iter().map(KnownSetting::bytes).sum())
    }
}

impl KnownSetting {
    fn bytes(&self) -> usize {
        self.moves.bytes() + self.answers.bytes()
    }
}

/// Thresholds by which bytecode takes every state.
fn without_kernel(thresholds: Thresholds) -> Thresholds {
    Thresholds {
        area_for_planes: usize::MAX,
        bits_for_kernel: u64::MAX,
        work_for_bytecode: 0,
        ..thresholds
    }
}

fn is_for_numbers(request: Request) -> bool {
    let Request { demand, fallback, route, count: _, list, explanation, thresholds: _ } = request;
    demand == Demand::Best && !fallback && !route && list == 0 && !explanation
}

fn is_small(level: &Level) -> bool {
    let largest_area =
        if level.rules.assigns_symbols { LARGEST_AREA_OF_CHANGING_TILES } else { LARGEST_AREA };
    let bits = level.vars.iter().map(|var| match var.kind {
        VarKind::Scalar => 64,
        VarKind::Set => var.domain.len(),
        VarKind::List { longest, .. } => 64 * longest as u64,
    });
    level.board.topology.area() <= largest_area
        && bits.fold(0, u64::saturating_add) <= MOST_VARIABLE_BITS
}

impl Query<'_> {
    /// `None` if the evaluator has given up.
    fn by_memory(
        &self,
        memory: &mut MoveMemory,
        outset: Outset,
        ledger: &mut Ledger,
    ) -> Option<Answer> {
        let reviewed_premises = memory.reviewed_premises();
        let mut toil = Toil::default();
        let mut budget = SearchBudget::new(self.limits);
        budget.head_start = self.world.level.leaving.is_some().into();
        let space = Recalled::new(self.world, memory, outset, &mut toil, self.limits);
        let searched = self.search(space, &mut budget);
        let outcome = searched.unwrap_or_else(|limit| Outcome::Stopped(budget.stopped(limit)));
        ledger.note_search_by_memory(budget.states, toil, reviewed_premises);

        // Costs saturate, and the greatest is an error, which `solve` words.
        if toil.has_given_up || outcome.cost() == Some(u64::MAX) {
            return None;
        }
        let stats = Stats { states: budget.states, ..Stats::default() };
        Some(Answer { outcome, found: None, stats })
    }

    fn search(&self, space: Recalled, budget: &mut SearchBudget) -> Result<Outcome, Limit> {
        let mut graph = Frontier::new(space, None, self.request.thresholds.search);
        match search(&mut graph, budget)? {
            Verdict::Won(cost) => {
                let cost = cost.saturating_add(budget.head_start);
                let mut solution = Solution { cost, ..Solution::default() };
                if self.request.count {
                    solution.count = graph.count_best_routes(budget)?;
                }
                Ok(Outcome::Solved(solution))
            }
            Verdict::Exhausted => Ok(Outcome::Unsolvable(None)),
            Verdict::Fault | Verdict::Horizon | Verdict::Paused => {
                unreachable!("this space gives up at an error, and has no horizon and no pause")
            }
        }
    }

    /// Searches with no help from earlier levels, but for the choice between bytecode and a kernel.
    fn afresh(&self, rotates: bool, ledger: &mut Ledger) -> Answer {
        let most_states = ledger.states_for_bytecode();
        let by_bytecode = most_states.and_then(|most| self.by_bytecode(rotates, most));
        let in_full = || ledger.solve_in_full(self.world.level, self.request, self.limits);
        let answer = by_bytecode.unwrap_or_else(in_full);
        ledger.note_search_afresh(answer.stats.states);
        answer
    }

    /// `None` if the level has more than `most_states`, and so would repay a kernel.
    fn by_bytecode(&self, rotates: bool, most_states: u64) -> Option<Answer> {
        let thresholds = without_kernel(self.request.thresholds);
        let request = Request { thresholds, ..self.request };
        let limits = self.limits.at_most_states(most_states);
        let answer = if rotates {
            solve(&compact_world(self.world.level), request, &limits)
        } else {
            solve(self.world, request, &limits)
        };
        let has_met_own_limit = limits.states != self.limits.states
            && matches!(answer.outcome, Outcome::Stopped(Stopped { limit: Limit::States, .. }));
        (!has_met_own_limit).then_some(answer)
    }
}
