//! `maze explain`. The entries are those of the manual.

use crate::base::diagnostic::{Code, closest};
use crate::front::cli::console::{Abort, Console, Done};
use crate::present::render::Ink;

const MANUAL: &str = include_str!("../../../../docs/diagnostics.md");

fn entry(code: Code) -> &'static str {
    let entries = MANUAL.split("\n## ").filter_map(|entry| entry.split_once('\n'));
    entries
        .filter(|(name, _)| name.trim_end() == code.name())
        .map(|(_, text)| text.trim())
        .next()
        .unwrap_or_default()
}

pub fn run(wanted: Option<&str>, console: &mut Console) -> Done {
    let Some(wanted) = wanted else {
        let gist = |code| entry(code).lines().next().unwrap_or_default();
        return Code::ALL
            .iter()
            .try_for_each(|&code| console.print(format!("{:20}{}\n", code.name(), gist(code))));
    };
    // The code may come as it was printed: `error[unknown-name]`.
    let wanted = wanted
        .rsplit('[')
        .next()
        .unwrap_or(wanted)
        .trim_end_matches([']', ':'])
        .to_lowercase();
    let Some(&code) = Code::ALL.iter().find(|code| code.name() == wanted) else {
        let meant = closest(&wanted, Code::ALL.iter().map(|code| code.name()));
        let hint = meant
            .map_or("`maze explain` lists them".into(), |meant| format!("did you mean `{meant}`?"));
        return Err(Abort::Usage(format!("there is no code `{wanted}`; {hint}")));
    };
    let mut text = console.style.paint(Ink::Strong, code.name()) + "\n\n";
    let mut is_example = false;
    for line in entry(code).lines() {
        if line.starts_with("```") {
            is_example = !is_example;
        } else {
            text.extend([if is_example { "    " } else { "" }, line, "\n"]);
        }
    }
    console.print(text)
}
