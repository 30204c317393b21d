//! Merging twins changes no answer, and one case that breaks a symmetry is enough to refuse it.

use std::sync::Arc;

use super::generators::symmetric_rules::{KINDS, symmetric_puzzle};
use super::oracle::{Oracle, Truth};
use super::threads::TwoMore;
use super::*;

const MOST_STATES: usize = 6000;
const LISTED: usize = 3;

/// Symmetries are looked for so early that no sample shows a broken case, and only a proof can.
const MERGED: Thresholds = Thresholds { work_for_symmetry: 3, is_eager: true, ..KERNEL };
const MERGED_ON_BYTECODE: Thresholds = Thresholds { bits_for_kernel: u64::MAX, ..MERGED };
const MERGED_AND_BOUNDED: Thresholds =
    Thresholds { states_for_bounds: 8, plateau_factor: 0, ..MERGED };

/// What the searches of one level have used.
#[derive(Default)]
struct Techniques {
    /// The symmetries of a search with no bound, in words.
    symmetries: Option<String>,
    has_merged_under_a_bound: bool,
}

fn hold_against_the_oracle(level: &Level) -> Techniques {
    let truth = Oracle::new(level, MOST_STATES)
        .expect("the level is small")
        .truth(LISTED);
    let world = world_of(level);
    let request = Request { count: true, list: LISTED, ..Request::ROUTE };
    let unmerged = run(&world, KERNEL, request).outcome;
    let stats_under = |thresholds| {
        let Answer { outcome, stats, .. } = run(&world, thresholds, request);
        assert_eq!(Truth::of(&outcome), truth, "{thresholds:?}");
        assert_eq!(error_of(&outcome), error_of(&unmerged), "{thresholds:?}");
        stats
    };
    let symmetries = stats_under(MERGED).symmetry.summary;
    stats_under(MERGED_ON_BYTECODE);
    let bounded = stats_under(MERGED_AND_BOUNDED);

    // Threads race to give each class of twins the state that stands for it.
    let limits = Limits { thread_pool: Some(Arc::new(TwoMore::default())), ..Limits::default() };
    for thresholds in [MERGED, MERGED_AND_BOUNDED] {
        let outcome = solve(&world, Request { thresholds, ..request }, &limits).outcome;
        assert_eq!(Truth::of(&outcome), truth, "with threads: {thresholds:?}");
        assert_eq!(error_of(&outcome), error_of(&unmerged), "with threads: {thresholds:?}");
    }

    // With no count to give, the last layer may be probed depth-first.
    let probed = run(&world, MERGED_AND_BOUNDED, Request::ROUTE).outcome;
    assert_eq!(probed.route().map(texts), truth.first());
    assert_eq!(error_of(&probed), error_of(&unmerged));

    let has_bound = bounded.bound.is_some_and(|bound| !bound.parts.is_empty());
    let has_merged_under_a_bound = has_bound && bounded.symmetry.summary.is_some();
    Techniques { symmetries, has_merged_under_a_bound }
}

#[test]
fn planted_symmetries_are_used_and_broken_ones_are_not() {
    let seeds = 0..cases(12).end * KINDS;
    let mut merged_by_kind = [0; KINDS as usize];
    let mut merged_under_a_bound = 0;
    let mut narrowed = 0;
    for seed in seeds.clone() {
        let puzzle = symmetric_puzzle(seed);
        let techniques_of = |text| with_level(seed, text, hold_against_the_oracle).expect(text);
        let whole = techniques_of(&puzzle.whole);
        let broken = techniques_of(&puzzle.broken);
        merged_by_kind[(seed % KINDS) as usize] += u64::from(whole.symmetries.is_some());
        merged_under_a_bound += u64::from(whole.has_merged_under_a_bound);
        narrowed += u64::from(whole.symmetries != broken.symmetries);
    }
    assert!(merged_by_kind.iter().sum::<u64>() * 2 > seeds.end, "{merged_by_kind:?}");
    assert_coverage(
        merged_by_kind.iter().all(|&merged| merged >= floor(3))
            && merged_under_a_bound >= floor(4)
            && narrowed * 3 > seeds.end,
        &format!(
            "{merged_by_kind:?} merged, {merged_under_a_bound} under a bound, {narrowed} narrowed"
        ),
    );
}

#[test]
fn an_unsolvable_level_is_not_explained_by_half_of_its_cells() {
    let text = "tile '.'; piece hero; var steps: 0..3 = 0
        move walk(d: {E, W}) { step hero d; steps += 1 }
        grid 1 x 9 of '.'; start (1, 5); goal hero.col in {1, 9}";
    let level = level_of(text).unwrap();
    let answer = run(&world_of(&level), MERGED, Request { explanation: true, ..Request::ROUTE });
    assert_eq!(answer.stats.symmetry.summary.as_deref(), Some("2 images of the board"));
    let Outcome::Unsolvable(Some(dead_end)) = answer.outcome else { panic!("it has no solution") };
    assert!(dead_end.reached.is_none());
}

#[test]
fn a_bound_that_sees_past_the_proof_does_not_merge_states() {
    // The values of `who` are alike for the first rounds of the loop, which are all that is proved.
    let rules = "board none
        var who: 0..4 = 0; var turns: 0..12 = 0
        move wait { require turns < 10; turns += 1; who = 0 }
        move pick(i: 1..4) { require who == 0; who = i }
        move finish {
            require turns == 10 and who != 0
            var left = turns - 4
            var rounds = 0
            while left > 0 { left -= 1; rounds += 1; if rounds == 6 and who == 3 { turns = 12 } }
        }
        goal turns == 12";
    let unrolled_rounds = Thresholds::USUAL.unrolled_rounds;
    let thresholds = Thresholds { unrolled_rounds, ..MERGED_AND_BOUNDED };
    for text in [rules.to_string(), rules.replace("turns = 12", "turns = 12 / (turns - 10)")] {
        let level = level_of(&text).unwrap();
        let truth = Oracle::new(&level, MOST_STATES).unwrap().truth(LISTED);
        let request = Request { count: true, list: LISTED, ..Request::ROUTE };
        assert_eq!(Truth::of(&run(&world_of(&level), thresholds, request).outcome), truth);
    }
}

#[test]
fn images_of_the_board_move_a_map_of_fixed_lists_whole() {
    let text = "tile '.'; grid 2 x 3 of '.'
        var lamps: map of cell to list of 0..2 = [0]
        move press(c: cell) { for lit in around(c) + {c} { lamps[lit][1] = (lamps[lit][1] + 1) % 3 } }
        goal all(c in cell: lamps[c] == [2])";
    let techniques = hold_against_the_oracle(&level_of(text).unwrap());
    assert!(
        techniques
            .symmetries
            .is_some_and(|summary| summary.contains("images of the board"))
    );
}
