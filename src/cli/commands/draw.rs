//! `maze draw`.

use std::sync::Arc;

use crate::analysis::{Game, MOST_MOVES, MOST_STATES, Refusal};
use crate::check::Detail;
use crate::cli::args::{Draw, Format};
use crate::cli::console::{Abort, Console, Done};
use crate::cli::files;
use crate::cli::input::{Selected, load_levels};
use crate::cli::reading::{is_stdin, name_of};
use crate::cli::resources::Resources;
use crate::diagnostic::{Code, Diagnostic, grouped};
use crate::eval::World;
use crate::limits::Limits;
use crate::render::{Style, answer, dot, html, picture::picture, signs, svg};
use crate::solve::{Outcome, Request, solve};

/// What one level adds to the output.
enum Panel {
    Text(String),
    Svg(svg::Panel),
    Html(html::Panel),
    Dot(dot::Panel),
}

/// What came of drawing a level: a panel, or why there is none; and how any search ended.
type Drawn = (Result<Panel, Option<Refusal>>, Option<Outcome>);

/// Draws levels in one format.
#[derive(Clone, Copy)]
struct Artist {
    format: Format,
    solves: bool,
    style: Style,
}

pub fn run(args: &Draw, console: &mut Console) -> Done {
    let (format, out) = (format_of(args)?, args.output.as_deref().filter(|path| !is_stdin(path)));
    let resources = &Resources::new(&args.budget);
    let loaded = load_levels(&args.file, &args.selection, Detail::Running, (resources, console))?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let inputs = loaded.paths.iter().chain(&args.selection.grids);
    if out.is_some_and(|out| inputs.into_iter().any(|input| files::are_one(input, out))) {
        return Err(Abort::Usage(
            "`--output` names a file that is being read; choose another".into(),
        ));
    }
    let style = if out.is_some() { Style::default() } else { console.style };
    let (artist, mut panels) = (Artist { format, solves: args.solution, style }, Vec::new());
    let work = move |_: &Selected, number, world: &World, limits: &Limits| {
        artist.draw(number, world, limits)
    };
    loaded.each_level((resources, console), work, |console, checked, result| {
        let (panel, outcome) =
            result.unwrap_or_else(|stopped| (Err(stopped.map(Refusal::Stopped)), None));
        outcome.iter().try_for_each(|outcome| console.note(outcome, &loaded.sources))?;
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
        (_, None | Some("txt" | "text")) => Ok(Format::Text),
        (_, Some("svg")) => Ok(Format::Svg),
        (_, Some("html" | "htm")) => Ok(Format::Html),
        (_, Some("dot" | "gv")) => Ok(Format::Dot),
        (_, Some(other)) => Err(Abort::Usage(format!(
            "`.{other}` is no format of `draw`; use .svg, .html, .dot or .txt, or give `--format`"
        ))),
    }
}

fn reason(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Stopped(stopped) => stopped.to_string(),
        Refusal::TooLarge => format!(
            "too large to draw: the limit for a state graph is {} states and {} moves",
            grouped(MOST_STATES),
            grouped(MOST_MOVES)
        ),
    }
}

fn assemble(title: &str, panels: Vec<Panel>, format: Format) -> String {
    let (mut texts, mut pictures, mut games, mut graphs) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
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
        let (level, style) = (world.level, self.style);
        if matches!(self.format, Format::Svg | Format::Html)
            && level.board.topology.area() > svg::MOST_CELLS
        {
            let message = format!("a picture may have {} cells", grouped(svg::MOST_CELLS));
            let error = Diagnostic::error(Code::TooLarge, level.span, message)
                .help("`--format text` gives a sketch of any board");
            return (Err(None), Some(Outcome::Error(error.into())));
        } else if matches!(self.format, Format::Html | Format::Dot) {
            return self.draw_game(number, world, limits);
        }
        let outcome = self.solves.then(|| solve(world, Request::ROUTE, limits).outcome);
        let route = outcome.as_ref().and_then(Outcome::route);
        let remark = |style| {
            outcome.as_ref().map_or(String::new(), |outcome| answer::summary(Some(outcome), style))
        };
        let panel = match self.format {
            Format::Svg => Panel::Svg(svg::panel(world, route, &remark(Style::default()), number)),
            _ => Panel::Text(
                answer::heading(&level.name, &remark(style), style)
                    + "\n"
                    + &picture(world, route, style)
                    + &signs::paragraph(world),
            ),
        };
        (Ok(panel), outcome)
    }

    fn draw_game(self, number: usize, world: &World, limits: &Limits) -> Drawn {
        let game = match Game::new(world, limits) {
            Ok(game) => game,
            Err(refusal) => return (Err(Some(refusal)), None),
        };
        // The graph passes over errors, but one on the way to the goal must be told.
        let outcome = solve(world, Request::COST, limits).outcome;
        let panel = match (&outcome, self.format) {
            (Outcome::Error(_), _) => Err(None),
            (_, Format::Html) => Ok(Panel::Html(html::panel(world, &game, number))),
            _ => Ok(Panel::Dot(dot::panel(world, &game, self.solves, number))),
        };
        (panel, Some(outcome))
    }
}
