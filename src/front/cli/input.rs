//! From a path and options to checked levels, and a job for each.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::args::Selection;
use super::console::{Abort, Console, Done};
use super::reading::{Reading, Unread, is_stdin, read, study};
use super::resources::Resources;
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span, closest, counted};
use crate::base::limits::{Limits, Stopped};
use crate::front::disk::Disk;
use crate::language::check::{CheckedLevel, Detail, Program};
use crate::language::eval::World;
use crate::language::syntax::composed;
use crate::tools::load::{Loaded, Overrides, load_with};

/// A checked file whose diagnostics have been reported, cut down to the levels that were asked for.
pub struct Selected {
    pub sources: Sources,
    pub root: FileId,
    /// Its own, and those of the files that it uses.
    pub paths: Vec<PathBuf>,
    pub program: Program,
    pub title: Option<String>,
    pub levels: Vec<CheckedLevel>,
    pub errors: usize,
    pub warnings: usize,
}

/// Reads and checks a file, and reports what is wrong with the selected levels.
pub fn load(
    path: &Path,
    selection: &Selection,
    detail: Detail,
    (resources, console): (&Resources, &mut Console),
) -> Reading<Selected> {
    if is_stdin(path) && selection.grids.as_deref().is_some_and(is_stdin) {
        return Err(Abort::Usage(
            "the rules and `--grids` cannot both come from standard input".into(),
        ));
    }
    let Selection { grids, width, set, .. } = selection.clone();
    let studied = study(path, (resources, console), move |path, limits| {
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
        status.set_elapsed(spent / count.max(1));
        Ok((loaded, disk.paths))
    });
    match studied? {
        Ok(loaded) => select(loaded, selection.level.as_deref(), console),
        Err(unread) => Ok(Err(unread)),
    }
}

fn select(
    (loaded, paths): (Loaded, Vec<PathBuf>),
    wanted: Option<&str>,
    console: &mut Console,
) -> Reading<Selected> {
    let Loaded { sources, root, program, checked } = loaded;
    let Some(program) = program else {
        return console
            .report_all(&checked.diagnostics, &sources)
            .map(|()| Err(Unread::Failed));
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
        Some(Err(_)) => levels.clear(),
        None => {}
    }
    console.report_all(&diagnostics, &sources)?;
    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    console.has_failed |= levels.iter().any(|level| level.level.is_none());
    let title = checked.title;
    let warnings = diagnostics.len() - errors;
    Ok(Ok(Selected { sources, root, paths, program, title, levels, errors, warnings }))
}

/// Like `load`, for a command that needs at least one level. `None` once the reason is reported.
pub fn load_levels(
    path: &Path,
    selection: &Selection,
    detail: Detail,
    (resources, console): (&Resources, &mut Console),
) -> Result<Option<Selected>, Abort> {
    let Ok(loaded) = load(path, selection, detail, (resources, console))? else { return Ok(None) };
    if loaded.levels.is_empty() && loaded.errors == 0 {
        let help = "add a `grid`, or give boards for these rules with `--grids FILE`; \
                    a puzzle with no board needs `board none` and a `goal`";
        let error = Diagnostic::error(
            Code::MissingGrid,
            Span::new(loaded.root, 0..0),
            "this file has no level",
        );
        console.report(&error.help(help), &loaded.sources)?;
    }
    Ok((!loaded.levels.is_empty()).then_some(loaded))
}

impl Selected {
    /// Runs a job for each level. In place of a result, `take` may be told why a job was
    /// given up, or nothing for a level that has errors.
    pub fn each_level<R: Send + 'static>(
        self: &Arc<Self>,
        (resources, console): (&Resources, &mut Console),
        work: impl Fn(&Self, usize, &World, &Limits) -> R + Send + Sync + 'static,
        mut take: impl FnMut(&mut Console, &CheckedLevel, Result<R, Option<Stopped>>) -> Done,
    ) -> Done {
        let loaded = self.clone();
        let job = move |number: usize, limits: &Limits| {
            let world = World::new(loaded.levels[number].level.as_ref()?);
            Some(work(&loaded, number, &world, limits))
        };
        resources.each(self.levels.len(), console, job, |console, number, result| {
            console.met_limit |= result.is_err();
            let result = result.map_err(Some).and_then(|done| done.ok_or(None));
            take(console, &self.levels[number], result)
        })
    }
}

/// False for what lies within some other level.
fn concerns(found: &Diagnostic, level: &CheckedLevel, program: &Program) -> bool {
    let mut spans = found.related.iter().chain([&found.label]).map(|label| label.span);
    level.level.is_none() && found.is_error()
        || spans.clone().any(|span| level.span.contains(span))
        || !spans.any(|span| program.is_in_some_level(span))
}

fn find_level(levels: &[CheckedLevel], wanted: &str) -> Result<usize, String> {
    let wanted = composed(wanted);
    let by_number = || {
        wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=levels.len()).contains(number))
            .map(|number| number - 1)
    };
    levels
        .iter()
        .position(|level| level.name == wanted)
        .or_else(by_number)
        .ok_or_else(|| {
            let names = || levels.iter().map(|level| level.name.as_str());
            let hint = match closest(&wanted, names()) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None if (1..=6).contains(&levels.len()) => {
                    format!("the file has \"{}\"", names().collect::<Vec<_>>().join("\", \""))
                }
                None => format!("the file has {}", counted(levels.len(), "level")),
            };
            format!("there is no level \"{wanted}\"; {hint}")
        })
}
