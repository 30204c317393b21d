//! `maze check`.

use crate::base::diagnostic::counted;
use crate::front::cli::args::CheckArgs;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::load;
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{NotRead, maze_files};
use crate::language::check::Detail;

pub fn run(args: &CheckArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = maze_files(&args.paths, console)?;
    let runner = &JobRunner::for_reading(&args.limits);
    let mut checked = 0;
    let mut levels = 0;
    // A folder that gave no files has been reported already.
    let mut errors = usize::from(console.has_failed);
    let mut warnings = 0;
    for file in &files {
        if runner.ended().is_some() {
            console.met_limit = true;
            break;
        }
        match load(file, &args.levels, Detail::Running, runner, console)? {
            Ok(loaded) => {
                levels += loaded.levels.len();
                errors += loaded.errors;
                warnings += loaded.warnings;
            }
            Err(NotRead::Failed) => errors += 1,
            Err(NotRead::Stopped) => continue,
        }
        checked += 1;
    }
    console.has_failed |= args.deny_warnings && warnings > 0;
    if console.is_json {
        return Ok(());
    }
    console.print(format!(
        "checked {} with {}: {}, {}\n",
        counted(checked, "file"),
        counted(levels, "level"),
        counted(errors, "error"),
        counted(warnings, "warning")
    ))
}
