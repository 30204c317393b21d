//! Serves the playground on loopback, with the puzzle that was named, until Ctrl-C.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tiny_http::Server;

use super::answers::{HttpAnswer, Router, Wanted};
use crate::base::diagnostic::Code;
use crate::front::cli::args::PlaygroundArgs;
use crate::front::cli::carrying::Consignment;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::load;
use crate::front::cli::jobs::JobRunner;
use crate::front::cli::reading::{is_stdin, name_of};
use crate::front::cli::site::BuiltSite;
use crate::front::project::{MOST_BYTES, UseFolders};
use crate::language::check::Detail;
use crate::present::render::clean;

/// A browser keeps puzzles apart for each port, so each run tries the same ones in the same order.
/// On a telephone's keys, the first spells "maze".
const USUAL_PORT: u16 = 6293;
const USUAL_PORT_COUNT: u16 = 100;

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(100);

/// The file that the command has named.
struct ServedPuzzle<'a> {
    file: &'a Path,
    args: &'a PlaygroundArgs,
    /// Its project as JSON, if it came from a pipe, which cannot be read again.
    piped: Option<Vec<u8>>,
}

pub fn serve(site: &'static BuiltSite, args: &PlaygroundArgs, console: &mut Console) -> Done {
    let runner = &JobRunner::for_reading(&args.limits);
    let mut puzzle = args
        .file
        .as_deref()
        .map(|file| ServedPuzzle { file, args, piped: None });
    match &mut puzzle {
        Some(puzzle) => {
            let Some(json) = puzzle.read(runner, console)? else { return Ok(()) };
            puzzle.piped = puzzle.is_piped().then_some(json);
        }
        None if args.levels != Default::default() => {
            return Err(Abort::Usage("the options for levels need a FILE".into()));
        }
        None => {}
    }
    let (server, port) = match listen(args.port) {
        Ok(listening) => listening,
        Err(error) => return give_up("cannot listen", &error, console),
    };
    announce(args, port, console)?;

    let router = Router { site, port, has_puzzle: puzzle.is_some() };
    while runner.ended().is_none() {
        let request = match server.recv_timeout(PATIENCE) {
            Ok(Some(request)) => request,
            Ok(None) => continue,
            Err(error) => return give_up("cannot go on listening", &error, console),
        };
        let answer = match router.find(&request) {
            Wanted::Known(answer) => answer,
            Wanted::Puzzle => match puzzle.as_ref().and_then(|it| it.latest(runner, console)) {
                Some(json) => HttpAnswer::puzzle(json),
                None => {
                    HttpAnswer::refusal(500, "The file cannot be opened. The terminal says why.")
                }
            },
        };
        // A client that reads slowly holds up only its own thread, and one that has left needs no
        // answer.
        _ = thread::Builder::new().spawn(move || request.respond(answer.into_response()));
    }
    // Errors in the puzzle are what the editor is for, and no failure of this command.
    console.has_failed = false;
    console.met_limit = true;
    Ok(())
}

/// The server, and its port.
fn listen(wanted: Option<u16>) -> io::Result<(Server, u16)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let mut usual = USUAL_PORT..USUAL_PORT + USUAL_PORT_COUNT;
    let listener = match wanted {
        Some(port) => bind(port)?,
        None => usual.find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok)?,
    };
    let port = listener.local_addr()?.port();
    Ok((Server::from_listener(listener, None).map_err(io::Error::other)?, port))
}

fn give_up(what: &str, error: &io::Error, console: &mut Console) -> Done {
    console.has_failed = true;
    let help = match error.kind() {
        io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied => {
            "  help: choose another `--port`, or leave it out\n"
        }
        _ => "",
    };
    console.remark(&format!("error: {what}: {}\n{help}", error.to_string().to_lowercase()))
}

/// The address is all that goes to standard output, so that a script can take it.
fn announce(args: &PlaygroundArgs, port: u16, console: &mut Console) -> Done {
    console.print(format!("http://{}:{port}/\n", Ipv4Addr::LOCALHOST))?;
    console.remark("Open that address in a browser. Ctrl-C stops the server.\n")?;
    if let Some(file) = &args.file {
        console.remark(&format!(
            "Your changes are kept in the browser, and do not go back to `{}`; \
             Ctrl+S there saves a copy.\n",
            clean(&name_of(file))
        ))?;
    }
    if args.port.is_none() && port != USUAL_PORT {
        console.remark(&format!(
            "note: port {USUAL_PORT} is taken, and the puzzles that the browser keeps for it \
             do not show on this one\n"
        ))?;
    }
    Ok(())
}

impl ServedPuzzle<'_> {
    fn is_piped(&self) -> bool {
        let levels = &self.args.levels;
        let mut paths = [Some(self.file), levels.grids.as_deref(), levels.rules.as_deref()]
            .into_iter()
            .flatten();
        paths.any(|path| {
            is_stdin(path) || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
        })
    }

    /// The file as it is now, so that a reload shows what another editor has saved. It gives
    /// `None` once the reason is reported.
    fn latest(&self, runner: &JobRunner, console: &mut Console) -> Option<Vec<u8>> {
        if self.piped.is_some() {
            return self.piped.clone();
        }
        let read = self.read(runner, console);
        // A level that was chosen may be gone, which is no reason to stop.
        if let Err(Abort::Usage(message)) = &read {
            _ = console.remark(&format!("error: {}\n", clean(message)));
        }
        read.ok()?
    }

    /// Its project as JSON, or `None` once the reason is reported.
    fn read(&self, runner: &JobRunner, console: &mut Console) -> Result<Option<Vec<u8>>, Abort> {
        let loaded = load(self.file, &self.args.levels, Detail::Editing, runner, console)?;
        let Ok(loaded) = loaded.map(Arc::new) else { return Ok(None) };
        let consignment = Consignment::whole(self.file, &loaded, UseFolders::Kept);
        let Some(project) = consignment.project(runner, console)? else { return Ok(None) };
        let json = serde_json::to_vec(&project).expect("texts can be written as JSON");
        if json.len() > MOST_BYTES {
            let name = name_of(self.file);
            let message =
                format!("`{name}` has more than the playground's {} MiB", MOST_BYTES >> 20);
            console.report_file(
                Code::TooLarge,
                &name,
                &message,
                "choose some levels with `--level`",
            )?;
            return Ok(None);
        }
        Ok(Some(json))
    }
}
