//! What the generator's level does to the text that it replaces.

use std::sync::Mutex;

use crate::base::limits::Limits;
use crate::ide::{Document, ImproveRequest, Improver};
use crate::language::check::NoFiles;
use crate::language::model::{Owner, VarName};
use crate::tests::fixtures::plain_aim;
use crate::tools::generate::{OptionNames, Variety};
use crate::tools::import::EXAMPLES;
use crate::tools::redrawing::drawable_symbols;

const RULES: &str = "// Rules.\ntile  '.'\ntile '#' wall\npiece p\nmove go(d: dir) { step p d }\n";

/// The text after each level that the generator offers in place of the first.
fn replaced(text: &str, variety: &Variety, tries: u64) -> Vec<String> {
    let document = Document::of(text);
    let request = ImproveRequest {
        level: 0,
        variety: variety.clone(),
        conditions: &[],
        aim: plain_aim(tries),
        count: None,
        option_names: &OptionNames::FLAGS,
    };
    let Ok(improver) = Improver::new(&document, request) else { return Vec::new() };
    let texts = Mutex::new(Vec::new());
    let note = || {
        let best = &improver.improvement().levels[0];
        let replacement = best.written.replacement.as_ref().unwrap();
        assert_eq!(replacement.span, document.levels()[0].span);
        let text = document.edited(replacement, &mut NoFiles).text().to_owned();
        texts.lock().unwrap().push(text);
    };
    improver.run(&Limits::default(), &mut NoFiles, &note).unwrap();
    texts.into_inner().unwrap()
}

fn best(text: &str, variety: &Variety) -> String {
    replaced(text, variety, 1000).pop().unwrap()
}

fn walls() -> Variety {
    Variety { symbols: vec!['.'.into(), '#'.into()], ..Variety::default() }
}

fn starts() -> Variety {
    Variety { pieces: vec![Owner::Single(0)], ..Variety::default() }
}

#[test]
fn only_the_grid_and_the_expectations_change() {
    let lines = |rows: &str, cost: &str, count: &str| {
        format!(
            "  // Above.\n  start  (1,1) // In.\n\n  // The board.\n  grid \"\"\"\n{rows}  \"\"\" // Beside.\n  \
             {cost} // Was hard.\n{count}  goal (1, 3)\n  // Last.\n"
        )
    };
    let before = lines("  ...\n  ...\n  ...\n", "expect unsolvable", "  expect solutions 9\n");
    let after = lines("  .#.\n  .#.\n  ...\n", "expect cost 6", "  expect solutions 1\n");
    let as_level = |lines: &str| format!("{RULES}level \"a\" {{ // Mine.\n{lines}}} // End.\n");
    assert_eq!(best(&as_level(&before), &walls()), as_level(&after));
    assert_eq!(best(&format!("{RULES}{before}"), &walls()), format!("{RULES}{after}"));
}

#[test]
fn a_start_moves_in_its_own_line_or_overrides_a_shared_one() {
    let expected = "    expect cost 3\n    expect solutions 1\n";
    let own = |cell: &str, rest: &str| {
        format!(
            "{RULES}goal (1, 1)\nlevel \"a\" {{\n    start {cell} // In.\n    grid 1 x 4 of '.'\n{rest}}}\n"
        )
    };
    assert_eq!(best(&own("(1, 2)", ""), &starts()), own("(1, 4)", expected));

    let shared = |rest: &str| {
        format!("{RULES}goal (1, 1)\nstart (1, 2)\nlevel \"a\" {{ grid 1 x 4 of '.'{rest}}}\n")
    };
    assert_eq!(best(&shared(" "), &starts()), shared(&format!("\n    start (1, 4)\n{expected}")));
}

