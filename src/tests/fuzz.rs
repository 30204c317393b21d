//! Feeds mutated files to every reader, the checker, the formatter and the search.
//!
//! `cargo test` runs a short seeded round. For a long one:
//! `MAZE_FUZZ_SECONDS=600 MAZE_FUZZ_SEED=7 cargo test --lib fuzz -- --nocapture`

use std::num::NonZeroUsize;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::base::diagnostic::{Diagnostic, FileId, Sources};
use crate::base::limits::{Limits, Timer};
use crate::language::check::{Checked, Detail, NoFiles, Program, check};
use crate::language::eval::World;
use crate::language::syntax::{decode, format};
use crate::present::render::{Style, answer, diagnostic, json, svg};
use crate::present::scene::Stage;
use crate::solve::{Outcome, Request, solve};
use crate::tools::import::{CollectionFile, EXAMPLES, cf676d, example, read_collection, uva816};
use crate::tools::notation::read_moves;
use crate::tools::verify::verify;

const QUICK_ROUNDS: u64 = 3000;
const SCRAPS: [&str; 52] = [
    "{",
    "}",
    "(",
    ")",
    "\"",
    "\"\"\"",
    "'",
    "\n",
    ";",
    ",",
    "..",
    ".",
    "=",
    "-",
    "*",
    "//",
    " ",
    "\t",
    "\r",
    "\0",
    "\u{1b}",
    "\u{a0}",
    "é",
    "e\u{301}",
    "👩‍🚀",
    "┼",
    "0",
    "-1",
    "9223372036854775807",
    "{}",
    "wall",
    " in ",
    " not ",
    " is ",
    "set of ",
    "if ",
    " else ",
    "level \"x\" {",
    "grid walls ",
    "grid words ",
    "first(x in {}: true)",
    "(0, 0)",
    "'12'",
    " joined",
    "[",
    "]",
    "list of ",
    "board hex\n",
    "board floors wrap\n",
    "board none\n",
    " -> ",
    "try ",
];

type Target = fn(&mut Sources, FileId);

