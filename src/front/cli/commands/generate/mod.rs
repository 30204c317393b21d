//! `maze generate`.

mod options;
mod results;
mod round_trip;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::diagnostic::grouped;
use crate::base::limits::{Limit, Limits};
use crate::front::cli::args::GenerateArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::{LoadedFile, load_to_vary};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::is_stdin;
use crate::tools::expectations::unmet_lines;
use crate::tools::generate::{Aim, Proposal, Reception, Variety, Workshop, generate};
use results::{Addition, BestLevel, GeneratorResults};
use round_trip::RoundTrip;

/// How the generator's job ended.
enum JobEnd {
    Finished,
    CutShort(Limit),
    Unworkable(String),
}

pub fn run(args: &GenerateArgs, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    if args.append && (is_stdin(&args.file) || args.file.exists() && !args.file.is_file()) {
        return Err(Abort::Usage("`--append` needs a file to add to".into()));
    }
    let mut runner = JobRunner::for_search(&args.search);
    let loaded = load_to_vary(&args.file, args.level.as_deref(), &runner, console)?;
    let Some(loaded) = loaded else { return Ok(()) };
    let checked = &loaded.levels[0];
    let Some(level) = &checked.level else { return Ok(()) };
    let Some(draft) = checked.draft.as_deref() else { return Ok(()) };
    let mut variety = Variety::named(&args.vary, draft, level).map_err(Abort::Usage)?;
    variety.is_whole_file = !args.append && !loaded.program.is_in_some_level(checked.span);
    let aim = options::aim(args, level)?;
    let addition = if args.append {
        Some(Addition { saved: fs::read(&args.file)?.into(), name: round_trip::new_name(&loaded) })
    } else {
        None
    };

    let results = Arc::new(GeneratorResults::default());
    let watched = results.clone();
    let planned = grouped(args.tries);
    runner.describe_progress = Box::new(move |_| {
        let done = grouped(watched.tally.tries.load(Relaxed));
        let best = grouped(watched.tally.best_cost.load(Relaxed));
        Some(format!("generating: try {done} of {planned}, best cost {best}"))
    });
    let job = GenerateJob {
        loaded,
        path: args.file.as_path().into(),
        saved: addition.as_ref().map(|addition| addition.saved.clone()),
        variety,
        aim,
        results: results.clone(),
    };
    let limit = match runner.run_one(console, move |limits| job.run(limits)) {
        Ok(JobEnd::Finished) => None,
        Ok(JobEnd::CutShort(limit)) => Some(limit),
        Ok(JobEnd::Unworkable(cause)) => return Err(Abort::Usage(cause)),
        Err(stopped) => Some(stopped.limit),
    };
    results.report(limit, args, addition, console)
}

/// All that the generator's thread needs.
struct GenerateJob {
    /// Its first level is the one to vary.
    loaded: LoadedFile,
    path: Box<Path>,
    /// The file as it is saved, if the level is to be added to it.
    saved: Option<Arc<[u8]>>,
    variety: Variety,
    aim: Aim,
    results: Arc<GeneratorResults>,
}

impl GenerateJob {
    fn run(&self, limits: &Limits) -> JobEnd {
        let workshop = match self.workshop() {
            Some(Ok(workshop)) => workshop,
            Some(Err(cause)) => return JobEnd::Unworkable(cause),
            None => return JobEnd::Finished,
        };
        let keep = |proposal: Proposal, limits: &Limits| self.keep(proposal, &workshop, limits);
        match generate(&workshop, &self.aim, limits, &self.results.tally, keep) {
            Ok(()) => JobEnd::Finished,
            Err(limit) => JobEnd::CutShort(limit),
        }
    }

    fn workshop(&self) -> Option<Result<Workshop<'_>, String>> {
        let checked = &self.loaded.levels[0];
        Some(Workshop::new(checked.draft.as_deref()?, checked.level.as_ref()?, &self.variety))
    }

    /// Notes a level that is the best so far, if it survives being written out.
    fn keep(
        &self,
        proposal: Proposal,
        workshop: &Workshop,
        limits: &Limits,
    ) -> Result<Reception, Limit> {
        let Proposal { design, level, found } = proposal;
        let loaded = &self.loaded;
        let unmet = unmet_lines(level, &loaded.sources, limits)?;
        if self.saved.is_some() && unmet.iter().any(|&line| !loaded.program.is_in_some_level(line))
        {
            self.results.has_failed_shared_line.store(true, Relaxed);
            return Ok(Reception::Declined);
        }
        let round_trip =
            RoundTrip { loaded, path: &self.path, saved: self.saved.as_deref(), limits };
        let Some(written) = round_trip.write_out(design, &found.solution, &unmet)? else {
            self.results.has_unwritable.store(true, Relaxed);
            return Ok(Reception::Noted);
        };
        // An earlier run may have added the same level under another name.
        let after_name = written.text.rsplit_once("\" {\n").map_or("", |(_, body)| body);
        let file_text = &loaded.sources.get(loaded.root).text;
        let is_repeat =
            self.saved.is_some() && (*design == workshop.first() || file_text.contains(after_name));
        *self.results.best() = Some(BestLevel { written, decisions: found.decisions, is_repeat });
        Ok(Reception::Noted)
    }
}
