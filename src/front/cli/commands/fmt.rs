//! `maze fmt`.

use std::path::Path;

use crate::base::diagnostic::{Code, Diagnostic, Sources};
use crate::front::cli::args::FmtArgs;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::files;
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{is_stdin, maze_files, name_of, read, run_reading_job};
use crate::language::syntax::{SavedAs, decode, format};
use crate::present::render::{clean, json};
use crate::tools::load::Input;

/// A file after formatting.
struct FormattedFile {
    text: String,
    /// The text with the encoding and the line ends that the file has.
    bytes: Vec<u8>,
    is_changed: bool,
}

pub fn run(args: &FmtArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = maze_files(&args.paths, console)?;
    let runner = JobRunner::for_reading(&args.limits);
    for path in &files {
        if runner.ended().is_some() {
            console.met_limit = true;
            break;
        }
        format_file(path, args.check, &runner, console)?;
    }
    Ok(())
}

fn format_file(path: &Path, only_checks: bool, runner: &JobRunner, console: &mut Console) -> Done {
    let job = run_reading_job(path, runner, console, |path, limits| {
        let mut sources = Sources::default();
        let formatted = format_input(read(path, limits)?, &mut sources);
        Ok((formatted, sources))
    });
    let Ok((formatted, sources)) = job? else { return Ok(()) };
    let FormattedFile { text, bytes, is_changed } = match formatted {
        Ok(formatted) => formatted,
        Err(errors) => return console.report_all(&errors, &sources),
    };
    let name = name_of(path);
    let record = json::FormatRecord { file: &name, changed: is_changed, text: None };
    if only_checks {
        console.has_failed |= is_changed;
    } else if is_stdin(path) {
        return if console.is_json {
            console.record(json::FormatRecord { text: Some(&text), ..record })
        } else {
            console.print(bytes)
        };
    } else if is_changed && let Err(error) = files::replace(path, &bytes) {
        let message = format!("cannot write `{name}`: {}", files::cause(&error));
        let help = "the file is as it was; check its permissions and its folder's";
        return console.report_file(Code::UnreadableFile, &name, &message, help);
    }
    if console.is_json {
        console.record(record)?;
    } else if is_changed {
        let verb = if only_checks { "would format" } else { "formatted" };
        console.print(format!("{verb} {}\n", clean(&name)))?;
    }
    Ok(())
}

fn format_input(input: Input, sources: &mut Sources) -> Result<FormattedFile, Vec<Diagnostic>> {
    let Input { name, bytes: old } = input;
    let file = decode(sources, name, old.clone()).map_err(|error| vec![error])?;
    let text = format(sources, file)?;
    let bytes = SavedAs::detect(&old).encode(&text);
    Ok(FormattedFile { is_changed: bytes != old, text, bytes })
}
