//! `maze example`.

use crate::front::cli::args::OutputArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::present::render::json;
use crate::tools::import::{EXAMPLES, Example, nearest_example, used_example};

pub fn run(name: Option<&str>, output: OutputArgs, console: &mut Console) -> Done {
    let Some(name) = name else { return list_examples(output, console) };
    let Some(example) = used_example(name) else {
        let hint = match nearest_example(name) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`maze example` lists them".into(),
        };
        return Err(Abort::Usage(format!("there is no example `{name}`; {hint}")));
    };
    if output.json {
        console.record(record(example, Some(example.text)))
    } else {
        console.print(example.text)
    }
}

fn list_examples(output: OutputArgs, console: &mut Console) -> Done {
    if output.json {
        for example in EXAMPLES.iter() {
            console.record(record(example, None))?;
        }
        return Ok(());
    }
    for family in EXAMPLES.chunk_by(|a, b| a.family == b.family) {
        let mut text = format!("{}\n", family[0].family);
        for example in family {
            text += &format!("  {:16}{}\n", example.name, example.blurb);
        }
        console.section(text)?;
    }
    Ok(())
}

fn record<'e>(example: &'e Example, text: Option<&'e str>) -> json::ExampleRecord<'e> {
    let Example { name, family, blurb, shows, .. } = *example;
    json::ExampleRecord { name, title: example.title(), blurb, family, shows, text }
}
