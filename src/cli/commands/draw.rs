//! `maze draw`.

use crate::analysis::{Game, MOST_MOVES, MOST_STATES, Refusal};
use crate::check::Detail;
use crate::cli::args::{Draw, Format};
use crate::cli::console::{Abort, Console, Done};
use crate::cli::files;
use crate::cli::input::{Selected, is_stdin, load_levels, name_of};
use crate::cli::resources::Resources;
use crate::diagnostic::{Code, Diagnostic, grouped};
use crate::disk::{self, Disk};
use crate::eval::World;
use crate::render::{Style, answer, dot, html, signs, svg};
use crate::search::Limits;
use crate::solve::{Outcome, Request, solve};

/// What one level adds to the output.
enum Drawn {
    Text(String),
    Svg(svg::Panel),
    Html(html::Panel),
}

pub fn run(args: &Draw, console: &mut Console) -> Done {
    let (format, out) = (format_of(args)?, args.output.as_deref().filter(|path| !is_stdin(path)));
    let Some(loaded) = load_levels(&args.file, &args.selection, Detail::Running, console)? else {
        return Ok(());
    };
    if out.is_some_and(|out| {
        loaded
            .sources
            .names()
            .any(|(_, name)| Disk::identity_of(name) == Disk::identity_of(&name_of(out)))
    }) {
        return Err(Abort::Usage(
            "`--output` names a file that is being read; choose another".into(),
        ));
    }
    let resources = Resources::new(&args.budget, console);
    let style = if out.is_some() { Style::default() } else { console.style };
    let (mut texts, mut pictures, mut games) = (Vec::new(), Vec::new(), Vec::new());
    for (number, level) in
        loaded.levels.iter().filter_map(|checked| checked.level.as_ref()).enumerate()
    {
        let artist = Artist {
            world: &World::new(level),
            loaded: &loaded,
            limits: &resources.limits,
            format,
            solves: args.solution,
        };
        match artist.draw(number, style, console)? {
            Some(Drawn::Text(text)) => texts.push(text),
            Some(Drawn::Svg(panel)) => pictures.push(panel),
            Some(Drawn::Html(panel)) => games.push(panel),
            None => {}
        }
    }
    let title = loaded.title.as_deref().unwrap_or("Maze");
    let whole = match format {
        _ if texts.is_empty() && pictures.is_empty() && games.is_empty() => return Ok(()),
        Format::Svg => svg::picture(title, &pictures),
        Format::Html => html::page(title, &games),
        Format::Text | Format::Dot => texts.join("\n"),
    };
    let Some(out) = out else { return console.print(whole) };
    files::replace(out, whole.as_bytes()).or_else(|error| {
        let message = format!("cannot write `{}`: {}", name_of(out), disk::cause(&error));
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

/// Draws one level in one format.
struct Artist<'a> {
    world: &'a World<'a>,
    loaded: &'a Selected,
    limits: &'a Limits,
    format: Format,
    solves: bool,
}

impl Artist<'_> {
    fn draw(
        &self,
        number: usize,
        style: Style,
        console: &mut Console,
    ) -> Result<Option<Drawn>, Abort> {
        let (world, level, sources) = (self.world, self.world.level, &self.loaded.sources);
        if matches!(self.format, Format::Svg | Format::Html)
            && level.board.topology.area() > svg::MOST_CELLS
        {
            let error = Diagnostic::error(
                Code::TooLarge,
                level.span,
                format!("a picture may have {} cells", grouped(svg::MOST_CELLS)),
            );
            return console
                .report(&error.help("`--format text` gives a sketch of any board"), sources)
                .map(|()| None);
        } else if matches!(self.format, Format::Html | Format::Dot) {
            return Ok(self.game(console)?.map(|game| match self.format {
                Format::Html => Drawn::Html(html::panel(world, &game, number)),
                _ => Drawn::Text(dot::graph(world, &game, self.solves)),
            }));
        }
        let outcome = self.solves.then(|| solve(world, Request::ROUTE, self.limits).outcome);
        outcome.iter().try_for_each(|outcome| console.note(outcome, sources))?;
        let route = outcome.as_ref().and_then(Outcome::route);
        let remark = |style| {
            outcome.as_ref().map_or(String::new(), |outcome| answer::summary(Some(outcome), style))
        };
        Ok(Some(match self.format {
            Format::Svg => Drawn::Svg(svg::panel(world, route, &remark(Style::default()), number)),
            _ => Drawn::Text(
                answer::heading(&level.name, &remark(style), style)
                    + "\n"
                    + &crate::render::picture::picture(world, route, style)
                    + &signs::paragraph(world),
            ),
        }))
    }

    fn game(&self, console: &mut Console) -> Result<Option<Game>, Abort> {
        let reason = match Game::new(self.world, self.limits) {
            Ok(game) => {
                // The graph passes over errors, but one on the way to the goal must be told.
                let outcome = solve(self.world, Request::COST, self.limits).outcome;
                console.note(&outcome, &self.loaded.sources)?;
                return Ok((!matches!(outcome, Outcome::Error(_))).then_some(game));
            }
            Err(Refusal::Stopped(stopped)) => stopped.to_string(),
            Err(Refusal::TooLarge) => {
                format!(
                    "too large to draw: the limit for a state graph is {} states and {} moves",
                    grouped(MOST_STATES),
                    grouped(MOST_MOVES)
                )
            }
        };
        console.met_limit = true;
        console
            .remark(&answer::heading(&self.world.level.name, &reason, Style::default()))
            .map(|()| None)
    }
}
