//! `maze generate`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use unicode_segmentation::UnicodeSegmentation;

use crate::analysis::generate::{
    Aim, Design, Generated, Tally, Variety, Workshop, generate, write_source,
};
use crate::check::{Detail, Draft};
use crate::cli::args::{Generate, Selection};
use crate::cli::console::{Abort, Console, Done};
use crate::cli::input::{Selected, load_levels, name_of};
use crate::cli::resources::{Resources, show_progress};
use crate::diagnostic::{Diagnostic, Sources, counted, grouped};
use crate::disk::Disk;
use crate::eval::World;
use crate::load::{Input, load};
use crate::model::{Lattice, Pattern, Symbol};
use crate::render::json;
use crate::search::Limits;
use crate::solve::{Outcome, Request, Solution, solve};
use crate::syntax::ast::PictureForm;
use crate::syntax::format;

pub fn run(args: &Generate, console: &mut Console) -> Done {
    console.is_json = args.output.json;
    let selection = Selection { level: args.level.clone(), ..Selection::default() };
    let Some(loaded) = load_levels(&args.file, &selection, Detail::Editing, console)? else {
        return Ok(());
    };
    let checked = &loaded.levels[0];
    if checked.level.as_ref().is_some_and(|level| level.rules.is_boardless) {
        return Err(Abort::Usage("`generate` varies a board, and this level has none".into()));
    }
    let Some((level, draft)) = checked.level.as_ref().zip(checked.draft.as_deref()) else {
        return Ok(());
    };
    let workshop = Workshop::new(draft, level, &variety(&args.vary, draft, level.board.lattice())?)
        .ok_or_else(|| {
            Abort::Usage("`--vary` leaves nothing on this board that can change".into())
        })?;
    let (resources, tally, tries) =
        (Resources::interruptible(&args.budget), Arc::new(Tally::default()), args.tries);
    let watched = tally.clone();
    show_progress(console, move || {
        let (done, best) = (watched.tries.load(Relaxed), watched.best_cost.load(Relaxed));
        format!(
            "generating: try {} of {}, best cost {}",
            grouped(done),
            grouped(tries),
            grouped(best)
        )
    });
    let aim = Aim { cost: args.cost, forbids_traps: args.no_traps, seed: args.seed, tries };
    let Generated { best, limit } = generate(&workshop, &aim, &resources.limits, &tally);
    console.met_limit |= limit.is_some();
    let done = format!("in {} tries", grouped(tally.tries.load(Relaxed)));
    let Some(best @ (_, solution)) = &best else {
        console.has_failed |= limit.is_none();
        let wanted = if args.no_traps { "solvable level without traps" } else { "solvable level" };
        let cause = limit.map_or("let more vary, or raise `--tries`".into(), |limit| {
            format!("the {} limit stopped it", limit.name())
        });
        return console.remark(&format!("found no {wanted} {done}; {cause}\n"));
    };
    let Some(text) = proved_source(&loaded, best, args) else {
        console.has_failed = true;
        return console.remark(
            "the best level found changes its meaning when written out; try another `--seed`\n",
        );
    };
    match console.is_json {
        true => console.record(json::source(&text, Some(solution)))?,
        false => console.print(text)?,
    }
    let miss = args
        .cost
        .filter(|&cost| cost != solution.cost)
        .map_or(String::new(), |cost| format!(", the nearest to {cost} that was found"));
    console.remark(&format!(
        "cost {}{miss}, with {}, {done}\n",
        grouped(solution.cost),
        counted(&solution.count, "best solution")
    ))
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
fn proved_source(loaded: &Selected, best: &(Design, Solution), args: &Generate) -> Option<String> {
    let read_back = |stands_alone| {
        let (mut sources, original) = (Sources::default(), &loaded.levels[0]);
        let rough = write_source(&loaded.sources, &loaded.program, original, best, stands_alone);
        let rough = sources.add("", rough);
        let text = format(&sources, rough).ok()?;
        let input = Input::new(name_of(&args.file), text.as_str());
        let checked = load(input, &mut Disk, Detail::Running).checked;
        let is_sound = !checked.diagnostics.iter().any(Diagnostic::is_error);
        let level = checked.levels.first()?.level.as_ref().filter(|_| is_sound)?;
        let request = Request { count: true, ..Request::COST };
        match solve(&World::new(level), request, &Limits::default()).outcome {
            Outcome::Solved(again) => {
                (again.cost == best.1.cost && again.count == best.1.count).then_some(text)
            }
            _ => None,
        }
    };
    read_back(true).or_else(|| read_back(false))
}
