//! Outer walls, sizes, conditions, and what can be taken off a board.

use super::sketch::{Sketch, rows};
use crate::base::limits::Limits;
use crate::language::model::{Cell, Level};
use crate::tools::generate::workshop::outer_wall::{CellZone, zones};

const WALKER: &str = "tile '.', ' '\ntile '#' wall\ntile '@' holds p\ntile 'X' is exit\n\
    piece p\nmove go(d: dir) { step p d }\n";

/// A `grid` line, from rows with a `/` after each.
fn grid(rows: &str) -> String {
    format!("grid \"\"\"\n{}\"\"\"\n", rows.replace('/', "\n"))
}

fn maze(rows: &str) -> String {
    format!("{WALKER}goal exit\n{}", grid(rows))
}

fn sokoban(rows: &str) -> String {
    format!("use \"sokoban.maze\"\n{}", grid(rows))
}

/// The zone of each cell: `.` inside, `#` on the boundary, and a blank outside.
fn zones_of(text: &str) -> String {
    let sketch = Sketch::new(text, &[]);
    let mark = |zone: &CellZone| match zone {
        CellZone::Inside => '.',
        CellZone::Boundary => '#',
        CellZone::Outside => ' ',
    };
    let zones = zones(sketch.level());
    let lines = zones.chunks(sketch.level().board.topology.cols);
    lines
        .map(|line| line.iter().map(mark).collect::<String>() + "/")
        .collect()
}

const CROOKED: &str = "####  /# .#  /#  ###/#*@  #/#  $ #/#  ###/####  /";

#[test]
fn an_outer_wall_may_be_crooked_or_have_an_exit() {
    assert_eq!(zones_of(&sokoban(CROOKED)), "####  /#..#  /#..###/#....#/#....#/#..###/####  /");
    assert_eq!(zones_of(&maze("#####/#@..X/#...#/#####/")), "#####/#...#/#...#/#####/");
    assert_eq!(zones_of(&maze("####  /#@ X  /#  ###/######/")), "####  /#..#  /#..###/######/");
    assert_eq!(zones_of(&maze("@.#./.##./...X/")), "..../..../..../");
    let hex = format!("board hex\n{}", maze(" # # #/# @ X #/ # # #/"));
    assert_eq!(zones_of(&hex), " # # # /# . . #/ # # # /");
    let floors = format!("board floors\n{}", maze("###/#@#/###//.../.X./.../"));
    assert_eq!(zones_of(&floors), "###/#.#/###/.../.../.../");
}

#[test]
fn nothing_changes_in_or_outside_the_outer_wall() {
    let text = sokoban(CROOKED);
    let outline = zones_of(&text);
    for words in [&[][..], &["# .", "boxes", "keeper"]] {
        for (design, _) in Sketch::new(&text, words).walk(200) {
            let drawn = rows(&design);
            let keeps = |(zone, symbol)| zone == '.' || zone == symbol;
            assert!(outline.chars().zip(drawn.chars()).all(keeps), "{drawn}");
        }
    }
}

#[test]
fn a_board_grows_inside_its_wall_and_keeps_what_matters_as_it_shrinks() {
    let sized = |text: &str, rows, cols| Sketch::new(text, &[]).sized(rows, cols).first_rows();
    let room = maze("#####/#@..#/#.#.X/#...#/#####/");
    assert_eq!(sized(&room, 6, 6).unwrap(), "######/#@...#/#.#..X/#....#/#....#/######/");
    assert_eq!(sized(&room, 3, 4).unwrap(), "####/#@.X/####/");
    assert_eq!(sized(&sokoban(CROOKED), 5, 7).unwrap(), "#######/# .   #/#     #/#*@$  #/#######/");
    let hex = format!("board hex\n{}", maze(" # # #/# @ X #/ # # #/"));
    assert_eq!(sized(&hex, 4, 4).unwrap(), " # # # #/# @ X # / # . . #/# # # # /");
    assert!(
        sized(&room, 2, 9)
            .unwrap_err()
            .ends_with("no room inside its outer wall")
    );
    assert!(
        sized(&sokoban(CROOKED), 3, 4)
            .unwrap_err()
            .contains("no room for the")
    );
    assert!(sized(&room, 1000, 1000).unwrap_err().contains("65,536 cells"));
}

#[test]
fn a_room_that_has_only_a_door_is_not_outside() {
    let parted = maze("#######/#@X#.../#..#..#/#######/");
    assert_eq!(zones_of(&parted), "#######/#.....#/#.....#/#######/");
    let sketch = Sketch::new(&maze("#######/#@X#   /#  #  #/#######/"), &[]).sized(4, 6);
    let is_opened = |level: &Level| !level.board.is_wall(Cell::new(2, 4));
    assert!(sketch.walk(50).iter().any(|(_, level)| is_opened(level)));
}

