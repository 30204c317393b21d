//! `maze verify`.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Sources};
use crate::base::limits::{Limit, Limits, Stopped};
use crate::compile::compact_world;
use crate::front::cli::args::VerifyArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::origin::LevelOrigin;
use crate::front::cli::reading::{is_stdin, name_of, read, run_reading_job};
use crate::language::check::{CheckedLevel, Detail};
use crate::language::model::Level;
use crate::language::syntax::decode;
use crate::present::render::{Style, json, verification};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tools::load::Input;
use crate::tools::notation::{named_level, read_moves};
use crate::tools::verify::{MovesVerdict, Verified, verify};

/// A search of so many states is not noticed, so the line with the verdict waits for its answer.
const STATES_AT_A_GLANCE: u64 = 20_000;

/// Why the moves got no verdict.
enum Unjudged {
    /// The level has an error, which has been reported.
    BadLevel,
    BadMoves(Box<Diagnostic>),
    Stopped(Limit),
}

/// A verdict on the moves.
struct Replayed {
    level: Arc<Level>,
    verified: Verified,
    /// The text or JSON that says why they do not win, if they do not.
    failure: Option<Vec<u8>>,
}

pub fn run(args: &VerifyArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let given = args.moves.clone().filter(|moves| moves != "-");
    // Standard input cannot hold the rules too, and a terminal is waited on only for `--moves -`.
    let would_wait = args.moves.is_none() && std::io::stdin().is_terminal();
    let is_stdin_taken = LevelOrigin::of(&args.file, &args.levels)?.paths().any(is_stdin);
    if given.is_none() && (is_stdin_taken || would_wait) {
        return Err(Abort::Usage("give the moves, as in `--moves \"walk(E) press\"`".into()));
    }
    let runner = &JobRunner::for_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(loaded) = loaded else { return Ok(()) };
    loaded.require_one_level(&args.levels, "verify")?;
    let LoadedFile { mut sources, levels, .. } = loaded;
    let style = (!console.is_json).then_some(console.style);
    let head_start = runner.head_start.get();
    let judged = run_reading_job(&args.file, runner, console, move |_, limits| {
        limits.status.set_elapsed(head_start);
        let moves = match given {
            Some(moves) => Input::new("--moves", moves),
            None => read(Path::new("-"), limits)?,
        };
        Ok((judge(moves, levels, &mut sources, style, limits), sources))
    });
    let Ok((judged, sources)) = judged? else { return Ok(()) };
    let Replayed { level, verified, failure } = match judged {
        Ok(judged) => judged,
        Err(Unjudged::Stopped(limit)) => return console.report_stop(&name_of(&args.file), limit),
        Err(Unjudged::BadMoves(error)) => return console.report(&error, &sources),
        Err(Unjudged::BadLevel) => return Ok(()),
    };
    let Some(failure) = failure else {
        let rival = report_win(&level, &verified, runner, console)?;
        // The moves win, whatever became of the search for better ones.
        console.met_limit = false;
        let Outcome::Error(error) = &rival.outcome else { return Ok(()) };
        return console.report(error, &sources);
    };
    console.has_failed = true;
    console.print(failure)?;
    let MovesVerdict::Fails(error) = &verified.verdict else { return Ok(()) };
    console.report(error, &sources)
}

/// Says that the moves win before any long search, and then whether they are best.
fn report_win(
    level: &Arc<Level>,
    verified: &Verified,
    runner: &JobRunner,
    console: &mut Console,
) -> Result<Answer, Abort> {
    let style = console.style;
    if console.is_json {
        let rival = search(level, None, runner, console);
        console.record(json::verification(&level.name, verified, Some(&rival)))?;
        return Ok(rival);
    }
    let glance = search(level, Some(STATES_AT_A_GLANCE), runner, console);
    if !matches!(glance.outcome, Outcome::Stopped(Stopped { limit: Limit::States, .. })) {
        console.print(verification::win(&level.name, verified, Some(&glance), style))?;
        return Ok(glance);
    }
    console.print(verification::win(&level.name, verified, None, style))?;
    console.flush()?;
    runner.head_start.update(|before| before + glance.stats.time);
    let rival = search(level, None, runner, console);
    console.print(format!("  {}\n", verification::comparison(verified, &rival, style)))?;
    Ok(rival)
}

/// Searches for the best solution, as a job of its own, so that no limit can undo the verdict.
fn search(
    level: &Arc<Level>,
    most_states: Option<u64>,
    runner: &JobRunner,
    console: &mut Console,
) -> Answer {
    let level = level.clone();
    let work = move |limits: &Limits| match most_states {
        Some(most) => solve(&compact_world(&level), Request::ROUTE, &limits.at_most_states(most)),
        None => solve(&compact_world(&level), Request::BEST_KNOWN, limits),
    };
    runner.run_one(console, work).unwrap_or_else(Answer::from)
}

/// Replays the moves on the level that they name, or else on the first. The report is JSON if there
/// is no `style`.
fn judge(
    moves: Input,
    mut levels: Vec<CheckedLevel>,
    sources: &mut Sources,
    style: Option<Style>,
    limits: &Limits,
) -> Result<Replayed, Unjudged> {
    let file = decode(sources, moves.name, moves.bytes)
        .map_err(|error| Unjudged::BadMoves(error.into()))?;
    let named = named_level(&sources.get(file).text);
    let index = levels.iter().position(|level| Some(&level.name) == named.as_ref());
    let checked = levels.swap_remove(index.unwrap_or(0));
    let level = Arc::new(checked.level.ok_or(Unjudged::BadLevel)?);
    let written = read_moves(sources, file, &level).map_err(Unjudged::BadMoves)?;
    let world = compact_world(&level);
    let verified = verify(&world, &written, limits).map_err(Unjudged::Stopped)?;
    let failure = match style {
        _ if matches!(verified.verdict, MovesVerdict::Wins) => None,
        Some(style) => Some(verification::failure(&world, &verified, style).into_bytes()),
        None => Some(json::line(&json::verification(&level.name, &verified, None))),
    };
    Ok(Replayed { level: level.clone(), verified, failure })
}
