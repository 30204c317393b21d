//! `maze draw`.

use std::sync::Arc;

use crate::base::diagnostic::{Code, grouped};
use crate::base::limits::{Limits, Stopped};
use crate::front::cli::args::{Draw, Format};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::files;
use crate::front::cli::input::{Selected, load_levels};
use crate::front::cli::reading::{is_stdin, name_of};
use crate::front::cli::resources::Resources;
use crate::language::check::Detail;
use crate::language::eval::World;
use crate::language::model::Route;
use crate::present::render::board::WIDTH;
use crate::present::render::svg::{MOST_CELLS_IN_STEPS, MOST_STEPS, Manner};
use crate::present::render::{Style, answer, clean, dot, html, picture, signs, svg};
use crate::present::scene::Stage;
use crate::solve::{Outcome, Request, solve};
use crate::tools::game::{Game, MOST_MOVES, MOST_STATES, NoGame};

/// What one level adds to the output.
enum Panel {
    Text(String),
    Svg(svg::SvgPanel),
    Html(html::HtmlPanel),
    Dot(dot::DotPanel),
}

/// Why a level has no panel.
enum Refusal {
    TooManyStates,
    TooLong,
    Stopped(Stopped),
}

/// What came of drawing a level: a panel, or why there is none; and how any search ended.
type Drawn = (Result<Panel, Option<Refusal>>, Option<Outcome>);

/// Draws levels in one format.
#[derive(Clone, Copy)]
struct Artist {
    format: Format,
    manner: Manner,
    style: Style,
}

pub fn run(args: &Draw, console: &mut Console) -> Done {
    let format = format_of(args)?;
    let out = args.output.as_deref().filter(|path| !is_stdin(path));
    let manner = manner_of(args, format)?;
    let resources = &Resources::new(&args.budget);
    let loaded = load_levels(&args.file, &args.selection, Detail::Running, (resources, console))?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let inputs = loaded.paths.iter().chain(&args.selection.grids);
    if out.is_some_and(|out| inputs.into_iter().any(|input| files::are_one(input, out))) {
        return Err(Abort::Usage(
            "`--output` names a file that is being read; choose another".into(),
        ));
    }
    let style =
        if out.is_some() || format != Format::Text { Style::default() } else { console.style };
    let artist = Artist { format, manner, style };
    let mut panels = Vec::new();
    let work = move |_: &Selected, number, world: &World, limits: &Limits| {
        artist.draw(number, world, limits)
    };
    loaded.each_level((resources, console), work, |console, checked, result| {
        let (panel, outcome) =
            result.unwrap_or_else(|stopped| (Err(stopped.map(Refusal::Stopped)), None));
        outcome
            .iter()
            .try_for_each(|outcome| console.note(outcome, &loaded.sources))?;
        match panel {
            Ok(panel) => panels.push(panel),
            Err(Some(refusal)) => {
                console.met_limit = true;
                console.remark(&answer::heading(
                    &checked.name,
                    &reason(&refusal),
                    Style::default(),
                ))?;
            }
            Err(None) => {}
        }
        Ok(())
    })?;
    if panels.is_empty() {
        return Ok(());
    }
    let whole = assemble(loaded.title.as_deref().unwrap_or("Maze"), panels, format);
    let Some(out) = out else { return console.print(whole) };
    // The picture then lacks levels or their solutions, and must not take the place of a whole one.
    if let Some(limit) = resources.ended() {
        console.met_limit = true;
        let name = name_of(out);
        return console.remark(&format!("{}: `{}` is not written\n", limit.clause(), clean(&name)));
    }
    files::replace(out, whole.as_bytes()).or_else(|error| {
        let message = format!("cannot write `{}`: {}", name_of(out), files::cause(&error));
        console.report_file(Code::UnreadableFile, &name_of(out), &message, "check the path")
    })
}

fn format_of(args: &Draw) -> Result<Format, Abort> {
    let ending = args
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .map(|ending| ending.to_string_lossy().to_lowercase());
    match (args.format, ending.as_deref()) {
        (Some(format), _) => Ok(format),
        (_, None) if args.animate => Ok(Format::Svg),
        (_, None | Some("txt" | "text")) => Ok(Format::Text),
        (_, Some("svg")) => Ok(Format::Svg),
        (_, Some("html" | "htm")) => Ok(Format::Html),
        (_, Some("dot" | "gv")) => Ok(Format::Dot),
        (_, Some(other)) => Err(Abort::Usage(format!(
            "`.{other}` is no format of `draw`; use .svg, .html, .dot or .txt, or give `--format`"
        ))),
    }
}

