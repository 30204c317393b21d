//! Random rules: the search of packed states, with and without a kernel and bounds, against brute force.

use super::generators::random_rules::{Cast, program, program_with_weather};
use super::generators::shapes::Shape;
use super::oracle::{Oracle, Truth};
use super::*;
use crate::compile::kernel::Instruction;
use crate::compile::{Horizon, compile};
use crate::language::model::{Cell, Goal, GoalPicture, LevelParts};
use crate::search::algorithm::{Frontier, SearchBudget, Verdict, search};
use crate::search::{DenserIndex, Indexing, Packed};
use crate::solve::leave;

const LISTED: usize = 3;
const MOST_STATES: usize = 1500;

/// Holds each way to search packed states against the oracle. Returns whether the level has a solution.
pub fn hold_against(oracle: &Oracle, world: &World) -> bool {
    let truth = hold_ways_against(oracle, world, &[PLAIN, BYTECODE, KERNEL, BOUNDED, SHIPPED]);
    if let Truth::Solved { cost, .. } = truth {
        assert_no_limit_rules_out(cost, world);
    }
    truth.first().is_some()
}

/// Holds the searches with these thresholds against the oracle, and their errors against the first's.
pub fn hold_ways_against(oracle: &Oracle, world: &World, ways: &[Thresholds]) -> Truth {
    let truth = oracle.truth(LISTED);
    let request = Request { count: true, list: LISTED, ..Request::ROUTE };
    let outcomes: Vec<Outcome> = ways.iter().map(|&way| run(world, way, request).outcome).collect();
    for (outcome, thresholds) in outcomes.iter().zip(ways) {
        assert_eq!(Truth::of(outcome), truth, "{thresholds:?}");
        assert_eq!(outcome.route().map(texts), truth.first(), "{thresholds:?}");
        assert_eq!(error_of(outcome), error_of(&outcomes[0]), "{thresholds:?}");
    }
    truth
}

/// Under a bound, the cost of a layer is not that of its states.
fn assert_no_limit_rules_out(cost: u64, world: &World) {
    for states in [4, 16] {
        let limits = Limits { states: Some(states), ..Limits::default() };
        let request = Request { thresholds: BOUNDED, ..Request::COST };
        if let Outcome::Stopped(stopped) = solve(world, request, &limits).outcome {
            assert!(stopped.ruled_out < Some(cost), "{stopped}, but one costs {cost}");
        }
    }
}

/// A kernel that errs off the best route still shows in the whole graph.
pub fn assert_same_graph(level: &Level) {
    let goal = GoalPicture { pieces: vec![(Cell::new(1, 1), '?'.into())], tiles: Vec::new() };
    #[expect(clippy::disallowed_methods, reason = "no file may have a goal that nothing meets")]
    let endless =
        Level::unchecked(LevelParts { goal: Goal::Picture(goal), ..LevelParts::clone(level) });
    let count_states = |thresholds| {
        let limits = Limits { states: Some(2 * MOST_STATES as u64), ..Limits::default() };
        let Answer { outcome, stats, .. } =
            solve(&world_of(&endless), Request { thresholds, ..Request::COST }, &limits);
        matches!(outcome, Outcome::Unsolvable(_)).then_some(stats.states)
    };
    let truth = count_states(PLAIN);
    for thresholds in [BYTECODE, DIVIDED, KERNEL] {
        assert_eq!(count_states(thresholds), truth, "{thresholds:?}");
    }
}

fn check_packed_states(cast: Cast) {
    let mut compiled = 0;
    let mut searched = 0;
    let mut solved = 0;
    let seeds = cases(400);
    for seed in seeds.clone() {
        with_level(seed, &program(seed, Shape::for_seed(seed), cast), |level| {
            let world = world_of(level);
            compiled += u64::from(lockstep::walk(&world).is_some());
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            solved += u64::from(hold_against(&oracle, &world));
            assert_same_graph(level);
            searched += 1;
        });
    }
    assert_coverage(
        compiled * 4 > seeds.end * 3 && searched * 2 > seeds.end && solved * 4 > searched,
        &format!("{compiled} compiled, {searched} searched, {solved} solved"),
    );
}

