//! `maze check`.

use crate::base::diagnostic::counted;
use crate::front::cli::args::Check;
use crate::front::cli::console::{Console, Done};
use crate::front::cli::input::load;
use crate::front::cli::reading::{Unread, expand};
use crate::front::cli::resources::Resources;
use crate::language::check::Detail;

pub fn run(args: &Check, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let files = expand(&args.paths, console)?;
    let resources = &Resources::for_reading(&args.allowance);
    let mut checked = 0;
    let mut levels = 0;
    let mut errors = usize::from(console.has_failed);
    let mut warnings = 0;
    for file in &files {
        if resources.ended().is_some() {
            console.met_limit = true;
            break;
        }
        let loaded = match load(file, &args.selection, Detail::Running, (resources, console))? {
            Err(Unread::Stopped) => continue,
            loaded => loaded.ok(),
        };
        checked += 1;
        errors += loaded.as_ref().map_or(1, |loaded| loaded.errors);
        warnings += loaded.as_ref().map_or(0, |loaded| loaded.warnings);
        levels += loaded.map_or(0, |loaded| loaded.levels.len());
    }
    console.has_failed |= args.deny_warnings && warnings > 0;
    if console.is_json {
        return Ok(());
    }
    let [files, levels, errors, warnings] =
        [(checked, "file"), (levels, "level"), (errors, "error"), (warnings, "warning")]
            .map(|(count, noun)| counted(count, noun));
    console.print(format!("checked {files} with {levels}: {errors}, {warnings}\n"))
}
