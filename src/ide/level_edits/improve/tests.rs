//! The edits that the generator offers.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::ide::best_cost;
use crate::language::check::NoFiles;
use crate::tests::fixtures::plain_aim;
use crate::tools::generate::{BoardSize, DegreeOfFreedom, Gain, USUAL_TRIES, WantedCosts};
use crate::tools::import::{BundledFiles, EXAMPLES};
use crate::tools::load::Input;

const RULES: &str =
    "tile '.'\ntile '#' wall\npiece p\nmove go(d: dir) { step p d }\nstart (1, 1)\ngoal (1, 3)\n";

/// A request that lets only floor and wall vary.
fn plain_request() -> ImproveRequest<'static> {
    ImproveRequest {
        level: 0,
        variety: Variety { symbols: vec!['.'.into(), '#'.into()], ..Variety::default() },
        conditions: &[],
        aim: plain_aim(500),
        count: None,
        option_names: &OptionNames::FLAGS,
    }
}

fn usual_variety(document: &Document) -> Variety {
    let checked = &document.levels()[0];
    Variety::usual(checked.draft.as_deref().unwrap(), checked.level.as_ref().unwrap())
}

fn finished<'d>(document: &'d Document, request: ImproveRequest<'d>) -> Improver<'d> {
    let improver = Improver::new(document, request).unwrap();
    improver.run(&Limits::default(), &mut BundledFiles, &|| {}).unwrap();
    improver
}

/// The replacement and the addition that the generator ends with.
fn best_edits(document: &Document) -> [Edit; 2] {
    let Improvement { levels, addition, .. } = finished(document, plain_request()).improvement();
    [levels[0].written.replacement.clone().unwrap(), addition.unwrap()]
}

/// Each level's name and cost after an edit.
fn costs_after(document: &Document, edit: &Edit) -> Vec<String> {
    let edited = document.edited(edit, &mut NoFiles);
    let levels = edited.levels().iter().map(|checked| checked.level.as_ref().unwrap());
    let in_words =
        |level: &Level| format!("{}: {}", level.name, best_cost(level, &Limits::default()).text);
    levels.map(in_words).collect()
}

/// The levels after the replacement, and after the addition.
fn improved(rest: &str) -> [Vec<String>; 2] {
    let document = Document::of(&format!("{RULES}{rest}"));
    best_edits(&document).map(|edit| costs_after(&document, &edit))
}

#[test]
fn a_level_is_replaced_or_joined_by_a_better_one() {
    let [replaced, added] =
        improved("level \"a\" { grid 3 x 3 of '.' }\nlevel \"b\" { grid 1 x 3 of '.' }");
    assert_eq!(replaced, ["a: best cost 6", "b: best cost 2"]);
    assert_eq!(added, ["a: best cost 2", "b: best cost 2", "a 2: best cost 6"]);
}

#[test]
fn a_start_grid_and_the_marks_of_edges_come_along() {
    let rules = "tile 'o' holds crates with mass = 2\npieces crates { var mass: 1..2 = 1 }\n\
        edge ':' wall if any(crate in crates: crate.mass == 2)\n";
    let level = "level \"a\" {\ngrid walls \"\"\"\n+-+-+-+\n|.:. .|\n+ + + +\n|. . .|\n+ + + +\n\
        |. . .|\n+-+-+-+\n\"\"\"\nstart grid \"\"\"\n...\n...\no..\n\"\"\"\n}";
    let [replaced, added] = improved(&format!("{rules}{level}"));
    assert_eq!(replaced, ["a: best cost 6"]);
    assert_eq!(added, ["a: best cost 4", "a 2: best cost 6"]);
}

#[test]
fn so_is_a_file_that_is_one_level() {
    let [replaced, added] = improved("grid 3 x 3 of '.'");
    assert_eq!(replaced, ["1: best cost 6"]);
    assert_eq!(added, ["1: best cost 2", "1 2: best cost 6"]);
}

#[test]
fn no_level_is_added_to_a_file_whose_own_tests_it_would_fail() {
    let document = Document::of(&format!("{RULES}grid 3 x 3 of '.'\nexpect wins \"go(E) x2\""));
    let Improvement { levels, addition, .. } = finished(&document, plain_request()).improvement();
    assert!(levels[0].written.replacement.is_some());
    assert!(addition.is_none());
}

#[test]
fn a_replacement_loses_the_tests_that_it_fails() {
    let level = "level \"a\" {\n    grid 3 x 3 of '.'\n    expect refused \"go(N)\"\n    \
                 expect solvable\n    expect wins \"go(E) x2\" // straight on\n}";
    let document = Document::of(&format!("{RULES}{level}"));
    let [replacement, _] = best_edits(&document);
    let ending = "    expect refused \"go(N)\"\n    expect cost 6\n    expect solutions 1\n}";
    assert!(replacement.text.ends_with(ending), "{}", replacement.text);
}

