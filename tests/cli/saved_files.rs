//! Files as people save them.

use crate::harness::*;

/// The same text with other line ends, blanks, normal forms and encodings.
fn forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        text.replace('\n', " \t\n").into(),
        format!("\n\n{text}\n\n").into(),
        text.replace("\n        ", "\n\t\t").replace("\n    ", "\n\t").into(),
        text.replace('é', "e\u{301}").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn every_kind_of_input_reads_the_same_however_it_was_saved() {
    let cases: [(&[&str], String); 5] = [
        (
            &["solve", "--json", "-"],
            read("examples/sokoban.maze")
                .replace("keeper", "garçé")
                .replace("Doorway", "Entrée")
                .replace('$', "é"),
        ),
        (&["solve", "--json", "-"], read("examples/minotaur.maze")),
        (&["judge", "cf676d"], read("tests/judge/cf676d/x-is-row.in")),
        (&["judge", "uva816"], read("tests/judge/uva816/sample.in")),
        (
            &["solve", "--json", "examples/sokoban.maze", "--grids", "-"],
            "; Entrée\n ####\n#@$.#\n####\n\n####\n#@$ .#\n####\n".into(),
        ),
    ];
    for (args, text) in cases {
        let wanted = maze_with(args, &text).exits(0).out;
        for (number, form) in forms(&text).into_iter().enumerate() {
            assert_eq!(maze_with(args, form).exits(0).out, wanted, "{args:?}, form {number}");
        }
    }
}

#[test]
fn an_ambiguous_form_is_named() {
    let grid = |row: &str| {
        format!("tile '.', ' '\ngoal true\ngrid \"\"\"\n...\n{row}\n\"\"\"\n").into_bytes()
    };
    for (bytes, cause) in [
        (grid(".\t."), "a tab"),
        (grid(".\u{a0}."), "no-break space"),
        ("maze “A”".into(), "curly"),
        (b"maze \"Caf\xe9\"".into(), "UTF-8"),
        (b"m\0a\0z\0e\0\n\0".into(), "UTF-16 with no byte order mark"),
        (b"maze \"A\"\r\r\n".into(), "CR CR LF"),
        (b"maze \"A\"\r\n\x1a".into(), "U+001A"),
    ] {
        maze_with(&["check", "-"], bytes).exits(1).complains(cause);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "tile other\npiece p\nlevel \"\x1b[2J\u{9b}\" { grid \"\"\"\n.\x07\n\"\"\"\nstart (1, 1); goal (1, 1) }\nlevel \"\x1b]0;\" { \x1b[1m }";
    for args in [
        &["solve", "-"][..],
        &["solve", "--json", "-"],
        &["draw", "-"],
        &["test", "-"],
        &["analyze", "-"],
    ] {
        let Run { out, err, .. } = maze_with(args, text);
        assert!(!(out + &err).contains(|char: char| char.is_control() && char != '\n'), "{args:?}");
    }
}
