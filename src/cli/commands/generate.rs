//! `maze generate`.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use unicode_segmentation::UnicodeSegmentation;

use crate::analysis::generate::{Aim, Design, Tally, Variety, Workshop, generate, write_source};
use crate::check::{Detail, Draft};
use crate::cli::args::{Generate, Selection};
use crate::cli::console::{Abort, Console, Done};
use crate::cli::input::{Selected, load_levels};
use crate::cli::reading::name_of;
use crate::cli::resources::Resources;
use crate::diagnostic::{Diagnostic, Sources, counted, grouped};
use crate::disk::Disk;
use crate::eval::World;
use crate::limits::{Limit, Limits};
use crate::load::{Input, load};
use crate::model::{Lattice, Pattern, Symbol};
use crate::render::json;
use crate::solve::{Outcome, Request, Solution, solve};
use crate::syntax::ast::PictureForm;
use crate::syntax::format;

/// What the job has found, which outlasts it if it is given up.
#[derive(Default)]
struct Harvest {
    tally: Tally,
    /// The best level's file, and its solution.
    best: Mutex<Option<(String, Solution)>>,
    has_unprovable: AtomicBool,
}

pub fn run(args: &Generate, console: &mut Console) -> Done {
    console.is_json = args.output.json;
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
    let variety = variety(&args.vary, draft, level.board.lattice())?;
    let (harvest, tries) = (Arc::new(Harvest::default()), args.tries);
    let (watched, shared, path) = (harvest.clone(), harvest.clone(), args.file.clone());
    resources.describe = Box::new(move |_| {
        let Tally { tries: done, best_cost } = &watched.tally;
        let [done, tries, best] = [done.load(Relaxed), tries, best_cost.load(Relaxed)].map(grouped);
        Some(format!("generating: try {done} of {tries}, best cost {best}"))
    });
    let aim = Aim { cost: args.cost, forbids_traps: args.no_traps, seed: args.seed, tries };
    let ending = resources.one(console, move |limits| {
        let checked = &loaded.levels[0];
        let workshop = Workshop::new(checked.draft.as_deref()?, checked.level.as_ref()?, &variety)?;
        let keep =
            |best: &(Design, Solution)| shared.keep(proved_source(&loaded, best, &path, limits));
        Some(generate(&workshop, &aim, (limits, &shared.tally), keep))
    });
    let nothing_varies =
        || Abort::Usage("`--vary` leaves nothing on this board that can change".into());
    let limit =
        ending.unwrap_or_else(|stopped| Some(Some(stopped.limit))).ok_or_else(nothing_varies)?;
    harvest.report(limit, args, console)
}

impl Harvest {
    fn best(&self) -> MutexGuard<'_, Option<(String, Solution)>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, proved: Option<(String, Solution)>) {
        match proved {
            Some(proved) => *self.best() = Some(proved),
            None => self.has_unprovable.store(true, Relaxed),
        }
    }

    fn report(&self, limit: Option<Limit>, args: &Generate, console: &mut Console) -> Done {
        console.met_limit |= limit.is_some();
        let done = format!("in {} tries", grouped(self.tally.tries.load(Relaxed)));
        let Some((text, solution)) = self.best().take() else {
            console.has_failed |= limit.is_none();
            let wanted =
                if args.no_traps { "solvable level without traps" } else { "solvable level" };
            let cause = match limit {
                Some(limit) => format!("the {} limit stopped it", limit.name()),
                None if self.has_unprovable.load(Relaxed) => {
                    "each changes its meaning when it is written out".into()
                }
                None => "let more vary, or raise `--tries`".into(),
            };
            return console.remark(&format!("found no {wanted} {done}; {cause}\n"));
        };
        match console.is_json {
            true => console.record(json::source(&text, Some(&solution)))?,
            false => console.print(text)?,
        }
        let miss = (args.cost.filter(|&cost| cost != solution.cost))
            .map_or(String::new(), |cost| format!(", the nearest to {cost} that was found"));
        console.remark(&format!(
            "cost {}{miss}, with {}, {done}\n",
            grouped(solution.cost),
            counted(&solution.count, "best solution")
        ))
    }
}

fn variety(words: &[String], draft: &Draft, lattice: Lattice) -> Result<Variety, Abort> {
    let mut variety = Variety::default();
    let is_words = draft.text.as_ref().is_some_and(|text| text.form == PictureForm::Words);
    for word in words {
        match word.as_str() {
            "turns" => variety.turns = true,
            "walls" if lattice.pattern != Pattern::Square => {
                let message = "`--vary walls` needs a square board: no other has thin walls";
                return Err(Abort::Usage(message.into()));
            }
            "walls" => variety.walls = true,
            _ if is_words => variety.symbols.extend(word.split_whitespace().map(Symbol::new)),
            _ => variety.symbols.extend(word.graphemes(true).map(Symbol::new)),
        }
    }
    // A blank among hexagons is off the board.
    variety.symbols.retain(|&symbol| !(lattice.is_hex() && symbol == Symbol::BLANK));
    let is_known = |&symbol: &Symbol| {
        draft.blueprint.has_tile(symbol) || draft.drawing.symbols.contains(&symbol)
    };
    match variety.symbols.iter().find(|symbol| !is_known(symbol)) {
        Some(symbol) => Err(Abort::Usage(format!(
            "`--vary` names {}, which no tile declares; give symbols, `turns` or `walls`",
            symbol.quoted()
        ))),
        None => Ok(variety),
    }
}

/// The formatted file, once it has been read back and solved to the same answer.
fn proved_source(
    loaded: &Selected,
    best: &(Design, Solution),
    path: &Path,
    limits: &Limits,
) -> Option<(String, Solution)> {
    let read_back = |stands_alone| {
        let (mut sources, original) = (Sources::default(), &loaded.levels[0]);
        let rough = write_source(&loaded.sources, &loaded.program, original, best, stands_alone);
        let rough = sources.add("", rough);
        let text = format(&sources, rough).ok()?;
        let input = Input::new(name_of(path), text.as_str());
        let checked = load(input, &mut Disk::new(path), Detail::Running).checked;
        let is_sound = !checked.diagnostics.iter().any(Diagnostic::is_error);
        let level = checked.levels.first()?.level.as_ref().filter(|_| is_sound)?;
        let request = Request { count: true, ..Request::COST };
        match solve(&World::new(level), request, limits).outcome {
            Outcome::Solved(again) => {
                (again.cost == best.1.cost && again.count == best.1.count).then_some((text, again))
            }
            _ => None,
        }
    };
    read_back(true).or_else(|| read_back(false))
}
