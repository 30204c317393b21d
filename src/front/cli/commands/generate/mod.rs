//! `maze generate`.

mod options;
mod proof;

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::{Code, counted, grouped};
use crate::base::limits::{Limit, Limits};
use crate::front::cli::args::{Generate, Selection};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::files;
use crate::front::cli::input::load_levels;
use crate::front::cli::reading::{is_stdin, name_of};
use crate::front::cli::resources::Resources;
use crate::language::check::Detail;
use crate::present::render::analysis::merits;
use crate::present::render::{clean, json};
use crate::tools::generate::{Accepted, Design, Tally, Workshop, generate};
use proof::{Proved, Prover};

/// What the job has found, which outlasts it if it is given up.
#[derive(Default)]
struct Harvest {
    tally: Tally,
    best: Mutex<Option<Best>>,
    has_unprovable: AtomicBool,
}

struct Best {
    proved: Proved,
    decisions: Option<usize>,
    /// Whether it is to be added to a file that has it already.
    is_repeat: bool,
}

/// The file that the level is to be added to, as it was; and the level's name there.
struct Addition {
    saved: Arc<[u8]>,
    name: String,
}

pub fn run(args: &Generate, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    if args.append && (is_stdin(&args.file) || args.file.exists() && !args.file.is_file()) {
        return Err(Abort::Usage("`--append` needs a file to add to".into()));
    }
    let selection = Selection { level: args.level.clone(), ..Selection::default() };
    let mut resources = Resources::new(&args.budget);
    let loaded = load_levels(&args.file, &selection, Detail::Editing, (&resources, console))?;
    let Some(loaded) = loaded else { return Ok(()) };
    let checked = &loaded.levels[0];
    if checked.level.as_ref().is_some_and(|level| level.rules.is_boardless) {
        return Err(Abort::Usage("`generate` varies a board, and this level has none".into()));
    }
    let Some((level, draft)) = checked.level.as_ref().zip(checked.draft.as_deref()) else {
        return Ok(());
    };
    let mut variety = options::variety(&args.vary, draft, level)?;
    let aim = options::aim(args, level)?;
    variety.is_whole_file = !args.append && !loaded.program.is_in_some_level(checked.span);
    let saved = args
        .append
        .then(|| fs::read(&args.file))
        .transpose()?
        .map(Arc::<[u8]>::from);
    let addition = saved
        .clone()
        .map(|saved| Addition { saved, name: proof::new_name(&loaded) });
    let advice = if variety.pieces.is_empty() {
        ""
    } else {
        "; a drawn piece can leave its cell only if some symbol has the same tile without it"
    };
    let harvest = Arc::new(Harvest::default());
    let tries = args.tries;
    let watched = harvest.clone();
    let shared = harvest.clone();
    let path = args.file.clone();
    resources.describe = Box::new(move |_| {
        let Tally { tries: done, best_cost, .. } = &watched.tally;
        let [done, tries, best] = [done.load(Relaxed), tries, best_cost.load(Relaxed)].map(grouped);
        Some(format!("generating: try {done} of {tries}, best cost {best}"))
    });
    let ending = resources.one(console, move |limits| {
        let checked = &loaded.levels[0];
        let workshop = Workshop::new(checked.draft.as_deref()?, checked.level.as_ref()?, &variety)?;
        let keep = |design: &Design, found: &Accepted, limits: &Limits| {
            let prover = Prover { loaded: &loaded, path: &path, saved: saved.as_deref(), limits };
            let Some(proved) = prover.prove(design, &found.solution)? else {
                shared.has_unprovable.store(true, Relaxed);
                return Ok(());
            };
            let body = proved.text.rsplit_once("\" {\n").map_or("", |(_, body)| body);
            let is_repeat = saved.is_some()
                && (*design == workshop.first()
                    || loaded.sources.get(loaded.root).text.contains(body));
            *shared.best() = Some(Best { proved, decisions: found.decisions, is_repeat });
            Ok(())
        };
        Some(generate(&workshop, &aim, limits, &shared.tally, keep).err())
    });
    let nothing_varies =
        || Abort::Usage(format!("`--vary` leaves nothing on this board that can change{advice}"));
    let limit = ending
        .unwrap_or_else(|stopped| Some(Some(stopped.limit)))
        .ok_or_else(nothing_varies)?;
    harvest.report(limit, args, addition, console)
}

