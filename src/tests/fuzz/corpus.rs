//! The sample files of each kind, and what reads them.

use std::fs;

use super::targets::{self, Target};
use crate::tools::import::EXAMPLES;

/// A collection in each format that is text.
const COLLECTIONS: [&str; 9] = [
    "; 1\n####\n#@$.#\n#####\nTitle: a\n\nLevel 2\n###\n#+$#\n",
    "AA..B.\n....B.\n\nx\nAA.\n...",
    "+-+-+\n|T M|\n+-+ +\n|X  |\n+-+-+\n\n┌───┬───┐\n│ T   X │\n└───────┘\n\n _ _\n|T X|\n|_|M|\n",
    ":: a\n\nOne\n\n5#|#pb.#|2(2#)#\n\nSolution\n2(R)\n\u{feff}\t###\n\t#+$#\n; é",
    "<?xml version='1.0'?><S><Level Id='é'><L>###</L><L/><L>#@$.&#35;</L></Level></S>",
    "[\"AA.\", \"..\\u00e9\"]\n[[[1, 2], [0, 13]], [[\"A\", \".\"]]]",
    "2\n2 2\n1 2\n0 3\n2\n12\n03\n0 0\n02 ooooooooBoooAABoooooBooooooooooooooo 14",
    "sep=;\nOne;;\n;0;1\n0;\"A\";1,0\n1;;é\n;;\n\"\",V1,V2\n1,.,NA\n2,A,A\n",
    "int a[2][2] = {{1, 2}, /* b */ {0, 3},};\nb = np.array([['A' '.'] # c\n [1. 0.]], dtype=int)",
];

const MOVE_LISTS: [&str; 4] = [
    "press x3 walk(S) // done",
    "2(rD) 3u, l",
    "{\"level\":\"a\",\"moves\":[\"walk(E)\"]}",
    "level \"two rows\": cost\n  moves:\n    press, pick('\\'')\n",
];

/// Files that one target reads.
pub struct Samples {
    pub target: Target,
    pub texts: Vec<String>,
}

pub fn corpus() -> Vec<Samples> {
    let examples: Vec<String> = EXAMPLES.iter().map(|example| example.text.into()).collect();
    let mistakes = [examples.clone(), read_all("conformance/invalid", "maze")].concat();
    let judged = [read_all("judge/cf676d", "in"), read_all("judge/uva816", "in")].concat();
    vec![
        Samples { target: targets::maze_file, texts: examples },
        Samples { target: targets::maze_file, texts: mistakes },
        Samples { target: targets::maze_file, texts: read_all("conformance/valid", "maze") },
        Samples { target: targets::judge_input, texts: judged },
        Samples { target: targets::grid_collection, texts: COLLECTIONS.map(String::from).into() },
        Samples { target: targets::move_list, texts: MOVE_LISTS.map(String::from).into() },
    ]
}

/// The files with this ending in a folder of `tests`, in the same order on every machine.
fn read_all(folder: &str, ending: &str) -> Vec<String> {
    let entries = fs::read_dir(format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == ending));
    paths.sort();
    paths
        .into_iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}
