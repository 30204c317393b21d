//! `maze share`, and what a binary without the playground says of it. `web/tests/binary.test.js`
//! opens such links, and tries a binary that has the playground.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::{Value, json};

use crate::harness::*;

const SITE: &str = "https://example.org/maze/";

fn share(args: &[&str]) -> Run {
    maze(&[&["share", "--site", SITE], args].concat())
}

/// The project in the link that a run has printed.
fn unpacked(run: &Run) -> Value {
    let packed = run.out.trim_end().rsplit('/').next().unwrap();
    let json = decompress_to_vec_zlib(&URL_SAFE_NO_PAD.decode(packed).unwrap()).unwrap();
    serde_json::from_slice(&json).unwrap()
}

/// Saves a project's files side by side, and gives each level's name and cost. They must pass.
fn costs(project: &Value) -> Value {
    let folder = Folder::new();
    for (name, text) in project["files"].as_object().unwrap() {
        folder.write(name, text.as_str().unwrap());
    }
    let root = folder.write("root.maze", project["text"].as_str().unwrap());
    let run = maze(&["test", "--json", &root]).exits(0);
    json!([run.column("test", "level"), run.column("test", "cost")])
}

fn corridor(name: &str, length: usize) -> String {
    let cost = length - 1;
    format!(
        "\n// The {name} one.\nlevel \"{name}\" {{\n    grid 1 x {length} of '.'\n    expect cost {cost}\n}}\n"
    )
}

fn corridors() -> String {
    let levels = [corridor("short", 2), corridor("middle", 3), corridor("long", 5)].concat();
    format!("{WALKER}start (1, 1)\n{levels}\ngoal (1, cols)\n")
}

#[test]
fn a_link_is_to_play_or_to_edit_and_holds_the_text_as_it_is() {
    let play = share(&["examples/theseus.maze"]).exits(0);
    assert!(play.out.starts_with("https://example.org/maze/#v1/play/"));
    let text = read("examples/theseus.maze");
    assert_eq!(unpacked(&play), json!({ "name": "theseus.maze", "text": text, "files": {} }));
    let edit = share(&["examples/theseus.maze", "--edit"]).exits(0);
    assert_eq!(edit.out, play.out.replace("#v1/play/", "#v1/edit/"));
}

#[test]
fn the_site_is_a_web_address_whose_fragment_is_dropped() {
    let at = |site| maze_with(&["share", "-", "--site", site], corridors());
    let run = at("http://example.org#v1/example/keys")
        .exits(0)
        .prints("http://example.org/#v1/play/");
    assert_eq!(unpacked(&run)["name"], "puzzle.maze");
    for site in ["", "example.org", "https://", "file:///maze/", "https://example.org/a b"] {
        at(site).exits(2).complains("whole address");
    }
}

#[test]
fn used_files_go_along_under_names_of_their_own_and_no_folder_does() {
    let folder = Folder::new();
    for name in ["private", "other"] {
        std::fs::create_dir(folder.path(name)).unwrap();
    }
    folder.write("other/rules.maze", WALKER);
    let rules = "use \"../other/rules.maze\"\nstart (1, 1)\ngoal (1, cols)\n";
    let rules = folder.write("private/rules.maze", rules);
    let text = format!("use \"{rules}\"\nuse \"other/rules.maze\"\n{}", corridor("only", 4));
    let project = unpacked(&share(&[&folder.write("game.maze", text)]).exits(0));
    assert_eq!(costs(&project), json!([["only"], [3]]));
    assert_eq!(project["files"].as_object().unwrap().len(), 2);
    for secret in ["private", "other", folder.root().file_name().unwrap().to_str().unwrap()] {
        assert!(!project.to_string().contains(secret), "{project}");
    }
}

#[test]
fn only_the_chosen_levels_go_along_with_their_comments() {
    let folder = Folder::new();
    let file = folder.write("a.maze", corridors());
    let project = unpacked(&share(&[&file, "--level", "1,3"]).exits(0));
    assert_eq!(costs(&project), json!([["short", "long"], [1, 4]]));
    let text = project["text"].as_str().unwrap();
    assert!(text.contains("// The long one.\nlevel") && !text.contains("middle"), "{text}");
}

