//! What is offered at each kind of place. `$` marks the cursor.

use super::*;
use crate::language::check::{BuiltIn, Role};
use crate::language::syntax::keywords;

const RULES: &str = "tile '.' { weight = 1; is ice }\npiece hero\npieces foes limit 2 { var hp: 0..3 = 1 }\n\
    enum Key { red }\nvar fuel: 0..9 = 0\naction burn { fuel -= 1 }\nmove wait {}\n";

fn offered(marked: &str) -> Vec<String> {
    let (document, offset) = Document::with_cursor(marked);
    let found = completions(&document, offset, &["mine.maze"]);
    found.words.into_iter().map(|completion| completion.word).collect()
}

/// `wanted` lists words that must be offered after the rules, and with a `-` those that must not.
fn assert_fits(marked: &str, wanted: &str) {
    let offered = offered(&format!("{RULES}{marked}"));
    for word in wanted.split(' ') {
        let is_offered = offered.iter().any(|own| own == word.trim_start_matches('-'));
        assert_eq!(is_offered, !word.starts_with('-'), "{word} at {marked:?}: {offered:?}");
    }
}

fn assert_only(marked: &str, wanted: &str) {
    assert_eq!(offered(&format!("{RULES}{marked}")).join(" "), wanted, "{marked:?}");
}

#[test]
fn an_item_opens_with_a_word_of_its_block() {
    assert_fits("$", "tile level move use -step -wall -hero -abs -N");
    assert_fits("ti$\ngoal ice", "tile -step");
    assert_fits("level \"a\" {\n    gr$\n}", "grid expect start -level -use -maze -step");
    assert_fits("level \"a\" { goal ice }\n$", "level");
    assert_fits(
        "move go {\n    $\n}",
        "step require fuel burn hero -tile -wait -break -return -else",
    );
    assert_fits("move go { while true { if true { $", "break step");
    assert_fits("def f { let a = 1; $ }", "return require -step -remove");
    assert_only("tile 'x' { $ }", "doors holds is turns wall weight");
    assert_only("tile 'x' w$", "doors holds is turns wall weight");
    assert_only("link (1, 1) -> (1, 2) { $", "weight");
    assert_only("look hero {\n$", "color colour hidden label shape sprite");
    assert_only("piece p { $ }", "var");
}

#[test]
fn an_item_goes_on_as_the_grammar_allows() {
    assert_only("piece p $", "facing in joined solid");
    assert_only("board $", "diagonal floors hex none square wrap");
    assert_only("grid $", "walls words");
    assert_only("goal grid $", "walls words");
    assert_only("move go(d: dir) $", "cost");
    assert_only("move go { if true { } $", "else");
    assert_only("move go { if true { } else $", "if");
    assert_only("move go { together { } b$ }", "because");
    assert_fits("move go { try { }\n $", "else step");
    assert_fits("tile 'x' doors N $", "E U -F -hero -wall");
    assert_fits("move go { step hero N $", "pushing because -hero -step");
    assert_fits("move go { rotate $", "all ice");
    assert_fits("move go { rotate all $", "clockwise half -hero");
}

#[test]
fn a_name_is_of_the_kind_that_its_place_needs() {
    assert_only("tile 'x' holds $", "hero foes");
    assert_only("tile 'x' is ice, $", "ice");
    assert_only("piece p in $", "foes");
    assert_only("move go { add $", "foes");
    assert_only("move go { step hero N pushing hero, $", "hero foes");
    assert_only("start foes at (1, 1) with hp = min(1, 2), h$", "hp");
    assert_only("after { add foes at (1, 1) with h$p = 1 }", "hp");
    assert_fits("look $", "hero ice red -burn -it");
    assert_fits("look hero shape $", "disc ring -hero");
    for new_name in ["piece $", "move g$", "move go($", "move go { let a$", "enum K { a, $"] {
        assert_only(new_name, "");
    }
}

#[test]
fn an_expression_has_values_and_functions() {
    for marked in [
        "goal $",
        "goal fuel > 1 and\n    $",
        "goal hero in {(1, 1), $",
        "start foes at (1, 1) with hp = min(1, $",
        "move go { if fuel in {1, 2} { require not $",
        "move go { require any(c in ice: $",
        "def a = if true then 1\n    else $",
        "var n: 1..c$",
    ] {
        assert_fits(marked, "hero fuel red abs any rows N true -hp -burn -wait -row -tile -step");
    }
    assert_fits("goal fuel > 1 && he$", "hero");
    assert_fits("goal $\ngrid 1 x 1 of '.'\nstart (1, 1)", "rows");
    assert_fits("look hero when $", "it");
    assert_fits("look hero hidden\ngoal $", "-it");
}

#[test]
fn a_name_of_another_board_is_left_out() {
    let level = "tile '.'; var n: bool = true; goal n; grid 1 x 1 of '.'";
    assert!(!offered(&format!("{level}\ndef d = $N")).contains(&"U".into()));
    let on_floors = level.replace("1 x 1", "1 x 1 x 1");
    assert!(offered(&format!("board floors; {on_floors}\ndef d = $N")).contains(&"U".into()));
}