#[test]
fn lines_follow_their_cells() {
    let lines = "start (4, 4)\ngoal (5, 4)\nat (2, 2), (4, 2) doors N S\nlink (2, 2) -> (4, 4)\n";
    let text = format!("{WALKER}{}{lines}", grid("#####/#...#/#...#/#...#/###.#/"));
    let written = |rows, cols| {
        let sketch = Sketch::new(&text, &["#."]).sized(rows, cols);
        sketch.written(&[&sketch.workshop().unwrap().first()])
    };
    assert!(written(7, 5).contains("goal (7, 4)"));
    let shrunk = written(4, 5);
    for line in ["start (3, 4)", "goal (4, 4)", "at (2, 2) doors", "link (2, 2) -> (3, 4)"] {
        assert!(shrunk.contains(line), "{shrunk}");
    }
    let shared =
        format!("{WALKER}at (3, 3) is exit\ngoal exit\nlevel \"a\" {{\n{}}}", grid("@../.../.../"));
    let refusal = Sketch::new(&shared, &[]).sized(2, 2).first_rows().unwrap_err();
    assert!(refusal.contains("other levels share names (3, 3)"), "{refusal}");
}

#[test]
fn a_condition_may_count_a_tag_or_a_group() {
    let mut sketch = Sketch::new(&sokoban(CROOKED), &[]);
    let cases = [
        ("count(boxes) <= 3", 0),
        ("count(target) < 2", 1),
        ("count(boxes) >= 5 and count(target) == 4", 5),
        ("count(boxes) in 6..8 or count(target) > 3", 2),
        ("1 / 0 == 1", 1),
    ];
    for (condition, broken) in cases {
        sketch.keep(condition).unwrap();
        assert_eq!(sketch.workshop().unwrap().broken_conditions(sketch.level()), broken);
    }
    assert!(sketch.keep("count(boxs) < 2").unwrap_err().contains("boxs"));
    assert!(sketch.keep("count(boxes)").is_err());
    assert!(sketch.keep("count(boxes) <").is_err());
}

#[test]
fn what_a_condition_counts_may_come_and_go() {
    let mut sketch = Sketch::new(&sokoban(CROOKED), &[]);
    sketch.keep("count(boxes) == 3").unwrap();
    let workshop = sketch.workshop().unwrap();
    assert!(
        sketch
            .walk(200)
            .iter()
            .any(|(_, level)| workshop.broken_conditions(level) == 0)
    );
}

#[test]
fn a_ground_that_prevails_is_the_empty_one() {
    let text = format!("tile '~' is sea\nlose p in sea and p.row > 3\n{}", maze("@~~~/~~~./~~~X/"));
    let sketch = Sketch::new(&text, &[]).sized(3, 5);
    let workshop = sketch.workshop().unwrap();
    let first = workshop.first();
    assert_eq!(rows(&first), "@~~~~/~~~.~/~~~X~/");
    assert_eq!(
        rows(&workshop.without(&first, &workshop.things(&first)[..1])),
        "@~~~~/~~~~~/~~~X~/"
    );
}

#[test]
fn only_what_varies_can_be_taken_away() {
    let bare = |words: &[&str]| {
        let sketch = Sketch::new(&sokoban("######/#@$ .#/# #* #/######/"), words);
        let workshop = sketch.workshop().unwrap();
        let first = workshop.first();
        rows(&workshop.without(&first, &workshop.things(&first)))
    };
    assert_eq!(bare(&[]), "######/#@$ .#/#    #/######/");
    assert_eq!(bare(&["boxes"]), "######/#@$ .#/# #* #/######/");
    assert_eq!(bare(&["# "]), "######/#@$ .#/#  * #/######/");
}

#[test]
fn pockets_are_filled_and_unused_arrows_cleared() {
    let alive = |sketch: &Sketch| {
        let workshop = sketch.workshop().unwrap();
        let first = workshop.first();
        let level = workshop.build(&first).unwrap();
        workshop
            .without_dead_parts(&first, &level, &Limits::default())
            .unwrap()
    };
    assert_eq!(rows(&alive(&Sketch::new(&maze("@.#./.X#./"), &[]))), "@.##/.X##/");

    let level =
        "grid 1 x 3 of '.'\nstart (1, 1) leaving E\ngoal (1, 3)\nat (1, 2) turns E: F, W: F";
    let sketch = Sketch::new(&format!("use \"abbott.maze\"\n{level}"), &[]);
    let middle = sketch.level().board.index(Cell::new(1, 2)).unwrap();
    assert_eq!(alive(&sketch).signs[middle].to_string(), "E: F");
}