fn corpus() -> Vec<(Target, Vec<String>)> {
    let read_all = |folder: &str, ending: &str| {
        let mut paths: Vec<_> =
            std::fs::read_dir(format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR")))
                .unwrap()
                .map(|entry| entry.unwrap().path())
                .collect();
        paths.sort();
        paths.retain(|path| path.extension().is_some_and(|own| own == ending));
        paths
            .into_iter()
            .map(|path| std::fs::read_to_string(path).unwrap())
            .collect::<Vec<_>>()
    };
    let examples: Vec<String> = EXAMPLES.iter().map(|example| example.text.into()).collect();
    let grids = [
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
    let moves = [
        "press x3 walk(S) // done",
        "2(rD) 3u, l",
        "{\"level\":\"a\",\"moves\":[\"walk(E)\"]}",
        "level \"two rows\": cost\n  moves:\n    press, pick('\\'')\n",
    ];
    vec![
        (maze_file, examples.clone()),
        (maze_file, [examples, read_all("conformance/invalid", "maze")].concat()),
        (maze_file, read_all("conformance/valid", "maze")),
        (judge_input, [read_all("judge/cf676d", "in"), read_all("judge/uva816", "in")].concat()),
        (grid_collection, grids.map(String::from).into()),
        (move_list, moves.map(String::from).into()),
    ]
}

fn mutated(texts: &[String], rng: &mut Rng) -> Vec<u8> {
    let words = |rng: &mut Rng| -> Vec<&str> {
        texts[rng.usize(..texts.len())]
            .split_inclusive(|char: char| !char.is_alphanumeric())
            .collect()
    };
    let mut parts = words(rng);
    for _ in 0..rng.usize(1..4) {
        let donor = words(rng);
        let at = rng.usize(..=parts.len());
        let end = parts.len().min(at + rng.usize(..4));
        let from = rng.usize(..donor.len());
        match rng.u8(..6) {
            0 => drop(parts.drain(at..end)),
            1 => drop(parts.splice(at..end, [SCRAPS[rng.usize(..SCRAPS.len())]])),
            2 => drop(parts.splice(at..at, donor[from..].iter().copied().take(rng.usize(..30)))),
            // A whole line, or a word for a word, often leaves the file legal.
            3 => {
                let line = donor[from..]
                    .split_inclusive(|part| part.ends_with('\n'))
                    .nth(1)
                    .unwrap_or_default();
                let start = parts[..at]
                    .iter()
                    .rposition(|part| part.ends_with('\n'))
                    .map_or(0, |last| last + 1);
                drop(parts.splice(start..start, line.iter().copied()));
            }
            _ if at < parts.len() => {
                let alike: Vec<&str> = parts
                    .iter()
                    .copied()
                    .filter(|part| part.chars().last() == parts[at].chars().last())
                    .collect();
                parts[at] = alike[rng.usize(..alike.len())];
            }
            _ => parts.truncate(rng.usize(..=parts.len())),
        }
    }
    let mut bytes = parts.concat().into_bytes();
    if let Some(at) = (rng.u8(..30) == 0 && !bytes.is_empty()).then(|| rng.usize(..bytes.len())) {
        bytes[at] = rng.u8(..);
    }
    bytes
}

fn show(found: &Diagnostic, sources: &Sources) {
    let text = diagnostic::render(found, sources, Style::default());
    assert!(
        text.contains("╭─[") && !text.contains(|char: char| char.is_control() && char != '\n'),
        "{text}"
    );
    serde_json::from_slice::<serde_json::Value>(&json::line(&json::diagnostic(found, sources)))
        .unwrap();
}

/// Each level's status and cost, where a short search can tell.
fn run(sources: &Sources, program: &Program) -> Vec<Option<(&'static str, Option<u64>)>> {
    let Checked { levels, diagnostics, .. } = check(sources, program);
    for found in diagnostics.iter() {
        show(found, sources);
    }
    assert!(
        levels.iter().all(|checked| checked.level.is_some())
            || diagnostics.iter().any(Diagnostic::is_error),
        "a level failed in silence"
    );
    let timer = Timer::new(crate::front::clock::now, Some(Duration::from_secs(2)));
    let limits = Limits { states: Some(200), ..Limits::default() }.timed(timer);
    let answer = |level: &crate::language::model::Level| {
        let world = World::new(level);
        let outcome =
            solve(&world, Request { explanation: true, ..Request::ROUTE }, &limits).outcome;
        answer::outcome(&world, (&outcome, None), sources, Style::default());
        let stage = Stage::new(&world);
        svg::level(&stage, outcome.route(), svg::Manner::Route, (0, ""));
        if let Outcome::Error(error) = &outcome {
            show(error, sources);
        }
        (outcome.status(), outcome.cost())
    };
    levels
        .iter()
        .map(|checked| {
            checked
                .level
                .as_ref()
                .filter(|level| level.board.topology.area() < 5000)
                .map(answer)
        })
        .collect()
}

fn load(sources: &mut Sources, text: &str) -> Program {
    let file = sources.add("other.maze", text.into());
    Program::load(sources, file, &mut NoFiles, Detail::Editing)
}

fn maze_file(sources: &mut Sources, file: FileId) {
    let program = Program::load(sources, file, &mut NoFiles, Detail::Editing);
    let answers = run(sources, &program);
    if let Ok(tidy) = format(sources, file) {
        let again = load(sources, &tidy);
        assert_eq!(
            format(sources, again.root).as_ref(),
            Ok(&tidy),
            "formatting twice changes the text"
        );
        assert_eq!(run(sources, &again), answers, "formatting changes the meaning");
    }
}

fn judge_input(sources: &mut Sources, file: FileId) {
    let labyrinth = cf676d::read(sources, file).map(|labyrinth| labyrinth.to_source());
    for imported in [labyrinth, uva816::read(sources, file).map(|mazes| mazes.to_source())] {
        match imported {
            Ok(text) => {
                let program = load(sources, &text);
                assert!(
                    !check(sources, &program).diagnostics.iter().any(Diagnostic::is_error),
                    "{text}"
                );
            }
            Err(error) => show(&error, sources),
        }
    }
}

fn grid_collection(sources: &mut Sources, file: FileId) {
    let rules = ["sokoban", "rush-hour", "minotaur", "sliding-tiles"].map(|name| (name, None));
    for (rules, width) in rules.into_iter().chain([("rush-hour", NonZeroUsize::new(6))]) {
        let mut program = load(sources, example(rules).unwrap().text);
        let bytes = sources.get(file).text.clone().into_bytes();
        let collection = CollectionFile { name: "fuzz".into(), bytes, width };
        match read_collection(sources, collection, &program) {
            Ok(levels) => program.replace_levels(levels),
            Err(error) => show(&error, sources),
        }
        run(sources, &program);
    }
}

fn move_list(sources: &mut Sources, file: FileId) {
    let program = load(sources, example("number-maze").unwrap().text);
    let level = check(sources, &program).levels.remove(0).level.unwrap();
    match read_moves(sources, file, &level) {
        Ok(moves) => drop(verify(&World::new(&level), &moves, &Limits::default())),
        Err(error) => show(&error, sources),
    }
}

#[test]
fn mutated_files_never_cause_a_panic() {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let seconds = setting("MAZE_FUZZ_SECONDS");
    let mut rng = Rng::with_seed(setting("MAZE_FUZZ_SEED").unwrap_or(1));
    let corpus = corpus();
    let started = Instant::now();
    let mut failures = Vec::new();
    let rounds = (0..).take_while(|&round| {
        seconds.map_or(round < QUICK_ROUNDS, |seconds| started.elapsed().as_secs() < seconds)
    });
    let count = rounds.map(|round| {
        let (target, texts) = &corpus[rng.usize(..corpus.len())];
        let bytes = mutated(texts, &mut rng);
        let mut sources = Sources::default();
        let input = bytes.clone();
        let attempt = catch_unwind(move || match decode(&mut sources, "fuzz", input) {
            Ok(file) => target(&mut sources, file),
            Err(error) => show(&error, &sources),
        });
        if attempt.is_err() {
            let path = std::env::temp_dir().join(format!("maze-fuzz-{round}"));
            std::fs::write(&path, bytes).unwrap();
            println!("the input is in {}", path.display());
            failures.push(path);
        }
    });
    println!("{} inputs", count.count());
    assert!(failures.is_empty(), "{} inputs failed", failures.len());
}
