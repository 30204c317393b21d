//! `draw`. `tests/browser` plays the page.

use crate::harness::*;

/// `MAZE_BLESS=1 cargo test` draws the pictures anew.
#[test]
fn the_gallery_is_current() {
    let gallery = read("docs/gallery.md");
    for path in files("examples", "maze") {
        let (name, path) = (path.file_stem().unwrap().to_str().unwrap(), path.to_str().unwrap());
        let last = read(path).matches("\nlevel \"").count().to_string();
        let (picture, drawn) = (
            format!("docs/gallery/{name}.svg"),
            maze(&["draw", path, "--level", &last, "--solution", "--format", "svg"]).exits(0).out,
        );
        if std::env::var_os("MAZE_BLESS").is_some() {
            std::fs::write(format!("{ROOT}/{picture}"), &drawn).unwrap();
        }
        assert!(read(&picture) == drawn, "{picture} is out of date");
        assert!(gallery.contains(&format!("(gallery/{name}.svg)")), "the gallery lacks {name}");
    }
}

#[test]
fn titles_and_symbols_stay_text() {
    let text = "maze \"</title><script>&\"\ntile '<', '&' is odd\npiece p\nmove go(s: {'<'}) { step p E; require p.symbol != s and p in odd }\n\
        level \"</script><b>%%script%%\\N\" { grid \"\"\"\n<&\n\"\"\"\nstart (1, 1); goal (1, 2) }";
    let draw = |format| maze_with(&["draw", "-", "--solution", "--format", format], text).exits(0);
    let picture = draw("svg").prints("&lt;/script&gt;&lt;b&gt;").prints(">&amp;</text>").out;
    assert!(!picture.contains("<script") && !picture.contains("<b>"));
    let page = draw("html").out;
    assert_eq!(
        (
            page.matches("</script>").count(),
            page.matches("<b>").count(),
            page.matches("\"use strict\"").count()
        ),
        (2, 0, 1)
    );
    draw("dot").prints(r#"digraph "</script><b>%%script%%\\N" {"#);
}

#[test]
fn the_format_follows_the_files_ending_and_no_input_is_overwritten() {
    let folder = Folder::new();
    let source = folder.write("a.maze", read("examples/keys.maze"));
    for (name, start) in
        [("a.svg", "<svg "), ("a.HTML", "<!DOCTYPE"), ("a.dot", "digraph"), ("a.txt", "level")]
    {
        maze(&["draw", &source, "-o", &folder.path(name)]).exits(0);
        assert!(read(folder.path(name)).starts_with(start));
    }
    maze(&["draw", &source, "-o", &folder.path("a.png")]).exits(2);
    maze(&["draw", &source, "-o", &source, "--format", "svg"]).exits(2);
    assert_eq!(read(&source), read("examples/keys.maze"));
}

#[test]
fn several_levels_make_one_graph() {
    let graph = maze(&["draw", "examples/theseus.maze", "--format", "dot"]).exits(0).out;
    let states: Vec<_> = graph
        .lines()
        .filter(|line| !line.contains("->"))
        .filter_map(|line| line.split_once(" [label"))
        .collect();
    let names: std::collections::HashSet<_> = states.iter().map(|(name, _)| name).collect();
    assert_eq!((graph.matches("digraph").count(), names.len()), (1, states.len()));
    assert_eq!(
        graph.matches("subgraph").count(),
        read("examples/theseus.maze").matches("\nlevel ").count()
    );
}

#[test]
fn a_page_refuses_a_level_that_is_too_large() {
    let run = maze_with(&["draw", "-", "--format", "html"], crate::limits::HUGE)
        .exits(3)
        .complains("100,000 states");
    assert_eq!(run.out, "");
}
