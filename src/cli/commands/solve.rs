//! `maze solve`.

use crate::analysis::spell;
use crate::check::{CheckedLevel, Detail};
use crate::cli::args::{Notation, Solve};
use crate::cli::console::{Console, Done};
use crate::cli::input::load_levels;
use crate::cli::resources::Resources;
use crate::eval::World;
use crate::render::{answer, json};
use crate::solve::{Outcome, Request, solve};

pub fn run(args: &Solve, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let Some(loaded) = load_levels(&args.file, &args.selection, Detail::Running, console)? else {
        return Ok(());
    };
    let (resources, style) = (Resources::new(&args.budget, console), console.style);
    let work = |checked: &CheckedLevel| {
        let world = checked.level.as_ref().map(World::new);
        let request = Request { explanation: !args.output.json, ..Request::ROUTE };
        let answer = world.as_ref().map(|world| solve(world, request, &resources.limits));
        let outcome = answer.as_ref().map(|answer| &answer.outcome);
        let stats = answer.as_ref().map(|answer| &answer.stats).filter(|_| args.stats);
        let route = outcome.and_then(Outcome::route).filter(|_| args.notation == Notation::Lurd);
        let spelt = world.as_ref().zip(route).map(|(world, route)| spell(world, route));
        let letters = spelt.as_ref().and_then(|spelt| spelt.as_deref().ok());
        let report = match world.as_ref().zip(outcome) {
            _ if args.output.json => {
                json::line(&json::solution(&checked.name, (outcome, letters), stats))
            }
            Some((world, outcome)) => {
                let stats = stats
                    .map_or(String::new(), |stats| format!("\n{}", answer::stats(stats, style)));
                (answer::outcome(world, (outcome, letters), &loaded.sources, style) + &stats)
                    .into_bytes()
            }
            None => {
                answer::heading(&checked.name, &answer::summary(None, style), style).into_bytes()
            }
        };
        (answer, spelt.and_then(Result::err), report)
    };
    resources.each(&loaded.levels, console, work, |console, _, (answer, warning, report)| {
        warning.iter().try_for_each(|warning| console.report(warning, &loaded.sources))?;
        answer.iter().try_for_each(|answer| console.note(&answer.outcome, &loaded.sources))?;
        console.section(report)
    })
}
