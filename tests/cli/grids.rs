//! `--grids`.

use serde_json::json;

use crate::harness::*;

fn solve(rules: &str, grids: &str) -> Run {
    maze_with(&["solve", "--json", &format!("examples/{rules}.maze"), "--grids", "-"], grids)
}

/// Solves the boards of a file with this name, under the rules in `rules`.
fn solve_file(rules: &str, name: &str, bytes: impl AsRef<[u8]>, more: &[&str]) -> Run {
    let folder = Folder::new();
    let rules = folder.write("rules.maze", rules);
    let grids = folder.write(name, bytes);
    maze(&[&["solve", "--json", &rules, "--grids", &grids], more].concat())
}

/// Each level as `name=cost`, and each diagnostic as `code@line:column`.
fn found(run: &Run) -> String {
    let show = |record: serde_json::Value| match record["type"].as_str() {
        Some("result") => {
            format!("{}={}", record["level"].as_str().unwrap(), field(&record, "cost"))
        }
        _ => {
            format!("{}@{}:{}", record["code"].as_str().unwrap(), record["line"], record["column"])
        }
    };
    let all = run.records("diagnostic").into_iter().chain(run.records("result"));
    all.map(show).collect::<Vec<_>>().join(" ")
}

/// Three Sokoban boards, which cost 1, 2 and 3, stand for `<1>`, `<2>` and `<3>`.
fn with_rooms(text: &str) -> String {
    let room = |gap: usize| format!("{0}\n#@{1}$.#\n{0}", "#".repeat(gap + 5), " ".repeat(gap));
    (0..3)
        .fold(text.into(), |text: String, gap| text.replace(&format!("<{}>", gap + 1), &room(gap)))
}

#[test]
fn boards_get_their_own_names_wherever_a_file_puts_them() {
    for (text, wanted) in [
        ("<1>\n\nTitle: A\n\n<2>\n\nTitle: B\n", "A=1 B=2"),
        ("Title: Set\n\n<1>\n\nTitle: A\n\n<2>\nTitle: B\n", "A=1 B=2"),
        ("Title: A\n\n<1>\n\nTitle: B\n\n<2>\n", "A=1 B=2"),
        ("Title: A\n<1>\nTitle: B\n<2>\n", "A=1 B=2"),
        ("<1>\n; A\n\n<2>\n; B\n", "A=1 B=2"),
        ("<1>\n\n; A\n\n<2>\n\n; B\n", "A=1 B=2"),
        ("; Set\n\n<1>\n; A\n\n<2>\n; B\n", "A=1 B=2"),
        ("; A\n\n<1>\n; hard\n\n; B\n\n<2>\n; easy\n", "A=1 B=2"),
        ("; A\n\n<1>\n; B\n\n<2>\n", "A=1 B=2"),
        ("\u{feff}; A\n<1>\n\n\u{feff}; B\n<2>", "A=1 B=2"),
        ("<1>\u{feff}<2>\n\u{1a}", "1=1 2=2"),
        ("; A\n\n<1>\n\n; B\n\n<2>\n\n; C\n", "ambiguous-line@13:1 A=1 B=2"),
    ] {
        let rules = read("examples/sokoban.maze");
        // The second has no `$`, so it is read as plain text.
        for (name, boxes) in [("a.xsb", "$"), ("a.txt", "o")] {
            let [rules, boards] = [&rules, &with_rooms(text)].map(|text| text.replace('$', boxes));
            assert_eq!(found(&solve_file(&rules, name, boards, &[])), wanted, "{name}: {text}");
        }
    }
}

#[test]
fn a_sok_file_is_read_as_its_format_says() {
    for (text, wanted) in [
        ("::::::\n:: Brick: # ::\n:: #### ::\n\nShed\n\n<3>\n", "Shed=3"),
        ("A\n\n<1>\n\nSolution/Moves\nR\n\n<2>\n\nBest\n\n r[R]\n\n<3>\n", "A=1 2=2 3=3"),
        ("A\n<1>\n\n-------\n\nB\n<2>\n=====\nC\n<3>\n-----\n", "A=1 B=2 C=3"),
        ("Dull\n\n<1>\n\nTwo lines\nof notes\n\n<2>\n\n#3\n<3>", "Dull=1 2=2 #3=3"),
        ("Shed\n\n7#|#@-$-.#|#5-#|7#\n\n2(2#)#|#pb.#|\n5#\n", "Shed=3 2=1"),
        ("\t#####\n\t#pb.#\n\t#####\n\n  ######\n  #P-b_#\n  #B-__#\n  ######", "1=1 2=7"),
        ("#####\n#@$.#\n#####\n-\n###\n#*#\n###\n", "1=1"),
        ("<1>\n\n7#|#@-$-x#|7#\n", "ambiguous-line@5:1 1=1 2=null"),
        ("<1>\n\n5#|#@$.#|2(3#\n", "bad-grid@5:10 1=1 2=null"),
        ("  #####\n  #pb?#\n  #####\n", "unknown-symbol@2:6 1=null"),
    ] {
        for name in ["a.sok", "a.XSB"] {
            let run = solve_file(&read("examples/sokoban.maze"), name, with_rooms(text), &[]);
            assert_eq!(found(&run), wanted, "{text}");
        }
    }
    assert_eq!(found(&solve("sokoban", "One\n\n5#|#pb.#|5#\n\nSolution\nR\n")), "One=1");
}

