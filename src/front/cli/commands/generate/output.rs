//! Prints the levels that were found, or adds them to the file.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::job::GenerateJob;
use super::round_trip::{Manuscript, ReadyLevel, Transcription, appended};
use crate::base::diagnostic::Code;
use crate::base::limits::Limit;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::files;
use crate::front::cli::reading::name_of;
use crate::present::render::generated::Summary;
use crate::present::render::{clean, json};
use crate::tools::generate::{Batch, KeptLevel, OptionNames, in_rising_order};

/// Gives the user the best levels so far, and says how the run went. `limit` is what cut it short.
pub fn deliver(job: &GenerateJob, limit: Option<Limit>, console: &mut Console) -> Done {
    let manuscript = &job.manuscript;
    let mut levels = job.harvest.levels();
    levels.retain(|level| !level.written.is_in_the_file);
    if let Batch::Rising(_) = manuscript.batch {
        levels = in_rising_order(levels, job.aim.measure);
    }
    let names = manuscript.names(levels.len());
    let summary = Summary {
        aim: &job.aim,
        variety: &job.variety,
        batch: manuscript.batch,
        harvest: &job.harvest,
        levels: &levels,
        names: &names,
        limit,
        option_names: &OptionNames::FLAGS,
    };

    // Any of the skipped candidates might have made up for a level that is missing.
    let is_short = levels.len() < manuscript.batch.count();
    let skipped = job.harvest.tally.skipped.load(Relaxed);
    let limit = limit.or((is_short && skipped > 0).then_some(Limit::States));
    console.met_limit |= limit.is_some();
    console.has_failed |= is_short && limit.is_none();

    let Some(text) = as_text(manuscript, &levels) else {
        console.has_failed |= limit.is_none();
        if console.is_json
            && let Some(limit) = limit
        {
            let file = &name_of(&manuscript.path);
            console.record(json::LimitRecord { file, limit: limit.name(), skipped })?;
        }
        return console.remark(&summary.of_nothing());
    };
    let is_added = add(manuscript, &text, &names, console)?;
    if console.is_json {
        let finds: Vec<_> = levels.iter().map(|level| &level.find).collect();
        console.record(json::generated(&json::Generation {
            text: &text,
            finds: &finds,
            names: (manuscript.batch != Batch::One).then_some(&names[..]),
            measure: job.aim.measure,
            missed: &summary.misses(),
            limit,
            skipped,
        }))?;
    } else if !is_added {
        console.print(text)?;
    }
    console.remark(&summary.of_levels())
}

fn as_text(manuscript: &Manuscript, levels: &[Arc<KeptLevel<Transcription>>]) -> Option<String> {
    if levels.is_empty() {
        return None;
    }
    let transcribed: Vec<_> = levels
        .iter()
        .map(|level| ReadyLevel { find: &level.find, transcription: &level.written })
        .collect();
    manuscript.write(&transcribed)
}

/// Returns whether the levels were added. If not, they must be printed, so that they are not lost.
fn add(
    manuscript: &Manuscript,
    text: &str,
    names: &[String],
    console: &mut Console,
) -> Result<bool, Abort> {
    let Some(saved) = &manuscript.saved else { return Ok(false) };
    let file = name_of(&manuscript.path);
    if let Err(cause) = write(manuscript, saved, text) {
        let message = format!("cannot add to `{file}`: {cause}");
        let help = "the file is as it was, and what was to be added is printed instead";
        console.report_file(Code::UnreadableFile, &file, &message, help)?;
        return Ok(false);
    }
    let added = match names {
        [first, .., last] => format!("levels \"{first}\" to \"{last}\""),
        _ => format!("level \"{}\"", names.concat()),
    };
    console.remark(&format!("added {} to {}\n", clean(&added), clean(&file)))?;
    Ok(true)
}

/// The error is a clause for the user.
fn write(manuscript: &Manuscript, saved: &[u8], text: &str) -> Result<(), String> {
    let path = &manuscript.path;
    let now = fs::read(path).map_err(|error| files::cause(&error))?;
    if now != saved {
        return Err("it has changed since the search began".into());
    }
    files::replace(path, &appended(&now, text)).map_err(|error| files::cause(&error))
}
