//! Random rules can be drawn in every way, and played by gestures.

use foldhash::HashSet;

use super::generators::features::features_of;
use super::generators::random_rules::program_with;
use super::generators::shapes::Shape;
use super::*;
use crate::language::eval::Machine;
use crate::language::model::State;
use crate::present::play::Controller;
use crate::present::render::{Style, html, picture, svg};
use crate::present::scene::Stage;
use crate::tools::game::Game;

const FEATURES_IN_A_PROGRAM: usize = 4;
const STEPS: usize = 12;

/// Tests `count` random levels, each with its seed.
pub(super) fn each_level(count: u64, mut test: impl FnMut(u64, &World)) {
    let mut tested = 0;
    for seed in cases(count) {
        let shape = Shape::for_seed(seed);
        let mut rng = fastrand::Rng::with_seed(seed);
        let featured = rng.choose_multiple(features_of(shape), FEATURES_IN_A_PROGRAM);
        let text = program_with(seed, shape, &featured);
        if with_level(seed, &text, |level| test(seed, &world_of(level))).is_some() {
            tested += 1;
        }
    }
    assert_coverage(
        tested > cases(count).end / 2,
        &format!("only {tested} programs were well formed"),
    );
}

/// Checks what is offered in a state, and gives the states that its moves lead to.
fn check_offers(controller: &Controller, state: &State) -> Vec<State> {
    let Ok(mut successors) = Machine::new(controller.stage.world).successors(state) else {
        return Vec::new();
    };
    let offers = controller.offers(state).all;
    let mut keys = HashSet::default();
    let mut taps = HashSet::default();
    for offer in &offers {
        let grip = &offer.gesture.grip;
        assert!(
            offer.key.is_none_or(|key| keys.insert((grip, key))),
            "{} shares a key",
            offer.text
        );
        assert!(
            offer.gesture.taps.iter().all(|tap| taps.insert((grip, tap))),
            "{} shares a tap",
            offer.text
        );
    }
    successors.retain(|(.., next)| next != state);
    for (choice, cost, next) in &successors {
        let offer = offers.iter().find(|offer| offer.choice == *choice).unwrap();
        let Ok(made) = &offer.outcome else { panic!("{} is refused", offer.text) };
        assert!(made.cost == *cost && made.next == *next, "{} has another result", offer.text);
    }
    successors.into_iter().map(|(.., next)| next).collect()
}

#[test]
fn every_move_is_offered_and_no_gesture_means_two() {
    each_level(200, |seed, world| {
        let stage = Stage::new(world);
        let mut rng = fastrand::Rng::with_seed(seed);
        let controller = Controller::new(&stage);
        let mut state = world.start();
        for _ in 0..STEPS {
            let Some(next) = rng.choice(check_offers(&controller, &state)) else { break };
            state = next;
        }
    });
}

#[test]
fn every_picture_is_well_formed() {
    let mut drawn = 0;
    each_level(200, |_, world| {
        let stage = Stage::new(world);
        let limits = Limits { states: Some(300), ..Limits::default() };
        if let Ok(game) = Game::new(world, &limits) {
            assert!(html::panel(&stage, String::new(), &game, &limits).is_ok());
        }
        let outcome = solve(world, Request::ROUTE, &limits).outcome;
        let Some(route) = outcome.route() else { return };
        for manner in [svg::Manner::Route, svg::Manner::Steps, svg::Manner::Animation] {
            let panel = svg::level(&stage, Some(route), manner, 0, "");
            let picture = svg::picture("", &[panel]);
            assert!(
                roxmltree::Document::parse(&picture).is_ok() && !picture.contains("NaN"),
                "{picture}"
            );
        }
        let steps = picture::steps(&stage, route, Style { has_colour: true });
        assert!(steps.contains(&format!("{}. ", route.steps.len())) || route.steps.is_empty());
        drawn += u64::from(!route.steps.is_empty());
    });
    assert_coverage(drawn > floor(20), &format!("only {drawn} solutions were drawn"));
}
