//! `maze analyze`.

use crate::analysis::analyze;
use crate::check::{CheckedLevel, Detail};
use crate::cli::args::Analyze;
use crate::cli::console::{Console, Done};
use crate::cli::input::load_levels;
use crate::cli::resources::Resources;
use crate::eval::World;
use crate::render::{analysis, answer, json};

pub fn run(args: &Analyze, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let Some(loaded) = load_levels(&args.file, &args.selection, Detail::Running, console)? else {
        return Ok(());
    };
    let (resources, style) = (Resources::new(&args.budget, console), console.style);
    let work = |checked: &CheckedLevel| {
        Some(analyze(
            &World::new(checked.level.as_ref()?),
            args.all.unwrap_or(0),
            &resources.limits,
        ))
    };
    resources.each(&loaded.levels, console, work, |console, checked, found| {
        let Some((level, found)) = checked.level.as_ref().zip(found) else {
            return match console.is_json {
                true => console.record(json::analysis(&checked.name, None, None)),
                false => console.section(answer::heading(
                    &checked.name,
                    &answer::summary(None, style),
                    style,
                )),
            };
        };
        console.met_limit |= found.stopped.is_some();
        console.note(&found.outcome, &loaded.sources)?;
        if let Some(warning) = found.survey.as_ref().and_then(|survey| survey.warning.as_ref()) {
            console.report(warning, &loaded.sources)?;
        }
        let stats = args.stats.then_some(&found.stats);
        match console.is_json {
            true => console.record(json::analysis(&level.name, Some(&found), stats)),
            false => console.section(
                analysis::analysis(level, &found, style)
                    + &stats.map_or(String::new(), |stats| answer::stats(stats, style)),
            ),
        }
    })
}
