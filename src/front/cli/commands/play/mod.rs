//! `maze play`: the levels of a file, one after another, in the terminal.
//!
//! `terminal` reads keys and shows lines. `session` is the game, with `hand` and `tap` to tell
//! which move a key means. `screen` and `window` turn the game into lines.

mod hand;
mod screen;
mod session;
mod tap;
mod terminal;
mod window;

use std::io::{self, IsTerminal};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{Limit, Limits};
use crate::compile::compact_world;
use crate::front::cli::args::PlayArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::ending::ctrl_c;
use crate::front::cli::input::{LoadedFile, load_levels};
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::name_of;
use crate::language::check::Detail;
use crate::language::model::{Dir, Level};
use crate::present::render::Style;
use crate::present::scene::Stage;
use screen::LevelNumber;
use session::Session;
use terminal::{Terminal, TerminalEvent};

/// Where the player goes from a level.
enum Departure {
    Next,
    Previous,
    Quit,
    /// By Ctrl-C.
    Interrupt,
}

/// What is left once the game has ended.
#[derive(Default)]
struct Played {
    /// The victories, which stay on the screen.
    wins: String,
    /// The errors that were met in the rules.
    faults: Vec<Diagnostic>,
    is_interrupted: bool,
}

pub fn run(args: &PlayArgs, console: &mut Console) -> Done {
    let runner = &JobRunner::for_quiet_search(&args.search);
    let loaded = load_levels(&args.file, &args.levels, Detail::Running, runner, console)?;
    let Some(LoadedFile { sources, levels, .. }) = loaded else { return Ok(()) };
    let levels: Vec<Level> = levels.into_iter().filter_map(|checked| checked.level).collect();
    if levels.is_empty() {
        return Ok(());
    }
    if !io::stdout().is_terminal() {
        return Err(Abort::Usage(
            "`play` needs a terminal; `maze draw FILE -o page.html` makes a page to play".into(),
        ));
    }
    let must_end = runner.interrupt.clone();
    let warns = !args.no_notice;
    let style = console.style;
    let game = move |limits: &Limits| {
        // Each search has a time of its own, and the player has all the time in the world.
        limits.status.pause_clock();
        play_all(&levels, Terminal::enter(must_end)?, warns, style, limits)
    };
    // The terminal must be put back before the process ends.
    match ctrl_c::without_exit(|| runner.run_one(console, game)) {
        Ok(played) => {
            let Played { wins, faults, is_interrupted } = played?;
            console.met_limit |= is_interrupted;
            console.print(wins)?;
            console.report_all(&faults, &sources)
        }
        Err(stopped) => {
            terminal::restore();
            console.report_stop(&name_of(&args.file), stopped.limit)
        }
    }
}

/// Plays level after level, until the player quits or goes on from a win on the last.
fn play_all(
    levels: &[Level],
    mut terminal: Terminal,
    mut warns: bool,
    style: Style,
    limits: &Limits,
) -> io::Result<Played> {
    let limits = Limits { interrupt: Some(terminal.must_stop.clone()), ..limits.clone() };
    let mut index = 0;
    let mut played = Played::default();
    while let Some(level) = levels.get(index) {
        let world = compact_world(level);
        let stage = Stage::new(&world);
        let mut session = Session::new(&stage, &limits, warns);
        let number = LevelNumber { number: index + 1, total: levels.len() };
        let departure = play(&mut session, &mut terminal, number, style)?;
        if session.has_won() {
            played.wins += &screen::victory(&session, style);
        }
        played.faults.extend(session.fault.take());
        played.is_interrupted = matches!(departure, Departure::Interrupt);
        warns = session.warns;
        index = match departure {
            Departure::Next if index + 1 == levels.len() && !session.has_won() => 0,
            Departure::Next => index + 1,
            Departure::Previous => (index + levels.len() - 1) % levels.len(),
            Departure::Quit | Departure::Interrupt => break,
        };
    }
    Ok(played)
}

/// Plays one level, until the player leaves it.
fn play(
    session: &mut Session,
    terminal: &mut Terminal,
    number: LevelNumber,
    style: Style,
) -> io::Result<Departure> {
    loop {
        terminal.show(&screen::lines(session, number, terminal.size(), style))?;
        let KeyEvent { code, modifiers, .. } = match terminal.read()? {
            TerminalEvent::Key(key) => key,
            TerminalEvent::Resize => continue,
            TerminalEvent::Interrupt => return Ok(Departure::Interrupt),
            TerminalEvent::End => return Ok(Departure::Quit),
        };
        match code {
            KeyCode::Char('c') if modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok(Departure::Interrupt);
            }
            KeyCode::Char('d') if modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok(Departure::Quit);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Ok(Departure::Quit),
            KeyCode::Enter if session.has_won() => return Ok(Departure::Next),
            KeyCode::Char('n') => return Ok(Departure::Next),
            KeyCode::Char('p') => return Ok(Departure::Previous),
            KeyCode::Up => session.go(Dir::N),
            KeyCode::Right => session.go(Dir::E),
            KeyCode::Down => session.go(Dir::S),
            KeyCode::Left => session.go(Dir::W),
            KeyCode::PageUp => session.go(Dir::NE),
            KeyCode::PageDown => session.go(Dir::SE),
            KeyCode::End => session.go(Dir::SW),
            KeyCode::Home => session.go(Dir::NW),
            KeyCode::Char('<') => session.go(Dir::U),
            KeyCode::Char('>') => session.go(Dir::D),
            KeyCode::Char(' ') => session.act(),
            KeyCode::Char(digit @ '1'..='9') => session.pick(digit as usize - '1' as usize),
            KeyCode::Char('c') => session.toggle_cursor(),
            KeyCode::Char('m') => session.turn_page(),
            KeyCode::Tab => session.choose_next(true),
            KeyCode::BackTab => session.choose_next(false),
            KeyCode::Char('u') | KeyCode::Backspace => session.undo(1),
            KeyCode::Char('r') => session.undo(usize::MAX),
            KeyCode::Char('h') => {
                session.message = "Looking for a hint. Ctrl-C stops that.".into();
                terminal.show(&screen::lines(session, number, terminal.size(), style))?;
                if session.hint() == Err(Limit::Interrupt) {
                    terminal.dismiss_interrupt();
                }
            }
            KeyCode::Enter => session.confirm(),
            KeyCode::Char('w') => session.toggle_warnings(),
            _ => {}
        }
    }
}