#[test]
fn boards_become_levels_in_place_of_the_files_own() {
    let folder = Folder::new();
    let file = folder.write("a.maze", corridors() + "expect cost 1..4\n");
    let boards = folder.write("boards.txt", ".......\n\n.#.\n...\n");
    let project = unpacked(&share(&[&file, "--grids", &boards]).exits(0));
    assert_eq!(costs(&project), json!([["1", "2"], [6, 4]]));

    let sokoban = folder.write("yard.sok", "######\n#@$ .#\n######\n");
    let project = unpacked(&share(&[&sokoban]).exits(0));
    assert_eq!(project["name"], "yard.maze");
    assert_eq!(costs(&project), json!([["1"], [2]]));
}

#[test]
fn settings_are_written_into_every_file_and_level() {
    let folder = Folder::new();
    folder.write(
        "rules.maze",
        "board none\ndef top { return 3 }\nvar n: 0..9 = (0)\nmove up { n += 1 }\ngoal n == top\n",
    );
    let text = "use \"rules.maze\"\nlevel \"a\" { expect cost 3 }; level \"b\" { def top = 4; expect cost 3; var n = 1 }\n";
    let file = folder.write("a.maze", text);
    let run = share(&[&file, "--set", "top=4 + 4", "--set", "n=2"]).exits(0);
    assert_eq!(costs(&unpacked(&run)), json!([["a", "b"], [6, 6]]));
    let run = share(&[&file, "--level", "b"]).exits(0);
    assert_eq!(costs(&unpacked(&run)), json!([["b"], [3]]));
}

#[test]
fn a_file_with_errors_has_a_link_to_edit_and_none_to_play() {
    let folder = Folder::new();
    let file = folder.write("a.maze", corridors().replace("step p", "step q"));
    assert_eq!(share(&[&file]).exits(1).complains("`--edit`").out, "");
    share(&[&file, "--edit"])
        .exits(1)
        .complains("unknown-name")
        .prints("#v1/edit/");

    let rules = folder.write("rules.maze", WALKER);
    assert_eq!(share(&[&rules]).exits(1).complains("has no level").out, "");
    share(&[&rules, "--edit"]).exits(0).prints("#v1/edit/");
}

#[test]
fn a_long_link_gets_a_warning_and_one_that_would_not_open_is_refused() {
    let with_noise = |letters| {
        let mut rng = fastrand::Rng::with_seed(1);
        let noise: String = (0..letters).map(|_| rng.alphanumeric()).collect();
        maze_with(&["share", "-", "--site", SITE], format!("{}// {noise}\n", corridors()))
    };
    assert_eq!(with_noise(0).exits(0).err, "");
    with_noise(3_000)
        .exits(0)
        .prints("#v1/play/")
        .complains("a chat may take only 2,000");
    assert_eq!(with_noise(520_000).exits(1).complains("500,000 characters").out, "");
}

#[cfg(not(feature = "playground"))]
mod without_the_playground {
    use super::*;

    const COMMAND: &str = "cargo install --path . --features playground";

    #[test]
    fn its_command_names_the_build_that_the_readme_gives() {
        maze(&["playground"]).exits(2).complains(COMMAND);
        assert!(read("README.md").contains(COMMAND));
    }

    #[test]
    fn a_page_has_the_levels_that_fit_and_the_rest_are_named() {
        let text = "board none\ndef top = 2\nvar n: 0..top = 0\nmove up { n += 1 }\ngoal n == top\n\
                    level \"few\" { }\nlevel \"many\" { def top = 200000 }\n";
        let run = maze_with(&["draw", "-", "--format", "html"], text)
            .exits(3)
            .prints("\"few\"")
            .complains("level \"many\": too large to draw")
            .complains("the page has 1 of the 2 levels")
            .complains(COMMAND);
        assert!(!run.out.contains("\"many\""));
    }

    #[test]
    fn there_is_no_page_if_no_level_fits() {
        let run = maze_with(&["draw", "-", "--format", "html"], crate::limits::HUGE)
            .exits(3)
            .complains("100,000 states")
            .complains(COMMAND);
        assert_eq!(run.out, "");
    }
}
