//! Members that carry variables of each kind and width: packed, sorted, compiled and reasoned about.

use fastrand::Rng;

use super::bounds::Graph;
use super::factored::compare_with_evaluator;
use super::oracle::Oracle;
use super::packed::hold_ways_against;
use super::*;
use crate::compile::{Horizon, compile};

const MOST_STATES: usize = 1000;
const MERGED: Thresholds = Thresholds { work_for_symmetry: 3, is_eager: true, ..KERNEL };

/// A variable `v` of the members of a group. The rules know a member as `b`.
struct Cargo {
    declaration: &'static str,
    /// Start values besides that of the block.
    values: [&'static str; 2],
    change: &'static str,
    /// A number from 0 to 2 that depends on it.
    measure: &'static str,
}

const CARGOES: [Cargo; 7] = [
    Cargo {
        declaration: "0..2 = 1",
        values: ["0", "2"],
        change: "b.v = (b.v + 1) % 3",
        measure: "b.v",
    },
    Cargo {
        declaration: "0..2 = 1",
        values: ["0", "2"],
        change: "require b.v > 0",
        measure: "b.v",
    },
    Cargo {
        declaration: "set of 1..3 = {2}",
        values: ["{1, 3}", "{}"],
        change: "if 1 in b.v { b.v -= 1 } else { b.v += 1 }",
        measure: "min(2, count(b.v))",
    },
    Cargo {
        declaration: "set of 1..80 = {2, 75}",
        values: ["{2, 40}", "{2}"],
        change: "b.v = {77 - n for n in b.v where n != 40} + {2}",
        measure: "min(2, count(n in b.v: n > 50) + count(n in b.v: n > 30))",
    },
    Cargo {
        declaration: "list of 1..2 limit 2 = [1]",
        values: ["[1, 1]", "[2]"],
        change: "if count(b.v) == 2 { b.v = [last(b.v)] } else { b.v += 2 }",
        measure: "count(b.v) + b.v[1] - 2",
    },
    Cargo {
        declaration: "list of 0..9999999 = [5, 0, 9999999]",
        values: ["[5, 0, 7]", "[0, 5, 5]"],
        change: "b.v = reverse(b.v)",
        measure: "b.v[1] % 3",
    },
    Cargo {
        declaration: "{E, W} = E",
        values: ["W", "W"],
        change: "b.v = b.v + B",
        measure: "if b.v == E then 2 else 0",
    },
];

/// Three members on a short row, whose order and variables decide what a `tally` becomes.
fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let Cargo { declaration, values, change, measure } = CARGOES[seed as usize % CARGOES.len()];
    let is_solid = rng.u8(..3) == 0;
    let solid = if is_solid { "solid" } else { "" };
    let mut text = format!(
        "tile '.'; grid 1 x {} of '.'; var tally: 0..2 = 0
        pieces g {solid} limit 3 {{ var v: {declaration} }}
        def measure(b: piece) = {measure}\n",
        if is_solid { 4 } else { 2 }
    );
    for member in 1..=3 {
        let col = if is_solid { member } else { rng.u8(1..=2) };
        let facing = ["E", "W"][rng.usize(..2)];
        let with = values
            .get(rng.usize(..3))
            .map_or(String::new(), |own| format!("with v = {own}"));
        text += &format!("start g at (1, {col}) facing {facing} {with}\n");
    }

    let weigh = "for b in g { tally = (tally * 2 + measure(b)) % 3 }";
    let rules = [
        "move slide(b: g, d: {E, W}) { step b d }".into(),
        "move ahead(b: g) { try { step b b.heading } else { b.heading = b.heading + B } }".into(),
        format!("move change(b: g) {{ {change} }}"),
        format!("move front {{ let b = first(b in g: true); {change}; {weigh} }}"),
        format!("move weigh {{ {weigh} }}"),
        "move drop(b: g) { require measure(b) != 1; remove b }".into(),
        "move spawn { add g at (1, 2) facing W }".into(),
        format!("move breed {{ add g at (1, 1) facing E with v = {} }}", values[0]),
        format!("after {{ for b in g where b.col == 2 {{ try {{ {change} }} }} }}"),
    ];
    text += "move rest { tally = 0 }\n";
    for rule in rules.iter().filter(|_| rng.u8(..5) < 2) {
        text += &format!("{rule}\n");
    }
    let goals = [
        "tally == 2 and all(b in g: measure(b) != 1)",
        "count(b in g((1, 2)): measure(b) == 2) == 1 and count(g) < 3",
        "all(b in g: measure(b) == 2 or b.col > 1)",
        "sum(b in g: measure(b)) == 5",
    ];
    text + "goal " + goals[rng.usize(..goals.len())]
}