#[test]
fn a_set_is_added_in_rising_order() {
    let document = Document::of(&format!("{RULES}level \"a\" {{ grid 4 x 4 of '.' }}"));
    let aim = Aim { cost: Some(WantedCosts { least: 4, most: 9 }), ..plain_aim(2000) };
    let request = ImproveRequest { count: Some(3), aim, ..plain_request() };
    let addition = finished(&document, request).improvement().addition.unwrap();
    assert_eq!(
        costs_after(&document, &addition),
        ["a: best cost 2", "a 2: best cost 4", "a 3: best cost 6", "a 4: best cost 8"]
    );
}

#[test]
fn a_level_of_another_size_replaces_the_original() {
    let document = Document::of(&format!("{RULES}level \"a\" {{ grid 1 x 3 of '.' }}"));
    let mut request = plain_request();
    request.variety.size = Some(BoardSize { rows: 3, cols: 3 });
    let levels = finished(&document, request).improvement().levels;
    let replacement = levels[0].written.replacement.as_ref().unwrap();
    assert_eq!(costs_after(&document, replacement), ["a: best cost 6"]);
}

#[test]
fn a_gain_is_told_from_none() {
    let gain = |grid: &str, cost| {
        let document = Document::of(&format!("{RULES}grid {grid} of '.'"));
        let aim = Aim { cost, ..plain_aim(500) };
        let improver = finished(&document, ImproveRequest { aim, ..plain_request() });
        let original = improver.harvest.original.get().unwrap();
        improver.improvement().levels[0]
            .find
            .gain_over(original, &improver.request.aim)
    };
    assert_eq!(gain("3 x 3", None), Gain::Better);
    assert_eq!(gain("1 x 3", None), Gain::Nothing);
    assert_eq!(gain("3 x 3", Some(WantedCosts { least: 2, most: 4 })), Gain::NoneNeeded);
}

#[test]
fn a_condition_with_an_error_is_refused() {
    let document = Document::of(&format!("{RULES}grid 3 x 3 of '.'"));
    let request = ImproveRequest { conditions: &["oops > 1".into()], ..plain_request() };
    let cause = Improver::new(&document, request).err().unwrap();
    assert!(cause.starts_with("the condition has an error: ") && cause.contains("oops"), "{cause}");
}

#[test]
fn all_that_is_usual_can_be_taken_away_and_given_back() {
    for example in EXAMPLES {
        let document = Document::new(Input::new("a.maze", example.text), &mut BundledFiles);
        let checked = &document.levels()[0];
        let draft = checked.draft.as_deref().unwrap();
        let level = checked.level.as_ref().unwrap();
        let usual = usual_variety(&document);
        let mut variety = usual.clone();
        let mut freedoms = DegreeOfFreedom::all(draft, level, &usual);
        freedoms.retain(|&freedom| usual.allows(freedom));
        for &freedom in &freedoms {
            variety.toggle(freedom);
        }
        let cause = Workshop::new(draft, level, &variety, &OptionNames::FLAGS).err();
        assert!(cause.is_some_and(|cause| cause.contains("leaves nothing")), "{}", example.name);
        for &freedom in &freedoms {
            variety.toggle(freedom);
            assert!(variety.allows(freedom), "{}", example.name);
        }
    }
}

/// Limits that stop a run after so many tries, as a user would.
fn stopping_after(tries: u64, improver: &Improver) -> Limits {
    let interrupt = Arc::new(AtomicBool::new(false));
    let flag = interrupt.clone();
    let harvest = improver.harvest.clone();
    let look = move |_: &_| flag.store(harvest.tally.tries.load(Relaxed) >= tries, Relaxed);
    Limits { interrupt: Some(interrupt), on_progress: Some(Arc::new(look)), ..Limits::default() }
}

#[test]
#[ignore = "long"]
fn the_defaults_give_a_level_that_can_be_taken_in_every_example() {
    let mut gains = 0;
    for example in EXAMPLES {
        let name = example.name;
        let document = Document::new(Input::new("a.maze", example.text), &mut BundledFiles);
        let aim = Aim { is_tidy: true, ..plain_aim(USUAL_TRIES) };
        let request = ImproveRequest { variety: usual_variety(&document), aim, ..plain_request() };
        let improver =
            Improver::new(&document, request).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        let ending = improver.run(&stopping_after(30, &improver), &mut BundledFiles, &|| {});
        assert_eq!(ending, Err(Limit::Interrupt), "{name}");
        assert!(!improver.harvest.has_unwritable.load(Relaxed), "{name}");

        let Improvement { levels, addition, .. } = improver.improvement();
        assert!(addition.is_some() && levels[0].written.replacement.is_some(), "{name}");
        let original = improver.harvest.original.get().unwrap();
        let gain = levels[0].find.gain_over(original, &improver.request.aim);
        gains += usize::from(gain == Gain::Better);
    }
    assert!(3 * gains > EXAMPLES.len(), "{gains}");
}
