//! `maze verify`.

use std::io::IsTerminal;
use std::path::Path;

use crate::analysis::{Verdict, named_level, read_moves, verify};
use crate::check::Detail;
use crate::cli::args::Verify;
use crate::cli::console::{Abort, Console, Done};
use crate::cli::input::{Selected, is_stdin, load_levels, read_text};
use crate::cli::resources::Resources;
use crate::eval::World;
use crate::render::{analysis, json};

pub fn run(args: &Verify, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let given = args.moves.as_ref().filter(|moves| *moves != "-");
    if given.is_none()
        && (is_stdin(&args.file) || args.moves.is_none() && std::io::stdin().is_terminal())
    {
        return Err(Abort::Usage("give the moves, as in `--moves \"walk(E) press\"`".into()));
    }
    let loaded = load_levels(&args.file, &args.selection, Detail::Running, console)?;
    let Some(Selected { mut sources, levels, .. }) = loaded else { return Ok(()) };
    let file = match given {
        Some(moves) => Some(sources.add("--moves", moves.replace('\r', ""))),
        None => read_text(Path::new("-"), &mut sources, console)?,
    };
    let Some(file) = file else { return Ok(()) };
    let named = named_level(&sources.get(file).text);
    let checked =
        levels.iter().find(|level| Some(&level.name) == named.as_ref()).unwrap_or(&levels[0]);
    let Some(level) = &checked.level else { return Ok(()) };
    let written = match read_moves(&mut sources, file, level) {
        Ok(written) => written,
        Err(error) => return console.report(&error, &sources),
    };
    let (world, resources) = (World::new(level), Resources::new(&args.budget, console));
    let verified = verify(&world, &written, &resources.limits);
    console.has_failed |= !matches!(verified.verdict, Verdict::Wins(_));
    match console.is_json {
        true => console.record(json::verification(&level.name, &verified))?,
        false => console.print(analysis::verification(&world, &verified, console.style))?,
    }
    match &verified.verdict {
        Verdict::Wins(best) => console.note(best, &sources),
        Verdict::Fails(error) => console.report(error, &sources),
        Verdict::FallsShort => Ok(()),
    }
}
