//! `maze fmt`.

use std::path::Path;

use crate::cli::args::Fmt;
use crate::cli::console::{Console, Done};
use crate::cli::files;
use crate::cli::input::{expand, is_stdin, read};
use crate::diagnostic::{Code, Sources};
use crate::disk;
use crate::load::Input;
use crate::render::{clean, json};
use crate::syntax::{SavedAs, decode, format};

pub fn run(args: &Fmt, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    expand(&args.paths, console)?.iter().try_for_each(|path| format_file(path, args.check, console))
}

fn format_file(path: &Path, only_checks: bool, console: &mut Console) -> Done {
    let Some(Input { name, bytes: old }) = read(path, console)? else { return Ok(()) };
    let mut sources = Sources::default();
    let text = match decode(&mut sources, &name, old.clone())
        .map_err(|error| vec![error])
        .and_then(|file| format(&sources, file))
    {
        Ok(text) => text,
        Err(errors) => return console.report_all(&errors, &sources),
    };
    let new = SavedAs::detect(&old).encode(&text);
    let changed = new != old;
    let record = json::Formatted { file: &name, changed, text: None };
    console.has_failed |= only_checks && changed;
    if is_stdin(path) && !only_checks {
        return if console.is_json {
            console.record(json::Formatted { text: Some(&text), ..record })
        } else {
            console.print(new)
        };
    } else if let Some(Err(error)) = (changed && !only_checks).then(|| files::replace(path, &new)) {
        let message = format!("cannot write `{name}`: {}", disk::cause(&error));
        return console.report_file(
            Code::UnreadableFile,
            &name,
            &message,
            "the file is as it was; check its permissions and its folder's",
        );
    }
    match (console.is_json, changed) {
        (true, _) => console.record(record),
        (_, true) => console.print(format!(
            "{} {}\n",
            if only_checks { "would format" } else { "formatted" },
            clean(&name)
        )),
        _ => Ok(()),
    }
}