#[test]
fn members_are_sorted_with_their_variables_on_every_path() {
    let seeds = cases(280);
    let mut compiled = 0;
    let mut factored = 0;
    let mut solved = 0;
    for seed in seeds.clone() {
        let text = program(seed);
        let test = |level: &Level| {
            let world = world_of(level);
            compiled += u64::from(lockstep::walk(&world).is_some());
            // Only here does a set have room for its whole domain.
            lockstep::walk(&compact_world_with(
                level,
                &Thresholds { small_set: u64::MAX, ..PLAIN },
            ));
            factored += u64::from(compare_with_evaluator(level, BOUNDED) > 0);
            if let Some(graph) = Graph::new(&world, 300) {
                graph.estimates(&world);
            }
            if let Some(oracle) = Oracle::new(level, MOST_STATES) {
                let ways = [PLAIN, BYTECODE, KERNEL, BOUNDED, MERGED];
                solved += u64::from(hold_ways_against(&oracle, &world, &ways).cost().is_some());
            }
        };
        with_level(seed, &text, test).expect(&text);
    }
    assert_coverage(
        compiled * 2 > seeds.end && factored * 3 > seeds.end && solved * 10 > seeds.end,
        &format!("{compiled} compiled, {factored} factored, {solved} solved"),
    );
}

fn bits_of(text: &str) -> u64 {
    let level = level_of(text).expect(text);
    let world = world_of(&level);
    compile(&world, &world.start(), KERNEL, Horizon::None, &Limits::default())
        .layout
        .bits
}

#[test]
fn a_variable_that_no_rule_assigns_takes_no_bits() {
    let rules = |change: &str| {
        format!(
            "tile '.'; grid 1 x 4 of '.'; var toll: map of 1..1000 to 0..3 = {{2: 0, other: 1}}
            pieces g {{ var size: 0..3 = 1 }}; start g at (1, 1); start g at (1, 2) with size = 2
            move slide(b: g, d: {{E, W}}) {{ require toll[b.col] <= b.size; step b d; {change} }}
            goal all(b in g: b.col == 4)"
        )
    };
    assert_eq!(bits_of(&rules("")), 4);
    assert_eq!(bits_of(&rules("toll[3] = 2")), 6);
    assert_eq!(bits_of(&rules("b.size = 3")), 8);
}

#[test]
fn a_timeline_holds_members_with_their_variables() {
    let text = "tile '.'; grid 2 x 4 of '.'; piece hero; start (2, 1)
        pieces guards { var way: {E, W} = E; var rests: 0..1 = 0 }
        start guards at (1, 1); start guards at (1, 3) with way = W
        var lit: map of 1..4 to bool = false
        move walk(d: dir) { step hero d }
        after {
            for g in guards {
                if can_step(g, g.way) { step g g.way }
                else { g.rests = 1 - g.rests; if g.rests == 0 { g.way = g.way + B } }
                lit[g.col] = not lit[g.col]
            }
        }
        lose any(g in guards: g.col == hero.col and g.rests == 1)
        goal hero == (2, 4) and lit[hero.col]";
    let level = level_of(text).unwrap();
    let world = world_of(&level);
    assert!(lockstep::walk(&world).unwrap().ticks > 4);
    assert!(compare_with_evaluator(&level, Thresholds { bits_for_timeline: 0, ..SHIPPED }) > 0);
    let oracle = Oracle::new(&level, 3 * MOST_STATES).unwrap();
    assert!(
        hold_ways_against(&oracle, &world, &[PLAIN, BYTECODE, KERNEL])
            .cost()
            .is_some()
    );
}

const HANOI_MOVES: &str = "board none
    def top(p: int) = first(i in 1..5: peg[i] == p)
    move shift(a: 1..4, b: 1..4) {
        require a != b and (all(i in 1..5: peg[i] != b) or top(a) < top(b))
        peg[top(a)] = b
    }
    goal all(i in 1..5: peg[i] == 4)";

fn symmetry_of(text: &str) -> Option<String> {
    let level = level_of(text).expect(text);
    run(&world_of(&level), MERGED, Request::COST).stats.symmetry.summary
}

#[test]
fn a_map_has_the_bound_and_the_symmetry_of_a_list() {
    let wordings = [
        format!("{HANOI_MOVES}; var peg: list of 1..4 = [1 for i in 1..5]"),
        format!("{HANOI_MOVES}; var peg: map of 1..5 to 1..4 = 1"),
    ];
    let bounds = bounds::bounds_at_start(&wordings);
    assert!(bounds[0] > 5 && bounds[1] == bounds[0], "{bounds:?}");
    for text in &wordings {
        assert_eq!(symmetry_of(text).as_deref(), Some("3 like values"));
    }
}

#[test]
fn the_entries_of_a_map_may_be_alike() {
    let tubes = "board none
        var tube: map of 1..4 to list of 1..2 limit 3 = {1: [1, 2, 1], 2: [2, 1, 2], other: []}
        move pour(a: 1..4, b: 1..4) {
            require a != b and (tube[b] == [] or last(tube[b]) == last(tube[a]))
            tube[b] += last(tube[a])
            tube[a] = tube[a][1..count(tube[a]) - 1]
        }
        goal all(t in 1..4: count(tube[t]) in {0, 3} and all(x in tube[t]: x == last(tube[t])))";
    assert_eq!(symmetry_of(tubes).as_deref(), Some("4 like parts"));

    let lamps = "tile '.'; grid 3 x 3 of '.'; var heat: map of cell to 0..2 = 0
        move warm(c: cell) { for near in around(c) + {c} { heat[near] = (heat[near] + 1) % 3 } }
        goal all(c in cell: heat[c] == 1)";
    assert_eq!(symmetry_of(lamps).as_deref(), Some("2 like parts, 4 images of the board"));
}
