//! What a key is answered with, and what a level teaches.

use super::lesson::Means;
use super::{Controller, Offer};
use crate::compile::compact_world;
use crate::language::check::{Detail, NoFiles};
use crate::language::model::{Dir, State};
use crate::present::scene::Stage;
use crate::tools::import::example;
use crate::tools::load::{Input, load};

fn with_controller<T>(source: &str, work: impl FnOnce(&Controller) -> T) -> T {
    let checked = load(Input::new("a.maze", source), &mut NoFiles, Detail::Running).checked;
    let world = compact_world(checked.levels[0].level.as_ref().unwrap());
    let stage = Stage::new(&world);
    work(&Controller::new(&stage))
}

fn offer_of_key(controller: &Controller, state: &State, key: Dir) -> Offer {
    let mut offers = controller.offers(state).all.into_iter();
    offers.find(|offer| offer.key == Some(key)).unwrap()
}

/// The words of the move that the last of these keys makes, or the reason why it makes none.
fn answer(source: &str, keys: &[Dir]) -> String {
    with_controller(source, |controller| {
        let mut state = controller.stage.world.start();
        let mut answer = String::new();
        for &key in keys {
            let offer = offer_of_key(controller, &state, key);
            answer = offer.words(controller.stage);
            match offer.outcome {
                Ok(made) => state = made.next,
                Err(refused) => answer = refused.reason,
            }
        }
        answer
    })
}

const YARD: &str = "tile '.'; tile '#' wall; tile 'G' is gate; piece you; var fuel: 0..1 = 1
    grid \"\"\"\n.G\n#.\n\"\"\"; start (1, 1); goal (2, 2)\n";

#[test]
fn a_reason_for_a_gate_is_not_given_for_a_wall_or_the_edge() {
    let source = format!(
        "{YARD}def is_free(d: dir) = can_step(you, d) and you + d not in gate
        move go(d: dir) {{ require is_free(d) because \"It is locked.\"; step you d }}"
    );
    assert_eq!(answer(&source, &[Dir::E]), "It is locked.");
    assert_eq!(answer(&source, &[Dir::S]), "A wall is in the way.");
    assert_eq!(answer(&source, &[Dir::N]), "The edge of the board is in the way.");
}

#[test]
fn a_reason_for_nothing_but_a_step_is_kept() {
    let source = format!(
        "{YARD}move go(d: dir) {{ require can_step(you, d) because \"Ouch.\"; step you d }}"
    );
    assert_eq!(answer(&source, &[Dir::N]), "Ouch.");
}

#[test]
fn a_move_that_is_refused_before_it_sets_out_keeps_its_key() {
    let source = format!(
        "{YARD}move right {{ require fuel > 0 because \"No fuel.\"; fuel -= 1; step you E }}"
    );
    assert_eq!(answer(&source, &[Dir::E, Dir::E]), "No fuel.");
    let transit = example("transit").unwrap().text;
    assert_eq!(answer(transit, &[Dir::E]), "Your pass isn't good for that line just now.");
}

#[test]
fn a_move_with_nothing_to_act_on_leaves_the_word_to_the_wall() {
    let source = format!(
        "{YARD}pieces foes; move go(d: dir) {{ step you d }}
        move strike(d: dir) {{ let foe = first(foes(you + d)) because \"Nobody.\"; remove foe }}"
    );
    assert_eq!(answer(&source, &[Dir::S]), "A wall is in the way.");
}

#[test]
fn a_turn_is_told_by_the_direction_of_its_key() {
    let source = "tile '.'; piece you facing E; grid 2 x 2 of '.'; start (2, 1); goal (1, 2)
        move go(t: turn) { step you you.heading + t }";
    assert_eq!(answer(source, &[Dir::N]), "go north");
}

#[test]
fn a_symbol_that_shows_only_as_a_colour_is_called_by_it() {
    let source = "tile 'a', 'b', 'c'; grid \"\"\"\nabc\n\"\"\"; goal (1, 1).symbol == 'c'
        look 'a', 'b', 'c' label \"\"; look 'a' color \"gold\"; look 'b', 'c' color \"navy\"
        move pour(paint: {'a', 'b', 'c'}) { (1, 1).symbol = paint }";
    let guide = with_controller(source, |controller| controller.guide());
    assert_eq!(guide.buttons, ["pour yellow", "pour b", "pour c"]);
}

#[test]
fn a_lesson_teaches_only_gestures_that_work() {
    let cases = [
        ("words", Means::Direction),
        ("merge", Means::Swipe),
        ("transit", Means::Visit),
        ("jugs", Means::Transfer),
        ("sliding-tiles", Means::Pick),
    ];
    for (name, means) in cases {
        let guide = with_controller(example(name).unwrap().text, |controller| controller.guide());
        assert_eq!(guide.lessons[0].means, means, "{name}");
    }
}

#[test]
fn a_lesson_does_not_list_what_a_move_changes() {
    let source = format!(
        "{YARD}pieces bombs limit 1; move go(d: dir) {{ step you d }}
        move drop {{ fuel -= 1; add bombs at you }}"
    );
    let guide = with_controller(&source, |controller| controller.guide());
    assert_eq!(guide.lessons[1].name, "drop");
    assert_eq!(guide.lessons[1].effect, "");
}
