//! What a run of the generator has found, and how that is printed or added to the file.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::round_trip::{WrittenLevel, appended};
use crate::base::diagnostic::{Code, counted, grouped};
use crate::base::limits::Limit;
use crate::front::cli::args::GenerateArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::files;
use crate::front::cli::reading::name_of;
use crate::present::render::analysis::merits;
use crate::present::render::{clean, json};
use crate::tools::generate::Tally;

/// What the job has found so far. The main thread shares it, so it outlasts an abandoned job.
#[derive(Default)]
pub struct GeneratorResults {
    pub tally: Tally,
    best: Mutex<Option<BestLevel>>,
    /// Whether some good level changed its meaning when it was written out.
    pub has_unwritable: AtomicBool,
    /// Whether some good level could not be added, since it fails an `expect` line that all share.
    pub has_failed_shared_line: AtomicBool,
}

pub struct BestLevel {
    pub written: WrittenLevel,
    /// On how many cells a player must choose the right move, if that was counted.
    pub decisions: Option<usize>,
    /// Whether it is to be added to a file that has it already.
    pub is_repeat: bool,
}

/// What `--append` is to do.
pub struct Addition {
    /// The file as it was when the search began.
    pub saved: Arc<[u8]>,
    /// The name of the new level.
    pub name: String,
}

impl GeneratorResults {
    pub fn best(&self) -> MutexGuard<'_, Option<BestLevel>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints or adds the best level, and says how the run went. `limit` is what cut it short.
    pub fn report(
        &self,
        limit: Option<Limit>,
        args: &GenerateArgs,
        addition: Option<Addition>,
        console: &mut Console,
    ) -> Done {
        console.met_limit |= limit.is_some();
        let course = self.course(limit, args.tries);
        let best = self.best().take();
        let BestLevel { written, decisions, .. } = match best {
            Some(best) if !best.is_repeat => best,
            repeat => return self.report_nothing(limit, repeat.is_some(), &course, args, console),
        };
        let WrittenLevel { text, solution } = &written;
        let is_added = match addition {
            Some(addition) => addition.make(&args.file, text, console)?,
            None => false,
        };
        if console.is_json {
            let skipped = self.tally.skipped.load(Relaxed);
            console.record(json::generated(text, solution, limit, skipped))?;
        } else if !is_added {
            console.print(text)?;
        }
        let mut summary = format!("cost {}", grouped(solution.cost));
        if let Some(aim) = args.cost
            && aim != solution.cost
        {
            summary += &format!(", the nearest to {aim} that was found");
            if solution.count == 1u8.into() {
                summary += " among levels with one best solution";
            }
        }
        console.remark(&format!("{summary}, {}, {course}\n", merits(solution, decisions)))
    }

    /// Says that no level was found, or none but one that the file has, and what to try.
    fn report_nothing(
        &self,
        limit: Option<Limit>,
        is_repeat: bool,
        course: &str,
        args: &GenerateArgs,
        console: &mut Console,
    ) -> Done {
        // Any of the skipped candidates might have done.
        let skipped = self.tally.skipped.load(Relaxed);
        let limit = limit.or((skipped > 0).then_some(Limit::States));
        console.met_limit |= limit.is_some();
        console.has_failed |= limit.is_none();
        if console.is_json
            && let Some(limit) = limit
        {
            let file = &name_of(&args.file);
            console.record(json::LimitRecord { file, limit: limit.name(), skipped })?;
        }
        let advice = if limit.is_some() {
            ""
        } else if self.has_failed_shared_line.load(Relaxed) {
            "; it must meet the `expect` lines that stand outside any level, so move those into one"
        } else if is_repeat {
            "; try another `--seed`, or let more vary"
        } else if self.has_unwritable.load(Relaxed) {
            "; each changes its meaning when it is written out"
        } else {
            "; let more vary, or raise `--tries`"
        };
        let wanted = if is_repeat { "new level to add".into() } else { wanted(args) };
        console.remark(&format!("found no {wanted} {course}{advice}\n"))
    }

    /// How the run went, as the end of a sentence.
    fn course(&self, limit: Option<Limit>, planned_tries: u64) -> String {
        let tries = self.tally.tries.load(Relaxed);
        let mut course = match limit {
            Some(limit) => {
                let cause = match limit {
                    Limit::Interrupt => "Ctrl-C".into(),
                    _ => format!("the {} limit", limit.name()),
                };
                let planned = grouped(planned_tries);
                format!("in {} of {planned} tries; {cause} cut the run short", grouped(tries))
            }
            None if tries == 1 => "in 1 try".into(),
            None => format!("in {} tries", grouped(tries)),
        };
        if let skipped @ 1.. = self.tally.skipped.load(Relaxed) {
            course += &format!("; skipped {} at the state limit", counted(skipped, "candidate"));
        }
        course
    }
}

/// The kind of level that the options ask for, in words.
fn wanted(args: &GenerateArgs) -> String {
    let mut wanted = String::from("solvable level");
    if args.no_traps {
        wanted += " without traps";
    }
    if !args.need.is_empty() {
        let needs: Vec<String> = args.need.iter().map(|name| format!("`{name}`")).collect();
        wanted += &format!(" that needs {}", needs.join(" and "));
    }
    wanted
}

impl Addition {
    /// Returns whether the level was added. If not, it must be printed, so that it is not lost.
    fn make(self, path: &Path, level: &str, console: &mut Console) -> Result<bool, Abort> {
        let file = name_of(path);
        if let Err(cause) = self.write(path, level) {
            let message = format!("cannot add to `{file}`: {cause}");
            let help = "the file is as it was, and the level is printed instead";
            console.report_file(Code::UnreadableFile, &file, &message, help)?;
            return Ok(false);
        }
        console.remark(&format!("added level \"{}\" to {}\n", clean(&self.name), clean(&file)))?;
        Ok(true)
    }

    /// The error is a clause for the user.
    fn write(&self, path: &Path, level: &str) -> Result<(), String> {
        let now = fs::read(path).map_err(|error| files::cause(&error))?;
        if *now != *self.saved {
            return Err("it has changed since the search began".into());
        }
        files::replace(path, &appended(&now, level)).map_err(|error| files::cause(&error))
    }
}