impl Harvest {
    fn best(&self) -> MutexGuard<'_, Option<Best>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How the run went, as the end of a sentence.
    fn course(&self, limit: Option<Limit>, planned_tries: u64) -> String {
        let tries = grouped(self.tally.tries.load(Relaxed));
        let planned = grouped(planned_tries);
        let mut course = match limit {
            Some(Limit::Interrupt) => {
                format!("in {tries} of {planned} tries; Ctrl-C cut the run short")
            }
            Some(limit) => format!(
                "in {tries} of {planned} tries; the {} limit cut the run short",
                limit.name()
            ),
            None if tries == "1" => "in 1 try".into(),
            None => format!("in {tries} tries"),
        };
        if let skipped @ 1.. = self.tally.skipped.load(Relaxed) {
            course += &format!("; skipped {} at the state limit", counted(skipped, "candidate"));
        }
        course
    }

    /// `limit` is what cut the run short.
    fn report(
        &self,
        limit: Option<Limit>,
        args: &Generate,
        addition: Option<Addition>,
        console: &mut Console,
    ) -> Done {
        console.met_limit |= limit.is_some();
        let done = self.course(limit, args.tries);
        let skipped = self.tally.skipped.load(Relaxed);
        let best = self.best().take();
        let is_repeat = best.as_ref().is_some_and(|best| best.is_repeat);
        let Some(Best { proved, decisions, .. }) = best.filter(|_| !is_repeat) else {
            // Any of the skipped candidates might have done.
            let limit = limit.or((skipped > 0).then_some(Limit::States));
            console.met_limit |= limit.is_some();
            console.has_failed |= limit.is_none();
            if let Some(limit) = limit.filter(|_| console.is_json) {
                let file = &name_of(&args.file);
                console.record(json::Stopped { file, limit: limit.name(), skipped })?;
            }
            let advice = match limit {
                Some(_) => "",
                None if is_repeat => "; try another `--seed`, or let more vary",
                None if self.has_unprovable.load(Relaxed) => {
                    "; each changes its meaning when it is written out"
                }
                None => "; let more vary, or raise `--tries`",
            };
            let wanted = if is_repeat { "new level to add".into() } else { wanted(args) };
            return console.remark(&format!("found no {wanted} {done}{advice}\n"));
        };
        let is_added =
            addition.map_or(Ok(false), |addition| addition.make(args, &proved.text, console))?;
        match console.is_json {
            true => {
                console.record(json::generated(&proved.text, &proved.solution, limit, skipped))?;
            }
            false if is_added => {}
            false => console.print(&proved.text)?,
        }
        let miss = (args.cost.filter(|&cost| cost != proved.solution.cost)).map_or(
            String::new(),
            |cost| {
                let is_unique = proved.solution.count == 1u8.into();
                format!(
                    ", the nearest to {cost} that was found{}",
                    if is_unique { " among levels with one best solution" } else { "" }
                )
            },
        );
        console.remark(&format!(
            "cost {}{miss}, {}, {done}\n",
            grouped(proved.solution.cost),
            merits(&proved.solution, decisions)
        ))
    }
}

fn wanted(args: &Generate) -> String {
    let needs: Vec<String> = args.need.iter().map(|name| format!("`{name}`")).collect();
    let needs = if needs.is_empty() {
        String::new()
    } else {
        format!(" that needs {}", needs.join(" and "))
    };
    format!("solvable level{}{needs}", if args.no_traps { " without traps" } else { "" })
}

impl Addition {
    /// False if the file was left alone. The level must then be printed, so that it is not lost.
    fn make(self, args: &Generate, level: &str, console: &mut Console) -> Result<bool, Abort> {
        let file = name_of(&args.file);
        let written = match fs::read(&args.file) {
            Ok(now) if *now != *self.saved => Err("it has changed since the search began".into()),
            Ok(now) => files::replace(&args.file, &proof::appended(&now, level))
                .map_err(|error| files::cause(&error)),
            Err(error) => Err(files::cause(&error)),
        };
        match written {
            Ok(()) => console
                .remark(&format!("added level \"{}\" to {}\n", clean(&self.name), clean(&file)))
                .map(|()| true),
            Err(cause) => {
                let message = format!("cannot add to `{file}`: {cause}");
                let help = "the file is as it was, and the level is printed instead";
                console
                    .report_file(Code::UnreadableFile, &file, &message, help)
                    .map(|()| false)
            }
        }
    }
}
