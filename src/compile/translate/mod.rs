//! From a level's rules to its task, by symbolic execution: the rules run once, on a state whose
//! parts are not yet known.
//!
//! Where the evaluator has a number, the translation has a `Term`: a constant, or a wire of the
//! circuit that it is building. Where the evaluator takes a branch, the translation takes both, and
//! notes which states go down each. Those states are its *lanes*, since a kernel holds one in each
//! lane of a batch.
//!
//! For `if lit { n += 1 }`, the variables `lit` and `n` are read into wires. The body gives
//! `Add(n, 1)`, and narrows its lanes to those where that fits the domain. The paths then join as
//! `n := Select(lit, Add(n, 1), n)`. `docs/architecture.md` prints a whole task.
//!
//! Each folder is a layer, which calls only those below it in this table.
//!
//! | Layer | Job |
//! |---|---|
//! | `moves` | An operator for each choice of a move's parameters. |
//! | `walk` | The recursion over the rules. |
//! | `operations` | Operators, variables, and reading and changing tiles. |
//! | `collections` | Membership, listing and order. |
//! | `motion` | Steps, jumps, pushes and `together`; `reach`, rays and regions. |
//! | `encoding` | What a state's terms say of tiles, pieces and time. |
//! | `path` | The state on a path; refusing, branching, joining and looping. |
//! | `value` | Symbolic numbers, cells, pieces, sets and lists. |
//! | `circuit` | Builds and simplifies ops, within a budget. |
//!
//! A layer holds shared references to those that it calls, and changes nothing but the circuit, its
//! caches and its notes. What a rule changes is in one `Paths`, which is passed along. So a method
//! that takes a `&SymbolicState` only reads, and one that takes a `&mut Paths` may refuse the move.

mod circuit;
mod collections;
mod encoding;
mod input;
mod motion;
mod moves;
mod operations;
mod path;
mod value;
mod walk;

use std::sync::Arc;

use super::layout::{Mobility, Planner};
use super::normal::{NormalForm, normalise};
use super::task::{Layout, LeftOut, Obstacle, Task, Term, TranslationNotes};
use super::thresholds::Thresholds;
use crate::language::eval::World;
pub(super) use circuit::Circuit;
use collections::CollectionLayer;
use encoding::EncodingLayer;
pub use input::Survey;
use input::TranslationInput;
use motion::StepGeometry;
use moves::MoveTranslator;
use path::{LoopTranslator, Paths, Unrolling};
use value::{SymbolNumbers, ValueLayer};
use walk::RuleWalker;

/// The most words in a state. Expanding a wider one is mostly copying, which a kernel does no
/// faster.
pub const MOST_WORDS: usize = 32;

/// A task, and how its operators move the pieces.
pub struct Translation {
    pub task: Task,
    pub mobility: Mobility,
}

/// The task that a kernel, and any bound, is made from.
pub fn task(
    planner: &Planner,
    layout: &Arc<Layout>,
    thresholds: Thresholds,
) -> Result<Translation, Obstacle> {
    translate(&input_of(planner, layout, thresholds))
}

/// A task without some of the rules. It serves a kernel, but proves nothing of the level.
pub fn partial_task(
    planner: &Planner,
    layout: &Arc<Layout>,
    left_out: &LeftOut,
    thresholds: Thresholds,
) -> Result<Task, Obstacle> {
    let input = TranslationInput { left_out, ..input_of(planner, layout, thresholds) };
    Ok(translate(&input)?.task)
}

/// How the rules seem to move the pieces, judging by one member of each class.
pub fn survey(
    planner: &Planner,
    layout: &Arc<Layout>,
    survey: Survey,
    thresholds: Thresholds,
) -> Result<Mobility, Obstacle> {
    let input = TranslationInput { survey: Some(survey), ..input_of(planner, layout, thresholds) };
    Ok(translate(&input)?.mobility)
}

/// The task on a layout that has no timeline, for a level that was not given one.
pub fn task_without_timeline(
    world: &World,
    layout: &Arc<Layout>,
    left_out: &LeftOut,
) -> Result<Task, Obstacle> {
    let form = normalise(world.level);
    let input = untimed_input(world, &form, layout, Thresholds::USUAL);
    Ok(translate(&TranslationInput { left_out, ..input })?.task)
}

/// Likewise, but with each loop unrolled as far as the thresholds say, and no further attempt.
pub fn task_in_one_attempt(
    world: &World,
    layout: &Arc<Layout>,
    thresholds: Thresholds,
) -> Option<Task> {
    let form = normalise(world.level);
    let unrolling = Unrolling { rounds: thresholds.unrolled_rounds, allows_circuit_loops: false };
    Some(
        attempt(&untimed_input(world, &form, layout, thresholds), unrolling)
            .ok()?
            .task,
    )
}

