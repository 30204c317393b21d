//! From a path and options to checked levels, and a job for each.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::args::LevelArgs;
use super::console::{Abort, Console, Done};
use super::jobs::{AbandonedJob, JobRunner};
use super::reading::{NotRead, ReadResult, is_stdin, read, run_reading_job};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span, closest, counted};
use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::front::disk::Disk;
use crate::language::check::{CheckedLevel, Detail, Program};
use crate::language::eval::World;
use crate::language::syntax::composed;
use crate::tools::load::{Loaded, Overrides, load_with};

/// When a level is not found, the message names those that there are, up to this many.
const MOST_LEVELS_NAMED: usize = 6;

/// A checked file whose diagnostics have been reported, cut down to the levels that were asked for.
pub struct LoadedFile {
    pub sources: Sources,
    pub root: FileId,
    /// Its own path, and those of the files that it uses.
    pub paths: Vec<PathBuf>,
    pub program: Program,
    pub title: Option<String>,
    pub levels: Vec<CheckedLevel>,
    /// How many errors and warnings were reported.
    pub errors: usize,
    pub warnings: usize,
}

/// Reads and checks a file, and reports what is wrong with the selected levels.
pub fn load(
    path: &Path,
    selection: &LevelArgs,
    detail: Detail,
    runner: &JobRunner,
    console: &mut Console,
) -> ReadResult<LoadedFile> {
    if is_stdin(path) && selection.grids.as_deref().is_some_and(is_stdin) {
        return Err(Abort::Usage(
            "the rules and `--grids` cannot both come from standard input".into(),
        ));
    }
    let LevelArgs { grids, width, set, .. } = selection.clone();
    let loaded = run_reading_job(path, runner, console, move |path, limits| {
        let input = read(path, limits)?;
        let status = &limits.status;
        let grids = grids.map(|path| read(&path, limits)).transpose()?;
        // The time limit is for each level, so each is checked on a clock of its own.
        let mut spent = Duration::ZERO;
        let mut count = 0;
        let mut after_level = || {
            spent += status.elapsed();
            count += 1;
            status.set_elapsed(Duration::ZERO);
        };
        let overrides =
            Overrides { settings: &set, grids, width, after_level: Some(&mut after_level) };
        let mut disk = Disk::new(path);
        let loaded = load_with(input, overrides, &mut disk, detail);
        // What is left on the clock becomes each level's head start.
        status.set_elapsed(spent / count.max(1));
        Ok((loaded, disk.paths))
    });
    match loaded? {
        Ok((loaded, paths)) => select(loaded, paths, selection.level.as_deref(), console),
        Err(not_read) => Ok(Err(not_read)),
    }
}

/// Keeps only the level that is `wanted`, if one is, and reports the diagnostics that bear on it.
fn select(
    loaded: Loaded,
    paths: Vec<PathBuf>,
    wanted: Option<&str>,
    console: &mut Console,
) -> ReadResult<LoadedFile> {
    let Loaded { sources, root, program, checked } = loaded;
    let Some(program) = program else {
        console.report_all(&checked.diagnostics, &sources)?;
        return Ok(Err(NotRead::Failed));
    };
    let mut levels = checked.levels;
    let mut diagnostics = checked.diagnostics;
    match wanted.map(|wanted| find_level(&levels, wanted)) {
        Some(Ok(index)) => {
            levels = vec![levels.swap_remove(index)];
            diagnostics.retain(|found| concerns(found, &levels[0], &program));
        }
        Some(Err(message)) if !diagnostics.iter().any(Diagnostic::is_error) => {
            return Err(Abort::Usage(message));
        }
        // An error may be why the level is missing, so that is reported instead.
        Some(Err(_)) => levels.clear(),
        None => {}
    }
    console.report_all(&diagnostics, &sources)?;
    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    console.has_failed |= levels.iter().any(|level| level.level.is_none());
    let title = checked.title;
    let warnings = diagnostics.len() - errors;
    Ok(Ok(LoadedFile { sources, root, paths, program, title, levels, errors, warnings }))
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
        let help = "add a `grid`, or give boards for these rules with `--grids FILE`; \
                    a puzzle with no board needs `board none` and a `goal`";
        let start = Span::new(loaded.root, 0..0);
        let error = Diagnostic::error(Code::MissingGrid, start, "this file has no level");
        console.report(&error.help(help), &loaded.sources)?;
    }
    Ok((!loaded.levels.is_empty()).then_some(loaded))
}

impl LoadedFile {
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

/// Whether a diagnostic bears on a level. One that lies within some other level does not.
fn concerns(found: &Diagnostic, level: &CheckedLevel, program: &Program) -> bool {
    // Any error might be what spoils the level.
    if level.level.is_none() && found.is_error() {
        return true;
    }
    let spans = || found.related.iter().chain([&found.label]).map(|label| label.span);
    let is_in_this_level = spans().any(|span| level.span.contains(span));
    let is_in_some_level = spans().any(|span| program.is_in_some_level(span));
    is_in_this_level || !is_in_some_level
}

/// The index of the level that `--level` means, or the message if there is none.
fn find_level(levels: &[CheckedLevel], wanted: &str) -> Result<usize, String> {
    let wanted = composed(wanted);
    let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
    if let Some(index) = names.iter().position(|&name| name == wanted) {
        return Ok(index);
    }
    if let Ok(number) = wanted.parse::<usize>()
        && (1..=levels.len()).contains(&number)
    {
        return Ok(number - 1);
    }
    let hint = match closest(&wanted, names.iter().copied()) {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None if (1..=MOST_LEVELS_NAMED).contains(&levels.len()) => {
            format!("the file has \"{}\"", names.join("\", \""))
        }
        None => format!("the file has {}", counted(levels.len(), "level")),
    };
    Err(format!("there is no level \"{wanted}\"; {hint}"))
}
