//! `maze test`.

use std::sync::Arc;

use crate::base::diagnostic::{Sources, counted};
use crate::base::limits::Limits;
use crate::front::cli::args::Test;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{Selected, load};
use crate::front::cli::reading::{Unread, expand, name_of};
use crate::front::cli::resources::Resources;
use crate::language::check::{CheckedLevel, Detail};
use crate::language::eval::World;
use crate::present::render::{Ink, Style, answer, clean, json};
use crate::solve::{Answer, Outcome, Request, solve};
use crate::tools::expectations::unmet_expectations;

/// How many levels, and files that could not be read, came to each end.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    stopped: usize,
}

pub fn run(args: &Test, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = expand(&args.paths, console)?;
    let resources = &Resources::new(&args.budget);
    let mut tally = Tally { failed: usize::from(console.has_failed), ..Tally::default() };
    for path in &files {
        if resources.ended().is_some() {
            console.met_limit = true;
            break;
        }
        let loaded = match load(path, &args.selection, Detail::Running, (resources, console))? {
            Ok(loaded) => Arc::new(loaded),
            Err(unread) => {
                *if unread == Unread::Failed { &mut tally.failed } else { &mut tally.stopped } += 1;
                continue;
            }
        };
        tally.failed += usize::from(
            loaded.errors > 0 && loaded.levels.iter().all(|checked| checked.level.is_some()),
        );
        let work = |_: &Selected, _, world: &World, limits: &Limits| {
            let count = world.level.expected.solutions.is_some();
            solve(world, Request { count, ..Request::ROUTE }, limits)
        };
        loaded.each_level((resources, console), work, |console, checked, result| {
            let answer = result.map_or_else(|stopped| stopped.map(Answer::from), Some);
            tally.add((&name_of(path), &loaded.sources), checked, answer, args.stats, console)
        })?;
    }
    if console.is_json {
        return Ok(());
    }
    let Tally { passed, failed, stopped } = tally;
    let stopped =
        if stopped > 0 { format!(", {stopped} stopped by a limit") } else { String::new() };
    console.print(format!(
        "\n{}: {passed} passed, {failed} failed{stopped}\n",
        counted(files.len(), "file")
    ))
}

impl Tally {
    /// Also prints the verdict on that level.
    fn add(
        &mut self,
        (file, sources): (&str, &Sources),
        checked: &CheckedLevel,
        answer: Option<Answer>,
        has_stats: bool,
        console: &mut Console,
    ) -> Done {
        let outcome = answer.as_ref().map(|answer| &answer.outcome);
        let stats = answer.as_ref().map(|answer| &answer.stats).filter(|_| has_stats);
        let unmet = (checked.level.as_ref().zip(outcome))
            .map_or(Vec::new(), |(level, outcome)| unmet_expectations(level, outcome));
        outcome
            .iter()
            .try_for_each(|outcome| console.note(outcome, sources))?;
        console.report_all(&unmet, sources)?;
        let (count, ink, verdict) = match outcome {
            Some(Outcome::Stopped(_)) => (&mut self.stopped, Ink::Notice, "limit"),
            Some(Outcome::Solved(_) | Outcome::Unsolvable(_)) if unmet.is_empty() => {
                (&mut self.passed, Ink::Good, "ok")
            }
            _ => (&mut self.failed, Ink::Bad, "FAIL"),
        };
        *count += 1;
        if console.is_json {
            return console.record(json::test(
                file,
                &checked.name,
                outcome,
                verdict == "ok",
                stats,
            ));
        }
        let style = console.style;
        let plain = Style::default();
        let heading = answer::heading(&checked.name, &answer::summary(outcome, plain), plain);
        let slowness = answer
            .iter()
            .map(|answer| answer::slowness(&answer.outcome, &answer.stats));
        let notes: String = slowness
            .chain(stats.map(|stats| answer::stats(stats, style)))
            .collect();
        let stats: String = notes.lines().map(|line| format!("    {line}\n")).collect();
        let verdict = style.paint(ink, format_args!("{verdict:5}"));
        console.print(format!("{verdict} {}, {heading}{stats}", clean(file)))
    }
}