#[test]
fn a_timeline_stands_for_what_evolves_by_itself() {
    let seeds = cases(400);
    let mut timed = 0;
    for seed in seeds.clone() {
        with_level(seed, &program_with_weather(seed, Shape::for_seed(seed)), |level| {
            let world = world_of(level);
            timed += u64::from(lockstep::walk(&world).is_some_and(|compiled| compiled.ticks > 2));
            if let Some(oracle) = Oracle::new(level, MOST_STATES / 4) {
                hold_against(&oracle, &world);
            }
        });
    }
    assert_coverage(timed * 6 > seeds.end, &format!("{timed} have a timeline"));
}

#[test]
fn packed_states_agree_on_rules_for_one_piece() {
    check_packed_states(Cast::Alone);
}

#[test]
fn packed_states_agree_on_rules_for_many_pieces() {
    check_packed_states(Cast::Crowd);
}

/// Starts with a hash table however small a state is, and so comes to pages or to a direct index.
const RENUMBERED: Thresholds =
    Thresholds { search: SearchThresholds { always_dense_bits: 0, ..KERNEL.search }, ..KERNEL };

/// How a search ends that is moved to another index after a few states. `None` if it ends sooner,
/// or if `denser` has no index for it.
fn renumbered_verdict(
    world: &World,
    denser: impl Fn(&Packed, u64) -> Option<DenserIndex>,
) -> Option<Verdict> {
    let replay = leave(world, &world.start()).ok()?;
    let start = replay.state;
    let limits = Limits::default();
    let rules = compile(world, &start, KERNEL, Horizon::None, &limits);
    let packed = Packed::new(world, rules.clone(), &start, Indexing::Hashed, &limits);
    let mut graph = Frontier::new(packed, None, KERNEL.search);
    let mut budget = SearchBudget::new(&limits);
    budget.pause_at = 3;
    if search(&mut graph, &mut budget) != Ok(Verdict::Paused) {
        return None;
    }
    let denser = denser(graph.space(), rules.layout.bits)?;
    graph.renumber(|space| space.reindex(denser, KERNEL.search));
    budget.pause_at = u64::MAX;
    Some(match search(&mut graph, &mut budget).unwrap() {
        Verdict::Won(cost) => Verdict::Won(replay.route.cost + cost),
        other => other,
    })
}

#[test]
fn a_search_goes_on_alike_on_pages_or_a_direct_index() {
    let pages = |space: &Packed, _| space.pages_for([0].into_iter(), KERNEL.search);
    let direct = |_: &Packed, bits| (bits <= 24).then_some(DenserIndex::Direct);
    let mut on_pages = 0;
    let mut on_direct = 0;
    let seeds = cases(300);
    for seed in seeds.clone() {
        with_level(seed, &program(seed, Shape::for_seed(seed), Cast::Crowd), |level| {
            let world = world_of(level);
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            let truth = oracle.truth(LISTED);
            let request = Request { count: true, list: LISTED, ..Request::ROUTE };
            let answer = run(&world, RENUMBERED, request);
            assert_eq!(Truth::of(&answer.outcome), truth);
            assert_eq!(answer.stats.states, run(&world, KERNEL, request).stats.states);

            let agrees = |verdict| {
                let cost = if let Verdict::Won(cost) = verdict { Some(cost) } else { None };
                assert_eq!(cost, answer.outcome.cost());
                1
            };
            on_pages += renumbered_verdict(&world, pages).map_or(0, agrees);
            on_direct += renumbered_verdict(&world, direct).map_or(0, agrees);
        });
    }
    assert_coverage(
        on_pages * 3 > seeds.end && on_direct * 3 > seeds.end,
        &format!("{on_pages} on pages, {on_direct} direct"),
    );
}

#[test]
fn pages_serve_states_of_several_words() {
    let text = "tile '.'; piece p; grid 5 x 5 of '.'; start (1, 1)
        var a: 0..4000000000000000000 = 0; var b: 0..4000000000000000000 = 0
        move walk(d: dir) { step p d }
        move pull { require p == (5, 5) and a < 2; a += 1 }
        move press { require p == (1, 5) and b < a; b += 1 }
        goal b == 2 and p == (3, 1)";
    let level = level_of(text).unwrap();
    let world = world_of(&level);
    assert!(hold_against(&Oracle::new(&level, MOST_STATES).unwrap(), &world));
    let pages = |space: &Packed, bits| {
        space.pages_for([0].into_iter(), KERNEL.search).filter(|_| bits > 64)
    };
    assert_eq!(renumbered_verdict(&world, pages), Some(Verdict::Won(22)));
}

