//! Walks through a level, and in each state holds the evaluator's small states against unabridged
//! ones, and the kernel and the bytecode against the evaluator. It needs no end, so it suits levels
//! of any size.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;

use super::bytecode::hold_bytecode;
use super::{BYTECODE, KERNEL};
use crate::compile;
use crate::compile::kernel::{Interpreter, Kernel, Successors};
use crate::compile::task::Layout;
use crate::language::eval::{Machine, World};
use crate::language::model::{Move, Oriented, State};

const MOST_STATES: usize = 48;

/// What the kernel did by itself, without falling back on the evaluator.
#[derive(Default)]
pub struct Compiled {
    /// The names of the moves that it made.
    pub moves: BTreeSet<String>,
    /// The names of those that the bytecode made in its place.
    pub moves_by_bytecode: BTreeSet<String>,
    /// What it has said of the goal.
    pub verdicts: BTreeSet<bool>,
    /// The length of the level's timeline, or zero if it has none.
    pub ticks: usize,
}

/// Checks some states of a level. Gives `None` if the level gets no kernel for all its rules.
pub fn walk(world: &World) -> Option<Compiled> {
    let states = some_states(world);
    let by_bytecode = hold_bytecode(world, &states, BYTECODE)?;
    let rules = compile::compile(
        world,
        states.first()?,
        KERNEL,
        compile::Horizon::None,
        &Default::default(),
    );
    // A kernel that leaves rules to the bytecode does not make all of a state's moves.
    if rules.task.is_err() {
        return None;
    }
    let by_kernel = hold_kernel(world, rules.kernel.as_ref().ok()?, &rules.layout, &states);
    Some(Compiled { moves_by_bytecode: by_bytecode.moves, ..by_kernel })
}

/// Some states of a level, on a random walk from its start.
pub fn some_states(world: &World) -> Vec<State> {
    paired_states(world, &World::unabridged(world.level))
}

/// Walks through both worlds at once, and checks that they agree. Gives the states of `world` that
/// it met, but for one that still has the step of `leaving` to make.
fn paired_states(world: &World, unabridged: &World) -> Vec<State> {
    let mut machine = Machine::new(world);
    let mut naive_machine = Machine::new(unabridged);
    let mut waiting = vec![(world.start(), unabridged.start())];
    let mut seen = HashSet::new();
    let mut states = Vec::new();
    let mut rng = Rng::with_seed(0);
    while states.len() < MOST_STATES && !waiting.is_empty() {
        // Taking one of the latest gets far from the start.
        let latest = waiting.len().saturating_sub(8)..waiting.len();
        let (state, whole) = waiting.swap_remove(rng.usize(latest));
        assert_same_tiles(world, &state, unabridged, &whole);
        assert_eq!(machine.is_goal(&state), naive_machine.is_goal(&whole));

        let own = machine.successors(&state);
        let naive = naive_machine.successors(&whole);
        assert_eq!(own.as_ref().map(Vec::len), naive.as_ref().map(Vec::len));
        for (own, naive) in own.into_iter().flatten().zip(naive.into_iter().flatten()) {
            let (choice, cost, next) = own;
            let (naive_choice, naive_cost, naive_next) = naive;
            assert!(choice == naive_choice && cost == naive_cost, "the moves differ");
            if seen.insert(naive_next.clone()) {
                waiting.push((next, naive_next));
            }
        }
        if !state.leaving {
            states.push(state);
        }
    }
    states
}

fn assert_same_tiles(world: &World, state: &State, unabridged: &World, whole: &State) {
    let level = world.level;
    for (index, cell) in level.board.cells() {
        let own = world.tile_at(state, index);
        let naive = unabridged.tile_at(whole, index);
        assert!(own.tile.symbol == naive.tile.symbol, "the symbol at {cell} differs");
        assert!(own.tile.wall == naive.tile.wall, "only one has a wall at {cell}");
        let gate = |seen: Oriented| level.board.gate_of(seen.tile);
        assert!(gate(own) == gate(naive), "the gates at {cell} differ");
        assert!(own.doors() == naive.doors(), "the doors at {cell} differ");
        if !own.tile.wall {
            assert!(own.turns() == naive.turns(), "the turns at {cell} differ");
        }
        for tag in 0..level.rules.tags.len() {
            assert!(own.attribute(tag) == naive.attribute(tag), "an attribute at {cell} differs");
        }
    }
}

/// Runs the kernel on all the states at once, each in a lane, and holds it against the evaluator.
fn hold_kernel(world: &World, kernel: &Kernel, layout: &Layout, states: &[State]) -> Compiled {
    let mut machine = Machine::new(world);
    let mut interpreter = Box::new(Interpreter::new(kernel));
    let mut compiled = Compiled::default();
    let mut out = Successors::default();
    let width = layout.words;
    compiled.ticks = layout.timeline.as_ref().map_or(0, |timeline| timeline.rows.len());
    let pack = |state: &State| {
        let mut words = vec![0; width];
        layout.pack(state, &mut words);
        words
    };
    let batch: Vec<u64> = states.iter().flat_map(pack).collect();
    let goals = interpreter.run(&kernel.goal, &batch, width, &mut out);
    let moves = interpreter.run(&kernel.moves, &batch, width, &mut out);
    for (lane, state) in states.iter().enumerate() {
        let mut unpacked = world.start();
        unpacked.leaving = false;
        layout.unpack(&pack(state), &mut unpacked);
        assert_eq!(unpacked.tile_slots(), state.tile_slots());

        // In a lane that falls back on the evaluator, the kernel claims nothing.
        if goals.fallback >> lane & 1 == 0 {
            let is_goal = goals.result >> lane & 1 == 1;
            assert_eq!(Ok(is_goal), machine.is_goal(state), "{state:?}");
            compiled.verdicts.insert(is_goal);
        }

        let successors = machine.successors(state);
        let packed = |successors: &[(Move, u64, State)]| {
            sorted(successors.iter().map(|(_, cost, next)| (*cost, pack(next))))
        };
        let wanted = successors.as_deref().map(packed).ok();
        let merged = machine.successors(&unpacked).as_deref().map(packed).ok();
        assert_eq!(merged, wanted, "packing loses something of {state:?}");
        if moves.fallback >> lane & 1 == 0 {
            let own = (0..out.len).filter(|&index| usize::from(out.lanes[index]) == lane);
            let made = sorted(
                own.map(|index| (out.costs[index], out.words[index * width..][..width].to_vec())),
            );
            assert_eq!(Some(made), wanted, "the kernel errs in {state:?}");
            for (choice, ..) in successors.into_iter().flatten() {
                if let Move::Rule(rule, _) = choice {
                    compiled.moves.insert(world.level.rules.moves[rule].name.text.clone());
                }
            }
        }
    }
    compiled
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}
