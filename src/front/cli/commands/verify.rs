//! `maze verify`.

use std::io::IsTerminal;
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Sources};
use crate::base::limits::{Limit, Limits};
use crate::front::cli::args::Verify;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::{Selected, load_levels};
use crate::front::cli::reading::{is_stdin, name_of, read, study};
use crate::front::cli::resources::Resources;
use crate::language::check::{CheckedLevel, Detail};
use crate::language::eval::World;
use crate::language::syntax::decode;
use crate::present::render::{Style, analysis, json};
use crate::tools::load::Input;
use crate::tools::notation::{named_level, read_moves};
use crate::tools::verify::{MovesVerdict, Verified, verify};

/// Why the moves got no verdict.
enum Unjudged {
    /// `None` for an error in the level, which has been reported.
    Error(Option<Box<Diagnostic>>),
    Stopped(Limit),
}

pub fn run(args: &Verify, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let given = args.moves.clone().filter(|moves| moves != "-");
    if given.is_none()
        && (is_stdin(&args.file) || args.moves.is_none() && std::io::stdin().is_terminal())
    {
        return Err(Abort::Usage("give the moves, as in `--moves \"walk(E) press\"`".into()));
    }
    let resources = &Resources::new(&args.budget);
    let loaded = load_levels(&args.file, &args.selection, Detail::Running, (resources, console))?;
    let Some(Selected { mut sources, levels, .. }) = loaded else { return Ok(()) };
    let style = (!console.is_json).then_some(console.style);
    let head_start = resources.head_start.get();
    let judged = study(&args.file, (resources, console), move |_, limits| {
        limits.status.set_elapsed(head_start);
        let moves = match given {
            Some(moves) => Input::new("--moves", moves),
            None => read(Path::new("-"), limits)?,
        };
        Ok((judge(moves, (&levels, &mut sources), style, limits), sources))
    });
    let Ok((judged, sources)) = judged? else { return Ok(()) };
    let (verified, report) = match judged {
        Ok(judged) => judged,
        Err(Unjudged::Stopped(limit)) => return console.report_stop(&name_of(&args.file), limit),
        Err(Unjudged::Error(error)) => {
            return error.iter().try_for_each(|error| console.report(error, &sources));
        }
    };
    console.has_failed |= !matches!(verified.verdict, MovesVerdict::Wins(_));
    console.print(report)?;
    match &verified.verdict {
        MovesVerdict::Wins(best) => console.note(best, &sources),
        MovesVerdict::Fails(error) => console.report(error, &sources),
        MovesVerdict::FallsShort => Ok(()),
    }
}

/// The verdict and its report, which is JSON if there is no `style`.
fn judge(
    moves: Input,
    (levels, sources): (&[CheckedLevel], &mut Sources),
    style: Option<Style>,
    limits: &Limits,
) -> Result<(Verified, Vec<u8>), Unjudged> {
    let file = decode(sources, moves.name, moves.bytes)
        .map_err(|error| Unjudged::Error(Some(error.into())))?;
    let named = named_level(&sources.get(file).text);
    let checked = levels.iter().find(|level| Some(&level.name) == named.as_ref());
    let level = checked
        .unwrap_or(&levels[0])
        .level
        .as_ref()
        .ok_or(Unjudged::Error(None))?;
    let written = read_moves(sources, file, level).map_err(|error| Unjudged::Error(Some(error)))?;
    let world = World::new(level);
    let verified = verify(&world, &written, limits).map_err(Unjudged::Stopped)?;
    let report = match style {
        Some(style) => analysis::verification(&world, &verified, style).into_bytes(),
        None => json::line(&json::verification(&level.name, &verified)),
    };
    Ok((verified, report))
}
