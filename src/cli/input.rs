//! From paths and options to checked levels.

use std::path::{Path, PathBuf};

use super::args::Selection;
use super::console::{Abort, Console};
use super::files::find_mazes;
use crate::check::{CheckedLevel, Detail, Program};
use crate::diagnostic::{Code, Diagnostic, FileId, Sources, Span, closest, counted};
use crate::disk::{self, Disk};
use crate::import::example;
use crate::load::{Input, Loaded, Overrides, load_with};
use crate::syntax::{composed, decode};

/// `None` after an error, which has been reported.
pub type Maybe<T> = Result<Option<T>, Abort>;

/// A checked file whose diagnostics have been reported, cut down to the levels that were asked for.
pub struct Selected {
    pub sources: Sources,
    pub root: FileId,
    pub program: Program,
    pub title: Option<String>,
    pub levels: Vec<CheckedLevel>,
    pub errors: usize,
    pub warnings: usize,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy().into_owned() }
}

pub fn read(path: &Path, console: &mut Console) -> Maybe<Input> {
    let bytes = match is_stdin(path) {
        true => disk::read_all(std::io::stdin().lock(), 1 << 20),
        false => disk::read(path),
    };
    let error = match bytes {
        Ok(bytes) => return Ok(Some(Input::new(name_of(path), bytes))),
        Err(error) => error,
    };
    let (name, stem) = (name_of(path), path.file_stem().unwrap_or_default().to_string_lossy());
    let is_too_large = error.kind() == std::io::ErrorKind::FileTooLarge;
    let help = match example(&stem) {
        _ if is_too_large => "split it into several files".into(),
        _ if path.is_dir() => "name one file in it".into(),
        Some(_) if !path.exists() => {
            format!("for the bundled example, run `maze example {stem} > {stem}.maze`")
        }
        _ => "check the path".into(),
    };
    console.report_file(
        if is_too_large { Code::TooLarge } else { Code::UnreadableFile },
        &name,
        &format!("cannot read `{name}`: {}", disk::cause(&error)),
        &help,
    )?;
    Ok(None)
}

pub fn read_text(path: &Path, sources: &mut Sources, console: &mut Console) -> Maybe<FileId> {
    let Some(Input { name, bytes }) = read(path, console)? else { return Ok(None) };
    match decode(sources, name, bytes) {
        Ok(file) => Ok(Some(file)),
        Err(error) => console.report(&error, sources).map(|()| None),
    }
}

/// Files as they are given, and for a folder the `.maze` files in it.
pub fn expand(paths: &[PathBuf], console: &mut Console) -> Result<Vec<PathBuf>, Abort> {
    let mut files = Vec::new();
    for path in paths {
        let (known, name) = (files.len(), name_of(path));
        let problem = match path.is_dir().then(|| find_mazes(path, &mut files)) {
            Some(Err(error)) => format!("cannot read `{name}`: {}", disk::cause(&error)),
            Some(Ok(())) if files.len() == known => format!("there is no .maze file in `{name}`"),
            Some(Ok(())) => continue,
            None => {
                files.push(path.clone());
                continue;
            }
        };
        console.report_file(Code::UnreadableFile, &name, &problem, "check the path")?;
    }
    Ok(files)
}

/// Reads and checks a file, and reports what is wrong with the selected levels.
pub fn load(
    path: &Path,
    selection: &Selection,
    detail: Detail,
    console: &mut Console,
) -> Maybe<Selected> {
    if is_stdin(path) && selection.grids.as_deref().is_some_and(is_stdin) {
        return Err(Abort::Usage(
            "the rules and `--grids` cannot both come from standard input".into(),
        ));
    }
    let Some(input) = read(path, console)? else { return Ok(None) };
    let mut overrides = Overrides { settings: &selection.set, grids: None, width: selection.width };
    if let Some(path) = &selection.grids {
        let Some(grids) = read(path, console)? else { return Ok(None) };
        overrides.grids = Some(grids);
    }
    let Loaded { sources, root, program, checked } = load_with(input, overrides, &mut Disk, detail);
    let Some(program) = program else {
        return console.report_all(&checked.diagnostics, &sources).map(|()| None);
    };
    let (mut levels, mut diagnostics) = (checked.levels, checked.diagnostics);
    match selection.level.as_ref().map(|wanted| find_level(&levels, wanted)) {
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
    Ok(Some(Selected {
        sources,
        root,
        program,
        title: checked.title,
        levels,
        errors,
        warnings: diagnostics.len() - errors,
    }))
}

/// Like `load`, for a command that needs at least one level.
pub fn load_levels(
    path: &Path,
    selection: &Selection,
    detail: Detail,
    console: &mut Console,
) -> Maybe<Selected> {
    let Some(loaded) = load(path, selection, detail, console)? else { return Ok(None) };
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
    levels.iter().position(|level| level.name == wanted).or_else(by_number).ok_or_else(|| {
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
