//! `maze judge` and `maze import`.

use crate::cli::args::{Judge, JudgeFormat, JudgeInput};
use crate::cli::console::{Console, Done};
use crate::cli::input::read_text;
use crate::cli::resources::Resources;
use crate::diagnostic::Sources;
use crate::eval::World;
use crate::import::{cf676d, uva816};
use crate::render::{Style, answer, clean, json};
use crate::solve::{Answer, Outcome, Request, solve};

/// Mazes are handed to threads in batches, as one takes only microseconds.
const BATCH: usize = 128;

pub fn run(args: &Judge, console: &mut Console) -> Done {
    console.is_json = args.input.output.json;
    let mut sources = Sources::default();
    let Some(file) = read_text(&args.input.file, &mut sources, console)? else { return Ok(()) };
    let resources = Resources::new(&args.budget, console);
    let read = match args.input.format {
        JudgeFormat::Cf676d => cf676d::read(&sources, file).map(|labyrinth| {
            let request = if console.is_json { Request::ROUTE } else { Request::COST };
            let answer = solve(&World::new(&labyrinth.into_level()), request, &resources.limits);
            print(
                cf676d::NAME,
                &answer,
                &cf676d::write_answer(answer.outcome.cost()),
                args,
                console,
            )
        }),
        JudgeFormat::Uva816 => uva816::read(&sources, file).map(|input| {
            let judge = |maze: &uva816::Maze| {
                let answer =
                    solve(&World::new(&input.level(maze)), Request::ROUTE, &resources.limits);
                let mut text = clean(maze.name).into_owned() + "\n";
                uva816::write_answer(answer.outcome.route(), &mut text);
                (answer, text)
            };
            let batches: Vec<&[uva816::Maze]> = input.mazes.chunks(BATCH).collect();
            let work = |batch: &&[uva816::Maze]| batch.iter().map(judge).collect::<Vec<_>>();
            resources.each(&batches, console, work, |console, batch, answers| {
                batch.iter().zip(answers).try_for_each(|(maze, (answer, text))| {
                    print(maze.name, &answer, &text, args, console)
                })
            })
        }),
    };
    read.unwrap_or_else(|error| console.report(&error, &sources))
}

/// A judge's format has no word for a limit, so then `text` is not printed.
fn print(name: &str, answer: &Answer, text: &str, args: &Judge, console: &mut Console) -> Done {
    let Answer { outcome, stats } = answer;
    let is_decided = matches!(outcome, Outcome::Solved(_) | Outcome::Unsolvable(_));
    console.met_limit |= !is_decided;
    if console.is_json {
        return console.record(json::solution(
            name,
            (Some(outcome), None),
            args.stats.then_some(stats),
        ));
    } else if args.stats {
        console.remark(&answer::stats(stats, Style::default()))?;
    }
    match is_decided {
        true => console.print(text),
        false => console.remark(&answer::heading(
            name,
            &answer::summary(Some(outcome), Style::default()),
            Style::default(),
        )),
    }
}

pub fn import(args: &JudgeInput, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let mut sources = Sources::default();
    let Some(file) = read_text(&args.file, &mut sources, console)? else { return Ok(()) };
    let text = match args.format {
        JudgeFormat::Cf676d => cf676d::read(&sources, file).map(|labyrinth| labyrinth.to_source()),
        JudgeFormat::Uva816 => uva816::read(&sources, file).map(|mazes| mazes.to_source()),
    };
    match text {
        Ok(text) if console.is_json => console.record(json::source(&text, None)),
        Ok(text) => console.print(text),
        Err(error) => console.report(&error, &sources),
    }
}
