//! `maze verify`.

use std::io::IsTerminal;
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Sources};
use crate::base::limits::{Limit, Limits};
use crate::compile::compact_world;
use crate::front::cli::args::VerifyArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{is_stdin, name_of, read, run_reading_job};
use crate::language::check::{CheckedLevel, Detail};
use crate::language::syntax::decode;
use crate::present::render::{Style, analysis, json};
use crate::tools::load::Input;
use crate::tools::notation::{named_level, read_moves};
use crate::tools::verify::{MovesVerdict, Verified, verify};

/// Why the moves got no verdict.
enum Unjudged {
    /// The level has an error, which has been reported.
    BadLevel,
    BadMoves(Box<Diagnostic>),
    Stopped(Limit),
}

/// A verdict, and the text or JSON that tells it.
struct VerifyReport {
    verified: Verified,
    text: Vec<u8>,
}

pub fn run(args: &VerifyArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let given = args.moves.clone().filter(|moves| moves != "-");
    // Standard input cannot hold the rules too, and a terminal is waited on only for `--moves -`.
    let would_wait = args.moves.is_none() && std::io::stdin().is_terminal();
    if given.is_none() && (is_stdin(&args.file) || would_wait) {
        return Err(Abort::Usage("give the moves, as in `--moves \"walk(E) press\"`".into()));
    }
    let runner = &JobRunner::for_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(LoadedFile { mut sources, levels, .. }) = loaded else { return Ok(()) };
    let style = (!console.is_json).then_some(console.style);
    let head_start = runner.head_start.get();
    let judged = run_reading_job(&args.file, runner, console, move |_, limits| {
        limits.status.set_elapsed(head_start);
        let moves = match given {
            Some(moves) => Input::new("--moves", moves),
            None => read(Path::new("-"), limits)?,
        };
        Ok((judge(moves, &levels, &mut sources, style, limits), sources))
    });
    let Ok((judged, sources)) = judged? else { return Ok(()) };
    let VerifyReport { verified, text } = match judged {
        Ok(judged) => judged,
        Err(Unjudged::Stopped(limit)) => return console.report_stop(&name_of(&args.file), limit),
        Err(Unjudged::BadMoves(error)) => return console.report(&error, &sources),
        Err(Unjudged::BadLevel) => return Ok(()),
    };
    console.has_failed |= !matches!(verified.verdict, MovesVerdict::Wins(_));
    console.print(text)?;
    match &verified.verdict {
        MovesVerdict::Wins(best) => console.note(best, &sources),
        MovesVerdict::Fails(error) => console.report(error, &sources),
        MovesVerdict::FallsShort => Ok(()),
    }
}

/// Replays the moves on the level that they name, or else on the first. The report is JSON if there
/// is no `style`.
fn judge(
    moves: Input,
    levels: &[CheckedLevel],
    sources: &mut Sources,
    style: Option<Style>,
    limits: &Limits,
) -> Result<VerifyReport, Unjudged> {
    let file = decode(sources, moves.name, moves.bytes)
        .map_err(|error| Unjudged::BadMoves(error.into()))?;
    let named = named_level(&sources.get(file).text);
    let checked = levels.iter().find(|level| Some(&level.name) == named.as_ref());
    let checked = checked.unwrap_or(&levels[0]);
    let level = checked.level.as_ref().ok_or(Unjudged::BadLevel)?;
    let written = read_moves(sources, file, level).map_err(Unjudged::BadMoves)?;
    let world = compact_world(level);
    let verified = verify(&world, &written, limits).map_err(Unjudged::Stopped)?;
    let text = match style {
        Some(style) => analysis::verification(&world, &verified, style).into_bytes(),
        None => json::line(&json::verification(&level.name, &verified)),
    };
    Ok(VerifyReport { verified, text })
}
