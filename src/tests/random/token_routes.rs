//! Routes through the token abstraction, on random levels of pushing and sliding.

use std::sync::Arc;

use fastrand::Rng;

use super::any_route::assert_wins;
use super::oracle::{Oracle, Truth};
use super::*;
use crate::compile::{self, Horizon};
use crate::language::eval::Machine;
use crate::language::model::State;
use crate::prove::{Prover, Routing, SearchProgress, TokenRoute};
use crate::search::algorithm::SearchBudget;

const MOST_STATES: usize = 6000;
/// The members of a set must have moved before they are taken for tokens.
const ROUTED: Thresholds = Thresholds { states_for_bounds: 12, work_for_routes: 12, ..BOUNDED };

const PIECES: &str = "tile '$' holds boxes; piece keeper solid; pieces boxes solid";
const ALL_HOME: &str = "all(b in boxes: b in target)";
const PUSH: &str = "let b = first(b in boxes: b == keeper + d); step b d; step keeper d";

/// Rules whose abstraction has just their own moves.
fn exact_rules() -> Vec<String> {
    let walking = |more: &str| format!("{PIECES}; move walk(d: dir) {{ step keeper d }}; {more}");
    vec![
        walking(&format!("move push(d: dir) {{ {PUSH} }}; goal {ALL_HOME}")),
        walking(&format!("move push(d: dir) {{ {PUSH} }}; goal {ALL_HOME} and keeper.row == 1")),
        walking(&format!(
            "move pull(d: dir) {{ let b = first(b in boxes: b == keeper - d); step keeper d; step b d }}
            goal {ALL_HOME}"
        )),
        walking(&format!(
            "move push(d: dir) {{ {PUSH} }}
            move hop {{ keeper += E * 2 }}; goal {ALL_HOME}"
        )),
        format!("{PIECES}; move go(d: dir) {{ step keeper d pushing boxes }}; goal {ALL_HOME}"),
        format!(
            "{PIECES}; move walk(d: {{N, S, E}}) {{ step keeper d }}; move push(d: dir) {{ {PUSH} }}
            goal {ALL_HOME}"
        ),
        format!(
            "tile '$' holds boxes; piece keeper; pieces boxes solid
            move slide(b: boxes, d: dir) {{ step b d }}; goal {ALL_HOME}"
        ),
        "tile '$' is crate; piece keeper; var boxes: set of cell = crate; goal boxes - target == {}
        move go(d: dir) { step keeper d
            if keeper in boxes {
                require keeper + d in cell - boxes - wall; boxes -= keeper.cell; boxes += keeper + d } }"
            .into(),
    ]
}

/// Rules that refuse some moves of their abstraction.
fn stricter_rules() -> Vec<String> {
    let pushing = |declaration: &str, test: &str| {
        format!(
            "{PIECES}; {declaration}; move walk(d: dir) {{ step keeper d }}
            move push(d: dir) {{ {test}; {PUSH} }}; goal {ALL_HOME}"
        )
    };
    vec![
        pushing("var fuel: 0..3 = 3", "fuel -= 1"),
        pushing("var last: dir = N", "require d != last; last = d"),
    ]
}

/// A small store, at times with a spare target.
fn store(rng: &mut Rng) -> String {
    let boxes = rng.usize(1..=3);
    let mut symbols = vec!['@'];
    symbols.extend(vec!['.'; boxes + usize::from(rng.u8(..4) == 0)]);
    symbols.extend(vec!['#'; rng.usize(..3)]);
    symbols.resize(20 - boxes, '-');
    rng.shuffle(&mut symbols);
    // Boxes start away from the edge, where most would be stuck.
    let mut inner = vec![6, 7, 8, 11, 12, 13];
    rng.shuffle(&mut inner);
    inner[..boxes].sort_unstable();
    for &index in &inner[..boxes] {
        symbols.insert(index, '$');
    }
    let rows: Vec<String> = symbols.chunks(5).map(|row| row.iter().collect()).collect();
    format!(
        "tile '-'; tile '#' wall; tile '.' is target; tile '@' holds keeper
        grid \"\"\"\n{}\n\"\"\"\n",
        rows.join("\n")
    )
}

