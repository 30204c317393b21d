//! Seeded property tests: every way to run a level must give the answer of a naive search.

mod analysis;
mod answers;
mod any_route;
mod boards;
mod bounds;
mod bytecode;
mod bytecode_cases;
mod carried;
mod distinct;
mod factored;
mod features;
mod generators;
mod kernel_forms;
mod keyed_and_gated;
mod late;
mod lockstep;
mod oracle;
mod packed;
mod pictures;
mod planes;
mod planted;
mod projections;
mod series;
mod stacks;
mod symmetry;
mod threads;
mod token_routes;
mod wordings;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits::Limits;
use crate::base::search_thresholds::SearchThresholds;
use crate::compile::{Thresholds, compact_world_with};
use crate::language::eval::World;
use crate::language::model::{Level, Route};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tests::fixtures::level_of;
use crate::tests::scale::{assert_coverage, cases, floor};

/// Only the evaluator runs. The other presets each force a technique on, and share these lowered
/// sizes, so that small levels meet what only large ones otherwise would.
const PLAIN: Thresholds = Thresholds {
    area_for_planes: usize::MAX,
    bits_for_kernel: u64::MAX,
    most_kernel_ops: Thresholds::USUAL.most_kernel_ops,
    least_remembered_rounds: 0,
    least_filtered_members: 0,
    work_for_bytecode: u64::MAX,
    most_listed_places: 200,
    bits_for_timeline: u64::MAX,
    states_for_bounds: u64::MAX,
    work_for_routes: 1,
    work_for_fallback: 1,
    plateau_factor: u64::MAX,
    work_for_symmetry: u64::MAX,
    is_eager: false,
    first_ticks: 2,
    small_set: 0,
    unrolled_rounds: 2,
    least_gathered: 2,
    least_sparse_gain: 2,
    search: SearchThresholds {
        always_dense_bits: 22,
        states_for_pages: 4,
        least_page_fill: 1,
        paged_id_limit: u32::MAX,
        numbered_in_order: 4,
        least_shared_effort: 1,
        portion_effort: 1,
        least_edges_to_prune: 8,
        least_edges_to_thin: 0,
        most_edges_per_state: 1,
    },
};
const BYTECODE: Thresholds = Thresholds { work_for_bytecode: 0, bits_for_timeline: 0, ..PLAIN };
const KERNEL: Thresholds = Thresholds { bits_for_kernel: 0, ..BYTECODE };
/// So small a kernel that most programs have some rule that it lacks.
const DIVIDED: Thresholds = Thresholds { most_kernel_ops: 40, ..KERNEL };
const PLANES: Thresholds = Thresholds { area_for_planes: 0, ..KERNEL };
const BOUNDED: Thresholds =
    Thresholds { bits_for_kernel: 0, states_for_bounds: 1, is_eager: true, ..PLAIN };
/// The sizes that the program ships with, but with a kernel and bounds however small the level is,
/// and with no list of places on a long row.
const SHIPPED: Thresholds = Thresholds {
    bits_for_kernel: 0,
    states_for_bounds: 1,
    is_eager: true,
    most_listed_places: PLAIN.most_listed_places,
    ..Thresholds::USUAL
};

/// Tests a program's level, if it is well formed, and shows the program if that fails.
fn with_level<T>(seed: u64, text: &str, test: impl FnOnce(&Level) -> T) -> Option<T> {
    let result = catch_unwind(AssertUnwindSafe(|| level_of(text).map(|level| test(&level))));
    result.unwrap_or_else(|_| panic!("with seed {seed}:\n{text}"))
}

/// A compact world in which even small sets are narrowed.
fn world_of(level: &Level) -> World<'_> {
    compact_world_with(level, &PLAIN)
}

/// Solves with these thresholds, and with no limit.
fn run(world: &World, thresholds: Thresholds, request: Request) -> Answer {
    solve(world, Request { thresholds, ..request }, &Limits::default())
}

/// A route's moves as they are written.
fn texts(route: &Route) -> Vec<String> {
    route.moves().map(|taken| taken.text.clone()).collect()
}

/// The diagnostic of an error in the rules, with its place and the moves that lead to it.
fn error_of(outcome: &Outcome) -> Option<&Diagnostic> {
    match outcome {
        Outcome::Error(diagnostic) => Some(diagnostic),
        _ => None,
    }
}