fn manner_of(args: &Draw, format: Format) -> Result<Manner, Abort> {
    let refuse = |message: &str| Err(Abort::Usage(message.into()));
    match format {
        Format::Svg if args.animate => Ok(Manner::Animation),
        _ if args.animate => refuse("`--animate` makes an SVG; give `-o NAME.svg`"),
        Format::Svg | Format::Text if args.steps => Ok(Manner::Steps),
        _ if args.steps => {
            refuse("`--steps` makes text or an SVG; give `-o NAME.svg`, or no format")
        }
        _ => Ok(if args.solution { Manner::Route } else { Manner::NotAtAll }),
    }
}

fn reason(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Stopped(stopped) => stopped.to_string(),
        Refusal::TooManyStates => format!(
            "too large to draw: the limit for a state graph is {} states and {} moves\n  \
             the playground (docs/playground.md) plays a level with any number, and exports it as one page",
            grouped(MOST_STATES),
            grouped(MOST_MOVES)
        ),
        Refusal::TooLong => format!(
            "too long to draw move by move: the limit is {} moves, and {} cells in all their boards",
            grouped(MOST_STEPS),
            grouped(MOST_CELLS_IN_STEPS)
        ),
    }
}

fn assemble(title: &str, panels: Vec<Panel>, format: Format) -> String {
    let mut texts = Vec::new();
    let mut pictures = Vec::new();
    let mut games = Vec::new();
    let mut graphs = Vec::new();
    for panel in panels {
        match panel {
            Panel::Text(text) => texts.push(text),
            Panel::Svg(panel) => pictures.push(panel),
            Panel::Html(panel) => games.push(panel),
            Panel::Dot(panel) => graphs.push(panel),
        }
    }
    match format {
        Format::Text => texts.join("\n"),
        Format::Svg => svg::picture(title, &pictures),
        Format::Html => html::page(title, &games),
        Format::Dot => dot::graph(title, &graphs),
    }
}

impl Artist {
    fn draw(self, number: usize, world: &World, limits: &Limits) -> Drawn {
        let level = world.level;
        let style = self.style;
        if matches!(self.format, Format::Svg | Format::Html)
            && let Some(error) = svg::too_large(level)
        {
            return (Err(None), Some(Outcome::Error(error.into())));
        } else if matches!(self.format, Format::Html | Format::Dot) {
            return self.draw_game(number, world, limits);
        }
        let outcome =
            (self.manner != Manner::NotAtAll).then(|| solve(world, Request::ROUTE, limits).outcome);
        let route = outcome.as_ref().and_then(Outcome::route);
        let is_long = route.is_some_and(|route| svg::is_too_long(level, route));
        if is_long && matches!(self.manner, Manner::Steps | Manner::Animation) {
            return (Err(Some(Refusal::TooLong)), outcome);
        }
        let remark = outcome
            .as_ref()
            .map_or(String::new(), |outcome| answer::summary(Some(outcome), style));
        (Ok(self.panel(number, &Stage::new(world), route, &remark)), outcome)
    }

    fn panel(self, number: usize, stage: &Stage, route: Option<&Route>, remark: &str) -> Panel {
        if self.format != Format::Text {
            return Panel::Svg(svg::level(stage, route, self.manner, number, remark));
        }
        let picture = match route {
            Some(route) if self.manner == Manner::Steps => picture::steps(stage, route, self.style),
            _ => picture::picture(stage, route, self.style),
        };
        let heading = answer::heading(&stage.level.name, remark, self.style);
        // The rules that all levels share stand over the first.
        let briefing = picture::briefing(&stage.briefing(number == 0), WIDTH);
        Panel::Text(format!("{heading}\n{briefing}{picture}{}", signs::paragraph(stage)))
    }

    fn draw_game(self, number: usize, world: &World, limits: &Limits) -> Drawn {
        let game = match Game::new(world, limits) {
            Ok(game) => game,
            Err(NoGame::TooLarge) => return (Err(Some(Refusal::TooManyStates)), None),
            Err(NoGame::Stopped(stopped)) => {
                return (Err(Some(Refusal::Stopped(stopped))), None);
            }
        };
        // The graph passes over errors, but one on the way to the goal must be told.
        let outcome = solve(world, Request::COST, limits).outcome;
        let panel = match (&outcome, self.format) {
            (Outcome::Error(_), _) => Err(None),
            (_, Format::Html) => (html::panel(&Stage::new(world), &game, limits).map(Panel::Html))
                .map_err(|limit| Some(Refusal::Stopped(limits.status.stopped(limit)))),
            _ => Ok(Panel::Dot(dot::panel(world, &game, self.manner == Manner::Route, number))),
        };
        (panel, Some(outcome))
    }
}
