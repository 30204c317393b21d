//! What stays true of variables as their start values change.

use fastrand::Rng;

use super::sketch::Sketch;
use crate::language::model::{Level, Scalar};

/// The numbers that each variable starts with.
fn starts(level: &Level) -> Vec<Vec<i64>> {
    level
        .vars
        .iter()
        .map(|var| var.start.members().map(Scalar::int).collect())
        .collect()
}

fn sorted(mut numbers: Vec<i64>) -> Vec<i64> {
    numbers.sort_unstable();
    numbers
}

#[test]
fn discs_stay_in_order_and_keep_their_room() {
    let sketch = Sketch::of_example("hanoi", &[]);
    let walk = sketch.walk(40);
    for (_, level) in &walk {
        assert_eq!(sorted(starts(level).concat()), [1, 2, 3, 4, 5]);
        assert!(starts(level).iter().all(|peg| peg.is_sorted_by(|a, b| a > b)));
    }
    let is_spread = |level: &Level| starts(level).iter().all(|peg| !peg.is_empty());
    let (spread, _) = walk.iter().find(|(_, level)| is_spread(level)).unwrap();
    assert!(sketch.written(&[spread]).contains("list of 1..discs limit 5 = {1: ["));
}

#[test]
fn jugs_keep_their_water_and_never_overflow() {
    let walk = Sketch::of_example("jugs", &["jug"]).walk(100);
    for (_, level) in &walk {
        let jugs = &starts(level)[0];
        assert!(jugs.iter().sum::<i64>() == 14 && jugs[1] <= 11 && jugs[2] <= 5, "{jugs:?}");
    }
    assert!(walk.iter().any(|(_, level)| !starts(level)[0].contains(&0)));
}

#[test]
fn a_permutation_stays_one_and_is_overridden_in_the_level() {
    let text = "board none\nvar stack: list of 1..5 = [1, 2, 3, 4, 5]\nvar flips: 0..9 = 0\n\
        move flip(n: 2..5) { stack = reverse(stack[1..n]) + stack[n + 1..5]; flips += 1 }\n\
        goal stack == [1, 2, 3, 4, 5]\n";
    let sketch = Sketch::new(text, &[]);
    let walk = sketch.walk(30);
    for (_, level) in &walk {
        assert_eq!(sorted(starts(level).concat()), [0, 1, 2, 3, 4, 5]);
    }
    let written = sketch.written(&[&walk[0].0]);
    assert!(written.contains("{\n    var stack = [") && !written.contains("grid"), "{written}");
}

#[test]
fn items_pass_between_lists_and_sets_gain_members() {
    let text = "board none\nvar a: list of 1..2 = [1, 2, 1]\nvar b: list of 1..2 limit 3 = []\n\
        var lit: set of 1..4 = {}\n\
        move pass { b += first(a); a = a[2..3] }\nmove light(n: 1..4) { lit += n }\ngoal a == []\n";
    let sketch = Sketch::new(text, &["a", "b", "lit"]);
    let walk = sketch.walk(60);
    assert!(
        walk.iter()
            .all(|(_, level)| sorted(starts(level)[..2].concat()) == [1, 1, 2])
    );
    let is_mixed = |level: &Level| starts(level).iter().all(|items| !items.is_empty());
    let (mixed, _) = walk.iter().find(|(_, level)| is_mixed(level)).unwrap();
    assert!(
        sketch
            .written(&[mixed])
            .contains("    var a: list of 1..2 limit 3 = [")
    );
}

#[test]
fn a_variable_of_a_piece_changes_by_its_symbol_or_its_block() {
    let sketch = Sketch::of_example("skirmish", &["hp"]);
    let walk = sketch.walk(40);
    let hp = |level: &Level, body: usize| level.vars[level.bodies[body].vars[0].var].start.clone();
    let differs = |level: &Level| (0..2).all(|body| hp(level, body) != hp(sketch.level(), body));
    let (design, _) = walk.iter().find(|(_, level)| differs(level)).unwrap();
    let written = sketch.written(&[design]);
    assert_eq!(
        (written.matches("piece knight").count(), written.matches("pieces foes").count()),
        (2, 1)
    );
}

#[test]
fn a_start_value_that_reads_the_board_is_written_out() {
    let sketch = Sketch::of_example("die", &["home", "top", "die"]);
    let walk = sketch.walk(20);
    let designs: Vec<_> = walk.iter().map(|(design, _)| design).collect();
    assert_eq!(sketch.written(&designs).matches("var home = (").count(), designs.len());
}

#[test]
fn a_vast_domain_gives_values_near_the_authors_too() {
    let text = "board none\nvar n: 0..1000000000000 = 3\nmove down { n -= 1 }\ngoal n == 0\n";
    let sketch = Sketch::new(text, &[]);
    let workshop = sketch.workshop().unwrap();
    let mut rng = Rng::with_seed(1);
    let mut tries =
        (0..20).filter_map(|_| workshop.build(&workshop.mutated(&workshop.first(), &mut rng)));
    assert!(tries.any(|level| (4..20).contains(&starts(&level)[0][0])));
}