/// A room of random walls for a piece and a box, with so many columns of wall on each side.
fn room_in_a_margin(seed: u64, margin: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut cells: Vec<char> = "@$*###..............".chars().collect();
    rng.shuffle(&mut cells);
    let wall = "#".repeat(margin);
    let rows = cells
        .chunks(4)
        .map(|row| format!("{wall}{}{wall}\n", String::from_iter(row)));
    format!(
        "tile '.'; tile '#' wall; tile '*' is target; tile '@' holds p; tile '$' holds box
        piece p solid; piece box solid; var way: dir = E
        move aim(d: dir) {{ way = d }}
        move push {{ require box - way in reach(p); p = box - way; step box way }}
        move leap {{ p = box + way + way }}
        goal box in target; grid \"\"\"\n{}\"\"\"",
        String::from_iter(rows)
    )
}

#[test]
fn a_margin_of_wall_changes_neither_an_answer_nor_the_size_of_a_state() {
    let mut solved = 0;
    let seeds = cases(40);
    for seed in seeds.clone() {
        let storage_of = |level: &Level| run(&world_of(level), KERNEL, Request::COST).stats.storage;
        let bare = with_level(seed, &room_in_a_margin(seed, 0), storage_of).unwrap();
        let check = |level: &Level| {
            let world = world_of(level);
            assert_eq!(storage_of(level), bare);
            assert!(lockstep::walk(&world).is_some());
            hold_against(&Oracle::new(level, MOST_STATES).unwrap(), &world)
        };
        solved += u64::from(with_level(seed, &room_in_a_margin(seed, 300), check).unwrap());
    }
    assert_coverage(solved * 5 > seeds.end, &format!("{solved} solved"));
}

#[test]
fn pieces_keep_to_their_lanes_where_a_number_chooses_the_way() {
    let storage_with = |moves: &str| {
        let text = format!(
            "tile '.'; tile 'a' holds a; tile 'b' holds b; piece a solid; piece b solid; {moves}
            goal a == (1, 1) and b == (2, 4); grid \"\"\"\n.a..\n..b.\n....\n\"\"\""
        );
        let level = level_of(&text).expect(&text);
        let world = world_of(&level);
        assert!(hold_against(&Oracle::new(&level, MOST_STATES).unwrap(), &world));
        run(&world, KERNEL, Request::COST).stats.storage
    };
    assert_eq!(
        storage_with("move go(p: {a, b}, n: 1..2) { if n == 1 { step p E } else { step p W } }"),
        storage_with("move go(p: {a, b}, d: {E, W}) { step p d }"),
    );
}

#[test]
fn kernels_agree_on_slides_that_share_their_first_steps() {
    let mut fused = 0;
    let seeds = cases(60);
    for seed in seeds.clone() {
        let mut cells: Vec<char> = "abb#........".chars().collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut cells);
        let rows = cells.chunks(4).map(|row| String::from_iter(row) + "\n");
        let text = format!(
            "tile '.'; tile '#' wall; tile 'a' holds a; tile 'b' holds bs
            piece a solid facing E; pieces bs solid
            move slide(b: bs, d: dir, n: 1..3) {{ repeat n {{ step b d }} }}
            move hook(d: dir, t: {{L, R}}) {{ step a d; step a a.heading + t }}
            goal a == (1, 1); grid \"\"\"\n{}\"\"\"",
            String::from_iter(rows)
        );
        let check = |level: &Level| {
            let world = world_of(level);
            assert!(lockstep::walk(&world).is_some());
            if let Some(oracle) = Oracle::new(level, MOST_STATES) {
                hold_against(&oracle, &world);
            }
            let rules = compile(&world, &world.start(), KERNEL, Horizon::None, &Limits::default());
            let code = &rules.kernel.as_ref().unwrap().moves.code;
            code.iter()
                .any(|line| matches!(line.instruction, Instruction::Avoids(..)))
        };
        fused += u64::from(with_level(seed, &text, check).unwrap());
    }
    assert_coverage(
        fused * 4 > seeds.end * 3,
        &format!("{fused} test for room in one instruction"),
    );
}
