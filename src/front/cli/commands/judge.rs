//! `maze judge` and `maze import`.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::base::diagnostic::{Diagnostic, FileId, Sources};
use crate::base::limits::{Limits, Stopped};
use crate::front::cli::args::{Import, Judge, JudgeFormat};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::reading::{read, study};
use crate::front::cli::resources::Resources;
use crate::language::eval::World;
use crate::language::syntax::decode;
use crate::present::render::{Style, answer, clean, json};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tools::import::{cf676d, uva816};
use crate::tools::load::Input;

/// Mazes are handed to threads in batches, as one takes only microseconds.
const BATCH: usize = 128;

/// Reads a judge's input as a job, and does `work` on its text. That is kept until the process
/// ends, so that later jobs can borrow from it.
fn read_input<T: Send + 'static>(
    path: &Path,
    (resources, console): (&Resources, &mut Console),
    work: impl FnOnce(&'static Sources, FileId, &Limits) -> Result<T, Box<Diagnostic>> + Send + 'static,
) -> Result<Option<T>, Abort> {
    let studied = study(path, (resources, console), |path, limits| {
        let Input { name, bytes } = read(path, limits)?;
        let sources = Box::leak(Box::default());
        let file = decode(sources, name, bytes).map_err(Box::new);
        let sources = &*sources;
        Ok((file.and_then(|file| work(sources, file, limits)), sources))
    });
    match studied? {
        Ok((Ok(done), _)) => Ok(Some(done)),
        Ok((Err(error), sources)) => console.report(&error, sources).map(|()| None),
        Err(_) => Ok(None),
    }
}

pub fn run(args: &Judge, console: &mut Console) -> Done {
    console.is_json = args.input.output.json;
    let resources = &Resources::new(&args.budget);
    match args.input.format {
        JudgeFormat::Cf676d => labyrinth(args, resources, console),
        JudgeFormat::Uva816 => mazes(args, resources, console),
    }
}

fn labyrinth(args: &Judge, resources: &Resources, console: &mut Console) -> Done {
    let request = if console.is_json { Request::ROUTE } else { Request::COST };
    let answer =
        read_input(&args.input.file, (resources, console), move |sources, file, limits| {
            Ok(solve(&World::new(&cf676d::read(sources, file)?.into_level()), request, limits))
        });
    let Some(answer) = answer? else { return Ok(()) };
    print(cf676d::NAME, &answer, &cf676d::write_answer(answer.outcome.cost()), args, console)
}

fn mazes(args: &Judge, resources: &Resources, console: &mut Console) -> Done {
    let input = read_input(&args.input.file, (resources, console), |sources, file, _| {
        Ok((uva816::read(sources, file)?, sources))
    });
    let Some((input, sources)) = input? else { return Ok(()) };
    console.report_all(input.warning.as_slice(), sources)?;
    let input = Arc::new(input);
    let shared = input.clone();
    let work = move |batch: usize, limits: &Limits| {
        let judge = |maze: &uva816::Maze| {
            limits.status.set_elapsed(Duration::ZERO);
            let answer = solve(&World::new(&shared.level(maze)), Request::ROUTE, limits);
            let mut text = clean(maze.name).into_owned() + "\n";
            uva816::write_answer(answer.outcome.route(), &mut text);
            (answer, text)
        };
        shared.mazes[batch * BATCH..]
            .iter()
            .take(BATCH)
            .map(judge)
            .collect::<Vec<_>>()
    };
    resources.each(input.mazes.len().div_ceil(BATCH), console, work, |console, batch, answers| {
        let mazes = input.mazes[batch * BATCH..].iter().take(BATCH);
        let unanswered = |stopped: Stopped| (Answer::from(stopped), String::new());
        let answers =
            answers.unwrap_or_else(|stopped| mazes.clone().map(|_| unanswered(stopped)).collect());
        (mazes.zip(answers))
            .try_for_each(|(maze, (answer, text))| print(maze.name, &answer, &text, args, console))
    })
}

/// A judge's format has no word for a limit, so then `text` is not printed.
fn print(name: &str, answer: &Answer, text: &str, args: &Judge, console: &mut Console) -> Done {
    let Answer { outcome, stats } = answer;
    let is_decided = matches!(outcome, Outcome::Solved(_) | Outcome::Unsolvable(_));
    console.met_limit |= !is_decided;
    if console.is_json {
        return console.record(json::solution(
            name,
            Some(outcome),
            None,
            args.stats.then_some(stats),
        ));
    } else if args.stats {
        console.remark(&answer::stats(stats, Style::default()))?;
    }
    if is_decided {
        console.print(text)
    } else {
        console.remark(&answer::heading(
            name,
            &answer::summary(Some(outcome), Style::default()),
            Style::default(),
        ))
    }
}

pub fn import(Import { input, allowance }: &Import, console: &mut Console) -> Done {
    console.is_json = input.output.json;
    let format = input.format;
    let resources = &Resources::for_reading(allowance);
    let read =
        read_input(&input.file, (resources, console), move |sources, file, _| match format {
            JudgeFormat::Cf676d => Ok((cf676d::read(sources, file)?.to_source(), None, sources)),
            JudgeFormat::Uva816 => {
                let mazes = uva816::read(sources, file)?;
                Ok((mazes.to_source(), mazes.warning, sources))
            }
        });
    let Some((text, warning, sources)) = read? else { return Ok(()) };
    console.report_all(warning.as_slice(), sources)?;
    if console.is_json { console.record(json::imported(&text)) } else { console.print(text) }
}
