//! What the pass makes of small programs.

use super::print::print;
use super::{Effects, Goal, Resource, normalise, write_back};
use crate::language::eval::{Machine, World};
use crate::language::model::{Level, Owner, Scalar, Value};
use crate::tests::fixtures::level_of;

/// A level with these rules on a small board, and with a variable `n`.
fn level_with(rules: &str) -> Level {
    let text = format!("tile '.'\nvar n: 0..99 = 4\n{rules}\ngrid 2 x 3 of '.'");
    level_of(&text).expect(&text)
}

fn printed(rules: &str) -> String {
    let level = level_with(rules);
    print(&normalise(&level), &level)
}

#[test]
fn calls_are_inlined_and_constants_folded() {
    let rules = "
        piece hero
        def twice(x: int) = x + x
        action go(d: dir, far: int) { repeat far { step hero d } }
        move grow { let three = cols; n = twice(three) + twice(n / 2) }
        move run(d: {E, W}) { go(d, n) }
        start (1, 1)
        goal twice(hero.row) == n";
    let expected = "\
move grow()
  n = Add(6, with l0 = Divide(n, 2): Add(l0, l0))
move run(l1 in {E, W})
  with l2 = n:
    repeat l2
      Step(hero, l1)
goal Equal(Add(Row(hero.Cell), Row(hero.Cell)), n)
";
    assert_eq!(printed(rules), expected);
}

#[test]
fn an_error_stays_where_it_is_even_in_an_unused_argument() {
    let rules = "
        def second(a: int, b: int) = b
        move m { n = second(1 / 0, 2) }
        goal false and 1 / 0 == 1";
    assert_eq!(printed(rules), "move m()\n  n = with l0 = Divide(1, 0): 2\ngoal false\n");
}

#[test]
fn defs_that_call_each_other_many_times_take_few_nodes() {
    for (params, args) in [("", ""), ("(x: int)", "(x)")] {
        let mut rules = format!("def d0{params} = n\n");
        for depth in 1..=16 {
            let callee = format!("d{}{args}", depth - 1);
            rules += &format!("def d{depth}{params} = {callee} + {callee}\n");
        }
        rules += &format!("move m(x: 0..1) {{ n = d16{args} }}\ngoal n == 0");
        let form = normalise(&level_with(&rules));
        // Nodes are numbered as they are made, and the statement is the last of them.
        assert!(form.moves[0].body[0].id < 20_000);
    }
}

#[test]
fn an_argument_may_call_the_def_that_it_is_passed_to() {
    let level = level_with(
        "def less(a: int, b: int) = a - b
         move m { n = 0 }
         goal less(n * 5, less(n * 2, n + 1)) == 17",
    );
    let Goal::Condition(goal) = normalise(&level).goal else { panic!("it is a condition") };
    let world = World::as_drawn(&level);
    let value =
        Machine::new(&world).constant(&write_back(&goal, &level).unwrap(), &world.start(), &[]);
    assert_eq!(value, Ok(Value::Scalar(Scalar::Bool(true))));
}

#[test]
fn effects_name_the_variable_and_follow_a_piece_through_locals() {
    let level = level_with(
        "piece hero
         piece guard
         at (2, 2) holds guard
         move m { for who in {guard} { step who E }; n = hero.col }
         start (1, 1)
         goal n == 0",
    );
    let effects = Effects::of_block(&[], &normalise(&level).moves[0].body);
    let written = [Resource::Pieces(Owner::Single(1)), Resource::Variable(0)];
    assert_eq!(effects.writes, written.into_iter().collect());
    assert!(effects.reads.contains(&Resource::Pieces(Owner::Single(0))));
}

#[test]
fn a_branch_that_never_has_a_value_is_still_an_error_where_a_list_is_wanted() {
    let level = level_with(
        "def route = []
         def leg(is_long: bool) = if is_long then route[1] else [2]
         move m { n = 0 }
         goal 2 in leg(true)",
    );
    let Goal::Condition(goal) = normalise(&level).goal else { panic!("it is a condition") };
    let world = World::as_drawn(&level);
    let value =
        Machine::new(&world).constant(&write_back(&goal, &level).unwrap(), &world.start(), &[]);
    assert!(value.is_err());
}
