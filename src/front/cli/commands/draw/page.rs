//! One page to play. It holds each level's state graph, or else the playground's engine.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::panels::{DrawRun, DrawnLevel, NoPanel, WholeDrawing};
use crate::base::diagnostic::{Code, counted, grouped};
use crate::base::limits::Limits;
use crate::front::cli::carrying::Consignment;
use crate::front::cli::console::Abort;
use crate::front::cli::input::LoadedFile;
use crate::front::cli::reading::name_of;
use crate::front::cli::site::{BuiltSite, HOW_TO_BUILD, SITE};
use crate::front::project::{MOST_LEVELS, UseFolders, why_unplayable};
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::present::render::html::{self, HtmlPanel};
use crate::present::scene::Stage;
use crate::solve::{Outcome, Request, solve};
use crate::tools::game::{Game, NoGame};
use crate::tools::identity::level_ids;

/// What a level gives to a page of graphs.
enum PagePart {
    Graph(HtmlPanel),
    /// The name of a level whose graph is too large, and which the engine could play.
    ForEngine(String),
    /// A level that is proved unsolvable. It is on the page only if no other level is.
    Hopeless {
        name: String,
        panel: HtmlPanel,
    },
}

/// Why a level with `expect unsolvable` is not on a page.
const IS_A_TEST: NoPanel = NoPanel::NoPuzzle("it has `expect unsolvable`");

/// How a file must be loaded. For the engine, boards from elsewhere are written out as levels.
pub fn detail() -> Detail {
    if SITE.is_some() { Detail::Editing } else { Detail::Running }
}

/// `file` is the command's FILE.
pub fn draw(run: &mut DrawRun, file: &Path) -> WholeDrawing {
    if let Some(site) = &SITE
        && plainly_needs_engine(run)?
    {
        return with_engine(site, run, file);
    }
    let mut panels = Vec::new();
    let mut for_engine = Vec::new();
    let mut hopeless = Vec::new();
    let has_games = has_games(run.loaded);
    let meanings = level_ids(&run.loaded.sources, &run.loaded.program, &run.loaded.levels);
    let part_of = move |index: usize, world: &World, limits: &Limits| {
        if has_games && world.level.expected.is_unsolvable() {
            return IS_A_TEST.into();
        }
        let meaning = meanings[index].clone().expect("a level that is drawn has no errors");
        with_graph(world, meaning, limits)
    };
    for part in run.panels(part_of)? {
        match part {
            PagePart::Graph(panel) => panels.push(panel),
            PagePart::ForEngine(name) => for_engine.push(name),
            PagePart::Hopeless { name, panel } => hopeless.push((name, panel)),
        }
    }
    if let Some(site) = &SITE
        && !for_engine.is_empty()
    {
        return with_engine(site, run, file);
    }
    let has_other_panels = !panels.is_empty();
    for (name, panel) in hopeless {
        if has_other_panels {
            NoPanel::NoPuzzle("it is unsolvable").report(&name, run.console)?;
        } else {
            panels.push(panel);
        }
    }
    if !for_engine.is_empty() {
        for name in &for_engine {
            NoPanel::TooManyStates.report(name, run.console)?;
        }
        let outcome = match panels.len() {
            0 => "there is no page".into(),
            count => format!(
                "the page has {} of the {}",
                grouped(count),
                counted(run.loaded.levels.len(), "level")
            ),
        };
        run.console.remark(&format!(
            "{outcome}; a `maze` that has the playground makes one for any number of states\n  \
             help: {HOW_TO_BUILD}\n"
        ))?;
    }
    Ok((!panels.is_empty()).then(|| html::page(run.title(), &panels)))
}

/// Whether some level is meant to be won. Beside one that is, those that are not are left out.
fn has_games(loaded: &LoadedFile) -> bool {
    let mut levels = loaded.levels.iter().filter_map(|checked| checked.level.as_ref());
    levels.any(|level| !level.expected.is_unsolvable())
}

/// Whether some level has too many states or moves. Counting them takes a small part of the time
/// that writing a graph does, and one such level makes all the graphs needless.
fn plainly_needs_engine(run: &mut DrawRun) -> Result<bool, Abort> {
    let is_found = AtomicBool::new(false);
    let has_games = has_games(run.loaded);
    let work = move |_: &LoadedFile, _, world: &World, limits: &Limits| {
        let is_left_out = has_games && world.level.expected.is_unsolvable();
        if !is_found.load(Relaxed)
            && !is_left_out
            && why_unplayable(world.level).is_none()
            && Game::is_plainly_too_large(world, limits)
        {
            is_found.store(true, Relaxed);
        }
        is_found.load(Relaxed)
    };
    let mut needs_engine = false;
    run.loaded.each_level(run.runner, run.console, work, |_, _, result| {
        needs_engine |= matches!(result, Ok(true));
        Ok(())
    })?;
    Ok(needs_engine)
}

/// A page that holds the rules and the engine. No level is searched for it.
fn with_engine(site: &BuiltSite, run: &mut DrawRun, file: &Path) -> WholeDrawing {
    let has_games = has_games(run.loaded);
    let levels = run.panels(move |number, world, _| match why_unplayable(world.level) {
        _ if has_games && world.level.expected.is_unsolvable() => IS_A_TEST.into(),
        Some(cause) => NoPanel::Unplayable(cause).into(),
        None => DrawnLevel { panel: Ok(number), outcome: None, advice: Stage::new(world).advice() },
    })?;
    if levels.len() > MOST_LEVELS {
        let message = format!("a page with the engine may have {} levels", grouped(MOST_LEVELS));
        let help = "choose some with `--level`";
        run.console
            .report_file(Code::TooLarge, &name_of(file), &message, help)?;
        return Ok(None);
    }
    if levels.is_empty() {
        return Ok(None);
    }
    let consignment =
        Consignment { file, loaded: run.loaded, levels, folders: UseFolders::Dropped };
    let Some(project) = consignment.project(run.runner, run.console)? else { return Ok(None) };
    run.console.remark(
        "note: a state graph would be too large, so the page holds the rules and the engine\n",
    )?;
    Ok(Some(site.standalone_page(&project)))
}

/// A level with its whole state graph.
fn with_graph(world: &World, meaning: String, limits: &Limits) -> DrawnLevel<PagePart> {
    if let Some(refusal) = DrawnLevel::if_too_large(world.level) {
        return refusal;
    }
    let stage = &Stage::new(world);
    let game = match Game::as_seen(world, stage.likeness().as_ref(), limits) {
        Ok(game) => game,
        Err(NoGame::TooLarge) if why_unplayable(world.level).is_none() => {
            let panel = Ok(PagePart::ForEngine(world.level.name.clone()));
            return DrawnLevel { panel, outcome: None, advice: Vec::new() };
        }
        Err(why) => return NoPanel::from(why).into(),
    };
    // The graph passes over errors, but one on the way to the goal must be told.
    let outcome = solve(world, Request::COST, limits).outcome;
    let part_with = |panel| match outcome {
        Outcome::Unsolvable(_) => PagePart::Hopeless { name: world.level.name.clone(), panel },
        _ => PagePart::Graph(panel),
    };
    let panel = match outcome {
        Outcome::Error(_) => Err(NoPanel::Error),
        _ => html::panel(stage, meaning, &game, limits)
            .map(part_with)
            .map_err(|limit| NoPanel::Stopped(limits.status.stopped(limit))),
    };
    DrawnLevel { panel, outcome: Some(outcome), advice: stage.advice() }
}
