//! The factored task, run one state at a time, must give the evaluator's moves and goals.

use std::collections::{BTreeSet, HashSet};

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::*;
use crate::compile::task::{ExplicitOperator, ExplicitTask, Op, Term};
use crate::compile::{Horizon, compact_world, compile};
use crate::language::eval::Machine;
use crate::language::model::State;
use crate::solve::leave;

/// How many states of each level are tried.
const STATES: usize = 40;

/// A move's cost, and the value of each slot after it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SlotsAfterMove {
    cost: u64,
    slots: Vec<usize>,
}

/// A task's circuit, worked out for one state.
struct Wires<'t> {
    task: &'t ExplicitTask,
    slots: Vec<usize>,
    values: Vec<i64>,
}

impl<'t> Wires<'t> {
    fn new(task: &'t ExplicitTask, slots: Vec<usize>) -> Self {
        let mut wires = Self { task, slots, values: Vec::new() };
        for op in &task.circuit {
            let mut operands = op.operands().map(|term| wires.value(term));
            let operands = std::array::from_fn(|_| operands.next().unwrap_or(0));
            wires.values.push(match *op {
                Op::Read(slot) => wires.slots[slot] as i64,
                _ => op.apply(operands, &task.tiles),
            });
        }
        wires
    }

    fn value(&self, term: Term) -> i64 {
        match term {
            Term::Const(value) => value,
            Term::Wire(wire) => self.values[wire as usize],
        }
    }

    fn is_set(&self, flag: Term) -> bool {
        self.value(flag) != 0
    }

    fn successor(&self, operator: &ExplicitOperator) -> SlotsAfterMove {
        let layout = &self.task.layout;
        let mut slots = self.slots.clone();
        for &(slot, value) in &operator.effects {
            slots[slot] = self.value(value) as usize;
        }
        let mut words = vec![0; layout.words];
        for (slot, value) in layout.slots.iter().zip(slots) {
            assert!(value as u64 <= slot.field.mask, "{value} does not fit in its slot");
            slot.field.set(&mut words, value as u64);
        }
        for class in &layout.classes {
            class.order.sort(&mut words);
        }
        SlotsAfterMove { cost: self.value(operator.cost) as u64, slots: layout.values(&words) }
    }
}

/// Walks the first states of a level. Returns how many of them had their moves compared.
pub fn compare_with_evaluator(level: &Level, thresholds: Thresholds) -> u64 {
    let world = compact_world(level);
    let Ok(replay) = leave(&world, &world.start()) else { return 0 };
    let compiled = compile(&world, &replay.state, thresholds, Horizon::First, &Limits::default());
    let Some(factored) = compiled.factored_task(&world) else { return 0 };
    let task = &factored.task;
    // A flood is only copied, and no proof looks into one.
    if task.circuit.iter().any(|op| matches!(op, Op::Flood(_))) {
        return 0;
    }

    let slots_of = |state: &State| task.layout.values(&compiled.layout.packed(state));
    let mut machine = Machine::new(&world);
    let mut seen = HashSet::new();
    let mut waiting = vec![replay.state];
    let mut compared = 0;
    while let Some(state) = waiting.pop()
        && seen.len() < STATES
    {
        if !seen.insert(state.clone()) {
            continue;
        }
        let wires = Wires::new(task, slots_of(&state));
        let is_unknown = wires.is_set(task.unknown_goal) || wires.is_set(task.unknown_moves);
        let has_error = task.errors.iter().any(|&error| wires.is_set(error));
        let (Ok(is_goal), Ok(successors)) = (machine.is_goal(&state), machine.successors(&state))
        else {
            assert!(has_error || is_unknown, "an error is hidden in {state:?}");
            continue;
        };
        if compiled.layout.is_at_horizon(&compiled.layout.packed(&state)) {
            assert!(has_error || is_unknown || successors.is_empty(), "{state:?} is not the last");
            continue;
        }

        let mut expected = BTreeSet::new();
        for (_, cost, next) in successors {
            expected.insert(SlotsAfterMove { cost, slots: slots_of(&next) });
            waiting.push(next);
        }
        if !is_unknown {
            let allowed = task.operators.iter().filter(|operator| wires.is_set(operator.when));
            let found: BTreeSet<_> = allowed.map(|operator| wires.successor(operator)).collect();
            // A timeline that stops does not say whether that is by an error.
            if has_error && compiled.layout.timeline.is_some() && expected.is_empty() {
                continue;
            }
            assert!(!has_error, "there is no error in {state:?}");
            assert_eq!(wires.is_set(task.goal), is_goal, "in {state:?}");
            assert_eq!(found, expected, "from {state:?}");
            compared += 1;
        }
    }
    compared
}

#[test]
fn a_timeline_leaves_a_tick_that_the_moves_read() {
    let timed = Thresholds { bits_for_timeline: 0, first_ticks: 4, ..BOUNDED };
    // The first comes round at once, and the second runs past the ticks that are worked out.
    for (greatest, least_compared) in [(1, 4), (30, 2)] {
        let text = format!(
            "tile '.'; piece p; grid 2 x 4 of '.'; start (1, 1); var beat: 0..{greatest} = 0
            move walk(d: dir) {{ step p d; require p.col != beat + 3 }}
            after {{ beat = (beat + 1) % {} }}; goal (2, 4)",
            greatest + 1
        );
        let compared = with_level(0, &text, |level| {
            let world = compact_world(level);
            let rules = compile(&world, &world.start(), timed, Horizon::First, &Limits::default());
            assert!(rules.layout.timeline.is_some());
            compare_with_evaluator(level, timed)
        });
        assert!(compared >= Some(least_compared), "{compared:?}");
    }
}

#[test]
fn long_tables_with_the_same_entries_keep_their_own_first_indexes() {
    let text = "board none; var k: 0..2 = 2
        var u: {2 * i for i in 0..700} = 200; var v: {2 * i for i in 50..750} = 200
        move gear { k = (k + 1) % 3 }; move a { u += k }; move b { v += k }; goal u == 220 and v == 220";
    let compared = with_level(0, text, |level| compare_with_evaluator(level, SHIPPED));
    assert_eq!(compared, Some(STATES as u64));
}

#[test]
fn the_factored_task_has_the_moves_of_the_evaluator() {
    let mut compared = 0;
    for seed in cases(1000) {
        // With few rounds unrolled by the translator, the factoring must unroll the rest.
        let timed = Thresholds { bits_for_timeline: 0, ..BOUNDED };
        let thresholds = if seed % 4 == 0 { SHIPPED } else { timed };
        for cast in [Cast::Alone, Cast::Crowd] {
            let text = program(seed, Shape::for_seed(seed), cast);
            let count = with_level(seed, &text, |level| compare_with_evaluator(level, thresholds));
            compared += count.unwrap_or(0);
        }
    }
    assert_coverage(compared > floor(10_000), &format!("only {compared} states were compared"));
}
