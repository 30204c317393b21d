//! Members on one cell: their order must not depend on anything that a packed state leaves out.

use super::oracle::Oracle;
use super::packed::hold_against;
use super::*;

const MOST_STATES: usize = 20_000;

/// Each holds one member while it goes through the group, or goes through members of two classes.
const MOVES: [&str; 5] = [
    "move go(m: g, d: {E, W}) { step m d; require first(x in g: x == m) is m }",
    "move go(m: g, d: {E, W}) { m += d; step first(x in g: x == m) d; try { m += d } }",
    "move go(m: g, d: {E, W}) { step m d; for x in g where x == m { try { step x d }; break } }",
    "move go(m: g, d: {E, W}) { step m d }
     move lift(c: cell) { let low = first(x in g: x == c); remove low; add g at c + E facing E }",
    "move go(m: g, n: g) {
        require not (m is n)
        remove n
        add g at m.cell facing W
        step first(x in g: x == m) E
        step m W
     }",
];

/// What the rules may read besides, none of which refuses a move.
const READINGS: [&str; 3] =
    ["", "lose any(m in g: m.name == 'z')", "lose any(m in g: m.heading == N)"];

#[test]
#[ignore = "long"]
fn members_on_one_cell_take_their_turns_alike_in_every_storage() {
    for (moves, reading) in MOVES.into_iter().flat_map(|moves| READINGS.map(|read| (moves, read))) {
        for row in ["aa.a", "ba.c", "cb.a"] {
            let text = format!(
                "tile '.'; tile 'a'..'c' holds g facing S; pieces g limit 3
                {moves}
                {reading}
                goal (1, 3) in g and count(g) < 3 and (1, 1) not in g
                grid \"\"\"\n{row}\n\"\"\""
            );
            let test = |level: &Level| {
                let world = world_of(level);
                lockstep::walk(&world).expect("the rules compile");
                hold_against(&Oracle::new(level, MOST_STATES).expect("it has few states"), &world);
            };
            with_level(0, &text, test).expect(&text);
        }
    }
}
