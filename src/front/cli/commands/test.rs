//! `maze test`.

use std::sync::Arc;

use crate::base::diagnostic::{Sources, counted};
use crate::base::limits::Limits;
use crate::front::cli::args::TestArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::{LoadedFile, load};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{NotRead, maze_files, name_of};
use crate::language::check::{CheckedLevel, Detail};
use crate::language::eval::World;
use crate::present::render::{Ink, Style, answer, clean, json};
use crate::solve::{Answer, Outcome, Request, Stats, solve};
use crate::tools::expectations::unmet_expectations;

/// How many levels, and files that could not be read, came to each end.
#[derive(Default)]
struct TestCounts {
    passed: usize,
    failed: usize,
    stopped: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TestResult {
    Passed,
    Failed,
    /// A limit stopped the search.
    Stopped,
}

/// A level, and what its search found.
struct TestedLevel<'a> {
    file: &'a str,
    sources: &'a Sources,
    checked: &'a CheckedLevel,
    /// There is none if the level has errors.
    answer: Option<Answer>,
    has_stats: bool,
}

pub fn run(args: &TestArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = maze_files(&args.paths, console)?;
    let runner = &JobRunner::for_search(&args.search);
    // A folder that gave no files has been reported already.
    let mut counts = TestCounts { failed: usize::from(console.has_failed), ..Default::default() };
    for path in &files {
        if runner.ended().is_some() {
            console.met_limit = true;
            break;
        }
        let loaded = match load(path, &args.levels, Detail::Running, runner, console)? {
            Ok(loaded) => Arc::new(loaded),
            Err(NotRead::Failed) => {
                counts.failed += 1;
                continue;
            }
            Err(NotRead::Stopped) => {
                counts.stopped += 1;
                continue;
            }
        };
        // An error that spoils no level would otherwise not be counted.
        if loaded.errors > 0 && loaded.levels.iter().all(|checked| checked.level.is_some()) {
            counts.failed += 1;
        }
        let work = |_: &LoadedFile, _, world: &World, limits: &Limits| {
            let count = world.level.expected.solutions.is_some();
            solve(world, Request { count, ..Request::ROUTE }, limits)
        };
        let file = &name_of(path);
        let sources = &loaded.sources;
        loaded.each_level(runner, console, work, |console, checked, result| {
            let answer = match result {
                Ok(answer) => Some(answer),
                Err(abandoned) => abandoned.map(|job| Answer::from(job.stopped)),
            };
            let tested = TestedLevel { file, sources, checked, answer, has_stats: args.stats };
            match tested.report(console)? {
                TestResult::Passed => counts.passed += 1,
                TestResult::Failed => counts.failed += 1,
                TestResult::Stopped => counts.stopped += 1,
            }
            Ok(())
        })?;
    }
    if console.is_json {
        return Ok(());
    }
    let TestCounts { passed, failed, stopped } = counts;
    let mut summary = format!("{passed} passed, {failed} failed");
    if stopped > 0 {
        summary += &format!(", {stopped} stopped by a limit");
    }
    console.print(format!("\n{}: {summary}\n", counted(files.len(), "file")))
}

impl TestedLevel<'_> {
    fn outcome(&self) -> Option<&Outcome> {
        self.answer.as_ref().map(|answer| &answer.outcome)
    }

    /// What the search did, if that is to be shown.
    fn stats(&self) -> Option<&Stats> {
        match &self.answer {
            Some(answer) if self.has_stats => Some(&answer.stats),
            _ => None,
        }
    }

    /// Holds the answer against the `expect` lines, and prints how it did.
    fn report(&self, console: &mut Console) -> Result<TestResult, Abort> {
        let outcome = self.outcome();
        let mut unmet = Vec::new();
        if let Some(outcome) = outcome {
            console.note(outcome, self.sources)?;
            if let Some(level) = &self.checked.level {
                unmet = unmet_expectations(level, outcome);
            }
        }
        console.report_all(&unmet, self.sources)?;
        let result = match outcome {
            Some(Outcome::Stopped(_)) => TestResult::Stopped,
            Some(Outcome::Solved(_) | Outcome::Unsolvable(_)) if unmet.is_empty() => {
                TestResult::Passed
            }
            _ => TestResult::Failed,
        };
        if console.is_json {
            let name = &self.checked.name;
            let has_passed = result == TestResult::Passed;
            console.record(json::test(self.file, name, outcome, has_passed, self.stats()))?;
        } else {
            console.print(self.text(result, console.style))?;
        }
        Ok(result)
    }

    /// A line with the result, and any notes indented below it.
    fn text(&self, result: TestResult, style: Style) -> String {
        let mark = match result {
            TestResult::Passed => style.paint(Ink::Good, "ok   "),
            TestResult::Failed => style.paint(Ink::Bad, "FAIL "),
            TestResult::Stopped => style.paint(Ink::Notice, "limit"),
        };
        let plain = Style::default();
        let summary = answer::summary(self.outcome(), plain);
        let heading = answer::heading(&self.checked.name, &summary, plain);
        let mut notes = String::new();
        if let Some(answer) = &self.answer {
            notes += &answer::slowness(&answer.outcome, &answer.stats);
        }
        if let Some(stats) = self.stats() {
            notes += &answer::stats(stats, style);
        }
        let notes: String = notes.lines().map(|line| format!("    {line}\n")).collect();
        format!("{mark} {}, {heading}{notes}", clean(self.file))
    }
}
