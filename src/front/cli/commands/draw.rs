//! `maze draw`.

use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::{Code, grouped};
use crate::base::limits::{Limits, Stopped};
use crate::front::cli::args::{DrawArgs, DrawFormat};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::files;
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{is_stdin, name_of};
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::language::model::{Route, number_in};
use crate::present::render::board::WIDTH;
use crate::present::render::svg::{MOST_CELLS_IN_STEPS, MOST_STEPS, Manner};
use crate::present::render::{Style, answer, clean, dot, html, picture, signs, svg};
use crate::present::scene::{LookAdvice, Stage};
use crate::solve::{Outcome, Request, solve};
use crate::tools::game::{Game, MOST_MOVES, MOST_STATES, NoGame};
use crate::tools::settle::route_to_draw;

/// More notes on looks would bury the picture.
const MOST_ADVICE: usize = 4;

/// What one level adds to the output.
enum LevelPanel {
    Text(String),
    Svg(svg::SvgPanel),
    Html(html::HtmlPanel),
    Dot(dot::DotPanel),
}

/// Why a level has no panel.
enum NoPanel {
    /// It has an error, which is reported apart.
    Error,
    TooManyStates,
    /// Its solution is too long to draw move by move.
    TooLong,
    Stopped(Stopped),
}

/// What came of drawing a level.
struct DrawnLevel {
    panel: Result<LevelPanel, NoPanel>,
    /// How its search ended, if it had one.
    outcome: Option<Outcome>,
    /// The looks that would draw what its picture only writes out.
    advice: Vec<LookAdvice>,
}

impl From<NoPanel> for DrawnLevel {
    fn from(why: NoPanel) -> Self {
        Self { panel: Err(why), outcome: None, advice: Vec::new() }
    }
}

/// Draws levels in one format.
#[derive(Clone, Copy)]
struct LevelDrawer {
    format: DrawFormat,
    /// How the solution is shown.
    manner: Manner,
    style: Style,
}

pub fn run(args: &DrawArgs, console: &mut Console) -> Done {
    let format = format_of(args)?;
    let out = args.output.as_deref().filter(|path| !is_stdin(path));
    let manner = manner_of(args, format)?;
    let runner = &JobRunner::for_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let mut inputs = loaded.paths.iter().chain(&args.levels.grids);
    if out.is_some_and(|out| inputs.any(|input| files::are_one(input, out))) {
        return Err(Abort::Usage(
            "`--output` names a file that is being read; choose another".into(),
        ));
    }
    let is_for_terminal = out.is_none() && format == DrawFormat::Text;
    let style = if is_for_terminal { console.style } else { Style::default() };
    let drawer = LevelDrawer { format, manner, style };
    let mut panels = Vec::new();
    let mut advice = Vec::new();
    let work = move |_: &LoadedFile, number, world: &World, limits: &Limits| {
        drawer.draw(number, world, limits)
    };
    loaded.each_level(runner, console, work, |console, checked, result| {
        let drawn = match result {
            Ok(drawn) => drawn,
            Err(Some(abandoned)) => NoPanel::Stopped(abandoned.stopped).into(),
            Err(None) => NoPanel::Error.into(),
        };
        if let Some(outcome) = &drawn.outcome {
            console.note(outcome, &loaded.sources)?;
        }
        for helpful in drawn.advice {
            number_in(&mut advice, helpful);
        }
        match drawn.panel {
            Ok(panel) => panels.push(panel),
            Err(why) => why.report(&checked.name, console)?,
        }
        Ok(())
    })?;
    if panels.is_empty() {
        return Ok(());
    }
    let whole = assemble(loaded.title.as_deref().unwrap_or("Maze"), panels, format);
    match out {
        Some(out) => save(&whole, out, runner, console)?,
        None => console.print(whole)?,
    }
    for LookAdvice { name, look } in advice.iter().take(MOST_ADVICE) {
        let note = format!("note: `{name}` is shown only as text; to draw it, add `{look}`");
        console.remark(&format!("{}\n", clean(&note)))?;
    }
    Ok(())
}

fn save(picture: &str, path: &Path, runner: &JobRunner, console: &mut Console) -> Done {
    let name = name_of(path);
    // The picture then lacks levels or their solutions, and must not take the place of a whole one.
    if let Some(limit) = runner.ended() {
        console.met_limit = true;
        return console.remark(&format!("{}: `{}` is not written\n", limit.clause(), clean(&name)));
    }
    if let Err(error) = files::replace(path, picture.as_bytes()) {
        let message = format!("cannot write `{name}`: {}", files::cause(&error));
        console.report_file(Code::UnreadableFile, &name, &message, "check the path")?;
    }
    Ok(())
}

/// What `--format` says, or else what the ending of the output's name does.
fn format_of(args: &DrawArgs) -> Result<DrawFormat, Abort> {
    if let Some(format) = args.format {
        return Ok(format);
    }
    let Some(ending) = args.output.as_deref().and_then(Path::extension) else {
        return Ok(if args.animate { DrawFormat::Svg } else { DrawFormat::Text });
    };
    match ending.to_string_lossy().to_lowercase().as_str() {
        "txt" | "text" => Ok(DrawFormat::Text),
        "svg" => Ok(DrawFormat::Svg),
        "html" | "htm" => Ok(DrawFormat::Html),
        "dot" | "gv" => Ok(DrawFormat::Dot),
        other => Err(Abort::Usage(format!(
            "`.{other}` is no format of `draw`; use .svg, .html, .dot or .txt, or give `--format`"
        ))),
    }
}

