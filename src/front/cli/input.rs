//! From a path and options to checked levels, and a job for each.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::args::LevelArgs;
use super::console::{Abort, Console, Done};
use super::jobs::{AbandonedJob, JobRunner};
use super::origin::{LevelOrigin, RulesOrigin, is_boards_alone};
use super::reading::{NotRead, ReadResult, Unreadable, name_of, read, run_reading_job};
use super::selection::chosen_levels;
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span, grouped};
use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::front::disk::Disk;
use crate::language::check::{CheckedLevel, Detail, Program};
use crate::language::eval::World;
use crate::present::render::clean;
use crate::tools::import::BundledFiles;
use crate::tools::load::{Input, Loaded, Overrides, load_with};

/// How to give a board to a command that takes no file of boards.
const WRITE_A_LEVEL: &str = "put a board in a `level`, after a line such as `use \"sokoban.maze\"`";

/// A checked file whose diagnostics have been reported, cut down to the levels that were asked for.
pub struct LoadedFile {
    pub sources: Sources,
    pub root: FileId,
    /// Its own path, and those of the files that it uses. A bundled example has none.
    pub paths: Vec<PathBuf>,
    /// The file of boards that the levels come from, if the root has only their rules.
    pub boards: Option<PathBuf>,
    pub program: Program,
    pub title: Option<String>,
    pub levels: Vec<CheckedLevel>,
    /// How many errors and warnings were reported.
    pub errors: usize,
    pub warnings: usize,
}

/// What the job that reads a file gives.
struct ReadFile {
    loaded: Loaded,
    paths: Vec<PathBuf>,
    boards: Option<PathBuf>,
}

/// Reads and checks a file, and reports what is wrong with the selected levels.
pub fn load(
    path: &Path,
    selection: &LevelArgs,
    detail: Detail,
    runner: &JobRunner,
    console: &mut Console,
) -> ReadResult<LoadedFile> {
    let origin = LevelOrigin::of(path, selection)?;
    // Nobody named this file, so it must not take an example's place in silence.
    if let RulesOrigin::File(rules) = &origin.rules
        && rules != selection.rules.as_deref().unwrap_or(path)
    {
        let rules = name_of(rules);
        let rules = clean(&rules);
        console.remark(&format!("note: the rules are those of `{rules}` in this folder\n"))?;
    }
    let options = selection.clone();
    let job = move |_: &Path, limits: &Limits| read_file(origin, &options, detail, limits);
    let file = match run_reading_job(path, runner, console, job)? {
        Ok(file) => file,
        Err(not_read) => return Ok(Err(not_read)),
    };
    if file.boards.is_none() && is_boards_alone(path, &file.loaded) {
        let name = name_of(path);
        let message = format!("`{name}` is not in the maze language, and no rules are given");
        let help = if selection.lacks_board_options {
            WRITE_A_LEVEL
        } else {
            "if it holds boards, add `--rules NAME`, with a .maze file or a bundled example \
             such as `sokoban`; `maze example` lists them"
        };
        console.report_file(Code::UnreadableFile, &name, &message, help)?;
        return Ok(Err(NotRead::Failed));
    }
    select(file, &selection.level, console)
}

fn read_file(
    origin: LevelOrigin,
    options: &LevelArgs,
    detail: Detail,
    limits: &Limits,
) -> Result<ReadFile, Unreadable> {
    let LevelOrigin { rules, boards } = origin;
    let input = match &rules {
        RulesOrigin::File(path) => read(path, limits)?,
        RulesOrigin::Example(example) => Input::new(example.source_name(), example.text),
    };
    let grids = boards.as_ref().map(|path| read(path, limits)).transpose()?;
    // The time limit is for each level, so each is checked on a clock of its own.
    let status = &limits.status;
    let mut spent = Duration::ZERO;
    let mut count = 0;
    let mut after_level = || {
        spent += status.elapsed();
        count += 1;
        status.set_elapsed(Duration::ZERO);
    };
    let overrides = Overrides {
        settings: &options.set,
        grids,
        width: options.width,
        after_level: Some(&mut after_level),
    };
    let (loaded, paths) = match &rules {
        RulesOrigin::File(path) => {
            let mut disk = Disk::new(path);
            (load_with(input, overrides, &mut disk, detail), disk.paths)
        }
        RulesOrigin::Example(_) => {
            (load_with(input, overrides, &mut BundledFiles, detail), Vec::new())
        }
    };
    // What is left on the clock becomes each level's head start.
    status.set_elapsed(spent / count.max(1));
    Ok(ReadFile { loaded, paths, boards })
}