#[test]
fn a_byte_of_another_encoding_spoils_only_a_board_that_holds_it() {
    let rules = read("examples/sokoban.maze");
    let run = solve_file(&rules, "a.sok", b"Author: Ren\xe9\r\n\r\n5#|#@$.#|5#\r\n", &[]).exits(0);
    assert_eq!(found(&run), "bad-encoding@1:12 1=1");
    let run = solve_file(&read("examples/klotski.maze"), "a.txt", b"A\xe9\n\xe8.\n", &[]).exits(1);
    assert_eq!(found(&run), "bad-encoding@1:2 1=null");
}

#[test]
fn xml_and_json_are_read_and_blamed_at_their_own_places() {
    let sokoban = read("examples/sokoban.maze");
    let keys = read("examples/keys.maze");
    let tiles = read("examples/sliding-tiles.maze");
    let slc = "<S><Level Id='A &amp; B'>\n<L>#####</L><L>#@$.#</L><L>&#35;####</L></Level></S>";
    for (rules, name, text, wanted) in [
        (&sokoban, "a.slc", slc, "A & B=1"),
        (&sokoban, "a.slc", &slc.replace('$', "?"), "unknown-symbol@2:18 A & B=null"),
        (&sokoban, "a.slc", &slc.replace("</Level>", ""), "bad-grid@2:41"),
        (&sokoban, "a.slc", "<S/>", "missing-grid@1:1"),
        (&keys, "a.json", r##"["@..#","#.a.","b.A."]"##, "1=6"),
        (&keys, "a", r##"[["@", "."], ["#", "a"]]"##, "1=2"),
        (&keys, "a", r##"[["@a", ".."], ["@.", ".a"]]"##, "1=1 2=2"),
        (&keys, "a", "[\"@.\",\n \"?a\"]", "unknown-symbol@2:3 1=null"),
        (&keys, "a", "[\"@.\",\n \".a\",,]", "bad-grid@2:7"),
        (&keys, "a", r#"[["@", null], [".", "a"]]"#, "bad-grid@1:8 1=null"),
        (&tiles, "a", "[[1,2,3,4],[5,6,7,8],[9,10,11,12],[13,14,0,15]]", "1=1"),
    ] {
        assert_eq!(found(&solve_file(rules, name, text, &[])), wanted, "{text}");
    }
}

#[test]
fn lines_of_sizes_part_grids_and_floors() {
    let flat = format!("{WALKER}tile 'A' holds p\ntile 'B' is end\ngoal end\n");
    let floors = format!("board floors\n{flat}");
    let digits = read("examples/crucible.maze");
    for (rules, text, wanted) in [
        (&flat, "2 3\nA.#\n..B\n3 4\nA...\n###.\nB...\n0 0\n", "1=3 2=8"),
        (&flat, "2\n\n3 2\nA.#\n..B\n\n2 1\nAB\n", "1=3 2=1"),
        (&flat, "2\nA.\n.B\n2\nAB\n..\n0\n", "1=2 2=1"),
        (&flat, "1 2\nAB\n3 2\nA.\n.B\n", "ambiguous-line@3:1 1=1 2=2"),
        (&floors, "2 2 3\nA..\n##.\n\n###\nB..\n\n2 1 1\nA\nB\n0 0 0\n", "1=6 2=1"),
        (&digits, "2 3\n111\n991\n2 2\n1 2\n9 1\n", "1=3 2=3"),
        (&read("examples/sokoban.maze"), "2\n2 5\n#@$.#\n#####\n2 6\n#@$ .#\n######\n", "1=1 2=2"),
    ] {
        assert_eq!(found(&solve_file(rules, "a.in", text, &[])), wanted, "{text}");
    }
}

#[test]
fn a_board_on_one_line_needs_its_width() {
    let rush = read("examples/rush-hour.maze");
    let tiles = read("examples/sliding-tiles.maze");
    let board = "ooooooooBoooAABoooooBoooooooooooooox";
    for (rules, width, text, wanted) in [
        (&rush, "6", format!("moves,board\n02,{board},14\n; Next\n{board}\n"), "1=2 Next=2"),
        (&rush, "6", format!("02 {}\n", &board[1..]), "bad-grid@1:1 1=null"),
        (&rush, "6", format!("02 {}\n", board.replace('x', "?")), "unknown-symbol@1:39 1=null"),
        (&tiles, "3", "123406758 2\n1 2 3 4 5 6 7 0 8\n".into(), "1=2 2=1"),
        (&tiles, "4", "[1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15]".into(), "1=1"),
    ] {
        assert_eq!(found(&solve_file(rules, "a", &text, &["--width", width])), wanted, "{text}");
    }
    for text in [board.into(), format!("02 {board}"), format!("{board}\n{board}")] {
        solve("rush-hour", &text).prints("`--width 6`");
    }
}

#[test]
fn a_symbol_that_no_tile_names_is_named() {
    for text in ["#####\n#&BB#\n#####\n", "&&&\n&.&\n", "#####\n#@$.#\n#####\n\n&&&\n&x&\n"] {
        solve("holes", text).prints("`&`");
    }
}

#[test]
fn every_style_of_walls_gives_the_same_board() {
    let pictures = [
        "+--+--+--+--+\n|  |        |\n+  +--+  +  +\n|  |     |  |\n+  +  +--+  +\n|     |     |\n+--+--+--+--+",
        "o-o-o-o-o\n| |     |\no o-o o o\n| |   | |\no o o-o o\n|   |   |\no-o-o-o-o",
        "┌───┬───────────┐\n│   │           │\n│   ├───╴   ╷   │\n│   │       │   │\n│   ╵   ┌───┘   │\n│       │       │\n└───────┴───────┘",
        " _ _ _ _\n| |_    |\n| |  _| |\n|_ _|_ _|",
        "_____________\n|  |__      |\n|  |   __|  |\n|_____|_____|",
    ];
    let rules = |picture: &str| {
        format!("{WALKER}start (1, 1)\ngoal (rows, cols)\ngrid walls \"\"\"\n{picture}\n\"\"\"\n")
    };
    let drawn = |picture| maze_with(&["draw", "-"], rules(picture)).exits(0).out;
    assert_eq!(pictures.map(drawn), [pictures[0]; 5].map(drawn));
    let run = solve_file(&rules(pictures[0]), "a", pictures.join("\n\n-----\n\nNext\n"), &[]);
    assert_eq!(found(&run), "1=9 Next=9 Next=9 Next=9 Next=9");
}

#[test]
fn a_sokoban_collection_is_read_with_its_titles_and_notes() {
    let room = " ####\n#@$.#\n####\n";
    let text = format!(
        "My collection\nAuthor: the maze project\n\n; first\n\n{room}\nLevel 2\n{room}Level 3\n{room}\n{room}Title: fourth\nAuthor: nobody\n\
         Comment:\n# of boxes: 1\nComment-End:\n\n{room}"
    );
    let run = solve("sokoban", &text).exits(0);
    assert_eq!(
        run.column("result", "level"),
        json!(["first", "Level 2", "Level 3", "fourth", "5"])
    );
    assert_eq!(run.column("result", "cost"), json!([1, 1, 1, 1, 1]));
}

#[test]
fn a_row_with_a_typo_is_never_dropped() {
    for (rules, text, line) in [
        ("sokoban", "#####\n#@$.#\n#x###\n", 3),
        ("sokoban", "#xxxxxxxx#\n#@$.#\n#####\n", 1),
        ("rush-hour", "bbcc..\nAA....\n", 1),
        ("crucible", "12O4\n1111\n", 1),
    ] {
        let run = solve(rules, text).exits(1);
        assert_eq!(run.records("diagnostic")[0]["line"], line, "{text}");
        assert_eq!(run.column("result", "status"), json!(["error"]), "{text}");
    }
}

#[test]
fn a_title_of_tiles_is_never_read_as_a_row() {
    for (rules, text) in [
        ("rush-hour", "EASY\nAA....\n......\n"),
        ("crucible", "3 5\n1111\n1111\n1111\n"),
        ("crucible", "1\n\n11\n11\n"),
    ] {
        assert_eq!(
            solve(rules, text).exits(1).column("diagnostic", "code"),
            json!(["ambiguous-line"]),
            "{text}"
        );
    }
    assert_eq!(
        solve("sliding-tiles", "Puzzle one\n12\n.3\n")
            .exits(0)
            .column("result", "level"),
        json!(["Puzzle one"])
    );
}

#[test]
fn grids_take_the_form_of_the_files_own() {
    let run = solve("minotaur", "Tiny\n+---+---+---+\n| M | T   X |\n+---+---+---+\n").exits(0);
    assert_eq!(run.column("result", "level"), json!(["Tiny"]));
    assert_eq!(run.column("result", "cost"), json!([1]));
}

#[test]
fn rules_with_grids_of_both_kinds_take_either() {
    let upright = "+   +   +   +\n| b | r |   |\n+   +   +   +\n| r | b |   |\n+---+---+---+\n";
    for grids in
        [upright, "rb\nbr\n..\n", "; Numbered\n1 2\n2 1\n0 0\n", "[[1, 12], [12, 1], [0, 0]]"]
    {
        let run = solve("water-sort", grids).exits(0);
        assert_eq!(run.column("result", "cost"), json!([3]), "{grids}");
    }
}