/// How the options ask for the solution to be shown, if the format can do that.
fn manner_of(args: &DrawArgs, format: DrawFormat) -> Result<Manner, Abort> {
    let refuse = |message: &str| Err(Abort::Usage(message.into()));
    match format {
        DrawFormat::Svg if args.animate => Ok(Manner::Animation),
        _ if args.animate => refuse("`--animate` makes an SVG; give `-o NAME.svg`"),
        DrawFormat::Svg | DrawFormat::Text if args.steps => Ok(Manner::Steps),
        _ if args.steps => {
            refuse("`--steps` makes text or an SVG; give `-o NAME.svg`, or no format")
        }
        _ => Ok(if args.solution { Manner::Route } else { Manner::NotAtAll }),
    }
}

impl NoPanel {
    fn report(self, level_name: &str, console: &mut Console) -> Done {
        let reason = match self {
            NoPanel::Error => return Ok(()),
            NoPanel::Stopped(stopped) => stopped.to_string(),
            NoPanel::TooManyStates => format!(
                "too large to draw: the limit for a state graph is {} states and {} moves\n  \
                 the playground (docs/playground.md) plays a level with any number, and exports it as one page",
                grouped(MOST_STATES),
                grouped(MOST_MOVES)
            ),
            NoPanel::TooLong => format!(
                "too long to draw move by move: the limit is {} moves, and {} cells in all their boards",
                grouped(MOST_STEPS),
                grouped(MOST_CELLS_IN_STEPS)
            ),
        };
        console.met_limit = true;
        console.remark(&answer::heading(level_name, &reason, Style::default()))
    }
}

/// Joins the panels, which are all of the one format, into a whole file.
fn assemble(title: &str, panels: Vec<LevelPanel>, format: DrawFormat) -> String {
    let mut texts = Vec::new();
    let mut pictures = Vec::new();
    let mut games = Vec::new();
    let mut graphs = Vec::new();
    for panel in panels {
        match panel {
            LevelPanel::Text(text) => texts.push(text),
            LevelPanel::Svg(panel) => pictures.push(panel),
            LevelPanel::Html(panel) => games.push(panel),
            LevelPanel::Dot(panel) => graphs.push(panel),
        }
    }
    match format {
        DrawFormat::Text => texts.join("\n"),
        DrawFormat::Svg => svg::picture(title, &pictures),
        DrawFormat::Html => html::page(title, &games),
        DrawFormat::Dot => dot::graph(title, &graphs),
    }
}

impl LevelDrawer {
    fn draw(self, number: usize, world: &World, limits: &Limits) -> DrawnLevel {
        let level = world.level;
        if matches!(self.format, DrawFormat::Svg | DrawFormat::Html)
            && let Some(error) = svg::too_large(level)
        {
            let outcome = Some(Outcome::Error(error.into()));
            return DrawnLevel { outcome, ..NoPanel::Error.into() };
        }
        let stage = &Stage::new(world);
        if matches!(self.format, DrawFormat::Html | DrawFormat::Dot) {
            return self.draw_game(number, stage, limits);
        }
        if self.manner == Manner::NotAtAll {
            let panel = self.panel(number, stage, None, "");
            return DrawnLevel { panel: Ok(panel), outcome: None, advice: stage.advice() };
        }
        let outcome = route_to_draw(world, limits);
        let route = outcome.route();
        let is_long = route.is_some_and(|route| svg::is_too_long(level, route));
        let panel = if is_long && matches!(self.manner, Manner::Steps | Manner::Animation) {
            Err(NoPanel::TooLong)
        } else {
            let remark = answer::caption(&outcome, self.style);
            Ok(self.panel(number, stage, route, &remark))
        };
        DrawnLevel { panel, outcome: Some(outcome), advice: stage.advice() }
    }

    /// A picture, as text or SVG. `remark` stands beside the level's name.
    fn panel(
        self,
        number: usize,
        stage: &Stage,
        route: Option<&Route>,
        remark: &str,
    ) -> LevelPanel {
        if self.format != DrawFormat::Text {
            return LevelPanel::Svg(svg::level(stage, route, self.manner, number, remark));
        }
        let picture = match route {
            Some(route) if self.manner == Manner::Steps => picture::steps(stage, route, self.style),
            _ => picture::picture(stage, route, self.style),
        };
        let heading = answer::heading(&stage.level.name, remark, self.style);
        // The rules that all levels share stand over the first.
        let briefing = picture::briefing(&stage.briefing(number == 0), WIDTH);
        LevelPanel::Text(format!("{heading}\n{briefing}{picture}{}", signs::paragraph(stage)))
    }

    /// A page or a graph, which both hold the level's whole state graph.
    fn draw_game(self, number: usize, stage: &Stage, limits: &Limits) -> DrawnLevel {
        let world = stage.world;
        let is_page = self.format == DrawFormat::Html;
        let likeness = if is_page { stage.likeness() } else { None };
        let game = match Game::as_seen(world, likeness.as_ref(), limits) {
            Ok(game) => game,
            Err(NoGame::TooLarge) => return NoPanel::TooManyStates.into(),
            Err(NoGame::Stopped(stopped)) => return NoPanel::Stopped(stopped).into(),
        };
        // The graph passes over errors, but one on the way to the goal must be told.
        let outcome = solve(world, Request::COST, limits).outcome;
        let panel = if matches!(outcome, Outcome::Error(_)) {
            Err(NoPanel::Error)
        } else if is_page {
            match html::panel(stage, &game, limits) {
                Ok(panel) => Ok(LevelPanel::Html(panel)),
                Err(limit) => Err(NoPanel::Stopped(limits.status.stopped(limit))),
            }
        } else {
            let shows_route = self.manner == Manner::Route;
            Ok(LevelPanel::Dot(dot::panel(world, &game, shows_route, number)))
        };
        let advice = if is_page { stage.advice() } else { Vec::new() };
        DrawnLevel { panel, outcome: Some(outcome), advice }
    }
}
