//! A series of levels that are nearly alike must give the answers of searches that know nothing of
//! each other.

use fastrand::Rng;

use super::generators::features::features_of;
use super::generators::random_rules::{program_with, program_with_keys_and_gates};
use super::generators::shapes::Shape;
use super::*;
use crate::solve::{Approach, Series, Storage, explore_with};

const MOST_STATES: u64 = 300;
const LEVELS_IN_A_SERIES: usize = 16;
const FEATURES_IN_A_PROGRAM: usize = 4;
/// The symbols of random boards that hold no piece.
const GROUND: &[u8] = b".abB#-/GC";

/// How many answers of a series came from where.
#[derive(Debug, Default)]
struct Tally {
    recalled: u64,
    solved: u64,
    afresh: u64,
}

/// Solves a program and some variants of it. Each variant has one change more than an earlier one,
/// which `change` makes in place.
fn check_series(seed: u64, text: &str, tally: &mut Tally, change: impl Fn(&mut [u8], &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    // Some series have so little memory that they forget it now and then.
    let mut series = Series::new(if seed % 4 == 3 { 1 << 16 } else { 1 << 24 });
    let limits = Limits::default().at_most_states(MOST_STATES);
    let mut texts = vec![text.to_owned()];
    for _ in 0..LEVELS_IN_A_SERIES {
        let mut variant = rng.choice(&texts).unwrap().clone().into_bytes();
        change(&mut variant, &mut rng);
        let variant = String::from_utf8(variant).unwrap();
        let request = Request { count: rng.u8(..4) > 0, ..Request::COST };
        let checked = with_level(seed, &variant, |level| {
            let answer = series.solve(level, request, &limits);
            let fresh = solve(&world_of(level), Request { thresholds: PLAIN, ..request }, &limits);
            assert_eq!(answer.outcome.status(), fresh.outcome.status());
            assert_eq!(answer.outcome.cost(), fresh.outcome.cost());
            assert_eq!(count_of(&answer), count_of(&fresh));
            assert_eq!(error_of(&answer.outcome), error_of(&fresh.outcome));
            let Approach { world, thresholds } = series.approach(level, &limits);
            let size_of_graph = |world: &World, thresholds| {
                let explored = explore_with(world, thresholds, &limits).ok().flatten()?;
                Some((explored.graph.count_states(), explored.graph.count_traps()))
            };
            assert_eq!(size_of_graph(&world, thresholds), size_of_graph(&world_of(level), PLAIN));
            if answer.stats.storage == Storage::None {
                assert_eq!(answer.stats.states, fresh.stats.states);
                tally.recalled += 1;
                tally.solved += u64::from(answer.outcome.cost().is_some());
            } else {
                tally.afresh += 1;
            }
        });
        texts.extend(checked.map(|()| variant));
    }
}

fn count_of(answer: &Answer) -> Option<String> {
    let Outcome::Solved(solution) = &answer.outcome else { return None };
    Some(solution.count.to_string())
}

/// The places of the symbols between the last two fences of a text.
fn places_in_last_picture(text: &[u8], symbols: &[u8]) -> Vec<usize> {
    let mut fences = (0..text.len())
        .rev()
        .filter(|&place| text[place..].starts_with(b"\"\"\""));
    let (Some(end), Some(start)) = (fences.next(), fences.next()) else { return Vec::new() };
    (start..end).filter(|&place| symbols.contains(&text[place])).collect()
}

/// Paints a cell of the last picture, or exchanges two, either of which may hold a piece.
fn redraw(text: &mut [u8], ground: &[u8], pieces: &[u8], rng: &mut Rng) {
    let Some(cell) = rng.choice(places_in_last_picture(text, ground)) else { return };
    if rng.u8(..3) == 0 {
        let others = places_in_last_picture(text, &[ground, pieces].concat());
        text.swap(cell, rng.choice(others).unwrap());
    } else {
        text[cell] = *rng.choice(ground).unwrap();
    }
}

#[test]
fn a_series_agrees_with_fresh_searches_on_random_rules() {
    let mut tally = Tally::default();
    let seeds = cases(200);
    for seed in seeds.clone() {
        let shape = Shape::for_seed(seed);
        let mut features = features_of(shape);
        Rng::with_seed(seed).shuffle(&mut features);
        let text = if seed % 3 == 0 {
            program_with_keys_and_gates(seed, shape)
        } else {
            program_with(seed, shape, &features[..FEATURES_IN_A_PROGRAM])
        };
        check_series(seed, &text, &mut tally, |text, rng| redraw(text, GROUND, b"Qxyz", rng));
    }
    assert_coverage(
        tally.recalled > seeds.end
            && tally.solved * 10 > seeds.end
            && tally.afresh * 10 > seeds.end,
        &format!("{tally:?}"),
    );
}

#[test]
fn a_series_agrees_with_fresh_searches_on_the_examples() {
    let examples: [(&str, &[u8], &[u8]); 5] = [
        (include_str!("../../../examples/sokoban.maze"), b"#.", b"$@"),
        (include_str!("../../../examples/holes.maze"), b".#O=", b"$@X"),
        (include_str!("../../../examples/keys.maze"), b".#aAbB", b"@cC"),
        (include_str!("../../../examples/fire.maze"), b".#", b"JF"),
        (include_str!("../../../benches/generate/puzzles/planks.maze"), b".o-|", b"@X"),
    ];
    let mut tally = Tally::default();
    for seed in cases(20) {
        for (text, ground, pieces) in examples {
            check_series(seed, text, &mut tally, |text, rng| redraw(text, ground, pieces, rng));
        }
    }
    assert!(tally.solved > 0, "{tally:?}");
    assert_coverage(tally.afresh > 0, &format!("{tally:?}"));
}

#[test]
fn a_series_agrees_with_fresh_searches_as_turn_lists_change() {
    let example = include_str!("../../../examples/abbott.maze");
    let (text, _) = example.split_once("level \"Old town\"").unwrap();
    let signs_start = text.rfind("at (1, 1)").unwrap();
    let mut tally = Tally::default();
    for seed in cases(40) {
        check_series(seed, text, &mut tally, |text, rng| {
            let turns = (signs_start..text.len()).filter(|&place| b"FLR".contains(&text[place]));
            let place = rng.choice(turns.collect::<Vec<_>>()).unwrap();
            text[place] = rng.choice(*b"FLRB").unwrap();
        });
    }
    assert!(tally.solved > tally.afresh, "{tally:?}");
}

/// Solves some programs in turn, each of which must fare as it does alone.
fn check_in_turn(texts: &[String]) {
    let mut series = Series::new(1 << 24);
    let limits = Limits::default();
    for text in texts {
        let level = level_of(text).unwrap();
        let answer = series.solve(&level, Request::COST, &limits);
        let fresh = run(&world_of(&level), PLAIN, Request::COST);
        assert_eq!(answer.outcome.status(), fresh.outcome.status(), "{text}");
        assert_eq!(answer.outcome.cost(), fresh.outcome.cost(), "{text}");
    }
}

/// A program in which something happens after the forced first step, but only if it is `armed`.
fn with_first_reaction(reaction: &str, goal: &str, is_armed: bool) -> String {
    format!(
        r#"
        tile '.', 'o'
        piece you
        piece dog
        move walk(d: dir) {{ step you d }}
        after {{ if armed {{ {reaction} }}; armed = false }}
        goal you == (1, 3) and {goal}
        var armed: bool = {is_armed}
        start (1, 1) leaving E
        start dog at (2, 1) facing NE
        grid """
            ...
            ...
            """
        "#
    )
}

#[test]
fn a_tile_that_the_forced_step_changes_is_not_taken_for_a_drawn_one() {
    let text = |is_armed| with_first_reaction("dog.symbol = 'o'", "dog.symbol == 'o'", is_armed);
    check_in_turn(&[true, false].map(text));
}

#[test]
fn a_series_has_room_for_a_heading_that_an_earlier_forced_step_changed() {
    let text = |is_armed| with_first_reaction("step dog E", "dog.heading == NE", is_armed);
    check_in_turn(&[true, false].map(text));
}

#[test]
fn a_known_answer_does_not_lend_its_forced_step_to_another_level() {
    let text = |start| {
        format!(
            r#"
            tile '.'
            piece you
            var steps: 0..300 = 0
            move walk(d: dir) {{ step you d; steps += 1 }}
            goal steps == 300
            grid """
                ...
                """
            start {start}
            "#
        )
    };
    check_in_turn(&["(1, 1) leaving E", "(1, 2) facing E"].map(text));
}
