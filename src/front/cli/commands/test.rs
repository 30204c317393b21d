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
use crate::solve::{Answer, Outcome, Stats};
use crate::tools::expectations::{TestReport, test_level};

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

/// A level, and what came of its `expect` lines.
struct TestedLevel<'a> {
    file: &'a str,
    sources: &'a Sources,
    checked: &'a CheckedLevel,
    /// There is none if the level has errors.
    report: Option<TestReport>,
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
        let work = |loaded: &LoadedFile, _, world: &World, limits: &Limits| {
            test_level(world, &loaded.sources, limits)
        };
        let file = &name_of(path);
        let sources = &loaded.sources;
        loaded.each_level(runner, console, work, |console, checked, result| {
            let report = match result {
                Ok(report) => Some(report),
                Err(abandoned) => abandoned.map(|job| TestReport::from(job.stopped)),
            };
            let tested = TestedLevel { file, sources, checked, report, has_stats: args.stats };
            match tested.print(console)? {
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
    fn answer(&self) -> Option<&Answer> {
        self.report.as_ref()?.answer.as_ref()
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.answer().map(|answer| &answer.outcome)
    }

    /// Whether all its lines have moves, so that there was no search.
    fn is_only_replayed(&self) -> bool {
        self.report.is_some() && self.answer().is_none()
    }

    /// What the search did, if that is to be shown.
    fn stats(&self) -> Option<&Stats> {
        self.answer().filter(|_| self.has_stats).map(|answer| &answer.stats)
    }

    fn result(&self) -> TestResult {
        let are_lines_met = self.report.as_ref().is_some_and(|report| report.unmet.is_empty());
        match self.outcome() {
            _ if !are_lines_met => TestResult::Failed,
            Some(Outcome::Error(_)) => TestResult::Failed,
            Some(Outcome::Stopped(_)) => TestResult::Stopped,
            Some(Outcome::Solved(_) | Outcome::Found(_) | Outcome::Unsolvable(_)) | None => {
                TestResult::Passed
            }
        }
    }

    /// Reports the lines that do not hold, and prints how the level did.
    fn print(&self, console: &mut Console) -> Result<TestResult, Abort> {
        if let Some(outcome) = self.outcome() {
            console.note(outcome, self.sources)?;
        }
        if let Some(report) = &self.report {
            console.report_all(&report.unmet, self.sources)?;
        }
        let result = self.result();
        let name = &self.checked.name;
        let has_passed = result == TestResult::Passed;
        if !console.is_json {
            console.print(self.text(result, console.style))?;
        } else if self.is_only_replayed() {
            console.record(json::replayed_test(self.file, name, has_passed))?;
        } else {
            console.record(json::test(
                self.file,
                name,
                self.outcome(),
                has_passed,
                self.stats(),
            ))?;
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
        let summary = if self.is_only_replayed() {
            "moves replayed".into()
        } else {
            answer::summary(self.outcome(), plain)
        };
        let heading = answer::heading(&self.checked.name, &summary, plain);
        let mut notes = String::new();
        if let Some(answer) = self.answer() {
            notes += &answer::slowness(&answer.outcome, &answer.stats);
        }
        if let Some(stats) = self.stats() {
            notes += &answer::stats(stats, style);
        }
        let notes: String = notes.lines().map(|line| format!("    {line}\n")).collect();
        format!("{mark} {}, {heading}{notes}", clean(self.file))
    }
}