fn untimed_input<'i>(
    world: &'i World,
    form: &'i NormalForm,
    layout: &'i Arc<Layout>,
    thresholds: Thresholds,
) -> TranslationInput<'i> {
    let left_out = LeftOut::NOTHING;
    TranslationInput {
        survey: None,
        world,
        form,
        timed_stretches: &[],
        layout,
        thresholds,
        left_out,
    }
}

fn input_of<'i>(
    planner: &'i Planner,
    layout: &'i Arc<Layout>,
    thresholds: Thresholds,
) -> TranslationInput<'i> {
    let form = planner.form();
    let timed_stretches = planner.timed_stretches();
    TranslationInput {
        survey: None,
        world: planner.world,
        form,
        timed_stretches,
        layout,
        thresholds,
        left_out: LeftOut::NOTHING,
    }
}

/// Translates the rules. If they take too many ops, it tries again with less unrolling, and then
/// with no loops in the circuit, whose wide intervals can make a table or a product too large.
fn translate(input: &TranslationInput) -> Result<Translation, Obstacle> {
    let mut obstacle = Obstacle::TooWide;
    if input.layout.words > MOST_WORDS {
        return Err(obstacle);
    }
    let with_loops = |rounds| Unrolling { rounds, allows_circuit_loops: true };
    let without_loops = |rounds| Unrolling { rounds, allows_circuit_loops: false };
    let unrollings = [
        with_loops(input.thresholds.unrolled_rounds),
        with_loops(Unrolling::FEW_ROUNDS),
        // The evaluator takes all that goes on for longer, so a lower threshold does not apply.
        without_loops(Thresholds::USUAL.unrolled_rounds),
        without_loops(Unrolling::FEW_ROUNDS),
    ];
    for unrolling in unrollings {
        match attempt(input, unrolling) {
            Ok(translation) => return Ok(translation),
            Err(failure) if failure.has_met_long_loop => obstacle = failure.rule,
            Err(failure) => return Err(failure.rule),
        }
    }
    Err(obstacle)
}

/// Why one attempt at a translation has failed.
struct FailedAttempt {
    rule: Obstacle,
    /// If not, it would fail in the same way with any unrolling.
    has_met_long_loop: bool,
}

/// Builds the layers, from the lowest up, and runs the rules through them.
fn attempt(input: &TranslationInput, unrolling: Unrolling) -> Result<Translation, FailedAttempt> {
    let TranslationInput { survey, world, layout, ref thresholds, .. } = *input;
    let is_survey = survey.is_some();
    let circuit = Circuit::with_room_for(thresholds.most_kernel_ops);
    let symbols = SymbolNumbers::default();
    let values = ValueLayer::new(&circuit, &symbols, world.level, layout);
    let loops = LoopTranslator::new(values, unrolling);
    let encoding = EncodingLayer::new(values, world, layout, is_survey, thresholds);
    let slots = encoding.read_slots();
    let steps = StepGeometry::new(&encoding);
    let collections = CollectionLayer::new(&encoding);
    let walker = RuleWalker::new(&loops, &encoding, &steps, &collections);
    let mut moves = MoveTranslator::new(input, &encoding, &slots, &walker);

    let mut paths = Paths::new(values, slots.initial.clone());
    moves.translate_moves(&mut paths);
    let moves_fallback = paths.take_fallback();
    let unknown_moves = paths.take_unknown();
    let goal = if is_survey { Term::FALSE } else { moves.translate_goal(&mut paths) };
    if circuit.budget.has_failed() {
        let has_met_long_loop = loops.has_met_long_loop();
        return Err(FailedAttempt { rule: moves.current_rule, has_met_long_loop });
    }

    let MoveTranslator { operators, least_cost, .. } = moves;
    let goal_fallback = paths.take_fallback();
    let notes = TranslationNotes {
        ops_and_rounds: (circuit.op_count() + circuit.budget.rounds()) as u64,
        table_entries: circuit.budget.table_entries(),
        errors: paths.errors().to_vec(),
        unknown_moves,
        unknown_goal: paths.take_unknown(),
        room_tests: encoding.occupancy.take_room_tests(),
    };
    let needs_order = collections.order.has_ordered_pieces();
    let is_partial = paths.has_unseen_statements();
    let mobility = Mobility { needs_order, is_partial, ..steps.into_mobility() };
    let task = Task {
        layout: layout.clone(),
        operators,
        moves_fallback,
        goal,
        goal_fallback,
        notes,
        tiles: Arc::new(encoding.tiles.padded_kinds()),
        least_cost,
        circuit: circuit.into_ops(),
    };
    Ok(Translation { task, mobility })
}
