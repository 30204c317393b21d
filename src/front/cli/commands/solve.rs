//! `maze solve`.

use std::sync::Arc;

use crate::base::limits::Limits;
use crate::front::cli::args::{Notation, Solve};
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{Selected, load_levels};
use crate::front::cli::resources::Resources;
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::{answer, json};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tools::notation::spell;

pub fn run(args: &Solve, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let resources = &Resources::new(&args.budget);
    let loaded = load_levels(&args.file, &args.selection, Detail::Running, (resources, console))?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let &Solve { notation, stats: has_stats, .. } = args;
    let is_json = console.is_json;
    let style = console.style;
    let work = move |loaded: &Selected, _, world: &World, limits: &Limits| {
        let request = Request { explanation: !is_json, ..Request::ROUTE };
        let Answer { outcome, stats } = solve(world, request, limits);
        let route = outcome.route().filter(|_| notation == Notation::Lurd);
        let spelt = route.map(|route| spell(world, route));
        let letters = spelt.as_ref().and_then(|spelt| spelt.as_deref().ok());
        let slowness = answer::slowness(&outcome, &stats);
        let stats = has_stats.then_some(&stats);
        let report = if is_json {
            json::line(&json::solution(&world.level.name, Some(&outcome), letters, stats))
        } else {
            let stats =
                stats.map_or(String::new(), |stats| format!("\n{}", answer::stats(stats, style)));
            (answer::outcome(world, &outcome, letters, &loaded.sources, style) + &slowness + &stats)
                .into_bytes()
        };
        (outcome, spelt.and_then(Result::err), report)
    };
    loaded.each_level((resources, console), work, |console, checked, result| match result {
        Ok((outcome, warning, report)) => {
            warning
                .iter()
                .try_for_each(|warning| console.report(warning, &loaded.sources))?;
            console.note(&outcome, &loaded.sources)?;
            console.section(report)
        }
        Err(stopped) if is_json => {
            let outcome = stopped.map(Outcome::Stopped);
            console.record(json::solution(&checked.name, outcome.as_ref(), None, None))
        }
        Err(stopped) => console.section(answer::brief(&checked.name, stopped, style)),
    })
}
