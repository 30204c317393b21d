//! `maze draw`. Each format has a file, which makes its levels' panels through `panels`.

mod booklet;
mod graph;
mod page;
mod panels;
mod picture;

use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::Code;
use crate::front::cli::args::{DrawArgs, DrawFormat};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::files;
use crate::front::cli::input::load_levels;
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{is_stdin, name_of};
use crate::language::check::Detail;
use crate::present::render::svg::Manner;
use crate::present::render::{Style, clean};
use crate::present::scene::LookAdvice;
use panels::DrawRun;

/// More notes on looks would bury the picture.
const MOST_ADVICE: usize = 4;

pub fn run(args: &DrawArgs, console: &mut Console) -> Done {
    let format = format_of(args)?;
    let out = args.output.as_deref().filter(|path| !is_stdin(path));
    let manner = manner_of(args, format)?;
    let runner = &JobRunner::for_search(&args.search);
    let detail = if format == DrawFormat::Html { page::detail() } else { Detail::Running };
    let loaded = load_levels(&args.file, &args.levels, detail, runner, console)?;
    let Some(loaded) = loaded.map(Arc::new) else { return Ok(()) };
    let mut inputs = loaded.paths.iter().chain(&loaded.boards);
    if out.is_some_and(|out| inputs.any(|input| files::are_one(input, out))) {
        return Err(Abort::Usage(
            "`--output` names a file that is being read; choose another".into(),
        ));
    }
    let style = if out.is_none() { console.style } else { Style::default() };
    let mut run = DrawRun { loaded: &loaded, runner, console, advice: Vec::new() };
    let whole = match format {
        DrawFormat::Text => picture::as_text(&mut run, manner, style)?,
        DrawFormat::Svg => picture::as_svg(&mut run, manner)?,
        DrawFormat::Html => page::draw(&mut run, &args.file)?,
        DrawFormat::Booklet => booklet::draw(&mut run)?,
        DrawFormat::Dot => graph::draw(&mut run, manner)?,
    };
    let advice = run.advice;
    let Some(whole) = whole else { return Ok(()) };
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
    let ending = args.output.as_deref().and_then(Path::extension);
    let wants_pdf = ending.is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"));
    if wants_pdf && matches!(args.format, None | Some(DrawFormat::Booklet)) {
        return Err(Abort::Usage(
            "`draw` writes no PDF; give `--format booklet -o NAME.html`, and print that from a browser".into(),
        ));
    }
    if let Some(format) = args.format {
        return Ok(format);
    }
    let Some(ending) = ending else {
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
