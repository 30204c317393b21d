//! Reads the files that a command names, as a job, and says why if it cannot.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::{Abort, Console, Done};
use super::files::find_mazes;
use super::jobs::JobRunner;
use crate::base::diagnostic::Code;
use crate::base::limits::Limits;
use crate::front::disk;
use crate::tools::import::example;
use crate::tools::load::Input;

/// Standard input has no size to ask for, so its buffer starts with this much room.
const EXPECTED_STDIN_BYTES: u64 = 1 << 20;

/// A file that could not be read, which has yet to be reported.
pub struct Unreadable {
    path: PathBuf,
    error: io::Error,
}

/// Why a job that reads gave nothing. It has been reported.
pub enum NotRead {
    Failed,
    Stopped,
}

/// After the inner error a command may go on to its next file. The outer one ends it.
pub type ReadResult<T> = Result<Result<T, NotRead>, Abort>;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy().into_owned() }
}

/// Waiting for the bytes takes none of the job's time, since someone may still be typing them.
pub fn read(path: &Path, limits: &Limits) -> Result<Input, Unreadable> {
    let elapsed = limits.status.elapsed();
    limits.status.pause_clock();
    let bytes = if is_stdin(path) {
        disk::read_all(io::stdin().lock(), EXPECTED_STDIN_BYTES)
    } else {
        disk::read(path)
    };
    limits.status.set_elapsed(elapsed);
    match bytes {
        Ok(bytes) => Ok(Input::new(name_of(path), bytes)),
        Err(error) => Err(Unreadable { path: path.into(), error }),
    }
}

/// Runs a job that reads `path`, and perhaps more. Its time counts for the jobs that follow.
pub fn run_reading_job<T: Send + 'static>(
    path: &Path,
    runner: &JobRunner,
    console: &mut Console,
    work: impl FnOnce(&Path, &Limits) -> Result<T, Unreadable> + Send + 'static,
) -> ReadResult<T> {
    let owned_path = path.to_owned();
    runner.head_start.set(Duration::ZERO);
    let timed_work = move |limits: &Limits| {
        let done = work(&owned_path, limits)?;
        Ok::<_, Unreadable>((done, limits.status.elapsed()))
    };
    match runner.run_one(console, timed_work) {
        Ok(Ok((done, elapsed))) => {
            runner.head_start.set(elapsed);
            Ok(Ok(done))
        }
        Ok(Err(unreadable)) => {
            unreadable.report(console)?;
            Ok(Err(NotRead::Failed))
        }
        Err(stopped) => {
            console.report_stop(&name_of(path), stopped.limit)?;
            Ok(Err(NotRead::Stopped))
        }
    }
}

impl Unreadable {
    fn report(self, console: &mut Console) -> Done {
        let Self { path, error } = self;
        let name = name_of(&path);
        let message = format!("cannot read `{name}`: {}", disk::cause(&error));
        if error.kind() == io::ErrorKind::FileTooLarge {
            let help = "split it into several files";
            return console.report_file(Code::TooLarge, &name, &message, help);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let help = if path.is_dir() {
            "name one file in it".into()
        } else if !path.exists() && example(&stem).is_some() {
            format!("for the bundled example, run `maze example {stem} > {stem}.maze`")
        } else {
            "check the path".into()
        };
        console.report_file(Code::UnreadableFile, &name, &message, &help)
    }
}

/// Files as they are given, and for a folder the `.maze` files in it.
pub fn maze_files(paths: &[PathBuf], console: &mut Console) -> Result<Vec<PathBuf>, Abort> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let count_before = files.len();
        let name = name_of(path);
        let problem = match find_mazes(path, &mut files) {
            Ok(()) if files.len() > count_before => continue,
            Ok(()) => format!("there is no .maze file in `{name}`"),
            Err(error) => format!("cannot read `{name}`: {}", disk::cause(&error)),
        };
        console.report_file(Code::UnreadableFile, &name, &problem, "check the path")?;
    }
    Ok(files)
}
