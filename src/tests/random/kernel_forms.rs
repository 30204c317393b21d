//! Pushes with picks, `together`, `cycle`, ways and gates, in wordings that a kernel must run by
//! itself. Each is held against the evaluator.

use super::{lockstep, with_level, world_of};

/// Checks that a kernel makes the move `go`, on a board with `@`, `o` and some other tiles.
fn assert_compiled(board: &str, rules: &str) {
    let text = format!(
        "{board}
         tile '.', 'x'; tile '#' wall; tile '-' doors E W; tile '@' holds p; tile 'o' holds g
         tile 'G' wall if shut
         var shut: bool = false; move flip {{ shut = not shut }}
         grid \"\"\"\n@o.x#\n.oG-.\nx.o..\n\"\"\"
         goal p == (3, 5)
         {rules}"
    );
    let compiled = with_level(0, &text, |level| lockstep::walk(&world_of(level)));
    let compiled = compiled.expect(&text).expect(&text);
    assert!(compiled.moves.contains("go"), "the kernel always falls back in\n{text}");
}

/// Likewise, on several shapes of board, and with solid pieces and others.
fn assert_compiled_everywhere(rules: &str) {
    for board in ["", "board wrap", "board diagonal"] {
        for solid in ["", "solid"] {
            let pieces = format!("piece p {solid}; pieces g {solid} {{ var n: 0..2 = 0 }}");
            assert_compiled(board, &format!("{pieces}; {rules}"));
        }
    }
}

#[test]
fn a_push_moves_only_the_pieces_that_are_picked() {
    assert_compiled_everywhere(
        "move go(d: dir) { step p d pushing x in g where x.n != 1 }
         move mark(x: g(p + E)) { x.n += 1 }",
    );
}

#[test]
fn together_is_tested_at_its_end_and_at_a_break() {
    assert_compiled_everywhere(
        "move go(d: {E, S}, e: dir) {
             repeat 2 { together { step p d; for x in g { try { step x e } }; if shut { break } } }
         }",
    );
}

#[test]
fn members_on_one_cell_take_their_turns_by_their_variables() {
    assert_compiled_everywhere(
        "move go(x: g, y: g) {
             together { let was = x.cell; x = y; let z = first(g(y)); z.n += 1; x = was }
         }",
    );
}

#[test]
fn a_cycle_may_have_cells_and_a_count_that_depend_on_the_state() {
    assert_compiled_everywhere(
        "move walk(d: dir) { step p d }
         move go { cycle ray(p, E) by p.row - 2 }",
    );
}

#[test]
fn rays_and_reach_stop_at_gates() {
    assert_compiled_everywhere(
        "move go(d: dir) { p = last(ray(p, d)); require count(reach(p)) > 1 }",
    );
}

#[test]
fn a_region_may_start_from_a_piece_or_from_cells_off_the_board() {
    assert_compiled_everywhere(
        "move walk(c: around(p)) { p = c }
         move go(d: dir) {
             let near = region(p + d, a -> b: a.symbol == b.symbol)
             let far = region(g + {(0, 0)}, _a -> b: b not in near)
             shut = (count(near) + count(far)) % 2 == 0
         }",
    );
}

#[test]
fn a_region_may_be_flooded_anew_in_each_round_of_a_loop() {
    assert_compiled_everywhere(
        "move go(d: {E, S}) {
             while can_step(p, d) and (1, 1) in region(p, _a -> b: b not in g) and p.row + p.col < 4 {
                 step p d
             }
         }",
    );
}

#[test]
fn a_refusal_in_a_region_counts_only_where_the_region_gets_to() {
    assert_compiled_everywhere(
        "move walk(d: dir) { step p d }
         move go { shut = count(region(p, a -> b: [true][a.row] and b.row == 1)) > 1 }",
    );
}
