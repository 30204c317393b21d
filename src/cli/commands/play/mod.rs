//! `maze play`.

mod screen;
mod session;
mod terminal;

use std::io::IsTerminal;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::check::Detail;
use crate::cli::args::Play;
use crate::cli::console::{Abort, Console, Done};
use crate::cli::input::load_levels;
use crate::cli::resources::Resources;
use crate::eval::World;
use crate::model::Dir;
use crate::search::Limits;
use session::Session;
use terminal::{Happening, Terminal};

/// Where the player goes from a level.
enum Ending {
    Next,
    Previous,
    Quit,
}

pub fn run(args: &Play, console: &mut Console) -> Done {
    let Some(loaded) = load_levels(&args.file, &args.selection, Detail::Running, console)? else {
        return Ok(());
    };
    let worlds: Vec<World> =
        loaded.levels.iter().filter_map(|checked| checked.level.as_ref()).map(World::new).collect();
    if worlds.is_empty() {
        return Ok(());
    } else if !std::io::stdout().is_terminal() {
        return Err(Abort::Usage(
            "`play` needs a terminal; `maze draw FILE -o page.html` makes a page to play".into(),
        ));
    }
    let mut terminal = Terminal::enter()?;
    let limits = Limits {
        interrupt: Some(terminal.must_end.clone()),
        ..Resources::quiet(&args.budget).limits
    };
    let (mut index, mut warns, mut wins, mut faults) =
        (0, !args.no_notice, String::new(), Vec::new());
    while let Some(world) = worlds.get(index) {
        let mut session = Session::new(world, &limits, warns);
        let ending = play(&mut session, &mut terminal, (index + 1, worlds.len()), console)?;
        wins.extend(session.has_won().then(|| screen::victory(&session, console.style)));
        faults.extend(session.fault.take());
        warns = session.warns;
        index = match ending {
            Ending::Next if index + 1 == worlds.len() && !session.has_won() => 0,
            Ending::Next => index + 1,
            Ending::Previous => (index + worlds.len() - 1) % worlds.len(),
            Ending::Quit => break,
        };
    }
    drop(terminal);
    console.print(wins)?;
    console.report_all(&faults, &loaded.sources)
}

fn play(
    session: &mut Session,
    terminal: &mut Terminal,
    place: (usize, usize),
    console: &Console,
) -> std::io::Result<Ending> {
    loop {
        terminal.show(&screen::lines(session, place, terminal.size(), console.style))?;
        let KeyEvent { code, modifiers, .. } = match terminal.read()? {
            Happening::Key(key) => key,
            Happening::Resize => continue,
            Happening::End => return Ok(Ending::Quit),
        };
        match code {
            KeyCode::Char('c' | 'd') if modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok(Ending::Quit);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Ok(Ending::Quit),
            KeyCode::Enter if session.has_won() => return Ok(Ending::Next),
            KeyCode::Char('n') => return Ok(Ending::Next),
            KeyCode::Char('p') => return Ok(Ending::Previous),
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
            KeyCode::Char('m') => session.turn_page(),
            KeyCode::Tab => session.choose_next(true),
            KeyCode::BackTab => session.choose_next(false),
            KeyCode::Char('u') | KeyCode::Backspace => session.undo(1),
            KeyCode::Char('r') => session.undo(usize::MAX),
            KeyCode::Char('h') => session.hint(),
            KeyCode::Enter => session.take_hint(),
            KeyCode::Char('w') => session.toggle_warnings(),
            _ => {}
        }
    }
}
