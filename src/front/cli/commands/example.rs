//! `maze example`.

use crate::base::diagnostic::closest;
use crate::front::cli::args::Output;
use crate::front::cli::console::{Abort, Console, Done};
use crate::present::render::json;
use crate::tools::import::{EXAMPLES, Example, example};

pub fn run(name: Option<&str>, output: Output, console: &mut Console) -> Done {
    let Some(name) = name else {
        return if output.json {
            EXAMPLES
                .iter()
                .try_for_each(|example| console.record(record(example, None)))
        } else {
            console.print(listing())
        };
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

fn record<'e>(
    &Example { name, family, shows, .. }: &'e Example,
    text: Option<&'e str>,
) -> json::ExampleRecord<'e> {
    json::ExampleRecord { name, family, shows, text }
}

fn listing() -> String {
    let family = |examples: &[Example]| {
        let lines = examples
            .iter()
            .map(|example| format!("  {:16}{}\n", example.name, example.shows));
        format!("{}\n{}", examples[0].family, lines.collect::<String>())
    };
    let families: Vec<String> =
        EXAMPLES.chunk_by(|a, b| a.family == b.family).map(family).collect();
    families.join("\n")
}