#[test]
fn a_goal_and_a_start_value_change_in_their_own_lines_or_are_overridden() {
    let walk = format!(
        "{RULES}start (1, 1)\nlevel \"a\" {{\n    grid 1 x 4 of '.'\n    goal (1, 2) // Out.\n}}\n"
    );
    let after = best(&walk, &Variety { goal: true, ..Variety::default() });
    assert!(after.contains("    goal (1, 4) // Out.\n    expect cost 3\n"), "{after}");

    let rules = "board none\nvar n: 0..5 = 1 // Left.\nmove down { n -= 1 }\ngoal n == 0\n";
    let variety = Variety { variables: vec![VarName::Plain(0)], ..Variety::default() };
    assert!(best(rules, &variety).contains("var n: 0..5 = 5 // Left.\n"));
    let after = best(&format!("{rules}level \"a\" {{ }}\n"), &variety);
    assert!(after.starts_with(&format!("{rules}level \"a\" {{\n    var n = 5\n")), "{after}");
}

#[test]
fn turn_lists_change_where_they_are_written() {
    let text = format!(
        "{RULES}grid 3 x 3 of '.'\nstart (1, 1) facing E\ngoal (3, 3)\n\
         at (1, 2) turns any: F L R // One.\n\
         at (2, 1), // Two.\n   (2, 2), (2, 3) {{ is road; turns any: F L R }} // Three.\n"
    );
    let after = best(&text, &Variety { turns: true, ..Variety::default() });
    assert_ne!(after.matches("turns").count(), 2, "{after}");
    assert_eq!(after.matches("at (1, 2) turns").count(), 1, "{after}");
    for comment in ["// One.", "// Two.", "// Three."] {
        assert_eq!(after.matches(comment).count(), 1, "{after}");
    }
    let document = Document::of(&after);
    let board = &document.levels()[0].level.as_ref().unwrap().board;
    let is_road = |index: &usize| board.traits_of(board.tile_at(*index)).has(0);
    assert_eq!((0..9).filter(is_road).collect::<Vec<_>>(), [3, 4, 5]);
}

/// Each line of an example's first level gets a comment, outside its pictures.
fn commented(text: &str) -> String {
    let level = Document::of(text).levels()[0].span.bytes();
    let mut is_in_picture = false;
    let mut lines = String::new();
    for (number, line) in text[level.clone()].lines().enumerate() {
        is_in_picture ^= line.contains("\"\"\"");
        lines += &if is_in_picture { format!("{line}\n") } else { format!("{line} // {number}\n") };
    }
    format!("{}{lines}{}", &text[..level.start], &text[level.end..])
}

/// All that Improve has no cause to change, when it varies only symbols.
fn outside_grids(text: &str) -> Vec<&str> {
    let mut is_in_grid = false;
    let mut kept = Vec::new();
    for line in text.lines() {
        let code = line.trim_start();
        // A test that the new level fails is taken out, with its comment.
        let is_about_cost = code.starts_with("expect cost") || code.starts_with("expect solutions");
        if code.starts_with("expect") && !is_about_cost && !is_in_grid {
            continue;
        }
        if code.starts_with("grid") || code.starts_with("expect") || is_in_grid {
            is_in_grid ^= line.contains("\"\"\"");
            kept.extend(line.split_once(" // ").map(|(_, comment)| comment));
        } else {
            kept.push(line);
        }
    }
    kept
}

#[test]
#[ignore = "long"]
fn every_example_keeps_its_comments_and_its_other_lines() {
    let mut improved = 0;
    for example in EXAMPLES {
        let text = commented(example.text);
        let document = Document::of(&text);
        let draft = document.levels()[0].draft.as_deref().unwrap();
        if draft.drawing.area() == 0 {
            continue;
        }
        let mut symbols = drawable_symbols(draft);
        symbols.retain(|&symbol| {
            draft.blueprint.held_by(symbol).is_empty()
                && !symbol.is_gap_in(draft.blueprint.lattice())
        });
        let walls = !draft.drawing.thin_walls.is_empty();
        for after in replaced(&text, &Variety { symbols, walls, ..Variety::default() }, 6) {
            assert_eq!(outside_grids(&after), outside_grids(&text), "{}", example.name);
            improved += usize::from(after != text);
        }
    }
    assert!(improved >= 5, "{improved}");
}
