//! Plain text, judges' layouts, boards on one line, and Sokoban's formats.

use super::*;

const ROOM: &str = "#####\n#@$.#\n#####\n";
const ROOM_READ: &str = "#####/#@$.#/#####";

#[test]
fn a_line_that_looks_like_a_row_is_no_silent_title() {
    for stray in ["XXXXX", "XOXOXO", "~~~~~~", "X O X", "WXYZQ", "7 8 9 7 8 9", "Two"] {
        for tiles in [DOTS, BLANKS] {
            let imported = read(tiles, "a.txt", format!("....\n....\n{stray}\n....\n....\n"));
            assert!(
                imported.diagnostics.iter().any(|found| found.starts_with("3:1")),
                "{imported:?}"
            );
        }
    }
    read(DOTS, "a.txt", "XXXXX\n....\n....\n").says("1:1 warning", "`X`");
    read(BLANKS, "a.txt", "....\n....\nWXYZ\n").says("3:1 warning", "`W`");
    read(DOTS, "a.txt", "..\n..\n\n2 3 4 5 6\n").says("4:1 warning", "numbers");
    read(DOTS, "a.txt", "..\n..\n\n%%%\n%%%\n").says("4:1 warning", "`%`");
    read(DOTS, "a.txt", "..\n..\n\nABCD\nEFG\n").says("4:1 warning", "`A`");
    read(DOTS, "a.txt", "...\n...\n\n7\n").says("4:1 warning", "numbers");
    read(BLANKS, "a.txt", "#.#\n   \n#.#\n").says("2:1 warning", "blanks");
    read(BLANKS, "a.txt", "..  \n..  \n").says("1:3 warning", "wider");
    read(DOTS, "a.txt", "...\n ...\n").says("2:1 warning", "indented");
}

#[test]
fn titles_and_notes_get_no_warning() {
    let text = "=== My mazes ===\nMade in 2024, for fun.\n\nOne\n....\n....\nTwo\n....\n....\n\
                -------\n*** 3 ***\n....\n....\nAuthor: me\n\n4\n\n..\n..\n\nThe end\n";
    read(DOTS, "a.txt", text)
        .names(&["One", "Two", "*** 3 ***", "4"])
        .is(&["..../....", "..../....", "..../....", "../.."]);
}

#[test]
fn every_number_of_a_judges_layout_is_accounted_for() {
    read(DOTS, "a.in", "2\n2 2\n..\n..\n1 3\n...\n0 0\n").is(&["../..", "..."]);
    read(BLANKS, "a.in", "1\n1 2\n..\n2\n1 3\n...\n").is(&["..", "..."]);
    read(DOTS, "a.in", "2 3\n010\n000\n\n000\n000\n").is(&["010/000", "000/000"]);
    for (text, place, cause) in [
        ("3\n2 2\n..\n..\n", "1:1", "has 1 grid"),
        ("2 2 1 2\n..\n..\n", "1:5", "not used"),
        ("2 2 1 1 2 2\n..\n..\n", "1:5", "not used"),
        ("2 3\n0 1 0\n0 1 0\n0 0 0\n", "4:1", "not the size"),
        ("2 2\n0 1\n0 1\n0 0\n", "4:1", "could be a row"),
        ("2 2\n..\n..\n0 0\n2 2\n..\n..\n", "4:1", "not the size"),
        ("2 2\n..\n..\n7\n2 2\n..\n..\n", "4:1", "not the size"),
        ("25 21\n...\n...\n", "1:1", "numbers"),
    ] {
        read(DOTS, "a.in", text).says(&format!("{place} warning"), cause);
    }
    read(BLANKS, "a.in", "2 5\n#.#\n#.#\n").says("1:1 warning", "3 cells wide");
}

#[test]
fn with_a_width_no_line_or_board_is_dropped() {
    let read = |tiles, text: &str| read_with(tiles, "a.txt", text.as_bytes(), NonZeroUsize::new(3));
    read(DOTS, "moves,board\n7,..#...\nHard ones\n9,.#....\n").is(&["..#/...", ".#./..."]);
    read(BLANKS, "#.#      \n").is(&["#.#/   /   "]);
    read(DOTS, "......\n..XXXX\n").says("2:1 warning", "`X`");
    read(DOTS, "abcdef\n......\n").says("1:1 warning", "`a`");
    read(DOTS, "......\n..\n").says("2:1 warning", "no board");
    read(DOTS, "...... .##...\n").says("1:8 warning", "a board too");
    read(DOTS, "0,0,0,,,,0,0,0\n").says("1:6 error", "empty");
}

