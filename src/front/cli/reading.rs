//! Reads the files that a command names, as a job, and says why if it cannot.

use std::io;
use std::path::{Path, PathBuf};

use super::console::{Abort, Console, Done};
use super::files::find_mazes;
use super::resources::Resources;
use crate::base::diagnostic::Code;
use crate::base::limits::Limits;
use crate::front::disk;
use crate::tools::import::example;
use crate::tools::load::Input;

pub struct Unreadable(PathBuf, io::Error);

/// Why a job gave nothing. It has been reported.
#[derive(PartialEq, Eq)]
pub enum Unread {
    Failed,
    Stopped,
}

pub type Reading<T> = Result<Result<T, Unread>, Abort>;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy().into_owned() }
}

/// Waiting for the bytes takes none of the job's time, since someone may still be typing them.
pub fn read(path: &Path, limits: &Limits) -> Result<Input, Unreadable> {
    let elapsed = limits.status.elapsed();
    limits.status.pause_clock();
    let bytes =
        if is_stdin(path) { disk::read_all(io::stdin().lock(), 1 << 20) } else { disk::read(path) };
    limits.status.set_elapsed(elapsed);
    bytes
        .map(|bytes| Input::new(name_of(path), bytes))
        .map_err(|error| Unreadable(path.into(), error))
}

/// Runs a job that reads `path`, and perhaps more. Its time counts for the jobs that follow.
pub fn study<T: Send + 'static>(
    path: &Path,
    (resources, console): (&Resources, &mut Console),
    work: impl FnOnce(&Path, &Limits) -> Result<T, Unreadable> + Send + 'static,
) -> Reading<T> {
    let own = path.to_owned();
    resources.head_start.take();
    match resources.one(console, move |limits| (work(&own, limits), limits.status.elapsed())) {
        Ok((Ok(studied), elapsed)) => {
            resources.head_start.set(elapsed);
            Ok(Ok(studied))
        }
        Ok((Err(unreadable), _)) => unreadable.report(console).map(|()| Err(Unread::Failed)),
        Err(stopped) => console
            .report_stop(&name_of(path), stopped.limit)
            .map(|()| Err(Unread::Stopped)),
    }
}

impl Unreadable {
    fn report(self, console: &mut Console) -> Done {
        let Self(path, error) = self;
        let name = name_of(&path);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_too_large = error.kind() == io::ErrorKind::FileTooLarge;
        let help = match example(&stem) {
            _ if is_too_large => "split it into several files".into(),
            _ if path.is_dir() => "name one file in it".into(),
            Some(_) if !path.exists() => {
                format!("for the bundled example, run `maze example {stem} > {stem}.maze`")
            }
            _ => "check the path".into(),
        };
        let code = if is_too_large { Code::TooLarge } else { Code::UnreadableFile };
        console.report_file(
            code,
            &name,
            &format!("cannot read `{name}`: {}", disk::cause(&error)),
            &help,
        )
    }
}

/// Files as they are given, and for a folder the `.maze` files in it.
pub fn expand(paths: &[PathBuf], console: &mut Console) -> Result<Vec<PathBuf>, Abort> {
    let mut files = Vec::new();
    for path in paths {
        let known = files.len();
        let name = name_of(path);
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
