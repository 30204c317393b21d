//! `maze test`.

use crate::analysis::unmet_expectations;
use crate::check::{CheckedLevel, Detail};
use crate::cli::args::Test;
use crate::cli::console::{Console, Done};
use crate::cli::input::{expand, load, name_of};
use crate::cli::resources::Resources;
use crate::diagnostic::counted;
use crate::eval::World;
use crate::render::{Ink, answer, clean, json};
use crate::solve::{Answer, Outcome, Request, solve};

pub fn run(args: &Test, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = expand(&args.paths, console)?;
    let (resources, style) = (Resources::new(&args.budget, console), console.style);
    let (mut passed, mut failed, mut stopped) = (0, usize::from(console.has_failed), 0);
    for path in &files {
        if resources.limits.is_interrupted() {
            console.met_limit = true;
            break;
        }
        let Some(loaded) = load(path, &args.selection, Detail::Running, console)? else {
            failed += 1;
            continue;
        };
        failed += usize::from(
            loaded.errors > 0 && loaded.levels.iter().all(|checked| checked.level.is_some()),
        );
        let work = |checked: &CheckedLevel| {
            let level = checked.level.as_ref()?;
            let request = Request { count: level.expected.solutions.is_some(), ..Request::ROUTE };
            Some(solve(&World::new(level), request, &resources.limits))
        };
        resources.each(
            &loaded.levels,
            console,
            work,
            |console, checked, answer: Option<Answer>| {
                let outcome = answer.as_ref().map(|answer| &answer.outcome);
                let stats = answer.as_ref().map(|answer| &answer.stats).filter(|_| args.stats);
                let unmet = checked
                    .level
                    .as_ref()
                    .zip(outcome)
                    .map_or(Vec::new(), |(level, outcome)| unmet_expectations(level, outcome));
                outcome.iter().try_for_each(|outcome| console.note(outcome, &loaded.sources))?;
                console.report_all(&unmet, &loaded.sources)?;
                let (tally, ink, verdict) = match outcome {
                    Some(Outcome::Stopped(_)) => (&mut stopped, Ink::Notice, "limit"),
                    Some(Outcome::Solved(_) | Outcome::Unsolvable(_)) if unmet.is_empty() => {
                        (&mut passed, Ink::Good, "ok")
                    }
                    _ => (&mut failed, Ink::Bad, "FAIL"),
                };
                *tally += 1;
                if console.is_json {
                    let (file, has_passed) = (name_of(path), verdict == "ok");
                    return console.record(json::test(
                        &file,
                        &checked.name,
                        outcome,
                        has_passed,
                        stats,
                    ));
                }
                let heading = answer::heading(
                    &checked.name,
                    &answer::summary(outcome, Default::default()),
                    Default::default(),
                );
                let stats = stats
                    .map_or(String::new(), |stats| format!("    {}", answer::stats(stats, style)));
                console.print(format!(
                    "{} {}, {heading}{stats}",
                    style.paint(ink, format_args!("{verdict:5}")),
                    clean(&name_of(path))
                ))
            },
        )?;
    }
    if console.is_json {
        return Ok(());
    }
    let stopped =
        if stopped > 0 { format!(", {stopped} stopped by a limit") } else { String::new() };
    console.print(format!(
        "\n{}: {passed} passed, {failed} failed{stopped}\n",
        counted(files.len(), "file")
    ))
}
