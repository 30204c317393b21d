//! `maze judge` and `maze import`.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::base::diagnostic::{Diagnostic, FileId, Sources};
use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::front::cli::args::{ImportArgs, JudgeArgs, JudgeFormat};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::jobs::{AbandonedJob, JobRunner};
use crate::front::cli::reading::{read, run_reading_job};
use crate::language::syntax::decode;
use crate::present::render::{Style, answer, clean, json};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tools::import::{cf676d, uva816};
use crate::tools::load::Input;

/// Mazes are handed to threads in batches, as one takes only microseconds.
const BATCH: usize = 128;

/// The answer to one maze, and the text that the judge expects for it.
struct JudgedMaze {
    answer: Answer,
    text: String,
}

/// Reads a judge's input as a job, and does `work` on its text. The text is kept until the process
/// ends, so that later jobs can borrow from it. `None` means that a failure has been reported.
fn read_input<T: Send + 'static>(
    path: &Path,
    runner: &JobRunner,
    console: &mut Console,
    work: impl FnOnce(&'static Sources, FileId, &Limits) -> Result<T, Box<Diagnostic>> + Send + 'static,
) -> Result<Option<T>, Abort> {
    let job = run_reading_job(path, runner, console, |path, limits| {
        let Input { name, bytes } = read(path, limits)?;
        let sources = Box::leak(Box::default());
        let file = decode(sources, name, bytes).map_err(Box::new);
        let sources = &*sources;
        Ok((file.and_then(|file| work(sources, file, limits)), sources))
    });
    match job? {
        Ok((Ok(done), _)) => Ok(Some(done)),
        Ok((Err(error), sources)) => {
            console.report(&error, sources)?;
            Ok(None)
        }
        Err(_) => Ok(None),
    }
}

pub fn run(args: &JudgeArgs, console: &mut Console) -> Done {
    console.is_json = args.input.output.json;
    let runner = &JobRunner::for_search(&args.search);
    match args.input.format {
        JudgeFormat::Cf676d => judge_cf676d(args, runner, console),
        JudgeFormat::Uva816 => judge_uva816(args, runner, console),
    }
}

/// This input is one maze.
fn judge_cf676d(args: &JudgeArgs, runner: &JobRunner, console: &mut Console) -> Done {
    let request = if console.is_json { Request::ROUTE } else { Request::COST };
    let answer = read_input(&args.input.file, runner, console, move |sources, file, limits| {
        let level = cf676d::read(sources, file)?.into_level();
        Ok(solve(&compact_world(&level), request, limits))
    });
    let Some(answer) = answer? else { return Ok(()) };
    let text = cf676d::write_answer(answer.outcome.cost());
    print(cf676d::NAME, &JudgedMaze { answer, text }, args, console)
}

/// This input has any number of mazes.
fn judge_uva816(args: &JudgeArgs, runner: &JobRunner, console: &mut Console) -> Done {
    let input = read_input(&args.input.file, runner, console, |sources, file, _| {
        Ok((uva816::read(sources, file)?, sources))
    });
    let Some((input, sources)) = input? else { return Ok(()) };
    console.report_all(input.warning.as_slice(), sources)?;
    let input = Arc::new(input);
    let shared = input.clone();
    let work = move |batch: usize, limits: &Limits| {
        let judge = |maze: &uva816::Maze| {
            // The time limit is for each maze, and not for its batch.
            limits.status.set_elapsed(Duration::ZERO);
            let answer = solve(&compact_world(&shared.level(maze)), Request::ROUTE, limits);
            let mut text = clean(maze.name).into_owned() + "\n";
            uva816::write_answer(answer.outcome.route(), &mut text);
            JudgedMaze { answer, text }
        };
        batch_of(&shared.mazes, batch).iter().map(judge).collect::<Vec<_>>()
    };
    let batches = input.mazes.len().div_ceil(BATCH);
    runner.run_all(batches, console, work, |console, batch, judged| {
        let mazes = batch_of(&input.mazes, batch);
        let judged = judged.unwrap_or_else(|AbandonedJob { stopped, .. }| {
            let unanswered = || JudgedMaze { answer: Answer::from(stopped), text: String::new() };
            std::iter::repeat_with(unanswered).take(mazes.len()).collect()
        });
        for (maze, judged) in mazes.iter().zip(&judged) {
            print(maze.name, judged, args, console)?;
        }
        Ok(())
    })
}

fn batch_of<T>(all: &[T], batch: usize) -> &[T] {
    let rest = &all[batch * BATCH..];
    &rest[..rest.len().min(BATCH)]
}

/// A judge's format has no word for a limit, so that is told on standard error instead.
fn print(name: &str, judged: &JudgedMaze, args: &JudgeArgs, console: &mut Console) -> Done {
    let Answer { outcome, stats, .. } = &judged.answer;
    let is_decided = matches!(outcome, Outcome::Solved(_) | Outcome::Unsolvable(_));
    console.met_limit |= !is_decided;
    if console.is_json {
        let stats = args.stats.then_some(stats);
        return console.record(json::solution(name, Some(outcome), None, None, stats));
    }
    let plain = Style::default();
    if args.stats {
        console.remark(&answer::stats(stats, plain))?;
    }
    if is_decided {
        console.print(&judged.text)
    } else {
        let summary = answer::summary(Some(outcome), plain);
        console.remark(&answer::heading(name, &summary, plain))
    }
}

/// A judge's input as the text of a `.maze` file.
struct ImportedText {
    text: String,
    warning: Option<Diagnostic>,
    sources: &'static Sources,
}

pub fn import(args: &ImportArgs, console: &mut Console) -> Done {
    console.is_json = args.input.output.json;
    let format = args.input.format;
    let runner = &JobRunner::for_reading(&args.limits);
    let imported = read_input(&args.input.file, runner, console, move |sources, file, _| {
        Ok(match format {
            JudgeFormat::Cf676d => {
                let text = cf676d::read(sources, file)?.to_source();
                ImportedText { text, warning: None, sources }
            }
            JudgeFormat::Uva816 => {
                let mazes = uva816::read(sources, file)?;
                ImportedText { text: mazes.to_source(), warning: mazes.warning, sources }
            }
        })
    });
    let Some(ImportedText { text, warning, sources }) = imported? else { return Ok(()) };
    console.report_all(warning.as_slice(), sources)?;
    if console.is_json { console.record(json::imported(&text)) } else { console.print(text) }
}
