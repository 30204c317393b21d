//! `draw`. `tests/browser` plays the page.

use crate::harness::*;

/// `MAZE_BLESS=1 cargo test` draws the pictures anew.
fn assert_current(picture: &str, drawn: &str) {
    if std::env::var_os("MAZE_BLESS").is_some() {
        std::fs::write(format!("{ROOT}/{picture}"), drawn).unwrap();
    }
    assert!(read(picture) == drawn, "{picture} is out of date");
}

#[test]
fn the_gallery_is_current() {
    let gallery = read("docs/gallery.md");
    for path in files("examples", "maze") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let path = path.to_str().unwrap();
        let last = read(path).matches("\nlevel \"").count().to_string();
        let drawn = maze(&["draw", path, "--level", &last, "--solution", "--format", "svg"])
            .exits(0)
            .out;
        assert_current(&format!("docs/gallery/{name}.svg"), &drawn);
        assert!(gallery.contains(&format!("(gallery/{name}.svg)")), "the gallery lacks {name}");
    }
}

#[test]
fn the_readmes_animation_is_current() {
    let args = ["draw", "examples/snakebird.maze", "--level", "1", "--animate"];
    assert_current("docs/gallery/snakebird-animated.svg", &maze(&args).exits(0).out);
    assert!(read("README.md").contains("(docs/gallery/snakebird-animated.svg)"));
}

#[test]
fn every_picture_links_its_drawings_as_svg_1_1_does() {
    const XLINK: &str = "http://www.w3.org/1999/xlink";
    for manner in ["--solution", "--steps", "--animate"] {
        let picture = maze(&["draw", "examples/keys.maze", manner, "--format", "svg"])
            .exits(0)
            .out;
        let document = roxmltree::Document::parse(&picture).unwrap();
        let ids: Vec<_> = document
            .descendants()
            .filter_map(|node| node.attribute("id"))
            .collect();
        let uses: Vec<_> = document
            .descendants()
            .filter(|node| node.has_tag_name("use"))
            .collect();
        assert!(!uses.is_empty());
        for element in uses {
            let link = element.attribute((XLINK, "href")).unwrap();
            assert!(ids.contains(&&link[1..]), "{manner}: {link}");
        }
    }
}

#[test]
fn titles_texts_labels_and_symbols_stay_text() {
    let bad = "</script><b>&%%script%%\\N";
    let text = format!(
        "maze \"{bad}\"; about \"\"\"\n{bad}\"\u{202e}\n\"\"\"\ntile '<', '&' is odd\npiece p; look p label \"{bad}\"
        var last: {{'<', '&'}} = '<'
        move go(s: {{'<'}}) {{ step p E; require p.symbol != s and p in odd; last = p.symbol }}
        level \"{bad}\" {{ grid \"\"\"\n<&\n\"\"\"\nstart (1, 1); goal (1, 2); link (1, 1) -> (1, 2) _by = '<' }}",
    );
    let draw = |args: &[&str]| maze_with(&[&["draw", "-"], args].concat(), &text).exits(0);
    for manner in ["--solution", "--steps", "--animate"] {
        let picture = draw(&[manner, "--format", "svg"]).out;
        let texts = texts_of(&picture);
        assert!(texts.iter().filter(|text| text.contains(bad)).count() >= 3, "{texts:?}");
        assert!(
            texts.contains(&"&".into())
                && texts.contains(&"last: <".into())
                && !picture.contains('\u{202e}')
        );
    }
    assert!(!draw(&["--steps"]).prints(bad).out.contains('\u{202e}'));
    let page = draw(&["--format", "html"]).out;
    let count = |part| page.matches(part).count();
    assert_eq!((count("</script>"), count("<b>"), count("new Player(")), (2, 0, 1));
    draw(&["--format", "dot"]).prints(r#"digraph "</script><b>&amp;%%script%%\\N" {"#);
}

#[test]
fn a_page_leaves_out_levels_that_cannot_be_won_unless_it_has_no_others() {
    let level = |name: &str, goal: &str| {
        format!("level \"{name}\" {{ grid 1 x 2 of '.'; start (1, 1); {goal} }}\n")
    };
    let text = WALKER.to_string()
        + &level("open", "goal (1, 2)")
        + &level("test", "goal false; expect unsolvable")
        + &level("slip", "goal false");
    let page = maze_with(&["draw", "-", "--format", "html"], &text)
        .exits(0)
        .prints(r#""name":"open""#)
        .complains("level \"test\": left out, since it has `expect unsolvable`")
        .complains("level \"slip\": left out, since it is unsolvable");
    assert!(!page.out.contains(r#""name":"test""#) && !page.out.contains(r#""name":"slip""#));
    for name in ["test", "slip"] {
        maze_with(&["draw", "-", "--format", "html", "--level", name], &text)
            .exits(0)
            .prints(&format!(r#""name":"{name}""#));
    }
}

#[test]
fn steps_are_a_board_after_each_move() {
    let text = format!("{WALKER}grid 1 x 3 of '.'; start (1, 1); goal (1, 3)");
    maze_with(&["draw", "-", "--steps"], &text).exits(0).prints(
        "  start         1. walk(E)    2. walk(E)\n  [.] . {.}      . [.]{.}      .  . [.]\n",
    );
    let strip = maze_with(&["draw", "-", "--steps", "--format", "svg"], &text)
        .exits(0)
        .out;
    assert!(
        ["start", "1. walk(E)", "2. walk(E)"]
            .iter()
            .all(|&caption| texts_of(&strip).contains(&caption.into()))
    );
}

#[test]
fn steps_and_animations_refuse_other_formats_and_endless_strips() {
    maze(&["draw", "examples/keys.maze", "--steps", "--format", "html"]).exits(2);
    maze(&["draw", "examples/keys.maze", "--animate", "--format", "text"]).exits(2);
    maze(&["draw", "examples/keys.maze", "--animate", "--steps"]).exits(2);
    let long = format!("{WALKER}grid 1 x 3000 of '.'; start (1, 1); goal (1, 3000)");
    maze_with(&["draw", "-", "--animate"], long)
        .exits(3)
        .complains("2,000 moves");
    maze(&["draw", "examples/theseus.maze", "--level", "2", "--animate"])
        .exits(0)
        .prints("sealed off: unsolvable");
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
    let graph = maze(&["draw", "examples/theseus.maze", "--format", "dot"])
        .exits(0)
        .out;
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