/// Keeps only the levels that are `wanted`, if any are, and reports the diagnostics that bear on them.
fn select(file: ReadFile, wanted: &[String], console: &mut Console) -> ReadResult<LoadedFile> {
    let ReadFile { loaded, paths, boards } = file;
    let Loaded { sources, root, program, checked } = loaded;
    let Some(program) = program else {
        console.report_all(&checked.diagnostics, &sources)?;
        return Ok(Err(NotRead::Failed));
    };
    let mut levels = checked.levels;
    let mut diagnostics = checked.diagnostics;
    if !wanted.is_empty() {
        let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
        match chosen_levels(&names, wanted) {
            Ok(indexes) => {
                let mut all: Vec<_> = levels.into_iter().map(Some).collect();
                levels = indexes.into_iter().filter_map(|index| all[index].take()).collect();
                diagnostics.retain(|found| concerns(found, &levels, &program));
            }
            // An error may be why a level is missing, so that is reported instead.
            Err(_) if diagnostics.iter().any(Diagnostic::is_error) => levels.clear(),
            Err(message) => return Err(Abort::Usage(message)),
        }
    }
    console.report_all(&diagnostics, &sources)?;
    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    console.has_failed |= levels.iter().any(|level| level.level.is_none());
    let title = checked.title;
    let warnings = diagnostics.len() - errors;
    Ok(Ok(LoadedFile { sources, root, paths, boards, program, title, levels, errors, warnings }))
}

/// Like `load`, for a command that needs at least one level. `None` once the reason is reported.
pub fn load_levels(
    path: &Path,
    selection: &LevelArgs,
    detail: Detail,
    runner: &JobRunner,
    console: &mut Console,
) -> Result<Option<LoadedFile>, Abort> {
    let Ok(loaded) = load(path, selection, detail, runner, console)? else { return Ok(None) };
    if loaded.levels.is_empty() && loaded.errors == 0 {
        let remedy = if selection.lacks_board_options {
            "add a `grid`"
        } else {
            "add a `grid`, or give boards for these rules with `--grids FILE`"
        };
        let help = format!("{remedy}; a puzzle with no board needs `board none` and a `goal`");
        let start = Span::new(loaded.root, 0..0);
        let error = Diagnostic::error(Code::MissingGrid, start, "this file has no level");
        console.report(&error.help(help), &loaded.sources)?;
    }
    Ok((!loaded.levels.is_empty()).then_some(loaded))
}

/// Like `load_levels`, for `generate`, which rewrites the text of one level.
pub fn load_to_vary(
    path: &Path,
    level: Option<&str>,
    runner: &JobRunner,
    console: &mut Console,
) -> Result<Option<LoadedFile>, Abort> {
    let level = Vec::from_iter(level.map(String::from));
    let selection = LevelArgs { level, lacks_board_options: true, ..LevelArgs::default() };
    if LevelOrigin::of(path, &selection)?.boards.is_some() {
        return Err(Abort::Usage(format!("`generate` needs a .maze file; {WRITE_A_LEVEL}")));
    }
    let loaded = load_levels(path, &selection, Detail::Editing, runner, console)?;
    if let Some(loaded) = &loaded {
        loaded.require_one_level(&selection, "generate")?;
    }
    Ok(loaded)
}

impl LoadedFile {
    /// Refuses a `--level` that chose several, for a command that works on one.
    pub fn require_one_level(&self, selection: &LevelArgs, command: &str) -> Done {
        if selection.level.is_empty() || self.levels.len() <= 1 {
            return Ok(());
        }
        let count = grouped(self.levels.len());
        Err(Abort::Usage(format!("`{command}` takes one level, but `--level` names {count}")))
    }

    /// Runs `work` as a job for each level, with the level's index. In place of a result, `take` may
    /// be told why a job was abandoned, or nothing for a level that has errors.
    pub fn each_level<R: Send + 'static>(
        self: &Arc<Self>,
        runner: &JobRunner,
        console: &mut Console,
        work: impl Fn(&Self, usize, &World, &Limits) -> R + Send + Sync + 'static,
        mut take: impl FnMut(&mut Console, &CheckedLevel, Result<R, Option<AbandonedJob>>) -> Done,
    ) -> Done {
        let loaded = self.clone();
        let job = move |number: usize, limits: &Limits| {
            let world = compact_world(loaded.levels[number].level.as_ref()?);
            Some(work(&loaded, number, &world, limits))
        };
        runner.run_all(self.levels.len(), console, job, |console, number, result| {
            console.met_limit |= result.is_err();
            let result = match result {
                Ok(Some(done)) => Ok(done),
                Ok(None) => Err(None),
                Err(abandoned) => Err(Some(abandoned)),
            };
            take(console, &self.levels[number], result)
        })
    }
}

/// Whether a diagnostic bears on one of these levels. One that lies within some other does not.
fn concerns(found: &Diagnostic, levels: &[CheckedLevel], program: &Program) -> bool {
    // Any error might be what spoils a level.
    if found.is_error() && levels.iter().any(|level| level.level.is_none()) {
        return true;
    }
    let spans = || found.related.iter().chain([&found.label]).map(|label| label.span);
    let is_in_these = spans().any(|span| levels.iter().any(|level| level.span.contains(span)));
    let is_in_some_level = spans().any(|span| program.is_in_some_level(span));
    is_in_these || !is_in_some_level
}
