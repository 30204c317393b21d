//! Holds bytecode against the evaluator on rules that are written to catch out one of its shortcuts.

use super::bytecode::hold_bytecode;
use super::*;

/// A board with a gate on a tile and one on an edge, and two groups, of which `g` can stack.
const LEVEL: &str = r#"
    tile ' ', 'x'
    tile '#' wall
    tile 'G' wall if n == 1
    edge ':' wall if n == 2
    tile '@' holds p
    tile '1'..'2' holds g with hp = int(symbol)
    tile 'b' holds h
    piece p solid
    pieces g limit 4 { var hp: 0..3 = 1; var seen: set of dir = {} }
    pieces h solid
    var n: 0..3 = 0
    var total: 0..99 = 0
    var marks: map of cell to 0..2 = 0
    move turn { n = (n + 1) % 4 }
    move walk(d: dir) { step p d }
    goal total == 99
    grid walls """
        +---+---+---+---+
        | @   b   b   G |
        +   +   + : +   +
        | 2   1 : x   1 |
        +   +---+   +   +
        | G   #   b     |
        +---+---+---+---+
        """
"#;

/// Checks that the move `go` is made, always as by the evaluator, and that nothing escapes.
fn hold(rules: &str) {
    let text = format!("{LEVEL}\n{rules}");
    let held = with_level(0, &text, |level| {
        let world = world_of(level);
        let states = lockstep::some_states(&world);
        for thresholds in [BYTECODE, Thresholds { bits_for_kernel: u64::MAX, ..Thresholds::USUAL }]
        {
            let ran = hold_bytecode(&world, &states, thresholds).unwrap();
            assert_eq!(ran.needless_escapes, 0);
            assert!(ran.moves.contains("go"));
        }
    });
    assert!(held.is_some(), "{rules} is rejected");
}

#[test]
fn the_order_on_a_cell_follows_variables_that_a_move_changes() {
    hold(
        "move go(k: 0..1) {
            for m in g { m = (2, 1) }
            let low = first(m in g: true)
            low.hp = 3 - k
            let next = first(m in g: true)
            next.seen += N
            for m in g((2, 1)) { total = (total * 2 + m.hp + count(m.seen)) % 50; m.hp = 2 }
            let head = first(g((2, 1)))
            head = (2, 2)
        }",
    );
}

#[test]
fn a_member_that_is_added_in_a_used_body_has_fresh_variables() {
    hold(
        "move go(m: g, k: 0..4) {
            m.seen += E
            let c = m.cell
            remove m
            try { add g at c with hp = k } else { add g at p }
            total = sum(o in g: o.hp * 4 + count(o.seen))
        }",
    );
}

#[test]
fn a_memo_goes_stale_when_any_key_of_a_map_is_assigned() {
    hold(
        "def marked = sum(c in cell: marks[c])
        move go(d: dir) {
            let before = marked
            try { marks[p + d] += 1; require marked < 3 } else { marks[(1, 1)] = 0 }
            total = before * 10 + marked
        }",
    );
}

#[test]
fn picks_and_gates_bind_all_that_is_pushed() {
    hold("move go(d: dir) { step p d pushing h, m in g where m.hp == 1 + n % 2 }");
    hold("move go(d: dir) { step p d pushing b in h where (b + d).symbol != 'x', m in g(p + d) }");
}

#[test]
fn a_break_out_of_together_makes_its_test() {
    hold(
        "move go(d: dir, b: h) {
            try {
                repeat 2 {
                    together {
                        try { step p d; require n != 3 }
                        if n == 0 { break }
                        step b d + B
                    }
                }
            } else { total = 1 }
        }",
    );
}

#[test]
fn floods_nest_and_may_be_given_up() {
    hold(
        "def dry(c: cell) = count(region(c, a -> b: b not in h))
        move go(d: dir) {
            try {
                total = count(region({p.cell, (0, 0)}, a -> b: dry(b) > 2 and marks[b + d] == 0))
            } else {
                total = count(region(p, a -> b: dry(a) >= dry(b))) + 20
            }
        }",
    );
}

#[test]
fn rays_and_walks_stop_at_gates() {
    hold(
        "move go(d: dir) { total = count(ray(p, d)) * 20 + count(reach(p)) + count(around(p + d)) }",
    );
}

#[test]
fn a_cycle_moves_tiles_either_way() {
    hold("move go(k: -1..2) { cycle [(3, 2), (2, 3), (1, 4), p + S] by k }");
}

#[test]
fn a_set_of_several_names_has_each_value_once() {
    hold("move go { total = count({m + d for m in g, d in dir where m + d not in h}) }");
}
