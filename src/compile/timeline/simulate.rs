//! Works out the rows of a timeline, by having the evaluator run the timed stretches.

use std::sync::Arc;

use foldhash::HashMap;

use super::autonomy::Autonomy;
use crate::base::limits::Limits;
use crate::compile::normal::NormalForm;
use crate::compile::task::{End, Layout, Timeline};
use crate::language::eval::{MAX_ROUNDS, Machine, Stop, Why, World};
use crate::language::model::State;

// A timeline is given up beyond any of these. The level is then searched with larger states, which
// is slower for each state but needs no table.

/// The most rows. Each timed slot becomes a table with an entry for every tick.
const MOST_TICKS: usize = 1 << 14;
/// The most words in all rows together, which bounds the memory of those tables.
const MOST_WORDS: usize = 1 << 19;
/// The most rounds of loops over all ticks, which bounds the time that the evaluator takes.
const MOST_ROUNDS: u64 = 40_000_000;

/// How far a timeline is worked out, unless it repeats or stops before that.
#[derive(Clone, Copy)]
pub enum Horizon<'t> {
    /// There is no horizon: it is worked out to its end.
    None,
    /// For `Thresholds::first_ticks` ticks.
    First,
    /// Twice as far as this earlier timeline of the same level, whose rows are kept. A search asks
    /// for this only on reaching a horizon. A timeline with any other end is not used, and the
    /// effect is that of `None`.
    Past(&'t Timeline),
}

/// Which timeline is wanted, and how far.
#[derive(Clone, Copy)]
pub struct TimelineRequest<'r> {
    /// The state at tick 0.
    pub start: &'r State,
    pub horizon: Horizon<'r>,
    /// How many ticks `Horizon::First` stands for.
    pub first_ticks: usize,
    pub limits: &'r Limits,
}

/// Runs the timed stretches until a row repeats, they stop, or the horizon is reached.
/// `None` if the timeline is given up, or a limit is met.
///
/// `layout` must have the timed parts in timed slots. A row is those slots, packed.
pub fn simulate(
    world: &World,
    form: &NormalForm,
    autonomy: &Autonomy,
    layout: &Layout,
    request: TimelineRequest,
) -> Option<Timeline> {
    // `state` is always that of the next row to be added. Its untimed parts stay as at the start,
    // which does no harm, since the timed stretches never look at them.
    let mut state = request.start.clone();
    let mut rows = Vec::new();
    let mut most_rows = usize::MAX;
    if let Horizon::First = request.horizon {
        most_rows = request.first_ticks;
    } else if let Horizon::Past(earlier) = request.horizon
        && let End::Horizon(last_state) = &earlier.end
    {
        // The loop adds the last row again, from its state.
        state.clone_from(last_state);
        rows = earlier.rows[..earlier.last()].to_vec();
        most_rows = 2 * earlier.rows.len();
    }

    let mut ticks: HashMap<Arc<[u64]>, usize> = rows.iter().cloned().zip(0..).collect();
    // The evaluator cannot run the normal form. `Stretch::written` gives the statements as they
    // stand in the source, and has nothing to do with the parts that they write.
    let timed = autonomy.stretches.iter().map(|&index| &form.after[index]);
    let statements: Vec<_> = timed.map(|stretch| stretch.written(&world.level.rules)).collect();
    let mut machine = Machine::within(world, request.limits);
    let mut rounds = 0;
    let end = loop {
        let row: Arc<[u64]> = layout.timed_words(&state).into();
        // Each row decides the next, so all that follows would be a repetition too.
        if let Some(&again) = ticks.get(&row) {
            break End::Repeat(again);
        }
        if rows.len() >= MOST_TICKS || rows.len() * row.len() > MOST_WORDS || rounds > MOST_ROUNDS {
            return None;
        }
        ticks.insert(row.clone(), rows.len());
        rows.push(row);
        if rows.len() == most_rows {
            break End::Horizon(state);
        }

        let outcome = machine.run(&statements, &mut state);
        request.limits.look().ok()?;
        match outcome {
            Ok(()) => {}
            Err(Stop { why: Why::Limit(_), .. }) => return None,
            // After a refusal or an error, no move can be completed at this tick. Not even one that
            // wins or loses skips the stretches, since `goal` and `lose` are tested after them. The
            // tick's states are left to the evaluator, which tells a refusal from an error.
            Err(_) => break End::Stop,
        }

        // A move with more than `MAX_ROUNDS` rounds in all is an error, but a compiled move does
        // not count those of the timeline. Its own are held to about a tenth of that by
        // `MOST_ROUNDS` in `translate/circuit/budget.rs`, and a fiftieth more by the one in
        // `kernel/interpreter/dispatch.rs`. So if a tick has at most half, no such error is missed.
        if machine.rounds() > MAX_ROUNDS / 2 {
            return None;
        }
        rounds += machine.rounds();
    };
    Some(Timeline { rows, ticks, end })
}
