//! The terminal in raw mode, which is put back however the program ends.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::event::{self, Event, KeyEvent, KeyEventKind};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(100);

/// The whole screen and the keyboard, until it is dropped.
pub struct Terminal {
    /// Set by a signal that would otherwise end the program at once.
    pub must_end: Arc<AtomicBool>,
    events: Receiver<io::Result<Event>>,
}

/// What the game must react to.
pub enum Happening {
    Key(KeyEvent),
    Resize,
    End,
}

fn restore() {
    // If the terminal has gone, there is nothing to put back.
    _ = execute!(
        io::stdout(),
        terminal::EnableLineWrap,
        cursor::Show,
        terminal::LeaveAlternateScreen
    );
    _ = terminal::disable_raw_mode();
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let must_end = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, must_end.clone())?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, must_end.clone())?;
        // A panic's message would be lost with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        // On a thread of its own, as crossterm never returns from a terminal that has been closed.
        let (sender, events) = mpsc::sync_channel(0);
        let reader =
            std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {});
        let this = Self { must_end, events };
        reader?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            terminal::DisableLineWrap
        )?;
        Ok(this)
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        terminal::size()
            .ok()
            .filter(|&(cols, rows)| cols > 0 && rows > 0)
            .map_or((80, 24), |(cols, rows)| (cols.into(), rows.into()))
    }

    pub fn show(&mut self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (line, row) in lines.iter().take(self.size().1).zip(0..) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            frame.extend(line.as_bytes());
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }

    pub fn read(&mut self) -> io::Result<Happening> {
        while !self.must_end.load(Relaxed) {
            match self.events.recv_timeout(POLL) {
                Ok(Ok(Event::Key(key))) if key.kind != KeyEventKind::Release => {
                    return Ok(Happening::Key(key));
                }
                Ok(Ok(Event::Resize(..))) => return Ok(Happening::Resize),
                Ok(Err(error)) => return Err(error),
                Err(RecvTimeoutError::Disconnected) => break,
                _ => {}
            }
        }
        Ok(Happening::End)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}