#[test]
fn only_rows_that_could_be_whole_boards_ask_for_a_width() {
    let tiles = format!("{DOTS}\npiece you\ntile '@' holds you\ngrid \"\"\"\n@..\n...\n\"\"\"");
    read(&tiles, "a.txt", "@.#...\n.#....\n").is(&["@.#.../.#...."]);
    let tiles = tiles.replace("piece you", "pieces you");
    read(&tiles, "a.txt", "@.#...\n.#..@.\n").says("1:1 warning", "2 rows of 6");
    let tiles = format!("{ANYTHING}\ngrid \"\"\"\n12\n3.\n\"\"\"");
    read(&tiles, "a.txt", "[1,2,3,4,5,0]\n[1,2,3,4,0,5]\n").says("1:1 warning", "2 rows of 6");
}

#[test]
fn a_sok_line_that_is_no_row_is_a_title() {
    for title in [
        "1.",
        "(12)",
        "#12 (2)",
        "#1.",
        "1-1",
        "2 + 2",
        "#1 - #2",
        "2 #3",
        "No. #4 (#5)",
        "Dull",
        "Lull 2",
    ] {
        let text = format!("{ROOM}\n{title}\n\n{ROOM}");
        read(SOKOBAN, "a.sok", text).is(&[ROOM_READ; 2]).names(&["1", title]);
    }
    read(SOKOBAN, "a.sok", format!("1.\n{ROOM}(2)\n{ROOM}"))
        .is(&[ROOM_READ; 2])
        .names(&["1.", "(2)"]);
    read(SOKOBAN, "a.sok", format!("{ROOM}\nrR*lR\n\n{ROOM}"))
        .is(&[ROOM_READ; 2])
        .names(&["1", "2"]);
    read(SOKOBAN, "a.sok", format!("...\n{ROOM}")).says("1:1 warning", "no wall");
    read(SOKOBAN, "a.sok", "#####\n#@$.#\nXXXXXX\n").says("3:1 warning", "`X`");
    read(SOKOBAN, "a.sok", "5#2\n#@$.#\n5#\n").says("1:3 error", "nothing to repeat");
}

#[test]
fn all_the_text_of_an_slc_level_is_used() {
    let slc =
        |level: &str| read(SOKOBAN, "a.slc", format!("<SokobanLevels>\n{level}</SokobanLevels>"));
    slc("<Level><L>#@<!-- a -->$<?b c?>.<![CDATA[$.]]>&#35;</L></Level>").is(&["#@$.$.#"]);
    slc("<Title>A</Title><Level Width='3' Height='1'><L>#@# </L></Level>").is(&["#@#"]);
    slc("<Level><L>#@<b>$</b>.#</L></Level>").says("2:13 error", "only text");
    slc("<Level><L>#@#</L>###</Level>").says("2:18 warning", "no `<L>`");
    slc("<Level><L>#@#</L><l>###</l></Level>").says("2:18 warning", "not an `<L>`");
    slc("<Level><L>#@#</L></Level><L>###</L>").says("2:26 warning", "no `<Level>`");
    slc("<Level Height='2'><L>#@#</L></Level>").says("2:8 warning", "1 row");
}

#[test]
fn an_slc_file_is_decoded_as_it_declares() {
    let slc = |encoding: &str, name: &[u8]| {
        let head = format!("<?xml version='1.0' encoding='{encoding}'?>\n<S><Level Id='");
        read(SOKOBAN, "a.slc", [head.as_bytes(), name, b"'><L>#@#</L></Level></S>"].concat())
    };
    slc("ISO-8859-1", b"\xc9t\xe9").is(&["#@#"]).names(&["Été"]);
    slc("windows-1251", b"\xc4\xee\xec").is(&["#@#"]).names(&["Дом"]);
    slc("Shift_JIS", b"\x91\x71").is(&["#@#"]).names(&["倉"]);
    slc("UTF-16", "Été".as_bytes()).is(&["#@#"]).names(&["Été"]);
    slc("Shift_JIS", b"\xff").says("2:15 error", "Shift_JIS");
    slc("Klingon", b"a").says("1:1 error", "`Klingon`");
}
