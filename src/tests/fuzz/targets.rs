//! What is done with each kind of file. Any of these may report mistakes, and none may panic.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::base::diagnostic::{Diagnostic, FileId, Sources};
use crate::base::limits::{Limits, WorkStatus};
use crate::compile::compact_world;
use crate::language::check::{Checked, Detail, NoFiles, Program, check};
use crate::language::model::Level;
use crate::language::syntax::format;
use crate::present::render::{Style, answer, diagnostic, json, svg};
use crate::present::scene::Stage;
use crate::solve::{Outcome, Request, solve};
use crate::tools::import::{CollectionFile, cf676d, example, read_collection, uva816};
use crate::tools::notation::read_moves;
use crate::tools::verify::verify;

/// A mutation can make a board huge, a search endless or a single move take minutes. These keep
/// the work on one input short.
const MOST_CELLS: usize = 5000;
const MOST_STATES: u64 = 200;
const MOST_LOOKS_AT_THE_LIMITS: u64 = 1000;

pub type Target = fn(&mut Sources, FileId);

/// What formatting a file must not change.
#[derive(Debug, PartialEq)]
struct Summary {
    status: &'static str,
    cost: Option<u64>,
}

fn load(sources: &mut Sources, text: &str) -> Program {
    let file = sources.add("other.maze", text.into());
    Program::load(sources, file, &mut NoFiles, Detail::Editing)
}

pub fn maze_file(sources: &mut Sources, file: FileId) {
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

pub fn judge_input(sources: &mut Sources, file: FileId) {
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

pub fn grid_collection(sources: &mut Sources, file: FileId) {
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

pub fn move_list(sources: &mut Sources, file: FileId) {
    let program = load(sources, example("number-maze").unwrap().text);
    let level = check(sources, &program).levels.remove(0).level.unwrap();
    match read_moves(sources, file, &level) {
        Ok(moves) => drop(verify(&compact_world(&level), &moves, &Limits::default())),
        Err(error) => show(&error, sources),
    }
}

/// Renders a diagnostic as text and as JSON, and checks that both are well formed.
pub fn show(found: &Diagnostic, sources: &Sources) {
    let text = diagnostic::render(found, sources, Style::default());
    assert!(
        text.contains("╭─[") && !text.contains(|char: char| char.is_control() && char != '\n'),
        "{text}"
    );
    serde_json::from_slice::<serde_json::Value>(&json::line(&json::diagnostic(found, sources)))
        .unwrap();
}

/// Checks a program, and gives each level's answer as far as a short search can tell.
fn run(sources: &Sources, program: &Program) -> Vec<Option<Summary>> {
    let Checked { levels, diagnostics, .. } = check(sources, program);
    for found in &diagnostics {
        show(found, sources);
    }
    let has_every_level = levels.iter().all(|checked| checked.level.is_some());
    let has_error = diagnostics.iter().any(Diagnostic::is_error);
    assert!(has_every_level || has_error, "a level failed in silence");

    let mut summaries = Vec::new();
    for checked in &levels {
        let small = checked
            .level
            .as_ref()
            .filter(|level| level.board.topology.area() < MOST_CELLS);
        summaries.push(small.map(|level| solve_and_draw(level, sources)));
    }
    summaries
}

fn solve_and_draw(level: &Level, sources: &Sources) -> Summary {
    let limits = short_limits();
    let world = compact_world(level);
    let answer = solve(&world, Request { explanation: true, ..Request::BEST_KNOWN }, &limits);
    answer::report(&world, &answer, None, sources, Style::default());
    let outcome = answer.outcome;
    let stage = Stage::new(&world);
    svg::level(&stage, outcome.route(), svg::Manner::Route, 0, "");
    if let Outcome::Error(error) = &outcome {
        show(error, sources);
    }
    Summary { status: outcome.status(), cost: outcome.cost() }
}

/// Interrupts the work after a number of looks, which unlike a time is the same in every run.
fn short_limits() -> Limits {
    let interrupt = Arc::new(AtomicBool::new(false));
    let flag = interrupt.clone();
    let looks = AtomicU64::new(0);
    let count_look = move |_: &WorkStatus| {
        if looks.fetch_add(1, Relaxed) >= MOST_LOOKS_AT_THE_LIMITS {
            flag.store(true, Relaxed);
        }
    };
    Limits {
        states: Some(MOST_STATES),
        interrupt: Some(interrupt),
        on_progress: Some(Arc::new(count_look)),
        ..Limits::default()
    }
}
