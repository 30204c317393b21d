//! Looks that read the state, and how maps, gates, patterns and pieces' variables are drawn.

use std::collections::HashSet;

use crate::harness::*;

/// Each `shout` takes a point from both foes, and the second wins.
const FOES: &str = r#"
    tile '.'; tile '@' holds hero; tile 'o' holds foes; tile 'O' holds foes with hp = 3
    piece hero; pieces foes { var hp: 0..3 = 2 }
    move shout { for foe in foes { foe.hp -= 1 } }
    goal any(foe in foes: foe.hp == 0) and hero not in foes
    grid """
        @.oO
        """
"#;

const SPRITE: &str = "sprite \"tan navy\" \"\"\"\n.0.\n111\n0.0\n\"\"\"";

fn draw(source: &str, options: &[&str]) -> Run {
    maze_with(&[&["draw", "-"], options].concat(), source).exits(0)
}

/// The steps of the best solution, with each run of blanks as one.
fn steps(source: &str) -> String {
    let out = draw(source, &["--steps"]).out;
    let lines = out
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

fn svg(source: &str) -> String {
    draw(source, &["--steps", "--format", "svg"]).out
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}

#[test]
fn a_label_follows_the_state_and_takes_the_place_of_the_list() {
    let listed = steps(FOES);
    assert_has(&listed, "foes hp: (1, 3) = 2, (1, 4) = 3");
    assert_has(&listed, "foes hp: (1, 3) = 0, (1, 4) = 1");

    let labelled = steps(&format!("{FOES}look foes label it.hp"));
    assert_has(&labelled, "[@] . 2 3 [@] . 1 2 [@] . 0 1");
    assert!(!labelled.contains("foes hp"));
}

#[test]
fn a_symbol_wins_over_a_group_and_then_a_look_with_when_over_a_later_one() {
    let looks = r#"
        look foes when it.hp == 1 label "a"
        look foes when it.hp <= 1 and it.col == 4 label "b"
        look foes label "c"
    "#;
    assert_has(&steps(&format!("{FOES}{looks}")), "[@] . c c [@] . a c [@] . c b");
    let with_symbol = format!("{FOES}{looks}look 'o' label \"d\"");
    assert_has(&steps(&with_symbol), "[@] . d c [@] . d c [@] . d b");
}

#[test]
fn what_has_no_value_does_not_hold_and_shows_nothing() {
    let looks = "look '.' when 1 / (first(f in foes: true).hp - 1) > -9 label 6 / first(f in foes: true).hp";
    let shown = steps(&format!("{FOES}{looks}"));
    assert_has(&shown, "[@] 3 o O [@] . o O");
    assert_has(&shown, "2. shout\n[@] · o O");
}

#[test]
fn it_is_a_piece_or_a_cell_within_one_range_of_symbols() {
    let source = format!("{FOES}look '.'..'z' label it.col");
    assert_has(&steps(&source), "2 3 4");
}

#[test]
fn a_sprite_is_defined_once_for_all_levels_and_lies_under_its_label() {
    let levels = "level \"a\" { }\nlevel \"b\" { }";
    let picture = svg(&format!("{FOES}look foes {{ {SPRITE}\nlabel it.hp }}\n{levels}"));
    let document = roxmltree::Document::parse(&picture).unwrap();
    let is_sprite = |id: &&str| id.starts_with("sprite-");
    let ids: Vec<_> = document
        .descendants()
        .filter_map(|node| node.attribute("id").filter(is_sprite))
        .collect();
    assert_eq!(ids.len(), 1);
    assert_eq!(picture.matches("#d2b48c").count(), 1);
    assert!(picture.matches(&format!("#{}", ids[0])).count() > 4);
    assert!(texts_of(&picture).contains(&"3".to_owned()));
    assert!(!texts_of(&picture).contains(&"O".to_owned()));
}

#[test]
fn the_terminal_shows_a_sprites_symbol_in_its_first_colour() {
    let coloured =
        |look: &str| draw(&format!("{FOES}look foes {look}"), &["--color", "always"]).out;
    let board = |look: &str| {
        coloured(look)
            .lines()
            .find(|line| line.contains('@'))
            .map(String::from)
    };
    assert_eq!(board(SPRITE), board("color \"tan\""));
    assert_ne!(board(SPRITE), board("color \"navy\""));
}

#[test]
fn a_label_that_is_worked_out_stays_text() {
    let source = format!("{FOES}look foes label if it.hp == 2 then '<b>&' else '\"]'");
    assert!(texts_of(&svg(&source)).contains(&"<b>&".to_owned()));
}

#[test]
fn the_legend_has_tiles_as_they_look_at_the_start() {
    let source =
        format!("{FOES}at (1, 2) is hot; look hot when first(f in foes: true).hp == 2 label \"!\"");
    draw(&source, &[]).prints("! hot");
}

#[test]
fn a_pile_of_members_shows_each_label_in_the_groups_order() {
    let source = r#"
        tile '1'..'3' holds balls with size = int(symbol); pieces balls { var size: 1..3 = 1 }
        look balls label it.size; move roll(b: balls) { step b W }; goal count(balls((1, 1))) == 3
        grid """
            231
            """
    "#;
    assert_has(&steps(source), "123");
}

#[test]
fn a_map_is_listed_or_stands_as_stacks() {
    let source = "board none
        var pegs: map of 1..2 to list of 1..2 = {1: [2, 1], other: []}
        move shift { pegs[2] += last(pegs[1]); pegs[1] = [2] }
        goal pegs[2] == [1]\n";
    draw(source, &[])
        .prints("pegs: 1 = 2 1, 2 = none")
        .complains("`pegs` is shown only as text; to draw it, add `look pegs shape stacks`");
    draw(source, &["--format", "dot"]).prints("pegs = {1: [2], 2: [1]}");

    let stacked = format!("{source}look pegs shape stacks");
    assert_eq!(draw(&stacked, &[]).prints("   ■1■     │\n  ■■2■■    │\n").err, "");
    assert!(texts_of(&svg(&stacked)).contains(&"peg 2".to_owned()));
    assert!(!draw(&format!("{source}look pegs hidden"), &[]).out.contains("pegs:"));
}

#[test]
fn a_large_map_lists_what_is_unusual() {
    let source = "board none; var m: map of 1..65536 to 0..9 = {7: 1, other: 0}
        move set { m[9] = 2 }; goal m[9] == 2";
    assert_has(&steps(source), "m: 7 = 1, 9 = 2, other = 0");
}

#[test]
fn each_look_that_draw_suggests_is_valid_and_ends_its_note() {
    let counters = "board none; var a: 0..3 = 1; var b: 0..3 = 0; move m { b += a }; goal b == 2\n";
    let heat = format!(
        "{WALKER}var heat: map of cell to 0..3 = 0; move warm {{ heat[p] += 1 }}
         grid 1 x 2 of '.'; start (1, 1); goal heat[(1, 2)] == 1\n"
    );
    for source in [FOES, counters, &heat] {
        let note = draw(source, &[]).err;
        let look = note.rsplit('`').nth(1).unwrap();
        assert_eq!(draw(&format!("{source}{look}"), &[]).err, "", "{look}");
    }
}

#[test]
fn a_gate_is_a_wall_while_it_is_shut() {
    let source = r#"
        tile ' '; tile '@' holds you; tile 'G' wall if not open; edge ':' wall if open
        piece you; var open: bool = false; look open hidden
        move pull { open = true }; goal open
        grid walls """
            +-+-+-+
            |@ G: |
            +-+-+-+
            """
    "#;
    assert_has(&steps(source), "│[@] # ┊ │ │[@] G ┃ │");
    assert!(!steps(&format!("{source}look ':' hidden")).contains('┃'));
    assert_has(&svg(&format!("{source}look ':' when open color \"gold\"")), "#ffd700");
}

#[test]
fn joints_hold_either_way_round_and_cross_joined_edges() {
    let source = r#"
        board wrap; tile 'a', 'b'; def tied(x: cell, y: cell) = x.symbol == 'a' and y.symbol == 'a' and x.col > y.col
        look tied color "teal"; move paint { (1, 2).symbol = 'a' }; goal (1, 2).symbol == 'a'
        grid """
            abba
            """
    "#;
    assert_has(&steps(source), "═ a b b a ═ ═ a ═ a b a ═");
}

#[test]
fn a_pattern_is_a_small_picture_of_its_own_size() {
    let source = r#"
        tile '.'; tile 'a', 'b' holds stones; pieces stones solid
        move go(s: stones, d: dir) { step s d }
        grid 3 x 4 of '.'
        start grid """
            a...
            ....
            ...b
            """
        goal pattern """
            ?a
            b?
            """
    "#;
    draw(source, &[]).prints("the goal, anywhere:\n   .  a\n   b  .\n");
    let texts = texts_of(&draw(source, &["--format", "svg"]).out);
    assert!(texts.contains(&"The goal, anywhere:".to_owned()));
}

#[test]
fn symbols_that_the_rules_tell_apart_differ_in_colour_and_are_all_in_the_legend() {
    let source = r#"
        tile '.'; tile 'a'..'l' is ball
        move turn { swap (1, 1), (1, 2) }; goal (1, 1).symbol == 'b'
        grid """
            abcdefghijkl.
            """
    "#;
    draw(source, &[]).prints("a b c d e f g h i j k l ball");
    let picture = draw(source, &["--format", "svg"]).out;
    let document = roxmltree::Document::parse(&picture).unwrap();
    let painted = document
        .descendants()
        .filter(|node| node.has_attribute("stroke-opacity"));
    let fills: HashSet<_> = painted.filter_map(|node| node.attribute("fill")).collect();
    assert_eq!(fills.len(), 12);
}
