//! `maze fmt`.

use std::path::Path;

use crate::base::diagnostic::{Code, Sources};
use crate::front::cli::args::Fmt;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::files;
use crate::front::cli::reading::{expand, is_stdin, name_of, read, study};
use crate::front::cli::resources::Resources;
use crate::language::syntax::{SavedAs, decode, format};
use crate::present::render::{clean, json};
use crate::tools::load::Input;

pub fn run(args: &Fmt, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = expand(&args.paths, console)?;
    let resources = Resources::for_reading(&args.allowance);
    for path in &files {
        if resources.ended().is_some() {
            console.met_limit = true;
            break;
        }
        format_file(path, args.check, &resources, console)?;
    }
    Ok(())
}

fn format_file(
    path: &Path,
    only_checks: bool,
    resources: &Resources,
    console: &mut Console,
) -> Done {
    let studied = study(path, (resources, console), |path, limits| {
        let Input { name, bytes: old } = read(path, limits)?;
        let mut sources = Sources::default();
        let file = decode(&mut sources, name, old.clone()).map_err(|error| vec![error]);
        let formatted = file.and_then(|file| format(&sources, file)).map(|text| {
            let new = SavedAs::detect(&old).encode(&text);
            (new != old, new, text)
        });
        Ok(formatted.map_err(|errors| (errors, sources)))
    });
    let (name, (changed, new, text)) = match studied? {
        Ok(Ok(formatted)) => (name_of(path), formatted),
        Ok(Err((errors, sources))) => return console.report_all(&errors, &sources),
        Err(_) => return Ok(()),
    };
    let record = json::FormatRecord { file: &name, changed, text: None };
    console.has_failed |= only_checks && changed;
    if is_stdin(path) && !only_checks {
        return if console.is_json {
            console.record(json::FormatRecord { text: Some(&text), ..record })
        } else {
            console.print(new)
        };
    } else if let Some(Err(error)) = (changed && !only_checks).then(|| files::replace(path, &new)) {
        let message = format!("cannot write `{name}`: {}", files::cause(&error));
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
