//! `maze share`.

use std::sync::Arc;

use crate::base::diagnostic::{Code, grouped};
use crate::front::cli::args::ShareArgs;
use crate::front::cli::carrying::Consignment;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::{LoadedFile, load, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::name_of;
use crate::front::project::{MOST_BYTES, MOST_LEVELS, UseFolders, link, why_unplayable};
use crate::language::check::Detail;
use crate::present::render::clean;

const SEND_LESS: &str =
    "choose some levels with `--level`, or send a page: `maze draw -o game.html`";

pub fn run(args: &ShareArgs, console: &mut Console) -> Done {
    let runner = &JobRunner::for_reading(&args.limits);
    let ShareArgs { file, levels, .. } = args;
    // A set of rules, or a file with errors, is worth sending to someone who will work on it.
    let loaded = if args.edit {
        load(file, levels, Detail::Editing, runner, console)?.ok()
    } else {
        load_levels(file, levels, Detail::Editing, runner, console)?
    };
    if console.has_failed && loaded.is_some() && !args.edit {
        return console
            .remark("there is no link: mend the errors, or add `--edit` to send the text\n");
    }
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let name = name_of(file);
    if loaded.levels.len() > MOST_LEVELS {
        let message = format!("the playground takes {} levels at most", grouped(MOST_LEVELS));
        return console.report_file(Code::TooLarge, &name, &message, "choose some with `--level`");
    }

    let consignment = Consignment::whole(file, &loaded, UseFolders::Dropped);
    let Some(project) = consignment.project(runner, console)? else { return Ok(()) };
    let Some(packed) = link::packed(&project) else {
        let message = format!(
            "`{name}` is too large for a link, which may have {} characters and hold {} MiB",
            grouped(link::MOST_CHARACTERS),
            MOST_BYTES >> 20
        );
        return console.report_file(Code::TooLarge, &name, &message, SEND_LESS);
    };
    let kind = if args.edit { "edit" } else { "play" };
    let link = format!("{}#v{}/{kind}/{packed}", args.site, link::VERSION);
    console.print(format!("{link}\n"))?;
    warn(&link, &loaded, console)
}

/// Says what may go wrong on the link's way, and at its end.
fn warn(link: &str, loaded: &LoadedFile, console: &mut Console) -> Done {
    for level in loaded.levels.iter().filter_map(|checked| checked.level.as_ref()) {
        if let Some(cause) = why_unplayable(level) {
            let name = clean(&level.name);
            console.remark(&format!("warning: level \"{name}\" cannot be played: {cause}\n"))?;
        }
    }
    if link.len() > link::MOST_IN_A_CHAT {
        console.remark(&format!(
            "warning: the link has {} characters, and a chat may take only {}\n  \
             help: {SEND_LESS}\n",
            grouped(link.len()),
            grouped(link::MOST_IN_A_CHAT)
        ))?;
    }
    Ok(())
}
