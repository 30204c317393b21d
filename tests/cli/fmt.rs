//! `fmt`. The fuzz test checks that it keeps the meaning, and that twice is the same as once.

use crate::harness::*;

const ROUGH: &str = "tile  '.',' '   // floor\n\n\n\nmove go( d:dir ){step p d;require p.row>1}\nlevel \"a\" {\ngrid \"\"\"\n  . .\n   ..\n  \"\"\"\n}";
const TIDY: &str = "tile '.', ' '  // floor\n\nmove go(d: dir) { step p d; require p.row > 1 }\nlevel \"a\" {\n    grid \"\"\"\n        . .\n         ..\n        \"\"\"\n}\n";

#[test]
fn the_examples_are_formatted() {
    maze(&["fmt", "--check", "examples"]).exits(0);
}

#[test]
fn it_keeps_comments_cells_and_line_ends() {
    assert_eq!(maze_with(&["fmt", "-"], ROUGH).exits(0).out, TIDY);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(maze_with(&["fmt", "-"], windows(ROUGH)).exits(0).out, windows(TIDY));
}

#[test]
fn check_and_a_syntax_error_leave_the_file_alone() {
    let folder = Folder::new();
    let rough = folder.write("a.maze", ROUGH);
    let broken = folder.write("b.maze", "move  go {");
    maze(&["fmt", "--check", &rough]).exits(1).prints("would format");
    maze(&["fmt", &broken]).exits(1).complains("error[unclosed]");
    assert_eq!(read(rough), ROUGH);
    assert_eq!(read(broken), "move  go {");
}

#[cfg(unix)]
#[test]
fn it_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let target = folder.write("a.maze", ROUGH);
    let link = folder.path("link.maze");
    std::fs::set_permissions(&target, std::fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    maze(&["fmt", &link]).exits(0);
    assert_eq!(read(&target), TIDY);
    assert!(std::fs::symlink_metadata(&link).unwrap().is_symlink());
    assert_eq!(std::fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_block_of_several_lines_has_its_braces_outside_them() {
    let formatted = maze_with(&["fmt", "-"], "move go { step p N\nif true { step p E } }")
        .exits(0)
        .out;
    assert_eq!(formatted, "move go {\n    step p N\n    if true { step p E }\n}\n");
}

#[test]
fn each_form_gets_its_blanks_and_each_picture_its_indentation() {
    for (rough, tidy) in [
        (
            "pieces g{var hp:0..3=3\nvar b:bool=true}",
            "pieces g {\n    var hp: 0..3 = 3\n    var b: bool = true\n}",
        ),
        ("tile 'a' holds g with hp=1,\nb=false", "tile 'a' holds g with hp = 1,\n    b = false"),
        (
            "var m:map of 1..3 to set of dir={1:{N},other :{}}",
            "var m: map of 1..3 to set of dir = {1: {N}, other: {}}",
        ),
        (
            "after{together{step p N\n}because\"no\"}",
            "after {\n    together {\n        step p N\n    } because \"no\"\n}",
        ),
        (
            "after{cycle  [a,b]by-1;cycle(1);cycle[1]=2}",
            "after { cycle [a, b] by -1; cycle(1); cycle[1] = 2 }",
        ),
        (
            "def r=region(p,a->b:any(x in s,y in t:x<y))",
            "def r = region(p, a -> b: any(x in s, y in t: x < y))",
        ),
        (
            "expect cost 1 .. 3;expect(a==1)after\"\"",
            "expect cost 1..3; expect (a == 1) after \"\"",
        ),
        ("goal pattern\"\"\"\na\n\"\"\"", "goal pattern \"\"\"\n    a\n    \"\"\""),
        (
            "look g when(a){sprite\"red\" \"\"\"\n0\n\"\"\"\nlabel-1}",
            "look g when (a) {\n    sprite \"red\" \"\"\"\n        0\n        \"\"\"\n    label -1\n}",
        ),
    ] {
        assert_eq!(maze_with(&["fmt", "-"], rough).exits(0).out, format!("{tidy}\n"));
    }
}
