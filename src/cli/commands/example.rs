//! `maze example`.

use crate::cli::args::Output;
use crate::cli::console::{Abort, Console, Done};
use crate::diagnostic::closest;
use crate::import::{EXAMPLES, Example, example};
use crate::render::json;

pub fn run(name: Option<&str>, output: Output, console: &mut Console) -> Done {
    let record = |&Example { name, shows, .. }: &Example, text| json::Example { name, shows, text };
    let Some(name) = name else {
        return EXAMPLES.iter().try_for_each(|example| match output.json {
            true => console.record(record(example, None)),
            false => console.print(format!("{:16}{}\n", example.name, example.shows)),
        });
    };
    match example(name.strip_suffix(".maze").unwrap_or(name)) {
        Some(example) if output.json => console.record(record(example, Some(example.text))),
        Some(example) => console.print(example.text),
        None => {
            let meant = closest(name, EXAMPLES.iter().map(|example| example.name));
            let hint = meant.map_or("`maze example` lists them".into(), |meant| {
                format!("did you mean `{meant}`?")
            });
            Err(Abort::Usage(format!("there is no example `{name}`; {hint}")))
        }
    }
}
