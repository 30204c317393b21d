//! `maze explain`. The entries are those of the manual.

use crate::base::diagnostic::{Code, closest};
use crate::front::cli::console::{Abort, Console, Done};
use crate::present::render::Ink;

const MANUAL: &str = include_str!("../../../../docs/diagnostics.md");

pub fn run(wanted: Option<&str>, console: &mut Console) -> Done {
    let Some(wanted) = wanted else { return list_codes(console) };
    let code = find_code(wanted)?;
    let mut text = console.style.paint(Ink::Strong, code.name()) + "\n\n";
    // An example is indented, in place of Markdown's fences.
    let mut is_example = false;
    for line in entry(code).lines() {
        if line.starts_with("```") {
            is_example = !is_example;
        } else {
            let indent = if is_example { "    " } else { "" };
            text += &format!("{indent}{line}\n");
        }
    }
    console.print(text)
}

/// Prints each code with the first line of its entry.
fn list_codes(console: &mut Console) -> Done {
    for &code in Code::ALL.iter() {
        let gist = entry(code).lines().next().unwrap_or_default();
        console.print(format!("{:20}{gist}\n", code.name()))?;
    }
    Ok(())
}

fn find_code(given: &str) -> Result<Code, Abort> {
    // The code may come as it was printed: `error[unknown-name]`.
    let after_bracket = given.rsplit_once('[').map_or(given, |(_, rest)| rest);
    let wanted = after_bracket.trim_end_matches([']', ':']).to_lowercase();
    if let Some(&code) = Code::ALL.iter().find(|code| code.name() == wanted) {
        return Ok(code);
    }
    let hint = match closest(&wanted, Code::ALL.iter().map(|code| code.name())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`maze explain` lists them".into(),
    };
    Err(Abort::Usage(format!("there is no code `{wanted}`; {hint}")))
}

/// The text under a code's heading in the manual.
fn entry(code: Code) -> &'static str {
    let mut entries = MANUAL.split("\n## ").filter_map(|entry| entry.split_once('\n'));
    let found = entries.find(|(heading, _)| heading.trim_end() == code.name());
    found.map_or("", |(_, text)| text.trim())
}
