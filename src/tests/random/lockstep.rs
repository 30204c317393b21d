//! Walks through a level, and in each state holds the evaluator's small states against unabridged
//! ones, and the kernel against the evaluator. It needs no end, so it suits levels of any size.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;

use super::KERNEL;
use crate::compile;
use crate::compile::kernel::{Interpreter, Kernel, Successors};
use crate::compile::task::Layout;
use crate::language::eval::{Machine, World};
use crate::language::model::{Move, State};

const MOST_STATES: usize = 48;

/// What the kernel did by itself, without falling back on the evaluator.
#[derive(Default)]
pub struct Compiled {
    /// The names of the moves that it made.
    pub moves: BTreeSet<String>,
    /// What it has said of the goal.
    pub verdicts: BTreeSet<bool>,
    /// Those of its timeline.
    pub ticks: usize,
}

/// `None` if the level gets no kernel.
pub fn walk(world: &World) -> Option<Compiled> {
    let states = paired_states(world, &World::unabridged(world.level));
    let rules = compile::compile(
        world,
        states.first()?,
        KERNEL,
        compile::Horizon::None,
        &Default::default(),
    );
    Some(hold_kernel(world, rules.kernel.as_ref().ok()?, &rules.layout, &states))
}

/// Some states that moves lead to, after the step of `leaving`.
fn paired_states(world: &World, unabridged: &World) -> Vec<State> {
    let [mut machine, mut naive] = [world, unabridged].map(Machine::new);
    let mut waiting = vec![(world.start(), unabridged.start())];
    let mut seen = HashSet::new();
    let mut states = Vec::new();
    let mut rng = Rng::with_seed(0);
    while states.len() < MOST_STATES && !waiting.is_empty() {
        // Mostly one of the latest, to get far from the start.
        let (state, whole) =
            waiting.swap_remove(rng.usize(waiting.len().saturating_sub(8)..waiting.len()));
        assert_same_tiles((world, &state), (unabridged, &whole));
        assert_eq!(machine.is_goal(&state), naive.is_goal(&whole));
        let own = machine.successors(&state);
        let naive = naive.successors(&whole);
        assert_eq!(own.as_ref().map(Vec::len), naive.as_ref().map(Vec::len));
        for (own, naive) in own.into_iter().flatten().zip(naive.into_iter().flatten()) {
            assert!((&own.0, own.1) == (&naive.0, naive.1), "the moves differ");
            if seen.insert(naive.2.clone()) {
                waiting.push((own.2, naive.2));
            }
        }
        states.extend((!state.leaving).then_some(state));
    }
    states
}

fn assert_same_tiles(own: (&World, &State), naive: (&World, &State)) {
    let level = own.0.level;
    for (index, cell) in level.board.cells() {
        let [own, naive] = [own, naive].map(|(world, state)| world.tile_at(state, index));
        let [own, naive] = [own, naive].map(|here| {
            let attributes: Vec<_> =
                (0..level.rules.tags.len()).map(|tag| here.attribute(tag)).collect();
            (here.tile.symbol, (!here.tile.wall).then(|| (here.doors(), here.turns())), attributes)
        });
        assert!(own == naive, "the tile at {cell} differs");
    }
}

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
