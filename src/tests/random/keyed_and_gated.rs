//! Random rules that are full of maps, pieces' variables, ways, gates and `together`.

use super::generators::random_rules::program_with_keys_and_gates;
use super::generators::shapes::Shape;
use super::oracle::Oracle;
use super::*;

const MOST_STATES: usize = 600;

#[test]
fn packed_states_agree_on_keys_gates_and_simultaneous_moves() {
    let mut compiled = 0;
    let mut searched = 0;
    let mut solved = 0;
    let seeds = cases(600);
    for seed in seeds.clone() {
        with_level(seed, &program_with_keys_and_gates(seed, Shape::for_seed(seed)), |level| {
            let world = world_of(level);
            compiled += u64::from(lockstep::walk(&world).is_some());
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            solved += u64::from(packed::hold_against(&oracle, &world));
            packed::assert_same_graph(level);
            searched += 1;
        });
    }
    assert_coverage(
        compiled * 2 > seeds.end && searched * 3 > seeds.end && solved * 5 > searched,
        &format!("{compiled} compiled, {searched} searched, {solved} solved"),
    );
}