/// Tiles in two rows, some of them alike.
fn sliding_tiles(rng: &mut Rng) -> String {
    let mut symbols = ['.', '1', '2', '3', '4', if rng.bool() { '4' } else { '5' }];
    let mut picture = || {
        rng.shuffle(&mut symbols);
        let rows: Vec<String> = symbols.chunks(3).map(|row| row.iter().collect()).collect();
        format!("grid \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
    };
    format!(
        "{} goal {} tile '.'; tile '1'..'5' holds tiles; pieces tiles solid
        move slide(t: tiles, d: dir) {{ step t d }}",
        picture(),
        picture()
    )
}

/// One of some rules in turn, and then sliding tiles.
fn random_level(seed: u64, rules: &[String]) -> String {
    let mut rng = Rng::with_seed(seed);
    match rules.get(seed as usize % (rules.len() + 1)) {
        Some(rules) => store(&mut rng) + rules,
        None => sliding_tiles(&mut rng),
    }
}

/// Runs a level's router to its end, and gives a test the route and the way to pack a state.
fn with_suggestion<T>(
    world: &World,
    test: impl FnOnce(&TokenRoute, &dyn Fn(&State) -> Vec<u64>) -> T,
) -> Option<T> {
    let limits = Limits::default();
    let rules = compile::compile(world, &world.start(), BOUNDED, Horizon::None, &limits);
    let pack = |state: &State| rules.layout.packed(state).to_vec();
    let mut states = vec![world.start()];
    let mut machine = Machine::new(world);
    for index in 0..30 {
        let Some(state) = states.get(index).cloned() else { break };
        for (_, _, next) in machine.successors(&state).unwrap() {
            if !states.contains(&next) {
                states.push(next);
            }
        }
    }
    let samples: Vec<u64> = states.iter().flat_map(pack).collect();

    let mut budget = SearchBudget::new(&limits);
    let mut prover = Prover::new(Arc::new(rules.factored_task(world)?), 1, true);
    let progress = SearchProgress { samples: &samples, cost_to_double: 1, bytes: 0 };
    prover.improve(&progress, &mut budget).unwrap();
    match prover
        .router(&pack(&states[0]))?
        .advance(u64::MAX, &mut budget)
        .unwrap()
    {
        Routing::Found(route) => Some(test(&route, &pack)),
        Routing::Going | Routing::Spent => None,
    }
}

#[test]
fn an_exact_abstraction_has_a_route_just_if_the_level_has_and_every_step_is_a_move() {
    let mut found = 0;
    let mut unsolvable = 0;
    for seed in cases(900) {
        with_level(seed, &random_level(seed, &exact_rules()), |level| {
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            let world = world_of(level);
            let wins = with_suggestion(&world, |route, pack| {
                let mut machine = Machine::new(&world);
                let mut state = world.start();
                for step in 0..route.steps() {
                    let successors = machine.successors(&state).unwrap().into_iter();
                    let mut states = successors.map(|(_, _, next)| next);
                    state = states
                        .find(|next| route.fits(step, &pack(next)))
                        .expect("a move fits");
                }
                machine.is_goal(&state) == Ok(true)
            });
            assert_eq!(wins, oracle.truth(1).cost().map(|_| true));
            found += u64::from(wins.is_some());
            unsolvable += u64::from(wins.is_none());
        })
        .expect("the level is well formed");
    }
    assert_coverage(found > 340 && unsolvable > 150, &format!("{found} found, {unsolvable} not"));
}

#[test]
fn any_route_wins_even_if_the_abstraction_allows_too_much() {
    let rules = [exact_rules(), stricter_rules(), stricter_rules()].concat();
    let mut by_tokens = 0;
    for seed in cases(650) {
        with_level(seed, &random_level(seed, &rules), |level| {
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            let world = world_of(level);
            let Answer { outcome, stats, .. } = run(&world, ROUTED, Request::ANY);
            match outcome.route() {
                Some(route) => assert_wins(&world, route),
                None => assert_eq!(Truth::of(&outcome), oracle.truth(1)),
            }
            by_tokens += u64::from(stats.finding.is_some_and(|finding| finding.is_by_tokens));
        })
        .expect("the level is well formed");
    }
    assert_coverage(by_tokens > 100, &format!("{by_tokens} were found by tokens"));
}