#[test]
fn a_colon_is_followed_by_a_type_or_a_domain() {
    for marked in ["def f(a: $", "action f(a: int, b: $)", "after { var a: $", "tile 'x' depth: $"]
    {
        assert_fits(marked, "int piece Key set list -compass -hero -ice -true -abs");
    }
    for marked in ["move go(d: $", "var a: $", "var a: set of $", "var m: map of dir to $"] {
        assert_fits(marked, "dir compass Key ice foes -int -hero -true -abs");
    }
    assert_only("var a: set $", "of");
}

#[test]
fn a_dot_is_followed_by_a_field_of_what_stands_before_it() {
    for end in ["hero.$", "hero.we$", "hero.c$ol > 1"] {
        assert_fits(&format!("goal {end}"), "weight hp col heading -from -hero -and");
    }
    assert_fits("move go(c: cell) {\n    require c.$\n}", "row weight -heading -hp");
    assert_fits("move go(l: links) {\n    hero = l.$\n}", "to -row");
    assert_fits("goal first(foes).$", "hp row");
    assert_fits("look foes label it.$", "hp");
}

#[test]
fn expect_is_followed_by_its_claims_first() {
    let claims = ["cost", "needs", "refused", "solutions", "solvable", "unsolvable", "wins"];
    assert_eq!(offered("level \"a\" {\n    expect $\n}")[..7], claims);
    assert_only("expect needs $", "ice foes wait");
    assert_only("expect cost $", "");
    assert_fits("expect fuel == 1 $", "after");
}

#[test]
fn use_is_followed_by_a_path() {
    for (marked, path, start) in [
        ("use $", "\"sokoban.maze\"", 4),
        ("use \"rush-h$", "\"rush-hour.maze\"", 4),
        ("use  \"mi$\"", "\"mine.maze", 5),
    ] {
        let (document, offset) = Document::with_cursor(marked);
        let found = completions(&document, offset, &["mine.maze"]);
        assert!(found.words.iter().any(|offer| offer.word == path), "{marked}");
        assert_eq!(found.typed.bytes(), start..offset);
    }
    assert!(offered("use \"mine.maze\"$").is_empty());
}

#[test]
fn a_local_is_offered_where_it_is_in_sight() {
    assert_fits("move go(far: 1..2) { require $far > 1 }", "far");
    assert_fits("move go(far: 1..2) cost $", "far");
    assert_fits("move go(far: 1..2) {}\ngoal $", "-far");
    assert_fits("move go { require $true; let late = 1 }", "-late");
    assert_fits(
        "move go {\n let a = 1\n if true { let b = 2 }\n for c in ice { fuel = $",
        "a c -b",
    );
    assert_fits("goal any(a in ice: true) and all(b in ice, c in ice: $", "b c -a");
    assert_fits("def r = region(hero, a -> b: $", "a b");
}

#[test]
fn a_level_keeps_its_names_from_other_levels() {
    let levels = "level \"a\" { def one = 1 }\nlevel \"b\" {\n def two = 2\n goal $\n}";
    assert_fits(levels, "two -one");
    assert_fits("goal $\nlevel \"a\" { def one = 1 }", "one");
}

#[test]
fn a_mistake_further_up_changes_nothing() {
    assert_fits("goal min(1,\npiece p\n$", "tile -hero");
    assert_fits("move go {\n    step hero N\npiece p\n$", "tile -step");
    assert_fits("// grids start with \"\"\"\ngoal he$", "hero");
    assert_fits("level \"a // {\" { goal he$ }", "hero");
    assert_fits("goal hero.symbol == '//' and he$", "hero");
}

#[test]
fn nothing_is_offered_in_comments_quotes_and_pictures_or_after_other_dots() {
    for marked in [
        "// a $",
        "goal ice // a$",
        "maze \"a $b\"",
        "about \"Get to th$",
        "tile '.$'",
        "tile '.$",
        "about \"Get to $\ngoal ice",
        "var n: 1..$",
        "grid \"\"\"\n  ..$\n  \"\"\"",
        "grid \"\"\"\n  ab$",
        "look hero sprite \"red\" \"\"\"\n  0.$\n  \"\"\"",
    ] {
        assert_only(marked, "");
    }
}

#[test]
fn every_keyword_and_every_built_in_is_offered_somewhere() {
    let places = "$|goal $|goal a $|goal if a $|goal if a then b $|goal a.$|def f(a: $|var a: $|\
        var a: map of b $|var a: set $|pieces a $|start a $|start a facing b $|grid $|grid 1 $|\
        board $|board wrap $|expect $|tile $|tile 'a' $|tile 'a' turns $|look a $|def f { $|\
        after { while a { $|after { step a b $|after { rotate a $|after { for a in b $|\
        after { cycle a $|after { rotate $";
    let offered: Vec<_> = places.split('|').flat_map(offered).collect();
    let built_ins = BuiltIn::names(&[Role::Function, Role::Value, Role::Domain, Role::Type]);
    for word in keywords().iter().map(String::as_str).chain(built_ins) {
        assert!(offered.contains(&word.into()), "{word}");
    }
}
